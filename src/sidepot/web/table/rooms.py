"""The tables that are in memory. The rest wait in the database."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sidepot.errors import SaveError
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.table.client import Outbox
from sidepot.web.table.config import MAX_LISTED, MAX_LISTED_ALONE, Config
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.listing import listed
from sidepot.web.table.game.seating import open_game
from sidepot.web.table.game.stored import restore, save
from sidepot.web.table.messages import NewTable
from sidepot.web.table.room import Room
from sidepot.web.table.store import Change, Store, logger
from sidepot.web.table.thinking import Thinkers


class Rooms:
    def __init__(self, config: Config, store: Store) -> None:
        self.config, self.store = config, store
        self.loaded: dict[str, Room] = {}
        self.thinkers, self.outbox = Thinkers(config), Outbox()
        self._visitors: Counter[str] = Counter()
        self._left_at: dict[str, float] = {}
        self._loading = asyncio.Lock()

    async def create(self, terms: NewTable, host: str) -> str:
        game = open_game(terms, host)
        self._make_space()
        table_id = secrets.token_urlsafe(12)
        await self.store.write(Change(table_id, save(game), game.new_lines, people=game.people))
        return table_id

    async def tables_of(self, key: str) -> list[Json]:
        """Games against bots have a quota of their own, so they never push out one with friends."""
        found = await self.store.tables_of(key, True, MAX_LISTED)
        found += await self.store.tables_of(key, False, MAX_LISTED_ALONE)
        tables = []
        for table_id, changed_at in sorted(found, key=lambda each: -each[1]):
            if saved := await self.store.table(table_id):
                with suppress(SaveError, KeyError):  # damaged, or the seat has just moved
                    tables.append(
                        {"id": table_id, "changed_at": changed_at} | listed(restore(saved), key)
                    )
        return tables

    @asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Room]:
        """A table stays in memory for as long as it has a visitor."""
        room = self.loaded.get(table_id) or await self._load(table_id)
        if room.is_deleted:
            raise RefusedError("no_table")
        self._visitors[table_id] += 1
        try:
            yield room
        finally:
            self._visitors[table_id] -= 1
            self._left_at[table_id] = time.monotonic()

    @asynccontextmanager
    async def game(self, table_id: str) -> AsyncIterator[HostedGame]:
        """To be read. Nothing changes it meanwhile."""
        async with self.visit(table_id) as room, room.lock:
            yield room.game

    async def sweep(self) -> None:
        idle = self.config.limits.idle_seconds
        while True:
            await asyncio.sleep(idle / 4)
            self._unload(idle)

    def _unload(self, idle: float) -> None:
        now = time.monotonic()
        for table_id, room in list(self.loaded.items()):
            is_empty = not self._visitors[table_id] and not room.is_busy
            if is_empty and now - self._left_at[table_id] >= idle:
                room.close()
                del self.loaded[table_id], self._visitors[table_id], self._left_at[table_id]

    def _make_space(self) -> None:
        most = self.config.limits.tables
        if len(self.loaded) >= most:
            self._unload(0)
        if len(self.loaded) >= most:
            raise RefusedError("too_many_tables", most=most)

    async def _load(self, table_id: str) -> Room:
        async with self._loading:
            if table_id in self.loaded:
                return self.loaded[table_id]
            saved = await self.store.table(table_id)
            if saved is None:
                raise RefusedError("no_table")
            self._make_space()
            try:
                room = Room(table_id, saved, self.config, self.store, self.thinkers)
                await room.read_log()
                await room.read_records()
            except SaveError as error:
                logger.error("A table cannot be opened: %s", error)
                raise RefusedError("damaged") from None
            self.loaded[table_id], self._left_at[table_id] = room, time.monotonic()
            return room
