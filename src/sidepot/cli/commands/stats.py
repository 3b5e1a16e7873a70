"""`sidepot stats`."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Annotated, Any, Final

import typer

from sidepot.cli import collector
from sidepot.cli.display.plots import check_plot_path, save_plot
from sidepot.cli.histories.cells import IN_TABLE
from sidepot.cli.histories.filter_flags import with_filters
from sidepot.cli.histories.leak_report import Findings, leak_lines, leaks_json, why_no_leaks
from sidepot.cli.histories.past_reviews import PastReviews
from sidepot.cli.histories.search import Search
from sidepot.cli.histories.stats_plot import Curves
from sidepot.cli.histories.stats_table import print_rows_as_csv, row_json, table_lines
from sidepot.cli.histories.tournament_prizes import PrizesInFiles
from sidepot.cli.histories.work import Encoding, Paths
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, Workers, bad_flag, flag
from sidepot.cli.terminal import UsageError, complain, print_json
from sidepot.history.referee.audit import Audit
from sidepot.history.seats import luck_of
from sidepot.language.phrase import Phrase, either
from sidepot.study.filters import Filters
from sidepot.study.groups import GROUPINGS, Groups, Row

HELP: Final = help_text(
    Phrase("Each player's results, style and leaks, over all hands or those that pass the filters.")
)
_BY: Final = Phrase("A row for each of these: {groups}.")(groups=either(list(GROUPINGS)))
_FULL: Final = Phrase(
    "Add steals, 4-bets, c-bets, check-raises and the rest, each with its chances."
)
_LEAKS: Final = Phrase("List what costs the most by the reviews, and the rates outside sound play.")
_TOP: Final = Phrase(
    "Only the N players with the most hands; 0 is all. By default 20 in a table, all in JSON and "
    "CSV."
)
_PLOT: Final = Phrase("Draw winnings over hands, as .png, .svg or .pdf.")
_TOURNAMENTS: Final = Phrase(
    "List tournaments in money, from summaries and hands: buy-ins, places, prizes and ROI."
)
_MORE: Final = Phrase("{n} more {n:player is|players are} not shown: see --top and --player.")
_IN_PLOT: Final = 8
_BY_ALIASES: Final = {"stake": "stakes", "cards": "hand", "starting-hand": "hand"}


@with_filters
def command(
    paths: Paths,
    by: Annotated[list[str] | None, flag("--by", _BY, "GROUP")] = None,
    full: Annotated[bool, flag("--full", _FULL)] = False,
    leaks: Annotated[bool, flag("--leaks", _LEAKS)] = False,
    top: Annotated[int | None, flag("--top", _TOP, "N")] = None,
    as_csv: Annotated[bool, flag("--csv", Phrase("Print CSV."))] = False,
    plot: Annotated[str | None, flag("--plot", _PLOT, "FILE")] = None,
    tournaments: Annotated[bool, flag("--tournaments", _TOURNAMENTS)] = False,
    *,
    filters: Filters,
    rules: RulesName = None,
    workers: Workers = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken, by = language(lang), _groupings(by or ())
    if as_csv and (as_json or leaks):
        one = Phrase("Choose --csv or {other}.")
        raise UsageError(one(other="--json" if as_json else "--leaks"))
    if top is not None and top < 0:
        raise bad_flag("--top", Phrase("0 or more"), str(top))
    if plot is not None:
        check_plot_path(plot)
    if tournaments:
        from sidepot.cli.histories.tournament_report import report_tournaments

        others = {"--by": by, "--full": full, "--leaks": leaks, "--rules": rules}
        for name in (name for name, given in others.items() if given):
            raise UsageError(Phrase("Choose --tournaments or {other}.")(other=name))
        form = "json" if as_json else "csv" if as_csv else "table"
        status = report_tournaments(paths, filters, top, form, plot, workers, encoding, spoken)
        raise typer.Exit(status)
    search = Search(paths, filters, rules, workers, encoding, spoken, keeps_problems=as_json)
    groups, curves, heroes = Groups(by), Curves(), set()
    findings: defaultdict[str, Findings] = defaultdict(Findings)
    skewed = why_no_leaks(filters, spoken) if leaks else None
    prizes = PrizesInFiles(paths, workers, encoding)
    with closing(PastReviews(filters, prizes, spoken, is_wanted=leaks)) as reviews:
        extras = partial(_each_of, (luck_of, reviews.keys_of))
        # "My last 500 hands" or "my worst 10" are ranked by the history's own seat.
        matches = search.matches(Phrase("Counting"), extras, everyone=not filters.limit)
        with collector.paused():  # the totals only grow, and hold no garbage
            for _, seats, (lucks, keys) in matches:
                for seat in seats:
                    groups.add(seat, lucks[seat.seat])
                    if seat.is_hero:
                        heroes.add(seat.player)
                    if leaks:
                        mistakes = reviews.mistakes(keys, seat.seat)
                        findings[seat.player].add(seat, mistakes, not skewed)
                    if plot is not None:
                        curves.add(seat, lucks[seat.seat])
            everyone = groups.by_player()

    is_table = not as_json and not as_csv
    players = _first(everyone, IN_TABLE if top is None and is_table else top)
    if heroes and top is None and not filters.players and (leaks or (is_table and (by or full))):
        players = [rows for rows in everyone if rows[0].stats.player in heroes]
    rows = [row for own in players for row in _sorted(own, filters)]
    judged = dict.fromkeys(row.stats.player for row in rows if leaks)
    if as_json:
        told = {"repeated": search.repeated, "players": [row_json(row, by) for row in rows]}
        found = [leaks_json(name, findings[name], spoken) for name in judged]
        if skewed:
            complain(skewed)
        print_json(search.verdicts.to_json() | told | ({"leaks": found} if leaks else {}))
    else:
        if as_csv:
            print_rows_as_csv(rows, by)
        in_full = full or (len(rows) == 1 and not leaks)
        for line in () if as_csv else table_lines(rows, by, spoken, in_full):
            print(line)
        if skewed:
            print(skewed, end="\n\n")
        for name in judged:
            print(*leak_lines(name, findings[name], filters, spoken), "", sep="\n")
        hidden = len(everyone) - len(players)
        said = [_MORE(n=hidden).say(spoken)] * bool(hidden) + [search.verdicts.summary()]
        sys.stdout.flush()
        print(*said, *search.remarks(), sep="\n", file=sys.stderr if as_csv else sys.stdout)
    if plot is not None and players:
        drawn = [own[0].stats for own in _first(players, _IN_PLOT)]
        save_plot(plot, *curves.charts(drawn, spoken))
    raise typer.Exit(search.finish())


def _each_of(works: Sequence[Callable[[Audit], Any]], audit: Audit) -> list[Any]:
    return [work(audit) for work in works]


def _groupings(given: Sequence[str]) -> list[str]:
    words = [word.strip().lower() for text in given for word in text.split(",")]
    names = list(dict.fromkeys(_BY_ALIASES.get(word, word) for word in words))
    for name in names:
        if name not in GROUPINGS:
            raise bad_flag("--by", either(list(GROUPINGS)), name)
    return names


def _first(players: Sequence[list[Row]], count: int | None) -> list[list[Row]]:
    """So many of each unit."""
    units = groupby(players, lambda rows: rows[0].stats.unit)
    return [rows for _, unit in units for rows in list(unit)[: count or None]]


def _sorted(rows: list[Row], filters: Filters) -> list[Row]:
    """Sorting hands by their result sorts one player's groups by it too."""
    if (order := filters.order) and order.field == "net_bb":
        return sorted(rows, key=lambda row: order.sign * row.stats.bb_per_100 * row.stats.hands)
    return rows
