"""The index's file. docs/study.md describes it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Final

from sidepot.cards import DECK, Card
from sidepot.databases import Schema
from sidepot.history.referee.audit import Audit, audit_entry
from sidepot.history.repeats import Mark, Repeats
from sidepot.history.seats import Game
from sidepot.phrase import Phrase
from sidepot.study.index.packing import Block, PackedHand, part_in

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
    ),
    Phrase("{file} is busy: try again in a moment", "файл {file} занят: повторите чуть позже"),
)
_PATIENCE: Final = 30


class Index:
    """Hands are numbered from 1 as they are added. Several processes may use one file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with SCHEMA.explained(path), ExitStack() as opened:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            db = sqlite3.connect(
                path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
            self._db = opened.enter_context(closing(db))
            SCHEMA.version_of(db)
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000"
            )
            SCHEMA.upgrade(db)
            opened.pop_all()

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
        """The number of the next hand. It changes whenever hands are added."""
        last = self.query("SELECT first + size FROM blocks ORDER BY first DESC LIMIT 1")
        return int(last[0][0]) if last else 1

    @property
    def has_own_seats(self) -> bool:
        return bool(self.query("SELECT 1 FROM blocks WHERE length(own) LIMIT 1"))

    def add(self, blocks: Iterable[Block]) -> int:
        """How many of their hands were new."""
        added = 0
        with self.writing() as db:
            for block in blocks:
                if not (new := self._new_hands(block.hands)):
                    continue
                first, hands = self.end, new.values()
                own, others = b"".join(h.own for h in hands), b"".join(h.others for h in hands)
                db.execute("INSERT INTO blocks VALUES (?, ?, ?)", (first, len(block.hands), own))
                db.execute("INSERT INTO others VALUES (?, ?)", (first, others))
                db.execute("INSERT INTO texts VALUES (?, ?, ?)", (first, block.labels, block.texts))
                marks = [(*mark, first + at) for at, h in new.items() for mark in _stored(h.mark)]
                db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?, ?)", marks)
                games = [(key, json.dumps(game)) for key, game in block.games.items()]
                db.executemany("INSERT OR IGNORE INTO games VALUES (?, ?)", games)
                db.executemany(
                    "INSERT INTO regulars VALUES (?, ?)"
                    "ON CONFLICT (name) DO UPDATE SET hands = hands + excluded.hands",
                    [(json.dumps(name), count) for name, count in block.regulars],
                )
                added += len(new)
        return added

    def number_of(self, mark: Mark) -> int:
        """Of a hand that was added, or that was met before."""
        sql = "SELECT hand FROM marks WHERE digest = ?"
        return int(next(row for digest, _ in _stored(mark) for row in self.query(sql, digest))[0])

    def has_read(self, stamp: str) -> bool:
        return bool(self.query("SELECT 1 FROM files WHERE stamp = ?", stamp))

    def mark_read(self, stamps: Iterable[str]) -> None:
        with self.writing() as db:
            db.executemany("INSERT OR IGNORE INTO files VALUES (?)", zip(stamps))

    def rows(self, *, own: bool) -> Iterator[tuple[int, bytes]]:
        """Each block's first number, and its rows of the histories' own seats or of the others."""
        with SCHEMA.explained(self.path):
            yield from self._db.execute(
                "SELECT first, own FROM blocks" if own else "SELECT first, rows FROM others"
            )

    def games(self) -> Mapping[int, Game]:
        """By their keys, in rising order."""
        stored = self.query("SELECT key, game FROM games ORDER BY key")
        return {key: Game(*json.loads(game)) for key, game in stored}

    def regulars(self, most: int) -> list[str]:
        """Names that are worth offering, the commonest first."""
        found = self.query("SELECT name FROM regulars ORDER BY hands DESC, name LIMIT ?", most)
        return [json.loads(name) for (name,) in found]

    def label(self, hand: int) -> tuple[str, tuple[Card | None, ...]]:
        """Its id and its board."""
        place, labels = self._in_block("labels", hand)
        id, board = json.loads(labels)[place]
        return id, tuple(None if card is None else DECK[card] for card in board)

    def audit(self, hand: int) -> Audit:
        """Raises `LookupError` if there is no such hand."""
        place, texts = self._in_block("texts", hand)
        return audit_entry(part_in(texts, place).read())

    def _in_block(self, column: str, hand: int) -> tuple[int, Any]:
        latest = f"SELECT first, {column} FROM texts WHERE first <= ? ORDER BY first DESC LIMIT 1"
        first, stored = self.query(latest, hand)[0]
        return hand - first, stored

    def _new_hands(self, hands: Sequence[PackedHand]) -> dict[int, PackedHand]:
        """By their places. Only the stored marks that could match are brought into memory."""
        digests = [digest for hand in hands for digest, _ in _stored(hand.mark)]
        repeats, among = Repeats(), ",".join("?" * len(digests))
        sql = f"SELECT digest, source FROM marks WHERE digest IN ({among})"
        for digest, source in self.query(sql, *digests):
            repeats.is_new(Mark(None, digest, source) if source else Mark(digest, None, b""))
        return {place: hand for place, hand in enumerate(hands) if repeats.is_new(hand.mark)}


def _stored(mark: Mark) -> Iterator[tuple[bytes, bytes]]:
    if mark.name:
        yield mark.name, b""
    if mark.play:
        yield mark.play, mark.source
