"""Cutting text into hands at their headers. Blank lines tell nothing."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from sidepot.history.formats.limits import MAX_HAND, hand_too_long
from sidepot.history.formats.pokerstars.header import NUMBER, room_at

SUMMARY: Final = re.compile(r"\n[ \t]*\*\*\* ?(?:SUMMARY|ИТОГ\w*) ?\*\*\*")
_ANOTHER_HAND: Final = re.compile(
    r"^[ \t]*(?:(?:Table|Стол) '|\*\*\* (?:HOLE|SUMM|ЗАКР|ИТОГ))", re.MULTILINE
)


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each hand's text, from its header on, and the number of its first line."""
    text, line, has_header = "", 1, False
    for block in blocks:
        searched, start = len(text), 0
        text += block
        for number in NUMBER.finditer(text, searched):
            if room := room_at(text, number):
                yield from _hands_in(text[start : (at := room.start("all"))], line, has_header)
                line += text.count("\n", start, at)
                start, has_header = at, True
        text = text[start:]
        if len(text) > MAX_HAND:
            raise hand_too_long(line)
    yield from _hands_in(text, line, has_header)


def _hands_in(text: str, line: int, has_header: bool) -> Iterator[tuple[str, int]]:
    """A hand whose header is damaged must not vanish into the mail around the others."""
    end = 0
    if has_header:
        summary = SUMMARY.search(text)
        end = summary.end() if summary else len(text)
    if stray := _ANOTHER_HAND.search(text, end):
        if end:
            yield text[: stray.start()], line
        yield text[stray.start() :], line + text.count("\n", 0, stray.start())
    elif end:
        yield text, line
