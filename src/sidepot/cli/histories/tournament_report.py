"""`sidepot stats --tournaments`: each tournament in money, and the totals of each currency."""

import csv
import io
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Final

from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.plots import Chart, Line
from sidepot.cli.histories.stats_table import figure, shortened
from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import audited, working
from sidepot.history.files.parts import SUMMARY, Part
from sidepot.history.tabular import as_text
from sidepot.history.tournaments.amounts import PLAY_MONEY
from sidepot.history.tournaments.reading import reports_in
from sidepot.history.tournaments.report import Report
from sidepot.history.tournaments.results import Totals, TournamentResult
from sidepot.language.phrase import Language, Phrase, printable
from sidepot.study.tournaments import KEYS, result_json

_UNITS: Final = {PLAY_MONEY: Phrase("Play money"), "": Phrase("Unknown currency")}
_HEADINGS: Final = (
    *(Phrase("Tournament"), Phrase("Site"), Phrase("Player"), Phrase("Date"), Phrase("Entries")),
    *(Phrase("Place"), Phrase("Buy-in"), Phrase("Prize"), Phrase("Net")),
)
_TOTALS: Final = Phrase(
    "{n} {n:tournament|tournaments}, {paid} in the money. Buy-ins {buy_in}, prizes {prize}, "
    "net {net}, ROI {roi}."
)
_UNKNOWN: Final = Phrase(
    "Not in the totals, as the buy-in or the prize is not known: {n}. Add the room's summaries."
)
_EARLIER: Final = Phrase("{n} earlier {n:tournament is|tournaments are} not shown: see --top.")


def read_all(
    paths: Sequence[str], workers: int | None, encoding: str | None, lang: Language
) -> tuple[list[Report], Verdicts]:
    """With the verdicts on the hands and files. Their problems are told on standard error."""
    reports, verdicts = list[Report](), Verdicts(lang)
    label, work = Phrase("Counting").say(lang), partial(_read, lang)
    with working(label, paths, work, workers, encoding, summaries=True) as (_, done):
        for more, found in done:
            reports += found
            verdicts.add(more, as_json=True)
            for line in more.lines if more.problems else ():
                print(line, file=sys.stderr)
    return reports, verdicts


def _read(lang: Language, parts: list[Part]) -> tuple[Verdicts, list[Report]]:
    verdicts = Verdicts(lang)
    hands = audited(verdicts, [part for part in parts if part.format != SUMMARY], None)
    return verdicts, reports_in(parts, hands)


def result_lines(
    results: Sequence[TournamentResult], totals: Sequence[Totals], top: int, lang: Language
) -> Iterator[str]:
    """A table of the latest for each unit, and its totals. A `top` of 0 is all."""
    for each in totals:
        own = [result for result in results if result.unit == each.unit]
        rows = [_row(result, lang) for result in own[-top:]]
        yield _unit_name(each.unit, lang)
        yield from in_columns([[heading.say(lang) for heading in _HEADINGS], *rows], 4)
        if len(rows) < len(own):
            yield _EARLIER(n=len(own) - len(rows)).say(lang)
        if each.counted:
            sums = {name: _money(each.sum(name), lang) for name in ("buy_in", "prize")}
            roi = "–" if each.roi is None else figure(100 * each.roi, 1, lang, "+") + "%"
            net, count = _money(each.sum("net"), lang, "+"), len(each.counted)
            yield _TOTALS(n=count, paid=each.in_the_money, net=net, roi=roi, **sums).say(lang)
        if each.unknown:
            yield _UNKNOWN(n=each.unknown).say(lang)
        yield ""


def results_csv(results: Sequence[TournamentResult]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(KEYS)
    for row in map(result_json, results):
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row.values())
    return text.getvalue()


def result_charts(totals: Sequence[Totals], lang: Language) -> list[Chart]:
    title, played, net = Phrase("Winnings"), Phrase("Tournaments played"), Phrase("Net")
    return [
        Chart(
            title.say(lang),
            played.say(lang),
            _unit_name(each.unit, lang),
            [Line(net.say(lang), range(len(each.counted) + 1), each.curve)],
        )
        for each in totals
        if each.counted
    ]


def _row(result: TournamentResult, lang: Language) -> list[str]:
    place, other_unit = str(result.place or "?"), result.prize_unit != result.unit
    return [
        *map(shortened, (result.id, result.site, result.player)),
        result.start.date().isoformat() if result.start else "",
        str(result.entries),
        f"{place}/{result.entrants}" if result.entrants else place,
        _money(result.buy_in, lang),
        _money(result.prize, lang) + f" {_unit_name(result.prize_unit, lang)}" * other_unit,
        _money(result.net, lang, "+"),
    ]


def _money(amount: Decimal | None, lang: Language, sign: str = "") -> str:
    return "?" if amount is None else figure(float(amount), 2, lang, sign)


def _unit_name(unit: str, lang: Language) -> str:
    return _UNITS[unit].say(lang) if unit in _UNITS else printable(unit)
