"""Cutting a file into one TOML table a hand, so that a bad hand does not hide the others."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

import rtoml

from sidepot.history.files.text import MAX_HAND, hand_too_long
from sidepot.history.records.record import UnreadableError
from sidepot.words.phrase import Phrase

# A dotted name belongs to the hand above it, and so does a user field.
_HEADER: Final = re.compile(
    r"""\n[ \t]*\[[ \t]*(?!_)(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?=[#\n])"""
)
_KEY: Final = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_PLACE: Final = re.compile(r"(?: at)? line (\d+),? column \d+")


def split_phh(blocks: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each hand's text, from its header on, and the number of its first line."""
    text, line = "\n", 0  # a header is found by the newline before it
    for block in blocks:
        searched = len(text) - 1
        text += block
        start = 0
        for header in _HEADER.finditer(text, searched):
            hand = text[start : header.start()]
            if hand.count('"""') % 2 and text.find('"""', header.start()) >= 0:
                continue  # inside a string
            if _KEY.search(hand):
                yield hand[1:], line + 1
            line += hand.count("\n")
            start = header.start()
        text = text[start:]
        if len(text) > MAX_HAND:
            raise hand_too_long(line + 1)
    if _KEY.search(text):
        yield text[1:], line + 1


def fields_of(text: str) -> dict[str, Any]:
    """One hand's fields. An error's line counts from the start of `text`."""
    try:
        fields: dict[str, Any] = rtoml.loads(text)
    except (rtoml.TomlParsingError, ValueError, OverflowError) as error:
        place = _PLACE.search(str(error))
        why = _PLACE.sub("", str(error)).strip().splitlines()[-1][:200]
        not_toml = Phrase("This is not valid PHH (TOML): {why}.", "Это не PHH (TOML): {why}.")
        raise UnreadableError(not_toml(why=why), int(place[1]) if place else 1) from None
    if len(fields) == 1 and isinstance(table := next(iter(fields.values())), dict):
        return table
    return fields


def line_of_field(text: str, name: str) -> int:
    found = re.search(rf"^[ \t]*{re.escape(name)}[ \t]*=", text, re.MULTILINE)
    return text.count("\n", 0, found.start() if found else 0) + 1


def line_of_action(text: str, first_line: int, index: int) -> int:
    start = line_of_field(text, "actions") - 1
    for number, line in enumerate(text.split("\n")[start:], first_line + start):
        for token in re.findall(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""", line):
            index -= token[0] != "#"
            if index < 0:
                return number
    return first_line + start
