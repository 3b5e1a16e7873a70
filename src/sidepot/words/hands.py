"""The names of cards and hands, and why one hand beats another."""

from collections.abc import Iterable, Sequence
from typing import Final

from sidepot.cards import Card, Category, Ranking, format_cards, rank_hand
from sidepot.cards.comparison import difference, ranks_of
from sidepot.phrase import Fact, Noun, Phrase

_RANK_NAMES: Final = (
    Phrase("two||twos", "двойка|двойки|двойки|двоек"),
    Phrase("three||threes", "тройка|тройки|тройки|троек"),
    Phrase("four||fours", "четвёрка|четвёрки|четвёрки|четвёрок"),
    Phrase("five||fives", "пятёрка|пятёрки|пятёрки|пятёрок"),
    Phrase("six||sixes", "шестёрка|шестёрки|шестёрки|шестёрок"),
    Phrase("seven||sevens", "семёрка|семёрки|семёрки|семёрок"),
    Phrase("eight||eights", "восьмёрка|восьмёрки|восьмёрки|восьмёрок"),
    Phrase("nine||nines", "девятка|девятки|девятки|девяток"),
    Phrase("ten||tens", "десятка|десятки|десятки|десяток"),
    Phrase("jack||jacks", "валет|валета|валеты|валетов"),
    Phrase("queen||queens", "дама|дамы|дамы|дам"),
    Phrase("king||kings", "король|короля|короли|королей"),
    Phrase("ace||aces", "туз|туза|тузы|тузов"),
)
RANK: Final = {rank: Noun(name) for rank, name in enumerate(_RANK_NAMES, 2)}
_MASCULINE: Final = (11, 13, 14)

_SUIT_NAMES: Final = (
    Phrase("clubs", "треф"),
    Phrase("diamonds", "бубен"),
    Phrase("hearts", "червей"),
    Phrase("spades", "пик"),
)

CATEGORY: Final = {
    Category.HIGH_CARD: Noun(Phrase("a high card", "старшая карта|старшей карты")),
    Category.PAIR: Noun(Phrase("a pair", "пара|пары")),
    Category.TWO_PAIR: Noun(Phrase("two pair", "две пары|двух пар")),
    Category.THREE_OF_A_KIND: Noun(Phrase("three of a kind", "тройка|тройки")),
    Category.STRAIGHT: Noun(Phrase("a straight", "стрит|стрита")),
    Category.FLUSH: Noun(Phrase("a flush", "флеш|флеша")),
    Category.FULL_HOUSE: Noun(Phrase("a full house", "фулл-хаус|фулл-хауса")),
    Category.FOUR_OF_A_KIND: Noun(Phrase("four of a kind", "каре")),
    Category.STRAIGHT_FLUSH: Noun(Phrase("a straight flush", "стрит-флеш|стрит-флеша")),
}

_HANDS: Final = {
    Category.HIGH_CARD: Phrase("{top} high", "старшая карта — {top}"),
    Category.PAIR: Phrase("a pair of {top:many}", "пара {top:of_many}"),
    Category.TWO_PAIR: Phrase(
        "two pair, {top:many} and {next:many}", "две пары, {top:many} и {next:many}"
    ),
    Category.THREE_OF_A_KIND: Phrase("three {top:many}", "тройка {top:of_many}"),
    Category.STRAIGHT: Phrase("a straight to the {top}", "стрит до {top:of}"),
    Category.FLUSH: Phrase("a flush, {top} high", "флеш до {top:of}"),
    Category.FULL_HOUSE: Phrase(
        "a full house, {top:many} full of {next:many}", "фулл-хаус, три {top:of} и две {next:of}"
    ),
    Category.FOUR_OF_A_KIND: Phrase("four {top:many}", "каре {top:of_many}"),
    Category.STRAIGHT_FLUSH: Phrase("a straight flush to the {top}", "стрит-флеш до {top:of}"),
}
_FULL_OF_MASCULINE: Final = Phrase(
    _HANDS[Category.FULL_HOUSE].en, "фулл-хаус, три {top:of} и два {next:of}"
)

_ORDINALS: Final = (
    Phrase("first", "первый"),
    Phrase("second", "второй"),
    Phrase("third", "третий"),
    Phrase("fourth", "четвёртый"),
)
_CARD_ORDINALS: Final = (
    Phrase("first", "первая"),
    Phrase("second", "вторая"),
    Phrase("third", "третья"),
    Phrase("fourth", "четвёртая"),
    Phrase("fifth", "пятая"),
)


def cards_text(cards: Iterable[Card | None]) -> str:
    """A ten is `10`, since T also looks like the Russian ace."""
    return format_cards(cards, " ", symbols=True)


def card_name(card: Card) -> Fact:
    name = Phrase("{rank} of {suit}", "{rank} {suit}")
    return name(rank=RANK[card.rank], suit=_SUIT_NAMES[card.suit])


def hand_name(ranking: Ranking) -> Fact:
    top, second, *_ = ranks_of(ranking)
    name = _HANDS[ranking.category]
    if ranking.category is Category.STRAIGHT_FLUSH and top == 14:
        name = Phrase("a royal flush", "роял-флеш")
    elif ranking.category is Category.THREE_OF_A_KIND and top == 3:
        name = Phrase("three threes", "три тройки")
    elif ranking.category is Category.FULL_HOUSE and second in _MASCULINE:
        name = _FULL_OF_MASCULINE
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
        beats = Phrase("{high} beats {low}", "{high} сильнее {low:of}")
        return beats(high=CATEGORY[category], low=CATEGORY[worse.category])
    facts = {"high": RANK[found.better], "low": RANK[found.worse]}
    card = Phrase("the {high} beats the {low}", "{high} старше {low:of}")(**facts)
    group = Phrase("{high:many} beat {low:many}", "{high:many} старше {low:of_many}")(**facts)
    if found.kind == "kicker" and not found.place:
        kicker = Phrase("the {high} kicker beats the {low}", "решает кикер: {high} старше {low:of}")
        return kicker(**facts)
    if found.kind == "kicker":
        kicker = Phrase("the {nth} kicker decides: {why}", "решает {nth} кикер: {why}")
        return kicker(nth=_ORDINALS[found.place], why=card)
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return Phrase("it beats {other}", "он старше, чем {other}")(other=hand_name(worse))
    if not found.place:
        return card if category in (Category.HIGH_CARD, Category.FLUSH) else group
    if category is Category.FLUSH:
        flush = Phrase("its {nth} card decides: {why}", "решает {nth} карта флеша: {why}")
        return flush(nth=_CARD_ORDINALS[found.place], why=card)
    if category is Category.TWO_PAIR:
        return Phrase("the second pair decides: {why}", "решает вторая пара: {why}")(why=group)
    return Phrase("the pair decides: {why}", "решает пара: {why}")(why=group)
