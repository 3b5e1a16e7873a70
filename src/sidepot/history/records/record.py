"""What every reader gives: a hand as it was recorded, whether or not it keeps the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from sidepot.cards import Card
from sidepot.game.setup import Setup
from sidepot.history.records.statement import Statement
from sidepot.rules.chips import MAX_CHIPS
from sidepot.words.voice import Voice

UNKNOWN_STACK: Final = MAX_CHIPS
"""Stands in for a stack that was not recorded."""
UNNAMED: Final = "Sidepot"
"""For a site or a table, where a format needs a name and the record has none."""
NUMBER: Final = "_number"
"""In a record's details: the hand's number in its game, where that is not its id."""

StepKind = Literal[
    "hole", "board", "fold", "check", "call", "check_or_call", "raise_to", "show", "muck", "comment"
]
PaymentKind = Literal[
    "cash_out", "given_up", "insurance", "bounty", "time_bank", "bonus", "adjustment"
]
PAYMENT_KINDS: Final = get_args(PaymentKind)
CASHING_OUT: Final = ("cash_out", "given_up")
"""The payments that stand in place of a player's share of the pots."""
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
    comment: str = ""
    by: int = 0
    """How far a raise is said to lift the bet, where the format says so."""
    all_in: bool = False
    """The record says that this takes the whole stack."""


class SidePayment(NamedTuple):
    """Money that a player gets, or pays when it is negative, outside the pot.

    A player who cashes out gets a `cash_out`, and winnings that the house keeps are `given_up`.
    """

    seat: int
    kind: PaymentKind
    amount: int


@dataclass(slots=True)
class Record:
    """A recorded hand. Amounts are whole minor units: cents, when `decimals` is 2."""

    setup: Setup
    steps: tuple[Step, ...]
    names: tuple[str, ...] = ()
    id: str = ""
    site: str = ""
    decimals: int = 0
    currency: str = ""
    runouts: int = 1
    """How many boards were dealt, one after another or side by side."""
    unknown_stacks: frozenset[int] = frozenset()
    finishing_stacks: tuple[Figure | None, ...] | None = None
    payouts: tuple[Figure, ...] | None = None
    """By seat: what was collected from the pots, after the rake."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """The date, the table and whatever else the rules do not need, under PHH's names."""
    line: int = field(default=1, compare=False)
    tournament: str = ""
    """Its number. Chips are then tournament chips."""
    hero: int | None = None
    """The seat whose history this is."""
    side_payments: tuple[SidePayment, ...] = ()
    other_heroes: frozenset[int] = field(default=frozenset(), kw_only=True)
    """Where copies of the hand were merged: the other seats whose histories they were."""
    _line_of: Callable[[int], int] | None = field(default=None, compare=False, repr=False)
    """Finds the line of the step with a given index."""
    _statement: Statement | None = field(default=None, compare=False, repr=False)
    """The figures that a room gives besides the payouts. PHH has none."""


def site_and_table(record: Record) -> tuple[str, str]:
    """Empty where the record has none, or only the name that a writer made up."""
    site, table = record.site, str(record.details.get("table", ""))
    return "" if site == UNNAMED else site, "" if table == UNNAMED else table


def is_tournament(record: Record) -> bool:
    return bool(record.tournament) or "level" in record.details  # as PHH tells one


def voice_of(record: Record) -> Voice:
    return Voice(record.names, None, record.decimals, record.currency)
