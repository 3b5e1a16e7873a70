"""What a table keeps of its past evenings and tournaments.

Each is a row of its own, so the game that is written at every change does not grow with the weeks.
The fields are the stored keys.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pydantic import BaseModel

from sidepot.web.table.messages import Terms


class Finish(BaseModel):
    """A line of a tournament's results."""

    place: int
    """0 for a player who is still in."""
    name: str
    prize: int
    entries: int
    bounties: int = 0


class PastTournament(BaseModel, frozen=True):
    number: int
    evening: int
    ended_at: float
    buy_in: int
    results: list[Finish]
    bounty: int = 0
    prizes: list[int] = []
    """By place, before any deal."""
    add_on_price: int = 0
    add_ons: list[str] = []
    """Who bought one."""


class Result(BaseModel, frozen=True):
    name: str
    bought_in: int
    net: int
    cents: int
    """The net in hundredths of the ledger's unit, or 0 if a chip had no value."""


class Debt(BaseModel, frozen=True):
    payer: str
    payee: str
    amount: int
    """In hundredths of the ledger's unit if a chip had a value, and else in chips."""
    paid: bool = False


class PastEvening(BaseModel, frozen=True):
    number: int
    season: int
    ended_at: float
    first_hand: int
    last_hand: int
    terms: Terms
    results: list[Result]
    debts: list[Debt]


Record: TypeAlias = PastEvening | PastTournament


class StoredRecord(NamedTuple):
    kind: str
    number: int
    text: bytes


def stored(record: Record) -> StoredRecord:
    kind = "evening" if isinstance(record, PastEvening) else "tournament"
    return StoredRecord(kind, record.number, record.model_dump_json().encode())


@dataclass
class Records:
    """By number, as they are in the database."""

    evenings: dict[int, PastEvening] = field(default_factory=dict)
    tournaments: dict[int, PastTournament] = field(default_factory=dict)
    damaged: int = 0

    def add(self, record: Record) -> None:
        if isinstance(record, PastEvening):
            self.evenings[record.number] = record
        else:
            self.tournaments[record.number] = record

    @property
    def has_debts(self) -> bool:
        return any(not debt.paid for each in self.evenings.values() for debt in each.debts)


def read_records(rows: Iterable[StoredRecord]) -> Records:
    """A damaged one is counted, and left as it is in the database."""
    records = Records()
    for kind, number, text in rows:
        record: Record | None = None
        with suppress(ValueError):
            form = PastEvening if kind == "evening" else PastTournament
            record = form.model_validate_json(text)
        if record and record.number == number:
            records.add(record)
        else:
            records.damaged += 1
    return records
