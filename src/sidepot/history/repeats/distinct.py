"""Each hand of an input once, with its copies merged.

The last copy of a hand may be in the last file. So the hands wait, compressed, in a temporary
file until all is read, and only their fingerprints stay in memory.
"""

import os
import pickle
import weakref
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Any, Final, Generic, NamedTuple, TypeAlias, TypeVar

from sidepot.base.checks import check_kind
from sidepot.history.files.batches import in_batches
from sidepot.history.files.parts import RECORD, Part
from sidepot.history.referee.audit import Audit
from sidepot.history.referee.problem import Note
from sidepot.history.repeats.fingerprints import Fingerprint, Fingerprints, fingerprint_of
from sidepot.history.repeats.merging import merged
from sidepot.language.phrase import Phrase
from sidepot.rules.house import Rules

T = TypeVar("T")
Copies: TypeAlias = tuple[Part, ...]
"""Those of one hand. `merged` makes the hand of them."""

_IN_MEMORY: Final = 2**23
_MOST_IDS: Final = 200
LOOK_AHEAD: Final = 10
"""The batches that are searched for a hand's copies before `as_they_come` gives it."""
_AGAIN: Final = Note(Phrase("This hand was told above. A later copy of it tells more."))


class Batch(NamedTuple):
    hands: list[tuple[Fingerprint, str, bool]]
    """Each one's fingerprint and id, and whether it is wanted."""
    packed: bytes


def batch_of(hands: Iterable[tuple[Part, Audit]], work: Callable[[Audit], object]) -> Batch:
    """Any process can make one. A hand is not wanted if `work` gives None."""
    listed, kept = [], []
    for part, audit in hands:
        fingerprint, value = fingerprint_of(audit), work(audit)
        if fingerprint.name or fingerprint.play or value is not None:
            listed.append((fingerprint, audit.id, value is not None))
            kept.append((part, value))
    return Batch(listed, _packed(kept))


class Distinct(Generic[T]):
    """`add` every batch, and then go through the wanted hands once, in the order first met.

    Each comes with what `work` made of it. That is done again where copies differ.
    """

    def __init__(
        self,
        work: Callable[[Audit], T | None],
        rules: Rules | None = None,
        workers: int | None = 1,
        enough: int | None = None,
    ) -> None:
        """Once `enough` wanted hands are met, only copies of those are looked for."""
        self.repeated = 0
        self.work, self._rules, self._workers = work, rules, workers
        self._enough = enough if enough and enough <= _MOST_IDS else None
        self._ids: list[str] = []
        self._fingerprints, self._file = Fingerprints(), _TemporaryStore()
        self._batches: list[int] = []
        self._latest = array("q")
        """By a hand's number: where its last repeat is in the file, or 0. A repeat has -1."""

    @property
    def has_enough(self) -> bool:
        return len(self._ids) == self._enough

    def worth_reading(self, parts: Iterable[Part]) -> Iterator[Part]:
        for part in parts:
            text = part.content
            if not (self.has_enough and isinstance(text, str)) or any(i in text for i in self._ids):
                yield part

    def add_audits(self, hands: Iterable[tuple[Part, Audit]]) -> None:
        """In this process."""
        for batch in in_batches(partial(batch_of, work=self.work), hands, workers=1):
            self.add(batch)

    def add(self, batch: Batch) -> None:
        self._batches.append(self._file.put(batch.packed))
        latest, unpacked = self._latest, None
        for place, (fingerprint, id, is_wanted) in enumerate(batch.hands):
            own, had_enough = len(latest), self.has_enough
            number = (
                own
                if had_enough and id not in self._ids
                else self._fingerprints.number(fingerprint, own)
            )
            latest.append(-1 if had_enough or number != own else 0)
            if number != own and latest[number] >= 0:
                unpacked = unpacked or _unpacked(batch.packed)
                latest[number] = self._file.put(_packed((unpacked[place][0], latest[number])))
                self.repeated += 1
            elif self._enough and is_wanted and not had_enough:
                self._ids.append(id)

    def __iter__(self) -> Iterator[tuple[Copies, T]]:
        if self.repeated:
            work = partial(_merged_again, self.work, self._rules)
            for number, packed in chain.from_iterable(
                in_batches(work, self._differing(), self._workers)
            ):
                self._latest[number] = self._file.put(packed)
        for number, part, value in self._first_copies():
            at = self._latest[number]
            copies, made = self._file.get(at) if at else ((part,), value)
            if made is not None:
                yield copies, made

    def as_they_come(self, batches: Iterable[Batch]) -> Iterator[Audit]:
        """The wanted hands, without waiting for the last batch.

        A hand comes again at the end if a copy beyond the look-ahead tells more of it.
        """
        given = array("q")  # `_latest`, as it was when each hand was given
        for at in self._places_after_look_ahead(batches):
            for first, value in self._file.get(at):
                given.append(last := self._latest[len(given)])
                if last > 0 and self.work(audit := self._merged(first, last)) is not None:
                    yield audit
                elif last == 0 and value is not None:
                    yield self._merged(first, last)
        for number, first, value in self._first_copies() if given != self._latest else ():
            if given[number] != (last := self._latest[number]):
                before, audit = self._merged(first, given[number]), self._merged(first, last)
                was_given = (self.work(before) if given[number] else value) is not None
                if self.work(audit) is None:
                    continue
                if not was_given:
                    yield audit
                elif _knowledge(audit) > _knowledge(before):
                    yield replace(audit, notes=(*audit.notes, _AGAIN))

    def _places_after_look_ahead(self, batches: Iterable[Batch]) -> Iterator[int]:
        """Adds the batches, and gives each one's place once enough later ones are added."""
        for batch in batches:
            self.add(batch)
            if len(self._batches) > LOOK_AHEAD:
                yield self._batches[-LOOK_AHEAD - 1]
        yield from self._batches[-LOOK_AHEAD:]

    def _merged(self, first: Part, last: int) -> Audit:
        return merged(self._copies(first, last), self._rules)

    def _copies(self, first: Part, last: int) -> Copies:
        """Those that differ. Each repeat in the file has the place of the one before it."""
        if not last:
            return (first,)
        copies = {_content_key(first): first}
        while last:
            part, last = self._file.get(last)
            copies.setdefault(_content_key(part), part)
        return tuple(copies.values())

    def _first_copies(self) -> Iterator[tuple[int, Part, T | None]]:
        hands = chain.from_iterable(map(self._file.get, self._batches))
        return ((n, part, value) for n, (part, value) in enumerate(hands) if self._latest[n] >= 0)

    def _differing(self) -> Iterator[tuple[int, Copies]]:
        for number, first, _ in self._first_copies():
            if at := self._latest[number]:
                self._latest[number] = 0
                if len(copies := self._copies(first, at)) > 1:
                    yield number, copies


def once_each(audits: Iterable[Audit], work: Callable[[Audit], T | None]) -> Iterator[T]:
    """What `work` makes of each sound hand, with its copies merged."""
    hands = Distinct(work)
    hands.add_audits(_with_parts(audits))
    return (made for _, made in hands)


def _with_parts(audits: Iterable[Audit]) -> Iterator[tuple[Part, Audit]]:
    for audit in audits:
        check_kind(audit, Audit, "this function takes audits, as check gives them")
        if audit.ok and (record := audit.record) and audit.hand:
            setup = record.setup._replace(rules=audit.hand.setup.rules)
            kept = replace(record, setup=setup, details=dict(record.details), _line_of=None)
            yield Part(audit.file, RECORD, kept), audit


class _TemporaryStore:
    """Packed values, each known by its place in a temporary file. No place is 0."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.put(b"")

    def put(self, packed: bytes) -> int:
        at = self._file.seek(0, os.SEEK_END)
        self._file.write(len(packed).to_bytes(8) + packed)
        return at

    def get(self, at: int) -> Any:
        self._file.seek(at)
        return _unpacked(self._file.read(int.from_bytes(self._file.read(8))))


def _merged_again(
    work: Callable[[Audit], object], rules: Rules | None, hands: Sequence[tuple[int, Copies]]
) -> list[tuple[int, bytes]]:
    return [(number, _packed((copies, work(merged(copies, rules))))) for number, copies in hands]


def _knowledge(audit: Audit) -> tuple[bool, int]:
    """Whether the hand is complete, and how many hole cards are known."""
    holes = audit.hand.hole_cards if audit.hand else ()
    return audit.ok, sum(card is not None for cards in holes for card in cards)


def _content_key(part: Part) -> object:
    content = part.content
    return part.format, content.strip() if isinstance(content, str) else pickle.dumps(content)


def _packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))
