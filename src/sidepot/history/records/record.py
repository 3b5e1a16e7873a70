"""What every reader gives: a hand as it was recorded, whether or not it keeps the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from sidepot.cards import Card
from sidepot.errors import HistoryError, SidepotError
from sidepot.game.setup import Setup
from sidepot.history.records.statement import SidePayment, Statement
from sidepot.history.referee.problem import ProblemKind
from sidepot.rules.chips import MAX_CHIPS
from sidepot.words.phrase import Fact, Phrase
from sidepot.words.voice import Voice

UNKNOWN_STACK: Final = MAX_CHIPS
"""Stands in for a stack that was not recorded."""

StepKind = Literal[
    "hole", "board", "fold", "check", "call", "check_or_call", "raise_to", "show", "muck", "note"
]
Figure: TypeAlias = int | Fraction
"""A recorded result. Some sources split a chip."""


class Step(NamedTuple):
    """One step of a record. A `show` without cards shows those that were dealt.

    PHH does not tell a check from a call. Rooms do, and give the chips that a `call` adds.
    """

    kind: StepKind
    seat: int = 0
    amount: int = 0
    cards: tuple[Card | None, ...] = ()
    note: str = ""
    by: int = 0
    """How far a raise is said to lift the bet, where the format says so."""
    all_in: bool = False
    """The record says that this takes the whole stack."""


@dataclass(slots=True)
class Record:
    """A recorded hand. Amounts are whole minor units: cents, when `decimals` is 2."""

    setup: Setup
    actions: tuple[Step, ...]
    names: tuple[str, ...] = ()
    id: str = ""
    site: str = ""
    decimals: int = 0
    currency: str = ""
    runouts: int = 1
    """How many times the board was run. The further boards are the last `board` actions."""
    unknown_stacks: frozenset[int] = frozenset()
    finishing_stacks: tuple[Figure | None, ...] | None = None
    winnings: tuple[Figure, ...] | None = None
    """By seat: what was collected from the pots, after the rake."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """The date, the table and whatever else the rules do not need, under PHH's names."""
    line: int = field(default=1, compare=False)
    line_of: Callable[[int], int] | None = field(default=None, compare=False, repr=False)
    """Finds the line of the action with a given index."""
    tournament: str = ""
    """Its number. Chips are then tournament chips."""
    hero: int | None = None
    """The seat whose history this is."""
    side_payments: tuple[SidePayment, ...] = ()
    statement: Statement | None = field(default=None, compare=False, repr=False)
    """The figures that a room gives besides the winnings. PHH has none."""


def voice_of(record: Record) -> Voice:
    return Voice(record.names, None, record.decimals, record.currency)


class OtherGame(NamedTuple):
    """A hand that is not Texas Hold'em."""

    game: str
    line: int
    id: str = ""


class Cancelled(NamedTuple):
    """A hand that the room called off."""

    id: str
    line: int


class UnreadableError(HistoryError):
    """A `HistoryError` that can be said in either language."""

    def __init__(self, cause: Fact, line: int = 1, kind: ProblemKind = "unreadable") -> None:
        super().__init__(str(cause), line)
        self.cause, self.kind = cause, kind
        self.id = ""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.line, self.kind)


def no_game(error: SidepotError, line: int) -> UnreadableError:
    unplayable = Phrase("This is no playable hand: {why}.", "Такую раздачу не сыграть: {why}.")
    return UnreadableError(unplayable(why=str(error)), line)


Entry: TypeAlias = Record | OtherGame | Cancelled | UnreadableError
"""What a reader finds at one place in a file."""
