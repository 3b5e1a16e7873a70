"""The grammar of a hand's lines, filled with one language's words."""

import re
from functools import cache, lru_cache
from typing import Final, NamedTuple

from sidepot.game.dealer import Held
from sidepot.history.formats.lines import CURRENCY, NOT_SECONDS, read_cards, read_units
from sidepot.history.formats.pokerstars.languages import ENGLISH, LANGUAGES
from sidepot.history.formats.spacing import plain_spaces, single_spaced

_NUMBER: Final = r"[0-9]{1,15}(?:[,.\xa0\u202f][0-9]{1,8}){0,6}"
MONEY: Final = rf"{CURRENCY}? ?({_NUMBER})(?:\s?(?:[€₽£]|(?:US)?\$(?!\d)))?"
_CARDS: Final = r"\[([^\[\]]{0,40})\]"
_POT: Final = (  # languages put the pot's kind before or after it
    r"(?:(?=(?:<pot> )?(<main>))|(?=(?:<pot> )?(<side>))|)"
    r"(?:(?:<main>|<side>)[ -]?)?<pot>(?: <main>| <side>)?(?:[- ](\d))?"
)
_POSTS: Final = ("small", "big", "both", "ante", "dead", "straddle", "bomb_pot", "live")
_ACTIONS: Final = {
    "fold": ": <fold>(?: @@)?",
    "check": ": <check>",
    "call": ": <call> $$(,? <all_in>)?",
    "add": ": <bet> $$(,? <all_in>)?",
    "raise_to": ": <raise>(?: $$)?(?: <to>)? $$(,? <all_in>)?",
    **{kind: f": <{kind}> $$(,? <all_in>)?" for kind in _POSTS},
    "show": r": <show> @@(?: ?\(.*\))?",
    "muck": ": <muck>(?: @@)?",
    "collect": rf":? <collect> $$ (?:<from> )?\(? ?{_POT} ?\)?\.?",
    "cashed_out": r" cashed out the hand for $$(?: \| Cash Out Fee $$)?",
    "cash_out": r": Receives Cashout \($$\)",
    "risk": r": Pays Cashout Risk \($$\)",
    "premium": r": pays? premium of all-in insurance \($$\)",
    "insured": r": (?:get|receive)s? (?:a )?compensation \w+ all-in insurance \($$\)",
    "sit_out": ": <sit_out>",
    "nothing": r":(?: <no_show>| Chooses to EV Cashout| gets? an all-in insurance .*"
    r"| declines straddle| Table deposit \S+)?",
}


class ActionLine(NamedTuple):
    kind: str
    amount: int = 0
    other: int = 0
    """What a raise is by, a cash-out's fee, or the pot of an award (-1 for just "pot")."""
    all_in: bool = False
    cards: Held = ()


class Wording:
    """The patterns of one language. `<seat>` stands for its word with that key."""

    def __init__(self, words: dict[str, str]) -> None:
        self._words = words
        pattern = self._pattern
        self.seat = pattern(r"<seat> (\d{1,2}) ?: (.*) \($$ <in_chips>(,[^()]{0,40})?\)(.{0,99})")
        self.table = pattern(r"""(?:<table> ['"](.*)['"] ?(?:(\d{1,2})-max)?.{0,40}? ?)?<button>""")
        run = "(?:(?:(<first>)|(<second>)|(<third>)) )?"
        street = "(?:(<flop>)|(<turn>)|(<river>)|[^*]{1,30}?)"
        self.section = pattern(rf"\*\*\* ?{run}{street} ?\*\*\*(?: *@@)?(?: *@@)?(?: *@@)?")
        self.dealt = pattern("<dealt>")
        self.returned = pattern("<returned>")
        self.house_money = pattern(r"(?:Cash Drop to Pot ?: total|STP added:|Splash the Pot:?) $$")
        self.cancelled = pattern(r"<cancelled>\.?")
        self.chat = pattern(r' (?:\[\w+\] )?<said> ?[,:] ["«„]')
        self.harmless = pattern(f"{self.chat.pattern}| <notice>")
        self.prize = pattern(" <prize>")
        self.an_amount = pattern(rf"(?<![^\s(]){CURRENCY}?{_NUMBER}(?![^\s).,|]){NOT_SECONDS}")

        self.seat_again = pattern(r"<seat> (\d{1,2}) ?: (.*)")
        self.total_start = pattern("<total>")
        self.total = pattern(r"<total>(?: ?:)? $$([^|]*)(.*)")
        self.pot_size = pattern(rf"{_POT}(?: ?:)? $$")
        self.fee = pattern(r"\s*[^\d|]{1,30}? $$\s*")
        self.board = pattern(rf"{run}<board>(?: ?:)? @@")
        self.shown = pattern(r"(?:<showed>|(<mucked>)) @@")
        self.won = pattern(r"<won> \(?$$\)?")
        self.lost = pattern(r"\b<lost>")
        self.again = pattern(r"(Cashout Risk|EV Cashout) \($$\)")
        self.time_bank = pattern(
            r"bought time bank card \($$\)|received \($$\) from time bank card"
        )

        self._actions = [(kind, pattern(text)) for kind, text in _ACTIONS.items()]
        self.action_of = lru_cache(maxsize=2**14)(self._action_of)

    def _pattern(self, text: str) -> re.Pattern[str]:
        def word(key: re.Match[str]) -> str:
            either = dict.fromkeys((self._words.get(key[1]), ENGLISH[key[1]]))
            return f"(?:{'|'.join(filter(None, either))})"

        text = re.sub(r"<([a-z_]+)>", word, text)
        return re.compile(text.replace("$$", MONEY).replace("@@", _CARDS), re.IGNORECASE)

    def _action_of(self, tail: str, decimals: int) -> ActionLine | None:
        """What the words after a player's name say that the player did."""
        tail = single_spaced(plain_spaces(tail))
        tail = tail[tail.startswith(" :") :]  # as French has it
        for kind, pattern in self._actions:
            if found := pattern.fullmatch(tail):
                return _action(kind, found.groups(), decimals)
        return None


@cache
def wording_of(language: int) -> Wording:
    return Wording(LANGUAGES[language])


def _action(kind: str, parts: tuple[str, ...], decimals: int) -> ActionLine:
    if not parts:
        return ActionLine(kind)
    if kind in ("fold", "show", "muck"):
        return ActionLine(kind, cards=read_cards(parts[0] or ""))
    first = read_units(parts[0] or "0", decimals)
    if kind == "raise_to":
        return ActionLine(kind, read_units(parts[1], decimals), first, bool(parts[2]))
    if kind == "collect":
        return ActionLine(kind, first, pot_number(*parts[1:]))
    if kind == "cashed_out":
        return ActionLine(kind, first, read_units(parts[1] or "0", decimals))
    return ActionLine(kind, first, first * (kind == "add"), len(parts) > 1 and bool(parts[1]))


def pot_number(main: str | None, side: str | None, number: str | None) -> int:
    return int(number or 1) if side else 0 if main else -1


def which(*choices: str | None) -> int | None:
    """The place of the one group that matched."""
    for at, choice in enumerate(choices):
        if choice:
            return at
    return None


def pair_in(found: re.Match[str]) -> tuple[str, str]:
    """The two groups of a line that has a pattern of its own in each language."""
    first, second = [*(part for part in found.groups() if part is not None), "", ""][:2]
    return first, second
