"""The index's file: its schema, its upgrades, and damage. docs/study-index.md describes it."""

import sqlite3
from pathlib import Path
from typing import Final

from sidepot.language.phrase import Message, Phrase
from sidepot.study.index.packing import (
    count_hands,
    first_checksum,
    widened,
    widened_checksum,
)
from sidepot.system.databases import DamagedError, Schema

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
        """
        ALTER TABLE losses ADD COLUMN move TEXT NOT NULL DEFAULT '';
        ALTER TABLE reviewed ADD COLUMN method TEXT NOT NULL DEFAULT '';
        UPDATE checksums SET
            own = widened_checksum(
                (SELECT CAST(own AS BLOB) FROM blocks WHERE first = checksums.first), own
            ),
            others = widened_checksum(
                (SELECT CAST(rows AS BLOB) FROM others WHERE first = checksums.first), others
            );
        UPDATE others SET rows = widened(CAST(rows AS BLOB));
        CREATE TABLE wider (
            first INTEGER PRIMARY KEY, size INTEGER NOT NULL, hands INTEGER NOT NULL,
            lacks_rake INTEGER NOT NULL DEFAULT 0, own BLOB NOT NULL
        );
        INSERT INTO wider
            SELECT first, size, count_hands(widened(CAST(own AS BLOB)), CAST(rows AS BLOB)), 1,
                widened(CAST(own AS BLOB))
            FROM blocks LEFT JOIN others USING (first);
        DROP TABLE blocks;
        ALTER TABLE wider RENAME TO blocks;
        CREATE TABLE imports (
            number INTEGER PRIMARY KEY, origin TEXT NOT NULL UNIQUE, time INTEGER NOT NULL,
            is_removed INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE brought (
            import INTEGER, last INTEGER, first INTEGER NOT NULL, PRIMARY KEY (import, last)
        ) WITHOUT ROWID;
        INSERT INTO imports SELECT 1, '["earlier", "", ""]', 0, 0 FROM blocks LIMIT 1;
        INSERT INTO brought SELECT 1, max(hand), min(hand) FROM (
            SELECT hand, hand - row_number() OVER (ORDER BY hand) AS run
            FROM (SELECT DISTINCT hand FROM marks)
        ) GROUP BY run;
        CREATE TABLE removed (hand INTEGER PRIMARY KEY);
        CREATE TABLE pasted (hand INTEGER PRIMARY KEY);
        CREATE TABLE personal (
            kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key)
        ) WITHOUT ROWID;
        CREATE TABLE tournament_reports (
            site TEXT, id TEXT, report TEXT, added INTEGER NOT NULL,
            PRIMARY KEY (site, id, report, added)
        ) WITHOUT ROWID;
        CREATE TABLE removed_reports AS SELECT * FROM tournament_reports;
        CREATE TABLE tournament_reviews (
            site TEXT, id TEXT, hand INTEGER, prizes TEXT NOT NULL, PRIMARY KEY (site, id, hand)
        ) WITHOUT ROWID;
        """,
        """
        ALTER TABLE tournament_reports ADD COLUMN of_hands INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE removed_reports ADD COLUMN of_hands INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX removed_reports_by_tournament ON removed_reports (site, id);
        CREATE TABLE tournament_hands (
            hand INTEGER PRIMARY KEY, site TEXT NOT NULL, id TEXT NOT NULL, hand_id TEXT NOT NULL
        );
        """,
    ),
)
_FOR_UPGRADES: Final = first_checksum, widened, widened_checksum, count_hands
_OF_INDEX: Final = Phrase(
    "{fault}. Move it away and add your files again: a new index takes your notes, names and "
    "watched folders from the copy beside it"
)
_OF_OTHER: Final = Phrase("{fault}. Move it away to go on without it")


def open_database(path: Path) -> sqlite3.Connection:
    return SCHEMA.open_shared(path, {each.__name__: each for each in _FOR_UPGRADES})


def with_advice(error: DamagedError, index: Path) -> DamagedError:
    fault = error.cause
    is_index = isinstance(fault, Message) and fault.facts["file"] == str(index)
    return DamagedError((_OF_INDEX if is_index else _OF_OTHER)(fault=fault))
