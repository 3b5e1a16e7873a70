"""A hand's first line: the room, the id, the game, the stakes and the time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, Final, NamedTuple

from sidepot.history.formats.lines import CURRENCY
from sidepot.history.formats.pokerstars.languages import in_any_language
from sidepot.history.formats.pokerstars.wording import MONEY
from sidepot.history.formats.spacing import single_spaced
from sidepot.history.records.clock import time_details
from sidepot.history.records.money import currency_code
from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit

STARS: Final = "PokerStars"
GG: Final = "GGPoker"
_MARK: Final = r"(?:#|№|º *|° *|Nr\. *)"
"""The sign of a number, without the `n` or `n.` that Romance languages begin it with."""
_NUMBER: Final = re.compile(
    rf"{_MARK}([\w-]{{1,40}})( [\w ]{{1,30}} PokerStars[\w ]{{0,20}})? ?:"
    r"(?=\s[^\n]{0,400}\d[/.-]\d\d?[/.-]\d)"
)
"""A hand's number, on a line that goes on to a date. Whether it is a header is for `_room_at`."""
_HAND: Final = in_any_language("hand")
_OWN_NAME: Final = rf"PokerStars[\w. ]{{0,30}} (?:Hand|Game)|Poker Hand|{_HAND}[\w ]{{0,60}}"
_ROOM: Final = re.compile(
    r"\W*(?P<all>(?P<room>[A-Z0-9][\w.]*(?: +[\w.]+){0,4}) +(?:Hand|Game) +"
    rf"|(?:{_HAND}|(?:\w+ +){{0,3}}PokerStars) (?:[\w ]{{0,60}} )?(?:n\.? ?)?)"
)
# A header runs on from another line where files were joined, or a hand was cut off.
_ROOM_MID_LINE: Final = re.compile(rf"(?:{_OWN_NAME}) (?:n\.?)?$")
_TABLE_NEXT: Final = re.compile(rf"[^\n]*\s+{in_any_language('table')} ['\"]")
_TOURNAMENT: Final = re.compile(rf"{in_any_language('tournament')}[^#№º°]{{0,60}}?{_MARK}(\w+),?")
_TIME: Final = re.compile(
    r"(\d{1,4})[/.-](\d\d?)[/.-](\d{1,4})[ T-]+(\d\d?):(\d\d)(?::(\d\d))? *\(?([A-ZА-Я]{2,5})?"
)
_STAKES: Final = re.compile(rf"(?:\(|, ){MONEY} ?/ ?{MONEY}")
_CAP: Final = re.compile(rf"- {MONEY} Cap")
_SIGN: Final = re.compile(CURRENCY)
_CODE: Final = re.compile(r" ([A-Z]{3})\)")
_CLUB: Final = re.compile(r"\{[^}]*\}")
_HOLDEM: Final = re.compile(r"(?:Hold['’`]?em|Холдем|NLHE?\b)", re.IGNORECASE)
_OTHER: Final = re.compile(
    r"(?:6\+|Short ?Deck|Split|Swap|Showtime|Deep Water|Tempest)(?: Hold'?em| Холдем)|Hold'?em 6\+"
    r"|(?:[56] Card )?Omaha(?: Hi/Lo)?|\b[PN]LO\b(?:-\d)?|Short ?Deck"
    r"|Courchevel|Fusion|(?:7 Card )?Stud\b"
    r"|Razz|Badugi|(?:Triple |Single |5 Card )?Draw\b|Омаха|Стад|Разз|Дро\b|Бадуги|Куршевель",
    re.IGNORECASE,
)
_VARIANTS_OF_HOLDEM: Final = ("tempest", "deep water", "showtime")
_NO_LIMIT: Final = re.compile(r"No[ -]Limit|Безлимит|\bNL", re.IGNORECASE)
_POT_LIMIT: Final = re.compile(r"Pot[ -]Limit|Пот-?лимит", re.IGNORECASE)
_LIMIT: Final = re.compile(r"Limit|Лимит", re.IGNORECASE)

_LEVEL: Final = re.compile(rf"{in_any_language('level')} ?([0-9]{{1,2}}|[IVXLC]{{1,8}})\b")
_ONES: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS: Final = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_NUMERALS: Final = [tens + ones for tens in _TENS for ones in _ONES]


class Game(NamedTuple):
    """Amounts are as they are written. In fixed-limit the stakes are the two bet sizes."""

    other: str = ""
    """The name of the game, if it is not Texas Hold'em."""
    structure: str = ""
    stakes: tuple[str, str] | None = None
    cap: str = ""
    currency: str = ""
    tournament: str = ""
    event: str = ""
    """A tournament's buy-in or name."""
    level: int = 0


class Header(NamedTuple):
    site: str
    id: str
    game: Game
    details: dict[str, Any]


def header_starts(text: str, place: int) -> Iterator[int]:
    for number in _NUMBER.finditer(text, place):
        end, room = number.start(), _room_at(text, number)
        if not room or room["all"] not in ("PokerStars Hand ", "Poker Hand "):
            start = max(end - 400, text.rfind("\n", 0, end) + 1)
            own = _ROOM_MID_LINE.search(text, start, end)
            # Chat can quote a header, but the table's line does not follow it then.
            if own and (not room or STARS in own[0]) and _TABLE_NEXT.match(text, end):
                yield own.start()
                continue
        if room:
            yield room.start("all")


def _room_at(text: str, number: re.Match[str]) -> re.Match[str] | None:
    """The words before a hand's number, if they make its line a header."""
    start = text.rfind("\n", 0, number.start()) + 1
    return _ROOM.fullmatch(text, start, number.start()) if number.start() - start < 400 else None


def read_header(line: str) -> Header | None:
    if not (found := _NUMBER.search(line)) or not (room := _room_at(line, found)):
        return None
    # PokerStars' skins, such as Betfair, and many converters write its text under other names.
    site = room["room"] or STARS
    site = STARS if STARS in site else GG if site in ("Poker", "GG Poker") else site
    times = list(_TIME.finditer(line, found.end()))
    game = _game(line[found.end() : times[0].start() if times else None])
    details: dict[str, Any] = {"event": game.event} if game.event else {}
    if game.level:
        details["level"] = game.level
    if times:
        # The time in brackets, if there is one, is the room's own.
        first, month, last, hour, minute, second, zone = times[-1].groups()
        year, day = (first, last) if len(first) == 4 else (last, first)
        with suppress(ValueError):
            played = datetime(*map(int, (year, month, day, hour, minute, second or 0)))  # type: ignore[arg-type]
            details |= time_details(played, "ET" if zone == "ВВ" else zone)
    return Header(site, found[1], game, details)


@lru_cache(maxsize=256)
def _game(text: str) -> Game:
    text = single_spaced(_CLUB.sub("", text))
    tournament = _TOURNAMENT.search(text)
    # A tournament's or a mixed game's name may hold any game. The last one named is being dealt.
    holdem, other = [*_HOLDEM.finditer(text)], [*_OTHER.finditer(text)]
    if (
        other
        and (not holdem or other[-1].end() >= holdem[-1].end())
        and not other[-1][0].lower().startswith(_VARIANTS_OF_HOLDEM)
    ):
        return Game(other[-1][0])
    if not holdem:
        return Game(text.partition("(")[0].strip(" -")[:60] or "?")
    named = text[holdem[-1].start() :]
    named = named if _LIMIT.search(named) else text
    if _NO_LIMIT.search(named) or not _LIMIT.search(named):
        structure = NoLimit.name
    else:
        structure = PotLimit.name if _POT_LIMIT.search(named) else FixedLimit.name
    stakes = [*_STAKES.finditer(text)]
    if not stakes:
        return Game("", structure)
    last = text[stakes[-1].start() :]
    cap, sign, code = _CAP.search(last), _SIGN.search(last), _CODE.search(last)
    currency = "" if not sign else code[1] if code else currency_code(sign[0].strip())
    sizes = stakes[-1][1], stakes[-1][2]
    game = Game("", structure, sizes, cap[1] if cap else "", currency)
    if not tournament:
        return game
    event = text[tournament.end() : holdem[-1].start()].strip(" -(")
    return game._replace(tournament=tournament[1], event=event, level=_level_in(text))


def _level_in(text: str) -> int:
    """0 if it names none."""
    name = (_LEVEL.findall(text) or [""])[-1]
    return int(name) if name.isdigit() else _NUMERALS.index(name) if name in _NUMERALS else 0


def level_numeral(level: object) -> str:
    """The header must name a level, so an unknown one is the first."""
    return _NUMERALS[level] if type(level) is int and 0 < level < len(_NUMERALS) else "I"
