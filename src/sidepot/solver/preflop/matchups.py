"""A table of how each starting hand does against each other. tools/matchups.py makes it."""

from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.odds.combos import CELL_COMBOS, CELL_NAMES, COMBO_BITS

Array: TypeAlias = NDArray[Any]

CELL_COUNT: Final = len(CELL_NAMES)
DATA: Final = Path(__file__).parent / "data"
SHARES: Final = np.array([len(combos) / len(COMBO_BITS) for combos in CELL_COMBOS], np.float32)
"""The chance of being dealt each cell."""
MIDDLING: Final = CELL_NAMES.index("Q7o")


class Matchups(NamedTuple):
    """A table has a row for a player's cell, and a column for the opponent's."""

    equity: Array
    """Exact."""
    ties: Array
    correlation: Array
    """For each cell, the correlation between beating one opponent and beating another. One row is
    against tight ranges, and one against loose ones.
    """
    looseness: Array
    """The equity of `MIDDLING` against each of those, by which other ranges are placed."""


@cache
def matchups() -> Matchups:
    with np.load(DATA / "matchups.npz") as tables:
        return Matchups(*(tables[name].astype(np.float32) for name in Matchups._fields))


@cache
def meetings() -> Array:
    """The chance that an opponent holds the column's cell, when a player holds the row's."""
    bits = np.array(COMBO_BITS)
    apart = bits[[combos[0] for combos in CELL_COMBOS], None] & bits == 0
    ways = np.stack([apart[:, combos].sum(axis=1) for combos in CELL_COMBOS], axis=1)
    return np.asarray(ways / ways.sum(axis=1, keepdims=True), np.float32)


def against(ranges: Array) -> tuple[Array, Array]:
    """For ranges by cell along the last axis: how much of each a cell meets, and its equity."""
    flat = np.asarray(ranges, np.float32).reshape(-1, CELL_COUNT)
    met = flat @ meetings().T
    equity = flat @ (meetings() * matchups().equity).T / met
    return met.reshape(ranges.shape), equity.reshape(ranges.shape)
