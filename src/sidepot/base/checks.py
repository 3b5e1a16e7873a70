"""Checking the values that a caller gives."""

from operator import index
from types import UnionType
from typing import SupportsIndex

from sidepot.errors import SetupError
from sidepot.language.phrase import Fact, Language, Phrase
from sidepot.locales import ENGLISH, languages


def is_whole(number: object) -> bool:
    """True for integers, NumPy's included; false for floats and for True and False."""
    if type(number) is int:
        return True
    try:
        index(number)  # type: ignore[arg-type]
    except TypeError:
        return False
    return not isinstance(number, bool)


def whole(number: SupportsIndex, what: Fact | str, least: int, most: int) -> int:
    """`number` as a plain integer, or an error that names `what` was wrong."""
    if is_whole(number) and least <= int(number) <= most:
        return int(number)
    wrong = Phrase("{what} must be a whole number from {least} to {most}, not {given}")
    raise SetupError(wrong(what=what, least=least, most=most, given=quoted(number)))


def check_language(lang: str) -> Language:
    if lang == ENGLISH or lang in languages():
        return lang
    raise SetupError(f"the language must be {' or '.join(languages())}, not {lang!r}")


def check_kind(value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise SetupError(f"{wanted}, not {type(value).__name__}")


def quoted(value: object) -> str:
    """A value for an error message. Python refuses to print an integer of thousands of digits."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    return repr(value)
