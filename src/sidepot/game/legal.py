"""Where a hand stands, and the one value that says what is legal."""

from enum import IntEnum, StrEnum
from typing import Final, NamedTuple

from sidepot.base.maybe_none import MaybeNone


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3


STREETS: Final = tuple(Street)
"""By number. Indexing this is several times quicker than calling `Street`."""


class Phase(StrEnum):
    """What a hand is waiting for."""

    HOLE_CARDS = "hole_cards"
    BETTING = "betting"
    RUNOUTS = "runouts"
    BOARD = "board"
    SHOWDOWN = "showdown"
    OVER = "over"


class Legal(NamedTuple):
    """What the seat to act may do. With nobody to act, nothing is offered."""

    seat: int | MaybeNone = None
    can_fold: bool = False
    can_check: bool = False
    call: int = 0
    """The chips that a call adds; 0 when a check is free."""
    min_raise_to: int | None = None
    """The smallest bet or raise, as a total for this street; None when none is open."""
    max_raise_to: int | None = None
    can_show: bool = False
    can_muck: bool = False
    max_runouts: int = 0
    """Above 0 when the seat is asked how many times to run the board."""
