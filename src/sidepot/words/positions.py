"""The names of the positions. The short English ones are also their codes in files and filters."""

import re
from typing import Final

from sidepot.errors import SetupError
from sidepot.game.setup import Setup
from sidepot.language.phrase import Fact, Phrase, either, in_a_row

_LATE: Final = ("LJ", "HJ", "CO", "BTN")
_HEADS_UP_BUTTON: Final = "BTN/SB"
_SPOKEN: Final = {
    "LJ": Phrase("LJ"),
    "HJ": Phrase("HJ"),
    "CO": Phrase("CO"),
    "BTN": Phrase("BTN"),
    "SB": Phrase("SB"),
    "BB": Phrase("BB"),
}
_TYPED: Final = {
    "UTG": r"(?:utg|утг)(?: ?\+ ?[1-9]|[1-9])?",
    "MP": "mp|мп",
    "LJ": "lj|lojack|лоджек",
    "HJ": "hj|hijack|хайджек",
    "CO": "co|cut-?off|катофф?",
    "BTN": "btn|button|bu|баттон|бтн",
    "SB": "sb|small blind|мб|сб|малый блайнд",
    "BB": "bb|big blind|бб|большой блайнд",
}
POSITION: Final = "|".join(_TYPED.values())
"""A pattern for a position as it is typed, in small letters."""


def position_names(setup: Setup) -> tuple[str, ...]:
    """By seat. The first to act is UTG from six players up, and the heads-up button is the SB."""
    blinds = {setup.small_blind_seat: "SB", setup.big_blind_seat: "BB"}
    count = sum(seat not in blinds for seat in range(len(setup.stacks)))
    early = ["UTG", *(f"UTG+{number}" for number in range(1, count - len(_LATE)))] * (count > 3)
    others = iter([*early, *_LATE[len(_LATE) - count + len(early) :]])
    return tuple(blinds.get(seat) or next(others) for seat in range(len(setup.stacks)))


def shown_position(code: str, players: int) -> str:
    """Heads-up, one seat is the BTN to the statistics and the SB to the solver."""
    return _HEADS_UP_BUTTON if players == 2 and code != "BB" else code


def shown_positions(setup: Setup) -> tuple[str, ...]:
    return tuple(shown_position(code, len(setup.stacks)) for code in position_names(setup))


def position_word(code: str) -> Fact | str:
    """A position as a player reads it. UTG is the same in every language."""
    if code == _HEADS_UP_BUTTON:
        return in_a_row([_SPOKEN["BTN"], _SPOKEN["SB"]], "/")
    return _SPOKEN.get(code, code)


def seat_named(typed: str, setup: Setup) -> int:
    """The seat that a position's name means. With six players, UTG is also the LJ."""
    names, word = position_names(setup), typed.casefold()
    code = next((code for code, words in _TYPED.items() if re.fullmatch(words, word)), "")
    others = [seat for seat, name in enumerate(names) if name not in ("SB", "BB")]
    seats = dict(zip(reversed(_LATE), reversed(others), strict=False)) | {"BTN": setup.button}
    seats |= {f"UTG+{number}": seat for number, seat in enumerate(others)}
    seats |= {name: seat for seat, name in enumerate(names)}
    if len(names) == 6:  # at a full table MP is any of three seats
        seats["MP"] = seats["HJ"]
    if code == "UTG":
        code += f"+{word[-1] if word[-1].isdigit() else 0}"
    if code not in seats:
        unknown = Phrase('this table has no position "{name}": use {names}')
        raise SetupError(unknown(name=typed[:40].upper(), names=either(names)))
    return seats[code]
