"""Sampled equity: numbered pieces are dealt until the standard error is small enough."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards import DECK, Card
from sidepot.cards.ranking import CARD_BITS, card_set
from sidepot.errors import RangeError
from sidepot.game.layout import BOARD
from sidepot.language.phrase import Phrase
from sidepot.odds import dealing
from sidepot.odds.combos import CELL_NAMES
from sidepot.odds.known import Chance
from sidepot.odds.tables import BITS, CARDS, Array
from sidepot.system.parallel import in_order

_ROUNDS: Final = 12
_LAPS: Final = 3
_RING_FOR_RANGES: Final = 6
"""Times the cards that one deal takes from it. This and the laps were found by timing."""
_MIN_RINGS: Final = 1000
"""Fewer, or their worth in unequal weights, would not give an error bar to trust."""
_MAX_PIECES: Final = 2000
"""Pieces in which to find that many."""
_MIN_FREE_DEALS: Final = 0.02


class Sample(NamedTuple):
    chances: tuple[Chance, ...]
    errors: tuple[float, ...]
    deals: int
    cells: Array


def sample(
    weights: Array, board: Sequence[Card], dead: Sequence[Card], error: float,
    grid: Sequence[int], seed: int, threads: int, progress: Callable[[float], object] | None,
) -> Sample:  # fmt: skip
    players, seen = len(weights), card_set((*board, *dead))
    deck = np.array([CARD_BITS[card] for card in DECK if not CARD_BITS[card] & seen])
    sizes = np.count_nonzero(weights, axis=1)
    # Any two cards are dealt from the ring, which costs nothing and never collides.
    any_two = np.ptp(weights[:, BITS & seen == 0], axis=1) == 0
    any_two[list(grid)] = False
    sizes[any_two] = 0
    # Narrow ranges draw first, while their cards are still there.
    order = np.argsort(sizes, kind="stable")
    weights, sizes = weights[order], sizes[order]
    combos = np.argsort(weights == 0, axis=1, kind="stable")
    sums = np.take_along_axis(weights, combos, axis=1).cumsum(axis=1)
    in_turn = _chance_of_no_collision(weights[sizes > 0]) < _MIN_FREE_DEALS
    size, laps = len(deck) - 2 * int(np.count_nonzero(sizes)), _LAPS
    if sizes.max() > 1:
        # More turns say nothing new of the hands that were drawn, so those are drawn more often.
        needed = BOARD - len(board) + 2 * int(any_two.sum())
        size, laps = min(size, max(1, _RING_FOR_RANGES * needed)), 1
    shown = card_set(board)

    def work(piece: int) -> tuple[int, Array, Array]:
        totals = np.zeros((dealing.SHARE_SQUARED + 1, players))
        cells = np.zeros((players if grid else 0, len(CELL_NAMES), 2))
        deals = dealing.sample_deals(
            weights, combos, sums, sizes, in_turn, deck, shown,
            size, laps, _ROUNDS, seed, piece, totals, cells
        )  # fmt: skip
        return deals, totals, cells

    deals, totals, cells = 0, np.zeros(()), np.zeros(())
    pieces = in_order(work, count(), threads)
    with closing(pieces):
        for piece, (more_deals, more_totals, more_cells) in enumerate(pieces):
            deals, totals, cells = deals + more_deals, totals + more_totals, cells + more_cells
            weight, squared, wins, ties, shares, cross, shares_squared = totals
            done = 0.0
            if weight[0] ** 2 >= _MIN_RINGS * squared[0] > 0:
                means = shares / weight
                spread = shares_squared - 2 * means * cross + means**2 * squared
                errors = np.sqrt(np.maximum(spread, 0)) / weight
                if (worst := errors.max()) <= error:
                    break
                done = (error / worst) ** 2
            elif piece > _MAX_PIECES:
                rare = Phrase("these ranges can be dealt together too rarely to be sampled")
                raise RangeError(rare)
            if progress:
                progress(float(done))
    if progress:
        progress(1.0)
    back = order.argsort()
    rows = (np.array([wins, ties, shares]) / weight).T[back].tolist()
    chances = tuple(Chance(*row) for row in rows)
    return Sample(chances, tuple(errors[back].tolist()), deals, cells[back] if grid else cells)


def _chance_of_no_collision(weights: Array) -> float:
    """Roughly: the chance that no card is drawn twice, as if the cards were independent."""
    free, once = np.ones(len(DECK)), np.zeros(len(DECK))
    for row in weights:
        held = np.bincount(CARDS.ravel(), np.repeat(row / row.sum(), 2), len(DECK))
        free, once = free * (1 - held), once * (1 - held) + free * held
    return float((free + once).prod())
