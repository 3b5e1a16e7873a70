"""Found hands, a line each."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from sidepot.cards import format_cards
from sidepot.cli.display.columns import in_columns
from sidepot.cli.histories.cells import figure, shortened, unit_name
from sidepot.cli.histories.stats_table import HEADINGS
from sidepot.language.phrase import Language, Phrase
from sidepot.words.positions import shown_position

_COLUMNS: Final = {
    "hand": Phrase("Hand"),
    "time": Phrase("Date"),
    "player": HEADINGS["player"],
    "stakes": HEADINGS["stakes"],
    "position": Phrase("Seat"),
    "cards": HEADINGS["hand"],
    "board": Phrase("Board"),
    "pot": HEADINGS["pot"],
    "unit": Phrase("Unit"),
    "net": HEADINGS["net"],
    "net_bb": Phrase("bb"),
}


def list_lines(summaries: Sequence[dict[str, Any]], lang: Language) -> Iterator[str]:
    """A column that says nothing is left out."""
    shown = [name for name in _COLUMNS if any(each[name] not in (None, []) for each in summaries)]
    for name in "player", "unit":
        if len({each[name] for each in summaries}) == 1:
            shown.remove(name)
    decimals = 0 if all(isinstance(each["net"], int) for each in summaries) else 2

    def cell(name: str, value: Any) -> str:
        if name in ("net", "net_bb"):
            return figure(value, decimals if name == "net" else 1, lang, "+")
        if name == "unit":
            return unit_name(value, lang)
        if name in ("cards", "board"):
            return format_cards(value or ())
        return (value or "")[:10] if name == "time" else shortened(value or "")

    hands = [
        each | {"position": shown_position(each["position"], each["players"])} for each in summaries
    ]
    rows = [[cell(name, each[name]) for name in shown] for each in hands]
    if rows:
        yield from in_columns([[_COLUMNS[name].say(lang) for name in shown], *rows], len(shown) - 2)
