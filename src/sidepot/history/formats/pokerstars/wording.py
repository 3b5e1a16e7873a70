"""The lines of a hand, in English and in Russian. Each function is given one line or its tail."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from sidepot.game.dealer import Held
from sidepot.history.formats.lines import read_cards, read_units

CURRENCY: Final = r"(?:[A-Z]{0,2}\$|[€£₹¥₩₽₱]|Rs\. ?)"
_NUMBER: Final = r"[0-9]{1,15}(?:[,.\xa0\u202f][0-9]{1,8}){0,6}"
MONEY: Final = rf"{CURRENCY}? ?({_NUMBER})(?: ?[€₽])?"
_CARDS: Final = r"\[([^\[\]]{0,40})\]"
_ALL_IN: Final = r"(,? and is all[- ]in| и (?:идет )?олл-ин| and has reached the .{1,24} cap)?"
_RUNS: Final = {"FIRST": 0, "SECOND": 1, "THIRD": 2, "ПЕРВ": 0, "ВТОР": 1, "ТРЕТ": 2}
_RUN: Final = r"(?:(FIRST|SECOND|THIRD|ПЕРВ|ВТОР|ТРЕТ)\w* )?"
_STREETS: Final = {"FLOP": 1, "TURN": 2, "RIVER": 3, "ФЛОП": 1, "ТЕРН": 2, "ТЁРН": 2, "РИВЕР": 3}
_POT: Final = (
    r"(?:(main |основн\w+ )|(side |побочн\w+ |дополнительн\w+ ))?(?:pot|банк\w?)(?:[- ](\d))?"
)


def _pattern(text: str) -> re.Pattern[str]:
    """`$$` stands for an amount, `@@` for cards in brackets, and `!!` for a note of all-in."""
    for sign, meaning in (("$$", MONEY), ("@@", _CARDS), ("!!", _ALL_IN)):
        text = text.replace(sign, meaning)
    return re.compile(text, re.IGNORECASE)


SEAT: Final = _pattern(
    r"(?:Seat|Место) (\d{1,2}): (.*) \($$(?: in chips| (?:в )?фиш\w+)(,[^()]{0,40})?\)(.{0,99})"
)
SEAT_AGAIN: Final = _pattern(r"(?:Seat|Место) (\d{1,2}): (.*)")
TABLE: Final = _pattern(
    r"(?:(?:Table|Стол) '(.*)' ?(?:(\d{1,2})-max)?(.{0,40}?) ?)?"
    r"(?:Seat #(\d{1,2}) is the button|Баттон на месте [№#](\d{1,2}))"
)
SECTION: Final = _pattern(rf"\*\*\* ?{_RUN}([^*]{{1,30}}?) ?\*\*\*(?: *@@)?(?: *@@)?(?: *@@)?")
DEALT: Final = _pattern(r"(?:Dealt to|Карты) (.*?)(?: +@@)?")
RETURNED: Final = _pattern(
    r"(?:Uncalled bet|Неуравненная ставка) \($$\) (?:returned to|возвращается игроку) (.*)"
)
HOUSE_MONEY: Final = _pattern(r"(?:Cash Drop to Pot ?: total|STP added:|Splash the Pot:?) $$")
CANCELLED: Final = _pattern(r"Hand (?:was )?cancell?ed\.?|Раздача отменена\.?")
TOTAL: Final = _pattern(r"(?:Total pot|Общий банк):? $$([^|]*)(.*)")
POT_SIZE: Final = _pattern(rf"{_POT} $$")
FEE: Final = _pattern(r"\s*[^\d|]{1,30}? $$\s*")
BOARD: Final = _pattern(rf"{_RUN}(?:Board|Борд):? @@")
SHOWN: Final = _pattern(r"(showed|открыл|mucked|сбросил)\w? @@")
WON: Final = _pattern(r"(?:won|collected|выиграл\w?|собрал\w?) \($$\)")
AGAIN: Final = _pattern(r"(Cashout Risk|EV Cashout) \($$\)")
TIME_BANK: Final = _pattern(r"bought time bank card \($$\)|received \($$\) from time bank card")
AN_AMOUNT: Final = _pattern(rf"(?<![^\s(]){CURRENCY}?{_NUMBER}(?![^\s).,|])")
CHAT: Final = _pattern(r' (?:\[\w+\] )?(?:said|сказал\w?|говорит|пишет)[,:] "')
PRIZE: Final = _pattern(
    r" (?:finished|wins) the tournament| wins .{0,60}(?:for eliminating|the elimination of)"
    r"| wins (?:an? |entry )"
    r"| (?:занял|занимает|заканчивает|закончил|завершил|завершает|выигрывает|выиграл)"
    r"\w? .{0,40}турнир"
    r"| за (?:выбивание|устранение|то, что выбил)"
)
HARMLESS: Final = _pattern(
    f"{CHAT.pattern}"
    r"|(?: (?:joins the table at seat #\d+|leaves the table|sits out|has returned"
    r"|is (?:sitting out|connected|disconnected)|has timed out[a-z ]*|has disconnected[a-z ]*"
    r"|has \d+ seconds left to act"
    r"|will be allowed to play after the button|was removed from the table[a-z ]*"
    r"|покидает стол|(?:от|под)ключен|истекло|вернулся|пропускает[а-я ]*)\.?$)"
    # Chips that are bought play from the next hand.
    r"|re-buys and receives|takes the add-on| add-on and receives"
    r"| ребай| докуп| аддон| садится за стол"
)

_POSTS: Final = {
    "small": "posts small blind|ставит малый блайнд",
    "big": "posts big blind|ставит большой блайнд",
    "both": "posts small (?:&|and) big blinds?|ставит малый и большой блайнды?",
    "ante": "posts (?:the )?ante|ставит анте",
    "dead": "posts (?:missed|dead)(?: small)?(?: blind)?",
    "straddle": "(?:posts (?:the |a )?)?(?:re-?)?straddles?|ставит стр[эе]ддл",
    "bomb_pot": "posts bomb pot(?: ante)?",
    "live": "posts",
}
_DEEDS: Final = [
    (kind, _pattern(words))
    for kind, words in {
        "fold": r": (?:Bet & Muck )?(?:folds|делает фолд)(?: @@)?",
        "check": ": (?:checks|делает чек)",
        "call": ": (?:calls|делает колл) $$!!",
        "add": ": (?:bets|Bet & Muck|делает бет) $$!!",
        "raise_to": ": (?:raises|делает рейз)(?: $$)?(?: to| до)? $$!!",
        **{kind: f": (?:{words}) $$!!" for kind, words in _POSTS.items()},
        "show": r": (?:shows|открывает|показывает) @@(?: ?\(.*\))?",
        "muck": r": (?:mucks hand|mucks|сбрасывает (?:руку|карты))(?: @@)?",
        "collect": rf":? (?:collected|получил\w?) $$ (?:from |из )?\(? ?{_POT} ?\)?",
        "cashed_out": r" cashed out the hand for $$(?: \| Cash Out Fee $$)?",
        "cash_out": r": Receives Cashout \($$\)",
        "risk": r": Pays Cashout Risk \($$\)",
        "premium": r": pays? premium of all-in insurance \($$\)",
        "insured": r": (?:get|receive)s? (?:a )?compensation \w+ all-in insurance \($$\)",
        "sit_out": ": (?:sits out|is sitting out)",
        "nothing": r":(?: doesn't show hand| не показывает руку"
        r"| Chooses to EV Cashout| gets? an all-in insurance .*| declines straddle"
        r"| Table deposit \S+)?",
    }.items()
]


class Deed(NamedTuple):
    kind: str
    amount: int = 0
    other: int = 0
    """What a raise is by, a cash-out's fee, or the pot of an award (-1 for just "pot")."""
    all_in: bool = False
    cards: Held = ()


@lru_cache(maxsize=2**14)
def deed_of(tail: str, decimals: int) -> Deed | None:
    """What the words after a player's name say that the player did."""
    for kind, pattern in _DEEDS:
        if found := pattern.fullmatch(tail):
            return _deed(kind, found.groups(), decimals)
    return None


def _deed(kind: str, parts: tuple[str, ...], decimals: int) -> Deed:
    if not parts:
        return Deed(kind)
    if kind in ("fold", "show", "muck"):
        return Deed(kind, cards=read_cards(parts[0] or ""))
    first = read_units(parts[0] or "0", decimals)
    if kind == "raise_to":
        return Deed(kind, read_units(parts[1], decimals), first, bool(parts[2]))
    if kind == "collect":
        return Deed(kind, first, pot_number(*parts[1:]))
    if kind == "cashed_out":
        return Deed(kind, first, read_units(parts[1] or "0", decimals))
    return Deed(kind, first, first * (kind == "add"), len(parts) > 1 and bool(parts[1]))


def pot_number(main: str | None, side: str | None, number: str | None) -> int:
    return int(number or 1) if side else 0 if main else -1


def run_number(word: str | None) -> int | None:
    return None if word is None else _RUNS.get(word.upper())


def street_number(word: str) -> int | None:
    return _STREETS.get(word.upper())
