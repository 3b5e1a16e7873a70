"""What is true of a decision whatever the others hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from sidepot.cards import Card
from sidepot.game import events
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.all_in import Known, if_known, other_cards, tally_of
from sidepot.odds.draws import Holding, holding
from sidepot.odds.known import chances_in
from sidepot.words.positions import position_names

KINDS: Final = {
    "unopened": Phrase("nobody has entered"),
    "limped": Phrase("after a limp"),
    "facing_open": Phrase("facing a raise"),
    "facing_3bet": Phrase("facing a 3-bet"),
    "facing_4bet": Phrase("facing a 4-bet or more"),
    "continuation": Phrase("may bet again"),
    "first_to_bet": Phrase("may bet first"),
    "checked_to": Phrase("checked to"),
    "facing_bet": Phrase("facing a bet"),
    "facing_raise": Phrase("bet and raised"),
}
"""The kinds of spot. The first five are before the flop."""


@dataclass(frozen=True)
class Facts:
    """These assume no range. Amounts are in chips."""

    street: Street
    position: str
    kind: str
    """The kind of spot, such as `facing_3bet`."""
    cards: tuple[Card | None, ...]
    boards: tuple[tuple[Card | None, ...], ...]
    pot: int
    """With this street's bets, as far as the player can match them."""
    price: int
    shown: Mapping[int, Known]
    """By seat: the cards of rivals in the hand that were turned up, usually later."""
    unmatched: int = 0
    """The bets that `pot` leaves out."""

    @property
    def needed(self) -> float | None:
        """The equity at which a call breaks even, if no more chips go in."""
        return self.price / (self.pot + self.price) if self.price else None

    @cached_property
    def holdings(self) -> tuple[Holding, ...]:
        """The made hand, draws and outs on each board. None before the flop."""
        cards, *boards = if_known([self.cards, *self.boards]) or [()]
        return tuple(holding(cards, board) for board in boards if board)

    @cached_property
    def shown_equity(self) -> float | None:
        """The share of the showdowns against the `shown` cards. No judgement rests on it."""
        cards, *boards = if_known([self.cards, *self.boards]) or [()]
        if not cards or not self.shown:
            return None
        holes = [cards, *self.shown.values()]
        tallies = (
            tally_of(holes, board, other_cards(boards, run), compiled=not board)
            for run, board in enumerate(boards)
        )
        return sum(chances_in(tally, len(holes))[0].share for tally in tallies) / len(boards)


def facts_of(view: View, afterwards: View | None = None) -> Facts:
    """Of the decision that faces the view's seat. `afterwards` shows what was turned up since."""
    seat, holes = view.to_act or 0, (afterwards or view).hole_cards
    shown = {rival: if_known([holes[rival]]) for rival in view.live if rival != seat}
    return Facts(
        view.street,
        position_names(view.setup)[seat],
        kind_of(view),
        view.cards,
        view.boards,
        view.pot_after_call - view.legal.call,
        view.legal.call,
        {rival: cards[0] for rival, cards in shown.items() if cards},
        view.pot + view.legal.call - view.pot_after_call,
    )


def bettor_in(view: View) -> int | None:
    """The rival still in the hand who last bet or raised."""
    raisers = [event.seat for event in view.events if type(event) is events.Raised]
    return next((s for s in reversed(raisers) if s != view.seat and s in view.live), None)


def kind_of(view: View) -> str:
    leader = None
    moves: list[events.Event] = []
    for event in view.events:
        if type(event) is events.BoardDealt and not event.run:
            leader = next((m.seat for m in reversed(moves) if type(m) is events.Raised), None)
            moves = []
        elif isinstance(event, events.Checked | events.Called | events.Raised):
            moves.append(event)
    raises = sum(type(move) is events.Raised for move in moves)
    if view.street == Street.PREFLOP:
        facing = ("limped" if moves else "unopened"), "facing_open", "facing_3bet", "facing_4bet"
        return facing[min(raises, 3)]
    if raises:
        return "facing_bet" if raises == 1 else "facing_raise"
    return "continuation" if leader == view.to_act else "checked_to" if moves else "first_to_bet"
