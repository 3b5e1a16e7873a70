"""What stacks are worth in a tournament with too many players left to count every order."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from sidepot.odds.tables import Array

_TIMES: Final = 64
_ROWS_AT_ONCE: Final = 256


class Field:
    """ICM for one table of a large tournament, by numerical integration.

    The model's order is that of a race, in which each player's time is exponential with the stack
    as its rate. At any time, the players who are home are independent, so they are easily counted.
    """

    def __init__(self, table: Sequence[int], others: Sequence[float], places: list[float]) -> None:
        self._least = places[-1]
        extras = np.array([prize - self._least for prize in places if prize > self._least])
        times = _race_times(np.array([*filter(None, [*table, *others])], float), len(extras))
        self._edges, self._times = np.append(times[:-1:2], np.inf), times[1::2]
        home = np.zeros((len(extras), _TIMES))  # the chance that so many of the others are
        home[0] = 1
        for count, stack in enumerate(others):
            arriving = home[: count + 1] * -np.expm1(-stack * self._times)
            home[: count + 1] -= arriving
            home[1 : count + 2] += arriving[: len(home) - 1]
        padded = np.append(extras, np.zeros(len(table)))
        self._prizes = np.array([padded[k : k + len(extras)] @ home for k in range(len(table))])
        """By how many of the table are home, and by time: the next one's prize."""

    def values(self, stacks: Array) -> Array:
        """By row and seat, with 0 for an empty stack."""
        blocks = np.array_split(stacks, len(stacks) // _ROWS_AT_ONCE + 1)
        extras = np.vstack([self._values(block.T) for block in blocks])
        return np.asarray(extras + self._least * (stacks > 0))

    def _values(self, stacks: Array) -> Array:
        seats, rows = stacks.shape
        is_home = -np.expm1(-stacks[:, :, None] * self._times)
        is_out = np.exp(-np.maximum(stacks, 1e-300)[:, :, None] * self._edges)
        arrives = -np.diff(is_out) * (stacks > 0)[:, :, None]
        # For each seat: the prize by how many before it are home, with those after it averaged.
        prizes = [self._prizes[:, None]]
        for seat in range(seats - 1, 0, -1):
            prizes.append(prizes[-1][:-1] + is_home[seat] * np.diff(prizes[-1], axis=0))
        values, before = np.empty((rows, seats)), np.zeros((seats + 1, rows, _TIMES))
        before[0] = 1
        for seat in range(seats):
            prize = (before[: seat + 1] * prizes.pop()).sum(axis=0)
            values[:, seat] = (prize * arrives[seat]).sum(axis=1)
            arriving = before[: seat + 1] * is_home[seat]
            before[: seat + 1] -= arriving
            before[1 : seat + 2] += arriving
        return values


def _race_times(stacks: Array, paid: int) -> Array:
    """The edges and middles of the intervals. Each spans as many deviations of the number home."""
    stacks = np.quantile(stacks, np.linspace(0, 1, 200)) if (size := len(stacks)) > 200 else stacks
    times = np.geomspace(1e-4 / stacks.mean() / size, 20 / stacks.min(), 1000)
    is_home = -np.expm1(-times[:, None] * stacks)
    home, variance = size * is_home.mean(axis=1), size * (is_home * (1 - is_home)).mean(axis=1)
    deviations = np.cumsum(np.diff(home, prepend=0) / np.sqrt(variance + 1e-12))
    last = deviations[min(int(np.searchsorted(home, paid)), len(times) - 1)] + 6
    steps = np.linspace(0, min(last, deviations[-1]), 2 * _TIMES + 1)
    return np.asarray(np.interp(steps, [0, *deviations], [0, *times]))
