"""What Sidepot's SQLite files share: a mark and a version, upgrades, and errors in words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NamedTuple

from sidepot.errors import SaveError
from sidepot.phrase import Phrase
from sidepot.words.system import cause_of

_UNUSABLE: Final = Phrase("{file} cannot be used: {why}", "не удаётся использовать {file}: {why}")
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


class DatabaseError(SaveError):
    pass


class Schema(NamedTuple):
    application: int
    upgrades: tuple[str, ...]
    """Each script makes the next version from the one before. A new database runs them all."""
    in_use: Phrase
    """Says that another process holds the `{file}`."""

    def version_of(self, db: sqlite3.Connection) -> int:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            return 0
        [(application,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        if application != self.application:
            raise DatabaseError(_FOREIGN)
        if version > len(self.upgrades):
            raise DatabaseError(_NEWER(theirs=version, ours=len(self.upgrades)))
        return int(version)

    def upgrade(self, db: sqlite3.Connection) -> None:
        if scripts := "".join(self.upgrades[self.version_of(db) :]):
            db.executescript(
                f"BEGIN EXCLUSIVE; {scripts} PRAGMA application_id = {self.application};"
                f"PRAGMA user_version = {len(self.upgrades)}; COMMIT"
            )

    @contextmanager
    def explained(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (DatabaseError, OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_BUSY:
                raise DatabaseError(self.in_use(file=str(path))) from None
            why = _CAUSES.get(code) or cause_of(error)
            raise DatabaseError(_UNUSABLE(file=str(path), why=why)) from None
