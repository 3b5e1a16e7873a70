"""Figures in aligned columns, as plain text."""

from collections.abc import Iterator, Sequence


def in_columns(rows: Sequence[Sequence[str]], names: int = 1) -> Iterator[str]:
    """The first `names` columns are set to the left, and the rest to the right."""
    from rich.cells import cell_len  # a Chinese name is twice as wide as it is long

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield "  ".join(
            cell + gap if column < names else gap + cell
            for column, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
