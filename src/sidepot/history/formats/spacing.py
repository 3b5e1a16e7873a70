"""Spaces in the rooms' text. Clients, mail programs and web pages all change them."""

import re
from collections.abc import Iterable
from typing import Final

_ODD_SPACES: Final = "\t\xa0\u2009\u202f"
_ODD_SPACE: Final = re.compile(rf"[\t\u2009]|[{_ODD_SPACES}](?!(?<=[^-]\d.)\d{{3}}\b)")
_RUN: Final = re.compile("  +")
_SEAT_AND_NAME: Final = re.compile(r"\S+ \d\d?: (?:\S(?:.*\S)?)? \(")


def has_odd_spaces(text: str) -> bool:
    return any(space in text for space in _ODD_SPACES)


def plain_spaces(text: str) -> str:
    """Tabs and no-break spaces as spaces, but for those that part a number's thousands."""
    return _ODD_SPACE.sub(" ", text) if has_odd_spaces(text) else text


def single_spaced(text: str, names: Iterable[str] = ()) -> str:
    """Each run of spaces as one. A name keeps its own, in a seat's line too."""
    if "  " not in text:
        return text
    if seat := _SEAT_AND_NAME.match(text):
        return seat[0] + _RUN.sub(" ", text[seat.end() :])
    for name in names:
        if not name:
            return text  # only the spaces around it show where it stands
        if "  " in name and name in text:
            return name.join(_RUN.sub(" ", part) for part in text.split(name))
    return _RUN.sub(" ", text)
