"""Three or more players, and two boards: the solutions against real hands and real deals."""

import io
import tracemalloc
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from sidepot import Action, FixedLimit, NoLimit, PotLimit, Rules
from sidepot.cards import DECK, format_cards
from sidepot.odds import equity
from sidepot.solver import Lock, Solution, Spot, Summary, TooLargeError, solve
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.multiway.game import MultiwayGame
from sidepot.solver.tree import Tree
from tests.solver.brute_force import brute_force, real_hand
from tests.solver.playing import play_by_solution

CHECK = Action.check_or_call()
# They share cards and whole hands, and on these boards two and three of them tie.
FEW = ["AhKh, QsQd:0.5, 7c6c, AsTs", "AhQh, JdJc, AdTd:0.3, 7c6c", "AcTc, QsJs, Kh9s:0.6, 7d6d"]
FEWER = ["AhKh, 7c6c", "AhQh, AdTd:0.3", "AcTc, Kh9s:0.6"]
NARROW = ["TT+,AQs+,AKo", "99-QQ,AJs+,KQs,AKo", "JJ+,AKs,A5s,AQo+"]
WIDE = "22+,A2s+,K9s+,QTs+,JTs,T9s,98s,87s,ATo+,KJo+"
RIVER = "Jh9h4c2s8d"

SMALL = {
    "equal stacks": Spot(RIVER, FEW, 21, 60, bets=0.5, raises="all-in"),
    "side pots, raked": Spot(
        RIVER,
        FEW,
        25,
        [90, 20, 55],
        structure=PotLimit(1, 2),
        rules=Rules(rake_percent=5, rake_cap=6),
        bets=0.6,
        raises="pot",
    ),
    "fixed-limit": Spot(RIVER, FEW, 13, 21, structure=FixedLimit(1, 2), rules=Rules(max_bets=2)),
    "facing a bet, after a fourth folds": Spot(
        RIVER, FEW, 30, [80, 200, 150, 60], after="bet 10, fold", raises="all-in"
    ),
    "by ICM": Spot(
        RIVER,
        FEW,
        600,
        [1500, 2400, 700],
        bets="all-in",
        prizes=[50, 30, 20],
        other_stacks=[400, 900],
    ),
    "one is all-in already": Spot(RIVER, FEW, 70, [50, 0, 80], main_pots=[30], bets=0.5),
    "two boards": Spot(
        RIVER, FEW, 72, [48, 96, 96], second_board="Ks7s3d3h5c", bets="24 chips", raises="all-in"
    ),
    "a turn": Spot("Jh9h4c2s", FEWER, 20, [30, 10, 30], bets={"turn": 0.5, "river": 1}, raises=[]),
}


@pytest.mark.parametrize("name", SMALL)
def test_values_and_best_responses_are_those_of_real_hands(name):
    solution = solve(SMALL[name], 0, iterations=3)  # far from solved, so there is much to gain
    values, best = np.array(brute_force(solution))
    pots = np.array(Tree(solution.spot).stakes.pot)
    assert solution.ev == pytest.approx(values, abs=2e-4 * pots.min())
    gain = ((best - values) / pots).max()
    assert gain > 0.005
    assert solution.accuracy == pytest.approx(gain, abs=2e-4)
    solution.improve(0.002)
    assert solution.accuracy <= 0.002


@pytest.mark.parametrize("board", ["AsKd4c4h9s", "Th9s8d7c6h", "AsKd4c4h", "AsKd4c"])
def test_when_everyone_checks_the_values_are_the_exact_equities(board):
    solution = solve(Spot(board, NARROW, 6000, 100, bets=[]), 0, iterations=1)
    shares = equity(NARROW, board, exact=True).shares
    assert solution.smaller is None
    assert solution.error == 0
    assert np.array(solution.ev) / 6000 == pytest.approx(shares, abs=1e-5)
    first = solution.at()
    assert first.chances(2) @ first.equity(2) == pytest.approx(shares[2], abs=1e-5)


def test_hands_played_from_a_solution_reach_its_values():
    spot = Spot("Ks9d4c7d", NARROW, 100, [150, 60, 110], structure=NoLimit(1, 2), raises=[])
    solution, rng = solve(spot, 0.02), Random(1)
    points, won = {(): solution.at()}, []
    ranges = [list(hands) for hands in spot.ranges]
    while len(won) < 6000:
        holes = [rng.choice(hands) for hands in ranges]
        unseen = sorted(set(DECK).difference(spot.board, *holes))
        if len(unseen) > 42:
            continue
        hand = real_hand(spot, dict(enumerate(holes)))
        play_by_solution(hand, holes, unseen, points, rng)
        won.append(np.subtract(hand.stacks, spot.stacks).tolist())
    for value, each in zip(solution.ev, zip(*won, strict=True), strict=True):
        assert fmean(each) == pytest.approx(value, abs=3 * stdev(each) / len(each) ** 0.5)


def test_two_callers_share_the_defence_against_nuts_or_air():
    # A bluff of the pot breaks even when both fold half the time, and a third of the bets bluff.
    spot = Spot("Ts3h2h5c9s", ["AA,QQ", "KhKd", "KsKc"], 100, 100, bets={"first": 1})
    solution = solve(spot, 0.001)
    folds = solution.at("bet").overall[0] * solution.at("bet, fold").overall[0]
    assert folds == pytest.approx(1 / 2, abs=0.02)
    assert solution.at().overall[1] == pytest.approx(3 / 4, abs=0.02)


def test_locked_hands_stay_locked_and_the_rest_adapt():
    spot = Spot("Ts3h2h5c9s", ["AA,QQ", "KhKd", "KsKc"], 100, 100, bets={"first": 1})
    solution = solve(spot.replace(locks=[Lock("", "check", "QQ"), Lock("", "bet", "AA")]), 0.0005)
    assert solution.accuracy <= 0.0005  # though a bluff would now win the pot
    assert solution.at().strategy("QsQh")[CHECK] == 1
    assert solution.at("bet").overall[0] == pytest.approx(1, abs=0.002)
    assert solution.ev == pytest.approx((50, 25, 25), abs=0.1)


def test_a_bet_that_is_never_made_is_still_answered_soundly():
    # Nothing would be learnt after it, were it not for the trembles. 64s is the best hand.
    spot = Spot("Ts3h2h5c9s", ["AA", "KK,64s", "QQ"], 100, 100, bets=1, locks=[Lock("", "check")])
    point = solve(spot, 0, iterations=100).at("bet")
    assert not point.is_reached
    assert point.strategy("KhKd")[CHECK] == pytest.approx(0, abs=0.001)
    assert point.strategy("6h4h")[CHECK] == pytest.approx(1, abs=0.001)


def test_any_number_of_threads_gives_the_same_bits():
    terms = Tree(Spot("Qh8h3c2d", NARROW, 100, 150)).terms()
    games = {count: MultiwayGame(terms) for count in (1, 2, 5)}
    for count, game in games.items():
        threads = Threads(count)
        for exact in False, True:
            for player in range(3):
                game.learn(player, exact, threads)
            game.iterations += 1
        assert game.value(1, True, threads) == games[1].value(1, True, Threads())
        assert (
            game.arrays()["strategy.f32"].tobytes() == games[1].arrays()["strategy.f32"].tobytes()
        )
        threads.close()


def test_the_memory_is_known_before_it_is_taken():
    spot = Spot("Qh8h3c2d", [WIDE] * 3, 100, 400)
    with pytest.raises(TooLargeError, match="memory"):
        solve(spot, memory=10**6)
    solve(spot.replace(board="Qh8h3c2d2s"), 0, iterations=1)  # loads the kernel
    tracemalloc.start()
    solution = Solution(spot, threads=1)
    memory, before = solution.estimate.memory, tracemalloc.get_traced_memory()[1]
    assert solution.accuracy > 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert before < memory / 20
    assert 0.8 * memory < peak < memory


def mean_error(point, player, ranges, spot):
    """Of the hands' values when everyone checks, against exact equities, in parts of the pot."""
    errors = []
    for hole, value in zip(point.hands(player), point.ev(player), strict=True):
        held = [*ranges[:player], format_cards(hole), *ranges[player + 1 :]]
        shares = [
            equity(held, board, [card for card in spot.cards if card not in board], exact=True)
            for board in spot.boards
        ]
        errors.append(abs(value / spot.pot - fmean(each.shares[player] for each in shares)))
    return point.chances(player) @ errors


CROWDED = {
    "four players": Spot("AsKd4c4h9s", [*NARROW, "AK,AQs,KQs"], 6000, 100, bets=[]),
    "two boards": Spot(
        "AsKd4c", ["TT+,AKs", "99,AJs+,KQs"], 6000, 100, second_board="Th9h2s", bets=[]
    ),
}


@pytest.mark.parametrize("name", CROWDED)
def test_a_smaller_game_knows_its_error(name, monkeypatch):
    monkeypatch.setattr("sidepot.solver.multiway.sizing.WORK", 1)
    spot = CROWDED[name]
    solution = solve(spot, 0, iterations=1)
    assert solution.smaller.rivals_block == (name == "two boards")
    first, ranges = solution.at(), list(spot.ranges)
    error = max(mean_error(first, player, ranges, spot) for player in range(len(ranges)))
    assert 0.005 < error < 0.06
    assert error - 0.005 < solution.error < error + 0.01


def test_a_sample_wastes_no_card_that_a_player_always_holds():
    hands = ["AhKh", "QsQd", "JcTc", "9d8d", "7s7c", "As5s"]
    game = MultiwayGame(Tree(Spot("Qh8h3c", hands, 100, 100, bets=[])).terms(work=1))
    dealt = {repr(DECK[card]) for runout in game.runouts for (card,) in runout}
    assert len(dealt) > 12
    assert not any(card in hand for card in dealt for hand in hands)


def test_ten_players_who_all_tie_share_the_pot_equally():
    solution = solve(Spot("AsKsQsJsTs", ["random"] * 10, 1000, 100, bets=[]), 0, iterations=1)
    assert solution.ev == pytest.approx([100] * 10, abs=0.01)


def test_four_players_with_side_pots_have_the_values_of_real_hands():
    # No two ranges share a card, so the smaller game is the whole one.
    ranges = ["AhKh, 7c6c", "AdTd:0.3, JdJc", "AcTc, QsJs", "AsTs, 5d3d"]
    spot = Spot(RIVER, ranges, 120, [240, 60, 120, 240], bets="all-in", raises="all-in")
    solution = solve(spot, 0, iterations=3)
    values, best = np.array(brute_force(solution))
    assert solution.ev == pytest.approx(values, abs=0.02)
    assert solution.accuracy == pytest.approx((best - values).max() / 120, abs=2e-4)


def test_four_players_who_block_each_other_have_the_values_of_real_hands():
    spot = Spot(RIVER, [*FEW, "AhTh, QsQc, Kh7c"], 120, 120, bets="all-in")
    solution, file = solve(spot, 0, iterations=5), io.BytesIO()
    assert solution.ev == pytest.approx(brute_force(solution)[0], abs=0.02)
    solution.save(file)
    assert Solution.load(file).ev == solution.ev


def test_a_crowd_of_wide_ranges_shares_out_the_pot_by_equity():
    ranges = [*NARROW, WIDE, "TT+,AK"]
    solution = solve(Spot(RIVER, ranges, 600, 100, bets=[]), 0, iterations=1)
    assert sum(solution.ev) == pytest.approx(600)
    shares = equity(ranges, RIVER, exact=True).shares
    assert np.array(solution.ev) / 600 == pytest.approx(shares, abs=0.006)


def test_the_ranges_of_a_crowd_add_up_after_a_bet():
    solution = solve(Spot(RIVER, [*NARROW, "TT+,AK"], 100, 100, raises=[]), 0, iterations=5)
    point = solution.at("bet 50, call")
    wholes = [Summary(point, player).whole() for player in range(4)]
    assert sum(each.ev for each in wholes) == pytest.approx(200)
    assert sum(each.equity for each in wholes) == pytest.approx(1, abs=0.02)


def test_a_sample_of_the_cards_is_saved_with_the_solution(monkeypatch):
    monkeypatch.setattr("sidepot.solver.multiway.sizing.WORK", 1)
    solution, file = solve(Spot("Qh8h3c", NARROW, 100, 100), 0, iterations=5), io.BytesIO()
    assert solution.smaller.runouts < solution.smaller.all_runouts == 49 * 48
    assert sum(solution.ev) == pytest.approx(100)
    solution.save(file)
    monkeypatch.setattr("sidepot.solver.multiway.sizing.WORK", 10**12)
    loaded = Solution.load(file)
    assert (loaded.smaller, loaded.error) == (solution.smaller, solution.error)
    assert np.array_equal(loaded.at("check").values, solution.at("check").values)


def test_the_error_has_what_prizes_add_to_a_smaller_game():
    # By ICM, half a pot for certain is worth more than the mean of all and nothing.
    spot = SMALL["two boards"].replace(prizes=[5, 3, 2], other_stacks=[20])
    solution = solve(spot, 0, iterations=3)
    gaps = np.abs(brute_force(solution)[0] - np.array(solution.ev)) / Tree(spot).stakes.pot
    assert gaps.max() > 0.04
    assert solution.error == pytest.approx(gaps.max(), abs=0.02)


def test_a_three_way_flop_is_sampled_unless_all_its_cards_are_asked_for():
    spot = Spot("Ks9d4c", ["TT-77,AQs,KQs", "JJ+,AK", "99-JJ,AQ,AJs"], 100, 1300)
    usual, whole = Solution(spot, threads=1), Solution(spot, runouts="all")
    assert usual.estimate.work <= 150e6 < whole.estimate.work
    assert usual.estimate.memory < 300e6
    assert whole.smaller is None
    assert 900 < Solution(spot, runouts=1000).smaller.runouts <= 1000
    assert Solution(spot.replace(board="Ks9d4c2h")).smaller is None
