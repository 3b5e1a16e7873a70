"""Solving the game that starts after a line, with a range of 169 cells for each seat."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.result import listed
from sidepot.solver.preflop import flop_values
from sidepot.solver.preflop.cfr.arrays import Claims, new_ranges, tables
from sidepot.solver.preflop.cfr.settling import settle, spread_ranges
from sidepot.solver.preflop.cfr.walk import EVALUATE, LEARN, RESPOND, Learning, new_stack, walk
from sidepot.solver.preflop.choices import Line
from sidepot.solver.preflop.flat_tree import FlatTree
from sidepot.solver.preflop.matchups import CELLS, Array
from sidepot.solver.preflop.payoffs import Payoffs
from sidepot.solver.preflop.prizes import Worth
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.preflop.strategy import Strategy, cell_chances

_REVALUE_AT: Final = (6, 14, 24, 36, 50, 66, 84)
"""The iterations after which flops are valued again. From the last on, the game stays as it is."""
_REGRET_POWER: Final = 1
_AVERAGING_POWER: Final = 4
"""An iteration weighs as these powers of its number."""
_FIRST_MEASURE: Final = 160
_MEASURE_EVERY: Final = 50
_REVALUE_STEP: Final = 0.6
"""How far a flop's value moves toward the model's. Ranges swing if it moves all the way."""
_WIDENING: Final = 0.02
_TOLERANCE: Final = 0.1  # of the pot
"""A flop's ranges include a few of the hands that nearly play so, or some would be empty."""


class Effort(NamedTuple):
    accuracy: float
    iterations: int


class Game:
    """`ranges` are by seat and cell. Payoffs are in average big blinds."""

    def __init__(self, spot: PreflopSpot, line: Line, ranges: Array) -> None:
        self.tree = tree = FlatTree(spot.choices, line)
        self.iterations = 0
        self._payoffs = Payoffs(tree, Worth(spot), spot.bounties)
        self._starts, self._live = ranges.astype(np.float32), listed(tree.state.live)
        self._tolerances = (_TOLERANCE * tree.pots / tree.state.big_blind).astype(np.float32)
        nodes, seats = tree.nodes.last_moves.shape
        endings, pots = len(tree.ending_nodes), self._payoffs.pots.eligible.shape[1]
        self._now = new_ranges(nodes)
        self._learning = Learning(*(np.zeros((nodes, CELLS), np.float32) for _ in Learning._fields))
        self._claims = Claims(
            np.zeros((endings, seats), np.float32),
            np.zeros((endings, seats, pots), np.float32),
            np.zeros((self._payoffs.gap_count, CELLS), np.float32),
        )
        self._showdowns = np.zeros_like(self._claims.gaps)
        self._stack = new_stack(tree.depth, max(1, int(tree.branches.count.max())))

    def solve(self, effort: Effort, on_progress: Callable[[int], object] | None = None) -> Strategy:
        """Go on until no seat could gain more than the accuracy by playing otherwise."""
        self._settle()
        has_flops = bool(self._payoffs.flops)
        for number, until in enumerate(_REVALUE_AT if has_flops else ()):
            self._iterate(min(until, effort.iterations))
            self._revalue_flops(_REVALUE_STEP if number else 1)
            if on_progress:
                on_progress(self.iterations)
        until = _FIRST_MEASURE if has_flops else _MEASURE_EVERY
        if not has_flops and len(self._live) > 2:  # the first claims rest on random play
            self._iterate(min(_REVALUE_AT[1], effort.iterations))
            self._settle()
        while True:
            self._iterate(min(until, effort.iterations))
            self._settle()
            strategy = self._measure()
            if on_progress:
                on_progress(self.iterations)
            if strategy.errors.max() <= effort.accuracy or self.iterations >= effort.iterations:
                return strategy
            until += _MEASURE_EVERY

    def _iterate(self, until: int) -> None:
        """The seats take turns to learn, which converges faster than learning all at once."""
        self._now.is_expanded[:] = False
        for step in range(self.iterations + 1, until + 1):
            for seat in self._live:
                self._walk(
                    seat, LEARN, float(step) ** _REGRET_POWER, float(step) ** _AVERAGING_POWER
                )
            self.iterations = step

    def _walk(
        self, seat: int, mode: int, regret_weight: float = 0.0, averaging_weight: float = 0.0
    ) -> Array:
        game = self.tree.nodes, self._payoffs.pots, self._claims, tables()
        weights = regret_weight, averaging_weight
        walk(*game, self._now, self._learning, self._stack, seat, mode, *weights)
        value: Array = self._stack.values[0, 0]
        return value

    def _evaluate(self, mode: int, seats: range | tuple[int, ...]) -> Array:
        return np.array([self._walk(seat, mode).astype(float) for seat in seats])

    def _settle(self, widening: float = 0.0) -> None:
        nodes, now = self.tree.nodes, self._now
        spread_ranges(
            nodes, tables(), now, self._learning, self._starts, widening, self._tolerances
        )
        settle(nodes, self._payoffs.pots, self._claims, tables(), now, self._showdowns)
        now.is_expanded[:] = False

    def _revalue_flops(self, step: float) -> None:
        self._now.is_expanded[:] = False
        self._evaluate(EVALUATE, self._live)
        self._settle(_WIDENING)
        gaps = self._claims.gaps
        for flops in self._payoffs.flops:
            ranges = self._now.reach[flops.rows]
            for rows in flops.other_rows.T:  # those who folded left more of the high cards
                ranges *= (self._now.chance[rows] / self._now.mass[rows, None])[:, None]
            ranges /= ranges.max(axis=2, keepdims=True)
            shares = flop_values.shares(ranges, flops.depths, flops.rake, flops.limit)
            gap = shares / flops.raked[:, None, None].astype(np.float32)
            gap -= self._showdowns[flops.gap_rows]
            gaps[flops.gap_rows] += np.float32(step) * (gap - gaps[flops.gap_rows])

    def _measure(self) -> Strategy:
        seats = range(self.tree.root)
        values, best = self._evaluate(EVALUATE, seats), self._evaluate(RESPOND, seats)
        chances = np.array([cell_chances(self._starts, seat) for seat in seats])
        return Strategy(
            self.tree.branches,
            self._now.frequencies,
            self._learning.values,
            values,
            (np.maximum(best - values, 0) * chances).sum(axis=1),
            self.iterations,
        )
