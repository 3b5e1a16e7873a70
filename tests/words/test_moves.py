import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidepot import Action, FixedLimit, Hand, IllegalActionError, NoLimit, PotLimit
from sidepot.words import MoveError, Narrator, parse_move
from sidepot.words.moves import read_typed
from tests.dealing import act

# The pot is 50, and a call of 20 makes it 70.
VIEW = act(Hand(NoLimit(5, 10), [5000] * 3), "c c c 20").view(1)


@pytest.mark.parametrize(
    ("kind", "amount", "lines"),
    [
        ("fold", 0, "f|Fold|ф|ФОЛД|пас"),
        ("check", 0, "x|check|чек"),
        ("call", 0, "c| call |call 20|колл|Уравнять 20|к"),
        ("all_in", 0, "a|all in|ALL-IN|allin|raise all in|олл-ин|ва-банк|all in!"),
        (
            "raise",
            60,
            "r 60|r60|raise to 60|bet 60|60|рейз 60|рэйз до 60|raise by 40|3x|6bb|повысить на 40",
        ),
        ("raise", 1200, "r 1,200|рейз 1 200|1200"),
        ("raise", 90, "pot|r pot|bet pot|банк|100%|1/1|ставка банк"),
        ("raise", 55, "1/2|half pot|r 1/2 pot|50%|0.5 pot|0,5 банка|пол банка|полбанка"),
        ("raise", 40, "min|r min|мин"),
        ("raise", 7, "r 7"),
    ],
)
def test_what_people_type(kind, amount, lines):
    for line in lines.split("|"):
        assert read_typed(line, VIEW) == (kind, amount), line


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("r", "To how much"),
        ("r 60.5", "whole number"),
        ("1.200", "not a move"),
        ("r 60 70", "not a move"),
        ("r -60", "not a move"),
        ("call 25", "costs 20, not 25"),
        ("fold 5", "not a move"),
        ("1/0", "not a move"),
        ("cal", "not a move"),
        ("r 6o", "not a move"),
    ],
)
def test_a_slip_gets_a_hint(line, hint):
    with pytest.raises(MoveError, match=hint):
        read_typed(line, VIEW)


def test_fixed_limit_needs_no_amount():
    assert read_typed("raise", Hand(FixedLimit(1, 2), [50] * 3).view(2)) == ("raise", 4)


def test_pot_in_pot_limit_is_the_limit():
    hand = Hand(PotLimit(100, 200), [5000] * 3, dead_small_blind=True)
    assert read_typed("pot", hand.view(1)) == ("raise", 700)


@given(st.lists(st.sampled_from([*"0123456789/%., xх²", "r", "pot", "to", "by", "bb", "call"])))
def test_any_line_is_a_move_or_a_hint(parts):
    try:
        typed = read_typed("".join(parts), VIEW)
    except MoveError:
        return
    assert type(typed.amount) is int


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("р 60", Action.raise_to(60)),
        ("pot", Action.raise_to(90)),
        ("3x", Action.raise_to(60)),
        ("all in", Action.raise_to(4990)),
        ("колл", Action.check_or_call()),
        ("f", Action.fold()),
    ],
)
def test_a_move_is_an_action(line, action):
    assert parse_move(line, VIEW) == action


@pytest.mark.parametrize(("line", "reason"), [("check", "facing_bet"), ("r 30", "below_minimum")])
def test_a_move_that_the_rules_refuse(line, reason):
    with pytest.raises(IllegalActionError) as refused:
        parse_move(line, VIEW)
    assert refused.value.refusal.reason == reason


def test_all_in_is_a_call_when_short_and_stops_at_the_cap():
    short = act(Hand(NoLimit(1, 2), [200, 200, 200, 30]), "50")
    assert parse_move("a", short.view(3)) == Action.check_or_call()
    assert parse_move("a", Hand(NoLimit(1, 2), [200] * 3, cap=40).view(2)) == Action.raise_to(40)


def test_a_move_out_of_turn():
    with pytest.raises(IllegalActionError, match="not seat 0's turn"):
        parse_move("f", Hand(NoLimit(1, 2), [200] * 3).view(0))


def test_your_turn():
    assert Narrator().your_turn(VIEW) == (
        "Your turn. The pot is 50. You may fold, call 20 or make it 40 to 4,990."
    )
    assert Narrator(lang="ru").your_turn(VIEW).startswith("Ваш ход. В банке 50. Вы можете")
    waiting = Hand(NoLimit(1, 2), [200] * 2).view(0)
    assert Narrator(["Anna", "Boris"]).your_turn(waiting) == "Boris is to act."
