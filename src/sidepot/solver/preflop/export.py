"""A range of starting hands as the text that other programs read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final

from sidepot.base.checks import quoted
from sidepot.errors import RangeError
from sidepot.language.phrase import Phrase, either
from sidepot.odds.combos import CELL_NAMES
from sidepot.odds.notation import range_text


def _pio(percents: Mapping[str, int]) -> str:
    return ",".join(
        cell if percent == 100 else f"{cell}:{percent / 100}" for cell, percent in percents.items()
    )


def _gto_plus(percents: Mapping[str, int]) -> str:
    groups = {
        weight: ",".join(cell for cell, percent in percents.items() if percent == weight)
        for weight in sorted(set(percents.values()), reverse=True)
    }
    return ",".join(
        cells if weight == 100 else f"[{weight}.0]{cells}[/{weight}.0]"
        for weight, cells in groups.items()
    )


def _equilab(percents: Mapping[str, int]) -> str:
    cells = {cell for cell, percent in percents.items() if percent >= 50}
    return "random" if len(cells) == len(CELL_NAMES) else range_text(cells)


FORMS: Final[dict[str, Callable[[Mapping[str, int]], str]]] = {
    "pio": _pio,
    "gto+": _gto_plus,
    "equilab": _equilab,
}


def export_range(weights: Iterable[float], form: str = "pio") -> str:
    """From a weight for each of the 169 starting hands, to the nearest percent.

    The form `equilab` has no weights, and keeps the hands of at least a half.
    """
    if form not in FORMS:
        unknown = Phrase("a range is exported as {known}, not as {given}")
        raise RangeError(unknown(known=either(list(FORMS)), given=quoted(form)[:40]))
    listed = [float(weight) for weight in weights]
    if len(listed) != len(CELL_NAMES) or not all(-0.001 <= weight <= 1.001 for weight in listed):
        raise RangeError(f"an exported range needs {len(CELL_NAMES)} weights, each from 0 to 1")
    percents = zip(CELL_NAMES, (round(100 * weight) for weight in listed), strict=True)
    return FORMS[form]({cell: percent for cell, percent in percents if percent})
