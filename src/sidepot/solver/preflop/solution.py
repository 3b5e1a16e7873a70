"""`solve_preflop` and `PreflopSolution`."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from threading import Lock
from typing import Final

import numpy as np

from sidepot.base.checks import check_kind, whole
from sidepot.language.phrase import Phrase
from sidepot.solver.archives import File
from sidepot.solver.effort import MAX_ITERATIONS
from sidepot.solver.preflop.accuracy import ACCURACY, ITERATIONS, check_accuracy
from sidepot.solver.preflop.cfr.arrays import NONE
from sidepot.solver.preflop.choices import Line
from sidepot.solver.preflop.files import reading_preflop, write_preflop
from sidepot.solver.preflop.game import Effort, PreflopGame
from sidepot.solver.preflop.lines import PreflopLine
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, Array
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.prizes import Worth
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.preflop.stated_ranges import NEVER
from sidepot.solver.preflop.strategy import Strategy

_KEPT_BYTES: Final = 200 * 10**6

_kept: OrderedDict[Hashable, Strategy] = OrderedDict()
_keeping: Final = Lock()


class PreflopSolution:
    """Every seat's strategy. Amounts are in big blinds, or with prizes in their units."""

    def __init__(self, spot: PreflopSpot, strategy: Strategy) -> None:
        self.spot, self.strategy = spot, strategy
        self.big_blind = Worth(spot).big_blind if spot.prizes else 1.0
        """An average big blind's worth: 1, or its share of the prizes and bounties."""

    @classmethod
    def load(cls, file: File) -> "PreflopSolution":
        """Raises `SaveError` if the file is damaged, or is of a newer format."""
        with reading_preflop(file) as (spot, arrays):
            return cls(spot, Strategy.from_arrays(arrays, len(spot.setup.stacks)))

    def save(self, file: File) -> None:
        """The tree is saved too, so the file outlives a change of the usual sizes."""
        write_preflop(file, self.spot, self.strategy.arrays())

    @property
    def values(self) -> tuple[float, ...]:
        """By seat: what it expects to gain from the hand."""
        return tuple((self.strategy.root_values @ SHARES * self.big_blind).tolist())

    @property
    def errors(self) -> tuple[float, ...]:
        """By seat: the most that it could add to that, if it alone played otherwise."""
        return tuple((self.strategy.errors * self.big_blind).tolist())

    @property
    def iterations(self) -> int:
        return self.strategy.iterations

    @property
    def decisions(self) -> int:
        """How many the tree has."""
        return int(np.count_nonzero(self.strategy.branches.actor != NONE))

    def at(self, line: PreflopLine = (), *, in_full: bool = False) -> PreflopPoint:
        """The point after a line, such as `"BTN raises, BB"` or `spot.played`.

        `in_full` is that of `PreflopPoint.after`.
        """
        spot, strategy = self.spot, self.strategy
        ranges = np.ones((strategy.root, CELL_COUNT))
        solvers = partial(_solve_after, spot), partial(_solve_in_full, spot)
        game = spot, self.big_blind, *solvers, strategy, strategy.root, ranges
        return PreflopPoint((), spot.state(), 1.0, (), *game).after(line, in_full=in_full)

    def flops(self, least: float = 1e-5) -> Iterator[PreflopPoint]:
        """The points where betting goes on after the flop, if their chance is at least `least`."""
        waiting = [self.at()]
        while waiting:
            point = waiting.pop()
            if point.sees_flop:
                yield point
            elif not point.is_over:
                for action, share in zip(point.actions, point.overall, strict=True):
                    if share >= NEVER and point.chance * share >= least:
                        waiting.append(point.after(action))


def solve_preflop(
    spot: PreflopSpot,
    accuracy: float = ACCURACY,
    *,
    iterations: int = ITERATIONS,
    on_progress: Callable[[int], object] | None = None,
) -> PreflopSolution:
    """Solve a table. The latest solutions are kept, so the same game is not solved twice.

    Args:
        spot: The table.
        accuracy: It stops when no seat could gain more than so many big blinds a hand.
        iterations: Or after so many.
        on_progress: Told the number of iterations so far.
    """
    check_kind(spot, PreflopSpot, "the spot must be a PreflopSpot")
    accuracy = check_accuracy(accuracy)
    effort = Effort(accuracy, whole(iterations, Phrase("the iterations"), 1, MAX_ITERATIONS))
    ranges = np.ones((len(spot.setup.stacks), CELL_COUNT))
    return PreflopSolution(spot, _solved(spot, (), ranges, effort, on_progress))


def forget_solutions() -> None:
    with _keeping:
        _kept.clear()


def _solve_after(spot: PreflopSpot, line: Line, ranges: Array) -> Strategy:
    """A larger pot is solved to as small a part of it."""
    larger = spot.choices.follow(line)[0].pot / max(spot.state().pot, 1)
    return _solved(spot, line, ranges, Effort(ACCURACY * max(larger, 1), ITERATIONS))


def _solve_in_full(spot: PreflopSpot, line: Line, ranges: Array) -> Strategy:
    return _solve_after(spot.replace(added=(*spot.added, line)), line, ranges)


def _solved(
    spot: PreflopSpot,
    line: Line,
    ranges: Array,
    effort: Effort,
    on_progress: Callable[[int], object] | None = None,
) -> Strategy:
    table = spot.setup, spot.prizes, spot.other_stacks, spot.bounties, spot.sizes
    key = table, line, spot.choices.changes(line), ranges.tobytes(), effort
    with _keeping:
        strategy = _kept.pop(key, None)
    if strategy is None:
        ranges = ranges / ranges.max(axis=1, keepdims=True)
        strategy = PreflopGame(spot, line, ranges).solve(effort, on_progress)
    with _keeping:
        _kept[key] = strategy
        while sum(2 * each.values.nbytes for each in _kept.values()) > _KEPT_BYTES:
            _kept.popitem(last=False)
    return strategy
