"""Turning the pots' outcomes into each seat's claims, by the ranges of the average strategy."""

from typing import Final

import numpy as np
from numpy import float32

from sidepot.compiled.jit import jitable, kernel
from sidepot.solver.preflop.cfr.arrays import NONE, Claims, Nodes, Pots, Ranges, Tables
from sidepot.solver.preflop.cfr.ranges import (
    TIES,
    TINY,
    apply_locks,
    beat_all,
    describe,
    dot,
    find_showdown,
    match_weights,
)
from sidepot.solver.preflop.cfr.walk import Learning
from sidepot.solver.preflop.matchups import CELLS, Array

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
    spare = np.empty(CELLS, float32)
    for node in range(len(nodes.actor)):
        if node < len(starts):
            for cell in range(CELLS):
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
            for cell in range(CELLS):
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
        for cell in range(CELLS):
            best[cell] = max(best[cell], values[move, cell])
    for move in range(first, first + count):
        for cell in range(CELLS):
            near = tolerance / (tolerance + best[cell] - values[move, cell])
            frequencies[move, cell] += float32(widening) * (near * near) * (near * near)


@kernel
def settle(
    nodes: Nodes, pots: Pots, claims: Claims, tables: Tables, now: Ranges, showdowns: Array
) -> None:
    """Find the claims. `showdowns` gets, for each row of gaps, the chance to which it is added.

    A seat's payoff is told apart by the first pot that it wins. Who wins the others is weighed by
    their ranges. `spread_ranges` comes first.
    """
    seats, most = claims.amounts.shape[1:]
    chance, held = np.empty(CELLS, float32), np.empty(CELLS, float32)
    wins, scales = np.empty((most, seats)), np.empty(most)
    sums, weights = np.empty((seats, most + 1)), np.empty((seats, most + 1))
    for node in range(seats, len(nodes.actor)):
        if nodes.actor[node] != NONE:
            continue
        ending, rows = nodes.first[node], nodes.last_moves[node]
        settlement, gap_row = pots.settlement[ending], pots.gap_rows[ending]
        eligible, count, ties = pots.eligible[settlement], 0, 0.0

        # 1. Each seat's chance of each pot. In a crowd they are scaled to add up to one.
        while eligible[count]:
            group = eligible[count]
            is_flop, total = gap_row != NONE and not eligible[count + 1], 0.0
            for seat in range(seats):
                if group >> seat & 1:
                    rivals = group ^ 1 << seat
                    beat_all(tables, now, rows, rivals, chance)
                    _held(tables, now, rows, seat, rivals, held)
                    wins[count, seat] = max(float(dot(held, chance)), _LEAST_WIN)
                    total += wins[count, seat]
                    if is_flop:
                        for cell in range(CELLS):
                            showdowns[gap_row, cell] = chance[cell]
                        gap_row += 1
                    if pots.tie_bonus[settlement, seat]:
                        rival = rows[rivals.bit_length() - 1]
                        find_showdown(tables, now, rival, TIES)
                        ties = float(dot(held, now.showdown[rival, TIES]))
            for seat in range(seats):
                wins[count, seat] /= total
            scales[count] = 1 if is_flop or group.bit_count() == 2 else 1 / max(total, 0.5)
            count += 1

        # 2. Each seat's mean payoff, by the first pot that it wins.
        sums[:], weights[:] = 0, 0
        for outcome in range(pots.outcomes[settlement], pots.outcomes[settlement + 1]):
            winners, likely = pots.winners[outcome], 1.0
            for pot in range(count):
                if not pot or winners[pot] != winners[pot - 1]:
                    likely *= wins[pot, winners[pot]]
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
                    claims.amounts[ending, seat, pot] = (mean - without) * scales[pot]
                    without = mean


@jitable
def _held(tables: Tables, now: Ranges, rows: Array, seat: int, rivals: int, held: Array) -> None:
    """The chance of each of the seat's cells, given the rivals' ranges."""
    scale = float32(1) / now.mass[rows[seat]]
    for cell in range(CELLS):
        held[cell] = now.reach[rows[seat], cell] * scale
    for rival in range(len(rows)):
        if rivals >> rival & 1:
            scale = float32(1) / now.mass[rows[rival]]
            for cell in range(CELLS):
                held[cell] *= now.chance[rows[rival], cell] * scale
    scale = float32(1) / (dot(held, tables.shares) + TINY)
    for cell in range(CELLS):
        held[cell] *= tables.shares[cell] * scale
