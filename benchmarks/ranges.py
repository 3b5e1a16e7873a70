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
from sidepot.odds.tables import free_of
from sidepot.strategy import Assumptions
from sidepot.strategy.postflop import solution_state
from sidepot.strategy.reading import steps
from tools.allowance import combos_in, halves

HANDS = 500
"""Of those with a decision on the turn or river."""


def times_a_guess(record: Record) -> list[tuple[float, float]]:
    """At each such decision, for each person in the pot: as read, and by the flop's ranges."""
    hand = audit(record).hand
    if hand.last_betting_street < Street.TURN:
        return []
    real, found, at_flop = combos_in(hand), [], None
    last = [each for each in hand.moments() if each.phase is Phase.BETTING][-1]
    for step in steps(last.view(None), Assumptions()):
        public = step.public
        if at_flop is None and public.boards[0]:
            at_flop = public.ranges
        if public.hand.street >= Street.TURN and public.hand.phase is Phase.BETTING:
            free = free_of((*public.boards, COMBOS[real[public.seat]]))
            for rival in public.rivals:
                if record.names[rival] != "Pluribus":
                    read, early = solution_state(public).ranges[rival], at_flop[rival]
                    found.append(tuple(w[real[rival]] / w[free].mean() for w in (read, early)))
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
