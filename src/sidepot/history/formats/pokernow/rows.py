"""A log's rows, oldest first, however a spreadsheet has saved or sorted them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Final, NamedTuple

from sidepot.history.formats.limits import MAX_WORDED
from sidepot.history.records.entry import UnreadableError
from sidepot.words.phrase import Phrase

MAX_ROWS: Final = 1_000_000
"""A log runs backwards, so it is held whole. A long night's has 20,000 rows."""
MAX_LOG: Final = 2**27
"""In characters."""
START: Final = "-- starting hand #"
_DELIMITERS: Final = ",;\t|"
_TIME: Final = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d"
_AROUND_TIME: Final = re.compile(rf'([,;\t|]) ?"?{_TIME}|{_TIME}[\d.Z+:]*"?([,;\t|])')
_IS_TIME: Final = re.compile(_TIME)
_GARBLED: Final = {
    suit.encode().decode(page): suit for page in ("cp1252", "cp1251") for suit in "♣♦♥♠"
} | {"â™": "♠", "в™": "♠"}  # its third sign is a space, which is easily lost
_COLUMNS: Final = ("entry", "at", "order")


class Row(NamedTuple):
    entry: str
    at: str
    order: str
    line: int


def logs_in(blocks: Iterable[str]) -> Iterator[list[Row]]:
    """The rows of each log. Logs that were joined together each begin with a header."""
    blocks = iter(blocks)
    first = next(blocks, "")
    lines = (line + "\n" for block in chain([first], blocks) for line in block.split("\n")[:-1])
    reader = csv.reader(lines, delimiter=_delimiter(first), skipinitialspace=True)
    rows: list[Row] = []
    columns, line, size, has_header = [0, 1, 2], 1, 0, False
    try:
        for cells in reader:
            names = [cell.strip().lower() for cell in cells] if len(cells) < 50 else []
            if "entry" in names:
                if not has_header and not _direction(rows):
                    # These are titles, or rows that were sorted ahead of their header.
                    rows = [row for row in rows if row.at and row.order[:1].isdigit()]
                else:
                    if any(START in row.entry for row in rows):
                        yield _oldest_first(rows)
                    rows, size = [], 0
                has_header = True
                columns = [names.index(n) if n in names else -1 for n in _COLUMNS]
            elif any(cells):
                entry, at, order = (
                    cells[n].strip() if 0 <= n < len(cells) else "" for n in columns
                )
                rows.append(Row(_mended(entry.lstrip("'")[: MAX_WORDED + 1]), at, order, line))
                size += len(entry) + len(at) + len(order)
            line = reader.line_num + 1
            if len(rows) > MAX_ROWS or size > MAX_LOG:
                too_long = Phrase(
                    "The log is longer than the limit of {most} rows or {size} characters.",
                    "Журнал длиннее предела в {most} строк или {size} символов.",
                )
                raise UnreadableError(too_long(most=MAX_ROWS, size=MAX_LOG), line)
    except csv.Error as error:
        no_table = Phrase("This is not valid CSV: {why}.", "Это не CSV: {why}.")
        raise UnreadableError(no_table(why=str(error)), line) from None
    yield _oldest_first(rows)


def _direction(rows: list[Row]) -> int:
    """Positive if hands run forwards, negative if backwards, and 0 if sorting has parted them."""
    votes = sum(
        (a.entry.startswith(START) and b.entry.startswith("Player"))
        - (b.entry.startswith(START) and a.entry.startswith("Player"))
        for a, b in pairwise(rows)
    )
    starts = sum(row.entry.startswith(START) for row in rows)
    return votes if 2 * abs(votes) >= starts else 0


def _mended(entry: str) -> str:
    """Excel opens a log as Windows text, and saves each suit as the three signs it saw."""
    if "™" in entry:
        for garbled, suit in _GARBLED.items():
            entry = entry.replace(garbled, suit)
    return entry


def _delimiter(text: str) -> str:
    header = re.search(rf'\bentry"? ?([{_DELIMITERS}])|([{_DELIMITERS}]) ?"?entry\b', text, re.I)
    found = header or _AROUND_TIME.search(text)
    return (found[1] or found[2]) if found else ","


def _oldest_first(rows: list[Row]) -> list[Row]:
    rows = [row for row in rows if row.at or row.order] or rows  # without titles and footers
    if broken := next(
        (row for row in rows if row.entry.startswith(("#NAME", "#ИМЯ", "Err:"))), None
    ):
        formula = Phrase(
            "A spreadsheet took this entry for a formula and lost it. Download the log again.",
            "Табличный редактор принял эту запись за формулу и потерял её. Скачайте журнал заново.",
        )
        raise UnreadableError(formula, broken.line)
    timed = all(_IS_TIME.match(row.at) for row in rows)
    orders = [row.order for row in rows]
    if all(
        order.isascii() and order.isdigit() and len(order) < 30 for order in orders
    ) and 10 * len(set(orders)) > 9 * len(orders):
        return sorted(rows, key=lambda row: (row.at * timed, int(row.order)))
    # A spreadsheet rounds `order` to 1.64E+14. Rows of one moment then keep their direction.
    direction = _direction(rows)
    if not direction and any(row.entry.startswith(START) for row in rows):
        unsorted = Phrase(
            "The rows were sorted anew, and the `order` column that would put them back is "
            "rounded or missing. Download the log again.",
            "Строки пересортированы, а столбец `order`, по которому их можно вернуть на место, "
            "округлён или удалён. Скачайте журнал заново.",
        )
        raise UnreadableError(unsorted)
    rows = rows if direction > 0 else rows[::-1]
    return sorted(rows, key=lambda row: row.at) if timed else rows
