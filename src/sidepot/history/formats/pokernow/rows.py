"""A log's rows, oldest first, however a spreadsheet has saved or sorted them."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import Final, NamedTuple

from sidepot.history.formats.lines import MAX_LINE
from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase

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
    reader = csv.reader(
        _lines(chain([first], blocks)), delimiter=_delimiter(first), skipinitialspace=True
    )
    rows: list[Row] = []
    columns, line, size, has_header = [0, 1, 2], 1, 0, False
    for cells in _past_errors(reader):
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
            entry, at, order = (cells[n].strip() if 0 <= n < len(cells) else "" for n in columns)
            rows.append(Row(_repaired(entry.lstrip("'")[: MAX_LINE + 1]), at, order, line))
            size += len(entry) + len(at) + len(order)
        line = reader.line_num + 1
        if len(rows) > MAX_ROWS or size > MAX_LOG:
            too_long = Phrase(
                "The log is longer than the limit of {most} rows or {size} characters."
            )
            raise UnreadableError(too_long(most=MAX_ROWS, size=MAX_LOG), line)
    yield _oldest_first(rows)


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    """Of a line that is too long to be an entry, the start and the last columns."""
    start = ""
    for block in blocks:
        *lines, start = (start + block).split("\n")
        yield from (_shortened(line) + "\n" for line in lines)
        start = _shortened(start)


def _shortened(line: str) -> str:
    if len(line) <= 4 * MAX_LINE:
        return line
    # A run of quotes stays whole, or the cell would not end where it does.
    return line[: 2 * MAX_LINE].rstrip('"') + line[-MAX_LINE:].lstrip('"')


def _past_errors(reader: Iterator[list[str]]) -> Iterator[list[str]]:
    """A row that is not CSV is dropped. Its hand is then flagged, and the others are read."""
    while True:
        with suppress(csv.Error):
            yield from reader
            return


def _direction(rows: list[Row]) -> int:
    """Positive if hands run forwards, negative if backwards, and 0 if sorting has parted them."""
    rows = [row for row in rows if not row.entry.startswith("The ")]  # news comes at any time
    votes = sum(
        (a.entry.startswith(START) and b.entry.startswith("Player"))
        - (b.entry.startswith(START) and a.entry.startswith("Player"))
        for a, b in pairwise(rows)
    )
    starts = sum(row.entry.startswith(START) for row in rows)
    return votes if 2 * abs(votes) >= starts else 0


def _repaired(entry: str) -> str:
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
            "A spreadsheet took this entry for a formula and lost it. Download the log again."
        )
        raise UnreadableError(formula, broken.line)
    timed = all(_IS_TIME.match(row.at) for row in rows)
    numbered = all(
        row.order.isascii() and row.order.isdigit() and len(row.order) < 30 for row in rows
    )
    places = [(row.at * timed, int(row.order) if numbered else 0) for row in rows]
    # A spreadsheet rounds `order` to 1.64E+14. Rows of one moment then keep their direction.
    direction = _direction(rows) or _direction_in_time(places)
    is_whole = numbered and 10 * len({order for _, order in places}) > 9 * len(rows)
    if not (direction or is_whole) and any(row.entry.startswith(START) for row in rows):
        unsorted = Phrase(
            "The rows were sorted anew, and the `order` column that would put them back is "
            "rounded or missing. Download the log again."
        )
        raise UnreadableError(unsorted)
    forwards = range(len(rows)) if direction > 0 else range(len(rows))[::-1]
    return [rows[at] for at in sorted(forwards, key=places.__getitem__)]


def _direction_in_time(places: list[tuple[str, int]]) -> int:
    """1 or -1 if nearly every row is later, or earlier, than the one before. Else 0."""
    steps = [1 if a < b else -1 for a, b in pairwise(places) if a != b]
    return 0 if 10 * abs(sum(steps)) <= 9 * len(steps) else 1 if sum(steps) > 0 else -1
