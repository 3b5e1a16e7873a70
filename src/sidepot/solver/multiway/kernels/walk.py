"""One player's pass over one street's lines on one board. `program` writes its steps.

Each action has a row of its player's hands in each of three regions: the reach, the value, and
what a best response gains over that value. The last two are kept only for the pass's player.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.vectors import (
    LANES,
    Pointer,
    Vector,
    gather,
    if_above,
    larger,
    load,
    load_block,
    moved,
    prefetch,
    scatter_add,
    spread,
    start_of,
    store,
    store_block,
    transpose,
)
from sidepot.solver.multiway.kernels.sweeps import (
    LAST,
    PAIR_SPACE,
    clear,
    sweep_pairs,
    sweep_rival,
)

# A step's fields. `PLACE` is a line's number or a decision's offset in the storage. `NEW` is the
# first action's row, or a row for the weight that each hand can meet. Each player's row follows.
KIND, PLAYER, PLACE, ACTIONS, NEW, ROWS = range(6)
ENTER, DECIDE, LEAVE = range(3)
# What a pass does, and what it finds for a line.
DESCEND, LEARN, EVALUATE = range(3)
VALUE, GAIN, MET = range(3)

LOCKED: Final = 1e9
"""A locked hand's stored numbers add up to this, which no other's come near."""
TINY: Final = 1e-30
"""Added to each stored number, so that zeros give equal frequencies."""
TABLES: Final = 8
"""How many tables the sweeps need, for the most players."""

_IS_LOCKED: Final = LOCKED / 2
_AHEAD: Final = 2048  # floats to fetch early: forwards on the way down, backwards on the way up


@kernel
def walk(
    program: tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]],
    hands: tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]],
    ranking: NDArray[np.int32],
    possible: NDArray[np.float32],
    stored: NDArray[np.float32],
    averages: NDArray[np.float32],
    given: NDArray[np.float32],
    onward: NDArray[np.float32],
    found: NDArray[np.float32],
    scratch: NDArray[np.float32],
    settings: tuple[int, int, int, int],
    rates: NDArray[np.float32],
) -> None:
    """From the reaches `given` by line and player, add each line's results to `found`.

    `DESCEND` only writes the reaches of the next street's lines to `onward`. The other modes read
    from it what those lines are worth. The strategies are in proportion to what is `stored`.
    """
    chunks, steps, lane_rows, lane_factors = program
    player, mode, region, used = settings
    sizes, width, players = hands[0], possible.shape[1], len(possible)
    space = start_of(scratch)
    reaches = moved(space, PAIR_SPACE + TABLES * LANES * width)
    values, gains = moved(reaches, region), moved(reaches, 2 * region)
    size = sizes[player]
    for chunk in range(len(chunks)):
        for at in range(chunks[chunk, 0], chunks[chunk, 1]):
            step = moved(start_of(steps), at * steps.shape[1])
            if step[KIND] == DECIDE:
                block = moved(start_of(stored), step[PLACE])
                _share_reach(step, block, reaches, sizes[step[PLAYER]], width, rates[0])
                if step[PLAYER] == player:
                    for action in range(step[ACTIONS]):
                        clear(moved(values, step[NEW] + action * width), size)
                        if mode == EVALUATE:
                            clear(moved(gains, step[NEW] + action * width), size)
                continue
            clear(moved(values, step[NEW]), size)
            if step[KIND] == ENTER:
                clear(moved(values, step[ROWS + player]), size)
                clear(moved(gains, step[ROWS + player]), size)
            for each in range(players):
                line, row = (step[PLACE] * players + each) * width, step[ROWS + each]
                for hand in range(0, sizes[each], LANES):
                    if step[KIND] == ENTER:
                        left = load(start_of(possible), each * width + hand)
                        store(reaches, row + hand, left * load(start_of(given), line + hand))
                    elif mode == DESCEND:
                        store(start_of(onward), line + hand, load(reaches, row + hand))
        if mode == DESCEND:
            continue

        for at in range(chunks[chunk, 2], chunks[chunk, 3]):
            rows = moved(start_of(lane_rows), at * players * LANES)
            factors = moved(start_of(lane_factors), at * lane_factors.shape[1] * LANES)
            for board in range(len(ranking)):
                ranked = moved(start_of(ranking), board * players * 2 * width)
                shape = player, players, width, used
                _settle(rows, factors, hands, ranked, shape, reaches, values, space, len(ranking))

        for at in range(chunks[chunk, 1] - 1, chunks[chunk, 0] - 1, -1):
            step = moved(start_of(steps), at * steps.shape[1])
            if step[KIND] != DECIDE:
                _cross_street(step, player, size, width, values, gains, onward, found)
            elif step[PLAYER] == player:
                block = moved(start_of(stored), step[PLACE])
                if mode == EVALUATE:
                    _evaluate(step, block, values, gains, size, width)
                else:
                    average = moved(start_of(averages), step[PLACE])
                    _learn(step, block, average, reaches, values, size, width, rates)


@jitable
def _stored_total(block: Pointer, hand: int, actions: int, size: int) -> Vector:
    total = spread(0.0)
    for action in range(actions):
        total += load(block, action * size + hand) + TINY
    return total


@jitable
def _share_reach(
    step: Pointer, block: Pointer, reaches: Pointer, size: int, width: int, tremble: float
) -> None:
    actions, row, new = step[ACTIONS], step[ROWS + step[PLAYER]], step[NEW]
    for hand in range(0, size, LANES):
        reach = load(reaches, row + hand)
        scale = (1 - actions * tremble) / _stored_total(block, hand, actions, size)
        for action in range(actions):
            prefetch(block, action * size + hand + _AHEAD)
            chance = (load(block, action * size + hand) + TINY) * scale + tremble
            store(reaches, new + action * width + hand, reach * chance)


@jitable
def _learn(
    step: Pointer,
    block: Pointer,
    average: Pointer,
    reaches: Pointer,
    values: Pointer,
    size: int,
    width: int,
    rates: NDArray[np.float32],
) -> None:
    kept, share, least = rates[1], rates[2], rates[3]
    actions, row, new = step[ACTIONS], step[ROWS + step[PLAYER]], step[NEW]
    for hand in range(0, size, LANES):
        total = _stored_total(block, hand, actions, size)
        scale, weight = 1.0 / total, share * (load(reaches, row + hand) + least)
        value = spread(0.0)
        for action in range(actions):
            chance = (load(block, action * size + hand) + TINY) * scale
            value += chance * load(values, new + action * width + hand)
        store(values, row + hand, load(values, row + hand) + value)
        for action in range(actions):
            at = action * size + hand
            prefetch(average, at - _AHEAD)
            regret, old = load(block, at), load(average, at)
            averaged = old * (1 - share) + weight * ((regret + TINY) * scale)
            store(average, at, if_above(total, _IS_LOCKED, old, averaged))
            learnt = larger(regret * kept + load(values, new + action * width + hand) - value, 0.0)
            store(block, at, if_above(total, _IS_LOCKED, regret, learnt))


@jitable
def _evaluate(
    step: Pointer, block: Pointer, values: Pointer, gains: Pointer, size: int, width: int
) -> None:
    actions, row, new = step[ACTIONS], step[ROWS + step[PLAYER]], step[NEW]
    for hand in range(0, size, LANES):
        total = _stored_total(block, hand, actions, size)
        value, later, best = spread(0.0), spread(0.0), spread(-LOCKED)
        for action in range(actions):
            chance = (load(block, action * size + hand) + TINY) / total
            at = new + action * width + hand
            value += chance * load(values, at)
            later += chance * load(gains, at)
            best = larger(best, load(values, at) + load(gains, at))
        gain = if_above(total, _IS_LOCKED, later, best - value)
        store(values, row + hand, load(values, row + hand) + value)
        store(gains, row + hand, load(gains, row + hand) + gain)


@jitable
def _cross_street(
    step: Pointer,
    player: int,
    size: int,
    width: int,
    values: Pointer,
    gains: Pointer,
    onward: NDArray[np.float32],
    found: NDArray[np.float32],
) -> None:
    """Take in the next street's mean results, or hand a line's sums to the street before."""
    row, line = step[ROWS + player], step[PLACE] * 3 * width
    for hand in range(0, size, LANES):
        value, gain = load(values, row + hand), load(gains, row + hand)
        met, at = load(values, step[NEW] + hand), line + hand
        if step[KIND] == LEAVE:
            means = start_of(onward)
            store(values, row + hand, value + met * load(means, at + VALUE * width))
            store(gains, row + hand, gain + met * load(means, at + GAIN * width))
        else:
            sums = start_of(found)
            store(sums, at + VALUE * width, load(sums, at + VALUE * width) + value)
            store(sums, at + GAIN * width, load(sums, at + GAIN * width) + gain)
            store(sums, at + MET * width, load(sums, at + MET * width) + met)


@jitable
def _listing(
    ranked: Pointer, cards: NDArray[np.int32], player: int, width: int
) -> tuple[Pointer, Pointer, Pointer]:
    start = 2 * player * width
    return moved(ranked, start), moved(ranked, start + width), moved(start_of(cards), start)


@jitable
def _to_table(reaches: Pointer, rows: Pointer, size: int, table: Pointer) -> None:
    for hand in range(0, size, LANES):
        store_block(moved(table, hand * LANES), transpose(gather(moved(reaches, hand), rows)))


@jitable
def _points_needed(factors: Pointer, player: int, players: int) -> int:
    """So many points of Gauss's rule divide each lane's pot exactly, even if all in it tie."""
    most = 0
    for lane in range(LANES):
        rivals = 0
        for each in range(players):
            rivals += each != player and factors[each * LANES + lane] > 0
        most = max(most, rivals)
    return most // 2 + 1 if most else 0


@jitable
def _settle(
    rows: Pointer,
    factors: Pointer,
    hands: Any,
    ranked: Pointer,
    shape: tuple[int, int, int, int],
    reaches: Pointer,
    values: Pointer,
    space: Pointer,
    boards: int,
) -> None:
    """Add eight terms to the rows of values, for one board. `payoffs` describes their factors."""
    sizes, cards, sames, rules = hands
    player, players, width, used = shape
    own, same = (
        _listing(ranked, cards, player, width),
        moved(start_of(sames), player * players * width),
    )
    size = sizes[player] * LANES
    table, other = moved(space, PAIR_SPACE), moved(space, PAIR_SPACE + LANES * width)
    sums = moved(other, LANES * width)
    count = 0 if used else _points_needed(factors, player, players)
    points = moved(start_of(rules), count * 2 * rules.shape[2])
    parts = moved(points, rules.shape[2])
    for at in range(size * (1 + count)):
        sums[at] = 0 if used else 1
    if used:
        swept = int(factors[6 * LANES])
        partner = 3 - player - swept
        _to_table(reaches, moved(rows, swept * LANES), sizes[swept], table)
        _to_table(reaches, moved(rows, partner * LANES), sizes[partner], other)
        sweep_pairs(
            own,
            _listing(ranked, cards, swept, width),
            _listing(ranked, cards, partner, width),
            (moved(same, swept * width), moved(same, partner * width)),
            (table, other),
            factors,
            used,
            sums,
            space,
        )
    else:
        for rival in range(players):
            if rival != player:
                _to_table(reaches, moved(rows, rival * LANES), sizes[rival], table)
                is_contested = False
                for lane in range(LANES):
                    is_contested |= factors[rival * LANES + lane] > 0
                sweep_rival(
                    own,
                    _listing(ranked, cards, rival, width),
                    moved(same, rival * width),
                    table,
                    load(factors, rival * LANES),
                    is_contested,
                    sums,
                    size,
                    points,
                    count,
                    space,
                )

    clear(table, size)
    base, pot = load(factors, players * LANES), load(factors, player * LANES)
    at = 0
    while own[1][at] != LAST:
        value = load(sums, at * LANES)
        if not used:
            value *= base
            for point in range(count):
                value += pot * parts[point] * load(sums, (1 + point) * size + at * LANES)
        store(table, own[0][at] * LANES, value)
        at += 1
    targets = moved(rows, player * LANES)
    for hand in range(0, sizes[player], LANES):
        block = transpose(load_block(moved(table, hand * LANES)))
        scatter_add(moved(values, hand), targets, block, 1.0 / boards)
