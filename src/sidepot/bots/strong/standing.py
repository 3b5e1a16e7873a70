"""How the holdings of the seat to act stand against the other ranges. Arrays are by combo."""

from functools import lru_cache, reduce
from typing import Final, NamedTuple

import numpy as np

from sidepot.bots.strong.moment import Moment, Weights
from sidepot.odds.tables import Array
from sidepot.strategy.runouts import Runouts, runouts_of


class Standing(NamedTuple):
    equity: Array
    promise: Array
    """The equity that comes from ending up well ahead: most of a draw's, and little of a pair's."""
    blocking: Array
    """The equity that comes from holding cards that the others then cannot."""


_FURTHER_CALLER: Final = 0.35
"""In a crowd, the chance that each further rival calls too."""


def rivals_of(moment: Moment) -> list[int]:
    state = moment.state
    return [seat for seat in range(state.seats) if seat != state.to_act and state.live >> seat & 1]


def held_by(moment: Moment) -> Array:
    """The chance of each combo, for the seat to act."""
    weights = moment.ranges[moment.state.to_act].of * runouts_of(moment.boards).free
    return np.asarray(weights / weights.sum())


@lru_cache(maxsize=16)
def against_all(moment: Moment) -> Standing:
    runouts = runouts_of(moment.boards)
    each = [_against(runouts, moment.ranges[seat]) for seat in rivals_of(moment)]
    wins = reduce(np.multiply, [beaten for beaten, _ in each])
    equity = runouts.mean(wins)
    blocking = sum(blocking for _, blocking in each) * equity ** (1 - 1 / len(each))
    return Standing((equity + blocking).clip(0, 1), runouts.mean(wins * wins * wins), blocking)


def when_called(moment: Moment, going_on: float) -> Standing:
    """Against those who stay in, if each rival keeps the best part of the range, of that size."""
    runouts, rivals = runouts_of(moment.boards), rivals_of(moment)
    calling = np.zeros(len(runouts.free))
    for seat in rivals:
        weights = moment.ranges[seat].of * runouts.free
        weights /= weights.sum()
        folding = 1 - going_on if moment.state.active >> seat & 1 else 0
        above = places(runouts.by_power, weights) - folding
        calling += weights * (0.5 + above / (0.3 * going_on)).clip(1e-4, 1)
    wins, blocking = runouts.beaten(calling), runouts.blocking(calling)
    equity = (runouts.mean(wins) + blocking).clip(0, 1)
    crowd = 1 + _FURTHER_CALLER * (len(rivals) - 1)
    return Standing(equity**crowd, runouts.mean(wins * wins * wins) ** crowd, blocking)


def places(order: Array, weights: Array) -> Array:
    """For each combo, the weight that comes before it in `order`, and half of its own."""
    found = np.empty(len(order))
    found[order] = weights[order].cumsum()
    return np.asarray(found - weights / 2)


@lru_cache(maxsize=16)
def _against(runouts: Runouts, weights: Weights) -> tuple[Array, Array]:
    return runouts.beaten(weights.of), runouts.blocking(weights.of)
