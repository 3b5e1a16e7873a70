"""Pots that three players contest, by the table of three-way equities.

Reading it is slow, so it only gives the gap to the estimate that a pass makes from two-way ones.
"""

from typing import Final

import numpy as np
from numpy import float32

from sidepot.compiled.jit import jitable, kernel
from sidepot.solver.preflop.cfr.arrays import NONE, Claims, Nodes, Pots, Ranges, Tables
from sidepot.solver.preflop.cfr.ranges import TINY, beat_all
from sidepot.solver.preflop.matchups import CELL_COUNT, Array
from sidepot.solver.preflop.three_way import WHOLE

_NEVER_MET: Final = 1e-6
"""Two rivals who come together less often keep the estimate."""
_LEAST_PART: Final = 1e-3
"""A cell that is less of a range is left out."""


@kernel
def find_trio_gaps(
    nodes: Nodes, pots: Pots, claims: Claims, tables: Tables, now: Ranges, equities: Array
) -> None:
    """`spread_ranges` comes first."""
    wins, ways = np.empty(CELL_COUNT, float32), np.empty(CELL_COUNT, float32)
    for node in range(nodes.last_moves.shape[1], len(nodes.actor)):
        ending, rows = nodes.first[node], nodes.last_moves[node]
        if nodes.actor[node] != NONE or pots.trio[ending] == NONE:
            continue
        group = place = 0
        for each in pots.eligible[pots.settlement[ending]]:
            group = each if each.bit_count() == 3 else group
        for seat in range(len(rows)):
            if not group >> seat & 1:
                continue
            rivals, gaps = group ^ 1 << seat, claims.trio_gaps[pots.trio[ending], place]
            one, other = rows[rivals.bit_length() - 1], rows[(rivals & -rivals).bit_length() - 1]
            place += 1
            if now.mass[one] * now.mass[other] > _NEVER_MET:
                _meet(tables, now, equities, one, other, wins, ways)
                beat_all(tables, now, rows, rivals, gaps)
                for cell in range(CELL_COUNT):
                    gaps[cell] = wins[cell] / (ways[cell] + TINY) / WHOLE - gaps[cell]


@jitable
def _meet(
    tables: Tables, now: Ranges, equities: Array, one: int, other: int, wins: Array, ways: Array
) -> None:
    """Each three cells weigh as the product of the chances that each two share no card."""
    wins[:], ways[:] = 0, 0
    for first in range(CELL_COUNT):
        part = now.reach[one, first] * tables.shares[first] / now.mass[one]
        for second in range(CELL_COUNT if part > _LEAST_PART else 0):
            theirs = now.reach[other, second] * tables.shares[second] / now.mass[other]
            if theirs > _LEAST_PART:
                weight = part * theirs * tables.apart[first, second]
                for cell in range(CELL_COUNT):
                    met = weight * tables.apart[first, cell] * tables.apart[second, cell]
                    wins[cell] += met * float32(equities[first, second, cell])
                    ways[cell] += met
