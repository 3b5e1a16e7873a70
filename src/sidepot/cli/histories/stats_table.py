"""Players' statistics as tables, as JSON and as CSV."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from sidepot.cli.display.columns import in_columns
from sidepot.cli.histories.cells import figure, print_csv, shortened, unit_name
from sidepot.game.tallies import STATS
from sidepot.history.seats import CHIPS, TOURNAMENT_CHIPS
from sidepot.history.statistics import PlayerStats
from sidepot.language.phrase import Language, Phrase
from sidepot.study.figures import row_of
from sidepot.study.groups import Row

HEADINGS: Final = {
    "player": Phrase("Player"),
    "position": Phrase("Position"),
    "stakes": Phrase("Stakes"),
    "month": Phrase("Month"),
    "hand": Phrase("Cards"),
    "site": Phrase("Site"),
    "players": Phrase("Players", context="how many"),
    "pot": Phrase("Pot"),
    "hands": Phrase("Hands", context="how many"),
    "net": Phrase("Net"),
    "bb_per_100": Phrase("bb/100"),
    "adjusted_net": Phrase("Adjusted"),
    "vpip": Phrase("VPIP"),
    "pfr": Phrase("PFR"),
    "three_bet": Phrase("3-bet"),
    "aggression": Phrase("AF"),
    "went_to_showdown": Phrase("WTSD"),
    "won_at_showdown": Phrase("W$SD"),
    "open_raise": Phrase("Open raise"),
    "limp": Phrase("Limp"),
    "steal": Phrase("Steal"),
    "fold_to_steal": Phrase("Fold to steal"),
    "fold_to_three_bet": Phrase("Fold to 3-bet"),
    "four_bet": Phrase("4-bet"),
    "continuation_bet": Phrase("C-bet"),
    "fold_to_continuation_bet": Phrase("Fold to c-bet"),
    "check_raise": Phrase("Check-raise"),
    "showdown_net": Phrase("At showdown"),
    "non_showdown_net": Phrase("Without it"),
}
_STYLE: Final = ("vpip", "pfr", "three_bet", "aggression", "went_to_showdown", "won_at_showdown")
_MAIN: Final = ("hands", "net", "bb_per_100", "adjusted_net", *_STYLE)
_SHOWDOWN_NETS: Final = ("showdown_net", "non_showdown_net")
_SIDE_BY_SIDE: Final = 6


def row_json(row: Row, by: Sequence[str]) -> dict[str, Any]:
    figures = row_of(row.stats)
    who = {name: figures[name] for name in ("player", "unit")}
    return who | {name: group.name for name, group in zip(by, row.groups, strict=True)} | figures


def print_rows_as_csv(rows: Sequence[Row], by: Sequence[str]) -> None:
    columns = dict.fromkeys(["player", "unit", *by, *_flat(row_of(PlayerStats("", "")))])
    print_csv(columns, (_flat(row_json(row, by)) for row in rows))


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    chances = {f"{stat}_chances": count for stat, count in row.pop("chances").items()}
    return row | chances


def table_lines(
    rows: Sequence[Row], by: Sequence[str], lang: Language, in_full: bool
) -> Iterator[str]:
    """A table for each unit. `in_full` adds every rate with its chances."""
    for unit, group in groupby(rows, lambda row: row.stats.unit):
        listed = list(group)
        is_whole = all(row.stats.net == int(row.stats.net) for row in listed)
        cells = _Cells(0 if unit in (CHIPS, TOURNAMENT_CHIPS) and is_whole else 2, lang)
        labels = [_labels(row) for row in listed]
        is_one_player = bool(by) and len({row.stats.player for row in listed}) == 1
        names = ["player", *by][is_one_player:]
        yield unit_name(unit, lang) + (f", {labels[0][0]}" if is_one_player else "")
        labels = [each[is_one_player:] for each in labels]
        table = [[HEADINGS[name].say(lang) for name in (*names, *_MAIN)]]
        for label, row in zip(labels, listed, strict=True):
            table.append([*label, *(cells.plain(row.stats, name) for name in _MAIN)])
        yield from in_columns(table, len(names))
        yield ""
        for at in range(0, len(listed) if in_full else 0, _SIDE_BY_SIDE):
            some = slice(at, at + _SIDE_BY_SIDE)
            yield from in_columns(list(_in_full(listed[some], labels[some], cells)))
            yield ""


class _Cells:
    def __init__(self, decimals: int, lang: Language) -> None:
        self._decimals, self.lang = decimals, lang

    def plain(self, stats: PlayerStats, name: str) -> str:
        if (value := getattr(stats, name)) is None:
            return "-"
        if name in STATS or name == "hands":
            return figure(value if name == "hands" else 100 * value, 0, self.lang)
        places = self._decimals if name.endswith("net") else 1
        return figure(float(value), places, self.lang, "" if name == "aggression" else "+")

    def with_chances(self, stats: PlayerStats, stat: str) -> str:
        chances = stats.count(stat).chances
        return f"{self.plain(stats, stat)} ({figure(chances, 0, self.lang)})" if chances else "-"


def _labels(row: Row) -> list[str]:
    names = row.stats.player, *(group.name for group in row.groups)
    return ["?" if name is None else shortened(str(name)) for name in names]


def _in_full(rows: Sequence[Row], labels: list[list[str]], cells: _Cells) -> Iterator[list[str]]:
    yield [Phrase("% (chances)").say(cells.lang), *map(" ".join, labels)]
    for name in (*STATS, *_SHOWDOWN_NETS):
        cell = cells.with_chances if name in STATS else cells.plain
        yield [HEADINGS[name].say(cells.lang), *(cell(row.stats, name) for row in rows)]
