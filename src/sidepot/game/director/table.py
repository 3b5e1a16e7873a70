"""One of a director's tables. It plays hands as any table does, and the director does the rest."""

from collections.abc import Iterable
from dataclasses import replace
from random import SystemRandom
from typing import Any, Literal, NoReturn, Self, TypeAlias

from sidepot.cards import Cards
from sidepot.errors import TableError
from sidepot.game.director.state import DirectorState, Seat
from sidepot.game.hand import Hand
from sidepot.game.table import standings
from sidepot.game.table.books import Books
from sidepot.game.table.notices import AddedOn, Left, Moved
from sidepot.game.table.player import Player
from sidepot.game.table.state import TableState
from sidepot.game.table.table import Table
from sidepot.rules import bubble, seating
from sidepot.rules.button import Positions

Wait: TypeAlias = Literal["pause", "hand_for_hand", "final_table", "players"]


class DirectedTable(Table):
    """Its clock, prizes, ledger and `is_over` are the whole tournament's.

    Attributes:
        number: From 1. A table keeps it, and no later table takes it.
        revision: Rises whenever the director changes this table.
    """

    __slots__ = ("_field", "_missed", "number", "revision")

    number: int
    revision: int
    _field: DirectorState
    _missed: int  # hands that count as dealt here for the clock, such as those before it opened

    @classmethod
    def _join_field(cls, field: DirectorState, number: int, state: TableState, missed: int) -> Self:
        table = object.__new__(cls)
        table._state, table._draw = state, SystemRandom().getrandbits(64)
        table._field, table._missed, table.number, table.revision = field, missed, number, 0
        field.tables[number] = table
        field.seats |= {name: Seat(number, seat) for name, seat in table.seats.items()}
        table._count()
        return table

    @property
    def _books(self) -> Books[Any]:
        return self._field

    @property
    def needs_reseat(self) -> bool:
        """Whether its hand is over, and is kept as it ended until the director's `reseat()`."""
        return self.number in self._field.busy and not self.in_play

    @property
    def waits_for(self) -> Wait | None:
        """Why the director holds back its next hand, a break aside."""
        field = self._field
        if self.in_play or field.is_over or self.number not in field.tables:
            return None
        return self._wait(max(field.counts.values()))

    @property
    def can_deal(self) -> bool:
        return super().can_deal and self.waits_for is None

    def leave(self, seat: int) -> None:
        """Sit out. Before the first hand, withdraw with the director's `leave()`."""
        if not self.has_begun:
            self._refuse()
        self.sit_out(seat)

    def sit_out(self, seat: int) -> None:
        self._field.change(self.player(seat).name, sitting_out=True)
        self._catch_up()

    def sit_in(self, seat: int, *, wait_for_big_blind: bool = False) -> None:
        self._field.change(self.player(seat).name, sitting_out=False)

    def add_on(self, seat: int) -> None:
        field, name = self._field, self.player(seat).name
        standings.add_on(field, field.tournament, name, self._is_playing(seat))
        self._state.announce(AddedOn(name, field.tournament.add_on))

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TableError("this table is one of a tournament's: ask its Director", "tournament")

    deal = join = reenter = restart = split_prizes = change_rules = _refuse

    @classmethod
    def from_json(cls, text: str | bytes) -> NoReturn:
        raise TableError("a director's table is resumed by Director.from_json", "tournament")

    # Hands.

    @property
    def _rounds(self) -> int:
        return self._missed + self.hands_dealt

    def _wait(self, fullest: int) -> Wait | None:
        field = self._field
        if field.paused_at is not None:
            return "pause"
        if self.number in field.to_deal:
            return None
        others_are_busy = len(field.busy) > (self.number in field.busy)
        if field.is_hand_for_hand and (field.to_deal or others_are_busy):
            return "hand_for_hand"
        if seating.is_final_table_due(len(field.tables), field.players_left, field.size):
            return "final_table"
        return "players" if seating.must_halt(field.counts[self.number], fullest) else None

    def _deal(self, deck: Cards | None, paced: bool) -> None:
        # A hand may end as it is dealt, so the director must know of it first.
        field = self._field
        field.busy.add(self.number)
        field.to_deal.discard(self.number)
        field.hands = max(field.hands, self._rounds + 1)
        self.revision += 1
        super().deal(deck=deck, paced=paced)

    def _level_at(self, now: float | None) -> tuple[int, float]:
        return self._field.level, self._field.started_at

    def _place_players(self, hand: Hand) -> None:
        field, names = self._field, self.names
        is_hand_for_hand = field.is_hand_for_hand  # as it was before these players went out
        for name, stack in zip(names, hand.stacks, strict=True):
            field.change(name, stack=stack, is_new=False)
        self._count()
        standings.pay_bounties(field, names, self.knockouts)
        if out := standings.knocked_out(names, hand):
            field.unplaced[self.number] = out
        if field.unplaced and not (is_hand_for_hand and field.in_play):
            order = bubble.across_tables(each for _, each in sorted(field.unplaced.items()))
            field.unplaced = {}
            announce_places(field, standings.place(field, field.tournament, order))

    def _prepare_undo(self) -> int:
        if not self.in_play:
            raise TableError("a director's table cannot open a finished hand again", "moved_on")
        return super()._prepare_undo()

    # Seats.

    def _count(self) -> None:
        self._field.counts[self.number] = sum(p.stack > 0 for p in self._state.players.values())

    def _change(self, seat: int, **changes: Any) -> None:
        self._state.change(seat, **changes)
        self.revision += 1

    def _empty_seats(self) -> list[int]:
        """With those of players who are out."""
        return [seat for seat, player in enumerate(self.players) if not (player and player.stack)]

    def _next_hand_with(self, *seats: int) -> Positions:
        """As far as can be told while a hand is in play."""
        lineup = self._lineup()
        return self._positions_for(lineup._replace(ready={*lineup.ready, *seats}))

    def _seat(self, seat: int, player: Player, move: Moved | None = None) -> None:
        state = self._state
        if seat in state.players:
            self._unseat(seat)
        state.players[seat] = replace(player, is_new=True)
        state.book(player.name)  # the money is the director's, but a table's save names everybody
        self._field.seats[player.name] = Seat(self.number, seat)
        self._field.counts[self.number] += 1
        self._changed()
        self._announce_entry(seat, move=move)

    def _unseat(self, seat: int, move: Moved | None = None) -> None:
        state = self._state
        player = state.players.pop(seat)
        del state.accounts[player.name], self._field.seats[player.name]
        self._field.counts[self.number] -= player.stack > 0
        self._changed()
        if move is None or move.to_table != self.number:
            state.announce(move or Left(player.name, 0))

    def _begin_afresh(self) -> None:
        """The next hand's button is drawn."""
        self._put_hand_away()
        self._state.forget_hand()
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self._field.revision += 1


def announce_places(field: DirectorState, names: Iterable[str]) -> None:
    """Each at the table where the player still sits."""
    seats: dict[int, list[int]] = {}
    for at in filter(None, map(field.seats.get, names)):
        seats.setdefault(at.table, []).append(at.seat)
    for number, finished in seats.items():
        field.tables[number]._state.announce_places(finished)
