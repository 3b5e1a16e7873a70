"""The equity of each kind of starting hand against each two others. `tools.three_way` makes it."""

from functools import cache
from typing import Final

import numpy as np

from sidepot.solver.preflop.matchups import CELL_COUNT, DATA, Array

FILE: Final = DATA / "three_way.npz"
WHOLE: Final = 126
"""The pot, in the table's units. A finer one would only store the noise of sampling."""


def trios() -> Array:
    """A column for each set of three cells, which are in rising order."""
    first, second, third = np.ogrid[:CELL_COUNT, :CELL_COUNT, :CELL_COUNT]
    return np.array(np.nonzero((first <= second) & (second <= third)), np.int32)


@cache
def three_way() -> Array:
    """By one rival's cell, the other's and a player's own: its equity, in parts of `WHOLE`."""
    with np.load(FILE) as stored:
        first, second = stored["shares"]
    shares = first, second, np.maximum(WHOLE - first.astype(np.int16) - second, 0)
    table, cells = np.empty((CELL_COUNT,) * 3, np.uint8), trios()
    for place, share in enumerate(shares):
        own, one, other = np.roll(cells, -place, axis=0)
        table[one, other, own] = table[other, one, own] = share
    return table
