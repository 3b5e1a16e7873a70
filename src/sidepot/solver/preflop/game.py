"""Solving the game that starts after a line, with a range of 169 cells for each seat."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.result import listed
from sidepot.language.phrase import Phrase
from sidepot.solver.errors import SpotError
from sidepot.solver.estimate import check_free_memory
from sidepot.solver.preflop import flop_values
from sidepot.solver.preflop.accuracy import ACCURACY
from sidepot.solver.preflop.cfr.arrays import NONE, Claims, new_ranges, tables
from sidepot.solver.preflop.cfr.settling import settle, spread_ranges
from sidepot.solver.preflop.cfr.trios import find_trio_gaps
from sidepot.solver.preflop.cfr.walk import EVALUATE, LEARN, RESPOND, new_learning, new_stack, walk
from sidepot.solver.preflop.choices import Line
from sidepot.solver.preflop.flat_tree import FlatTree
from sidepot.solver.preflop.matchups import CELL_COUNT, Array
from sidepot.solver.preflop.payoffs import PreflopPayoffs
from sidepot.solver.preflop.prizes import Worth
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.preflop.strategy import Strategy, cell_chances
from sidepot.solver.preflop.three_way import three_way

_ROWS_A_NODE: Final = 12  # of cells, in the ranges, the regrets and the claims; and one a seat
_LARGEST_PAYOFF: Final = 1e7  # big blinds; the passes count in 32 bits
_MEASURE_EVERY: Final = 50
_FIRST_SETTLED: Final = 14  # until then, a crowd's chances rest on random play

_REVALUE_AT: Final = (*range(4, 60, 4), *range(60, 170, 8))
"""The iterations after which flops are valued again. From the last on, the game stays as it is."""
_SETTLE_ALL_EVERY: Final = 6  # of those
_FIRST_MEASURE: Final = 200
_REVALUE_STEPS: Final = (4, 8, 60, 160), (1, 0.9, 0.9, 0.3)
"""By iteration: how far a flop's value moves toward the model's. Short steps damp the swings."""
_WIDENING: Final = 0.02
_TOLERANCE: Final = 0.1  # of the pot
"""A flop's ranges include a few of the hands that nearly play so, or some would be empty."""
_MIXING: Final = 0.02  # of the pot less the forced bets, at the usual accuracy
"""Where a flop may follow, moves whose values are nearer than this are mixed. A flop's value is
known no better, and without it the ranges never come to rest.
"""


class Effort(NamedTuple):
    accuracy: float
    iterations: int
    each_hand: float = np.inf
    """The most that any one hand may lose at the first decision, which a mean can hide."""


class PreflopGame:
    """`ranges` are by seat and cell. Payoffs are in average big blinds."""

    def __init__(self, spot: PreflopSpot, line: Line, ranges: Array) -> None:
        self.tree = tree = FlatTree(spot.choices, line)
        self.iterations = 0
        self._payoffs = PreflopPayoffs(tree, Worth(spot), spot.bounties)
        if np.abs(self._payoffs.pots.payoffs).max() > _LARGEST_PAYOFF:
            raise SpotError(Phrase("these stacks are too many big blinds deep to be solved"))
        self._starts, self._live = ranges.astype(np.float32), listed(tree.state.live)
        self._pots = (tree.pots / tree.state.big_blind).astype(np.float32)
        self._posted = spot.state().pot / tree.state.big_blind
        nodes, seats = tree.nodes.last_moves.shape
        endings, pots = len(tree.ending_nodes), self._payoffs.pots.eligible.shape[1]
        check_free_memory(nodes * (_ROWS_A_NODE + seats) * CELL_COUNT * 4)
        self._now = new_ranges(nodes)
        self._learning = new_learning(nodes, seats)
        self._claims = Claims(
            np.zeros((endings, seats), np.float32),
            np.zeros((endings, seats, pots), np.float32),
            np.zeros((self._payoffs.gap_count, CELL_COUNT), np.float32),
            np.zeros((self._payoffs.pots.trio.max() + 1, 3, CELL_COUNT), np.float32),
        )
        self._showdowns = np.zeros_like(self._claims.gaps)
        self._stack = new_stack(tree.depth, max(1, int(tree.branches.count.max())))

    def solve(self, effort: Effort, on_progress: Callable[[int], object] | None = None) -> Strategy:
        """Go on until no seat could gain more than the accuracy by playing otherwise."""
        self._settle()
        if self._payoffs.flops:
            self._fit_flops(effort, on_progress)
        if len(self._live) > 2:
            self._iterate(min(_FIRST_SETTLED, effort.iterations))
            self._settle()
        until = _FIRST_MEASURE if self._payoffs.flops else _MEASURE_EVERY
        while True:
            self._iterate(min(until, effort.iterations))
            self._settle()
            strategy = self._measure()
            if on_progress:
                on_progress(self.iterations)
            is_accurate = strategy.errors.max() <= effort.accuracy
            if is_accurate and effort.each_hand < np.inf:
                is_accurate = float(strategy.losses(strategy.root).max()) <= effort.each_hand
            if is_accurate or self.iterations >= effort.iterations:
                return strategy
            self._learning.mixing[:] *= 0.8
            until += _MEASURE_EVERY

    def _fit_flops(self, effort: Effort, on_progress: Callable[[int], object] | None) -> None:
        """Bring the ranges and the values of their flops to agree."""
        # What the mixing costs goes with its square.
        mixing = _MIXING * min(1, effort.accuracy / ACCURACY) ** 0.5
        chosen = np.maximum(self._pots - self._posted, 0)
        flop_nodes = np.array(self.tree.ending_nodes)[self._payoffs.pots.gap_rows != NONE]
        self._learning.mixing[:] = mixing * chosen * self.tree.leading_to(flop_nodes)
        for number, until in enumerate(_REVALUE_AT):
            self._iterate(min(until, effort.iterations))
            step = float(np.interp(until, *_REVALUE_STEPS))
            self._revalue_flops(step, flops_only=number % _SETTLE_ALL_EVERY != 1)
            if on_progress:
                on_progress(self.iterations)

    def _iterate(self, until: int) -> None:
        """The seats take turns to learn, which converges faster than learning all at once."""
        self._now.is_expanded[:] = False
        for step in range(self.iterations + 1, until + 1):
            for seat in self._live:
                self._walk(seat, LEARN, step)
            self.iterations = step

    def _walk(self, seat: int, mode: int, step: int = 0) -> Array:
        game = self.tree.nodes, self._payoffs.pots, self._claims, tables()
        walk(*game, self._now, self._learning, self._stack, seat, mode, step)
        value: Array = self._stack.values[0, 0]
        return value

    def _evaluate(self, mode: int) -> Array:
        return np.array([self._walk(seat, mode).astype(float) for seat in range(self.tree.root)])

    def _settle(self, widening: float = 0.0, flops_only: bool = False) -> None:
        nodes, now, tolerances = self.tree.nodes, self._now, _TOLERANCE * self._pots
        spread_ranges(nodes, tables(), now, self._learning, self._starts, widening, tolerances)
        if self.iterations and not widening and len(self._claims.trio_gaps):
            find_trio_gaps(nodes, self._payoffs.pots, self._claims, tables(), now, three_way())
        settle(nodes, self._payoffs.pots, self._claims, tables(), now, self._showdowns, flops_only)
        now.is_expanded[:] = False

    def _revalue_flops(self, step: float, flops_only: bool = False) -> None:
        self._settle(_WIDENING, flops_only)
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
        values, best = self._evaluate(EVALUATE), self._evaluate(RESPOND)
        chances = np.array([cell_chances(self._starts, seat) for seat in seats])
        return Strategy(
            self.tree.branches,
            self._now.frequencies,
            self._learning.values,
            values,
            (np.maximum(best - values, 0) * chances).sum(axis=1),
            self.iterations,
        )
