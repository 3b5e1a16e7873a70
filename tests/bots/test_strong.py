import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from sidepot import Action, FixedLimit, Hand, NoLimit, Phase, PotLimit, SetupError, parse_cards
from sidepot.bots import StrongBot, make_bot
from sidepot.bots.strong.reading import followed
from sidepot.odds import Range, equity
from sidepot.odds.combos import CELL_COMBOS, CELL_NAMES, COMBOS, combo_of
from sidepot.odds.tables import free_of
from sidepot.solver import Spot, solve, solve_push_fold
from sidepot.strategy.runouts import Runouts
from tests.dealing import act, rare_terms, rigged

SIX = ["AsAh", "KsKh", "QsQh", "JsJh", "TsTh", "9s9h"]


def chances(hand, cards):
    found = Counter()
    for action, [chance] in (
        StrongBot().probabilities(hand.view(None), [parse_cards(cards)]).items()
    ):
        found[action.kind] += chance
    return found


def ranges_of(view):
    return {seat: followed(view)[1].chances(seat) for seat in view.live}


def weight(weights, hands):
    return sum(weights[combo_of(*cards)] for cards in Range(hands))


@pytest.mark.filterwarnings("error")
def test_every_holding_has_legal_chances_and_stays_in_its_range():
    rng = Random(2)
    bots = StrongBot(rng), make_bot("random", rng), make_bot("caller")
    for _ in range(120):
        hand = Hand(**rare_terms(rng), rng=rng)
        while hand.phase is Phase.BETTING:
            view = hand.view(hand.to_act)
            holdings = [pair for pair in COMBOS[::7] if not {*pair} & {*sum(view.boards, ())}]
            play = bots[0].probabilities(view, holdings)
            assert np.sum(list(play.values()), axis=0) == pytest.approx(np.ones(len(holdings)))
            assert np.min(list(play.values())) >= 0
            for action in play:
                hand.copy().act(action)
            for seat, weights in ranges_of(view).items():
                assert weights[combo_of(*hand.view(seat).cards)] > 0
                assert weights.sum() == pytest.approx(1)
            hand.act(rng.choice(bots).act(view))


def test_it_acts_by_its_probabilities():
    hand, bot = act(rigged(["7s7h", "AsKd"], "7dKs2c 3h 9d"), "5 c c 5"), StrongBot(Random(1))
    view = hand.view(0)
    done = Counter(bot.act(view) for _ in range(1000))
    for action, [chance] in bot.probabilities(hand.view(None), [view.cards]).items():
        assert done[action] / 1000 == pytest.approx(chance, abs=0.05)


@pytest.mark.parametrize("board", ["Ks8s3d2c7s", "9h9dTh2h"])
def test_equities_agree_with_the_calculator(board):
    runouts, theirs = Runouts((parse_cards(board),)), "88+,ATs+,KQ,76s,AJo+"
    weights = np.array([float(pair in Range(theirs)) for pair in COMBOS])
    found = runouts.mean(runouts.beaten(weights)) + runouts.blocking(weights)
    for cards in ("AsQd", "JhJd", "6h5h", "KdQc"):
        exact = equity([cards, theirs], board, exact=True).shares[0]
        error = 1e-6 if len(board) == 10 else 0.04
        assert found[combo_of(*parse_cards(cards))] == pytest.approx(exact, abs=error)


def test_ranges_follow_the_betting():
    hand = rigged(SIX, "Kd7c2d 4c 8d")
    assert weight(ranges_of(hand.view(None))[2], "AA") == pytest.approx(6 / 1326)
    ranges = ranges_of(act(hand, "5 f f f f c").view(None))
    assert set(ranges) == {1, 2}
    assert weight(ranges[2], "QQ+") > 4 * weight(ranges[1], "QQ+")
    assert weight(ranges[2], "Kd7d") == 0
    after = ranges_of(act(hand, "c 8 c c 20").view(None))
    assert weight(after[2], "AA,KK,AK") > 1.5 * weight(ranges[2], "AA,KK,AK")


@pytest.mark.parametrize("structure", [NoLimit(1, 2), PotLimit(1, 2), FixedLimit(1, 2)])
@pytest.mark.parametrize("stack", [4, 20, 200, 1000])
@pytest.mark.parametrize("seats", [2, 6, 10])
def test_aces_never_fold_and_rubbish_does(structure, stack, seats):
    hand = Hand(structure, [stack] * seats, rng=Random(1))
    assert seats == 2 or chances(hand, "7c2d")["fold"] == 1
    for _ in range(6):
        if hand.phase is Phase.BETTING and not hand.board:
            assert chances(hand, "AsAh")["fold"] == 0
            hand.act(make_bot("shover").act(hand.view(hand.to_act)))


@pytest.mark.parametrize("structure", [NoLimit(1, 2), PotLimit(1, 2), FixedLimit(1, 2)])
@pytest.mark.parametrize("seats", [6, 9])
def test_later_seats_open_more_hands(structure, seats):
    hand, opened = Hand(structure, [200] * seats, rng=Random(1)), []
    for _ in range(seats - 2):
        opened.append(
            1 - np.mean(StrongBot().probabilities(hand.view(None), COMBOS)[Action.fold()])
        )
        hand.fold()
    assert opened[0] < 0.25 < opened[-1] < 0.6
    assert opened[0] < opened[-2] < opened[-1]


def test_several_limpers_are_raised_only_for_value():
    hand = act(rigged(SIX), "c c c c c")
    assert [chances(hand, cards)["raise_to"] for cards in ("Qd7c", "8d6d", "AdKd")] == [0, 0, 1]


@pytest.mark.parametrize("moves", ["c c c c a", "c c c c 7 a", "c c c a", "c c 11 c a f"])
@pytest.mark.parametrize("stack", [200, 500])
def test_an_all_in_over_limpers_is_not_called_with_rubbish(moves, stack):
    hand = act(rigged(SIX, stacks=[stack] * 6), moves)
    assert [chances(hand, cards)["fold"] for cards in ("Jd4c", "Qd7c", "AdAc")] == [1, 1, 0]


def test_a_hand_that_cannot_lose_never_folds():
    hand = act(rigged(["3d2c", "4d2h"], "AsKsQs Js Ts"), "c c c c c c c a")
    assert chances(hand, "3d2c")["fold"] == 0


@pytest.mark.parametrize("size", [4, 8, 20, 195])
def test_it_folds_to_a_bet_on_the_river_about_as_often_as_the_solver(size):
    hand = act(rigged(["3d2c", "4d2h"], "KsTd6s 5h Jc"), "5 c c c c c")
    held = ranges_of(hand.view(None))
    ranges = [Range.from_weights((each / each.max()).tolist()) for each in held.values()]
    line = [Action.check_or_call(), Action.raise_to(size)]
    solved = solve(Spot.from_hand(hand, ranges, played=line)).at(line)
    view = act(hand, f"c {size}").view(None)
    folds = StrongBot().probabilities(view, COMBOS)[Action.fold()] @ ranges_of(view)[0]
    # It stops short of the solver where that would give a hopeless bluff 15% of the pot of 10.
    assert folds == pytest.approx(min(solved.overall[0], (size + 1.5) / (size + 10)), abs=0.1)


def folds_after(moves, board="Qs8d3c 2h Kd"):
    """How often the bot folds to the last move, with the hands that it plays that way."""
    *before, last = moves.split()
    seat = act(rigged(SIX[:2], board, [200] * 2), moves).to_act
    hand, held = rigged(SIX[:2], board, [200] * 2), np.ones(len(COMBOS))
    for move in before:
        play, actor = StrongBot().probabilities(hand.view(None), COMBOS), hand.to_act
        act(hand, move)
        if actor == seat:
            assert move == "c"
            held *= play[Action.check_or_call()]
    held *= free_of(act(hand, last).boards)
    return StrongBot().probabilities(hand.view(None), COMBOS)[Action.fold()] @ held / held.sum()


@pytest.mark.parametrize(
    ("moves", "pot", "bet"),
    [
        ("c 200", 4, 198),
        ("5 c c 30", 10, 30),
        ("5 c c 2 c c 42", 14, 42),
        ("5 c c 2 c c 10 c c 68", 34, 68),
    ],
)
def test_a_hopeless_bluff_gains_little_from_a_line_without_good_hands(moves, pot, bet):
    folds = folds_after(moves)
    assert folds * pot - (1 - folds) * bet < 0.15 * pot


def test_an_overbet_is_not_taken_for_a_bluff():
    hand = act(rigged(["3d2c", "4d2h"], "9s8s5c Jd 3s"), "5 c c c c c c a")
    theirs = ranges_of(hand.view(None))[1]
    assert (
        equity(["JhTh", Range.from_weights((theirs / theirs.max()).tolist())], hand.board).shares[0]
        < 0.52
    )


@pytest.mark.parametrize("stack", [600, 1000])
def test_it_calls_an_all_in_as_push_or_fold_does(stack):
    hand = act(Hand(NoLimit(50, 100), [stack] * 2, rng=Random(1)), "a")
    gains = solve_push_fold(hand.setup).decision(0, [1]).gains
    calls = StrongBot().probabilities(hand.view(None), COMBOS)[Action.check_or_call()]
    for cell, combos in zip(CELL_NAMES, CELL_COMBOS, strict=True):
        if abs(gains[cell]) > 0.7:
            assert calls[combos[0]] == (gains[cell] > 0), cell


def test_it_bets_more_than_one_size():
    view = act(rigged(SIX[:2], "Kd8d3c 2h 7c"), "5 c c c c c c").view(None)
    play = StrongBot().probabilities(view, COMBOS)
    shares = {action.amount: often @ ranges_of(view)[1] for action, often in play.items()}
    assert [size for size, share in shares.items() if size and share > 0.03] == [4, 11]


def test_it_bluffs_less_into_a_crowd():
    def bluffs(moves):
        return chances(act(rigged(SIX, "Kd8c3h 2c 8d"), moves), "Qc9d")["raise_to"]

    assert bluffs("5 c c c f f") < bluffs("5 f f f f c c") / 2


def test_what_it_cannot_answer():
    hand = act(rigged(SIX[:2], "Kd7c2d 4c 8d"), "c c")
    pairs = list(combinations(parse_cards("3c3d3h"), 2))
    with pytest.raises(SetupError, match="does not show"):
        StrongBot().act(hand.view(None))
    with pytest.raises(SetupError, match="nobody is to bet"):
        StrongBot().probabilities(act(hand, "4 f").view(0), pairs)


def test_it_plays_without_numba():
    code = (
        "import sys; from sidepot import *; from sidepot.bots import make_bot\n"
        "hand = Hand(NoLimit(1, 2), [200, 200]); bot = make_bot('strong')\n"
        "assert 'numpy' not in sys.modules\n"
        "while not hand.is_over: bot.act(hand.view(hand.to_act)); hand.check_or_call()\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
