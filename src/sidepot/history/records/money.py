"""Money becomes whole minor units at the door, and money again on the way out."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Final

from sidepot.cards import Card
from sidepot.cards.card import parse_as_written
from sidepot.history.records.record import Figure, UnreadableError
from sidepot.words.phrase import Phrase

MAX_DECIMALS: Final = 8
SIGNS: Final = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥", "RUB": "₽"}
_CODES: Final = {sign: code for code, sign in SIGNS.items()} | {"Rs.": "INR", "C$": "CAD"}
_GROUPED: Final = re.compile(
    r"([0-9]+(?:[,\xa0\u202f][0-9]{2,3})*(?<![,\xa0\u202f][0-9]{2}))(?:[.,]([0-9]+))?"
)


class TooFineError(Exception):
    """An amount is not a whole number of the units that a hand is being read in."""


def currency_code(currency: str) -> str:
    return _CODES.get(currency, currency)


@lru_cache(maxsize=2**14)
def read_units(text: str, decimals: int) -> int:
    """An amount as rooms write it: `1,250`, `0.5`, or `0,50` in some languages."""
    if not (found := _GROUPED.fullmatch(text)):
        raise UnreadableError(Phrase('"{text}" is no amount.', "«{text}» — не сумма.")(text=text))
    part = (found[2] or "").rstrip("0")
    if len(part) > decimals:
        raise TooFineError
    return int(re.sub(r"\D", "", found[1]) + part.ljust(decimals, "0"))


@lru_cache(maxsize=2**14)
def read_cards(text: str) -> tuple[Card | None, ...]:
    return parse_as_written(text.replace(" ", "").replace(",", ""))


def decimals_in(amount: int | Decimal) -> int:
    """How many decimal places it takes to write the amount."""
    if isinstance(amount, int):
        return 0
    places = max(0, -int(amount.normalize().as_tuple().exponent))
    if places > MAX_DECIMALS:
        too_fine = Phrase(
            "The amount {amount} has more than {most} decimal places.",
            "В сумме {amount} больше {most} знаков после запятой.",
        )
        raise UnreadableError(too_fine(amount=str(amount), most=MAX_DECIMALS))
    return places


def to_units(amount: int | Decimal, decimals: int) -> int:
    return int(amount * 10**decimals)


def to_figure(amount: int | Decimal, decimals: int) -> Figure:
    """Like `to_units`, but it keeps a part of a unit."""
    units: Fraction = Fraction(amount) * 10**decimals
    return units.numerator if units.denominator == 1 else units


def from_units(units: Figure, decimals: int) -> int | float:
    """A number for JSON or TOML. Up to 15 digits, a float prints as the exact decimal."""
    amount: Fraction = Fraction(units) / 10**decimals
    return amount.numerator if amount.denominator == 1 else float(amount)
