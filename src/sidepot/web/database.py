"""The database's file: its schema, upgrades, lock and backup. See docs/protocol.md."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Final

from sidepot.errors import SaveError
from sidepot.phrase import Phrase
from sidepot.words.system import cause_of

APPLICATION: Final = int.from_bytes(b"Side")

# Each script makes the next version from the one before. A new database runs them all.
_UPGRADES: Final = (
    f"""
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
    """,
    """
    CREATE TABLE people (
        table_id TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (table_id, key)
    ) WITHOUT ROWID;
    CREATE TABLE plays (
        table_id TEXT NOT NULL, n INTEGER NOT NULL, play TEXT NOT NULL, PRIMARY KEY (table_id, n)
    ) WITHOUT ROWID;
    CREATE INDEX people_by_key ON people (key);
    INSERT OR IGNORE INTO people
        SELECT tables.id, member.key
        FROM tables, json_each(iif(json_valid(game), game, '{}'), '$.members') AS member
        WHERE member.key NOT LIKE '%:%';
    """,
)
VERSION: Final = len(_UPGRADES)

_UNUSABLE: Final = Phrase("{file} cannot be used: {why}", "не удаётся использовать {file}: {why}")
_IN_USE: Final = Phrase(
    "{file} is in use: is another sidepot serve running?",
    "файл {file} занят: не запущен ли другой sidepot serve?",
)
_CAUSES: Final[dict[int | None, Phrase]] = {
    sqlite3.SQLITE_CANTOPEN: Phrase("it cannot be opened as a file", "он не открывается как файл"),
    sqlite3.SQLITE_NOTADB: Phrase("it is not a database", "это не база данных"),
    sqlite3.SQLITE_CORRUPT: Phrase("it is damaged", "он повреждён"),
    sqlite3.SQLITE_FULL: Phrase("the disk is full", "на диске нет места"),
}
_FOREIGN: Final = Phrase("it is another program's database", "это база данных другой программы")
_NEWER: Final = Phrase(
    "it has format version {theirs}, and this Sidepot reads version {ours}: "
    "a newer database needs a newer Sidepot",
    "версия формата — {theirs}, а этот Sidepot читает версию {ours}: обновите Sidepot",
)
_EXISTS: Final = Phrase(
    "{file} exists: give the backup a new name",
    "{file} уже существует: дайте резервной копии новое имя",
)


class DatabaseError(SaveError):
    pass


def open_database(path: Path) -> tuple[sqlite3.Connection, ExitStack]:
    """A connection for the one server that may write this file, and what closes it."""
    with _explained(path), ExitStack() as opened:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the decks
        db = opened.enter_context(closing(_connect(path)))
        _version_of(db)
        # Two servers would each deal their own game. The lock is on a file of its own, so that a
        # backup can still read the database.
        lock = opened.enter_context(closing(_connect(Path(f"{path.resolve()}-lock"))))
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        # Without fullfsync, macOS leaves a flush in the drive's cache.
        db.executescript(
            "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA secure_delete = ON"
        )
        if upgrades := "".join(_UPGRADES[_version_of(db) :]):
            db.executescript(f"BEGIN EXCLUSIVE; {upgrades} PRAGMA user_version = {VERSION}; COMMIT")
        return db, opened.pop_all()


def back_up(path: Path, copy: Path) -> None:
    """Write the database, as it is at one moment, to one new file. A server may be running."""
    if copy.exists():
        raise DatabaseError(_EXISTS(file=str(copy)))
    with ExitStack() as opened:
        with _explained(path):
            path.stat()  # connecting would create it
            db = opened.enter_context(closing(_connect(path)))
            _version_of(db)
        with _explained(copy):
            folder = tempfile.TemporaryDirectory(prefix=".sidepot-", dir=copy.parent)
            draft = Path(opened.enter_context(folder), "backup")
            draft.touch(0o600)
            with closing(_connect(draft)) as written:
                db.backup(written)
            draft.replace(copy)


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)


def _version_of(db: sqlite3.Connection) -> int:
    if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
        return 0
    [(application,)] = db.execute("PRAGMA application_id")
    [(version,)] = db.execute("PRAGMA user_version")
    if application != APPLICATION:
        raise DatabaseError(_FOREIGN)
    if version > VERSION:
        raise DatabaseError(_NEWER(theirs=version, ours=VERSION))
    return int(version)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, OSError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_BUSY:
            raise DatabaseError(_IN_USE(file=str(path))) from None
        why = _CAUSES.get(code) or cause_of(error)
        raise DatabaseError(_UNUSABLE(file=str(path), why=why)) from None
