"""Adding files to the index. Stopping at any moment loses only the last seconds of work."""

import json
import stat
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Final

from sidepot import __version__
from sidepot.history.files.batches import in_batches
from sidepot.history.files.parts import FAULT, PASSED_OVER, Part, parts_in
from sidepot.history.files.sources import STANDARD_INPUT, PathLike, files_in
from sidepot.history.files.text import OnRead, check_encoding
from sidepot.history.referee.audit import Audit, audit_entry
from sidepot.history.referee.problem import ProblemKind
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.study.index.packing import Block, decompressed, pack, part_from
from sidepot.study.index.replacing import Repeat, merge_repeats
from sidepot.study.index.store import Copy, Index
from sidepot.system.databases import unpacking

MOST_PROBLEMS: Final = 20
_BLOCKS_AT_ONCE: Final = 25
_READERS: Final = 2
"""Raise it when a mended reader gives other results. Indexes then read their files again."""
_COUNTS: Final = {
    "added": Phrase("{n} {n:hand|hands} added"),
    "updated": Phrase("{n} completed or corrected"),
    "repeated": Phrase("{n} already there"),
    "skipped": Phrase("{n} skipped as other games"),
    "faulty": Phrase("{n} left out for a problem"),
    "unchanged": Phrase("{n} unchanged {n:file|files} not read again"),
}


@dataclass(slots=True)
class Imported:
    added: int = 0
    updated: int = 0
    """Repeats that changed the hand which was there. `repeated` counts the rest."""
    repeated: int = 0
    skipped: int = 0
    unchanged: int = 0
    """Files, where the others count hands."""
    faults: Counter[ProblemKind] = field(default_factory=Counter)
    problems: list[Audit] = field(default_factory=list)
    """The first few, without their hands."""
    last: int | None = None
    """The number of the last sound hand, new or not."""

    @property
    def faulty(self) -> int:
        return self.faults.total()

    @property
    def summary(self) -> Fact:
        counts = {name: getattr(self, name) for name in _COUNTS}
        said = [_COUNTS[name](n=n) for name, n in counts.items() if n or name == "added"]
        return in_a_row([in_a_row(said, ", "), "."], "")


def import_files(
    index: Index,
    paths: Sequence[PathLike],
    workers: int | None = None,
    encoding: str | None = None,
    on_read: OnRead | None = None,
) -> Imported:
    """A file that was read before and has not changed is left out, unless `encoding` is new."""
    check_encoding(encoding)
    stamps = {file: _stamp(file, encoding) for path in paths for file in files_in(path)}
    known = {file for file, stamp in stamps.items() if stamp and index.has_read(stamp)}
    faults: set[str] = set()

    def noted(part: Part) -> Part:
        if part.format == FAULT:
            faults.add(part.file)
        return part

    imported = import_parts(index, map(noted, parts_in(paths, on_read, encoding, known)), workers)
    failed = [stamp for file in faults if (stamp := stamps.pop(file, None))]
    index.mark_read(list(filter(None, stamps.values())), failed)
    imported.unchanged = len(known)
    return imported


def outdated_files(index: Index) -> dict[str | None, list[str]]:
    """By their encoding: those that older readers read, and that are still there, unchanged."""
    outdated: dict[str | None, list[str]] = {}
    with unpacking(index.path):
        for file, size, changed, encoding, _, *readers in index.stamps():
            now = None if readers == [_READERS] else _stamp(file, encoding)
            if now and json.loads(now)[1:3] == [size, changed]:
                outdated.setdefault(encoding, []).append(file)
    return outdated


def import_parts(index: Index, parts: Iterable[Part], workers: int | None = None) -> Imported:
    total, batches = Imported(), in_batches(_read, parts, workers)
    added = index.next_revision()
    # The file is locked only while these are written, and not while they are read.
    while some := list(islice(batches, _BLOCKS_AT_ONCE)):
        repeats: list[Repeat] = []
        with index.writing():
            for block in (block for block, _, _ in some if block.hands):
                first, numbers = index.end, index.add(block, added)
                repeats += _repeats(block, first, numbers, added)
                total.last = numbers[-1]
        updated = merge_repeats(index, repeats)
        total.added += sum(len(block.hands) for block, _, _ in some) - len(repeats)
        total.updated += updated
        total.repeated += len(repeats) - updated
        for _, skipped, problems in some:
            total.skipped += skipped
            total.faults.update(audit.problem.kind for audit in problems if audit.problem)
            total.problems += problems[: MOST_PROBLEMS - len(total.problems)]
    return total


def _repeats(block: Block, first: int, numbers: list[int], added: int) -> Iterator[Repeat]:
    places = [place for place, number in enumerate(numbers) if number != first + place]
    texts = decompressed(block.texts) if places else []
    for place in places:
        yield Repeat(numbers[place], Copy(part_from(texts[place]), added), block.hands[place])


def _read(parts: list[Part]) -> tuple[Block, int, list[Audit]]:
    """The sound hands, how many are of other games, and the problems."""
    entries = [(part, part.read()) for part in parts if part.format != PASSED_OVER]
    audits = [(part, audit_entry(entry, None, part.file)) for part, entry in entries]
    return (
        pack([(part, audit) for part, audit in audits if audit.payouts]),
        sum(bool(audit.other_game) for _, audit in audits),
        [Audit(a.file, a.line, problem=a.problem, _id=a.id) for _, a in audits if a.problem],
    )


def _stamp(file: str, encoding: str | None) -> str | None:
    """None for a pipe. Another version of Sidepot may read what this one could not."""
    with suppress(OSError):
        found = Path(file).stat()
        if stat.S_ISREG(found.st_mode) and file != STANDARD_INPUT:
            place = str(Path(file).resolve())
            state = found.st_size, found.st_mtime_ns
            return json.dumps([place, *state, encoding, __version__, _READERS])
    return None
