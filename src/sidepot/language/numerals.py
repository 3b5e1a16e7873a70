"""Digits, plurals and ordinals, by Babel's copy of the Unicode locale data.

Babel takes 50 ms to load and 10 µs a call, so it is imported on first use and answers are cached.
English plurals and separators are Python's own, and need none of it.
"""

from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from babel import Locale
    from babel.plural import PluralRule

_CATEGORIES: Final[tuple[str, ...]] = "zero", "one", "two", "few", "many", "other"
_NO_BREAK: Final = str.maketrans("\u00a0\u202f", "  ")  # users search and paste with a plain space


def digits(units: int, decimals: int, lang: str, group_from: int) -> str:
    """A count of minor units, as "12,345.50". A whole amount has no decimals."""
    whole, part = divmod(units, 10**decimals)
    text = format(Decimal(whole), "," if whole >= group_from else "")  # an int has a longest text
    return (f"{text}.{part:0{decimals}}" if part else text).translate(separators(lang))


@lru_cache(8192)
def plural_form(count: int, lang: str) -> int:
    """Which of the language's forms goes with a count: in Russian one, few or many."""
    if lang == "en":
        return int(abs(count) != 1)
    return _form(locale_of(lang).plural_form, count)


def ordinal_form(number: int, lang: str) -> int:
    """Which of the language's endings an ordinal takes: in English st, nd, rd or th."""
    return _form(locale_of(lang).ordinal_form, number)


def _form(rule: "PluralRule", number: int) -> int:
    return [each for each in _CATEGORIES if each in rule.tags | {"other"}].index(rule(number))


@cache
def separators(lang: str) -> dict[int, str]:
    """For `str.translate`: from Python's separators to the language's."""
    if lang == "en":
        return {}
    symbols = locale_of(lang).number_symbols["latn"]
    return {ord("."): symbols["decimal"], ord(","): symbols["group"].translate(_NO_BREAK)}


@cache
def locale_of(lang: str) -> "Locale":
    from babel import Locale

    return Locale.parse(lang, sep="-")
