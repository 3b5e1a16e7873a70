"""One seat's pass over the tree: discounted CFR (arXiv 1809.04040), its values, or its best reply.

A value is what a cell expects once play has come to the node.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy import float32

from sidepot.compiled.jit import jitable, kernel
from sidepot.odds.combos import SIDE
from sidepot.solver.preflop.cfr.arrays import NONE, Claims, Nodes, Pots, Ranges, Tables
from sidepot.solver.preflop.cfr.ranges import (
    NEVER,
    TIES,
    TINY,
    add_trio_gap,
    apply_locks,
    beat_all,
    describe,
    find_showdown,
    free_part,
    match_weights,
)
from sidepot.solver.preflop.matchups import CELL_COUNT, Array

LEARN, EVALUATE, RESPOND = range(3)

_DISCOUNT: Final = float32(0.85)
"""What is kept of a negative regret. The paper's half converges more slowly here."""
_BLOCKING: Final = float32(1326 / 1225 / 4)
"""Two ranges that both hold one more card of a rank meet less often, by this exponent."""
_AVERAGING_POWER: Final = 8
"""In the average strategy, an iteration weighs as this power of its number."""
_FULL_PASS_EVERY: Final = 4
_RARE: Final = 7e-4
"""Lines that the others play less often are learnt only in a full pass, and keep their values."""
_AFTER_FOLDING: Final = 0.1
"""Who wins once a seat has folded matters less to it."""


class Learning(NamedTuple):
    regrets: Array
    """By node and cell, like the next two."""
    averages: Array
    values: Array
    """Of the move, to the seat that makes it. A full pass writes them."""
    mixing: Array
    """By node: moves whose values are nearer than this are both made."""
    kept: Array
    """By node, seat and cell: the last value of a rare line."""
    kept_until: Array
    """By node and seat: the step from which that is too old."""


class Stack(NamedTuple):
    """A pass's working space, by depth."""

    node: Array
    next_move: Array
    met: Array
    """By cell: how often the others play to here."""
    weight: Array
    """How much the node matters to the seat."""
    odds: Array
    """By move and cell: the chance that another seat makes it."""
    parts: Array
    """By move: the same, whatever the cell."""
    values: Array
    """By move and cell."""
    spare: Array


def new_learning(nodes: int, seats: int) -> Learning:
    """Of `kept`, only the few rows that are written take memory."""
    regrets, averages, values = (np.zeros((nodes, CELL_COUNT), float32) for _ in range(3))
    kept = np.zeros((nodes, seats, CELL_COUNT), float32)
    kept_until = np.zeros((nodes, seats), np.int32)
    return Learning(regrets, averages, values, np.zeros(nodes, float32), kept, kept_until)


def new_stack(depth: int, moves: int) -> Stack:
    depth += 2
    return Stack(
        np.zeros(depth, np.int64),
        np.zeros(depth, np.int64),
        np.zeros((depth, CELL_COUNT), float32),
        np.zeros(depth, float32),
        np.zeros((depth, moves, CELL_COUNT), float32),
        np.zeros((depth, moves), float32),
        np.zeros((depth, moves, CELL_COUNT), float32),
        np.zeros((2, CELL_COUNT), float32),
    )


@kernel
def walk(
    nodes: Nodes,
    pots: Pots,
    claims: Claims,
    tables: Tables,
    now: Ranges,
    learning: Learning,
    stack: Stack,
    seat: int,
    mode: int,
    step: int,
) -> None:
    """Leave the seat's value at the root in `stack.values[0, 0]`. `step` counts from 1."""
    root = nodes.last_moves.shape[1]
    stack.node[0], stack.next_move[0], stack.weight[0] = root, NONE, 1
    stack.met[0] = 1
    is_full = mode != LEARN or step % _FULL_PASS_EVERY == 0
    # Counting in hundreds keeps the power within a float.
    averaging_weight = float32((step / 100) ** _AVERAGING_POWER if mode == LEARN else 0)
    depth = 0
    while depth >= 0:
        node = stack.node[depth]
        actor, first, count = nodes.actor[node], nodes.first[node], nodes.count[node]
        value = stack.values[depth, stack.next_move[depth - 1] - 1 if depth else 0]
        starts_rare = mode == LEARN and stack.weight[depth] < _RARE <= stack.weight[depth - 1]

        # 1. On the way down, find how the decision is played.
        if stack.next_move[depth] == NONE:
            if starts_rare and not is_full and step < learning.kept_until[node, seat]:
                _copy(learning.kept[node, seat], value)
                depth -= 1
                continue
            stack.next_move[depth] = 0
            if actor != NONE and not now.is_expanded[node]:
                _expand(nodes, tables, now, learning, node, averaging_weight, stack.spare[0])
            if actor != NONE and actor != seat:
                _find_odds(nodes, now, stack, depth, seat)

        # 2. Visit each move.
        move = stack.next_move[depth]
        if move < count:
            stack.next_move[depth] += 1
            if actor != seat:
                if not stack.parts[depth, move]:
                    continue
                stack.weight[depth + 1] = stack.weight[depth] * stack.parts[depth, move]
                for cell in range(CELL_COUNT):
                    odds = stack.odds[depth, move, cell]
                    stack.met[depth + 1, cell] = stack.met[depth, cell] * odds
            elif nodes.folds[first + move] and not pots.folds_matter:
                ending = _first_ending(nodes, first + move)
                stack.values[depth + 1, move] = claims.sure[ending, seat]
                continue
            else:
                part = _AFTER_FOLDING if nodes.folds[first + move] else 1
                stack.weight[depth + 1] = stack.weight[depth] * part
                _copy(stack.met[depth], stack.met[depth + 1])
            depth += 1
            stack.node[depth], stack.next_move[depth] = first + move, NONE
            continue

        # 3. On the way up, value the node.
        after = stack.values[depth + 1]
        value[:] = 0
        for move in range(count):
            if actor == seat or stack.parts[depth, move]:
                often = now.frequencies[first + move] if actor == seat else stack.odds[depth, move]
                for cell in range(CELL_COUNT):
                    value[cell] += often[cell] * after[move, cell]
        if actor == NONE:
            _pay(nodes, pots, claims, tables, now, node, seat, value, stack.spare[0])
        elif actor == seat and mode == RESPOND:
            _take_best(nodes, node, after, value, stack.spare[0])
        elif actor == seat:
            for move in range(count if is_full else 0):
                _copy(after[move], learning.values[first + move])
            if mode == LEARN:
                _learn(nodes, learning, node, after, stack.met[depth], float32(step), stack.spare)
        if starts_rare:
            _copy(value, learning.kept[node, seat])
            learning.kept_until[node, seat] = step + _FULL_PASS_EVERY
        depth -= 1

    if mode == LEARN:
        for node in range(len(nodes.actor)):
            if nodes.actor[node] == seat:
                now.is_expanded[node] = False


@jitable
def _copy(cells: Array, to: Array) -> None:
    for cell in range(CELL_COUNT):
        to[cell] = cells[cell]


@jitable
def _expand(
    nodes: Nodes,
    tables: Tables,
    now: Ranges,
    learning: Learning,
    node: int,
    averaging_weight: float32,
    spare: Array,
) -> None:
    """Play by the regrets and add that to the averages, or with no weight play by the averages."""
    first, count = nodes.first[node], nodes.count[node]
    before = now.reach[nodes.last_moves[node, nodes.actor[node]]]
    weights = learning.regrets if averaging_weight else learning.averages
    match_weights(weights, first, count, now.frequencies, spare)
    if averaging_weight:
        for move in range(first, first + count):
            for cell in range(CELL_COUNT):  # a hand that never comes here still learns a strategy
                weight = averaging_weight * (before[cell] + NEVER)
                learning.averages[move, cell] += weight * now.frequencies[move, cell]
    apply_locks(nodes, first, count, now.frequencies, spare)
    for move in range(first, first + count):
        for cell in range(CELL_COUNT):
            now.reach[move, cell] = before[cell] * now.frequencies[move, cell]
        describe(tables, now, move)
    now.is_expanded[node] = True


@jitable
def _find_odds(nodes: Nodes, now: Ranges, stack: Stack, depth: int, seat: int) -> None:
    """How often another seat makes each move, given the cards of this seat and of the rest.

    Those who have folded hold few aces, which leaves more for those who have not.
    """
    node, parts, odds = stack.node[depth], stack.parts[depth], stack.odds[depth]
    actor, first, count = nodes.actor[node], nodes.first[node], nodes.count[node]
    parts[:count] = 0
    for other in range(nodes.last_moves.shape[1]):
        if other not in (seat, actor):
            theirs = now.surplus[nodes.last_moves[node, other]]
            for move in range(count):
                for rank in range(SIDE):
                    parts[move] += theirs[rank] * now.surplus[first + move, rank]
    total = TINY
    for move in range(count):
        parts[move] = now.mass[first + move] * np.exp(-_BLOCKING * parts[move])
        total += parts[move]
    sums = stack.spare[0]
    sums[:] = TINY
    for move in range(count):
        parts[move] = parts[move] / total if parts[move] >= NEVER * total else 0
        if parts[move]:
            scale = parts[move] / now.mass[first + move]
            for cell in range(CELL_COUNT):
                odds[move, cell] = scale * now.chance[first + move, cell]
                sums[cell] += odds[move, cell]
    for move in range(count):
        if parts[move]:
            for cell in range(CELL_COUNT):
                odds[move, cell] /= sums[cell]


@jitable
def _first_ending(nodes: Nodes, node: int) -> int:
    while nodes.actor[node] != NONE:
        node = nodes.first[node]
    return int(nodes.first[node])


@jitable
def _pay(
    nodes: Nodes,
    pots: Pots,
    claims: Claims,
    tables: Tables,
    now: Ranges,
    node: int,
    seat: int,
    value: Array,
    chance: Array,
) -> None:
    ending, rows = nodes.first[node], nodes.last_moves[node]
    settlement = pots.settlement[ending]
    value[:] = claims.sure[ending, seat]
    eligible = pots.eligible[settlement]
    for pot in range(len(eligible) - 1):
        if not eligible[pot] >> seat & 1:
            break
        rivals, amount = eligible[pot] ^ 1 << seat, claims.amounts[ending, seat, pot]
        beat_all(tables, now, rows, rivals, chance)
        add_trio_gap(pots, claims, ending, seat, rivals, chance)
        for cell in range(CELL_COUNT):
            value[cell] += amount * chance[cell]
        if pots.gap_rows[ending] != NONE and not eligible[pot + 1]:
            gaps = claims.gaps[pots.gap_rows[ending] + (rivals & (1 << seat) - 1).bit_count()]
            for cell in range(CELL_COUNT):
                value[cell] += amount * gaps[cell]
        bonus = pots.tie_bonus[settlement, seat]
        if bonus:
            rival = rows[rivals.bit_length() - 1]
            find_showdown(tables, now, rival, TIES)
            for cell in range(CELL_COUNT):
                value[cell] += bonus * now.showdown[rival, TIES, cell]


@jitable
def _learn(
    nodes: Nodes,
    learning: Learning,
    node: int,
    after: Array,
    met: Array,
    weight: float32,
    spare: Array,
) -> None:
    """A move counts for less the more often it is made, so moves of nearly one value are mixed."""
    first, count, mixing = nodes.first[node], nodes.count[node], learning.mixing[node]
    total, mean = spare[0], spare[1]
    total[:], mean[:] = 0, 0
    for move in range(count):  # not from the frequencies, which the locks have changed
        for cell in range(CELL_COUNT):
            total[cell] += max(learning.regrets[first + move, cell], TINY)
    for move in range(count):
        for cell in range(CELL_COUNT):
            often = max(learning.regrets[first + move, cell], TINY) / total[cell]
            often = often if often > NEVER else float32(0)
            after[move, cell] -= mixing * often
            mean[cell] += often * after[move, cell]
    for move in range(count):
        for cell in range(CELL_COUNT):
            gain = weight * met[cell] * (after[move, cell] - mean[cell])
            regret = learning.regrets[first + move, cell] + gain
            kept = regret if regret > 0 else regret * _DISCOUNT
            learning.regrets[first + move, cell] = kept if abs(kept) > TINY else float32(0)


@jitable
def _take_best(nodes: Nodes, node: int, after: Array, value: Array, free: Array) -> None:
    first, count = nodes.first[node], nodes.count[node]
    for cell in range(CELL_COUNT):
        value[cell] = after[0, cell]
    for move in range(1, count):
        for cell in range(CELL_COUNT):
            value[cell] = max(value[cell], after[move, cell])
    if nodes.lock[first] != NONE:
        free_part(nodes, first, count, free)
        for cell in range(CELL_COUNT):
            value[cell] *= free[cell]
            for move in range(count):
                value[cell] += nodes.locked[nodes.lock[first + move], cell] * after[move, cell]
