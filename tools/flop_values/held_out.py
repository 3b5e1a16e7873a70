"""Values from full solves, with every hand and every card, for ranges that were not fitted.

A hand's value differs so much from flop to flop that a plain mean would need thousands of solves.
So the first stage's mean over many flops is corrected by its mean error on the solved ones. That
is right on average however poor the first stage is, and only noisier.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards.ranking import card_set
from sidepot.odds.tables import BITS, CELLS, Array
from sidepot.rules.house import Rules
from sidepot.rules.structures import NoLimit
from sidepot.solver.cfr.boards import matched
from sidepot.solver.preflop.flop_values import shares
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, against
from sidepot.solver.preflop.network import Layers
from sidepot.solver.preflop.solution import solve_preflop
from sidepot.solver.preflop.spot import PreflopSpot
from tools.flop_values.all_flops import draw_flops, mean_values
from tools.flop_values.cases import Case, stacked, stakes_of
from tools.flop_values.played import case_at
from tools.flop_values.solves import solve_full
from tools.tables import BLIND

LINES: Final = (
    (100, "BTN raises, BB calls"),
    (100, "UTG raises, BB calls"),
    (100, "BTN raises, SB raises, BTN calls"),
    (100, "CO raises, BTN raises, CO calls"),
    (100, "CO raises, BTN raises, CO raises, BTN calls"),
    (25, "CO raises, BB calls"),
)
"""The stacks in big blinds, and the line, at six seats with a rake."""
_RULES: Final = Rules(rake_percent=5, rake_cap=3 * BLIND)
_ACCURACY: Final = 0.01
_LEAST: Final = 0.03
"""Rarer hands are left out of a range, which keeps the solves smaller."""
_DECKS: Final = 100
_RUNOUT_SAMPLES: Final = 12


class Errors(NamedTuple):
    """By line: the mean size of a hand's error, over both ranges, in pots."""

    model: Array
    equity: Array
    noise: Array
    """What even a perfect model would show."""


def cases() -> Case:
    found = []
    for stack, line in LINES:
        spot = PreflopSpot(NoLimit(BLIND // 2, BLIND), [stack * BLIND] * 6, rules=_RULES)
        point = solve_preflop(spot).at(line)
        while not point.is_over:
            point = point.after("fold")
        case = case_at(point)
        found.append(case._replace(ranges=case.ranges * (case.ranges > _LEAST)))
    return stacked(found)


def solve(cases: Case, seed: int, number: int) -> list[Array]:
    """A flop for each case in turn: by player and cell, the value and how likely the flop is."""
    round_, row = divmod(number, len(cases.depth))
    rng = np.random.default_rng([seed, row, 3])
    flop = draw_flops(rng, 1 + round_)[round_]
    solved = solve_full(Case(*(field[row] for field in cases)), flop.tolist(), _ACCURACY)
    free = BITS & card_set(flop.tolist()) == 0
    rivals = cases.ranges[row, ::-1][:, CELLS] * free
    met = np.array([matched(rival) for rival in rivals]) * free
    sums, chances = (
        np.array([np.bincount(CELLS, row, CELL_COUNT) for row in each])
        for each in (met * solved.values, met)
    )
    return [flop[None], (sums / (chances + 1e-9))[None], chances[None]]


def values(layers: Layers, cases: Case, solved: Sequence[Array], seed: int) -> Array:
    """By half of the flops, case, player and cell. The halves' difference shows the noise."""
    rng, count = np.random.default_rng([seed, 4]), len(cases.depth)
    pots = stakes_of(cases).pot[:, None, None]
    flops, found, chances = (each.reshape(-1, count, *each.shape[1:]) for each in solved)
    misses = found.copy()
    for round_, row in np.ndindex(flops.shape[:2]):
        case = Case(*(field[row : row + 1] for field in cases))
        guess = mean_values(layers, [case], [flops[round_, row]] * _RUNOUT_SAMPLES, rng)[0]
        misses[round_, row] -= guess[0, 0] * pots[row]
    halves = []
    for half in (slice(0, None, 2), slice(1, None, 2)):
        means, equities = mean_values(layers, [cases], draw_flops(rng, _DECKS // 2), rng)
        means = means[0] - equities + against(cases.ranges[:, ::-1])[1]
        error = (misses * chances)[half].sum(axis=0) / (chances[half].sum(axis=0) + 1e-9)
        halves.append(means * pots + error)
    return np.array(halves, np.float32)


def errors() -> Errors:
    """Of the installed network, against the values that are kept beside this file."""
    with np.load(Path(__file__).with_name("held_out.npz")) as stored:
        *fields, (one, other) = (stored[name] for name in stored.files)
    case = Case(*fields)
    held = case.ranges * SHARES
    held /= 2 * held.sum(axis=2, keepdims=True)
    model, equity = (
        shares(case.ranges, depths, (case.rake, case.cap)) for depths in (case.depth[:, None], 0)
    )
    truth = (one + other) / 2
    differences = model - truth, equity - truth, (one - other) / 2
    return Errors(*((abs(each) * held).sum(axis=(1, 2)) for each in differences))
