"""Telling a hand that was met before: in exports that overlap, or in another format."""

import zlib
from collections import defaultdict
from hashlib import blake2b
from typing import Final, NamedTuple, cast

from sidepot.game.hand import Hand
from sidepot.game.result import Result
from sidepot.history.records.clock import NO_DATE, played_at
from sidepot.history.records.record import Record, site_and_table
from sidepot.history.referee.audit import Audit

_DIGEST_SIZE: Final = 8
_TAG_SIZE: Final = 2
_BUCKETS: Final = 4096


class Mark(NamedTuple):
    """A digest is None where the record says too little for it."""

    name: bytes | None
    """Of the site, id, time and stacks, which every export from the room has alike."""
    play: bytes | None
    """Of the second, the stacks, the chips put in and the board, which outlast a conversion."""
    source: bytes
    """Short digests of the site and of the id."""


def mark_of(audit: Audit) -> Mark:
    """Of a sound hand."""
    record, result = cast(Record, audit.record), cast(Result, cast(Hand, audit.hand).result)
    (site, table), played = site_and_table(record), played_at(record.details)
    has_time = played is not None and "time" in record.details
    second, blind = played and played.timestamp(), record.setup.structure.big_blind
    # In big blinds, since formats differ in their decimals.
    stacks = [(stack << 16) // blind for stack in record.setup.stacks]
    name = play = None
    if site == "PokerNow" and not record.id.isdigit() and record.id:
        name = digest((site, record.id))  # its log and its JSON read the clock at different times
    elif record.id and (site or has_time):
        # Some rooms number the hands of each game from 1, so an id alone does not tell them apart.
        place = site or (table, sorted(record.names), record.tournament)
        name = digest((place, record.id, second, sorted(stacks)))
    if has_time and played != NO_DATE:
        paid = [(chips << 16) // blind for chips in result.paid]
        board = sorted(card or 0 for card in result.boards[0])
        play = digest((second, stacks, paid, list(map(int, board))))
    return Mark(name, play, _tag(site) + _tag(record.id))


def is_conversion(source: bytes, other: bytes) -> bool:
    """Of two hands with the same play: a program that converts one gives it a new site and id."""
    return source[:_TAG_SIZE] != other[:_TAG_SIZE] and source[_TAG_SIZE:] != other[_TAG_SIZE:]


def digest(facts: object) -> bytes:
    """An index stores these, so the facts must keep their form."""
    return blake2b(ascii(facts).encode(), digest_size=_DIGEST_SIZE).digest()


def _tag(text: str) -> bytes:
    return zlib.crc32(text.encode("utf-8", "replace")).to_bytes(4)[:_TAG_SIZE]


class Repeats:
    """Marks lie end to end in a few byte strings: a set would take eight times the memory."""

    def __init__(self) -> None:
        self.count = 0
        self._names: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._plays: defaultdict[int, bytearray] = defaultdict(bytearray)

    def is_new(self, mark: Mark) -> bool:
        name, play, source = mark
        if (name and name in self._names[_bucket(name)]) or (play and self._has_play(play, source)):
            self.count += 1
            return False
        if name:
            self._names[_bucket(name)] += name
        if play:
            self._plays[_bucket(play)] += play + source
        return True

    def _has_play(self, play: bytes, source: bytes) -> bool:
        after_each = bytes(self._plays[_bucket(play)]).split(play)[1:]
        return any(is_conversion(source, after[: len(source)]) for after in after_each)


def _bucket(digest: bytes) -> int:
    return int.from_bytes(digest[:2]) % _BUCKETS
