"""The names of cards and hands, and why one hand beats another."""

from collections.abc import Iterable, Sequence
from typing import Final

from sidepot.cards import DECK, Card, Category, Ranking, format_cards, rank_hand
from sidepot.cards.comparison import difference, ranks_of
from sidepot.language.phrase import Fact, Noun, Phrase

_RANK_NAMES: Final = (
    Noun("two||twos"),
    Noun("three||threes"),
    Noun("four||fours"),
    Noun("five||fives"),
    Noun("six||sixes"),
    Noun("seven||sevens"),
    Noun("eight||eights"),
    Noun("nine||nines"),
    Noun("ten||tens"),
    Noun("jack||jacks"),
    Noun("queen||queens"),
    Noun("king||kings"),
    Noun("ace||aces"),
)
RANK: Final = dict(enumerate(_RANK_NAMES, 2))

_SUIT_NAMES: Final = (
    Phrase("clubs"),
    Phrase("diamonds"),
    Phrase("hearts"),
    Phrase("spades"),
)

CATEGORY: Final = {
    Category.HIGH_CARD: Noun("a high card"),
    Category.PAIR: Noun("a pair"),
    Category.TWO_PAIR: Noun("two pair"),
    Category.THREE_OF_A_KIND: Noun("three of a kind"),
    Category.STRAIGHT: Noun("a straight"),
    Category.FLUSH: Noun("a flush"),
    Category.FULL_HOUSE: Noun("a full house"),
    Category.FOUR_OF_A_KIND: Noun("four of a kind"),
    Category.STRAIGHT_FLUSH: Noun("a straight flush"),
}

_HANDS: Final = {
    Category.HIGH_CARD: Phrase("{top} high"),
    Category.PAIR: Phrase("a pair of {top:many}"),
    Category.TWO_PAIR: Phrase("two pair, {top:many} and {next:many}"),
    Category.THREE_OF_A_KIND: Phrase("three {top:many}"),
    Category.STRAIGHT: Phrase("a straight to the {top}"),
    Category.FLUSH: Phrase("a flush, {top} high"),
    Category.FULL_HOUSE: Phrase("a full house, {top:many} full of {next:many}"),
    Category.FOUR_OF_A_KIND: Phrase("four {top:many}"),
    Category.STRAIGHT_FLUSH: Phrase("a straight flush to the {top}"),
}

_ORDINALS: Final = (
    Phrase("first", context="kicker"),
    Phrase("second", context="kicker"),
    Phrase("third", context="kicker"),
    Phrase("fourth", context="kicker"),
)
_CARD_ORDINALS: Final = (
    Phrase("first", context="card"),
    Phrase("second", context="card"),
    Phrase("third", context="card"),
    Phrase("fourth", context="card"),
    Phrase("fifth", context="card"),
)
_FACES: Final = {None: None} | {card: repr(card) for card in DECK}


def cards_text(cards: Iterable[Card | None]) -> str:
    """A ten is `10`, since T also looks like the Russian ace."""
    return format_cards(cards, " ", symbols=True)


def faces(cards: Iterable[Card | None]) -> list[str | None]:
    """For JSON. None is a card that is not known."""
    return [_FACES[card] for card in cards]


def card_name(card: Card) -> Fact:
    return Phrase("{rank} of {suit}")(rank=RANK[card.rank], suit=_SUIT_NAMES[card.suit])


def hand_name(ranking: Ranking) -> Fact:
    top, second, *_ = ranks_of(ranking)
    name = _HANDS[ranking.category]
    if ranking.category is Category.STRAIGHT_FLUSH and top == 14:
        name = Phrase("a royal flush")
    elif ranking.category is Category.THREE_OF_A_KIND and top == 3:
        name = Phrase("three threes")
    return name(top=RANK[top], next=RANK[second])


def holding_name(cards: Sequence[Card]) -> Fact:
    """The name of two hole cards, alone or with a board."""
    if len(cards) != 2:
        return hand_name(rank_hand(cards))
    low, top = sorted(card.rank for card in cards)
    return _HANDS[Category.PAIR if low == top else Category.HIGH_CARD](top=RANK[top])


def why_better(better: Ranking, worse: Ranking) -> Fact:
    """What decides between two hands that do not tie."""
    found = difference(better, worse)
    category = better.category
    if found is None or found.kind == "category":
        return Phrase("{high} beats {low}")(high=CATEGORY[category], low=CATEGORY[worse.category])
    facts = {"high": RANK[found.better], "low": RANK[found.worse]}
    card = Phrase("the {high} beats the {low}")(**facts)
    group = Phrase("{high:many} beat {low:many}")(**facts)
    if found.kind == "kicker" and not found.place:
        kicker = Phrase("the {high} kicker beats the {low}")
        return kicker(**facts)
    if found.kind == "kicker":
        kicker = Phrase("the {nth} kicker decides: {why}")
        return kicker(nth=_ORDINALS[found.place], why=card)
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return Phrase("it beats {other}")(other=hand_name(worse))
    if not found.place:
        return card if category in (Category.HIGH_CARD, Category.FLUSH) else group
    if category is Category.FLUSH:
        return Phrase("its {nth} card decides: {why}")(nth=_CARD_ORDINALS[found.place], why=card)
    if category is Category.TWO_PAIR:
        return Phrase("the second pair decides: {why}")(why=group)
    return Phrase("the pair decides: {why}")(why=group)
