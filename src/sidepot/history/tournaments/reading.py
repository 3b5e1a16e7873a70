"""From files to reports, and to results."""

from collections.abc import Iterable, Sequence

from sidepot.history.files.parts import SUMMARY, Part, parts_in
from sidepot.history.files.sources import PathLike, check_paths
from sidepot.history.files.text import check_encoding
from sidepot.history.records.record import Record
from sidepot.history.referee.audit import Audit
from sidepot.history.tournaments.from_hands import hand_reports
from sidepot.history.tournaments.report import Report
from sidepot.history.tournaments.results import TournamentResult, results_of
from sidepot.history.tournaments.summaries import read_summary


def tournament_results(*paths: PathLike, encoding: str | None = None) -> list[TournamentResult]:
    """Of whoever the summaries and hands belong to, the oldest first. Each is counted once."""
    check_paths(paths)
    parts = parts_in(paths, encoding=check_encoding(encoding), summaries=True)
    return results_of(read_reports(parts))


def read_reports(parts: Iterable[Part]) -> list[Report]:
    """Of summaries and hands that are not read yet."""
    return _without_repeats(
        report
        for part in parts
        for report in _reports(part, None if part.format == SUMMARY else part.read())
    )


def reports_in(parts: Sequence[Part], audits: Iterable[tuple[Part, Audit]]) -> list[Report]:
    """Of the summaries among the parts, and of the hands that were audited."""
    read = [(part, audit.record) for part, audit in audits]
    read += [(part, None) for part in parts if part.format == SUMMARY]
    return _without_repeats(report for part, record in read for report in _reports(part, record))


def _reports(part: Part, entry: object) -> Iterable[Report]:
    if part.format == SUMMARY:
        return read_summary(part.content)
    return hand_reports(entry, part.content, part.file) if isinstance(entry, Record) else ()


def _without_repeats(reports: Iterable[Report]) -> list[Report]:
    """Of reports that differ only in their times, the first and the last."""
    times: dict[Report, set[int]] = {}
    for report in reports:
        timeless = report._replace(time=None)
        known = sorted(filter(None, [*times.get(timeless, ()), report.time]))
        times[timeless] = {*known[:1], *known[-1:]}
    timed = [each._replace(time=time) for each, own in times.items() for time in own]
    return timed + [each for each, own in times.items() if not own]
