"""Turning the pots' outcomes into each seat's claims, by the ranges of the average strategy."""

from typing import Final, NamedTuple

import numpy as np
from numpy import float32

from sidepot.compiled.jit import jitable, kernel
from sidepot.solver.preflop.cfr.arrays import NONE, Claims, Nodes, Pots, Ranges, Tables
from sidepot.solver.preflop.cfr.ranges import (
    TIES,
    TINY,
    add_trio_gap,
    apply_locks,
    beat_all,
    describe,
    dot,
    find_showdown,
    match_weights,
    total_of,
)
from sidepot.solver.preflop.cfr.walk import Learning
from sidepot.solver.preflop.matchups import CELL_COUNT, Array

_LEAST: Final = float32(1e-7)  # of each move's frequency, so that every line has a range
_LEAST_WIN: Final = 1e-4


@kernel
def spread_ranges(
    nodes: Nodes,
    tables: Tables,
    now: Ranges,
    learning: Learning,
    starts: Array,
    widening: float,
    tolerances: Array,
) -> None:
    """Find every line's range under the average strategy.

    Each move is also made up to `widening` more often, by the hands that it costs least: a
    sixteenth of that where it costs the decision's tolerance.
    """
    spare = np.empty(CELL_COUNT, float32)
    for node in range(len(nodes.actor)):
        if node < len(starts):
            for cell in range(CELL_COUNT):
                now.reach[node, cell] = starts[node, cell]
            describe(tables, now, node)
        if nodes.actor[node] == NONE:
            continue
        first, count = nodes.first[node], nodes.count[node]
        match_weights(learning.averages, first, count, now.frequencies, spare)
        _widen(learning.values, first, count, widening, tolerances[node], now.frequencies, spare)
        apply_locks(nodes, first, count, now.frequencies, spare)
        before = now.reach[nodes.last_moves[node, nodes.actor[node]]]
        for move in range(first, first + count):
            for cell in range(CELL_COUNT):
                often = max(now.frequencies[move, cell], _LEAST)
                now.reach[move, cell] = max(before[cell] * often, float32(1e-20))
            describe(tables, now, move)


@jitable
def _widen(
    values: Array,
    first: int,
    count: int,
    widening: float,
    tolerance: float32,
    frequencies: Array,
    best: Array,
) -> None:
    best[:] = -np.inf
    for move in range(first, first + count):
        for cell in range(CELL_COUNT):
            best[cell] = max(best[cell], values[move, cell])
    for move in range(first, first + count):
        for cell in range(CELL_COUNT):
            near = tolerance / (tolerance + best[cell] - values[move, cell])
            frequencies[move, cell] += float32(widening) * (near * near) * (near * near)


class Odds(NamedTuple):
    """Working space for one ending."""

    wins: Array
    """By pot and seat: its chance of winning, over its range."""
    scales: Array
    """Likewise: what each cell's chance is multiplied by, so that it comes to that."""
    by_cell: Array
    held: Array
    means: Array


@kernel
def settle(
    nodes: Nodes,
    pots: Pots,
    claims: Claims,
    tables: Tables,
    now: Ranges,
    showdowns: Array,
    flops_only: bool,
) -> None:
    """Find the claims. `showdowns` gets, for each row of gaps, the chance to which it is added.

    A seat's payoff is told apart by the first pot that it wins. Who wins the others is weighed by
    their ranges. `spread_ranges` comes first.
    """
    seats, most = claims.amounts.shape[1:]
    by_cell, held = np.empty((seats, CELL_COUNT), float32), np.empty(CELL_COUNT, float32)
    odds = Odds(
        np.empty((most, seats)), np.empty((most, seats)), by_cell, held, np.empty((2, seats))
    )
    sums, weights = np.empty((seats, most + 1)), np.empty((seats, most + 1))
    for node in range(seats, len(nodes.actor)):
        if nodes.actor[node] != NONE or (flops_only and pots.gap_rows[nodes.first[node]] == NONE):
            continue
        ending, rows = nodes.first[node], nodes.last_moves[node]
        settlement, gap_row = pots.settlement[ending], pots.gap_rows[ending]
        eligible, count, ties = pots.eligible[settlement], 0, 0.0

        # 1. Each seat's chance of each pot.
        while eligible[count]:
            for seat in range(seats):
                if eligible[count] >> seat & 1:
                    rivals = eligible[count] ^ 1 << seat
                    beat_all(tables, now, rows, rivals, by_cell[seat])
                    add_trio_gap(pots, claims, ending, seat, rivals, by_cell[seat])
            _find_wins(tables, now, rows, eligible[count], odds, count)
            count += 1
        for seat in range(seats):
            if count and eligible[count - 1] >> seat & 1:
                if gap_row != NONE:
                    odds.scales[count - 1, seat] = 1  # the gap makes up for it
                    for cell in range(CELL_COUNT):
                        showdowns[gap_row, cell] = by_cell[seat, cell]
                    gap_row += 1
                elif pots.tie_bonus[settlement, seat]:
                    rivals = eligible[0] ^ 1 << seat
                    rival = rows[rivals.bit_length() - 1]
                    find_showdown(tables, now, rival, TIES)
                    _hold(tables, now, rows[seat], held)
                    ties = _mean(now, rows, rivals, held, now.showdown[rival, TIES])

        # 2. Each seat's mean payoff, by the first pot that it wins.
        sums[:], weights[:] = 0, 0
        for outcome in range(pots.outcomes[settlement], pots.outcomes[settlement + 1]):
            winners, likely = pots.winners[outcome], 1.0
            for pot in range(count):
                if not pot or winners[pot] != winners[pot - 1]:
                    likely *= odds.wins[pot, winners[pot]]
            for seat in range(seats):
                pot = 0
                while pot < count and winners[pot] != seat:
                    pot += 1
                sums[seat, pot] += likely * pots.payoffs[outcome, seat]
                weights[seat, pot] += likely

        # 3. Whoever wins a pot also wins the later ones that it is in.
        for seat in range(seats):
            claims.sure[ending, seat] = without = sums[seat, count] / weights[seat, count]
            if not eligible[0] >> seat & 1:
                claims.sure[ending, seat] += ties * pots.tie_bonus[settlement, seat]
            for pot in range(count - 1, -1, -1):
                if eligible[pot] >> seat & 1:
                    mean = sums[seat, pot] / weights[seat, pot]
                    claims.amounts[ending, seat, pot] = (mean - without) * odds.scales[pot, seat]
                    without = mean


@jitable
def _find_wins(tables: Tables, now: Ranges, rows: Array, group: int, odds: Odds, pot: int) -> None:
    """Make the chances of a pot's players add up to one.

    In a crowd they are estimates. And the cards of those outside the pot change each range in it:
    a pass sees that in a seat's own range, but not what it takes from the rivals.
    """
    alone, at_table = odds.means[0], odds.means[1]
    outside = (1 << len(rows)) - 1 ^ group
    total = shifts = 0.0
    for seat in range(len(rows)):
        if group >> seat & 1:
            rivals, chance = group ^ 1 << seat, odds.by_cell[seat]
            _hold(tables, now, rows[seat], odds.held)
            alone[seat] = max(_mean(now, rows, rivals, odds.held, chance), _LEAST_WIN)
            at_table[seat] = max(_mean(now, rows, outside, odds.held, chance), _LEAST_WIN)
            total += alone[seat]
            shifts += at_table[seat] - alone[seat]
    for seat in range(len(rows)):
        if group >> seat & 1:
            taken = (shifts - at_table[seat] + alone[seat]) / (group.bit_count() - 1)
            odds.wins[pot, seat] = max(at_table[seat] - taken, at_table[seat] / 2) / max(total, 0.5)
            odds.scales[pot, seat] = odds.wins[pot, seat] / at_table[seat]


@jitable
def _hold(tables: Tables, now: Ranges, row: int, held: Array) -> None:
    scale = float32(1) / now.mass[row]
    for cell in range(CELL_COUNT):
        held[cell] = now.reach[row, cell] * scale * tables.shares[cell]


@jitable
def _mean(now: Ranges, rows: Array, others: int, held: Array, by_cell: Array) -> float:
    """Weigh the cells that are `held` by the cards of some other seats, and take the mean."""
    for other in range(len(rows)):
        if others >> other & 1:
            scale = float32(1) / now.mass[rows[other]]
            for cell in range(CELL_COUNT):
                held[cell] *= now.chance[rows[other], cell] * scale
    return float(dot(held, by_cell) / (total_of(held) + TINY))
