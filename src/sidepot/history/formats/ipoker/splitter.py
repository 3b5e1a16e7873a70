"""Cutting a session into its games. Each is parsed alone, so no file is held whole."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Final, NamedTuple

from sidepot.history.formats.cutting import pieces_of, starts_of
from sidepot.history.records.entry import UnreadableError

_START: Final = re.compile(r"<game\s")
_END: Final = "</game>"
_FIELD: Final = re.compile(r"<(\w{1,30})>([^<]{0,200})")
_CODE: Final = re.compile(r"""sessioncode=["'](\w{0,40})""")
_KEPT: Final = frozenset(
    "mode gametype tablename tablecurrency currency nickname tablesize client_version".split()  # noqa: SIM905
) | {"uncalled_bet_enabled", "tournamentcode", "tournamentname", "buyin", "place"}


class SessionHand(NamedTuple):
    text: str
    session: dict[str, str]
    """What the session's own `general` says."""


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[SessionHand | UnreadableError, int]]:
    session: dict[str, str] = {}
    for piece in pieces_of(blocks, starts_of(_START)):
        if isinstance(piece, UnreadableError):
            yield piece, piece.line
            continue
        text, line, is_hand = piece
        if is_hand:
            end = re.search(rf"{_END}|(?=<session\b)|\Z", text) if _END not in text else None
            at = end.end() if end else text.index(_END) + len(_END)
            yield SessionHand(text[:at], session), line
            text, line = text[at:], line + text.count("\n", 0, at)
        if (stray := text.find("<players")) >= 0:  # a game whose first tag is damaged
            yield SessionHand(text[stray:], session), line + text.count("\n", 0, stray)
        if "<gametype>" in text:
            fields = _FIELD.findall(text, max(0, text.rfind("<session")))
            session = {name: unescape(value).strip() for name, value in fields if name in _KEPT}
            session["sessioncode"] = ["", *_CODE.findall(text)][-1]
