"""The second stage: the first one's values, averaged over flops, teach the network that ships."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from sidepot.cards import DECK
from sidepot.cards.ranking import card_set
from sidepot.odds.tables import BITS, CELLS, Array
from sidepot.solver.preflop.flop_network import inputs, summaries
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, against, matchups
from sidepot.solver.preflop.network import Layers
from tools.flop_values import one_flop
from tools.flop_values.cases import Case, draw_ranges, draw_stakes, stacked, stakes_of
from tools.flop_values.solves import draw_runouts
from tools.flop_values.standing import Runouts

HIDDEN: Final = 160, 160
_PAIRS: Final = 31
"""Pairs of ranges that share their flops. With the yardstick they fill whole vectors."""
_STAKES: Final = 2
_DIRECTIONS: Final = 14
_IN_CELL: Final = np.eye(CELL_COUNT, dtype=np.float32)[CELLS]
_YARDSTICK: Final = Case(
    *map(np.array, ([matchups().equity @ SHARES > 0.52] * 2, 8.0, 0.0, 0.0, 0.0))
)
"""It is valued on every sample of flops, and so shows how lucky the sample was for each cell."""


class Labels(NamedTuple):
    """Arrays are by case, player and cell."""

    gaps: Array
    """The value less the equity, on a sample of flops."""
    equities: Array
    yardsticks: Array


class Examples(NamedTuple):
    features: Array
    targets: Array
    emphasis: Array
    """By example, player and cell."""
    weights: Array


def draw_flops(rng: Generator, decks: int) -> Array:
    """Each deck is cut into flops, so that every card comes about equally often."""
    return np.vstack([rng.permutation(len(DECK))[1:].reshape(-1, 3) for _ in range(decks)])


def mean_values(
    layers: Layers, cases: Sequence[Case], flops: Iterable[Array], rng: Generator
) -> tuple[Array, Array]:
    """The values for each of `cases`, and the equities, by pair, player and cell.

    Each of `cases` has the same pairs of ranges, with other stakes.
    """
    weights = cases[0].ranges.reshape(-1, CELL_COUNT)[:, CELLS]
    stakes = [stakes_of(case) for case in cases]
    sums = np.zeros((len(cases) + 2, len(weights), CELL_COUNT))
    for flop in flops:
        combos = np.flatnonzero(BITS & card_set(flop.tolist()) == 0)
        runouts = Runouts(flop, draw_runouts(flop.tolist(), rng), combos)
        standing = one_flop.standing_of(runouts, weights[:, combos])
        # A flop is as likely as the part of the rival's range that it leaves.
        left = weights[:, combos].sum(axis=1).reshape(-1, 2)[:, ::-1].reshape(-1, 1)
        found = [one_flop.values(layers, standing, each) for each in stakes]
        terms = np.array([*found, standing.equity, np.ones_like(standing.met)], np.float32)
        sums += terms * (standing.met * left.astype(np.float32)) @ _IN_CELL[combos]
    means = (sums[:-1] / (sums[-1] + 1e-12)).reshape(len(cases) + 1, -1, 2, CELL_COUNT)
    return means[:-1], means[-1]


def label(layers: Layers, played: Sequence[Array], seed: int, number: int) -> list[Array]:
    """The fields of some `Case`s, and then of their `Labels`.

    `played` has pairs of ranges from solutions before the flop, and their pots. Half come from it.
    """
    rng = np.random.default_rng([seed, number, 2])
    rows = rng.integers(len(played[0]), size=_PAIRS // 2)
    pairs = [(played[0][row], played[1][row]) for row in rows]
    pairs += [draw_ranges(rng) for _ in range(_PAIRS - len(pairs))]
    cases = [
        stacked([_YARDSTICK, *(draw_stakes(rng, *pair) for pair in pairs)]) for _ in range(_STAKES)
    ]
    values, equities = mean_values(layers, cases, draw_flops(rng, 1), rng)
    gaps = values - equities
    labels = Labels(gaps, *np.broadcast_arrays(equities, gaps[:1, :1], gaps)[:2])
    return [
        np.concatenate([each[1:] for each in field]).astype(np.float32)
        for field in (*zip(*cases, strict=True), *labels)
    ]


def basis_for(case: Case) -> Array:
    """A layer that measures ranges along the directions that matter most to equities."""
    directions = np.linalg.svd(matchups().equity - 0.5)[0][:, :_DIRECTIONS]
    along = _held(case).reshape(-1, CELL_COUNT) @ directions
    weights = directions / along.std(axis=0)
    basis = np.vstack([weights, -along.mean(axis=0) / along.std(axis=0)])
    return basis.astype(np.float16).astype(np.float32)  # as it is stored


def examples_of(case: Case, labels: Labels, basis: Array) -> Examples:
    stakes, held = stakes_of(case), _held(case)
    leverage = stakes.leverage[:, None, None]
    lucks = (
        labels.equities - against(case.ranges[:, ::-1])[1],
        labels.yardsticks - labels.yardsticks.mean(axis=0),
    )
    targets = labels.gaps / leverage
    # Luck is 0 on average, so whatever part of the labels follows it is noise.
    controls = np.stack([luck * leverage**power for luck in lucks for power in (0, 1)], axis=-1)
    flat = controls.reshape(-1, controls.shape[-1])
    targets = targets - controls @ np.linalg.solve(flat.T @ flat, flat.T @ targets.ravel())
    features = inputs(summaries(basis, held[:, 0]), summaries(basis, held[:, 1]), stakes)
    # A hand outside the range counts for less, but its value decides whether it comes in.
    emphasis = 0.5 + np.minimum(held / SHARES, 4) / 4
    targets, emphasis = np.reshape([targets, emphasis], (2, len(held), -1)).astype(np.float32)
    return Examples(features, targets, emphasis, stakes.leverage + 0.1)


def errors(examples: Examples, outputs: Array, rows: Array) -> Array:
    return np.asarray((outputs - examples.targets[rows]) * examples.emphasis[rows])


def _held(case: Case) -> Array:
    held = case.ranges * SHARES
    return np.asarray(held / held.sum(axis=-1, keepdims=True), np.float32)
