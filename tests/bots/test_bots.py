from itertools import combinations
from random import Random

import pytest

from sidepot import (
    Action,
    CardError,
    FixedLimit,
    Hand,
    IllegalActionError,
    NoLimit,
    Phase,
    PotLimit,
    SetupError,
    parse_cards,
    rank_hand,
)
from sidepot.bots import BUILT_IN, RegularBot, make_bot
from sidepot.bots.strength import made_strength, outs
from sidepot.cards import DECK
from sidepot.words.moves import parse_move
from tests.dealing import act, random_terms, rigged

TRASH = ["7c2d", "7d2h", "7h2s", "8c3d", "8d3h"]


def choices(hand):
    view = hand.view(hand.to_act)
    return [RegularBot(Random(seed)).act(view) for seed in range(60)]


def kinds(hand):
    return {action.kind for action in choices(hand)}


@pytest.mark.parametrize("name", sorted(BUILT_IN.keys() - {"expert"}))  # it has a test of its own
def test_a_bot_acts_legally_at_any_table(name):
    rng = Random(1)
    bots = [make_bot(name, rng), make_bot("random", rng)]
    for _ in range(500):
        hand = Hand(**random_terms(rng), rng=rng)
        while hand.phase is Phase.BETTING:
            hand.act(bots[hand.to_act % 3 == 2].act(hand.view(hand.to_act)))
        assert hand.phase in (Phase.OVER, Phase.RUNOUTS)


def test_an_unknown_bot_is_refused_by_name():
    with pytest.raises(SetupError, match="regular, random, caller"):
        make_bot("shark")


@pytest.mark.parametrize("board", ["Ks8d3c", "Ks8s3s", "9h9dTh2h", "AsKsQsJs2d"])
def test_strength_is_the_share_of_holdings_beaten(board):
    cards, hole = parse_cards(board), parse_cards("Th9s" if "Th" not in board else "AhKd")
    mine = rank_hand(hole + cards)
    others = [rank_hand(pair + cards) for pair in combinations(set(DECK) - set(cards), 2)]
    beaten = sum((other < mine) + (other == mine) / 2 for other in others)
    assert made_strength(hole, cards) == pytest.approx(beaten / len(others))


@pytest.mark.parametrize(
    ("hole", "board", "count"),
    [
        ("AhKh", "2h7h9c", 9),
        ("9c8d", "7h6s2d", 8),
        ("9h8h", "7h6h2d", 15),
        ("AcKd", "QhJs2d", 4),
        ("2c2d", "9h8s7d6c", 0),
    ],
)
def test_outs(hole, board, count):
    assert outs(parse_cards(hole), parse_cards(board)) == count


def test_the_regular_opens_by_position():
    early = rigged([*TRASH[:2], "Ks9d", *TRASH[2:]])
    on_the_button = act(rigged([*TRASH, "Ks9d"]), "f f f")
    assert set(choices(early)) == {Action.fold()}
    assert set(choices(on_the_button)) == {Action.raise_to(5)}


def test_the_regular_bets_for_value_and_bluffs_sometimes():
    strong = act(rigged(["KsKh", "7c2d"], "Kd9c4h 3s 8d"), "6 c c c c c")
    assert all(6 <= action.amount <= 12 for action in choices(strong))
    weak = act(rigged(["7c2d", "KsKh"], "Kd9c4h 3s Jd"), "6 c c c c c")
    assert 0 < sum(action.kind == "raise_to" for action in choices(weak)) < 25


def test_the_regular_draws_only_at_the_right_price():
    assert "fold" not in kinds(act(rigged(["6h5h", "KsKd"], "Kh9h2c Js"), "6 c c c c 3"))
    assert kinds(act(rigged(["6h5h", "KsKd"], "Kh9h2c Js"), "6 c c c c 40")) == {"fold"}


def test_the_regular_never_folds_the_best_hand_that_there_can_be():
    assert "fold" not in kinds(act(rigged(["2c3d", "7s7d"], "AsKdQh Jc Th"), "c c c c c c c a"))
    assert "fold" not in kinds(act(rigged(["AcAd", "7s7d"]), "a"))


def test_heads_up_the_regular_calls_down_with_a_pair_but_not_with_nothing():
    bets = "5 c 7 c 16 c 38"
    assert kinds(act(rigged(["7c2d", "9s8s"], "Kd9c4h 3s Jd"), bets)) == {"check_or_call"}
    assert kinds(act(rigged(["7c2d", "6s8s"], "Kd9c4h 3s Jd"), bets)) == {"fold"}


def test_in_fixed_limit_the_regular_keeps_second_pair_in_a_huge_pot():
    hand = rigged(["7c2d", "7d2h", "As9s"], "Kd9c4h 3s Jd", structure=FixedLimit(1, 2))
    assert "fold" not in kinds(act(hand, "4 6 8 c c 2 4 6 8 c c 4 8"))


def test_the_regular_does_not_fold_its_last_chips_at_huge_odds():
    hand = act(
        rigged(["7c2d", "KsKd", "8c3d"], stacks=[55, 5000, 5000], structure=NoLimit(50, 100)), "f"
    )
    assert kinds(hand) == {"check_or_call"}


@pytest.mark.parametrize("name", sorted(BUILT_IN))
def test_a_bot_answers_only_the_seat_to_bet(name):
    bot, hand = make_bot(name), rigged(["AsAd", "7c2d"])
    with pytest.raises(SetupError, match=r"seat 1 is to act, so a bot needs hand.view\(1\)"):
        bot.act(hand.view(0))
    with pytest.raises(SetupError):
        bot.act(hand.view(None))
    with pytest.raises(SetupError, match="nobody is to bet"):
        bot.act(act(hand, "f").view(1))


@pytest.mark.parametrize("name", ["strong", "expert"])
def test_holdings_are_written_as_any_cards_are(name):
    bot, view = make_bot(name), rigged(["2c3d", "7c2d"]).view(1)
    aces = bot.probabilities(view, [parse_cards("AsAd")])
    assert aces.get(Action.fold(), [0])[0] < 0.01
    for holding in ("AsAd", "ad as", ("As", "Ad"), list(parse_cards("AdAs"))):
        assert bot.probabilities(view, [holding]) == aces
    for holding in ("As", "AsAs", "AsAdAh", "AA", parse_cards("As") * 2):
        with pytest.raises(CardError):
            bot.probabilities(view, [holding])


@pytest.mark.parametrize(
    ("structure", "totals"),
    [(NoLimit(1, 2), [4, 6, 10, 30]), (PotLimit(1, 2), [4, 6, 6, 6]), (FixedLimit(1, 2), [4] * 4)],
)
def test_a_pot_sized_raise_is_legal(structure, totals):
    """The small blind calls 1, which makes a pot of 4 above a bet of 2."""
    view, parts = Hand(structure, [30, 30]).view(1), (0.1, 1, 2, 50)
    assert [view.pot_sized(part) for part in parts] == totals
    assert [view.part_of_pot(part) for part in parts] == [2, 6, 10, 202]


@pytest.mark.parametrize("typed", ["10%", "1/10", "50 pot"])
def test_a_typed_part_of_the_pot_is_never_corrected(typed):
    with pytest.raises(IllegalActionError):
        parse_move(typed, Hand(NoLimit(1, 2), [30, 30]).view(1))
