"""What Sidepot's SQLite files share: a mark and a version, upgrades, and errors in words."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Final, NamedTuple

from sidepot.errors import SaveError
from sidepot.language.phrase import Fact, Phrase
from sidepot.words.system import cause_of

_TIMEOUT: Final = 30  # seconds
_UNUSABLE: Final = Phrase("{file} cannot be used: {why}")
_DAMAGED: Final = Phrase("it is damaged")
_CAUSES: Final = {
    sqlite3.SQLITE_CANTOPEN: Phrase("it cannot be opened as a file"),
    sqlite3.SQLITE_NOTADB: Phrase("it is not a database"),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: Phrase("the disk is full"),
}
_DAMAGE: Final = sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT
_NEWER: Final = Phrase(
    "it has format version {theirs}, and this Sidepot reads version {ours}: "
    "a newer database needs a newer Sidepot"
)


class DatabaseError(SaveError):
    pass


class DamagedError(DatabaseError):
    pass


class _RefusedError(Exception):
    """Has the cause alone. `explained` adds the file's name."""

    def __init__(self, why: Fact) -> None:
        self.why = why


class Schema(NamedTuple):
    application: int
    upgrades: tuple[str, ...]
    """Each script makes the next version from the one before. A new database runs them all."""
    in_use: Phrase = Phrase("{file} is busy: try again in a moment")
    """Says that another process holds the `{file}`."""

    def open_shared(
        self, path: Path, functions: Mapping[str, Callable[..., Any]] | None = None
    ) -> sqlite3.Connection:
        """Of a file that several processes may write. The upgrades may call `functions`."""
        with self.explained(path), ExitStack() as opened:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            db = sqlite3.connect(
                path, timeout=_TIMEOUT, isolation_level=None, check_same_thread=False
            )
            opened.enter_context(closing(db))
            self.version_of(db)  # another program's file must not be changed
            _use_write_ahead_log(db)
            for name, function in (functions or {}).items():
                db.create_function(name, -1, function)
            self.upgrade(db)
            opened.pop_all()
        return db

    def version_of(self, db: sqlite3.Connection) -> int:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            return 0
        [(application,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        if application != self.application:
            raise _RefusedError(Phrase("it is another program's database"))
        if version > len(self.upgrades):
            raise _RefusedError(_NEWER(theirs=version, ours=len(self.upgrades)))
        return int(version)

    def upgrade(self, db: sqlite3.Connection) -> None:
        if self.version_of(db) == len(self.upgrades):
            return
        with db:
            db.execute("BEGIN EXCLUSIVE")
            # Another process may have upgraded it while this one waited for the lock.
            for statement in _statements("".join(self.upgrades[self.version_of(db) :])):
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {self.application}")
            db.execute(f"PRAGMA user_version = {len(self.upgrades)}")

    @contextmanager
    def explained(self, path: Path) -> Iterator[None]:
        try:
            yield
        except _RefusedError as error:
            raise DatabaseError(_UNUSABLE(file=str(path), why=error.why)) from None
        except (OSError, sqlite3.Error) as error:
            code = _code_of(error)
            if code == sqlite3.SQLITE_BUSY:
                raise DatabaseError(self.in_use(file=str(path))) from None
            kind = DamagedError if code in _DAMAGE else DatabaseError
            raise kind(
                _UNUSABLE(file=str(path), why=_CAUSES.get(code) or cause_of(error))
            ) from None


def damaged(path: Path) -> DamagedError:
    return DamagedError(_UNUSABLE(file=str(path), why=_DAMAGED))


@contextmanager
def unpacking(path: Path) -> Iterator[None]:
    """For stored values: SQLite does not notice damage within one."""
    try:
        yield
    except DatabaseError:
        raise
    except (LookupError, TypeError, ValueError, zlib.error):
        raise damaged(path) from None


def _code_of(error: Exception) -> int:
    """Text that is no longer UTF-8 fails in Python, and so has no code of SQLite's."""
    usual = sqlite3.SQLITE_CORRUPT if isinstance(error, sqlite3.OperationalError) else 0
    return getattr(error, "sqlite_errorcode", usual) & 0xFF


def _statements(script: str) -> Iterator[str]:
    """`executescript` would end the transaction first."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """Of two processes that ask for this at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + _TIMEOUT
    while True:
        try:
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        except sqlite3.OperationalError as error:
            if _code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
