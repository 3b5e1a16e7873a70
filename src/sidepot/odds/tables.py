"""What exact counting looks up: boards by their ranks, and the strength of a hand on each.

None of it depends on the question. It is worked out on first use, in a fifth of a second.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import ALL_RANKS, CARD_BITS, value_of
from sidepot.game.layout import BOARD
from sidepot.odds.combos import CELL_OF_COMBO, COMBO_BITS, COMBOS, SIDE
from sidepot.odds.known import plain_value

Array: TypeAlias = NDArray[Any]

BITS: Final = np.array(COMBO_BITS, np.int64)
CELLS: Final = np.array(CELL_OF_COMBO, np.int64)
CARDS: Final = np.array(COMBOS, np.int64)
"""By combo: its cards as a set, its cell of the grid, and its two cards."""
CARD_SETS: Final = np.array(CARD_BITS, np.int64)
"""By card: the set of just that card."""
_HIGH, _LOW = CARDS.T >> 2
RANK_PAIRS: Final = _HIGH * (_HIGH + 1) // 2 + _LOW
"""For each combo, which of the 91 pairs of ranks it is."""

NO_CARD: Final = 1 << SIDE
"""Stands for a card outside the suit that a board does not have."""
LANES: Final = 16
"""Loops over boards run to a multiple of this, so that none ends with a scalar tail."""


class Draws(NamedTuple):
    """The ways to complete a board with a given number of cards."""

    keys: NDArray[np.int64]
    """By ranks alone: three bits count each rank."""
    parts: NDArray[np.uint8]
    """For each of those, a row with `6 * rank + copies` for each of its ranks."""
    by_suit: NDArray[np.uint16]
    """By the ranks of one suit and up to two others, most of the suit first. Four rows: the place
    in `keys`, the suit's ranks as a set, and each other card's rank as a set of one."""
    ends: NDArray[np.int64]
    """For each number, how far `by_suit` has boards that bring at least so many of the suit."""


def free_of(boards: Iterable[Iterable[int | None]]) -> NDArray[np.bool_]:
    """For each combo, whether it shares no card with the boards."""
    dealt = sum({CARD_BITS[card] for board in boards for card in board if card is not None})
    return np.asarray(BITS & dealt == 0)


@cache
def renamed_combos(suits: tuple[int, ...]) -> NDArray[np.int64]:
    """What each combo becomes when each suit is renamed to the one at its place in `suits`."""
    cards = CARDS & ~3 | np.array(suits)[CARDS & 3]
    high, low = cards.max(axis=1), cards.min(axis=1)
    combos: NDArray[np.int64] = high * (high - 1) // 2 + low
    return combos


def key_of(ranks: Any) -> Any:
    return (1 << 3 * np.asarray(ranks, np.int64)).sum(axis=-1)


@cache
def draws(count: int) -> Draws:
    keys = np.sort(key_of(_choices(count, repeats=True)))
    copies = keys[:, None] >> 3 * np.arange(SIDE) & 7
    parts = np.where(copies, 6 * np.arange(SIDE) + copies, 0)
    parts = np.sort(parts, axis=1)[:, SIDE - count :]

    sections, ends = [], np.zeros(BOARD + 1, np.int64)
    for suited in range(count, max(count - 3, -1), -1):
        inside, outside = _choices(suited, repeats=False), _choices(count - suited, repeats=True)
        others = np.full((len(outside), 2), NO_CARD)
        others[:, : count - suited] = 1 << outside
        rows = (
            keys.searchsorted(key_of(inside)[:, None] + key_of(outside)),
            (1 << inside).sum(axis=1)[:, None],
            *others.T,
        )
        sections.append(np.stack(np.broadcast_arrays(*rows)).reshape(4, -1))
        ends[: suited + 1] += sections[-1].shape[1]
    # Padding: no card has these ranks, so they are never dealt.
    sections.append(np.zeros((4, LANES), np.int64))
    by_suit = np.concatenate(sections, axis=1).astype(np.uint16)
    return Draws(keys, parts.astype(np.uint8, order="C"), by_suit, -(-ends // LANES) * LANES)


@cache
def strengths() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Hands' values, renumbered to fit 16 bits.

    The first table ignores suits, and is by pair of ranks, then by board. The second is by the
    ranks held in one suit, with 0 where they make no flush.
    """
    pairs = [(high, low) for high in range(SIDE) for low in range(high + 1)]
    sevens = list(combinations_with_replacement(range(SIDE), 7))
    plain = list(map(plain_value, sevens))
    flushes = [value_of(ranks) * (ranks.bit_count() >= 5) for ranks in range(ALL_RANKS + 1)]
    levels = np.unique(plain + flushes, return_inverse=True)[1].astype(np.int16)
    keys = key_of(sevens)
    order = keys.argsort()
    places = keys[order].searchsorted(key_of(pairs)[:, None] + draws(BOARD).keys)
    return levels[order][places], levels[len(plain) :]


def _choices(count: int, repeats: bool) -> NDArray[np.int64]:
    choose = combinations_with_replacement if repeats else combinations
    return np.array(list(choose(range(SIDE), count)), np.int64)
