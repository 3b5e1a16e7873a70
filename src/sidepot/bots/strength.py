"""How good two cards are on a board: what they make now, and what they draw to."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement

from sidepot.cards import DECK, Card, Category
from sidepot.cards.ranking import CARD_BITS, card_set, category_of, value_of


def made_strength(hole: Sequence[Card], board: tuple[Card, ...]) -> float:
    """The share of other holdings that these cards now beat, with a tie counted as half."""
    values, counts = _holdings(board)
    value = value_of(card_set((*hole, *board)))
    below, up_to = counts[bisect_left(values, value)], counts[bisect_right(values, value)]
    return (below + up_to) / 2 / counts[-1]


def is_unbeatable(hole: Sequence[Card], board: tuple[Card, ...]) -> bool:
    return value_of(card_set((*hole, *board))) >= _holdings(board)[0][-1]


def outs(hole: Sequence[Card], board: tuple[Card, ...]) -> int:
    """The cards that would bring a straight or a flush which the board does not give everyone."""
    common = card_set(board)
    held = common | card_set(hole)
    if len(board) == 5 or category_of(value_of(held)) >= Category.STRAIGHT:
        return 0
    found = 0
    for bit in CARD_BITS:
        if not held & bit:
            category = category_of(value_of(held | bit))
            if category in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH):
                found += len(board) == 3 or category_of(value_of(common | bit)) < category
    return found


@lru_cache(maxsize=64)
def _holdings(board: tuple[Card, ...]) -> tuple[list[int], list[int]]:
    """The value of each kind of holding, weakest first, and how many holdings come before it.

    Only a suit with three cards on the board can matter, so one card stands for all of its rank
    in the other suits.
    """
    common = card_set(board)
    suits = [card.suit for card in board]
    flush = next((suit for suit in suits if suits.count(suit) >= 3), None)
    alike: dict[tuple[int, bool], list[int]] = {}
    for card in DECK:
        if card not in board:
            alike.setdefault((card >> 2, card & 3 == flush), []).append(CARD_BITS[card])
    kinds = []
    for first, second in combinations_with_replacement(alike.values(), 2):
        ways = len(first) * (len(first) - 1) // 2 if first is second else len(first) * len(second)
        if ways:
            kinds.append((value_of(common | first[0] | second[-1]), ways))
    kinds.sort()
    return [value for value, _ in kinds], list(accumulate((ways for _, ways in kinds), initial=0))
