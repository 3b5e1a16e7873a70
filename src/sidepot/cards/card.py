"""A card, and the one parser that reads cards as people type them."""

import re
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias, cast

from sidepot.base.checks import is_whole
from sidepot.errors import CardError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SIGNS = "♣♦♥♠"
UNKNOWN = "??"
MAX_TEXT = 10_000


class Card(int):
    """One of the 52 cards: `Card("As")` or `Card(51)`.

    As an integer it is `4 * (rank - 2) + suit`, which is how arrays of cards hold it.
    """

    __slots__ = ()

    def __new__(cls, card: str | SupportsIndex) -> "Card":
        if isinstance(card, str):
            cards = parse_cards(card)
            if len(cards) != 1:
                raise CardError(f"{card!r} is not one card, such as 'As'", "count", card)
            return cards[0]
        if not is_whole(card) or not 0 <= int(card) < 52:
            message = f"{card!r} is not a card: give text such as 'As', or a number from 0 to 51"
            raise CardError(message, "unreadable", repr(card))
        return DECK[card]

    @property
    def rank(self) -> int:
        """2 to 14; the ace is 14."""
        return (self >> 2) + 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    def __bool__(self) -> bool:
        # The deuce of clubs is number 0, and still a card.
        return True

    def __repr__(self) -> str:
        return RANKS[self >> 2] + SUITS[self & 3]


DECK: tuple[Card, ...] = tuple(int.__new__(Card, number) for number in range(52))

Cards: TypeAlias = str | Iterable[Card | str | int | None]
"""Text such as `"As Kd"`, or single cards in a list. `??` and None are unknown cards."""

_BY_NAME: dict[str, Card | None] = {UNKNOWN: None, **{repr(card): card for card in DECK}}
CARD_TYPES = frozenset((Card, type(None)))
_SEPARATORS = re.compile(r"[\s,;|\[\]()]+")
_PAIR = re.compile(r"(10|.)(.?)")
_EMOJI_SELECTORS = {0xFE0E: None, 0xFE0F: None}
# Cyrillic Т is the ace (туз) and Latin T the ten: the code point decides, never the look.
_RANK_OF = {letter: rank for rank, letter in enumerate(RANKS.lower())} | {
    "10": 8, "в": 9, "д": 10, "к": 11, "т": 12, "а": 12,
}  # fmt: skip
_SUIT_OF = {
    letter: suit
    for suit, letters in enumerate(("c♣♧тк", "d♦♢б", "h♥♡ч", "s♠♤п"))
    for letter in letters
}


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read known, distinct cards: `AsKd`, `as kd`, `10h`, `[A♠, K♦]`, `Т♠`, `Дч`."""
    parsed = parse_partly_known(cards)
    if None in parsed:
        raise CardError("an unknown card (??) is not allowed here", "unknown", UNKNOWN)
    return cast(tuple[Card, ...], parsed)


def parse_partly_known(cards: Cards) -> tuple[Card | None, ...]:
    """Read distinct cards, of which some may be unknown."""
    if isinstance(cards, str):
        parsed = parse_as_written(cards)
    elif type(cards) is tuple and CARD_TYPES.issuperset(map(type, cards)):
        parsed = cards
    elif type(cards) is list or isinstance(cards, Iterable):  # the second test is slow
        parsed = tuple([card if type(card) is Card else _parse_item(card) for card in cards])
    else:
        message = f"{cards!r} is not cards: give text such as 'As Kd', or a list of cards"
        raise CardError(message, "unreadable", repr(cards))
    if len(set(parsed)) < len(parsed):
        refuse_repeats(parsed)
    return parsed


def parse_as_written(text: str) -> tuple[Card | None, ...]:
    """Read cards and leave repeats in, as a record of a misdeal has them."""
    if len(text) > MAX_TEXT:
        message = f"cards take at most {MAX_TEXT:,} characters, not {len(text):,}"
        raise CardError(message, "count", text[:40] + "…")
    try:
        return tuple([_BY_NAME[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        words = _SEPARATORS.split(text.translate(_EMOJI_SELECTORS))
        return tuple([_parse_card(*pair) for word in words for pair in _PAIR.findall(word)])


def refuse_repeats(cards: Iterable[Card | None]) -> None:
    """R1: no card appears twice."""
    seen = set()
    for card in cards:
        if card in seen:
            raise repeated(cast(Card, card))
        if card is not None:
            seen.add(card)


def repeated(card: Card) -> CardError:
    return CardError(f"{card} appears twice, and a deck has one", "repeated", repr(card))


def format_cards(cards: Cards, separator: str = "", *, symbols: bool = False) -> str:
    """Write cards as `AsTd`, or with `symbols` as `A♠10♦`. An unknown one is `??`."""
    listed = parse_as_written(cards) if isinstance(cards, str) else cards
    known = (card if type(card) is Card else _parse_item(card) for card in listed)
    write = _with_symbol if symbols else repr
    return separator.join([UNKNOWN if card is None else write(card) for card in known])


def _with_symbol(card: Card) -> str:
    return RANKS[card >> 2].replace("T", "10") + SUIT_SIGNS[card.suit]


def _parse_item(card: str | int | None) -> Card | None:
    return None if card is None or (isinstance(card, str) and card == UNKNOWN) else Card(card)


def _parse_card(rank: str, suit: str) -> Card | None:
    text = rank + suit
    if text == UNKNOWN:
        return None
    if text.isalpha() and rank.isascii() != suit.isascii():
        message = (
            f"{text!r} mixes Latin and Cyrillic letters: type the card in one alphabet "
            "(Latin T is a ten, Cyrillic Т an ace)"
        )
        raise CardError(message, "mixed_alphabets", text)
    if rank.lower() not in _RANK_OF or suit.lower() not in _SUIT_OF:
        message = (
            f"{text!r} is not a card: write a rank (2-9, T or 10, J, Q, K, A) "
            "and a suit (c, d, h, s), such as 'As'"
        )
        raise CardError(message, "unreadable", text)
    return DECK[4 * _RANK_OF[rank.lower()] + _SUIT_OF[suit.lower()]]
