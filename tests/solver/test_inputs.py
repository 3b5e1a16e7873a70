import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidepot import Action, FixedLimit, NoLimit, PotLimit, Rules, SidepotError
from sidepot.odds import Draw, Made, Range
from sidepot.solver import (
    Lock,
    PreflopSpot,
    Solution,
    Spot,
    SpotError,
    TooLargeError,
    solve,
    solve_preflop,
    spot_from_dict,
    spot_to_dict,
)
from tests.solver.spots import REFERENCE, reference

RIVER = Spot("Ks7h2d9c3s", ["TT+, 76s", "99-77, AQs"], 100, 1000, structure=NoLimit(5, 10))


def amounts(spot, line=""):
    return [action.amount for action in Solution(spot).at(line).actions if action.amount]


@pytest.mark.parametrize(
    ("changes", "line", "expected"),
    [
        ({"bets": "1/3 75%, pot; 150 chips all-in"}, "", [33, 75, 100, 150, 1000]),
        ({"bets": "банк, 40 фишек, олл-ин"}, "", [40, 100, 1000]),
        ({"bets": [0.01, 0.02, 0.125, 50, 60]}, "", [10, 13, 1000]),
        ({"bets": {"river": {"first": 0.5, "second": 2}}}, "check", [200]),
        ({"bets": {"second": 2}}, "", []),
        ({"bets": {"turn": 1}}, "check", []),
        ({"bets": 0.5, "raises": ["1.1x", "2.5x", "pot"]}, "bet", [100, 125, 250]),
        ({"bets": 0.5, "raises": "2x", "max_raises": 1}, "bet, raise", []),
        ({"bets": 0.5, "raises": "2x", "max_raises": 1, "after": "bet 30, raise 90"}, "", []),
        ({"bets": [3, "all-in"], "stacks": [1000, 250]}, "", [250]),
        ({"bets": "all-in", "stacks": [1000, 250], "played": "bet 900"}, "", [900]),
        ({"bets": 0.5, "raises": [], "played": "check, bet 37, raise 99"}, "x, b37", [99]),
        ({"bets": [2, "all-in"], "structure": PotLimit(5, 10)}, "", [100]),
        ({"bets": [], "structure": FixedLimit(5, 10), "stacks": 100}, "bet", [40]),
    ],
)
def test_sizes_become_legal_amounts(changes, line, expected):
    assert amounts(RIVER.replace(**changes), line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "check, bet 50, raise to 125, call",
        "x b50 r125 c",
        "check > bet 50% > 2.5x > call 75",
        "чек, ставка 1/2, рейз 2.5х, колл",
        "Check; 50; raise 38%; CALL",
        [Action.check_or_call(), "bet", Action.raise_to(125), "call"],
    ],
)
def test_a_line_is_read_as_people_write_it(line):
    point = Solution(RIVER.replace(bets=0.5, raises="2.5x")).at(line)
    assert (point.is_over, point.pot) == (True, 350)


def test_a_club_is_a_card_and_not_chips():
    turn = Solution(RIVER.replace(board="Ks7h2d9c", bets=[]))
    for card in ("3c", "10c", "Тч", "4♣"):
        assert len(turn.at(f"x x {card}").board) == 5


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"board": "Ks7h"}, "3, 4 or 5 cards"),
        ({"ranges": ["AA"]}, "two ranges"),
        ({"ranges": ["AA", "KsKh"]}, "leaves no hand in the second player's range"),
        ({"ranges": ["AsAh", "AsQh"]}, "cannot be dealt together"),
        ({"pot": 0}, "the pot"),
        ({"stacks": [10, 20, 30]}, "3 are in the hand, and there are 2 ranges"),
        ({"bets": "half"}, "'half' is not a size"),
        ({"bets": "33,75"}, "write 33% or 33 chips"),
        ({"bets": [float("nan")]}, "not a size"),
        ({"bets": [-1]}, "not a size"),
        ({"bets": "2x"}, "only be a raise"),
        ({"bets": {"preflop": 1}}, "by street"),
        ({"after": "check, check"}, "one of them to act"),
        ({"after": "bet 3"}, "check or 10 to 1,000 chips"),
        ({"played": "check, check, 4c"}, "the hand is over"),
        ({"played": "shove it"}, "'shove' is not a move"),
        ({"other_stacks": [5]}, "prizes too"),
        ({"prizes": [5, 5]}, "worth nothing"),
        ({"locks": [Lock("", "fold")]}, "fold is not on offer"),
        ({"locks": [Lock("check, check", "fold")]}, "the hand is over"),
    ],
)
def test_a_spot_that_makes_no_sense_is_refused_in_both_languages(changes, words):
    with pytest.raises(SidepotError, match=words) as refusal:
        Solution(RIVER.replace(**changes))
    assert refusal.value.cause.say("ru") != refusal.value.cause.say("en")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bet 77", "bet 77 is not on offer here: the choice is check, bet 50 or bet 100"),
        ("bet", "a bet without a size"),
        ("bet 50, check", "check is not on offer"),
        ("check, check, check", "a card comes next"),
        ("check, check, Ks", "already on the board"),
        ("check, check, As", "a player always holds it"),
    ],
)
def test_a_line_that_leaves_the_tree_says_what_is_there(line, words):
    spot = Spot("Ks7h2d9c", ["AsAh", "QQ"], 100, 100, bets=[0.5, 1])
    with pytest.raises(SpotError, match=words):
        Solution(spot).at(line)


def test_a_tree_that_does_not_fit_is_refused_before_anything_is_allocated():
    wide = reference("flop-three-bet", ranges=["random"] * 2, bets=[0.3, 0.7], stack=20_000)
    with pytest.raises(TooLargeError, match=r"needs \d+\.\d GB .* Cap the raises"):
        solve(wide, memory=10**9)
    with pytest.raises(TooLargeError, match="cap the raises"):
        Solution(RIVER.replace(stacks=10**9, raises="2x", structure=FixedLimit(1, 2)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's limits are read")
def test_a_containers_limit_on_memory_counts(tmp_path, monkeypatch):
    monkeypatch.setattr("sidepot.solver.estimate._CONTAINER_LIMIT", limit := tmp_path / "max")
    limit.write_text("max\n")
    Solution(RIVER).check_memory()
    limit.write_text("1000000\n")  # less than the process has already
    with pytest.raises(TooLargeError, match=r"there is 0\.0 MB"):
        solve(RIVER)
    with pytest.raises(TooLargeError, match=r"there is 0\.0 MB"):
        solve_preflop(PreflopSpot(NoLimit(1, 2), [37, 41]))


@pytest.mark.parametrize("name", ["flop-three-bet", "flop-monotone"])
def test_a_flop_takes_little_over_a_third_of_the_peers_memory(name):
    memory = Solution(reference(name), threads=1).estimate.memory
    assert memory / 1e6 < 0.4 * REFERENCE[name]["peer"]["megabytes"]


def test_a_spot_comes_back_from_its_keys():
    spot = Spot(
        "Ks7h2d9c",
        [Range.from_weights([combo % 7 / 7 for combo in range(1326)]), "AA, KQs:0.25"],
        101,
        [300, 90, 250],
        structure=FixedLimit(0, 10, big_bet=30),
        rules=Rules(rake_percent=2.5, rake_cap=9, max_bets=3),
        bets={"turn": {"first": [1 / 3, "40 chips"]}},
        raises=["2.25x", "all-in"],
        max_raises=2,
        after="check, bet, fold",
        played="raise, call, 4c",
        prizes=[7, 3],
        other_stacks=[12],
        locks=[Lock("", {"call": 0.25, "fold": 0.75}, [Made.NOTHING, Draw.GUTSHOT])],
    )
    assert spot_from_dict(json.loads(json.dumps(spot_to_dict(spot)))) == spot


JUNK = st.recursive(
    st.sampled_from(
        [None, True, 0, -1, 3, 10**30, 0.5, float("inf"), "", "AA", "2x", "check", "As"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["river", "first", "at", "play", "hands", "uncap"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
KEYS = [*spot_to_dict(RIVER), "stack", "big_bet", "rules", "rake_percent", "rake_cap", "after"]
KEYS += ["main_pots", "second_board", "max_players", "max_callers", "decimals"]


@given(st.sampled_from([*KEYS, "played", "prizes", "other_stacks", "locks"]), JUNK)
@settings(max_examples=400)
def test_any_value_of_any_key_is_used_or_refused(key, value):
    try:
        solution = solve(reference("clairvoyant", **{key: value}), 0, iterations=2)
    except SidepotError:
        return
    assert 0 <= solution.accuracy < 1e12


def test_a_spot_is_made_without_numba():
    script = (
        "import sys; from sidepot.solver import Spot, spot_to_dict;"
        "import sidepot.cli.commands.solve;"
        "spot_to_dict(Spot('Ks7h2d', ['AA', 'QQ'], 1, 1));"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
