"""Figures, names and units in the tables of hands and results, and those tables as CSV."""

import csv
import io
import sys
from collections.abc import Iterable, Mapping
from typing import Any, Final

from sidepot.history.seats import CHIPS, TOURNAMENT_CHIPS
from sidepot.history.tabular import as_text
from sidepot.history.tournaments.amounts import PLAY_MONEY
from sidepot.language.phrase import Amount, Language, Phrase, decimal, printable

_UNITS: Final = {
    CHIPS: Phrase("Chips"),
    TOURNAMENT_CHIPS: Phrase("Tournament chips"),
    PLAY_MONEY: Phrase("Play money"),
    "": Phrase("Unknown currency"),
}
GAME_TYPES: Final = {"cash": Phrase("Cash games"), "tournament": Phrase("Tournaments")}
IN_TABLE: Final = 20
"""The players or tournaments that a table lists, unless --top says otherwise."""
_LONGEST_NAME: Final = 20


def unit_name(unit: str, lang: Language) -> str:
    return _UNITS[unit].say(lang) if unit in _UNITS else printable(unit)


def figure(value: float, places: int, lang: Language, sign: str = "") -> str:
    """With all its decimal places, so that a column's points line up."""
    units = round(value * 10**places)
    text = Amount(units, places).say(lang, sign)
    whole = places and not units % 10**places
    return text + decimal(0, f".{places}f", lang).removeprefix("0") if whole else text


def shortened(name: str) -> str:
    from rich.cells import cell_len, set_cell_size

    name = printable(name)
    return name if cell_len(name) <= _LONGEST_NAME else set_cell_size(name, _LONGEST_NAME - 1) + "…"


def print_csv(columns: Iterable[str], rows: Iterable[Mapping[str, Any]]) -> None:
    writer = csv.DictWriter(text := io.StringIO(), list(columns), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow({k: as_text(v) if isinstance(v, str) else v for k, v in row.items()})
    sys.stdout.buffer.write(text.getvalue().encode("utf-8"))
