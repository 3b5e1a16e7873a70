"""Facts about a player's own cards and price. They differ each turn, so they never fade."""

from collections.abc import Iterator
from math import comb
from typing import Final

from sidepot.cards import DECK, Card, Category, parse_cards, rank_hand
from sidepot.game.layout import BOARD
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Percent, Phrase, Series, in_a_row
from sidepot.odds.draws import DRAW_NAMES, MADE_NAMES, Draw, Holding, Made, holding
from sidepot.words.hands import CATEGORY, cards_text, holding_name
from sidepot.words.voice import Voice

_EXAMPLES: Final = (
    "9h8h7h6h5h",
    "QsQhQdQc4s",
    "KsKhKd7c7s",
    "AdJd8d5d2d",
    "Ts9h8d7c6s",
    "8s8h8dKc3s",
    "JsJh4d4cAs",
    "AsAhQd7c3s",
    "KsJh8d5c2s",
)
RANKINGS: Final[tuple[tuple[Fact, tuple[Card, ...]], ...]] = tuple(
    (CATEGORY[rank_hand(cards).category], parse_cards(cards)) for cards in _EXAMPLES
)
"""Each kind of hand with an example, the best first."""

# The kinds of pair that are more specific than the hand's name.
_KINDS_OF_PAIR: Final = range(Made.WEAK_PAIR, Made.OVERPAIR + 1)


def your_hand(view: View) -> Fact:
    """Such as "You have K♠ Q♠: a pair of kings (top pair) and a flush draw."."""
    held = Phrase("You have {cards}: {hand}.")
    return held(cards=cards_text(view.cards), hand=holding_told(view))


def holding_told(view: View) -> Fact:
    """The made hand and the draws, on each board."""
    return in_a_row([_named_on(view.cards, board) for board in view.boards], "; ")


def turn_notes(view: View, voice: Voice) -> list[Fact]:
    """For the viewer's turn: what is only the board's, the outs, and the pot odds."""
    notes: list[Fact] = []
    if view.phase is not Phase.BETTING or view.seat != view.to_act:
        return notes
    if len(view.boards) == 1 and view.board:
        held = holding(view.cards, view.board)
        notes += _only_the_board(view, held)
        notes += _outs(view, held)
    if view.legal.call:
        odds = Phrase(
            "Pot odds: you pay {call} to play for {pot}, so a call must win {share} of the time "
            "to break even, if no more chips go in."
        )
        call, pot = view.legal.call, view.pot_after_call
        notes.append(odds(call=voice.amount(call), pot=voice.amount(pot), share=_whole(call / pot)))
    return notes


def _named_on(hole: tuple[Card, ...], board: tuple[Card | None, ...]) -> Fact:
    common = [card for card in board if card is not None]
    name = holding_name([*hole, *common])
    if not common:
        return name
    held = holding(hole, common)
    draws = [_with_article(draw) for draw in held.draws if draw >= Draw.GUTSHOT]
    # With a second pair on the board, the kind of one's own pair would read as that of both.
    if held.made in _KINDS_OF_PAIR and rank_hand([*hole, *common]).category is Category.PAIR:
        name = Phrase("{name} ({kind})")(name=name, kind=MADE_NAMES[held.made])
    return Series(draws if draws and held.made is Made.NOTHING else [name, *draws])


def _with_article(draw: Draw) -> Fact:
    article = Phrase("an {draw}") if draw is Draw.OPEN_ENDED else Phrase("a {draw}")
    return article(draw=DRAW_NAMES[draw])


def _only_the_board(view: View, held: Holding) -> Iterator[Fact]:
    ranking = rank_hand(view.cards + view.board)
    if held.made in _KINDS_OF_PAIR and ranking.category is Category.TWO_PAIR:
        yield Phrase(
            "Careful: one of your two pairs is on the board, so everyone has it. Your own cards "
            "add only the other."
        )
    if held.made > Made.ACE_HIGH:
        return
    if len(view.board) == BOARD and ranking == rank_hand(view.board):
        yield Phrase(
            "Careful: your best five cards are the board itself. Everyone has at least that, so "
            "at a showdown you can only tie."
        )
    elif ranking.category > Category.HIGH_CARD:
        yield Phrase(
            "Careful: the board alone makes {hand}, so everyone has it. Your own cards add only "
            "a kicker, the card that breaks a tie."
        )(hand=CATEGORY[ranking.category])


def _outs(view: View, held: Holding) -> Iterator[Fact]:
    if not (outs := len(held.outs)):
        return
    unseen = len(DECK) - len(view.cards) - len(view.board)
    to_come = BOARD - len(view.board)
    chance = Phrase("{next} on the river")
    if to_come > 1:
        chance = Phrase("{next} on the turn, {by_river} by the river")
    yield Phrase("{n} cards (outs) complete your draw: {cards}. The chance of one: {chance}.")(
        n=outs,
        cards=cards_text(held.outs),
        chance=chance(
            next=_whole(outs / unseen),
            by_river=_whole(1 - comb(unseen - outs, to_come) / comb(unseen, to_come)),
        ),
    )


def _whole(part: float) -> Percent:
    return Percent(part, decimals=0)
