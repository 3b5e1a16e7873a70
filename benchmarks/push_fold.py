"""Solving push or fold, after compiling. Six players must take under 10 s, and should under 1 s."""

from collections.abc import Iterator
from functools import partial

from benchmarks.timing import rates
from sidepot import NoLimit
from sidepot.solver import solve_push_fold
from sidepot.solver.preflop.solution import forget_solutions

STACKS = (800, 1200, 2000, 500, 1000, 1500, 700, 900, 1100)


def measure() -> Iterator[str]:
    for seats in (2, 6, 9):
        for name, prizes in ("chips", None), ("ICM", (50, 30, 20)):
            solve = partial(
                solve_push_fold, NoLimit(50, 100, ante=10), STACKS[:seats], prizes=prizes
            )
            [speed] = rates(lambda solve=solve: forget_solutions() or bool(solve()), rounds=2)
            solved = solve()
            error = max(solved.errors) / solved.big_blind
            yield f"push-fold, {seats} players, {name:5} {1 / speed:6.3f} s, error {error:.5f} bb"
