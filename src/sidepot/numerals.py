"""Digits, plurals and ordinals, by Babel's copy of the Unicode locale data.

Babel takes 50 ms to load and 10 µs a call, so it is imported on first use and answers are cached.
"""

from decimal import MAX_PREC, Decimal, localcontext
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from babel import Locale

_FORMS: Final = {"en": ("one", "other"), "ru": ("one", "few", "many")}
_ENDINGS: Final = {"one": "st", "two": "nd", "few": "rd", "other": "th"}
_NO_BREAK: Final = "\u00a0"  # users search and paste with a plain space


@lru_cache(8192)
def digits(units: int, decimals: int, lang: str) -> str:
    """A count of minor units, as "12,345.50". A whole amount has no decimals."""
    from babel.numbers import format_decimal

    whole, part = divmod(units, 10**decimals)
    is_grouped = lang != "ru" or whole >= 10_000  # Russian leaves four digits together
    pattern = ("#,##0" if is_grouped else "0") + ("." + "0" * decimals if part else "")
    with localcontext(prec=MAX_PREC):
        text = format_decimal(Decimal(units).scaleb(-decimals), pattern, _locale(lang))
    return text.replace(_NO_BREAK, " ")


@lru_cache(8192)
def plural_form(count: int, lang: str) -> int:
    """Singular or plural; or Russian's one, few or many."""
    return _FORMS[lang].index(_locale(lang).plural_form(count))


def english_ending(number: int) -> str:
    return _ENDINGS[_locale("en").ordinal_form(number)]


@cache
def separators(lang: str) -> dict[int, str]:
    """For `str.translate`: from Python's separators to the language's."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    group = get_group_symbol(_locale(lang)).replace(_NO_BREAK, " ")
    return {ord("."): get_decimal_symbol(_locale(lang)), ord(","): group}


@cache
def _locale(lang: str) -> "Locale":
    from babel import Locale

    return Locale(lang)
