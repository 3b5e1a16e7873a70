"""The later cards that a game plays: all of them, or a sample that stands for all."""

from collections.abc import Sequence
from itertools import combinations, permutations
from math import perm
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import CARD_BITS
from sidepot.game.layout import BOARD
from sidepot.odds.tables import BITS
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.game import Boards
from sidepot.solver.multiway.hands import ranks_on

Runout: TypeAlias = tuple[tuple[int, ...], ...]
"""For each street to come, a card for each board."""

_DECK: Final = 52
_LEVELS: Final = np.array([0.1, 0.3, 0.5, 0.7, 0.8, 0.87, 0.92, 0.96], np.float32)
"""Of a hand's share of the pot. They are closer at the top, where the large pots are won."""


def cards_left(boards: Boards) -> list[int]:
    return sorted(set(range(_DECK)).difference(*boards))


def count_runouts(boards: Boards) -> int:
    return perm(len(cards_left(boards)), len(boards) * (BOARD - len(boards[0])))


def all_runouts(board: tuple[int, ...]) -> list[Runout]:
    cards = [(card,) for card in cards_left((board,))]
    return list(permutations(cards, BOARD - len(board)))


def sample_runouts(boards: Boards, weights: Floats, counts: Sequence[int]) -> list[Runout]:
    """At most so many cards for each street, on which each hand is as strong as on all cards."""
    always_held = np.bitwise_or.reduce([np.bitwise_and.reduce(BITS[own > 0]) for own in weights])
    left = [card for card in cards_left(boards) if not CARD_BITS[card] & always_held]
    each = [_Sampler(board, left, weights) for board in boards]
    runouts: list[Runout] = [()]
    for count in counts:
        runouts = [
            (*runout, cards)
            for runout in runouts
            for cards in _paired(
                [sampler.choose(runout, place, count) for place, sampler in enumerate(each)]
            )
        ]
    return runouts


class _Sampler:
    """Chooses one board's cards by herding: each is the one that best evens out those before it.

    What is evened out is how often each hand's share of the pot is above each of a few levels.
    """

    def __init__(self, board: tuple[int, ...], left: list[int], weights: Floats) -> None:
        self._left, coming = left, BOARD - len(board)
        pooled = (weights / weights.sum(axis=1)[:, None]).mean(axis=0)
        combos = np.flatnonzero(pooled)
        self._scale = np.sqrt(pooled[combos]).astype(np.float32)
        runouts = np.array(list(combinations(left, coming)))
        ranks = ranks_on([(*board, *cards) for cards in runouts.tolist()], combos)
        shares = _percentiles(ranks, pooled[combos]) ** (len(weights) - 1)
        self._shares = np.full((_DECK,) * coming + (len(combos),), np.nan, np.float32)
        self._shares[tuple(runouts.T)] = self._shares[tuple(runouts.T[::-1])] = shares
        self._excess: dict[int, NDArray[np.float32]] = {}
        """By street: how far all the cards chosen so far are from the mean."""

    def choose(self, runout: Runout, place: int, count: int) -> list[int]:
        """The next cards after a runout, in which this board's are at `place`."""
        cards = [card for card in self._left if all(card not in dealt for dealt in runout)]
        shares = self._shares[tuple([dealt[place] for dealt in runout])][cards]
        if shares.ndim == 3:
            shares = _mean_known(shares, axis=1)
        above = np.where(np.isnan(shares[:, None]), np.nan, shares[:, None] > _LEVELS[:, None])
        gaps = np.nan_to_num(above - _mean_known(above, axis=0)) * self._scale
        gaps = gaps.reshape(len(cards), -1).astype(np.float32)
        # A card counts twice: among those after this runout, and among all of its street.
        excess = self._excess.setdefault(len(runout), np.zeros(gaps.shape[1], np.float32))
        products = gaps @ gaps.T
        costs = products.diagonal() + gaps @ excess
        chosen = []
        for _ in range(min(count, len(cards))):
            chosen.append(best := int(costs.argmin()))
            excess += gaps[best]
            costs += 2 * products[best]
            costs[best] = np.inf
        return [cards[each] for each in chosen]


def _mean_known(numbers: NDArray[np.float32], axis: int) -> NDArray[np.float32]:
    known = (~np.isnan(numbers)).sum(axis=axis)
    means: NDArray[np.float32] = np.nansum(numbers, axis=axis) / np.where(known, known, np.nan)
    return means


def _percentiles(ranks: NDArray[np.int32], weights: Floats) -> Floats:
    """By board and combo: the part of the weight that it beats, with half of what it ties with."""
    order = ranks.argsort(axis=1)
    rising = np.take_along_axis(ranks, order, axis=1)
    held = np.where(rising < 0, 0, weights[order])
    upto = held.cumsum(axis=1)
    steps, edge = np.diff(rising, axis=1) > 0, np.ones((len(ranks), 1), bool)
    below = np.maximum.accumulate(np.where(np.hstack([edge, steps]), upto - held, 0), axis=1)
    ends = np.where(np.hstack([steps, edge]), upto, np.inf)
    middles = (below + np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]) / 2
    parts = np.empty(ranks.shape)
    np.put_along_axis(parts, order, middles / np.maximum(upto[:, -1:], 1e-300), axis=1)
    return np.where(ranks < 0, np.nan, parts)


def _paired(chosen: list[list[int]]) -> list[tuple[int, ...]]:
    """A card for each board. Two lists are turned until the fewest pairs have the same card."""
    first, *others = chosen
    turned = [
        list(zip(first, *(other[turn:] + other[:turn] for other in others), strict=True))
        for turn in range(len(first))
    ]
    return max(
        ([cards for cards in each if len(set(cards)) == len(cards)] for each in turned), key=len
    )
