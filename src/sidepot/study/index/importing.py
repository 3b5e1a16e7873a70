"""Adding files to the index. Stopping at any moment loses only the last seconds of work."""

import json
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, groupby, islice, pairwise
from operator import attrgetter
from os.path import realpath
from pathlib import Path
from typing import Final, NamedTuple

from sidepot import __version__
from sidepot.history.files.batches import in_batches
from sidepot.history.files.parts import FAULT, PASSED_OVER, SUMMARY, Part, parts_in
from sidepot.history.files.sources import STANDARD_INPUT, PathLike, files_in
from sidepot.history.files.text import OnRead, check_encoding
from sidepot.history.referee.audit import Audit, audit_entry
from sidepot.history.referee.problem import ProblemKind
from sidepot.history.tournaments.reading import reports_in
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.study.index.origins import EARLIER, Origin, import_number, imports_in, note_brought
from sidepot.study.index.packing import Block, decompressed, pack, part_from
from sidepot.study.index.removing import restore_hands
from sidepot.study.index.replacing import Repeat, merge_repeats
from sidepot.study.index.store import Copy, Index
from sidepot.study.index.tournaments import FileReports, TournamentHand, keep_hands, keep_reports
from sidepot.study.index.upgrading import add_rakes
from sidepot.system.databases import unpacking

MOST_PROBLEMS: Final = 20
_BLOCKS_AT_ONCE: Final = 25
_READERS: Final = 4
"""Raise it when a mended reader gives other results. Indexes then read their files again."""
_COUNTS: Final = {
    "added": Phrase("{n} {n:hand|hands} added"),
    "updated": Phrase("{n} completed or corrected"),
    "repeated": Phrase("{n} already there"),
    "summaries": Phrase("{n} tournament {n:summary|summaries} read"),
    "removed": Phrase("{n} removed earlier and left out"),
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
    removed: int = 0
    summaries: int = 0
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


class _Batch(NamedTuple):
    block: Block
    """The sound hands."""
    files: list[str]
    """For each of them."""
    skipped: int
    problems: list[Audit]
    reports: dict[str, FileReports]
    """What each file tells of tournaments."""
    in_tournaments: dict[int, TournamentHand]
    """By their place in the block."""


def import_files(
    index: Index,
    paths: Sequence[PathLike],
    workers: int | None = None,
    encoding: str | None = None,
    on_read: OnRead | None = None,
    *,
    again: bool = False,
    waits: Callable[[Part], bool] = lambda _: False,
) -> Imported:
    """A file that was read before and has not changed is left out, unless `encoding` is new.

    Files that are only read `again` stay in the import that they came with.
    A file whose last hand `waits` is added without it, and is not marked as read.
    """
    check_encoding(encoding)
    stamps = {file: stamp_of(file, encoding) for path in paths for file in files_in(path)}
    known = {file for file, stamp in stamps.items() if stamp and index.has_read(stamp)}
    faults: set[str] = set()

    def noted(part: Part) -> Part:
        if part.format == FAULT:
            faults.add(part.file)
        return part

    def finished(parts: Iterable[Part]) -> Iterator[Part]:
        for part, following in pairwise(chain(parts, [None])):
            if part and not (following and following.file == part.file) and waits(part):
                stamps.pop(part.file, None)
            elif part:
                yield part

    parts = finished(map(noted, parts_in(paths, on_read, encoding, known, summaries=True)))
    imports = (
        [each["name"] for each in imports_in(index) if each["kind"] == "path"] if again else paths
    )
    imported = import_parts(index, parts, workers, _origins(imports))
    failed = [stamp for file in faults if (stamp := stamps.pop(file, None))]
    index.mark_read(list(filter(None, stamps.values())), failed)
    imported.unchanged = len(known)
    return imported


def outdated_files(index: Index) -> dict[str | None, list[str]]:
    """By their encoding: those that older readers read, and that are still there, unchanged."""
    outdated: dict[str | None, list[str]] = {}
    removed = {Path(each["name"]) for each in imports_in(index) if each["is_removed"]}
    with unpacking(index.path):
        for file, size, changed, encoding, _, *readers in index.stamps():
            is_left = readers == [_READERS] or not removed.isdisjoint(_places(file))
            now = None if is_left else stamp_of(file, encoding)
            if now and json.loads(now)[1:3] == [size, changed]:
                outdated.setdefault(encoding, []).append(file)
    return outdated


def import_parts(
    index: Index,
    parts: Iterable[Part],
    workers: int | None = None,
    origin_of: Callable[[str], Origin] = lambda _: EARLIER,
    *,
    in_last_block: bool = False,
) -> Imported:
    """`origin_of` gives a file's import. `in_last_block` is for a few hands at a time.

    Only hands that are dropped or pasted come back after they were removed.
    """
    add_rakes(index)
    total, batches = Imported(), in_batches(_read, parts, workers)
    added = 0
    # The file is locked only while these are written, and not while they are read.
    while some := list(islice(batches, _BLOCKS_AT_ONCE)):
        repeats: list[Repeat] = []
        asked_for: list[int] = []
        with index.writing() as db:
            added = added or index.next_revision()
            for batch in some:
                first, numbers = (
                    index.end,
                    index.add(batch.block, added, in_last_block=in_last_block),
                )
                repeats += _repeats(batch.block, first, numbers, added)
                total.last = numbers[-1] if numbers else total.last
                asked_for += _note_origins(index, batch, first, numbers, origin_of)
                keep_hands(db, ((numbers[at], each) for at, each in batch.in_tournaments.items()))
                for file, reports in batch.reports.items():
                    number = import_number(index, origin := origin_of(file))
                    keep_reports(index, reports, number, restores=origin.kind != "path")
                    total.summaries += len(reports.of_summaries)
        restored = restore_hands(index, asked_for)
        removed = index.removed_among(repeat.number for repeat in repeats)
        left_out = sum(repeat.number in removed for repeat in repeats)
        updated = merge_repeats(index, repeats)
        total.added += sum(len(batch.block.hands) for batch in some) - len(repeats) + restored
        total.updated += updated
        total.removed += left_out
        total.repeated += max(0, len(repeats) - updated - left_out - restored)
        for batch in some:
            total.skipped += batch.skipped
            total.faults.update(audit.problem.kind for audit in batch.problems if audit.problem)
            total.problems += batch.problems[: MOST_PROBLEMS - len(total.problems)]
    return total


def _note_origins(
    index: Index, batch: _Batch, first: int, numbers: list[int], origin_of: Callable[[str], Origin]
) -> list[int]:
    """Gives the hands that the user brought by hand."""
    by_origin: dict[Origin, list[int]] = {}
    for file, number in zip(batch.files, numbers, strict=True):
        by_origin.setdefault(origin_of(file), []).append(number)
    for origin, hands in by_origin.items():
        note_brought(index, import_number(index, origin), hands)
        listed = "(SELECT value FROM json_each(?))"
        if origin.kind == "paste":
            new = [hand for hand in hands if hand >= first]
            index.query(f"INSERT OR IGNORE INTO pasted SELECT * FROM {listed}", json.dumps(new))
        elif index.query(f"DELETE FROM pasted WHERE hand IN {listed} RETURNING 1", str(hands)):
            index.next_revision()
    return [hand for origin, hands in by_origin.items() if origin.kind != "path" for hand in hands]


def _repeats(block: Block, first: int, numbers: list[int], added: int) -> Iterator[Repeat]:
    places = [place for place, number in enumerate(numbers) if number != first + place]
    texts = decompressed(block.texts) if places else []
    for place in places:
        yield Repeat(numbers[place], Copy(part_from(texts[place]), added), block.hands[place])


def _read(parts: list[Part]) -> _Batch:
    entries = [(part, part.read()) for part in parts if part.format not in (PASSED_OVER, SUMMARY)]
    audits = [(part, audit_entry(entry, None, part.file)) for part, entry in entries]
    sound = [(part, audit) for part, audit in audits if audit.payouts]
    reports = {
        file: FileReports(
            reports_in(list(own), []),
            reports_in([], [each for each in audits if each[0].file == file]),
        )
        for file, own in groupby(parts, attrgetter("file"))
    }
    return _Batch(
        pack(sound),
        [part.file for part, _ in sound],
        sum(bool(audit.other_game) for _, audit in audits),
        [Audit(a.file, a.line, problem=a.problem, _id=a.id) for _, a in audits if a.problem],
        {file: found for file, found in reports.items() if any(found)},
        {
            at: TournamentHand(record.site, record.tournament, record.id)
            for at, (_, audit) in enumerate(sound)
            if (record := audit.record) and record.tournament
        },
    )


def _origins(paths: Sequence[PathLike]) -> Callable[[str], Origin]:
    """Each path is one import. A zip's members are named below it, as a folder's files are."""
    given = set(map(Path, paths))

    @lru_cache(maxsize=1)
    def origin_of(file: str) -> Origin:
        path = next((each for each in _places(file) if each in given), None)
        if path is None:
            return EARLIER
        return Origin("path", STANDARD_INPUT if str(path) == STANDARD_INPUT else realpath(path))

    return origin_of


def _places(file: str) -> tuple[Path, ...]:
    return Path(file), *Path(file).parents


def stamp_of(file: str, encoding: str | None) -> str | None:
    """None for a pipe. Another version of Sidepot may read what this one could not."""
    with suppress(OSError):
        found = Path(file).stat()
        if stat.S_ISREG(found.st_mode) and file != STANDARD_INPUT:
            place = str(Path(file).resolve())
            state = found.st_size, found.st_mtime_ns
            return json.dumps([place, *state, encoding, __version__, _READERS])
    return None
