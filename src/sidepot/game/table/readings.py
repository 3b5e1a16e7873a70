"""All that can be read from a table."""

from dataclasses import replace

from sidepot.errors import TableError
from sidepot.game.hand import Hand
from sidepot.game.setup import check_seat
from sidepot.game.table.ledger import Ledger
from sidepot.game.table.player import Player
from sidepot.game.table.state import TableState
from sidepot.game.table.tournament import Tournament
from sidepot.game.view import View
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure


class TableReadings:
    """The read-only half of `Table`."""

    __slots__ = ("_state",)

    _state: TableState

    @property
    def players(self) -> tuple[Player | None, ...]:
        """By seat, with None for an empty one."""
        state = self._state
        return tuple(map(state.players.get, range(state.size)))

    @property
    def structure(self) -> Structure:
        return self._state.structure

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def tournament(self) -> Tournament | None:
        return self._state.tournament

    @property
    def level(self) -> int:
        """The index in `tournament.levels` of the stakes last dealt."""
        return self._state.level

    @property
    def hands_dealt(self) -> int:
        return self._state.hands

    @property
    def hand(self) -> Hand | None:
        """The hand in play, or else the last one."""
        return self._state.hand

    @property
    def in_play(self) -> bool:
        return self._state.in_play

    @property
    def can_deal(self) -> bool:
        state = self._state
        return not state.in_play and len(state.seating().ready) >= 2

    @property
    def is_over(self) -> bool:
        """Whether a tournament has its winner. A cash game is never over."""
        return any(player.place == 1 for player in self._state.players.values())

    @property
    def button(self) -> int | None:
        """The button's seat in the last hand dealt. A dead button's seat may be empty."""
        positions = self._state.positions
        return None if positions is None else positions.button

    @property
    def dealt(self) -> tuple[int, ...]:
        """The table's seat for each of the hand's seats, which count from the button's left."""
        positions = self._state.positions
        return () if positions is None else positions.dealt

    @property
    def names(self) -> tuple[str, ...]:
        """The player's name for each of the hand's seats."""
        return self._state.names

    @property
    def to_act(self) -> int | None:
        """The table's seat whose decision the hand is waiting for."""
        hand = self.hand
        return None if hand is None or hand.to_act is None else self.dealt[hand.to_act]

    @property
    def ledger(self) -> Ledger:
        state = self._state
        stacks = {} if state.tournament else {p.name: p.stack for p in state.players.values()}
        accounts = (
            replace(each, stack=stacks.get(name, 0)) for name, each in state.accounts.items()
        )
        return Ledger(tuple(accounts), state.house)

    def hand_seat(self, seat: int) -> int | None:
        """The hand's seat of the player who sits at `seat`, or None if they were not dealt in."""
        return self._state.hand_seat(check_seat(seat, self._state.size))

    def view(self, seat: int | None = None) -> View:
        """The hand as the player at `seat` may know it. Anyone not dealt in is a spectator."""
        hand = self.hand
        if hand is None:
            raise TableError("no hand has been dealt yet", "no_hand")
        return hand.view(None if seat is None else self.hand_seat(seat))
