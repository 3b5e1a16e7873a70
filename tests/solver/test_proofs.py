from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from sidepot import Action, FixedLimit, Hand, NoLimit, PotLimit, Rules
from sidepot.cards import DECK
from sidepot.odds import icm_values
from sidepot.solver import Lock, Solution, Spot, solve
from tests.solver.brute_force import brute_force
from tests.solver.playing import play_by_solution
from tests.solver.spots import REFERENCE, reference

CHECK = Action.check_or_call()
FEW = ["AhKh, QsQd:0.5, 7c6c, Ts9s", "AhQh, JdJc, 8h7h:0.3, AsKd, 7c6c"]


@pytest.mark.parametrize("name", REFERENCE)
def test_a_reference_spot_has_its_value_within_both_errors(name):
    spot, expected = reference(name), REFERENCE[name]["expect"]
    solution = solve(spot, 0.02 if name == "flop-three-bet" else 0.005)
    # Each player's value is within the sum of what the two could gain.
    error = 2 * (solution.accuracy + expected["accuracy"]) * spot.pot
    assert solution.ev == pytest.approx(expected["ev"], abs=error)
    first = solution.at()
    assert [len(first.hands(player)) for player in range(2)] == expected["hands"]
    assert [action.amount for action in first.actions[1:]] == expected["first_bets"]
    assert first.chances() @ first.equity() == pytest.approx(expected["equity"], abs=1e-5)
    assert first.chances() @ first.ev() == pytest.approx(solution.ev[0], abs=0.02)
    assert first.chances(1) @ first.ev(1) == pytest.approx(solution.ev[1], abs=0.02)


def test_sixteen_bits_are_enough_for_a_fine_accuracy():
    solution = solve(reference("river-wide"), 0.0001)
    assert solution.accuracy <= 0.0001
    assert solution.ev == pytest.approx(REFERENCE["river-wide"]["expect"]["ev"], abs=0.33)


@pytest.mark.parametrize("size", [0.5, 1, 2])
def test_nuts_or_air_bluffs_and_is_called_as_the_theory_says(size):
    spot = Spot("Ts3h2h5c9s", ["AA,QQ", "KK"], 100, 1000, bets={"first": size}, raises=[])
    solution = solve(spot, 0.0002)
    first, bet = solution.at(), Action.raise_to(int(100 * size))
    assert first.strategy("AsAh")[bet] == pytest.approx(1, abs=0.002)
    bluffs = [first.strategy(hole)[bet] for hole in first.hands() if hole[0].rank == 12]
    assert fmean(bluffs) == pytest.approx(size / (1 + size), abs=0.01)
    assert first.after(bet).overall[1] == pytest.approx(1 / (1 + size), abs=0.01)
    assert solution.ev[0] == pytest.approx(50 * (1 + size / (1 + size)), abs=0.05)


def test_kuhn_poker_is_worth_minus_an_eighteenth_of_the_ante():
    # Each of three hands rules out the rival's copy of it, as a single card would.
    hands = "AhAd, KhKd, QhQd"
    solution = solve(Spot("2c3c7s8s4d", [hands, hands], 200, 100, bets=0.5, raises=[]), 0.0001)
    assert solution.ev[0] - 100 == pytest.approx(-100 / 18, abs=0.05)
    assert solution.at("bet").strategy("KhKd")[CHECK] == pytest.approx(1 / 3, abs=0.01)
    assert solution.at("check").strategy("QhQd")[CHECK] == pytest.approx(2 / 3, abs=0.01)


def test_two_streets_of_pot_bets_let_nuts_or_air_bluff_more():
    # No river changes who is ahead. Each pot-sized bet multiplies the nuts' share by 3/2.
    ranges = ["AhAd, 3c2d:1, 3d2c:1, 3h2s:1", "KhKd"]
    spot = Spot("AcAsKsKc", ranges, 100, 400, bets={"first": 1}, raises=[])
    assert solve(spot, 0.001).ev[0] == pytest.approx(100 * 0.25 * 1.5**2, abs=0.1)


SMALL = {
    "no-limit": Spot("Jh9h4c2s", FEW, 21, [90, 60], bets=0.5, raises="all-in"),
    "pot-limit, raked": Spot(
        "Jh9h4c2s8d",
        FEW,
        25,
        400,
        structure=PotLimit(1, 2),
        rules=Rules(rake_percent=5, rake_cap=9),
        bets=[0.3, 0.6, 2],
        raises=["2x", "all-in"],
        max_raises=3,
    ),
    "fixed-limit": Spot(
        "Jh9h4c2s", FEW, 13, 21, structure=FixedLimit(1, 2), rules=Rules(uncap="never", max_bets=2)
    ),
    "facing a bet, after a third player folds": Spot(
        "Jh9h4c2s8d", FEW, 30, [80, 200, 150], after="bet 10, call, raise 35, fold", raises=0.5
    ),
    "by ICM": Spot(
        "Jh9h4c2s8d", FEW, 600, [1500, 2400], prizes=[50, 30, 20], other_stacks=[400, 5000]
    ),
    "a flop with two suits alike": Spot(
        "Jh9h4c", ["AdAs, KhQh", "JdJs:0.5, 8d8s"], 20, 20, bets={"turn": {"first": 1}}
    ),
}


@pytest.mark.parametrize("name", SMALL)
def test_values_and_best_responses_are_those_of_real_hands(name):
    spot = SMALL[name]
    solution = solve(spot, 0, iterations=7)  # far from solved, so that there is much to gain
    values, best = brute_force(solution)
    pots = [spot.hand().pot] * 2
    if spot.prizes:
        won, lost = (
            icm_values([*stacks, *spot.other_stacks], spot.prizes).equities
            for stacks in ([2100, 2400], [1500, 3000])
        )
        pots = [won[0] - lost[0], lost[1] - won[1]]
    assert solution.ev == pytest.approx(values, abs=1e-4 * pots[0])
    gains = [(best[player] - values[player]) / pots[player] for player in range(2)]
    assert fmean(gains) > 0.002
    assert solution.accuracy == pytest.approx(fmean(gains), abs=1e-4)
    solution.improve(0.002)
    assert solution.accuracy <= 0.002


def test_hands_played_from_a_solution_reach_its_value():
    spot = Spot(
        "Ks9d4c7d",
        ["99+,AQs+,A5s,KQs,76s,AKo", "JJ-66,AQs-ATs,KTs+,QJs,T9s,98s"],
        100,
        150,
        structure=NoLimit(1, 2),
        bets=0.5,
    )
    solution, rng = solve(spot), Random(1)
    points, won = {(): solution.at()}, []
    while len(won) < 12_000:
        holes = [rng.choice(list(hands)) for hands in spot.ranges]
        unseen = sorted(set(DECK) - {*holes[0], *holes[1], *spot.board})
        if len(unseen) > 44:
            continue
        hand = Hand(spot.structure, spot.stacks, board=spot.board, pot=spot.pot, manual_deal=True)
        hand.deal_holes(holes)
        play_by_solution(hand, holes, unseen, points, rng)
        won.append(hand.stacks[0] - 150)
    assert fmean(won) == pytest.approx(solution.ev[0], abs=3 * stdev(won) / len(won) ** 0.5)


MONOTONE = Spot("Qh8h3h", ["TT+,AKs,76s", "99-77,AQs,JTs,KQo"], 100, 150, bets=0.6, raises=[])


def test_suit_symmetry_changes_only_the_work():
    merged, whole = (solve(MONOTONE, 0.001, symmetry=each) for each in (True, False))
    assert merged.estimate.work < 0.3 * whole.estimate.work
    assert merged.ev == pytest.approx(whole.ev, abs=2 * (merged.accuracy + whole.accuracy) * 100)
    assert merged.at().equity() == pytest.approx(whole.at().equity(), abs=1e-5)
    for line in ("bet, call, As", "check, check, 2d", "bet, call, 7s, check, check, Kd"):
        one, other = merged.at(line), whole.at(line)
        assert one.hands() == other.hands()
        assert one.chances() @ abs(one.ev() - other.ev()) < 0.02 * one.pot


@pytest.mark.parametrize("spot", [MONOTONE, reference("turn-raked")], ids=["flop", "turn"])
def test_any_number_of_threads_gives_the_same_bits(spot, monkeypatch, tmp_path):
    monkeypatch.setattr("sidepot.system.parallel.usable_cores", lambda: 8)
    monkeypatch.setattr("sidepot.solver.solution._WORK_FOR_THREADS", 0)
    one, *others = (solve(spot, 0, iterations=12, threads=count) for count in (1, 2, 5))
    for other in others:
        assert (other.ev, other.accuracy) == (one.ev, one.accuracy)
        assert np.array_equal(other.at("check").values, one.at("check").values)


def test_a_player_who_never_bluffs_is_never_called():
    spot = reference("clairvoyant")
    for hands in ("QQ", "pocket pair below top pair, overpair"):
        locks = [Lock("", "check", hands), Lock("", "bet", "AA")]
        solution = solve(spot.replace(locks=locks), 0.0005)
        assert solution.at().strategy("QsQh")[CHECK] == 1
        assert solution.at("bet").overall[0] == pytest.approx(1, abs=0.002)
        assert solution.ev == pytest.approx((50, 50), abs=0.1)


def test_a_player_who_calls_too_much_is_never_bluffed():
    spot = reference("clairvoyant").replace(locks=[Lock("bet", {"call": 0.8, "fold": 0.2})])
    solution = solve(spot, 0.0005)
    assert solution.at("bet").overall == pytest.approx([0.2, 0.8], abs=0.001)
    assert solution.at().strategy("QsQh")[CHECK] == pytest.approx(1, abs=0.002)
    assert solution.ev[0] == pytest.approx((100 + 0.8 * 100) / 2, abs=0.1)


def test_a_lock_holds_on_the_card_that_it_names_or_on_any():
    spot = MONOTONE.replace(board="Qh8h3h2h")
    locks = [Lock("check, check", "bet", "AA"), Lock("check, check, 5s", "check", "AcAd")]
    solution = solve(spot.replace(locks=locks), 0, iterations=5)
    for card, checks in (("5s", 1), ("5c", 0), ("Jh", 0)):
        assert solution.at(f"check, check, {card}").strategy("AcAd")[CHECK] == checks


def test_an_unsolved_solution_is_read_after_one_iteration():
    solution = Solution(reference("clairvoyant"))
    assert solution.at().frequencies.sum(axis=1) == pytest.approx(1)
    assert solution.iterations == 1
