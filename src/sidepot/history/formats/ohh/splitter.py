"""Cutting a file into its hands. It is a run of JSON objects, not one document."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from sidepot.history.formats.limits import MAX_HAND, hand_too_long

_STRING: Final = r'"(?:[^"\\\n]++|\\.)*+"?'  # one that is cut short ends with its line
# Everything up to the next brace that is outside a string.
_TO_BRACE: Final = re.compile(rf'(?:[^{{}}"]++|{_STRING})*+([{{}}])')
_OPENING: Final = re.compile(r'\{\s*(?:"|\Z)')
_WRAPPER: Final = re.compile(r'\{\s*"ohh"\s*:')


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each object's text, and the number of its first line. One that is cut short ends there."""
    text, line, at, depth = "", 1, 0, 0
    for block in blocks:
        text += block
        start = 0
        while True:
            if not depth:
                opening = _OPENING.search(text, at)
                at = opening.start() if opening else len(text)
                line += text.count("\n", start, at)
                start = at
            if not (brace := _TO_BRACE.match(text, at)):
                break
            at = brace.end()
            if brace[1] == "{" and depth and _WRAPPER.match(text, at - 1):
                at, depth = at - 1, 0
            elif depth := depth + (1 if brace[1] == "{" else -1):
                continue
            yield text[start:at], line
        text, at = text[start:], at - start
        if len(text) > MAX_HAND:
            raise hand_too_long(line)
    if depth:
        yield text, line
