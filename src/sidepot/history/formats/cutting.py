"""Cutting a stream of text at the places where hands begin, in flat memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple, TypeAlias

from sidepot.history.formats.lines import MAX_HAND, hand_too_long
from sidepot.history.records.entry import UnreadableError

Starts: TypeAlias = Callable[[str, int], Iterable[int]]
"""Gives the places in a text where hands begin, from a given place on."""

_OVERLAP: Final = 1000
"""A header that is split between two blocks is shorter than this."""


class Piece(NamedTuple):
    text: str
    line: int
    is_hand: bool
    """False of what comes before the first hand."""


def pieces_of(blocks: Iterable[str], starts: Starts) -> Iterator[Piece | UnreadableError]:
    """A piece that is too long becomes an error, and the next hand is found as usual."""
    text, line, is_hand, too_long = "", 1, False, False
    for block in blocks:
        searched, start = max(0, len(text) - _OVERLAP), 0
        text += block
        for at in starts(text, searched):
            if at > start or not is_hand:
                if not too_long:
                    fits = at - start <= MAX_HAND
                    yield Piece(text[start:at], line, is_hand) if fits else hand_too_long(line)
                line += text.count("\n", start, at)
                start, is_hand, too_long = at, True, False
        text = text[start:]
        if too_long or len(text) > MAX_HAND:
            if not too_long:
                yield hand_too_long(line)
            line += text.count("\n", 0, -_OVERLAP)
            text, is_hand, too_long = text[-_OVERLAP:], False, True
    if not too_long:
        yield Piece(text, line, is_hand)


def starts_of(header: re.Pattern[str]) -> Starts:
    return lambda text, place: (found.start() for found in header.finditer(text, place))
