"""The imports: where hands came from, and which hands each brought."""

import json
import time
from collections.abc import Iterable
from itertools import groupby
from typing import Any, Final, Literal, NamedTuple

from sidepot.study.figures import time_of
from sidepot.study.index.store import Index
from sidepot.system.databases import unpacking


class Origin(NamedTuple):
    kind: Literal["path", "drop", "paste", "earlier"]
    name: str = ""
    batch: str = ""
    """Tells apart drops that have one name. A path is one import, however often it is read."""

    @property
    def key(self) -> str:
        return json.dumps(self)


EARLIER: Final = Origin("earlier")
"""All that an index had before it kept its imports."""


def import_number(index: Index, origin: Origin) -> int:
    """While `writing`. The import is made if it is new."""
    sql = (
        "INSERT INTO imports (origin, time) VALUES (?, ?)"
        "ON CONFLICT (origin) DO UPDATE SET time = excluded.time, is_removed = 0 RETURNING number"
    )
    return int(index.query(sql, origin.key, int(time.time()))[0][0])


def note_brought(index: Index, number: int, hands: Iterable[int]) -> None:
    """While `writing`. Repeats count too, so that a hand stays while any import has it."""
    for _, run in groupby(enumerate(sorted(set(hands))), lambda each: each[1] - each[0]):
        numbers = [hand for _, hand in run]
        first, last = numbers[0], numbers[-1]
        touching = "import = ? AND last >= ? AND first <= ?", number, first - 1, last + 1
        sql = f"DELETE FROM brought WHERE {touching[0]} RETURNING first, last"
        for start, end in index.query(sql, *touching[1:]):
            first, last = min(first, start), max(last, end)
        index.query("INSERT INTO brought VALUES (?, ?, ?)", number, last, first)


def hands_of(index: Index, number: int) -> set[int]:
    return _hands_in(index.query("SELECT first, last FROM brought WHERE import = ?", number))


def hands_only_of(index: Index, number: int) -> set[int]:
    sql = (
        "SELECT first, last FROM brought JOIN imports ON import = number "
        "WHERE number != ? AND NOT is_removed"
    )
    return hands_of(index, number) - _hands_in(index.query(sql, number))


def imports_in(index: Index) -> list[dict[str, Any]]:
    """The latest first. `hands` are those that are there, and `removed` counts summaries too."""
    stored = index.query(
        "SELECT number, origin, time, is_removed, total(last - first + 1), "
        "total((SELECT count(*) FROM removed WHERE hand BETWEEN first AND last)) "
        "FROM imports LEFT JOIN brought ON import = number GROUP BY number "
        "ORDER BY time DESC, number DESC"
    )
    sql = (
        "SELECT added, count(*) FROM "
        "(SELECT DISTINCT added, site, id FROM removed_reports WHERE NOT of_hands) GROUP BY added"
    )
    summaries = dict(index.query(sql))
    with unpacking(index.path):
        return [
            dict(zip(("kind", "name"), json.loads(origin), strict=False))
            | {"number": number, "time": time_of(when) if when else None}
            | {"is_removed": bool(is_removed), "hands": int(hands - gone)}
            | {"removed": int(gone) + summaries.get(number, 0)}
            for number, origin, when, is_removed, hands, gone in stored
        ]


def _hands_in(runs: Iterable[tuple[int, int]]) -> set[int]:
    return {hand for first, last in runs for hand in range(first, last + 1)}
