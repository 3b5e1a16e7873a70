"""Players' statistics as a table, as JSON and as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from sidepot.cli.columns import in_columns
from sidepot.history.statistics import CHIPS, TOURNAMENT_CHIPS, PlayerStats
from sidepot.phrase import Amount, Language, Phrase, printable

_UNITS: Final = {
    CHIPS: Phrase("Chips", "Фишки"),
    TOURNAMENT_CHIPS: Phrase("Tournament chips", "Турнирные фишки"),
}
_HEADINGS: Final = (
    Phrase("Player", "Игрок"),
    Phrase("Hands", "Раздач"),
    Phrase("Net", "Итог"),
    Phrase("bb/100", "бб/100"),
    Phrase("Adjusted", "По EV"),
    Phrase("VPIP", "VPIP"),
    Phrase("PFR", "PFR"),
    Phrase("3-bet", "3-бет"),
    Phrase("AF", "AF"),
    Phrase("WTSD", "WTSD"),
    Phrase("W$SD", "W$SD"),
)
_STYLE: Final = ("vpip", "pfr", "three_bet", "aggression", "went_to_showdown", "won_at_showdown")
_RATES: Final = frozenset(_STYLE) - {"aggression"}
_FORMULA_SIGNS: Final = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_LONGEST_NAME: Final = 20


def unit_name(unit: str, lang: Language) -> str:
    return _UNITS[unit].say(lang) if unit in _UNITS else printable(unit)


def row_of(stats: PlayerStats) -> dict[str, Any]:
    """For JSON and CSV, under the library's names."""
    net = stats.net
    row: dict[str, Any] = {"player": stats.player, "unit": stats.unit, "hands": stats.hands}
    row["net"] = int(net) if net == int(net) else float(net)
    for name in ("bb_per_100", "adjusted_net", *_STYLE):
        value = getattr(stats, name)
        row[name] = None if value is None else round(value, 4 if name in _RATES else 2) + 0
    return row


def csv_text(players: Sequence[PlayerStats]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(row_of(PlayerStats("", ""))), lineterminator="\n")
    writer.writeheader()
    for row in map(row_of, players):
        writer.writerow(row | {name: _as_text(row[name]) for name in ("player", "unit")})
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run `=1+1` as a formula, and one that splits at semicolons `a;=1+1`."""
    pieces = printable(cell).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_SIGNS) else p for p in pieces)


def table_lines(players: Sequence[PlayerStats], lang: Language) -> Iterator[str]:
    """A table for each unit."""
    for unit, group in groupby(players, lambda each: each.unit):
        listed = list(group)
        decimals = 2 * (unit not in _UNITS or any(each.net != int(each.net) for each in listed))
        rows = [[heading.say(lang) for heading in _HEADINGS]]
        rows += [_cells(each, decimals, lang) for each in listed]
        yield unit_name(unit, lang)
        yield from in_columns(rows)
        yield ""


def _cells(stats: PlayerStats, decimals: int, lang: Language) -> list[str]:
    def figure(value: float, places: int, sign: str = "") -> str:
        units = round(value * 10**places)
        text = Amount(units, places).say(lang, sign)
        whole = places and not units % 10**places
        return text + ("," if lang == "ru" else ".") + "0" * places if whole else text

    def style(name: str) -> str:
        if (value := getattr(stats, name)) is None:
            return "-"
        return figure(100 * value, 0) if name in _RATES else figure(value, 1)

    return [
        _shortened(printable(stats.player)),
        figure(stats.hands, 0),
        figure(float(stats.net), decimals, "+"),
        figure(stats.bb_per_100, 1, "+"),
        figure(stats.adjusted_net, decimals, "+"),
        *map(style, _STYLE),
    ]


def _shortened(name: str) -> str:
    from rich.cells import cell_len, set_cell_size

    return name if cell_len(name) <= _LONGEST_NAME else set_cell_size(name, _LONGEST_NAME - 1) + "…"
