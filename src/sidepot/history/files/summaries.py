"""Taking tournament summaries out of a text, which may hold hands too."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final, NamedTuple

from sidepot.history.formats.registry import FORMATS
from sidepot.history.formats.spacing import plain_spaces, single_spaced
from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase

MAX_SUMMARY: Final = 2**24
"""In characters. PokerStars lists every entrant, and this holds some 400,000."""
_MARK: Final = re.compile(r"Tournament\s+(?:#\d+\s*,|[Ss]ummary)")
_START: Final = re.compile(
    r"[^\w\n]{0,40}(?:(?P<pokerstars>PokerStars[\w. ]{0,30} Tournament #\d+ ?,)"
    r"|(?P<ggpoker>Tournament #\d+ ?,.*\s*(?:Buy-[Ii]n|\Z))"
    r"|(?P<winamax>Winamax Poker . Tournament summary ?:.*\(\d+\))"
    r"|(?P<poker888>\*{5} [^*\n]{0,40}Tournament Summary \*{5}\s*(?:Tournament ID|\Z)))"
)
_OPENING: Final = 600


class Summary(NamedTuple):
    room: str
    text: str


def without_summaries(blocks: Iterable[str], found: list[tuple[Summary, int]]) -> Iterator[str]:
    """The blocks with blank lines for their summaries. Those go to `found`, with their lines."""
    room, text, first_line, line = "", "", 1, 1
    for block in blocks:
        kept, done = [], 0
        for end, following in [*_starts(block), (len(block), "")]:
            piece, hands = block[done:end], None
            if room:
                hands = _hand_start().search(piece)
                taken = piece[: hands.start()] if hands else piece
                if len(text := text + taken) > MAX_SUMMARY:
                    too_long = Phrase("A tournament summary may have up to {n} characters.")
                    raise UnreadableError(too_long(n=MAX_SUMMARY), first_line)
                piece = "\n" * taken.count("\n") + piece[len(taken) :]
                if hands or following:
                    found.append((Summary(room, text), first_line))
                    room = ""
            kept.append(piece)
            line, done = line + piece.count("\n"), end
            if following:
                room, text, first_line = following, "", line
        yield "".join(kept)
    if room:
        found.append((Summary(room, text), first_line))


def shows_summary(text: str) -> bool:
    return any(_starts(text))


def _starts(block: str) -> Iterator[tuple[int, str]]:
    """Where each summary's first line begins, and its room."""
    last = -1
    for mark in _MARK.finditer(block):
        at = block.rfind("\n", max(0, mark.start() - _OPENING), mark.start()) + 1
        if at > last and mark.start() - at < _OPENING:
            last, opening = at, single_spaced(plain_spaces(block[at : at + _OPENING]))
            if start := _START.match(opening):
                yield at, str(start.lastgroup)


@cache
def _hand_start() -> re.Pattern[str]:
    return re.compile("|".join(each.sign for each in FORMATS.values() if each.marks), re.MULTILINE)
