"""R19 without branches or tables, so that LLVM ranks many hands with each instruction.

The values are those of `sidepot.cards.ranking`. Every step is cast to 16 bits: Numba would widen
it to 64, and a vector would hold a quarter as many hands.
"""

from typing import Any, Final

import numpy as np
from numpy import uint8, uint16
from numpy.typing import ArrayLike, NDArray

from sidepot.cards import Category, parse_cards
from sidepot.cards.ranking import CATEGORY_SHIFT, MADE_SHIFT
from sidepot.compiled.bits import load_word, pick
from sidepot.compiled.jit import jitable, kernel, vectorisable
from sidepot.errors import CardError

_HIGH_CARD, _PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE, _QUADS, _STRAIGHT_FLUSH = (
    uint16(category) for category in Category
)
_NONE: Final = uint16(0)
_BLOCK: Final = 256
_SLICE: Final = 2**20


@jitable
def _drop_lowest(ranks: Any, wanted: Any) -> Any:
    return uint16(ranks & uint16(ranks - uint16(wanted)))


@jitable
def _drop_unless_last(ranks: Any) -> Any:
    fewer = _drop_lowest(ranks, True)
    return pick(fewer, fewer, ranks)


@vectorisable
def value_halves(
    clubs: Any, diamonds: Any, hearts: Any, spades: Any, count: int
) -> tuple[Any, Any]:
    """The high and low 16 bits of the value of five to seven cards, given as each suit's ranks."""
    both_minor, both_major = uint16(clubs & diamonds), uint16(hearts & spades)
    any_minor, any_major = uint16(clubs | diamonds), uint16(hearts | spades)
    ranks = uint16(any_minor | any_major)
    paired = uint16(both_minor | both_major | any_minor & any_major)
    trips = _drop_unless_last(uint16(both_minor & any_major | both_major & any_minor))
    quads = uint16(both_minor & both_major)

    # Hands of grouped ranks. Seven cards hold at most three pairs.
    upper_pairs = _drop_lowest(paired, True)
    made = pick(_drop_lowest(upper_pairs, True), upper_pairs, paired)
    made = pick(quads, quads, pick(trips, trips, made))
    category = pick(upper_pairs, _TWO_PAIR, pick(paired, _PAIR, _HIGH_CARD))
    category = pick(trips, pick(upper_pairs, _FULL_HOUSE, _TRIPS), category)
    category = pick(quads, _QUADS, category)
    rest = uint16(pick(category == _FULL_HOUSE, paired, ranks) ^ made)
    one_kicker = _drop_unless_last(_drop_unless_last(rest))
    kickers = _drop_lowest(_drop_lowest(rest, count > 5), count > 6)
    kickers = pick(uint16(upper_pairs | quads), one_kicker, kickers)

    # Straights and flushes, which leave no room for a full house or four of a kind.
    flush = pick(clubs.bit_count() >= 5, clubs, _NONE)
    flush = pick(diamonds.bit_count() >= 5, diamonds, flush)
    flush = pick(hearts.bit_count() >= 5, hearts, flush)
    flush = pick(spades.bit_count() >= 5, spades, flush)
    suited = max(clubs.bit_count(), diamonds.bit_count(), hearts.bit_count(), spades.bit_count())
    run = pick(flush, flush, ranks)
    run = uint16(run << 1 | run >> 12)  # the ace also plays below the deuce
    run = uint16(run & run >> 1)
    run = uint16(run & run >> 2)
    run = uint16(run & run >> 1)
    made = pick(flush, _drop_lowest(_drop_lowest(flush, suited > 5), suited > 6), made)
    made = pick(run, uint16((run & ~(run >> 1)) << 3), made)
    category = pick(run, pick(flush, _STRAIGHT_FLUSH, _STRAIGHT), pick(flush, _FLUSH, category))
    kickers = pick(uint16(flush | run), _NONE, kickers)
    high = uint16(category << CATEGORY_SHIFT - 16 | made >> 16 - MADE_SHIFT)
    return high, uint16(made << MADE_SHIFT | kickers)


@vectorisable
def value_of_seven(held: int) -> Any:
    """The value of a set of seven cards, with 16 bits for each suit."""
    high, low = value_halves(
        uint16(held), uint16(held >> 16), uint16(held >> 32), uint16(held >> 48), 7
    )
    return np.int32(high << 16 | low)


@jitable
def _place(cards: NDArray[Any], places: NDArray[np.uint8]) -> bool:
    """Each card's place in a set of cards. False if a number is no card."""
    every, highest = cards[0], uint8(0)
    for at in range(len(cards)):
        card = uint8(cards[at])
        every, highest = cards.dtype.type(every | cards[at]), max(highest, card)
        places[at] = uint8(card >> 2) | uint8(uint8(card & 3) << 4)
    return bool(every < 64 and highest < 52)


@jitable
def _gather(
    places: NDArray[np.uint8],
    width: int,
    words: NDArray[np.int64],
    minors: NDArray[np.uint32],
    majors: NDArray[np.uint32],
) -> None:
    """Turn rows of places into sets, a row being read as one word."""
    for row in range(len(words)):
        words[row] = load_word(places, row * width)
    if width < 7:  # a short row repeats its first cards, which adds nothing
        for row in range(len(words)):
            words[row] = words[row] & (1 << 8 * width) - 1 | words[row] << 8 * width
    for row in range(len(words)):
        held = 0
        for byte in range(7):
            held |= 1 << (words[row] >> 8 * byte & 255)
        minors[row], majors[row] = held, held >> 32


@jitable
def _rank_sets(
    minors: NDArray[uint16], majors: NDArray[uint16], width: int, halves: NDArray[uint16]
) -> bool:
    """False if a set is smaller than its row, which means that a card came twice.

    A value is stored as two halves, since the widest store decides how many hands fit a vector.
    """
    missing = _NONE
    for row in range(len(halves) >> 1):
        clubs, diamonds = minors[2 * row], minors[2 * row + 1]
        hearts, spades = majors[2 * row], majors[2 * row + 1]
        count = clubs.bit_count() + diamonds.bit_count() + hearts.bit_count() + spades.bit_count()
        missing = uint16(missing | uint16(count) ^ uint16(width))
        halves[2 * row + 1], halves[2 * row] = value_halves(clubs, diamonds, hearts, spades, width)
    return not missing


@kernel
def _rank_rows(cards: NDArray[Any], width: int, values: NDArray[np.int32]) -> int:
    """Rank the rows of `cards`. Returns where the first block with a bad row starts, or -1."""
    places = np.zeros(_BLOCK * width + 8, np.uint8)  # a word reaches past its row
    words = np.empty(_BLOCK, np.int64)
    minors, majors = np.empty(_BLOCK, np.uint32), np.empty(_BLOCK, np.uint32)
    halves = values.view(uint16)
    for start in range(0, len(values), _BLOCK):
        end = min(start + _BLOCK, len(values))
        if not _place(cards[start * width : end * width], places):
            return start
        _gather(places, width, words[: end - start], minors, majors)
        if not _rank_sets(
            minors.view(uint16), majors.view(uint16), width, halves[2 * start : 2 * end]
        ):
            return start
    return -1


def rank_hands(cards: ArrayLike) -> NDArray[np.int32]:
    """Rank each row of an (N, 5), (N, 6) or (N, 7) array of card numbers. Higher is better.

    A card's number is `int(Card("As"))`, from 0 to 51. The values are those of `rank_hand`, and
    `Category.of` names them. A contiguous `uint8` array is the quickest.
    """
    rows = _as_rows(cards)
    values = np.empty(len(rows), np.int32)
    for start in range(0, len(rows), _SLICE):
        part = rows[start : start + _SLICE]
        flat = np.ascontiguousarray(part, part.dtype.newbyteorder("=")).reshape(-1)
        flat = flat.view(f"u{flat.itemsize}")  # a negative number becomes a huge one
        flat.flags.writeable = False  # so that one compiled form serves every array of this type
        if (block := _rank_rows(flat, rows.shape[1], values[start : start + _SLICE])) >= 0:
            _refuse_block(rows, start + block)
    return values


def _as_rows(cards: ArrayLike) -> NDArray[Any]:
    wanted = "cards must be an (N, 5), (N, 6) or (N, 7) array of integers from 0 to 51"
    try:
        rows = np.asarray(cards)
    except ValueError:
        raise CardError(f"{wanted}, and these rows differ in length", "count") from None
    if rows.ndim != 2 or not 5 <= rows.shape[1] <= 7:
        raise CardError(f"{wanted}, not one of shape {rows.shape}", "count")
    if rows.dtype.kind not in "iu":
        raise CardError(f"{wanted}, not of {rows.dtype}")
    return rows


def _refuse_block(rows: NDArray[Any], start: int) -> None:
    for row in range(start, start + _BLOCK):
        try:
            parse_cards(rows[row].tolist())
        except CardError as error:
            raise CardError(f"row {row}: {error}", error.fault, error.text) from None
