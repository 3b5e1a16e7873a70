"""R19: the best five of five, six or seven cards.

A hand's value is `category << 26 | made << 13 | kickers`, where `made` and `kickers` are sets of
ranks with the deuce in bit 0. Comparing two values therefore compares the category, then the
grouped ranks, then the kickers.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Final

from sidepot.base.checks import whole
from sidepot.cards.card import DECK, Card, Cards, format_cards, parse_cards
from sidepot.errors import CardError

MADE_SHIFT: Final = 13
CATEGORY_SHIFT: Final = 26
_MOST_VALUE: Final = (9 << CATEGORY_SHIFT) - 1
ALL_RANKS: Final = 0x1FFF

CARD_BITS: Final = tuple(1 << (16 * card.suit + card.rank - 2) for card in DECK)
"""Each card's bit in a set of cards: 16 bits a suit."""


class Category(IntEnum):
    """The kinds of hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @classmethod
    def of(cls, value: int) -> "Category":
        """The category of a hand's value."""
        return category_of(whole(value, "a hand's value", 0, _MOST_VALUE))


_CATEGORIES: Final = tuple(Category)
_, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = (
    category << CATEGORY_SHIFT for category in Category
)

# How many cards of each made rank, and of each kicker rank, the five hold.
_COPIES: Final = {
    Category.PAIR: (2, 1),
    Category.TWO_PAIR: (2, 1),
    Category.THREE_OF_A_KIND: (3, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4, 1),
}


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Ranking:
    """A ranked hand. Rankings compare by `value`: higher is better, and equal ones split."""

    value: int
    _held: tuple[Card, ...] = field(compare=False)

    @property
    def category(self) -> Category:
        return category_of(self.value)

    @property
    def best_five(self) -> tuple[Card, ...]:
        """In the order in which they count: grouped ranks first, then kickers."""
        return _best_five(self.value, self.category, self._held)

    def __repr__(self) -> str:
        return f"Ranking({self.category.name}, {format_cards(self.best_five, ' ')})"


def rank_hand(cards: Cards) -> Ranking:
    """Rank five, six or seven cards. Of cards that serve equally, the first given is used."""
    held = parse_cards(cards)
    if not 5 <= len(held) <= 7:
        message = f"a hand is ranked from 5, 6 or 7 cards, not {len(held)}"
        raise CardError(message, "count", format_cards(held, " "))
    return Ranking(value_of(card_set(held)), held)


def card_set(cards: Iterable[Card]) -> int:
    held = 0
    for card in cards:
        held |= CARD_BITS[card]
    return held


def value_of(held: int) -> int:
    """The value of a set of five to seven cards."""
    clubs = held & ALL_RANKS
    diamonds = held >> 16 & ALL_RANKS
    hearts = held >> 32 & ALL_RANKS
    spades = held >> 48
    any_minor, any_major = clubs | diamonds, hearts | spades
    ranks = any_minor | any_major

    # Five different ranks among seven cards leave no room for a full house or four of a kind.
    if _SIZES[ranks] >= 5:
        for suit in (clubs, diamonds, hearts, spades):
            if _SIZES[suit] >= 5:
                if top := _STRAIGHT_TOPS[suit]:
                    return STRAIGHT_FLUSH | top << MADE_SHIFT
                return FLUSH | _highest(suit, 5) << MADE_SHIFT
        if top := _STRAIGHT_TOPS[ranks]:
            return STRAIGHT | top << MADE_SHIFT

    both_minor, both_major = clubs & diamonds, hearts & spades
    paired = both_minor | both_major | any_minor & any_major
    if not paired:
        return _highest(ranks, 5)
    if trips := both_minor & any_major | both_major & any_minor:
        if quads := both_minor & both_major:
            return QUADS | quads << MADE_SHIFT | _highest(ranks ^ quads, 1)
        trips = _highest(trips, 1)
        if paired != trips:
            return FULL_HOUSE | trips << MADE_SHIFT | _highest(paired ^ trips, 1)
        return TRIPS | trips << MADE_SHIFT | _highest(ranks ^ trips, 2)
    if _SIZES[paired] > 1:
        paired = _highest(paired, 2)
        return TWO_PAIR | paired << MADE_SHIFT | _highest(ranks ^ paired, 1)
    return PAIR | paired << MADE_SHIFT | _highest(ranks ^ paired, 3)


def category_of(value: int) -> Category:
    return _CATEGORIES[value >> CATEGORY_SHIFT]


def _highest(ranks: int, count: int) -> int:
    while _SIZES[ranks] > count:
        ranks &= ranks - 1
    return ranks


def _straight_top(ranks: int) -> int:
    """The top rank of the best straight, as a set of one, or 0."""
    run = ranks << 1 | ranks >> 12  # the ace also plays below the deuce
    run &= run >> 1
    run &= run >> 2
    run &= run >> 1
    return run and 4 << run.bit_length()


# For each set of ranks. CPython looks these up several times faster than it works them out.
_SIZES: Final = tuple(map(int.bit_count, range(ALL_RANKS + 1)))
_STRAIGHT_TOPS: Final = [size >= 5 and _straight_top(ranks) for ranks, size in enumerate(_SIZES)]


def _best_five(value: int, category: Category, held: Sequence[Card]) -> tuple[Card, ...]:
    made, kickers = _listed(value >> MADE_SHIFT), _listed(value)
    if category in (Category.FLUSH, Category.STRAIGHT_FLUSH):
        suits = [card.suit for card in held]
        flush = max(suits, key=suits.count)
        held = [card for card in held if card.suit == flush]
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        made = [rank if rank > 1 else 14 for rank in range(made[0], made[0] - 5, -1)]
    five: list[Card] = []
    for ranks, copies in zip((made, kickers), _COPIES.get(category, (1, 1)), strict=True):
        for rank in ranks:
            five += [card for card in held if card.rank == rank][:copies]
    return tuple(five)


def _listed(ranks: int) -> list[int]:
    return [rank for rank in range(14, 1, -1) if ranks >> (rank - 2) & 1]
