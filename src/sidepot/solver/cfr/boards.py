"""The boards that can come. Of those that differ only by interchangeable suits, one is kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice, permutations
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import CARD_BITS
from sidepot.game.layout import BOARD
from sidepot.odds.tables import CARDS, renamed_combos

Floats: TypeAlias = NDArray[np.float64]
Suits: TypeAlias = tuple[int, ...]
"""A renaming of the suits: the new suit of each."""

SAME_SUITS: Final[Suits] = (0, 1, 2, 3)
ALL_RIVERS: Final = 48
# The deck in an order in which any few cards in a row differ in suit, and are far apart in rank.
_MIXED: Final = [5 * place % 13 * 4 + place % 4 for place in range(52)]


@dataclass(slots=True, eq=False)
class Board:
    cards: tuple[int, ...]
    card_set: int
    symmetries: Sequence[Suits]
    """The renamings that change nothing so far."""
    copies: float = 1
    """How many cards its last card stands for."""
    number: int = 0
    children: dict[int, "Board"] = field(default_factory=dict)

    def after(self, card: int) -> tuple["Board", Suits]:
        """The board that stands for this one and a card, and the renaming that leads to it."""
        suits = min(self.symmetries, key=lambda each: renamed(card, each))
        return self.children[renamed(card, suits)], suits


def renamed(card: int, suits: Suits) -> int:
    return card & ~3 | suits[card & 3]


def matched(reach: Floats) -> Floats:
    """For each combo, the part of a rival's reach that shares no card with it."""
    by_card = np.bincount(CARDS.ravel(), reach.repeat(2), len(CARD_BITS))
    left: Floats = reach.sum() - by_card[CARDS[:, 0]] - by_card[CARDS[:, 1]] + reach
    return left


def find_symmetries(groups: Sequence[Sequence[int]], weights: Floats) -> list[Suits]:
    """The renamings that keep each group of cards, and each row of the combos' weights."""
    return [
        suits
        for suits in permutations(SAME_SUITS)
        if all(renamed(card, suits) in group for group in groups for card in group)
        and np.array_equal(weights, weights[:, renamed_combos(suits)])
    ]


def deal_boards(
    cards: Sequence[int], symmetries: Sequence[Suits], rivers: int = ALL_RIVERS
) -> list[Board]:
    """The first board and all that follow it, street by street.

    With fewer `rivers`, each turn takes the next so many from the mixed deck, to stand for all.
    """
    boards = [Board(tuple(cards), sum(CARD_BITS[card] for card in cards), symmetries)]
    mixed = cycle(_MIXED)
    for board in boards:
        if len(board.cards) == BOARD:
            break
        coming = left = [card for card in range(len(CARD_BITS)) if card not in board.cards]
        if len(left) == ALL_RIVERS > rivers:
            coming = list(islice((card for card in mixed if card in left), rivers))
        lowest = tuple(min(each[suit] for each in board.symmetries) for suit in SAME_SUITS)
        keeping = [[each for each in board.symmetries if each[suit] == suit] for suit in SAME_SUITS]
        for card, count in Counter([renamed(card, lowest) for card in coming]).items():
            dealt, copies = (*board.cards, card), count * len(left) / len(coming)
            board.children[card] = Board(
                dealt, board.card_set | CARD_BITS[card], keeping[card & 3], copies, len(boards)
            )
            boards.append(board.children[card])
    return boards
