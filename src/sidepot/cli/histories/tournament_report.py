"""`sidepot stats --tournaments`: each tournament in money, and the totals of each currency."""

import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Final

from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.plots import Chart, Line, save_plot
from sidepot.cli.histories.cells import IN_TABLE, figure, print_csv, shortened, unit_name
from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import audited, working
from sidepot.cli.terminal import complain, print_json
from sidepot.history.files.parts import SUMMARY, Part
from sidepot.history.records.record import UNNAMED
from sidepot.history.tournaments.reading import reports_in
from sidepot.history.tournaments.report import Report
from sidepot.history.tournaments.results import Totals, TournamentResult, results_of, totals_of
from sidepot.language.phrase import Language, Phrase
from sidepot.study.filters import Filters
from sidepot.study.tournaments import KEYS, check_filters, passing, result_json, totals_json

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


def report_tournaments(
    paths: Sequence[str],
    filters: Filters,
    top: int | None,
    form: str,
    plot: str | None,
    workers: int | None,
    encoding: str | None,
    lang: Language,
) -> int:
    """It gives the exit status."""
    check_filters(filters)
    reports, verdicts = _read_all(paths, workers, encoding, lang)
    results = passing(results_of(reports, filters.players), filters)
    totals, latest = totals_of(results), results[-(top or 0) :]
    if form == "json":
        listed, sums = list(map(result_json, latest)), list(map(totals_json, totals))
        print_json({"tournaments": listed, "totals": sums, "problems": verdicts.problems})
    elif form == "csv":
        print_csv(KEYS, map(result_json, latest))
    else:
        for line in _result_lines(results, totals, IN_TABLE if top is None else top, lang):
            print(line)
    if not results:
        complain(Phrase("No tournament was found.").say(lang))
    if plot is not None and (charts := _result_charts(totals, lang)):
        save_plot(plot, *charts)
    return verdicts.status


def _read_all(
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


def _result_lines(
    results: Sequence[TournamentResult], totals: Sequence[Totals], top: int, lang: Language
) -> Iterator[str]:
    """A table of the latest for each unit, and its totals. A `top` of 0 is all."""
    for each in totals:
        own = [result for result in results if result.unit == each.unit]
        rows = [_row(result, lang) for result in own[-top:]]
        yield unit_name(each.unit, lang)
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


def _result_charts(totals: Sequence[Totals], lang: Language) -> list[Chart]:
    title, played, net = Phrase("Winnings"), Phrase("Tournaments played"), Phrase("Net")
    return [
        Chart(
            title.say(lang),
            played.say(lang),
            unit_name(each.unit, lang),
            [Line(net.say(lang), range(len(each.counted) + 1), each.curve)],
        )
        for each in totals
        if each.counted
    ]


def _row(result: TournamentResult, lang: Language) -> list[str]:
    place, other_unit = str(result.place or "?"), result.prize_unit != result.unit
    # A room shows its tournaments' numbers, and Sidepot's table shows only the title.
    known_as = result.name if result.site == UNNAMED and result.name else result.id
    return [
        *map(shortened, (known_as, result.site, result.player)),
        result.start.date().isoformat() if result.start else "",
        str(result.entries),
        f"{place}/{result.entrants}" if result.entrants else place,
        _money(result.buy_in, lang),
        _money(result.prize, lang) + f" {unit_name(result.prize_unit, lang)}" * other_unit,
        _money(result.net, lang, "+"),
    ]


def _money(amount: Decimal | None, lang: Language, sign: str = "") -> str:
    return "?" if amount is None else figure(float(amount), 2, lang, sign)
