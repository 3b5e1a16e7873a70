"""Telling a hand that was met before, as in exports that overlap."""

from collections import defaultdict
from hashlib import blake2b
from typing import Final

from sidepot.history.records.clock import played_at
from sidepot.history.records.record import Record, site_and_table

_MARK_SIZE: Final = 10
_BUCKETS: Final = 4096


def mark_of(record: Record) -> bytes | None:
    """The same for every copy of a hand, whoever exported it. None if nothing tells the hand."""
    (site, table), played = site_and_table(record), played_at(record.details)
    if not record.id or not (site or (played and "time" in record.details)):
        return None
    # Some rooms number the hands of each game from 1, so an id alone does not tell them apart.
    place = site or (table, sorted(record.names), record.tournament)
    facts = place, record.id, played, sorted(record.setup.stacks)
    return blake2b(ascii(facts).encode(), digest_size=_MARK_SIZE).digest()


class Repeats:
    """Marks lie end to end in a few byte strings: a set would take eight times the memory."""

    def __init__(self) -> None:
        self.count = 0
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def is_new(self, mark: bytes | None) -> bool:
        if mark is None:
            return True
        bucket = self._buckets[int.from_bytes(mark[:2]) % _BUCKETS]
        if mark in bucket:
            self.count += 1
            return False
        bucket += mark
        return True
