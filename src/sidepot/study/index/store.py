"""Reading and writing the hands of an index."""

import json
import re
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from sidepot.cards import DECK, Card
from sidepot.history.files.batches import BATCH
from sidepot.history.files.parts import Part
from sidepot.history.referee.audit import Audit
from sidepot.history.repeats.fingerprints import Fingerprint, Fingerprints
from sidepot.history.repeats.merging import merged
from sidepot.history.seats import Game
from sidepot.study.index.database import SCHEMA, open_database
from sidepot.study.index.packing import (
    Block,
    PackedHand,
    compressed,
    count_hands,
    decompressed,
    game_key,
    joined_rows,
    moved_to,
    part_from,
    rows_by_place,
    seats_taken_by,
    stored_form,
)
from sidepot.system.databases import damaged, unpacking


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
        self._db = open_database(path)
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

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read is of one moment, whatever another process adds meanwhile."""
        with SCHEMA.explained(self.path), self._db:
            self._db.execute("BEGIN")
            yield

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

    def block_sizes(self) -> list[tuple[int, int]]:
        """Each block's first number, and how many hands it has, less the removed ones."""
        with unpacking(self.path):
            stored = self.query("SELECT first, hands FROM blocks ORDER BY first")
            return [(first, int(hands)) for first, hands in stored]

    def add(self, block: Block, added: int, *, in_last_block: bool = False) -> list[int]:
        """While `writing`: stores the hands that are new, and gives every hand's number.

        A new hand's is `end` plus its place. A repeat has that of its first copy.
        A few hands can go `in_last_block`, since a block for each hand would be slow to read.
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
            last = self._last_block(first) if in_last_block else None
            if last and last[1] + len(block.hands) <= BATCH:
                self._extend(last[0], block, new)
            else:
                self._put_rows(first, len(block.hands), own, others)
                texts = first, block.labels, block.texts, added
                db.execute("INSERT INTO texts VALUES (?, ?, ?, ?)", texts)
            self.put_keys(new, block.games)
            self.count_regulars({n: seats_taken_by(n, own + others) for n in block.regulars})
        return numbers

    def block_of(self, hand: int) -> StoredBlock:
        with unpacking(self.path):
            first, size = self._block_at(hand)
            [(_, own)], [(_, others)] = (
                self.rows(own=own, firsts=[first]) for own in (True, False)
            )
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

    def rows(
        self, *, own: bool, firsts: Sequence[int] | None = None
    ) -> Iterator[tuple[int, bytes]]:
        """Each block's first number, and its rows of the histories' own seats or of the others."""
        table, column, kind = ("blocks", "own", "own") if own else ("others", "rows", "others")
        sql = (
            f"SELECT first, {table}.{column}, checksums.{kind} "
            f"FROM checksums LEFT JOIN {table} USING (first)"
        )
        if firsts is not None:
            sql += " WHERE first IN (SELECT value FROM json_each(?))"
        with SCHEMA.explained(self.path):
            for each, rows, checksum in self._db.execute(
                sql, () if firsts is None else (json.dumps(firsts),)
            ):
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

    def labels(self, hands: Iterable[int]) -> dict[int, tuple[str, tuple[Card | None, ...]]]:
        """Each one's id and board."""
        found = {}
        with unpacking(self.path):
            for first, numbers in groupby(sorted(hands), self.first_in_block):
                labels = json.loads(self._texts("labels", first)[0])
                for hand in numbers:
                    id, board = labels[hand - first]
                    found[hand] = id, tuple(None if card is None else DECK[card] for card in board)
        return found

    def audit(self, hand: int) -> Audit:
        """Raises `LookupError` if there is no such hand."""
        return hand_of(next(self._copies([hand])))

    def text(self, hand: int) -> Part:
        return next(self.texts([hand]))

    def texts(self, hands: Iterable[int]) -> Iterator[Part]:
        """Of each hand, the latest copy that is not cut off."""
        for copies in self._copies(hands):
            texts = [copy.part.content.strip() for copy in copies]
            whole = [
                copy
                for copy, text in zip(copies, texts, strict=True)
                if not any(other != text and other.startswith(text) for other in texts)
            ]
            yield max(whole, key=lambda copy: copy.added).part

    def numbers_of(self, digests: Iterable[str]) -> dict[str, int]:
        """Of the hands that have these fingerprints, in hex."""
        with unpacking(self.path):
            return {
                digest: hand
                for digest in digests
                for (hand,) in self.query(
                    "SELECT hand FROM marks WHERE digest = ? LIMIT 1", bytes.fromhex(digest)
                )
            }

    def removed_among(self, hands: Iterable[int]) -> set[int]:
        sql = "SELECT hand FROM removed WHERE hand IN (SELECT value FROM json_each(?))"
        return {hand for (hand,) in self.query(sql, json.dumps(list(hands)))}

    def first_in_block(self, hand: int) -> int:
        """Raises `LookupError` if there is no such hand."""
        return self._block_at(hand)[0]

    def _copies(self, hands: Iterable[int]) -> Iterator[list[Copy]]:
        for first, numbers in groupby(hands, self.first_in_block):
            with unpacking(self.path):
                texts = decompressed(self._texts("texts", first)[0])
            for hand in numbers:
                with unpacking(self.path):
                    stored = self.query("SELECT texts FROM copies WHERE hand = ?", hand)
                    first_copy = Copy(part_from(texts[hand - first]), 0)
                    copies = _copies_in(stored[0][0]) if stored else [first_copy]
                yield copies

    def _extend(self, first: int, more: Block, new: Mapping[int, PackedHand]) -> None:
        block = self.block_of(first)
        with unpacking(self.path):
            texts = decompressed(self._texts("texts", first)[0]) + decompressed(more.texts)
        for number, hand in new.items():
            place = number - first
            block.own[place] = moved_to(place, hand.own)
            block.others[place] = moved_to(place, hand.others)
        self._put_rows(first, len(texts), joined_rows(block.own), joined_rows(block.others))
        labels = json.dumps(block.labels + json.loads(more.labels))
        sql = "UPDATE texts SET labels = ?, texts = ? WHERE first = ?"
        self._db.execute(sql, (labels, compressed(texts), first))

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
        self._db.execute(
            "INSERT INTO blocks (first, size, hands, own) VALUES (?1, ?2, ?3, ?4)"
            "ON CONFLICT (first) DO UPDATE SET size = ?2, hands = ?3, own = ?4",
            (first, size, count_hands(own, others), own),
        )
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
