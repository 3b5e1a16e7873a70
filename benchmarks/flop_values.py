"""The value of a flop against full solves. A hand's mean error must be under 3% of the pot, and
should be under 1.5%. `python -m tools.flop_values check` makes those solves again.
"""

from collections.abc import Iterator

import numpy as np

from benchmarks.timing import rates
from sidepot.solver.preflop.flop_values import shares
from tools.flop_values.held_out import LINES, errors


def measure() -> Iterator[str]:
    names = [f"{stack} bb, {line}" for stack, line in LINES]
    table = np.array(errors()).T
    for name, (model, equity, noise) in zip(
        [*names, "mean"], [*table, table.mean(axis=0)], strict=True
    ):
        yield f"flop values, {name:52} error {model:.1%}, equity's {equity:.1%}, noise {noise:.1%}"
    for players in (2, 3):
        ranges = np.random.default_rng(1).random((3000, players, 169))
        [speed] = rates(lambda ranges=ranges: len(shares(ranges, 10, (0.05, 0.5))))
        yield f"flop values, {players} players: {speed:,.0f} flops a second"
