"""Telling the table which of its terms the host has changed."""

from collections.abc import Iterator
from typing import Final

from sidepot.phrase import Fact, Phrase, in_a_row
from sidepot.web.messages import Terms

_CHANGED: Final = Phrase("The host changes {term}: {value}.", "Хозяин меняет {term}: {value}.")
_NONE: Final = Phrase("none", "нет")
_ALLOWED: Final = Phrase("allowed", "разрешено")
_NOT_ALLOWED: Final = Phrase("not allowed", "запрещено")
_TERMS: Final = {
    "title": Phrase("the table's name", "название стола"),
    "stack": Phrase("the starting stack", "начальный стек"),
    "least_stack": Phrase("the smallest buy-in", "наименьший бай-ин"),
    "most_stack": Phrase("the largest buy-in", "наибольший бай-ин"),
    "turn_seconds": Phrase("the seconds for a turn", "число секунд на ход"),
    "bank_seconds": Phrase("the seconds in the time bank", "число секунд в запасе"),
    "bot_level": Phrase("the level of new bots", "уровень новых ботов"),
    "chip_value": Phrase("the value of a chip", "цену фишки"),
    "currency": Phrase("the ledger's unit", "единицу расчётов"),
    "rabbit": Phrase(
        "looking at the cards that would have come", "правило о просмотре невышедших карт"
    ),
    "straddles": Phrase("straddles", "правило о стрэддле"),
    "run_twice": Phrase("running it twice", "правило о двух бордах в олл-ине"),
    "bomb_every": Phrase(
        "the number of hands from one bomb pot to the next",
        "число раздач от одного бомб-пота до другого",
    ),
    "bomb_blinds": Phrase(
        "the big blinds that a bomb pot costs", "цену бомб-пота в больших блайндах"
    ),
    "bomb_boards": Phrase("the number of boards in a bomb pot", "число бордов в бомб-поте"),
    "level_minutes": Phrase("the minutes in a level", "число минут в уровне"),
    "buy_in": Phrase("the buy-in", "бай-ин"),
    "levels": Phrase("the blinds", "блайнды"),
    "payouts": Phrase("the shares of the prizes", "доли призовых мест"),
    "break_every": Phrase("the number of levels between breaks", "число уровней между перерывами"),
    "break_minutes": Phrase("the minutes in a break", "число минут в перерыве"),
    "late_levels": Phrase("the levels of late entry", "число уровней поздней регистрации"),
    "reentries": Phrase("the number of re-entries", "число повторных входов"),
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
        return Phrase("the usual ones", "обычные")
    if name == "levels":
        return in_a_row([f"{level.small_blind}/{level.big_blind}" for level in value], ", ")
    if name == "payouts":
        return in_a_row(list(map(str, value)), ", ")
    return value or _NONE
