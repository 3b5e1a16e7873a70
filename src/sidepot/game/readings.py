"""All that can be read from a hand without changing it."""

from sidepot.cards import Card
from sidepot.game.dealer import Dealer
from sidepot.game.events import Event
from sidepot.game.journal import events_from
from sidepot.game.legal import Legal, Phase, Street
from sidepot.game.result import Pot, Result, listed, pots_in_play, stacks_of
from sidepot.game.setup import Setup, check_seat
from sidepot.game.view import Dealt, View, bets_of, build_view
from sidepot.rules.state import State

_new = tuple.__new__


class Readings:
    """The read-only half of `Hand`."""

    __slots__ = ("_dealer", "_events", "_events_read", "_state")

    _dealer: Dealer
    _state: State
    _events: tuple[Event, ...]
    _events_read: int

    @property
    def is_over(self) -> bool:
        return self._dealer.is_over

    @property
    def legal(self) -> Legal:
        """What the seat to act may do."""
        state = self._state
        if state.to_act < 0:
            return self._dealer.legal
        call = state.call
        # Read at every decision, so it skips the named tuple's own, slower, constructor.
        return _new(
            Legal,
            (
                state.to_act,
                state.can_fold,
                not call,
                call,
                state.min_raise_to or None,
                state.max_raise_to or None,
                False,
                False,
                0,
            ),
        )

    @property
    def to_act(self) -> int | None:
        """The seat whose decision the hand is waiting for."""
        seat = self._state.to_act
        return seat if seat >= 0 else self._dealer.legal.seat

    @property
    def phase(self) -> Phase:
        return Phase.BETTING if self._state.to_act >= 0 else self._dealer.phase

    @property
    def street(self) -> Street:
        return Street(self._state.street)

    @property
    def setup(self) -> Setup:
        return self._dealer.setup

    @property
    def stacks(self) -> tuple[int, ...]:
        """By seat: the chips behind, and the winnings once the hand is over."""
        return stacks_of(self._state)

    @property
    def bets(self) -> tuple[int, ...]:
        """By seat: the chips put in on this street."""
        return bets_of(self._state)

    @property
    def pot(self) -> int:
        """Every chip in the middle, bets included; 0 once they are paid out."""
        return 0 if self._dealer.is_over else self._state.pot

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and side pots, without the bets of this street."""
        dealer = self._dealer
        return dealer.result().pots if dealer.is_over else pots_in_play(self._state)

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have neither folded nor mucked."""
        return listed(self._state.live & ~self._state.mucked)

    @property
    def all_in_seats(self) -> tuple[int, ...]:
        return listed(self._state.live & ~self._state.active)

    @property
    def is_betting_over(self) -> bool:
        """Whether no more chips can go in, though cards may be still to come."""
        return bool(self._state.betting_over)

    @property
    def board(self) -> Dealt:
        return self._dealer.boards[0]

    @property
    def boards(self) -> tuple[tuple[Card | None, ...], ...]:
        """More than one when the board is run again, or the hand is played on several."""
        return tuple(self._dealer.boards)

    @property
    def hole_cards(self) -> tuple[tuple[Card | None, ...], ...]:
        """Every seat's cards. A player is given a `view()` instead."""
        return tuple(self._dealer.hole)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, hidden cards included."""
        logged = len(self._dealer.log)
        if self._events_read < logged:
            self._events += tuple(events_from(self._dealer, self._events_read))
            self._events_read = logged
        return self._events

    @property
    def result(self) -> Result | None:
        """None until the hand is over."""
        return self._dealer.result() if self._dealer.is_over else None

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know, or without a seat, what a spectator may."""
        if seat is not None:
            seat = check_seat(seat, self._state.seats)
        return build_view(self._dealer, seat, self.phase, self.legal, self.events)
