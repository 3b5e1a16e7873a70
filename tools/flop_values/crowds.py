"""Fitting how much of the gaps between two players is left among three."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Final, NamedTuple

import numpy as np

from sidepot.odds.tables import CELLS, Array
from sidepot.solver.preflop.flop_values import Flops
from sidepot.solver.preflop.matchups import CELL_COUNT, DATA
from sidepot.solver.preflop.network import Layers, load_layers
from tools.flop_values.all_flops import draw_flops, mean_values
from tools.flop_values.cases import Case, stakes_of
from tools.flop_values.played import case_at, draw_points
from tools.flop_values.sketch import sketch
from tools.flop_values.solves import draw_hands, spot_of

_PER_TABLE: Final = 4
_HELD: Final = 54
_OUTSIDE: Final = 10
_WORK: Final = 60_000_000
_ITERATIONS: Final = 50
_PAIRS: Final = np.array(list(combinations(range(3), 2)))
_RESAMPLES: Final = 200


class Crowd(NamedTuple):
    losses: float
    gains: float
    errors: list[float]
    """The standard errors of those two."""


def solve(seed: int, number: int) -> list[Array]:
    """Some cases from one table, a flop for each, and by player and cell what its solve gives.

    That is the number of combos, and the sums of their values and of their equities.
    """
    rng, tables = np.random.default_rng([seed, number, 5]), Random(f"{seed} {number}")
    while not (points := draw_points(tables, 6, 3)[:_PER_TABLE]):
        pass  # at this table three never see a flop
    rows = []
    for case, flop in zip(map(case_at, points), draw_flops(rng, 1), strict=False):
        spot = spot_of(case, flop.tolist(), draw_hands(case, flop.tolist(), rng, _HELD, _OUTSIDE))
        point, sums = sketch(spot, _WORK, _ITERATIONS), np.zeros((3, 3, CELL_COUNT))
        for player in range(3):
            values, cells = point.ev(player) / spot.pot, CELLS[point.combos(player)]
            is_met = np.isfinite(values)
            for row, each in enumerate((is_met, values, point.equity(player))):
                sums[row, player] = np.bincount(cells[is_met], each[is_met], CELL_COUNT)
        rows.append((*case, flop, sums))
    return list(map(np.array, zip(*rows, strict=True)))


def fit(first: Layers, solved: Sequence[Array], seed: int) -> Crowd:
    """By least squares. Further terms take up the luck of the flop, and the rake on later bets."""
    *fields, boards, sums = solved
    case, rng = Case(*fields), np.random.default_rng([seed, 6])
    counts = sums[:, 0]
    values, equities = np.moveaxis(sums[:, 1:] / np.maximum(counts, 1)[:, None], 1, 0)
    depths, terms = case.depth[:, None].repeat(3, axis=1), np.array(case[2:])
    flops = Flops(load_layers(DATA / "flop_values.npz"), case.ranges, depths, terms)
    equity, (losses, gains) = flops.crowd_equity(), flops.mean_gaps()

    luck = np.zeros_like(equity)
    for row, (board, usual) in enumerate(zip(boards, flops.pair_gaps, strict=True)):
        pairs = Case(case.ranges[row, _PAIRS], *(field[[row] * 3] for field in case[1:]))
        found, plain = mean_values(first, [pairs], [board] * 2, rng)
        np.add.at(luck[row], _PAIRS, found[0] - plain - usual)

    # What the first two terms add to the sum of the shares is taken back, as `Flops` does.
    columns = [
        each - equity * flops.total(each)[:, None, None] for each in (equity * losses, gains)
    ]
    luckier = (equities - equity) * stakes_of(case).leverage[:, None, None]
    table = np.stack([*columns, luck, luckier, equity * case.rake[:, None, None]], axis=-1)
    targets = values / stakes_of(case).pot[:, None, None] - equities
    squares = np.einsum("fpc,fpci,fpcj->fij", counts, table, table)
    products = np.einsum("fpc,fpci,fpc->fi", counts, table, targets)

    def best(rows: Array) -> Array:
        return np.linalg.solve(squares[rows].sum(axis=0), products[rows].sum(axis=0))[:2]

    again = [best(rng.integers(len(boards), size=len(boards))) for _ in range(_RESAMPLES)]
    lost, gained = best(np.arange(len(boards))).round(2).tolist()
    return Crowd(lost, gained, np.std(again, axis=0).round(2).tolist())
