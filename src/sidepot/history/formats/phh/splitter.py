"""Cutting a file into one TOML table a hand, so that a bad hand does not hide the others."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from sidepot.history.formats.limits import MAX_HAND, hand_too_long

# A dotted name belongs to the hand above it, and so does a user field.
_HEADER: Final = re.compile(
    r"""\n[ \t]*\[[ \t]*(?!_)(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?=[#\n])"""
)
_KEY: Final = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[str, int]]:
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
