"""The index's file. docs/study.md describes it."""

import json
import re
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, NamedTuple

from sidepot.cards import DECK, Card
from sidepot.history.files.parts import Part
from sidepot.history.referee.audit import Audit
from sidepot.history.repeats.fingerprints import Fingerprint, Fingerprints
from sidepot.history.repeats.merging import merged
from sidepot.history.seats import Game
from sidepot.study.index.packing import (
    Block,
    PackedHand,
    compressed,
    decompressed,
    first_checksum,
    game_key,
    joined_rows,
    part_from,
    rows_by_place,
    seats_taken_by,
    stored_form,
)
from sidepot.system.databases import Schema, damaged, unpacking

SCHEMA: Final = Schema(
    int.from_bytes(b"SidI"),
    (
        """
        CREATE TABLE blocks (first INTEGER PRIMARY KEY, size INTEGER NOT NULL, own BLOB NOT NULL);
        CREATE TABLE others (first INTEGER PRIMARY KEY, rows BLOB NOT NULL);
        CREATE TABLE texts (first INTEGER PRIMARY KEY, labels TEXT NOT NULL, texts BLOB NOT NULL);
        CREATE TABLE marks (
            digest BLOB, source BLOB, hand INTEGER NOT NULL, PRIMARY KEY (digest, source)
        ) WITHOUT ROWID;
        CREATE TABLE games (key INTEGER PRIMARY KEY, game TEXT NOT NULL);
        CREATE TABLE regulars (name TEXT PRIMARY KEY, hands INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE files (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
        CREATE TABLE reviewed (
            hand INTEGER, seat INTEGER, loss_bb REAL NOT NULL, PRIMARY KEY (hand, seat)
        ) WITHOUT ROWID;
        CREATE TABLE losses (
            hand INTEGER, at INTEGER, seat INTEGER NOT NULL, street TEXT NOT NULL,
            kind TEXT NOT NULL, verdict TEXT NOT NULL, loss_bb REAL NOT NULL,
            streak INTEGER NOT NULL DEFAULT 0, due REAL NOT NULL DEFAULT 0, PRIMARY KEY (hand, at)
        ) WITHOUT ROWID;
        """,
        """
        ALTER TABLE texts ADD COLUMN added INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE copies (hand INTEGER PRIMARY KEY, texts BLOB NOT NULL);
        CREATE TABLE revision (number INTEGER NOT NULL);
        INSERT INTO revision VALUES (0);
        CREATE TABLE checksums (first INTEGER PRIMARY KEY, own INTEGER, others INTEGER);
        INSERT INTO checksums
            SELECT first, first_checksum(CAST(own AS BLOB)), first_checksum(CAST(rows AS BLOB))
            FROM blocks LEFT JOIN others USING (first);
        """,
        "ALTER TABLE losses ADD COLUMN move TEXT NOT NULL DEFAULT '';",
    ),
)


class Copy(NamedTuple):
    part: Part
    added: int
    """The index's revision when the adding that brought it began."""


class StoredBlock(NamedTuple):
    """A block that is opened to be changed. All is by a hand's place in it."""

    first: int
    own: dict[int, bytes]
    others: dict[int, bytes]
    labels: list[Any]
    copies: list[list[Copy]]


def hand_of(copies: Sequence[Copy]) -> Audit:
    return merged([copy.part for copy in copies], None, [copy.added for copy in copies])


class Index:
    """Hands are numbered from 1 as they are added. Several processes may use one file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = SCHEMA.open_shared(path, {"first_checksum": first_checksum})
        self.query("PRAGMA cache_size = -16000")

    def close(self) -> None:
        self._db.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        with SCHEMA.explained(self.path):
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is kept, or none."""
        with SCHEMA.explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    @property
    def end(self) -> int:
        """The number of the next hand."""
        return sum(self._last_block(sys.maxsize) or (1,))

    @property
    def revision(self) -> int:
        """It rises whenever hands are added or replaced."""
        with unpacking(self.path):
            return int(self.query("SELECT number FROM revision")[0][0])

    def next_revision(self) -> int:
        self.query("UPDATE revision SET number = number + 1")
        return self.revision

    @property
    def has_own_seats(self) -> bool:
        return bool(self.query("SELECT 1 FROM blocks WHERE length(own) LIMIT 1"))

    def add(self, block: Block, added: int) -> list[int]:
        """While `writing`: stores the hands that are new, and gives every hand's number.

        A new hand's is `end` plus its place. A repeat has that of its first copy.
        """
        first, db = self.end, self._db
        fingerprints = self._fingerprints_like(block.hands)
        numbers = [
            fingerprints.number(hand.fingerprint, first + at) for at, hand in enumerate(block.hands)
        ]
        new = {first + at: h for at, h in enumerate(block.hands) if numbers[at] == first + at}
        if new:
            own = b"".join(hand.own for hand in new.values())
            others = b"".join(hand.others for hand in new.values())
            self._put_rows(first, len(block.hands), own, others)
            db.execute(
                "INSERT INTO texts VALUES (?, ?, ?, ?)", (first, block.labels, block.texts, added)
            )
            self.put_keys(new, block.games)
            self.count_regulars({n: seats_taken_by(n, own + others) for n in block.regulars})
        return numbers

    def block_of(self, hand: int) -> StoredBlock:
        with unpacking(self.path):
            first, size = self._block_at(hand)
            [(_, own)], [(_, others)] = (self.rows(own=own, first=first) for own in (True, False))
            labels, texts, added = self._texts("labels, texts, added", first)
            later = self.query(
                "SELECT * FROM copies WHERE hand >= ?1 AND hand < ?1 + ?2", first, size
            )
            copies = [[Copy(part_from(text), int(added))] for text in decompressed(texts)]
            for number, stored in later:
                copies[number - first] = _copies_in(stored)
            by_place = rows_by_place(own), rows_by_place(others)
            return StoredBlock(first, *by_place, json.loads(labels), copies)

    def put_block(self, block: StoredBlock) -> None:
        """Its rows and labels."""
        own, others = joined_rows(block.own), joined_rows(block.others)
        self._put_rows(block.first, len(block.copies), own, others)
        sql = "UPDATE texts SET labels = ? WHERE first = ?"
        self._db.execute(sql, (json.dumps(block.labels), block.first))

    def put_copies(self, hand: int, copies: Iterable[Copy]) -> None:
        texts = compressed([(stored_form(part), added) for part, added in copies])
        self._db.execute("REPLACE INTO copies VALUES (?, ?)", (hand, texts))

    def put_keys(self, hands: Mapping[int, PackedHand], games: Mapping[int, Game]) -> None:
        """The hands' fingerprints, and their games."""
        fingerprints = [
            (*fingerprint, number)
            for number, hand in hands.items()
            for fingerprint in _stored(hand.fingerprint)
        ]
        self._db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?, ?)", fingerprints)
        stored = [(key, json.dumps(game)) for key, game in games.items()]
        self._db.executemany("INSERT OR IGNORE INTO games VALUES (?, ?)", stored)

    def count_regulars(self, more: Mapping[str, int]) -> None:
        counts = [(json.dumps(name), count) for name, count in more.items()]
        self._db.executemany(
            "INSERT INTO regulars VALUES (?, ?)"
            "ON CONFLICT (name) DO UPDATE SET hands = hands + excluded.hands",
            counts,
        )
        gone = [(name,) for name, count in counts if count <= 0]
        self._db.executemany("DELETE FROM regulars WHERE name = ? AND hands <= 0", gone)

    def is_regular(self, name: str) -> bool:
        return bool(self.query("SELECT 1 FROM regulars WHERE name = ?", json.dumps(name)))

    def has_read(self, stamp: str) -> bool:
        return bool(self.query("SELECT 1 FROM files WHERE stamp = ?", stamp))

    def stamps(self) -> list[list[Any]]:
        with unpacking(self.path):
            return [list(json.loads(stamp)) for (stamp,) in self.query("SELECT stamp FROM files")]

    def mark_read(self, stamps: Sequence[str], failed: Sequence[str] = ()) -> None:
        """A stamp is a JSON list that begins with its file, whose earlier stamps then go.

        A file that `failed` is left with none.
        """
        with self.writing() as db:
            for stamp in [*stamps, *failed]:
                file = json.dumps(json.loads(stamp)[:1]).removesuffix("]")
                db.execute("DELETE FROM files WHERE stamp BETWEEN ? AND ?", (file, f"{file}~"))
            db.executemany("INSERT OR IGNORE INTO files VALUES (?)", zip(stamps))

    def rows(self, *, own: bool, first: int | None = None) -> Iterator[tuple[int, bytes]]:
        """Each block's first number, and its rows of the histories' own seats or of the others."""
        table, column, kind = ("blocks", "own", "own") if own else ("others", "rows", "others")
        sql = (
            f"SELECT first, {table}.{column}, checksums.{kind} "
            f"FROM checksums LEFT JOIN {table} USING (first) WHERE first BETWEEN ? AND ?"
        )
        with SCHEMA.explained(self.path):
            for each, rows, checksum in self._db.execute(sql, (first or 1, first or sys.maxsize)):
                if not isinstance(rows, bytes) or zlib.crc32(rows) != checksum:
                    raise damaged(self.path)
                yield each, rows

    def games(self) -> Mapping[int, Game]:
        """By their keys, in rising order."""
        stored = self.query("SELECT key, game FROM games ORDER BY key")
        with unpacking(self.path):
            games = {key: Game(*json.loads(game)) for key, game in stored}
            if any(key != game_key(game) for key, game in games.items()):
                raise damaged(self.path)
        return games

    def regulars(self, most: int) -> list[str]:
        """Names that are worth offering, the commonest first. -1 gives all."""
        found = self.query("SELECT name FROM regulars ORDER BY hands DESC, name LIMIT ?", most)
        with unpacking(self.path):
            return [str(json.loads(name)) for (name,) in found]

    def spellings(self, name: str) -> set[str]:
        """The players' names that are this one but for letter case, and perhaps other words."""
        if found := {each for each in self.regulars(-1) if each.casefold() == name.casefold()}:
            return found
        alike = re.compile(re.escape(name), re.IGNORECASE)
        with SCHEMA.explained(self.path), unpacking(self.path):
            sql = "SELECT texts FROM texts UNION ALL SELECT texts FROM copies"
            for (texts,) in self._db.execute(sql):
                found.update(alike.findall(json.dumps(decompressed(texts), ensure_ascii=False)))
        return found

    def label(self, hand: int) -> tuple[str, tuple[Card | None, ...]]:
        """Its id and its board."""
        with unpacking(self.path):
            first, _ = self._block_at(hand)
            id, board = json.loads(self._texts("labels", first)[0])[hand - first]
            return id, tuple(None if card is None else DECK[card] for card in board)

    def audit(self, hand: int) -> Audit:
        """Raises `LookupError` if there is no such hand."""
        first, _ = self._block_at(hand)
        with unpacking(self.path):
            if stored := self.query("SELECT texts FROM copies WHERE hand = ?", hand):
                copies = _copies_in(stored[0][0])
            else:
                text = decompressed(self._texts("texts", first)[0])[hand - first]
                copies = [Copy(part_from(text), 0)]
        return hand_of(copies)

    def _block_at(self, hand: int) -> tuple[int, int]:
        if (block := self._last_block(hand)) is None or hand >= sum(block):
            raise LookupError(hand)
        return block

    def _last_block(self, up_to: int) -> tuple[int, int] | None:
        """Its first number and its size."""
        latest = "SELECT first, size FROM blocks WHERE first <= ? ORDER BY first DESC LIMIT 1"
        for first, size in self.query(latest, up_to):
            if not isinstance(size, int) or size < 1:
                raise damaged(self.path)
            return first, size
        return None

    def _texts(self, columns: str, first: int) -> Any:
        return self.query(f"SELECT {columns} FROM texts WHERE first = ?", first)[0]

    def _put_rows(self, first: int, size: int, own: bytes, others: bytes) -> None:
        checksums = first, zlib.crc32(own), zlib.crc32(others)
        self._db.execute("REPLACE INTO blocks VALUES (?, ?, ?)", (first, size, own))
        self._db.execute("REPLACE INTO others VALUES (?, ?)", (first, others))
        self._db.execute("REPLACE INTO checksums VALUES (?, ?, ?)", checksums)
        self.next_revision()

    def _fingerprints_like(self, hands: Sequence[PackedHand]) -> Fingerprints:
        """Only the stored fingerprints that could match are brought into memory."""
        digests = [digest for hand in hands for digest, _ in _stored(hand.fingerprint)]
        fingerprints, among = Fingerprints(), ",".join("?" * len(digests))
        stored = self.query(f"SELECT * FROM marks WHERE digest IN ({among})", *digests)
        with unpacking(self.path):
            for digest, source, number in stored:
                fingerprint = (
                    Fingerprint(None, digest, source) if source else Fingerprint(digest, None, b"")
                )
                fingerprints.note(fingerprint, int(number))
        return fingerprints


def _copies_in(stored: bytes) -> list[Copy]:
    return [Copy(part_from(text), added) for text, added in decompressed(stored)]


def _stored(fingerprint: Fingerprint) -> Iterator[tuple[bytes, bytes]]:
    if fingerprint.name:
        yield fingerprint.name, b""
    if fingerprint.play:
        yield fingerprint.play, fingerprint.source
