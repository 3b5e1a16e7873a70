"""Hand histories: reading them, replaying them through the rulebook, and writing them."""

from sidepot.history.formats.ohh.writer import to_ohh
from sidepot.history.formats.phh.writer import to_phh, to_phhs
from sidepot.history.formats.pokerstars.writer import to_pokerstars
from sidepot.history.reading import check, parse, read
from sidepot.history.records.from_hand import record_of
from sidepot.history.records.record import Record, Step
from sidepot.history.records.statement import SidePayment
from sidepot.history.referee.audit import Audit, audit
from sidepot.history.referee.problem import Problem
from sidepot.history.statistics import PlayerStats, stats

__all__ = [
    "Audit",
    "PlayerStats",
    "Problem",
    "Record",
    "SidePayment",
    "Step",
    "audit",
    "check",
    "parse",
    "read",
    "record_of",
    "stats",
    "to_ohh",
    "to_phh",
    "to_phhs",
    "to_pokerstars",
]
