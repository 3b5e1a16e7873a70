"""What one seat, or a spectator, may know."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from sidepot.base.maybe_none import MaybeNone
from sidepot.cards import Card, format_cards
from sidepot.game.dealer import Dealer
from sidepot.game.events import Event, HoleDealt
from sidepot.game.information_set import key_of
from sidepot.game.legal import STREETS, Legal, Phase, Street
from sidepot.game.picture import draw_table
from sidepot.game.result import Pot, Result, listed, pots_in_play, stacks_of
from sidepot.game.setup import Setup
from sidepot.game.view_json import view_from_json, view_to_json
from sidepot.rules.seats import bet_of, turn_order
from sidepot.rules.sizes import part_of_pot, pot_limit
from sidepot.rules.state import State

Dealt: TypeAlias = tuple[Card | Any, ...]
"""`Any` stands for None, which only a caller who deals unknown cards meets, and need test for."""


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """A snapshot from which no hidden card, and no part of the deck, can be reached."""

    seat: int | MaybeNone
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
    result: Result | MaybeNone
    turn_order: tuple[int, ...] = ()
    """The seats that can still bet, from the first to speak on this street to the last."""
    pot_limit: int = 0
    """The largest raise, where the pot limits it and the stack does not; else 0."""

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        holding = f" with {format_cards(self.cards)}" if self.cards else ""
        street = f"{self.street.name.lower()} {format_cards(self.board)}".strip()
        waiting = self.phase if self.to_act is None else f"seat {self.to_act} to act"
        return f"<View of {viewer}{holding}, {street}, {waiting}, pot {self.pot}>"

    def _repr_svg_(self) -> str:
        return draw_table(self)

    @property
    def cards(self) -> Dealt:
        """The viewer's own hole cards."""
        return () if self.seat is None else self.hole_cards[self.seat]

    @property
    def board(self) -> Dealt:
        return self.boards[0]

    @property
    def to_act(self) -> int | MaybeNone:
        return self.legal.seat

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def information_set(self) -> str:
        """A key that two views share when the seat knows the same in both, in any process."""
        return key_of(self.setup, self.seat, self.cards, self.events)

    @property
    def price_to_stay(self) -> int:
        """What the seat to act has in on this street once it calls."""
        return self.bets[self.to_act or 0] + self.legal.call

    @property
    def pot_after_call(self) -> int:
        """The chips that the seat to act would play for, without bets that it cannot match."""
        price = self.price_to_stay
        return self.pot + self.legal.call - sum(max(0, bet - price) for bet in self.bets)

    def pot_sized(self, fraction: float | Fraction = 1) -> int:
        """The legal raise that is nearest to `part_of_pot`, or that itself if none is open."""
        total = self.part_of_pot(fraction)
        least, most = self.legal.min_raise_to, self.legal.max_raise_to
        return max(least, min(total, most)) if least and most else total

    def part_of_pot(self, fraction: float | Fraction = 1) -> int:
        """The total of a bet or raise by a part of the pot after calling. It need not be legal."""
        return part_of_pot(self.price_to_stay, self.pot + self.legal.call, self.pot_limit, fraction)

    def to_json(self) -> str:
        """Versioned JSON that may be sent to this seat, for `from_json()`."""
        return view_to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> "View":
        return cls(**view_from_json(text))


def bets_of(state: State) -> tuple[int, ...]:
    return tuple([bet_of(state, seat) for seat in range(state.seats)])


def visible_cards(dealer: Dealer, viewer: int | None) -> tuple[tuple[Card | None, ...], ...]:
    return tuple(
        [
            cards if seat == viewer else dealer.face_up.get(seat) or (None,) * len(cards)
            for seat, cards in enumerate(dealer.hole)
        ]
    )


@cache
def _face_down(seat: int, cards: int) -> HoleDealt:
    return HoleDealt(seat, (None,) * cards)


def build_view(
    dealer: Dealer, viewer: int | None, phase: Phase, legal: Legal, events: tuple[Event, ...]
) -> View:
    state = dealer.state
    result = dealer.result() if dealer.is_over else None
    seen = [
        _face_down(event.seat, len(event.cards))
        if type(event) is HoleDealt and event.seat != viewer
        else event
        for event in events
    ]
    return View(
        seat=viewer,
        setup=dealer.setup,
        phase=phase,
        street=STREETS[state.street],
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
        turn_order=() if state.betting_over else tuple(turn_order(state)),
        pot_limit=pot_limit(state),
    )
