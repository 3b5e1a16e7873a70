"""Six seats, 100 big blinds, no-limit, every hand dealt afresh and played to the payout.

Each decision is 15% fold (check if free), 70% check or call, and 15% minimum raise.
"""

import random
import shutil
import sys
import warnings
from collections.abc import Iterator

import pyspiel
from pokerkit import Automation, NoLimitTexasHoldem

from benchmarks import acpc
from benchmarks.timing import Figure, Work, peak_megabytes, rates
from sidepot import Hand, NoLimit
from sidepot.compiled import simulate
from sidepot.native import is_compiled

FOLD_BELOW, RAISE_ABOVE = 0.15, 0.85
STAKES, STACKS = NoLimit(1, 2), [200] * 6
OPENSPIEL = pyspiel.load_game(
    "universal_poker(betting=nolimit,numPlayers=6,numRounds=4,blind=1 2 0 0 0 0,"
    "firstPlayer=3 1 1 1,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,"
    "stack=200 200 200 200 200 200,bettingAbstraction=fullgame)"
)
POKERKIT = NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2)
rng = random.Random(1)


def play() -> Hand:
    hand = Hand(STAKES, STACKS, rng=rng)
    while not hand.is_over:
        legal, roll = hand.legal, rng.random()
        if roll < FOLD_BELOW and legal.call:
            hand.fold()
        elif roll > RAISE_ABOVE and legal.min_raise_to:
            hand.raise_to(legal.min_raise_to)
        elif legal.call:
            hand.call()
        else:
            hand.check()
    return hand


def sidepot() -> None:
    _ = play().stacks


def sidepot_with_events() -> None:
    _ = play().events


def openspiel() -> None:
    state = OPENSPIEL.new_initial_state()
    cards = rng.sample(range(52), 17)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(cards.pop())
            continue
        roll, action = rng.random(), 1
        if roll < FOLD_BELOW or roll > RAISE_ABOVE:
            legal = state.legal_actions()
            if roll < FOLD_BELOW:
                action = legal[0]
            elif legal[-1] > 1:
                action = legal[legal.index(1) + 1]
        state.apply_action(action)
    state.returns()


def pokerkit() -> None:
    state = POKERKIT(200, 6)
    while state.status:
        roll = rng.random()
        if roll < FOLD_BELOW and state.checking_or_calling_amount:
            state.fold()
        elif roll > RAISE_ABOVE and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()


def searches() -> tuple[Work, Work]:
    """Each copies a hand at its first decision, and calls in the copy."""
    hand, state = Hand(STAKES, STACKS, rng=rng), OPENSPIEL.new_initial_state()
    for card in range(12):
        state.apply_action(card)

    def ours() -> int:
        for _ in range(100):
            hand.copy().call()
        return 100

    def theirs() -> int:
        for _ in range(100):
            state.clone().apply_action(1)
        return 100

    return ours, theirs


def compiled(threads: int) -> int:
    return simulate(STAKES, STACKS, hands=2**20, seed=1, threads=threads).hands


def beside_native() -> Iterator[Figure | str]:
    if not shutil.which("c++"):
        yield "The ACPC's engine is skipped, as there is no C++ compiler."
        return
    hands, theirs = 2**18, acpc.build(FOLD_BELOW, RAISE_ABOVE)
    ours, peer = rates(lambda: compiled(1), lambda: theirs(hands) and hands)
    yield Figure("simulate, one thread", ours, "ACPC, in C", peer, aim=2)
    own = simulate(STAKES, STACKS, hands=hands, seed=1).actions
    yield f"Actions a hand: simulate {own / hands:.2f}, the ACPC {theirs(hands) / hands:.2f}"


def memory(hands: int) -> float:
    return peak_megabytes(sys.executable, "-m", "sidepot", "simulate", "--hands", str(hands))


def measure() -> Iterator[Figure | str]:
    warnings.simplefilter("ignore")
    yield "The dealer is compiled." if is_compiled() else "The dealer runs as plain Python."
    ours, events, spiel, kit = rates(sidepot, sidepot_with_events, openspiel, pokerkit)
    yield Figure("Hand from a Python loop", ours, "OpenSpiel", spiel, 2, 3)
    yield Figure("Hand from a Python loop", ours, "PokerKit", kit)
    yield Figure("Hand, every event built", events, "OpenSpiel", spiel, 1, 2)
    copies, clones = rates(*searches())
    yield Figure("Copying a hand and acting", copies, "OpenSpiel", clones, 1, 2)
    yield from beside_native()
    # A shared machine's speed drifts by more than this ratio's margin, so neighbours are compared.
    pairs = [rates(lambda: compiled(1), lambda: compiled(2), rounds=1) for _ in range(11)]
    one, two = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
    yield Figure("simulate, two threads", two, "one thread", one, 1.7)
    small, large = memory(10**6), memory(10**8)
    yield f"simulate's peak memory: {small:.0f} MB for 10^6 hands, {large:.0f} MB for 10^8"
