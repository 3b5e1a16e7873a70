"""What the user wrote or chose: notes, names, watched folders and tournaments' prizes.

No hand history could bring these back, so a copy lies beside the index, and a new index takes it.
"""

import json
import os
import re
from contextlib import suppress
from typing import Any, Final, Literal, TypeAlias

from sidepot.language.phrase import Phrase
from sidepot.study.index.database import SCHEMA
from sidepot.study.index.store import Index
from sidepot.system.databases import DamagedError, DatabaseError, damaged, unpacking

Kind: TypeAlias = Literal["hand", "player", "names", "folder", "prizes"]
COPY_SUFFIX: Final = ".notes.json"
_VERSION: Final = 1
_NEWER: Final = Phrase(
    "{file} has format version {theirs}, and this Sidepot reads version {ours}: "
    "it needs a newer Sidepot"
)


def entry_in(index: Index, kind: Kind, key: str) -> Any:
    """None if there is none."""
    stored = index.query(
        "SELECT value FROM personal WHERE (kind, key) = (?, ?)", kind, json.dumps(key)
    )
    with unpacking(index.path):
        return json.loads(stored[0][0]) if stored else None


class Personal:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._copy = index.path.with_name(index.path.name + COPY_SUFFIX)
        if not index.query("SELECT 1 FROM personal LIMIT 1") and (entries := self._read_copy()):
            with index.writing() as db:
                db.executemany("INSERT OR IGNORE INTO personal VALUES (?, ?, ?)", entries)

    def all(self, kind: Kind) -> dict[str, Any]:
        stored = self._index.query("SELECT key, value FROM personal WHERE kind = ?", kind)
        with unpacking(self._index.path):
            return {json.loads(key): json.loads(value) for key, value in stored}

    def put(self, kind: Kind, key: str, value: object) -> None:
        """None removes the entry. It is kept in both files, or in neither."""
        with suppress(DamagedError):  # the index makes a damaged copy anew, but never a newer one
            self._read_copy()
        with self._index.writing() as db:
            db.execute("DELETE FROM personal WHERE kind = ? AND key = ?", (kind, json.dumps(key)))
            if value is not None:
                entry = kind, json.dumps(key), json.dumps(value)
                db.execute("INSERT INTO personal VALUES (?, ?, ?)", entry)
            if kind == "names":
                self._index.next_revision()
            self._write_copy()

    def _read_copy(self) -> list[tuple[str, str, str]]:
        with SCHEMA.explained(self._copy), suppress(FileNotFoundError), unpacking(self._copy):
            copy = json.loads(self._copy.read_bytes())
            if (version := copy["version"]) > _VERSION:
                raise DatabaseError(_NEWER(file=str(self._copy), theirs=version, ours=_VERSION))
            if not all(map(_is_entry, entries := list(copy["entries"]))):
                raise damaged(self._copy)
            return [(kind, json.dumps(key), json.dumps(value)) for kind, key, value in entries]
        return []

    def _write_copy(self) -> None:
        stored = self._index.query("SELECT * FROM personal")
        with unpacking(self._index.path):
            entries = [(kind, json.loads(key), json.loads(value)) for kind, key, value in stored]
        text = json.dumps({"version": _VERSION, "entries": entries}, ensure_ascii=False, indent=1)
        draft = self._copy.with_suffix(".new")
        with SCHEMA.explained(self._copy):
            try:
                draft.touch(0o600)
                with draft.open("wb") as file:
                    file.write(text.encode("utf-8", "backslashreplace"))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._copy)
            finally:
                draft.unlink(missing_ok=True)


def _is_entry(entry: object) -> bool:
    """A wrong one would stay in the index, and spoil every screen that shows its kind."""
    match entry:
        case ["hand", str(key), _] if not re.fullmatch("([0-9a-f]{2})*", key):
            return False
        case ["hand" | "player", str(), {"text": str(), "tags": list(words)}] | [
            "names",
            str(),
            list(words),
        ]:
            return all(isinstance(word, str) for word in words)
        case ["prizes", str(), {"chips": int(), "players": int(), "prizes": list(prizes)}]:
            return all(type(prize) is float and prize >= 0 for prize in prizes)
        case ["folder", str(path), {"encoding": str() | None}]:
            return "\0" not in path
    return False
