"""Reading and writing the database for the games.

One thread owns the connection. The writes that arrive while it is busy share its next
transaction, so many tables pay for one flush to the disk.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

from pydantic_core import from_json, to_json

from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.database import open_database
from sidepot.web.table.game.archive import StoredHand
from sidepot.web.table.game.hosted import Line, LineKind
from sidepot.web.table.game.records import StoredRecord
from sidepot.web.table.game.stored import Saved

T = TypeVar("T")
RECENT_LINES: Final = 100
_KEPT_LINES: Final = 2000
_ROWS_AT_ONCE: Final = 40  # each size is a statement, and a connection keeps 128 of them

logger: Final = logging.getLogger("sidepot.web")


class Change(NamedTuple):
    """What one action does to one table. All of it is stored, or none."""

    table_id: str
    saved: Saved
    """If it has plays, all but the last are stored already."""
    lines: Sequence[Line]
    hands: Sequence[StoredHand] = ()
    people: Collection[str] | None = None
    """The keys of the browsers that have a name at the table, if they have changed."""
    records: Sequence[StoredRecord] = ()


class Only(NamedTuple):
    """Among the hands of many tables, those of one table or of one player."""

    table: int | None = None
    player: str | None = None


ALL_HANDS: Final = Only()


class Store:
    def __init__(self, path: Path) -> None:
        self._db, self._opened = open_database(path)
        self._thread = ThreadPoolExecutor(1, "sidepot-store")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self._opened.close()

    async def write(self, change: Change) -> None:
        """Return once the change is on the disk."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        if not await stored:
            raise RefusedError("not_stored")

    async def delete(self, table_id: str) -> None:
        loop = asyncio.get_running_loop()
        if not await loop.run_in_executor(self._thread, self._transact, _erase, table_id):
            raise RefusedError("not_stored")
        # Old copies of its pages stay in the write-ahead log until that is emptied.
        with suppress(RefusedError):
            await self._query("PRAGMA wal_checkpoint(TRUNCATE)")

    # Stored text is read as bytes, so that one row that is no longer UTF-8 fails alone.

    async def table(self, table_id: str) -> Saved | None:
        query = "SELECT CAST(game AS BLOB), CAST(save AS BLOB) FROM tables WHERE id = ?"
        since = "SELECT CAST(play AS BLOB) FROM plays WHERE table_id = ? ORDER BY n"

        def read() -> Saved | None:
            row = self._db.execute(query, (table_id,)).fetchone()
            plays = tuple(play for (play,) in self._db.execute(since, (table_id,)))
            return Saved(row[0], row[1], plays) if row else None

        return await self._read(read)

    async def tables_of(self, key: str, with_friends: bool, most: int) -> list[tuple[str, float]]:
        """The id and time of the latest tables at which this browser has a name."""
        latest = (
            "SELECT id, changed_at FROM people AS me JOIN tables ON id = me.table_id "
            "WHERE key = ?1 "
            "AND ?2 = EXISTS (SELECT 1 FROM people WHERE table_id = id AND key != ?1) "
            "ORDER BY changed_at DESC LIMIT ?3"
        )
        return await self._query(latest, key, with_friends, most)

    async def recent_lines(self, table_id: str, kind: LineKind, count: int) -> list[Line]:
        latest = (
            "SELECT n, CAST(line AS BLOB) FROM log WHERE table_id = ? AND kind = ? "
            "ORDER BY n DESC LIMIT ?"
        )
        lines = []
        for number, line in reversed(await self._query(latest, table_id, kind, count)):
            with suppress(ValueError, TypeError):  # a damaged line is left out
                lines.append(from_json(line) | {"n": number, "kind": kind})
        return lines

    async def records(self, table_id: str) -> list[StoredRecord]:
        query = "SELECT kind, n, CAST(record AS BLOB) FROM records WHERE table_id = ? ORDER BY n"
        return [StoredRecord(*row) for row in await self._query(query, table_id)]

    async def hands(
        self, table_id: str, last: int, count: int, only: Only = ALL_HANDS
    ) -> list[StoredHand]:
        """Up to `count` hands, from number `last` backwards."""
        rows = await self._hands("number, CAST(hand AS BLOB)", table_id, last, count, only)
        return [StoredHand(*row) for row in rows]

    async def hand_numbers(self, table_id: str, last: int, count: int, only: Only) -> list[int]:
        return [number for (number,) in await self._hands("number", table_id, last, count, only)]

    async def _hands(
        self, what: str, table_id: str, last: int, count: int, only: Only
    ) -> list[Any]:
        # Looking for text is much quicker than reading JSON, and leaves few hands to read.
        latest = f"""
            SELECT {what} FROM hands WHERE table_id = ?1 AND number <= ?2
            AND (?4 IS NULL OR instr(hand, '"table":' || ?4 || ','))
            AND (?5 IS NULL OR instr(hand, json_quote(?5)) AND ?5 IN (
                SELECT value FROM json_each(iif(json_valid(hand), hand, '[]'), '$.names')
            ))
            ORDER BY number DESC LIMIT ?3
        """
        return await self._query(latest, table_id, last, count, *only)

    async def hand(self, table_id: str, number: int) -> StoredHand:
        found = await self.hands(table_id, number, 1)
        if not found or found[0].number != number:
            raise RefusedError("no_hand")
        return found[0]

    async def _query(self, sql: str, *values: object) -> list[Any]:
        return await self._read(lambda: self._db.execute(sql, values).fetchall())

    async def _read(self, read: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, read)
        except sqlite3.Error as error:
            logger.error("The database cannot be read: %s", error)
            raise RefusedError("damaged") from None

    async def _write_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            outcomes = await loop.run_in_executor(self._thread, self._commit_each, changes)
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if not stored.cancelled():
                    stored.set_result(outcome)

    def _commit_each(self, changes: list[Change]) -> list[bool]:
        if self._transact(_put, changes):
            return [True] * len(changes)
        # One table's trouble is not the others'.
        return [len(changes) > 1 and self._transact(_put, [change]) for change in changes]

    def _transact(self, write: Callable[[sqlite3.Connection, T], None], what: T) -> bool:
        db = self._db
        try:
            db.execute("BEGIN IMMEDIATE")
            write(db, what)
            db.execute("COMMIT")
        except sqlite3.Error as error:
            logger.error("An action was refused, as the database cannot be written: %s", error)
            with suppress(sqlite3.Error):
                db.rollback()
            return False
        return True


def _put(db: sqlite3.Connection, changes: list[Change]) -> None:
    plays = [(c.table_id, len(c.saved.plays), c.saved.plays[-1]) for c in changes if c.saved.plays]
    _insert(db, "plays", "(?, ?, CAST(? AS TEXT))", plays)
    lines = [(c.table_id, it["kind"], it["n"], to_json(it)) for c in changes for it in c.lines]
    _insert(db, "log", "(?, ?, ?, CAST(? AS TEXT))", lines)
    for table_id, _, number, _ in lines:
        if not number % RECENT_LINES:
            db.execute(
                "DELETE FROM log WHERE table_id = ? AND kind IN ('hand', 'chat') AND n < ?",
                (table_id, number - _KEPT_LINES),
            )
    for change in changes:
        _put_table(db, change)


def _insert(db: sqlite3.Connection, table: str, row: str, rows: Sequence[Sequence[object]]) -> None:
    """Many rows to a statement, since after each this thread must take the GIL from the games."""
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[first : first + _ROWS_AT_ONCE]
        db.execute(f"INSERT INTO {table} VALUES {','.join([row] * len(some))}", [*chain(*some)])


def _put_table(db: sqlite3.Connection, change: Change) -> None:
    table_id, (game, save, plays) = change.table_id, change.saved
    if not plays:
        db.execute("DELETE FROM plays WHERE table_id = ?", (table_id,))
        db.execute(
            "INSERT INTO tables VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT)) "
            "ON CONFLICT (id) DO UPDATE "
            "SET changed_at = excluded.changed_at, game = excluded.game, save = excluded.save",
            (table_id, time.time(), game, save),
        )
    for hand in change.hands:
        db.execute("INSERT OR REPLACE INTO hands VALUES (?, ?, CAST(? AS TEXT))", (table_id, *hand))
    for record in change.records:
        db.execute(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, CAST(? AS TEXT))", (table_id, *record)
        )
    if change.people is not None:
        db.execute("DELETE FROM people WHERE table_id = ?", (table_id,))
        db.executemany("INSERT INTO people VALUES (?, ?)", [(table_id, k) for k in change.people])


def _erase(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    for rows in "plays", "hands", "log", "people", "records":
        db.execute(f"DELETE FROM {rows} WHERE table_id = ?", (table_id,))
