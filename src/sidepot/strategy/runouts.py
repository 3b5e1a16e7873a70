"""How all 1,326 holdings stand on a board, over the cards to come. Arrays are by combo."""

from functools import lru_cache
from random import Random
from typing import Final, TypeAlias

import numpy as np

from sidepot.cards import DECK, Card
from sidepot.cards.card import RANKS
from sidepot.cards.ranking import ALL_RANKS
from sidepot.game.layout import BOARD
from sidepot.odds.tables import (
    BITS,
    CARD_SETS,
    CARDS,
    RANK_PAIRS,
    Array,
    draws,
    free_of,
    key_of,
    strengths,
)

Boards: TypeAlias = tuple[tuple[Card | None, ...], ...]

_SUIT_SHIFTS: Final = np.arange(0, 64, 16)
_IN_SUIT: Final = BITS >> _SUIT_SHIFTS[:, None] & ALL_RANKS
_HOLDS: Final = BITS & CARD_SETS[:, None] != 0
_HIGH, _LOW = np.ascontiguousarray(CARDS.T)
_SHUFFLED: Final = Random(0).sample(DECK, len(DECK))
_GRADES: Final = 100


class Runouts:
    """The ways to complete the boards: all from the turn, and from the flop a sample in which
    every card comes equally often, so that a draw's outs are counted fairly.
    """

    def __init__(self, boards: Boards) -> None:
        self.free = free_of(boards)
        cards = _completed(boards)
        fits = self.free & ~_HOLDS[cards].any(axis=1)
        self._per_runout = (1 / np.maximum(fits.sum(axis=0), 1)).astype(np.float32)
        self._number_levels(_values(cards) * fits)
        wins = self.beaten(self.free.astype(float))
        self.equity, self.power = self.mean(wins), self.mean(wins * wins) ** 0.5
        """Against any two cards. Power is the root mean square, which gives a draw its due."""
        ranks = np.bincount([card >> 2 for card in boards[0] if card], minlength=len(RANKS))
        self.pairs_board = (ranks[_HIGH >> 2] > 0) * 1.0 + (ranks[_LOW >> 2] > 0)
        is_exact = len(cards) == 1
        self._grades = self._levels[0] if is_exact else (self.power * _GRADES).astype(np.intp)
        self._trust = 1 if is_exact else 0.7
        best = np.maximum.reduceat(np.arange(len(self._row_of)), self._starts)
        self.is_unbeatable = ((self._levels == best[:, None]) | ~fits).all(axis=0)

    def beaten(self, weights: Array) -> Array:
        """By runout and combo: the part of a range that it beats, or 0 if it cannot be dealt."""
        levels = self._levels
        sums = np.bincount(levels.ravel(), np.tile(weights, len(levels)), len(self._row_of))
        sums[self._starts] = 0
        below = sums.cumsum()
        below -= below[self._starts][self._row_of] + sums / 2
        totals = np.add.reduceat(sums, self._starts) + 1e-30
        return np.asarray((below / totals[self._row_of]).astype(np.float32).take(levels))

    def mean(self, by_runout: Array) -> Array:
        return np.asarray(by_runout.sum(axis=0) * self._per_runout)

    def blocking(self, weights: Array) -> Array:
        """The equity gained because the range cannot hold the combo's own cards.

        It is exact on the river, and before that is judged from the order of power.
        """
        weights, grades, count = weights * self.free, self._grades, self._grades.max() + 1
        high, low = _HIGH * count + grades, _LOW * count + grades
        size = len(DECK) * count
        sums = (np.bincount(high, weights, size) + np.bincount(low, weights, size)).reshape(
            -1, count
        )
        below = sums.cumsum(axis=1) - sums / 2
        totals, total = sums.sum(axis=1), weights.sum()
        beaten = below.sum(axis=0)[grades] / 2
        left = total - totals[_HIGH] - totals[_LOW] + weights
        exact = (beaten - below.take(high) - below.take(low) + weights / 2) / (left + 1e-30)
        return np.asarray(self._trust * (exact - beaten / total))

    def _number_levels(self, values: Array) -> None:
        """Number the values that occur, runout after runout. Each runout's first is for no hand."""
        span = int(values.max()) + 1
        offsets = np.arange(len(values)) * span
        places = values + offsets[:, None]
        occurs = np.zeros(len(values) * span, np.bool_)
        occurs[places] = occurs[offsets] = True
        found = np.flatnonzero(occurs)
        numbers = np.empty(len(occurs), np.int32)
        numbers[found] = np.arange(len(found))
        self._levels = numbers.take(places).astype(np.intp)
        self._starts, self._row_of = numbers[offsets].astype(np.intp), found // span


@lru_cache(maxsize=8)
def runouts_of(boards: Boards) -> Runouts:
    return Runouts(boards)


def _completed(boards: Boards) -> Array:
    left = [card for card in _SHUFFLED if not any(card in board for board in boards)]
    missing = BOARD - len(boards[0])
    more = [left[at : at + missing] for at in range(0, len(left) - missing + 1, missing or 52)]
    return np.array([[*board, *cards] for board in boards for cards in more])


def _values(cards: Array) -> Array:
    """By board and combo, from 1 up."""
    plain, flushes = strengths()
    values = plain[:, draws(BOARD).keys.searchsorted(key_of(cards >> 2))].T.take(RANK_PAIRS, axis=1)
    counts = (cards[:, :, None] & 3 == np.arange(4)).sum(axis=1)
    rows, suits = np.nonzero(counts >= 3)
    suited = CARD_SETS[cards[rows]].sum(axis=1) >> _SUIT_SHIFTS[suits] & ALL_RANKS
    values[rows] = np.maximum(values[rows], flushes.take(_IN_SUIT[suits] | suited[:, None]))
    return np.asarray(values + 1)
