"""`known.tally_known` for all five cards of the board, on NumPy's arrays.

Histories have such an all-in in about one hand of a hundred. Plain Python takes ten times as long
over each, and Numba takes as long to load as this does over several hundred.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from math import comb
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards import Card
from sidepot.cards.ranking import ALL_RANKS, card_set
from sidepot.game.layout import BOARD
from sidepot.odds.combos import EACH_SUIT, SIDE
from sidepot.odds.known import FLUSH_CARDS, PLAIN_VALUES, RANK_KEYS, Tally, flush_value
from sidepot.odds.tables import Array

_WAYS: Final = np.array([[comb(left, taken) for taken in range(BOARD + 1)] for left in range(5)])


class _Draws(NamedTuple):
    """Each way to draw some ranks."""

    counts: Array
    """By draw and rank, how many cards."""
    keys: Array

    def ways(self, left: Array) -> Array:
        ways: Array = _WAYS[left, self.counts].prod(axis=1)
        return ways


def tally_boards(holes: Sequence[Sequence[Card]], dead: Sequence[Card]) -> Tally:
    seen, size = card_set(chain(*holes, dead)), 1 << len(holes)
    left = np.array([4 - (seen >> rank & EACH_SUIT).bit_count() for rank in range(SIDE)])
    best, winners = _showdown([_plain_values(sum(RANK_KEYS[c >> 2] for c in h)) for h in holes])
    tally = np.bincount(winners, _draws(BOARD).ways(left), size)
    for suit in range(0, 64, 16):
        suited, gone = [card_set(hole) >> suit & ALL_RANKS for hole in holes], seen >> suit
        others = left - (~(gone & ALL_RANKS) >> np.arange(SIDE) & 1)
        for count in range(FLUSH_CARDS - max(map(int.bit_count, suited)), BOARD + 1):
            ranks, places = _with_suit(count)
            free = ranks & (gone & ALL_RANKS) == 0
            ranks, places = ranks[free], places[free]
            flush, with_flush = _showdown([_flush_values()[ranks | own] for own in suited])
            ways = _draws(BOARD - count).ways(others) * (best[places] < flush[:, None])
            tally -= np.bincount(winners[places].ravel(), ways.ravel(), size)
            tally += np.bincount(with_flush, ways.sum(axis=1), size)
    return {each: deals for each, deals in enumerate(tally.tolist()) if deals}


def _showdown(values: list[Array]) -> tuple[Array, Array]:
    """On each board, the best value and the set of winners."""
    best = np.maximum.reduce(values)
    return best, np.add.reduce([(own == best) << player for player, own in enumerate(values)])


@cache
def _draws(size: int) -> _Draws:
    ranks = np.array(list(combinations_with_replacement(range(SIDE), size)), int)
    counts = (ranks[:, :, None] == np.arange(SIDE)).sum(axis=1)
    keys = counts @ np.array(RANK_KEYS)
    return _Draws(counts[keys.argsort()], np.sort(keys))


@cache
def _with_suit(count: int) -> tuple[Array, Array]:
    """Each set of so many ranks of a suit. With each draw of the rest, its place among boards."""
    ranks = np.array(list(combinations(range(SIDE), count)))
    keys = np.array(RANK_KEYS)[ranks].sum(axis=1)[:, None] + _draws(BOARD - count).keys
    return (1 << ranks).sum(axis=1), _draws(BOARD).keys.searchsorted(keys)


@cache
def _plain_values(own: int) -> Array:
    return np.array([PLAIN_VALUES[key] for key in (_draws(BOARD).keys + own).tolist()])


@cache
def _flush_values() -> Array:
    return np.array([flush_value(r) if r.bit_count() <= 7 else 0 for r in range(ALL_RANKS + 1)])
