"""The open pages of a game: which table each is shown, and the lines that it is still to get."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from pydantic_core import to_json

from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.table.client import Client
from sidepot.web.table.game.hosted import HostedGame, Line
from sidepot.web.table.store import RECENT_LINES


class Audience:
    """All the pages of one browser are shown the same table. `server` is for the welcome."""

    def __init__(self, server: Json) -> None:
        self._server = server
        self._shown: dict[Client, int | None] = {}
        self._at: dict[int, list[Client]] = {}
        # By browser: the table that it asked for, and where it sat then.
        self._watching: dict[str, tuple[int, int | None]] = {}
        self._recent: dict[tuple[str, int | None], deque[Line]] = defaultdict(
            partial(deque, maxlen=RECENT_LINES)
        )
        self._unsent: dict[int, list[Line]] = {}

    def __iter__(self) -> Iterator[Client]:
        return iter(self._shown)

    def __len__(self) -> int:
        return len(self._shown)

    @property
    def keys(self) -> set[str]:
        return {client.key for client in self._shown}

    def at(self, table: int) -> Sequence[Client]:
        return self._at.get(table, ())

    def table_of(self, client: Client) -> int | None:
        return self._shown.get(client)

    def add(self, client: Client) -> None:
        """It is welcomed by the next `regroup`."""
        self._shown[client] = None

    def remove(self, client: Client) -> None:
        self._shown.pop(client, None)
        if self._watching and client.key not in self.keys:
            self._watching.pop(client.key, None)

    def watch(self, game: HostedGame, key: str, table: int | None) -> None:
        if table is None:
            self._watching.pop(key, None)
        elif table in game.tables:
            self._watching[key] = table, game.table_of(game.state.members.get(key))
        else:
            raise RefusedError("no_such_table", "table")

    def misses_turn(self, game: HostedGame) -> bool:
        """Whether the player to act at this table is looking at another."""
        return bool(self._watching) and _key_to_act(game) in self._watching

    def remember(self, lines: Iterable[Line]) -> None:
        """A line that names a table is only for those who look at it."""
        for line in lines:
            table = line.get("table")
            self._recent[line["kind"], table].append(line)
            for number, unsent in self._unsent.items():
                if table is None or table == number:
                    unsent.append(line)

    def take_lines(self, table: int) -> list[Line]:
        lines, self._unsent[table] = self._unsent[table], []
        return lines

    def regroup(self, game: HostedGame) -> set[int]:
        """Show each page the table that it should see now. Gives those that have gained one."""
        before = {client.key: table for client, table in self._shown.items() if table is not None}
        wanted = {key: self._wanted(game, key, before.get(key)) for key in self.keys}
        self._unsent = {table: self._unsent.get(table, []) for table in set(wanted.values())}
        self._at, gained = {}, set()
        for client, shown in self._shown.items():
            table = self._shown[client] = wanted[client.key]
            self._at.setdefault(table, []).append(client)
            if table != shown:
                gained.add(table)
                client.send(to_json({"type": "welcome", **self._server, "log": self._log(table)}))
        return gained

    def _wanted(self, game: HostedGame, key: str, shown: int | None) -> int:
        """One who has no seat stays where they are."""
        if not game.has_many_tables:
            return game.number
        own = game.table_of(game.state.members.get(key))
        if key in self._watching:
            watched, sat_at = self._watching[key]
            is_called = own is not None and (own != sat_at or _key_to_act(game.at(own)) == key)
            if watched in game.tables and watched != own and not is_called:
                return watched
            del self._watching[key]
        return own or (shown if shown and shown in game.tables else min(game.tables))

    def _log(self, table: int) -> list[Line]:
        """Up to the lines that will come with the table's next state."""
        kept = (lines for (_, at), lines in self._recent.items() if at is None or at == table)
        unsent = {line["n"] for line in self._unsent[table]}
        sent = (line for line in chain(*kept) if line["n"] not in unsent)
        return sorted(sent, key=lambda line: line["n"])


def _key_to_act(game: HostedGame) -> str | None:
    seat = game.table.to_act
    return None if seat is None else game.key_of(game.named(game.table.player(seat).name))
