"""Reviews that are done, kept in SQLite. It is only a cache: a lost review is worked out again."""

import json
import logging
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from sidepot.language.phrase import Fact, Phrase
from sidepot.system.databases import DamagedError, DatabaseError, Schema, unpacking
from sidepot.system.home import data_folder

# Release 2 made this table, and gave the file neither a mark nor a version.
_SCHEMA: Final = Schema(
    0, ("CREATE TABLE IF NOT EXISTS reviews (key BLOB PRIMARY KEY, review BLOB NOT NULL);",)
)
_NOT_KEPT: Final = Phrase("{why}. It is only a cache, and reviews go on without it.")


def usual_path() -> Path:
    return data_folder() / "reviews.db"


def _log(trouble: Fact) -> None:
    logging.getLogger("sidepot").warning("%s", trouble.say("en"))


class ReviewStore:
    """It never raises. A damaged file is begun anew, and `warn` is told once of other trouble."""

    def __init__(self, path: Path, warn: Callable[[Fact], object] = _log) -> None:
        self._path, self._warn = path, warn
        self._db: sqlite3.Connection | None = None
        self._has_warned = False

    def __contains__(self, key: bytes) -> bool:
        return bool(self._query("SELECT 1 FROM reviews WHERE key = ?", key))

    def get(self, key: bytes) -> dict[str, Any] | None:
        for (packed,) in self._query("SELECT review FROM reviews WHERE key = ?", key) or ():
            with suppress(DamagedError), unpacking(self._path):
                return dict(json.loads(zlib.decompress(packed)))
        return None

    def put(self, key: bytes, review: dict[str, Any]) -> bool:
        """Whether it was kept."""
        packed = zlib.compress(json.dumps(review).encode())
        return self._query("REPLACE INTO reviews VALUES (?, ?)", key, packed) is not None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _query(self, sql: str, *values: object) -> list[Any] | None:
        try:
            with _SCHEMA.explained(self._path):
                try:
                    return self._execute(sql, values)
                except DamagedError:
                    self.close()
                    for suffix in "-wal", "-shm", "":
                        Path(f"{self._path}{suffix}").unlink(missing_ok=True)
                    return self._execute(sql, values)
        except DatabaseError as error:
            if not self._has_warned:
                self._has_warned = True
                self._warn(_NOT_KEPT(why=error.cause))
            return None

    def _execute(self, sql: str, values: tuple[object, ...]) -> list[Any]:
        self._db = self._db or _SCHEMA.open_shared(self._path)
        with _SCHEMA.explained(self._path):
            return self._db.execute(sql, values).fetchall()
