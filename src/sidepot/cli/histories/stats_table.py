"""Players' statistics as a table, as JSON and as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from sidepot.history.statistics import CHIPS, TOURNAMENT_CHIPS, PlayerStats
from sidepot.words.phrase import Amount, Language, Phrase, printable

_UNITS: Final = {
    CHIPS: Phrase("Chips", "Фишки"),
    TOURNAMENT_CHIPS: Phrase("Tournament chips", "Турнирные фишки"),
}
_HEADINGS: Final = {
    "player": Phrase("Player", "Игрок"),
    "hands": Phrase("Hands", "Раздач"),
    "net": Phrase("Net", "Итог"),
    "bb_per_100": Phrase("bb/100", "бб/100"),
    "adjusted_net": Phrase("Adjusted", "По EV"),
    "vpip": Phrase("VPIP", "VPIP"),
    "pfr": Phrase("PFR", "PFR"),
    "three_bet": Phrase("3-bet", "3-бет"),
    "aggression": Phrase("AF", "AF"),
    "went_to_showdown": Phrase("WTSD", "WTSD"),
    "won_at_showdown": Phrase("W$SD", "W$SD"),
}
_PERCENTAGES: Final = ("vpip", "pfr", "three_bet", "went_to_showdown", "won_at_showdown")
_FORMULA_SIGNS: Final = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_LONGEST_NAME: Final = 20


def unit_name(unit: str, lang: Language) -> str:
    return _UNITS[unit].say(lang) if unit in _UNITS else printable(unit)


def row_of(stats: PlayerStats) -> dict[str, Any]:
    """Rates are percentages, and None where the player never had the chance."""
    rates = {name: getattr(stats.tally, name) for name in _PERCENTAGES}
    aggression, net = stats.tally.aggression, stats.net
    row = {
        "player": stats.player,
        "hands": stats.hands,
        "net": int(net) if net == int(net) else float(net),
        "bb_per_100": round(stats.bb_per_100, 2) + 0,
        "adjusted_net": round(stats.adjusted_net, 2) + 0,
        "aggression": None if aggression is None else round(aggression, 2),
        **{name: None if rate is None else round(100 * rate, 1) for name, rate in rates.items()},
    }
    return {"player": stats.player, "unit": stats.unit} | {name: row[name] for name in _HEADINGS}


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
    from rich.cells import cell_len, set_cell_size

    for unit, group in groupby(players, lambda each: each.unit):
        listed = list(group)
        decimals = 2 * (unit not in _UNITS or any(each.net != int(each.net) for each in listed))
        rows = [[heading.say(lang) for heading in _HEADINGS.values()]]
        rows += [_cells(each, decimals, lang) for each in listed]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        width = min(widths[0], _LONGEST_NAME)
        yield unit_name(unit, lang)
        for name, *cells in rows:
            name = name if cell_len(name) <= width else set_cell_size(name, width - 1) + "…"
            figures = [cell.rjust(n) for cell, n in zip(cells, widths[1:], strict=True)]
            yield "  ".join([set_cell_size(name, width), *figures])
        yield ""


def _cells(stats: PlayerStats, decimals: int, lang: Language) -> list[str]:
    def figure(value: float | None, places: int, sign: str = "") -> str:
        if value is None:
            return "-"
        units = round(value * 10**places)
        text = Amount(units, places).say(lang, sign)
        whole = places and not units % 10**places
        return text + ("," if lang == "ru" else ".") + "0" * places if whole else text

    row = row_of(stats)
    return [
        printable(stats.player),
        figure(stats.hands, 0),
        figure(row["net"], decimals, "+"),
        figure(row["bb_per_100"], 1, "+"),
        figure(row["adjusted_net"], decimals, "+"),
        *(figure(row[name], int(name == "aggression")) for name in list(_HEADINGS)[5:]),
    ]
