"""A tournament's level: PokerStars writes `Level IX`, and GGPoker `Level9`."""

import re
from typing import Final

from sidepot.history.formats.pokerstars.languages import in_any_language

_LEVEL: Final = re.compile(rf"{in_any_language('level')} ?([0-9]{{1,2}}|[IVXLC]{{1,8}})\b")
_ONES: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS: Final = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_NUMERALS: Final = [tens + ones for tens in _TENS for ones in _ONES]


def level_in(text: str) -> int:
    """0 if it names none."""
    name = (_LEVEL.findall(text) or [""])[-1]
    return int(name) if name.isdigit() else _NUMERALS.index(name) if name in _NUMERALS else 0


def level_numeral(level: object) -> str:
    """The header must name a level, so an unknown one is the first."""
    return _NUMERALS[level] if type(level) is int and 0 < level < len(_NUMERALS) else "I"
