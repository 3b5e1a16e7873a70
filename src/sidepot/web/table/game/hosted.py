"""A game in memory: its tables, what it remembers, and the change that is being made."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, TypeAlias

from sidepot.errors import TableError
from sidepot.game.director.director import Director
from sidepot.game.hand import Hand
from sidepot.game.table.player import Player
from sidepot.game.table.table import Table
from sidepot.game.view import View
from sidepot.language.phrase import Fact, translations
from sidepot.teaching import Teacher
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game.records import Record, Records
from sidepot.web.table.game.state import FIRST_TABLE, HostedState, LastHand, Learner, Member, Play

LineKind: TypeAlias = Literal["hand", "chat", "note"]
Line: TypeAlias = dict[str, Any]
"""A line of the log or the chat."""


@dataclass
class HostedGame:
    """A game as seen from one of its tables. `at` gives the same game from another."""

    whole: Table | Director
    """A cash game's table, or the director of a tournament, at one table or at many."""
    state: HostedState
    number: int = FIRST_TABLE
    table: Table = field(init=False)
    tables: Mapping[int, Table] = field(init=False)
    """By number."""
    director: Director | None = field(init=False)
    has_many_tables: bool = field(init=False)
    """Whether it can have more than one."""
    last: LastHand = field(init=False)
    # Set by the room.
    own_bots: Collection[str] = ()
    """The nicknames of the server's own bots."""
    online: Collection[str] = ()
    left_at: Mapping[str, float] = field(default_factory=dict)
    """When each member's browser was last connected, if that was since the room was last empty."""
    host_away: float = 0
    """The seconds for which people have been here without a host."""
    attended_from: float = 0
    """When the room last stopped being empty."""
    records: Records = field(default_factory=Records)
    now: float = 0
    # What the change in progress adds to the store.
    new_lines: list[Line] = field(default_factory=list)
    new_records: list[Record] = field(default_factory=list)
    hands_ended: list[int] = field(default_factory=list)
    """The numbers of their tables."""
    shows_more: bool = False
    """Of a hand that had ended."""
    play: Play | None = None
    """Set if the change is this one move or street."""
    teacher: Teacher = field(default_factory=Teacher)
    table_saves: dict[int, tuple[object, bytes]] = field(default_factory=dict)
    """For `stored`: each table's last save, with what shows that it is still good."""
    _viewed: dict[int, tuple[Hand, int, View]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.follow()

    @property
    def tournament(self) -> Director:
        if self.director is None:
            raise RefusedError("cash_game")
        return self.director

    def follow(self) -> None:
        """After tables may have been opened or broken. If this one is gone, the first is taken."""
        whole, state = self.whole, self.state
        self.has_many_tables = state.terms.has_many_tables
        if isinstance(whole, Director):
            self.director, self.tables = whole, {table.number: table for table in whole.tables}
        else:
            self.director, self.tables = None, {FIRST_TABLE: whole}
        if state.last_hands.keys() != self.tables.keys():
            kept = state.last_hands
            state.last_hands = {
                at: kept.get(at) or LastHand(number=state.hands) for at in self.tables
            }
        self._turn_to(self.number)

    def _turn_to(self, number: int) -> None:
        self.number = number if number in self.tables else min(self.tables)
        self.table, self.last = self.tables[self.number], self.state.last_hands[self.number]

    def forget_hands(self) -> None:
        """After the tables have been cleared for a new game."""
        self.state.last_hands = {}
        self.state.moves_told = len(self.whole.moves) if isinstance(self.whole, Director) else 0
        for member in self.state.members.values():
            member.moved, member.is_out, member.adds_on = None, False, False
        self.follow()

    def at(self, number: int | None) -> "HostedGame":
        """The two share the game and the new lines of the log. None stands for this table."""
        if number is None or number == self.number:
            return self
        other = copy(self)
        other._turn_to(number)
        return other

    def of(self, member: Member | None) -> "HostedGame":
        """At their table, if they have a seat."""
        return self.at(self.table_of(member)) if self.director else self

    def everywhere(self) -> list["HostedGame"]:
        return list(map(self.at, self.tables)) if self.director else [self]

    def table_of(self, member: Member | None) -> int | None:
        if member is None or self.director is None:
            return None if self.seat_of(member) is None else self.number
        seat = self.director.seat_of(member.name)
        return seat.table if seat else None

    def entrant(self, member: Member | None) -> Player | None:
        """A player at any table, or one who is out of a tournament."""
        if member and self.director:
            with suppress(TableError):
                return self.director.player(member.name)
            return None
        seat = self.seat_of(member)
        return None if seat is None else self.table.players[seat]

    def entrants(self) -> list[tuple[Player, Member]]:
        if self.director is None:
            return [(player, member) for _, player, member in self.seated()]
        members = {member.name: member for member in self.state.members.values()}
        return [(player, members[player.name]) for player in self.director.players]

    def leave(self, member: Member) -> None:
        if self.director:
            self.director.leave(member.name)
            self.follow()
        else:
            self.table.leave(self.seat_and_player(member)[0])

    @property
    def free_places(self) -> int:
        if self.director:
            return self.state.terms.most_players - len(self.director.players)
        return self.table.players.count(None)

    @property
    def has_hand_in_play(self) -> bool:
        """At any table."""
        return any(table.in_play for table in self.tables.values())

    @property
    def hands_finished(self) -> int:
        """The number up to which all hands have ended."""
        last_hands = self.state.last_hands
        in_play = (last_hands[at].number for at, table in self.tables.items() if table.in_play)
        return min(in_play, default=self.state.hands + 1) - 1

    @property
    def hand(self) -> Hand:
        """The hand in play, or else the last one."""
        if self.table.hand is None:
            raise TableError("no hand has been dealt yet", "no_hand")
        return self.table.hand

    @property
    def view(self) -> View:
        """A spectator's, of the hand in play or the last one. It is built once for each move."""
        viewed = self._viewed.get(self.number)
        if viewed is None or viewed[0] is not self.table.hand or viewed[1] != viewed[0].step:
            hand = self.hand
            self._viewed[self.number] = viewed = hand, hand.step, hand.view()
        return viewed[2]

    @property
    def moment(self) -> str:
        """Names this moment of this hand, so that a move cannot land on another."""
        hand = self.table.hand
        return f"{self.last.number}.{len(hand.events) if hand else 0}"

    @property
    def is_closed(self) -> bool:
        return self.state.closed and not self.has_hand_in_play

    @property
    def people(self) -> set[str]:
        """The keys of the browsers that have a name here."""
        return {key for key in self.state.members if ":" not in key}

    @property
    def is_within_hand(self) -> bool:
        """Whether the change in progress is only a play, which leaves its hand going on."""
        return self.play is not None and self.table.in_play and not self.learner

    @property
    def learner(self) -> Learner | None:
        """Nobody is taught while another person plays."""
        learner = self.state.learner
        return learner if learner and self.is_alone(learner.name) else None

    def is_alone(self, name: str) -> bool:
        """Whether they sit with nobody but bots."""
        people = (each for each in self.state.members.values() if not each.bot)
        return [each.name for each in islice(filter(self.entrant, people), 2)] == [name]

    def begin_change(self) -> None:
        self.new_lines, self.new_records, self.hands_ended = [], [], []
        self.shows_more, self.play = False, None

    def keep(self, record: Record) -> None:
        """It joins `records` once the change is stored."""
        self.state.records_written += 1
        self.new_records.append(record)

    def named(self, name: str) -> Member:
        for member in self.state.members.values():
            if member.name == name:
                return member
        raise RefusedError("not_seated", "name")

    def key_of(self, member: Member) -> str:
        for key, each in self.state.members.items():
            if each is member:
                return key
        raise KeyError(member.name)

    def is_host(self, key: str) -> bool:
        """Whether they have the host's powers."""
        return key in (self.state.host, self.state.stand_in) or self.is_cohost(key)

    def is_cohost(self, key: str) -> bool:
        member = self.state.members.get(key)
        return member is not None and member.is_cohost

    def is_online(self, member: Member) -> bool:
        return bool(member.bot) or self.key_of(member) in self.online

    def seated(self) -> list[tuple[int, Player, Member]]:
        members = {member.name: member for member in self.state.members.values()}
        players = enumerate(self.table.players)
        return [(seat, player, members[player.name]) for seat, player in players if player]

    def seat_of(self, member: Member | None) -> int | None:
        for seat, player in enumerate(self.table.players):
            if member and player and player.name == member.name:
                return seat
        return None

    def seat_and_player(self, member: Member) -> tuple[int, Player]:
        seat = self.seat_of(member)
        if seat is None:
            raise RefusedError("not_seated")
        return seat, self.table.player(seat)

    def is_playing(self, seat: int) -> bool:
        return self.table.in_play and self.table.hand_seat(seat) is not None

    def cannot_see_cards(self, member: Member) -> bool:
        """Whether the last hand was dealt before the host gave this name to its browser."""
        return member.knows_from > self.last.number

    def seat_with_cards(self, member: Member | None) -> int | None:
        """The seat whose cards in the last hand this member may see."""
        seat = self.seat_of(member)
        if member is None or seat is None or self.cannot_see_cards(member):
            return None
        return None if self.table.hand_seat(seat) is None else seat

    def note(self, fact: Fact, kind: LineKind = "note", style: str = "") -> None:
        self.log(kind, text=translations(fact), style=style)

    def note_here(self, fact: Fact) -> None:
        """Among many tables, it is told only at this one."""
        self.note(fact, "hand" if self.has_many_tables else "note")

    def note_quietly(self, fact: Fact) -> None:
        """A large field has too many of these to show each as a notice."""
        self.note(fact, style="quiet" if len(self.tables) > 1 else "")

    def log(self, kind: LineKind, **line: object) -> None:
        if kind == "hand" and self.has_many_tables:
            line["table"] = self.number
        self.state.lines += 1
        self.new_lines.append({"n": self.state.lines, "kind": kind, **line})
