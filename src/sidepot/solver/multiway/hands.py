"""The players' hands as the kernels read them, and their order on each board."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.typing import NDArray

from sidepot.cards.ranking import card_set
from sidepot.compiled.ranking import rank_hands
from sidepot.compiled.vectors import LANES
from sidepot.game.layout import BOARD
from sidepot.odds.tables import BITS, CARDS, free_of
from sidepot.rules.state import MAX_SEATS
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.game import Boards
from sidepot.solver.multiway.kernels.sweeps import LAST


class Ranked(NamedTuple):
    ranking: NDArray[np.int32]
    """By board and player: the possible hands from the weakest up, and then their ranks."""
    possible: NDArray[np.float32]
    """By player: 1 for each hand that the boards do not block."""


class Hands:
    """A player's row has the combos of their range, and then at least one spare place."""

    def __init__(self, weights: Floats) -> None:
        self.combos = [np.flatnonzero(each) for each in weights]
        self.sizes = [(len(combos) // LANES + 1) * LANES for combos in self.combos]
        # Rows are an odd number of cache lines apart, so that they do not evict each other.
        self.width = (-(-max(self.sizes) // 16) | 1) * 16
        self.held = np.flatnonzero(weights.any(axis=0))
        """The combos of all the ranges."""
        used = np.unique(CARDS[self.held])
        self.cards_used = len(used)

        # The combo in each place. A spare one has the number after the last combo's.
        self._places = np.full((len(weights), self.width), len(BITS))
        offsets = np.empty((len(weights), len(BITS) + 1), np.int32)
        cards = np.zeros((len(weights), self.width, 2), np.int32)
        for player, combos in enumerate(self.combos):
            self._places[player, : len(combos)] = combos
            offsets[player] = len(combos) * LANES
            offsets[player, combos] = np.arange(len(combos)) * LANES
            cards[player, : len(combos)] = np.searchsorted(used, CARDS[combos]) * LANES
        same = np.ascontiguousarray(offsets[:, self._places].swapaxes(0, 1))
        self.arrays = np.array(self.sizes, np.int32), cards, same, _gauss_rules()

    def in_rows(self, by_combo: NDArray[Any]) -> NDArray[Any]:
        """From a number for each player and combo, to the players' rows."""
        padded = np.column_stack([by_combo, np.zeros(len(by_combo), by_combo.dtype)])
        return np.take_along_axis(padded, self._places, axis=1)

    def ranked(self, boards: Boards) -> Ranked:
        """Before the river, all hands are level."""
        held = self.held[free_of(boards)[self.held]]
        shown = boards if len(boards[0]) == BOARD else boards[:1]
        ranking = np.empty((len(shown), len(self.combos), 2, self.width), np.int32)
        ranks = np.full(len(BITS) + 1, LAST, np.int64)
        for place, board in enumerate(shown):
            ranks[held] = ranks_on([board], held)[0] if len(board) == BOARD else 0
            keys = np.sort(ranks[self._places] << 16 | np.arange(self.width))
            ranking[place, :, 0], ranking[place, :, 1] = keys & 0xFFFF, keys >> 16
        return Ranked(ranking, (ranks[self._places] != LAST).astype(np.float32))


@cache
def _gauss_rules() -> NDArray[np.float32]:
    """By the number of points: the points from 0 to 1, and their weights."""
    most = (MAX_SEATS + 1) // 2
    rules = np.zeros((most + 1, 2, most), np.float32)
    for count in range(1, most + 1):
        points, weights = leggauss(count)
        rules[count, :, :count] = (points + 1) / 2, weights / 2
    return rules


def ranks_on(
    boards: Sequence[Sequence[int]] | NDArray[Any], combos: NDArray[np.int64]
) -> NDArray[np.int32]:
    """By full board and combo. A combo that the board blocks has -1."""
    cards = np.empty((len(boards), len(combos), 7), np.uint8)
    cards[:, :, :2], cards[:, :, 2:] = CARDS[combos], np.asarray(boards)[:, None]
    sets = np.array([card_set(board) for board in np.asarray(boards).tolist()])
    blocked = BITS[combos] & sets[:, None] != 0
    cards[blocked] = range(7)  # any seven cards that differ
    ranks = rank_hands(cards.reshape(-1, 7)).reshape(blocked.shape)
    ranks[blocked] = -1
    return ranks
