"""R1: where each card lies in the deck."""

from collections.abc import Sequence
from random import Random
from typing import Final

from sidepot.cards import DECK, Card
from sidepot.cards.deck import shuffle

HOLE_CARDS: Final = 2
STREET_CARDS: Final = (3, 1, 1)
"""The cards that follow the pre-flop, flop and turn rounds, each lot after one burn card."""
BOARD_SIZES: Final = (0, 3, 4, 5)
BOARD: Final = BOARD_SIZES[-1]
_CARDS_TO_COME: Final = {0: 8, 3: 4, 4: 2, 5: 0}
"""By the size of a board: what it still takes from the deck, burn cards included."""


def cards_needed(seats: int, runs: int, board: int = 0) -> int:
    """`board` counts the cards that lie on the table from the start."""
    return HOLE_CARDS * seats + _CARDS_TO_COME[board] * runs


def hole_cards(deck: Sequence[Card], seats: int) -> list[tuple[Card | None, ...]]:
    """Cards go round one at a time, starting left of the button."""
    return list(zip(deck[:seats], deck[seats:]))  # noqa: B905


def fill_deck(
    slots: Sequence[Card | None], rng: Random | None, left_out: Sequence[Card] = ()
) -> list[Card]:
    """Keep the known cards in their places, and deal the rest at random."""
    known = {*slots, *left_out}
    drawn = shuffle(slots.count(None), rng, [card for card in DECK if card not in known])
    return [drawn.pop() if card is None else card for card in slots]
