"""The database. docs/serve.md describes its format.

One thread owns the connection. The writes that arrive while it is busy share its next
transaction, so many tables pay for one flush to the disk.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from pydantic_core import from_json, to_json

from sidepot.errors import SaveError
from sidepot.web.game.archive import PastHand
from sidepot.web.game.state import Line, LineKind, Saved
from sidepot.web.refusals import RefusedError
from sidepot.words.phrase import Fact, Phrase, WordedError
from sidepot.words.system import cause_of

VERSION: Final = 1
APPLICATION: Final = int.from_bytes(b"Side")
RECENT_LINES: Final = 100
_KEPT_LINES: Final = 2000

_SCHEMA: Final = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, changed_at REAL NOT NULL, game TEXT NOT NULL, save TEXT NOT NULL
);
CREATE TABLE hands (
    table_id TEXT NOT NULL, number INTEGER NOT NULL, hand TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);
CREATE TABLE log (
    table_id TEXT NOT NULL, kind TEXT NOT NULL, n INTEGER NOT NULL, line TEXT NOT NULL,
    PRIMARY KEY (table_id, kind, n)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""

_UNUSABLE: Final = Phrase("{file} cannot be used: {why}", "не удаётся использовать {file}: {why}")
_IN_USE: Final = Phrase(
    "{file} is in use: is another sidepot serve running?",
    "файл {file} занят: не запущен ли другой sidepot serve?",
)
_CAUSES: Final[dict[int | None, Phrase]] = {
    sqlite3.SQLITE_CANTOPEN: Phrase("it cannot be opened as a file", "он не открывается как файл"),
    sqlite3.SQLITE_NOTADB: Phrase("it is not a database", "это не база данных"),
}
_FOREIGN: Final = Phrase("it is another program's database", "это база данных другой программы")
_NEWER: Final = Phrase(
    "it has format version {theirs}, and this Sidepot reads version {ours}: "
    "a newer database needs a newer Sidepot",
    "версия формата — {theirs}, а этот Sidepot читает версию {ours}: обновите Sidepot",
)

logger: Final = logging.getLogger("sidepot.web")


class _DatabaseError(WordedError, SaveError):
    pass


class Change(NamedTuple):
    """What one action does to one table. All of it is stored, or none."""

    table_id: str
    saved: Saved
    lines: Sequence[Line]
    hand: PastHand | None = None


class Store:
    def __init__(self, path: Path) -> None:
        self._db = _open(path)
        self._thread = ThreadPoolExecutor(1, "sidepot-store")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    async def write(self, change: Change) -> None:
        """Return once the change is on the disk."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        if not await stored:
            raise RefusedError("not_stored")

    async def table(self, table_id: str) -> Saved | None:
        rows = await self._query("SELECT game, save FROM tables WHERE id = ?", table_id)
        return Saved(*rows[0]) if rows else None

    async def recent_lines(self, table_id: str, kind: LineKind) -> list[Line]:
        latest = "SELECT line FROM log WHERE table_id = ? AND kind = ? ORDER BY n DESC LIMIT ?"
        rows = await self._query(latest, table_id, kind, RECENT_LINES)
        return [from_json(line) for (line,) in reversed(rows)]

    async def hands(self, table_id: str, last: int, count: int) -> list[PastHand]:
        """Up to `count` hands, from number `last` backwards."""
        latest = (
            "SELECT hand FROM hands WHERE table_id = ? AND number <= ? ORDER BY number DESC LIMIT ?"
        )
        rows = await self._query(latest, table_id, last, count)
        return [PastHand.model_validate_json(hand) for (hand,) in rows]

    async def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: self._db.execute(sql, values).fetchall()
            )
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
        if self._commit(changes):
            return [True] * len(changes)
        # One table's trouble is not the others'.
        return [len(changes) > 1 and self._commit([change]) for change in changes]

    def _commit(self, changes: list[Change]) -> bool:
        db = self._db
        try:
            db.execute("BEGIN IMMEDIATE")
            for change in changes:
                _put(db, change)
            db.execute("COMMIT")
        except sqlite3.Error as error:
            logger.error("An action was refused, as the database cannot be written: %s", error)
            with suppress(sqlite3.Error):
                db.rollback()
            return False
        return True


def _put(db: sqlite3.Connection, change: Change) -> None:
    table_id = change.table_id
    db.execute(
        "INSERT INTO tables VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT (id) DO UPDATE SET changed_at = ?2, game = ?3, save = ?4",
        (table_id, time.time(), *change.saved),
    )
    for line in change.lines:
        number, text = line["n"], to_json(line).decode()
        db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", (table_id, line["kind"], number, text))
        if not number % RECENT_LINES:
            db.execute(
                "DELETE FROM log WHERE table_id = ? AND kind IN ('hand', 'chat') AND n < ?",
                (table_id, number - _KEPT_LINES),
            )
    if past := change.hand:
        row = table_id, past.number, past.model_dump_json()
        db.execute("INSERT OR REPLACE INTO hands VALUES (?, ?, ?)", row)


def _open(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the decks
        db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise _DatabaseError(_UNUSABLE(file=str(path), why=_why(error))) from None
    try:
        _prepare(db)
    except (_DatabaseError, sqlite3.Error) as error:
        db.close()
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise _DatabaseError(_IN_USE(file=str(path))) from None
        raise _DatabaseError(_UNUSABLE(file=str(path), why=_why(error))) from None
    return db


def _why(error: Exception) -> Fact:
    return _CAUSES.get(getattr(error, "sqlite_errorcode", None)) or cause_of(error)


def _prepare(db: sqlite3.Connection) -> None:
    # Two servers on one file would each deal their own game, so the first keeps its lock.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if application != APPLICATION and not is_empty:
        raise _DatabaseError(_FOREIGN)
    if version > VERSION:
        raise _DatabaseError(_NEWER(theirs=version, ours=VERSION))
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.executescript(_SCHEMA if is_empty else "BEGIN EXCLUSIVE; COMMIT;")
