"""Reviews that are done, kept in SQLite. It is only a cache: a lost review is worked out again."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from sidepot.errors import SaveError
from sidepot.home import data_folder
from sidepot.phrase import Phrase

_UNUSABLE: Final = Phrase(
    "reviews cannot be kept in {file}: {why}. It is only a cache, and may be deleted",
    "не удаётся хранить разборы в {file}: {why}. Это лишь кэш, его можно удалить",
)


def usual_path() -> Path:
    return data_folder() / "reviews.db"


class ReviewStore:
    """Without a path, it is kept in memory."""

    def __init__(self, path: Path | None) -> None:
        self._name = str(path or ":memory:")
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._reporting():
            self._db = sqlite3.connect(self._name, timeout=30, isolation_level=None)
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS reviews (key BLOB PRIMARY KEY, review BLOB NOT NULL)"
            )

    def __contains__(self, key: bytes) -> bool:
        with self._reporting():
            return bool(self._db.execute("SELECT 1 FROM reviews WHERE key = ?", [key]).fetchone())

    def get(self, key: bytes) -> dict[str, Any] | None:
        with self._reporting():
            row = self._db.execute("SELECT review FROM reviews WHERE key = ?", [key]).fetchone()
            return json.loads(zlib.decompress(row[0])) if row else None

    def put(self, key: bytes, review: dict[str, Any]) -> None:
        with self._reporting():
            packed = zlib.compress(json.dumps(review).encode())
            self._db.execute("REPLACE INTO reviews VALUES (?, ?)", [key, packed])

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error) as error:
            raise SaveError(_UNUSABLE(file=self._name, why=str(error))) from None
