"""Ranges, equity and the worth of an all-in.

Only `equity` and `expected_payouts` load NumPy and Numba, and not before they are needed.
"""

from typing import TYPE_CHECKING

from sidepot.base.lazy import lazy_names

if TYPE_CHECKING:
    from sidepot.errors import RangeError
    from sidepot.odds.all_in import ExpectedPayouts, ExpectedPot, chances, expected_payouts
    from sidepot.odds.answer import Equity
    from sidepot.odds.calculator import equity
    from sidepot.odds.draws import Draw, Holding, Made, holding
    from sidepot.odds.icm import IcmValues, icm_values
    from sidepot.odds.known import Chance, NextCard, chances_of, next_cards
    from sidepot.odds.ranges import Range

__all__ = [
    "Chance",
    "Draw",
    "Equity",
    "ExpectedPayouts",
    "ExpectedPot",
    "Holding",
    "IcmValues",
    "Made",
    "NextCard",
    "Range",
    "RangeError",
    "chances",
    "chances_of",
    "equity",
    "expected_payouts",
    "holding",
    "icm_values",
    "next_cards",
]

_HOMES = ("known", "draws", "icm", "all_in", "notation", "ranges", "answer", "calculator")

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
