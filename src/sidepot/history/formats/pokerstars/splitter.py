"""Cutting text into hands at their headers. Blank lines tell nothing."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from sidepot.history.formats.cutting import pieces_of
from sidepot.history.formats.pokerstars.header import header_starts
from sidepot.history.formats.pokerstars.languages import in_any_language
from sidepot.history.formats.spacing import has_odd_spaces, plain_spaces
from sidepot.history.records.entry import UnreadableError

SUMMARY: Final = re.compile(rf"\n[ \t]*\*\*\* *{in_any_language('summary')} *\*\*\*(?!:)")
_ANOTHER_HAND: Final = re.compile(
    rf"^[ \t]*(?:{in_any_language('table')} ['\"]"
    rf"|\*\*\* (?:{in_any_language('hole_cards')}|{in_any_language('summary')}))",
    re.MULTILINE,
)
_ODDLY_SPACED: Final = ("\t", " \xa0", *(space + sign for space in "\xa0\u202f" for sign in ":(#"))


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[str | UnreadableError, int]]:
    """Each hand's text, from its header on, and the number of its first line."""
    for piece in pieces_of(map(_respaced, blocks), header_starts):
        if isinstance(piece, UnreadableError):
            yield piece, piece.line
        else:
            yield from _hands_in(*piece)


def _respaced(block: str) -> str:
    """A no-break space may be part of a name, unless the format's own signs follow one too."""
    is_odd = has_odd_spaces(block) and any(sign in block for sign in _ODDLY_SPACED)
    return plain_spaces(block) if is_odd else block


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
