import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from sidepot import FixedLimit, Hand, NoLimit, Phase, PotLimit, SidepotError
from sidepot.cards import DECK
from sidepot.compiled import simulate
from sidepot.compiled.chance import roll, shuffle_top, stream_for
from sidepot.compiled.simulation import BATCH
from tests.dealing import random_terms


def play_by_hand(structure, stacks, rules, hands, seed):
    """What `simulate` documents, through `Hand`, on the same random numbers."""
    seats, boards = len(stacks), 5 * rules.runouts
    deck, stream = list(DECK), stream_for(seed, 0)
    actions, showdowns, rake, net = 0, 0, 0, np.zeros(seats, int)
    for _ in range(hands):
        stream = shuffle_top(deck, boards + 2 * seats, stream)
        hand = Hand(structure, stacks, rules=rules, manual_deal=True)
        for seat in range(seats):
            hand.deal_hole(seat, deck[boards + 2 * seat :][:2])
        run = 0
        while not hand.is_over:
            legal = hand.legal
            if hand.phase is Phase.RUNOUTS:
                hand.choose_runouts(legal.max_runouts)
            elif hand.phase is Phase.BOARD:
                hand.deal_board(deck[5 * run :][slice(*[(0, 3), (3, 4), (4, 5)][hand.street])])
                run += len(hand.boards) > run and len(hand.boards[run]) == 5
            else:
                stream, number = roll(stream)
                actions += 1
                if number < 0.15 * 2**32 and legal.call:
                    hand.fold()
                elif number > 0.85 * 2**32 and legal.min_raise_to:
                    hand.raise_to(legal.min_raise_to)
                else:
                    hand.check_or_call()
        showdowns += len(hand.live) > 1
        rake += hand.result.rake
        net += hand.result.net
    return actions, showdowns, rake, tuple(net)


@pytest.mark.filterwarnings("ignore:overflow")
def test_the_totals_are_those_of_the_same_hands_played_one_by_one():
    rng = Random(8)
    for seed in range(60):
        terms = random_terms(rng, extras=False)
        done = simulate(**terms, hands=40, seed=seed)
        totals = done.actions, done.showdowns, done.rake, done.net
        assert totals == play_by_hand(**terms, hands=40, seed=seed), terms


@pytest.mark.parametrize("structure", [NoLimit(1, 2), PotLimit(1, 2), FixedLimit(1, 2)])
def test_results_follow_the_seed_and_not_the_threads(structure):
    def run(seed, threads):
        done = simulate(structure, [9, 40, 200], hands=11 * BATCH + 5, seed=seed, threads=threads)
        return replace(done, seconds=0, threads=0, seed=0)

    alone = run(1, 1)
    assert (alone.hands, sum(alone.net)) == (11 * BATCH + 5, 0)
    assert alone == run(1, 2) == run(1, 7) != run(2, 1)


def test_no_seat_is_dealt_better_cards():
    hands = 400_000
    done = simulate(NoLimit(1, 2), [200] * 6, hands=hands, fold_rate=0, raise_rate=0, seed=3)
    assert (done.actions, done.showdowns) == (24 * hands, hands)
    # A seat wins 10 or loses 2, so its deviation in one hand is under 4.5.
    assert max(map(abs, done.net)) < 4 * 4.5 * hands**0.5


@pytest.mark.parametrize(
    "bad",
    [
        {"hands": 0},
        {"hands": 1e6},
        {"threads": 0},
        {"seed": -1},
        {"fold_rate": 0.9},
        {"raise_rate": float("nan")},
    ],
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(SidepotError):
        simulate(NoLimit(1, 2), [200, 200], **{"hands": 10} | bad)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_hand_without_end_is_refused(threads):
    rates = {"fold_rate": 0, "raise_rate": 1}
    with pytest.raises(SidepotError, match="more than 100,000 actions"):
        simulate(NoLimit(1, 2), [10**12] * 2, hands=10**6, threads=threads, **rates)


def test_the_command(sidepot):
    run = sidepot("simulate", "--hands", 1000, "--seed", 5, "--threads", 2, "--json")
    told = json.loads(run.out)
    same = simulate(NoLimit(1, 2), [200] * 6, hands=1000, seed=5)
    assert (run.status, told["hands"], told["actions"]) == (0, 1000, same.actions)
    assert told["seconds"] > 0

    run = sidepot("simulate", "--hands", 10, "--structure", "pot-limit", "--stacks", "30,7,90")
    assert "10 hands" in run.out
    assert "pot-limit" in run.out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--structure", "stud"], "no-limit, pot-limit or fixed-limit"),
        (["--blinds", "2"], "such as 1/2"),
        (["--blinds", "0.5/1"], "whole numbers"),
        (["--stacks", "1,500"], "one number or several"),
        (["--stacks", "5,5", "--seats", 3], "--stacks lists 2"),
        (["--rules", "home"], "tda, wsop, online or acpc"),
    ],
)
def test_the_command_refuses_bad_flags(sidepot, flags, cause):
    run = sidepot("simulate", *flags)
    assert run.status == 2
    assert cause in run.err
