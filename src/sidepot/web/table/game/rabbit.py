"""The cards that would have come. They are the only ones shown that no `View` holds."""

from collections.abc import Iterator

from sidepot.cards import Card
from sidepot.game.hand import Hand
from sidepot.language.phrase import Fact, Phrase
from sidepot.words.hands import cards_text
from sidepot.words.pots import BOARD_NAMES


def rabbit_cards(hand: Hand | None) -> tuple[tuple[Card, ...], ...] | None:
    """For each board of a hand that ended before the river."""
    to_come = hand.cards_to_come if hand and hand.is_over else None
    return to_come if to_come and any(to_come) else None


def rabbit_told(hand: Hand) -> Iterator[Fact]:
    boards = rabbit_cards(hand) or ()
    line = Phrase("Would have come: {cards}")
    if len(boards) > 1:
        line = Phrase("{Board}, would have come: {cards}")
    for name, cards in zip(BOARD_NAMES, boards, strict=False):
        yield line(board=name, cards=cards_text(cards))
