"""Dealing for real, to measure how far a smaller game is from the whole one."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import CARD_BITS
from sidepot.solver.cfr.boards import COMBO_SETS, FULL_BOARD, Floats
from sidepot.solver.game import Boards
from sidepot.solver.multiway.hands import ranks_on
from sidepot.solver.multiway.runouts import cards_left

_BATCHES, _BATCH = 10, 500
_CARD_SETS: Final = np.array(CARD_BITS, np.int64)


class Deals(NamedTuple):
    combos: NDArray[np.int64]
    """By deal and player."""
    boards: NDArray[np.int64]
    """By deal and board, five cards."""
    weights: Floats
    """What each deal counts for."""


def deal(boards: Boards, weights: Floats, count: int, rng: np.random.Generator) -> Deals:
    """Each player draws from what is left of their range, and the deal counts by how much that is.

    Drawing again after a clash would hardly ever end with many narrow ranges.
    """
    used, counts_for = np.zeros(count, np.int64), np.ones(count)
    combos = np.empty((count, len(weights)), np.int64)
    for player, own in enumerate(weights):
        held = np.flatnonzero(own)
        upto = ((COMBO_SETS[held] & used[:, None] == 0) * own[held]).cumsum(axis=1)
        combos[:, player] = held[(upto > rng.random((count, 1)) * upto[:, -1:]).argmax(axis=1)]
        counts_for *= upto[:, -1] / own.sum()
        used |= COMBO_SETS[combos[:, player]]
    left = np.array(cards_left(boards))
    shuffled = (rng.random((count, len(left))) + (_CARD_SETS[left] & used[:, None] > 0)).argsort()
    coming = FULL_BOARD - len(boards[0])
    later = left[shuffled[:, : len(boards) * coming]].reshape(count, len(boards), coming)
    full = np.concatenate([np.tile(boards, (count, 1, 1)), later], axis=2)
    return Deals(combos, full, counts_for)


def showdown_shares(boards: Boards, weights: Floats, live: list[int]) -> tuple[Floats, Floats]:
    """By live player and combo: the shares of a showdown summed over real deals, and their weight.

    Every hand of a player is tried against each deal of the others' hands and the boards.
    """
    rng = np.random.default_rng(0)
    held = np.flatnonzero(weights.any(axis=0))
    shares, met = np.zeros((2, len(live), len(COMBO_SETS)))
    for _ in range(_BATCHES):
        deals = deal(boards, weights, _BATCH, rng)
        ranks = np.array([ranks_on(each, held) for each in deals.boards.swapaxes(0, 1)])
        dealt = np.take_along_axis(ranks, np.searchsorted(held, deals.combos)[None], axis=2)
        holes = COMBO_SETS[deals.combos]
        used = np.bitwise_or.reduce(holes, axis=1) | _CARD_SETS[deals.boards].sum(axis=(1, 2))
        for place, player in enumerate(live):
            combos = np.flatnonzero(weights[player])
            is_free = COMBO_SETS[combos] & (used ^ holes[:, player])[:, None] == 0
            # The others' cards came more often where they leave this player more hands.
            counts_for = deals.weights / np.maximum(is_free @ weights[player, combos], 1e-300)
            rivals = dealt[:, :, [each for each in live if each != player]]
            best = rivals.max(axis=2, keepdims=True, initial=-1)
            own, tied = ranks[:, :, np.searchsorted(held, combos)], (rivals == best).sum(axis=2)
            for board in range(len(boards)):
                won = counts_for @ (is_free & (own[board] > best[board]))
                won += counts_for / (tied[board] + 1) @ (is_free & (own[board] == best[board]))
                shares[place, combos] += won / len(boards)
            met[place, combos] += counts_for @ is_free
    return shares, met
