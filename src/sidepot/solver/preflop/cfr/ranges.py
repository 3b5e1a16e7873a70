"""From strategies to ranges, and from ranges to chances at a showdown."""

from collections.abc import Callable
from typing import Final, TypeAlias

import numpy as np
from numba.extending import register_jitable
from numpy import float32

import sidepot.compiled.bits  # noqa: F401  the kernels call int.bit_length()
from sidepot.compiled.jit import jitable
from sidepot.odds.combos import SIDE
from sidepot.solver.preflop.cfr.arrays import NONE, Claims, Nodes, Pots, Ranges, Tables
from sidepot.solver.preflop.matchups import CELL_COUNT, MIDDLING, Array

_Function: TypeAlias = Callable[..., float32]

EQUITY, TIES = range(2)
TINY: Final = float32(1e-30)
NEVER: Final = float32(1e-6)
"""A smaller frequency counts as none, so that most lines can be skipped."""
_COMBOS: Final = float32(1326)
_COMBOS_LEFT: Final = float32(1225)  # once a player holds two cards
# A sum is vectorised only if its terms may be added in any order.
_in_any_order: Final[Callable[[_Function], _Function]] = register_jitable(
    fastmath={"reassoc", "contract"}, forceinline=True, _nrt=False
)


@_in_any_order
def total_of(cells: Array) -> float32:
    total = float32(0)
    for cell in range(CELL_COUNT):
        total += cells[cell]
    return total


@_in_any_order
def dot(one: Array, other: Array) -> float32:
    total = float32(0)
    for cell in range(CELL_COUNT):
        total += one[cell] * other[cell]
    return total


@jitable
def match_weights(weights: Array, first: int, count: int, frequencies: Array, total: Array) -> None:
    """Each move is made in proportion to its positive weight."""
    total[:] = 0
    for move in range(first, first + count):
        for cell in range(CELL_COUNT):
            frequencies[move, cell] = weight = max(weights[move, cell], TINY)
            total[cell] += weight
    for move in range(first, first + count):
        for cell in range(CELL_COUNT):
            share = frequencies[move, cell] / total[cell]
            frequencies[move, cell] = share if share > NEVER else float32(0)


@jitable
def free_part(nodes: Nodes, first: int, count: int, free: Array) -> None:
    """The part of each cell that the decision's locks leave alone."""
    free[:] = 1
    for move in range(first, first + count):
        for cell in range(CELL_COUNT):
            free[cell] -= nodes.locked[nodes.lock[move], cell]


@jitable
def apply_locks(nodes: Nodes, first: int, count: int, frequencies: Array, free: Array) -> None:
    if nodes.lock[first] != NONE:
        free_part(nodes, first, count, free)
        for move in range(first, first + count):
            for cell in range(CELL_COUNT):
                chosen = frequencies[move, cell] * max(free[cell], float32(0))
                frequencies[move, cell] = chosen + nodes.locked[nodes.lock[move], cell]


@jitable
def describe(tables: Tables, now: Ranges, row: int) -> None:
    """Work out how a rival meets the row's range, whose hands cannot share a card with its own."""
    reach, held = now.reach[row], now.surplus[row]
    now.tables_known[row] = 0
    now.mass[row] = mass = dot(reach, tables.shares)
    if not mass:
        now.chance[row] = 0
        held[:] = 0
        return
    for rank in range(SIDE):
        held[rank] = dot(reach, tables.holds[rank])
    for one in range(SIDE):
        left = mass * _COMBOS - held[one]
        for other in range(SIDE):
            cell = one * SIDE + other
            now.chance[row, cell] = (left - held[other] + reach[cell]) * (1 / _COMBOS_LEFT)
    for rank in range(SIDE):
        held[rank] = held[rank] * float32(4) / (mass * _COMBOS) - float32(2 / SIDE)


@jitable
def find_showdown(tables: Tables, now: Ranges, row: int, table: int) -> None:
    """Fill in each cell's equity, or chance of a tie, against the row's range."""
    found = now.showdown[row, table]
    if not now.tables_known[row] >> table & 1:
        now.tables_known[row] |= 1 << table
        found[:] = 0
        # Most ranges hold few cells, so their rows are added one by one.
        for cell in range(CELL_COUNT):
            reach = now.reach[row, cell]
            if reach:
                for rival in range(CELL_COUNT):
                    found[rival] += reach * tables.showdown[table, cell, rival]
        for rival in range(CELL_COUNT):
            found[rival] /= now.chance[row, rival] + TINY


@jitable
def add_trio_gap(
    pots: Pots, claims: Claims, ending: int, seat: int, rivals: int, chance: Array
) -> None:
    if rivals.bit_count() == 2 and pots.trio[ending] != NONE:
        gaps = claims.trio_gaps[pots.trio[ending], (rivals & (1 << seat) - 1).bit_count()]
        for cell in range(CELL_COUNT):
            chance[cell] += gaps[cell]


@jitable
def beat_all(tables: Tables, now: Ranges, rows: Array, rivals: int, chance: Array) -> None:
    """Each cell's chance of beating all of some seats. A tie counts as a part of a win.

    A hand that beats one rival has likely improved, so it beats the next more often.
    """
    count, loose, left = rivals.bit_count(), float32(0), rivals
    while left:
        rival = left.bit_length() - 1
        left ^= 1 << rival
        find_showdown(tables, now, rows[rival], EQUITY)
        equity = now.showdown[rows[rival], EQUITY]
        loose += equity[MIDDLING] / float32(count)
        if not left:
            for cell in range(CELL_COUNT):
                chance[cell] = equity[cell]
            rivals ^= 1 << rival
    loose = (loose - tables.looseness[0]) / (tables.looseness[1] - tables.looseness[0])
    loose = min(max(loose, float32(-0.5)), float32(1.1))
    while rivals:
        rival = rivals.bit_length() - 1
        rivals ^= 1 << rival
        equity = now.showdown[rows[rival], EQUITY]
        for cell in range(CELL_COUNT):
            both = chance[cell] * equity[cell]
            variance = both * (float32(1) - chance[cell]) * (float32(1) - equity[cell])
            tight = tables.correlation[0, cell]
            correlation = tight + loose * (tables.correlation[1, cell] - tight)
            chance[cell] = both + correlation * np.sqrt(abs(variance))
