"""The ranges that `strategy` reads, against the cards that Pluribus's rivals really held.

SIDEPOT_HISTORIES names a folder that has phh/pluribus. Only the half of those hands that
`tools.allowance` never sees is used. A guess gives every holding that is left the same chance.
"""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from sidepot import Phase, Street
from sidepot.history import Record, audit
from sidepot.odds.combos import COMBOS
from sidepot.strategy import Assumptions
from sidepot.strategy.reading import steps
from sidepot.strategy.runouts import free_of
from tools.allowance import combos_in, halves

HANDS = 500
"""Of those in which Pluribus decides on the turn or river."""


def times_a_guess(record: Record) -> list[tuple[float, float]]:
    """For each rival at each such decision: by the ranges as read, and by those of the flop."""
    hand, seat = audit(record).hand, record.names.index("Pluribus")
    decides = [
        each.step
        for each in hand.moments()
        if each.phase is Phase.BETTING and each.to_act == seat and each.street >= Street.TURN
    ]
    if not decides:
        return []
    real, found, at_flop = combos_in(hand), [], None
    for step in steps(hand.at(decides[-1]).view(None), Assumptions()):
        moment = step.moment
        if at_flop is None and moment.boards[0]:
            at_flop = moment.ranges
        if len(moment.boards[0]) > 3 and moment.hand.to_act == seat:
            free = free_of((*moment.boards, COMBOS[real[seat]]))
            found += [
                tuple(each[rival, real[rival]] / each[rival, free].mean() for each in pair)
                for rival in moment.rivals
                for pair in [(moment.ranges, at_flop)]
            ]
    return found


def with_margin(by_hand: list[np.ndarray]) -> tuple[float, float]:
    """The mean over all decisions. Those of one hand go together, so the margin is by hands."""
    sums, counts = np.array([[each.sum(), len(each)] for each in by_hand]).T
    mean = sums.sum() / counts.sum()
    return mean, 1.96 * np.linalg.norm(sums - mean * counts) / counts.sum()


def report(found: list[list[tuple[float, float]]]) -> Iterator[str]:
    for column, name in enumerate(("As read", "Pre-flop ranges alone")):
        ratios = [np.array(each)[:, column] for each in found]
        bits, bits_margin = with_margin([np.log2(each) for each in ratios])
        rare, rare_margin = with_margin([each < 0.1 for each in ratios])
        yield (
            f"{name}: {bits:.2f} ± {bits_margin:.2f} bits over a guess; {rare:.1%} ± "
            f"{rare_margin:.1%} under a tenth of its chance, of {sum(map(len, ratios)):,} in "
            f"{len(found)} hands" + "  reach 1.5 and 3%  aim 1.9 and 1%" * (not column)
        )


def measure(hands: int = HANDS) -> Iterator[str]:
    if "SIDEPOT_HISTORIES" not in os.environ:
        yield "ranges: skipped, since SIDEPOT_HISTORIES names no folder"
        return
    _, held_out = halves(Path(os.environ["SIDEPOT_HISTORIES"], "phh", "pluribus"))
    yield from report(list(islice(filter(None, map(times_a_guess, held_out)), hands)))
