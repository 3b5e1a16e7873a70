"""The fields of a PHH hand: their names, and reading each with a check of its type."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Final, TypeAlias

from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Fact, Phrase

Number: TypeAlias = int | Decimal

# Sidepot's own user fields.
STRUCTURE: Final = "_sidepot_structure"
RULES: Final = "_sidepot_rules"
BOARDS: Final = "_sidepot_further_boards"
DEAD_SMALL_BLIND: Final = "_sidepot_dead_small_blind"
ANTE: Final = "_sidepot_ante"
DECIMALS: Final = "_sidepot_decimals"
TOURNAMENT: Final = "_sidepot_tournament"
HERO: Final = "_sidepot_hero"
PAYMENTS: Final = "_sidepot_side_payments"
TERMS: Final = "_sidepot_terms"
OURS: Final = frozenset(
    (STRUCTURE, RULES, BOARDS, DEAD_SMALL_BLIND, ANTE, DECIMALS, TOURNAMENT, HERO, PAYMENTS, TERMS)
)


class FieldError(UnreadableError):
    """A field is missing or wrong. The reader finds its line."""

    def __init__(self, cause: Fact, field: str) -> None:
        super().__init__(cause)
        self.field = field


def wrong(fields: dict[str, Any], name: str, wanted: Fact) -> FieldError:
    if name not in fields:
        return FieldError(Phrase("The field {name} is missing.")(name=name), name)
    return FieldError(Phrase("The field {name} must be {wanted}.")(name=name, wanted=wanted), name)


def amount(fields: dict[str, Any], name: str) -> Number:
    number = _number(fields.get(name))
    if number is None or number < 0:
        raise wrong(fields, name, Phrase("a number that is not negative"))
    return number


def amount_if_given(fields: dict[str, Any], name: str) -> Number | None:
    return amount(fields, name) if name in fields else None


def amounts(
    fields: dict[str, Any], name: str, seats: int, *, negative: bool = False, unknown: bool = False
) -> tuple[Any, ...]:
    """A number for each seat. With `unknown`, `inf` is allowed, and read as None."""
    values = fields.get(name)
    if type(values) is list and len(values) == seats:
        if are_all(int, values) and (negative or min(values) >= 0):
            return tuple(values)
        known = [_number(value) for value in values if not (unknown and value == math.inf)]
        if all(number is not None and (negative or number >= 0) for number in known):
            return tuple(map(_number, values))
    raise wrong(fields, name, Phrase("a list of {seats} amounts, one for each player")(seats=seats))


def strings(fields: dict[str, Any], name: str) -> list[str]:
    values = fields.get(name)
    if type(values) is not list or not are_all(str, values):
        raise wrong(fields, name, Phrase("a list of strings"))
    return values


def are_all(kind: type, values: Iterable[object]) -> bool:
    for value in values:  # noqa: SIM110 (compiled, a loop is far quicker than `all`)
        if type(value) is not kind:
            return False
    return True


def _number(value: object) -> Number | None:
    if type(value) is int:
        return value
    # The shortest text that gives the float is the decimal that the file had.
    return Decimal(repr(value)) if type(value) is float and math.isfinite(value) else None
