"""Solving before the flop: its speed, its values against real deals, and its ranges beside others'.

SIDEPOT_POKERBENCH and SIDEPOT_HISTORIES name folders, as for `pokerbench` and `sites`. Nothing is
fitted to PokerBench. The limper's range was chosen with the histories in view.
"""

import os
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import pokerbench
from benchmarks.preflop_play import play_out
from sidepot import Hand, NoLimit, Rules, SidepotError, View
from sidepot.history import check
from sidepot.odds.combos import BEST_FIRST, CELL_OF_COMBO, combo_of
from sidepot.solver import PreflopSizes, PreflopSpot, solve_preflop
from sidepot.solver.preflop.matchups import SHARES
from sidepot.solver.preflop.solution import forget_solutions
from sidepot.solver.preflop.stated_ranges import limps

SIX = PreflopSpot(NoLimit(50, 100), [10_000] * 6, rules=Rules(rake_percent=5, rake_cap=60))
NINE = PreflopSpot(
    NoLimit(50, 100, big_blind_ante=100),
    [2500, 1800, 3200, 2100, 2900, 1500, 3500, 2600, 2400],
    prizes=[30, 20, 14, 10, 8, 6, 5, 4, 3],
)
FIELD = NINE.replace(prizes=[150 / place for place in range(1, 151)], other_stacks=[2500] * 160)
SHOVES = PreflopSpot(
    NoLimit(50, 100, ante=10),
    [800, 1200, 2000, 500, 1000, 1500],
    sizes=PreflopSizes(push_fold=True),
)
POKERBENCH_RAKE = Rules(rake_percent=5, rake_cap=400)
TIERS = 0.1, 0.35, 0.6


def speed(name: str, spot: PreflopSpot) -> str:
    seconds = []
    for _ in range(3):  # the first may compile
        forget_solutions()
        start = time.process_time()
        solved = solve_preflop(spot)
        seconds.append(time.process_time() - start)
    error = max(solved.errors) / solved.big_blind
    return f"{name:32} {min(seconds):5.2f} s, {solved.decisions:,} decisions, error {error:.4f} bb"


def played_out(name: str, spot: PreflopSpot) -> str:
    solved = solve_preflop(spot)
    means, errors = zip(*(play_out(solved, 1_000_000, seed=seed) for seed in range(4)), strict=True)
    off = abs(np.mean(means, axis=0) - solved.values).max()
    return f"{name:32} 4 million deals are within {off:.4f} ± {np.max(errors) / 2:.4f} bb"


def totals() -> Iterator[str]:
    solved = solve_preflop(SIX)
    seats = "UTG", "HJ", "CO", "BTN", "SB"
    yield "opens: " + ", ".join(f"{seat} {1 - solved.at(seat).overall[0]:.1%}" for seat in seats)
    for seat in "UTG", "BTN", "SB":
        _, calls, *raises = solved.at(f"{seat} raises, BB").overall
        yield f"against {seat}, the big blind calls {calls:.1%} and raises {sum(raises):.1%}"


def likeliest(view: View) -> str:
    setup = view.setup._replace(rules=POKERBENCH_RAKE)
    spot = PreflopSpot.from_hand(view).replace(setup=setup)
    point, often = solve_preflop(spot).at(spot.played), Counter[str]()
    cell = CELL_OF_COMBO[combo_of(*view.cards)]
    passive = "call" if view.legal.call else "check"
    for action, part in zip(point.actions, point.frequencies[cell], strict=True):
        often[{"fold": "fold", "raise_to": "raise"}.get(action.kind, passive)] += part
    return often.most_common(1)[0][0]


def agreement() -> str:
    """Spots with one line come together, so that its solution is used again."""
    spots = sorted(
        pokerbench.spots("preflop"),
        key=lambda each: [action.amount for action in PreflopSpot.from_hand(each[0]).played],
    )
    right = sum(likeliest(view) == answer for view, answer in spots)
    return f"PokerBench, by the likeliest action: {right / len(spots):.1%} of {len(spots)}"


def shown_limps(hand: Hand) -> Iterator[int]:
    """The cells of those who paid a whole blind to enter an unraised pot, where they are known."""
    replay = Hand(**hand.setup.arguments())
    for action in PreflopSpot.from_hand(hand).played:
        if action.amount:
            return
        cards = hand.hole_cards[replay.to_act]
        is_limp = action.kind != "fold" and replay.legal.call == hand.setup.structure.big_blind
        if is_limp and len(cards) == 2 and None not in cards:
            yield CELL_OF_COMBO[combo_of(*cards)]
        replay.act(action)


def limpers() -> str:
    shown = np.zeros(len(SHARES))
    for path in Path(os.environ["SIDEPOT_HISTORIES"]).rglob("*.*"):
        if {"pluribus", "acpc-dealer", "ohh"} & set(path.parts):  # bots, and copies of other files
            continue
        try:
            for each in check(path):
                np.add.at(shown, list(shown_limps(each.hand)) if each.hand else [], 1)
        except SidepotError:
            continue
    order = list(BEST_FIRST)
    tier = np.searchsorted(TIERS, np.cumsum(SHARES[order]))
    real, stated = (
        ", ".join(f"{part:.0%}" for part in np.bincount(tier, each[order]) / each.sum())
        for each in (shown, limps() * SHARES)
    )
    return f"{shown.sum():.0f} limps with known cards, in tiers {TIERS}: {real}; stated {stated}"


def measure() -> Iterator[str]:
    yield speed("six seats, 100 bb, raked", SIX)
    yield speed("nine seats, 25 bb, by ICM", NINE)
    yield speed("the same, with 169 players left", FIELD)
    yield played_out("six seats, push or fold", SHOVES)
    yield played_out("six seats, 100 bb, raked", SIX)
    yield from totals()
    if "SIDEPOT_HISTORIES" in os.environ:
        yield limpers()
    if "SIDEPOT_POKERBENCH" in os.environ:
        yield agreement()
