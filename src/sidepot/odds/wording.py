"""Chances in words, for whatever shows a hand."""

from collections.abc import Mapping, Sequence

from sidepot.cards import Card
from sidepot.language.phrase import Fact, Percent, Phrase, in_a_row
from sidepot.odds.known import Chance
from sidepot.words.hands import cards_text
from sidepot.words.pots import BOARD_NAMES
from sidepot.words.voice import Voice


def tell_chances(
    chances: Mapping[int, Chance],
    voice: Voice,
    hole_cards: Sequence[Sequence[Card | None]],
    run: int | None = None,
) -> Fact:
    """One line with each seat's equity. `run` names the board, where there are several."""
    each = Phrase("{who} ({cards}) {share}")
    shares = [
        each(who=voice.who(seat), cards=cards_text(hole_cards[seat]), share=Percent(chance.share))
        for seat, chance in chances.items()
    ]
    line = Phrase("Chances: {shares}.")
    if run is not None:
        line = Phrase("Chances, {board}: {shares}.")
    return line(shares=in_a_row(shares, "; "), board=BOARD_NAMES[run or 0])
