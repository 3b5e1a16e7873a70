"""Writing a set of the grid's cells as a short range, which `Range` reads back."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Final

from sidepot.cards.card import RANKS

_ROWS: Final = (
    [rank + rank for rank in reversed(RANKS)],
    *(
        [RANKS[high] + low + kind for low in reversed(RANKS[:high])]
        for kind in "so"
        for high in range(len(RANKS) - 1, 0, -1)
    ),
)


def range_text(cells: Collection[str]) -> str:
    """Such as "77+, A9s+, A5s-A3s, AKo"."""
    if all(cell in cells for row in _ROWS for cell in row):
        return "100%"
    return ", ".join(run for row in _ROWS for run in _runs(row, cells))


def _runs(row: list[str], cells: Collection[str]) -> Iterator[str]:
    for is_in, group in groupby(row, cells.__contains__):
        first, *rest = group
        if is_in:
            yield (
                first if not rest else f"{rest[-1]}+" if first == row[0] else f"{first}-{rest[-1]}"
            )
