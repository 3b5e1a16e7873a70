"""The ranges with which solutions before the flop come to it."""

from random import Random
from typing import Final

import numpy as np

from sidepot.game.result import listed, stacks_of
from sidepot.rules.state import FIXED_LIMIT
from sidepot.solver.preflop.matchups import CELL_COUNT, Array
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.solution import solve_preflop
from tools.flop_values.cases import Case
from tools.tables import draw_table

_SEATS: Final = 2, 3, 6, 6, 6, 6
_PER_SEAT: Final = 3
"""The pairs of ranges that are kept from a table."""


def played_ranges(seed: int, number: int) -> tuple[Array, Array]:
    """Pairs of ranges from one table, from 0 to 255, and their pots in big blinds."""
    rng = Random(f"played {seed} {number}")
    seats = rng.choice(_SEATS)
    kept = draw_points(rng, seats, 2)[: _PER_SEAT * seats]
    ranges = np.reshape([case_at(point).ranges for point in kept], (-1, 2, CELL_COUNT))
    pots = np.array([point.state.pot / point.state.big_blind for point in kept], np.float32)
    return (255 * ranges).round().astype(np.uint8), pots


def draw_points(rng: Random, seats: int, players: int) -> list[PreflopPoint]:
    """The flops that so many see, all with chips, at a table. Common ones tend to come first."""
    solution = solve_preflop(draw_table(rng, seats, rake=rng.random() < 0.6))
    points = [
        point
        for point in solution.flops()
        if point.state.active.bit_count() == point.state.live.bit_count() == players
    ]
    return sorted(points, key=lambda point: rng.expovariate(1) / point.chance**0.5)


def case_at(point: PreflopPoint) -> Case:
    state = point.state
    seats, stacks = listed(state.live), stacks_of(state)
    ranges = np.array([point.weights(seat) for seat in seats], np.float32)
    terms = (
        min(stacks[seat] for seat in seats) / state.pot,
        state.rake_rate / 10_000,
        min(state.rake_cap, sum(state.chips)) / state.pot,
        state.small_bet / state.pot * (state.limit == FIXED_LIMIT),
    )
    return Case(ranges / ranges.max(axis=1, keepdims=True), *map(np.array, terms))
