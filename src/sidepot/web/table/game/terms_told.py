"""Telling the table which of its terms the host has changed."""

from collections.abc import Iterator
from typing import Final

from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.web.table.messages import Terms

_CHANGED: Final = Phrase("The host changes {term}: {value}.")
_NONE: Final = Phrase("none")
_ALLOWED: Final = Phrase("allowed")
_NOT_ALLOWED: Final = Phrase("not allowed")
_TERMS: Final = {
    "title": Phrase("the table's name"),
    "stack": Phrase("the starting stack"),
    "least_stack": Phrase("the smallest buy-in"),
    "most_stack": Phrase("the largest buy-in"),
    "turn_seconds": Phrase("the seconds for a turn"),
    "bank_seconds": Phrase("the seconds in the time bank"),
    "bot_level": Phrase("the level of new bots"),
    "chip_value": Phrase("the value of a chip"),
    "currency": Phrase("the ledger's unit"),
    "rabbit": Phrase("looking at the cards that would have come"),
    "straddles": Phrase("straddles", context="a rule that the host changes"),
    "run_twice": Phrase("running it twice", context="a rule that the host changes"),
    "bomb_every": Phrase("the number of hands from one bomb pot to the next"),
    "bomb_blinds": Phrase("the big blinds that a bomb pot costs"),
    "bomb_boards": Phrase("the number of boards in a bomb pot"),
    "level_minutes": Phrase("the minutes in a level"),
    "buy_in": Phrase("the buy-in"),
    "levels": Phrase("the blinds"),
    "payouts": Phrase("the shares of the prizes"),
    "break_every": Phrase("the number of levels between breaks"),
    "break_minutes": Phrase("the minutes in a break"),
    "late_levels": Phrase("the levels of late entry"),
    "reentries": Phrase("the number of re-entries"),
}


def changes_told(before: Terms, after: Terms) -> Iterator[Fact]:
    for name, term in _TERMS.items():
        follows_stack = name.endswith("_stack") and after.least_stack == after.most_stack
        if follows_stack and before.least_stack == before.most_stack:
            continue
        if getattr(after, name) != getattr(before, name):
            yield _CHANGED(term=term, value=_value(after, name))


def _value(terms: Terms, name: str) -> object:
    value = getattr(terms, name)
    if isinstance(value, bool):
        return _ALLOWED if value else _NOT_ALLOWED
    if name in ("levels", "payouts") and not value:
        return Phrase("the usual ones")
    if name == "levels":
        return in_a_row([f"{level.small_blind}/{level.big_blind}" for level in value], ", ")
    if name == "payouts":
        return in_a_row(list(map(str, value)), ", ")
    return value or _NONE
