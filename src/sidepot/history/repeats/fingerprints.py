"""Recognising a hand that was met before."""

import zlib
from collections import defaultdict
from hashlib import blake2b
from typing import Final, NamedTuple

from sidepot.history.records.clock import NO_DATE, played_at
from sidepot.history.records.record import site_and_table
from sidepot.history.referee.audit import Audit

_DIGEST_SIZE: Final = 8
_TAG_SIZE: Final = 2
_NUMBER_SIZE: Final = 5
_BUCKETS: Final = 4096


class Fingerprint(NamedTuple):
    """A digest is None where the record says too little for it."""

    name: bytes | None
    """Of the site, id, time and stacks, which every export from the room has alike."""
    play: bytes | None
    """Of the second, the stacks, the chips put in and the board, which outlast a conversion."""
    source: bytes
    """Short digests of the site and of the id."""


def fingerprint_of(audit: Audit) -> Fingerprint:
    """Only a hand that is sound, or that stops early, can be recognised."""
    record, problem = audit.record, audit.problem
    if record is None or (problem and problem.kind != "unfinished"):
        return Fingerprint(None, None, b"")
    result = audit.hand and audit.hand.result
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
    if result and has_time and played != NO_DATE:
        paid = [(chips << 16) // blind for chips in result.paid]
        board = sorted(card or 0 for card in result.boards[0])
        play = digest((second, stacks, paid, list(map(int, board))))
    return Fingerprint(name, play, _tag(site) + _tag(record.id))


def _is_conversion(source: bytes, other: bytes) -> bool:
    """Of two hands with the same play: a program that converts one gives it a new site and id."""
    return source[:_TAG_SIZE] != other[:_TAG_SIZE] and source[_TAG_SIZE:] != other[_TAG_SIZE:]


def digest(facts: object) -> bytes:
    """An index stores these, so the facts must keep their form."""
    return blake2b(ascii(facts).encode(), digest_size=_DIGEST_SIZE).digest()


def _tag(text: str) -> bytes:
    return zlib.crc32(text.encode("utf-8", "replace")).to_bytes(4)[:_TAG_SIZE]


class Fingerprints:
    """The number that each hand was given, by its fingerprint.

    They lie end to end in a few byte strings: a dict would take eight times the memory.
    """

    def __init__(self) -> None:
        self._names: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._plays: defaultdict[int, bytearray] = defaultdict(bytearray)

    def number(self, fingerprint: Fingerprint, if_new: int) -> int:
        """That of an earlier copy of the hand, or else `if_new`, which it has from now on."""
        name, play, source = fingerprint
        named, played = _after_each(self._names, name), _after_each(self._plays, play)
        if named:
            number = int.from_bytes(named[0][:_NUMBER_SIZE])
        else:
            for after in played:
                if _is_conversion(source, bytes(after[_NUMBER_SIZE:][: len(source)])):
                    return int.from_bytes(after[:_NUMBER_SIZE])
            number = if_new
            self.note(Fingerprint(name, None, b""), number)
        # A corrected copy has another play than the first had.
        if not (named and played):
            self.note(Fingerprint(None, play, source), number)
        return number

    def note(self, fingerprint: Fingerprint, number: int) -> None:
        name, play, source = fingerprint
        if name:
            self._names[_bucket(name)] += name + number.to_bytes(_NUMBER_SIZE)
        # A conversion finds the first of a site's like hands. More would only slow the search.
        if play and not any(
            after.startswith(source[:_TAG_SIZE], _NUMBER_SIZE)
            for after in _after_each(self._plays, play)
        ):
            self._plays[_bucket(play)] += play + number.to_bytes(_NUMBER_SIZE) + source


def _after_each(buckets: defaultdict[int, bytearray], digest: bytes | None) -> list[bytearray]:
    return buckets[_bucket(digest)].split(digest)[1:] if digest else []


def _bucket(digest: bytes) -> int:
    return int.from_bytes(digest[:2]) % _BUCKETS
