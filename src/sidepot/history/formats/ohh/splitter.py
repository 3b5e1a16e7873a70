"""Cutting a file into its hands. It is a run of JSON objects, not one document."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from sidepot.history.formats.lines import MAX_HAND, hand_too_long
from sidepot.history.records.entry import UnreadableError

_STRING: Final = r'"(?:[^"\\\n]++|\\.)*+"?'  # one that is cut short ends with its line
# Everything up to the next brace that is outside a string.
_TO_BRACE: Final = re.compile(rf'(?:[^{{}}"]++|{_STRING})*+([{{}}])')
_OPENING: Final = re.compile(r'\{\s*(?:"|\Z)')
_WRAPPER: Final = re.compile(r'\{\s*"ohh"\s*:')
_WRAPPER_SIZE: Final = 100


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[str | UnreadableError, int]]:
    """Each object's text, and the number of its first line. One that is cut short ends there."""
    text, line, at, depth, opens = "", 1, 0, 0, _OPENING
    for block in blocks:
        text += block
        start = 0
        while True:
            if not depth:
                opening = opens.search(text, at)
                at = opening.start() if opening else max(at, len(text) - _WRAPPER_SIZE)
                line += text.count("\n", start, at)
                start = at
                if not opening:
                    break
                opens = _OPENING
            brace = _TO_BRACE.match(text, at)
            end = brace.end() if brace else len(text)
            # A hand that is cut off inside a string can have the next one on the same line.
            wrapper = depth and _WRAPPER.search(text, at, end + _WRAPPER_SIZE)
            if wrapper and wrapper.start() < end:
                at, depth = wrapper.start(), 0
            elif brace:
                at, depth = end, depth + (1 if brace[1] == "{" else -1)
            else:
                break
            if not depth:
                yield text[start:at], line
        text, at = text[start:], at - start
        if len(text) > MAX_HAND:
            yield hand_too_long(line), line
            at, depth, opens = max(at, 1), 0, _WRAPPER
    if depth:
        yield text, line
