"""What one seat, or a spectator, may know."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from sidepot.cards import Card
from sidepot.game.dealer import Dealer
from sidepot.game.events import Event, HoleDealt
from sidepot.game.legal import Legal, Phase, Street
from sidepot.game.result import Pot, Result, listed, pots_in_play, stacks_of
from sidepot.game.setup import Setup
from sidepot.rules.seats import bet_of
from sidepot.rules.state import State

Dealt: TypeAlias = tuple[Card | Any, ...]
"""`Any` stands for None, which only a caller who deals unknown cards meets, and need test for."""


@dataclass(frozen=True, slots=True)
class View:
    """A snapshot from which no hidden card, and no part of the deck, can be reached."""

    seat: int | None
    """None for a spectator."""
    setup: Setup
    phase: Phase
    street: Street
    legal: Legal
    hole_cards: tuple[tuple[Card | None, ...], ...]
    """By seat, with None for each card that is face down."""
    boards: tuple[tuple[Card | None, ...], ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pot: int
    pots: tuple[Pot, ...]
    live: tuple[int, ...]
    all_in_seats: tuple[int, ...]
    is_betting_over: bool
    events: tuple[Event, ...]
    result: Result | None

    @property
    def cards(self) -> Dealt:
        """The viewer's own hole cards."""
        return () if self.seat is None else self.hole_cards[self.seat]

    @property
    def board(self) -> Dealt:
        return self.boards[0]

    @property
    def to_act(self) -> int | None:
        return self.legal.seat

    @property
    def is_over(self) -> bool:
        return self.result is not None


def bets_of(state: State) -> tuple[int, ...]:
    return tuple([bet_of(state, seat) for seat in range(state.seats)])


def visible_cards(dealer: Dealer, viewer: int | None) -> tuple[tuple[Card | None, ...], ...]:
    return tuple(
        [
            cards if seat == viewer else dealer.face_up.get(seat) or (None,) * len(cards)
            for seat, cards in enumerate(dealer.hole)
        ]
    )


def build_view(
    dealer: Dealer, viewer: int | None, phase: Phase, legal: Legal, events: tuple[Event, ...]
) -> View:
    state = dealer.state
    result = dealer.result() if dealer.is_over else None
    seen = [
        HoleDealt(event.seat, (None,) * len(event.cards))
        if type(event) is HoleDealt and event.seat != viewer
        else event
        for event in events
    ]
    return View(
        seat=viewer,
        setup=dealer.setup,
        phase=phase,
        street=Street(state.street),
        legal=legal,
        hole_cards=visible_cards(dealer, viewer),
        boards=tuple(dealer.boards),
        stacks=stacks_of(state),
        bets=bets_of(state),
        pot=0 if result else state.pot,
        pots=result.pots if result else pots_in_play(state),
        live=listed(state.live & ~state.mucked),
        all_in_seats=listed(state.live & ~state.active),
        is_betting_over=bool(state.betting_over),
        events=tuple(seen),
        result=result,
    )
