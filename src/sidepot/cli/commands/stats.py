"""`sidepot stats`."""

import sys
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Annotated, Final, NamedTuple

import typer

from sidepot.cli.histories.stats_plot import Curves
from sidepot.cli.histories.stats_table import csv_text, row_of, table_lines
from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import Encoding, Paths, working
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, Workers, bad_flag, flag
from sidepot.cli.plots import check_plot_path, save_plot
from sidepot.cli.progress import compile_notice
from sidepot.cli.terminal import UNUSABLE, UsageError, complain, print_json
from sidepot.history.files.parts import Part
from sidepot.history.records.clock import played_at
from sidepot.history.referee.audit import chosen_rules
from sidepot.history.repeats import Repeats, mark_of
from sidepot.history.statistics import PlayerStats, Totals, stats_of
from sidepot.phrase import Language, Phrase
from sidepot.rules.house import Rules

HELP: Final = help_text(
    Phrase(
        "Each player's results and style: net, bb/100, all-in-adjusted net, VPIP, PFR, 3-bet, "
        "aggression (AF), went to (WTSD) and won at (W$SD) showdown.",
        "Результаты и стиль каждого игрока: итог, бб/100, итог по EV, VPIP, PFR, 3-бет, "
        "агрессия (AF), доля вскрытий (WTSD) и побед на них (W$SD).",
    )
)
_PLAYER: Final = Phrase("Only this player. May be repeated.", "Только этот игрок. Можно повторять.")
_TOP: Final = Phrase(
    "Only the N with the most hands; 0 is all. By default 20 in a table, all in JSON and CSV.",
    "Только N игроков с наибольшим числом раздач; 0 — все. "
    "По умолчанию в таблице 20, в JSON и CSV все.",
)
_PLOT: Final = Phrase(
    "Draw winnings over hands, as .png, .svg or .pdf.",
    "Нарисовать график выигрыша по раздачам: .png, .svg или .pdf.",
)
_MORE: Final = Phrase(
    "{n} more {n:player is|players are} not shown: see --top and --player.",
    "Не показано игроков: {n}. См. --top и --player.",
)
_LEFT_OUT: Final = Phrase(
    "Hands with a problem are not counted; `sidepot check` lists them.",
    "Раздачи с ошибками не учтены; их список даёт `sidepot check`.",
)
_REPEATED: Final = Phrase(
    "{n} repeated {n:hand is|hands are} counted only once.",
    "Повторов раздач не учтено: {n}.",
)
_STRANGER: Final = Phrase(
    "{name} played none of these hands.", "В этих раздачах нет игрока {name}."
)
_IN_TABLE: Final = 20
_IN_PLOT: Final = 8


class _Counted(NamedTuple):
    """One hand. Only the process that sees them all can tell whether it is a repeat."""

    mark: bytes | None
    time: float
    seats: list[PlayerStats]


def command(
    paths: Paths,
    player: Annotated[list[str] | None, flag("--player", _PLAYER, "NAME")] = None,
    top: Annotated[int | None, flag("--top", _TOP, "N")] = None,
    as_csv: Annotated[bool, flag("--csv", Phrase("Print CSV.", "Вывести CSV."))] = False,
    plot: Annotated[str | None, flag("--plot", _PLOT, "FILE")] = None,
    rules: RulesName = None,
    workers: Workers = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken, names = language(lang), frozenset(player or ())
    if as_csv and as_json:
        raise UsageError(
            Phrase("Choose --csv or --json.", "Выберите что-то одно: --csv или --json.")
        )
    if top is not None and top < 0:
        raise bad_flag("--top", Phrase("0 or more", "число от 0"), str(top))
    if plot is not None:
        check_plot_path(plot)
    work = partial(_count, names, chosen_rules(rules), spoken)
    verdicts, totals, repeats = Verdicts(spoken), Totals(), Repeats()
    curves = Curves()
    with working(Phrase("Counting", "Подсчёт").say(spoken), paths, work, workers, encoding) as (
        _,
        done,
    ):
        for more, hands in done:
            verdicts.add(more, as_json)
            for mark, time, seats in hands:
                if repeats.is_new(mark):
                    totals.add(seats)
                    if plot is not None:
                        curves.add(time, seats)
            # Where nothing can be counted, the cause is all that there is to say.
            for line in () if as_json or verdicts.counts["ok"] else more.lines:
                print(line, file=sys.stderr)

    everyone = totals.in_order()
    players = _first(everyone, _IN_TABLE if top is None and not as_json and not as_csv else top)
    if as_json:
        rows = list(map(row_of, players))
        print_json(verdicts.to_json() | {"repeated": repeats.count, "players": rows})
    else:
        _print(players, len(everyone) - len(players), repeats.count, verdicts, as_csv)
    if plot is not None and players:
        save_plot(plot, *curves.charts(_first(players, _IN_PLOT), spoken))
    strangers = sorted(names - {each.player for each in everyone})
    for name in strangers:
        complain(_STRANGER(name=name).say(spoken))
    raise typer.Exit(UNUSABLE if strangers else verdicts.status)


def _count(
    names: frozenset[str], rules: Rules | None, lang: Language, parts: list[Part]
) -> tuple[Verdicts, list[_Counted]]:
    verdicts, notice, hands = Verdicts(lang), partial(compile_notice, lang), []
    for audit in verdicts.audit(parts, rules, notes=False):
        seats = [each for each in stats_of(audit, notice) if not names or each.player in names]
        if seats and audit.record:
            played = played_at(audit.record.details)
            time = played.timestamp() if played else 0
            hands.append(_Counted(mark_of(audit.record), time, seats))
    return verdicts, hands


def _first(players: Sequence[PlayerStats], count: int | None) -> list[PlayerStats]:
    """So many of each unit."""
    groups = groupby(players, lambda each: each.unit)
    return [each for _, group in groups for each in list(group)[: count or None]]


def _print(
    players: Sequence[PlayerStats], hidden: int, repeated: int, verdicts: Verdicts, as_csv: bool
) -> None:
    lang, counts = verdicts.lang, verdicts.counts
    if as_csv:
        sys.stdout.buffer.write(csv_text(players).encode("utf-8"))
    else:
        for line in table_lines(players, lang):
            print(line)
    said = [_MORE(n=hidden).say(lang)] * bool(hidden) + [verdicts.summary()]
    if repeated:
        said.append(_REPEATED(n=repeated).say(lang))
    if counts["ok"] and counts.total() > counts["ok"] + counts["skipped"]:
        said.append(_LEFT_OUT.say(lang))
    sys.stdout.flush()
    print(*said, sep="\n", file=sys.stderr if as_csv else sys.stdout)
