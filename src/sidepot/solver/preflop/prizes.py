"""What the stacks at the end of a hand are worth: in chips, or in prizes and bounties."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

import numpy as np

from sidepot.game.result import listed
from sidepot.odds.icm import steps_to_count, values_in_play
from sidepot.solver.payouts import last_prizes
from sidepot.solver.preflop.matchups import Array
from sidepot.solver.preflop.spot import PreflopSpot

_MOST_EXACT_STEPS: Final = 60_000
"""That is any 12 players, and more where few places are paid."""
_TIMES: Final = 64
_ROWS_AT_ONCE: Final = 256


def chip_worth(stacks: Sequence[float], prizes: Sequence[float]) -> float:
    """An average chip's share of the prizes. What everyone is sure of is not played for."""
    players = len(stacks)
    pool = sum(prizes[:players]) - players * sum(prizes[players - 1 : players]) or prizes[0]
    return pool / sum(stacks)


class Worth:
    """Values stacks against those that began the hand, in average big blinds."""

    def __init__(self, spot: PreflopSpot) -> None:
        self._spot, self._began = spot, spot.setup.stacks
        self._players = players = len(self._began) + len(spot.other_stacks)
        self._chips = sum(self._began) + sum(spot.other_stacks)
        self._places = [*spot.prizes, *[0.0] * players][:players]
        self._bounties = np.array(spot.bounties or [0.0] * len(self._began))
        # Those at other tables are taken to carry this table's mean bounty.
        self._bounty_pool = float(self._bounties.mean()) * players if spot.prizes else 0.0
        self.is_chips = not spot.prizes
        self.is_linear = self.is_chips and not spot.bounties
        self.big_blind = float(spot.setup.structure.big_blind)
        """In chips, or in the prizes' units."""
        if spot.prizes:
            chip = chip_worth([*self._began, *spot.other_stacks], spot.prizes)
            self.big_blind *= chip + self._bounty_pool / self._chips

    def gains(self, stacks: Array, collected: Array | float = 0) -> Array:
        """By row and seat. `collected` has the bounties that each seat took."""
        stacks = np.vstack([self._began, stacks]).astype(float)
        worth = stacks
        if self._spot.prizes:
            # The bounties that still stand will be won in proportion to the stacks.
            standing = self._bounty_pool - (stacks == 0) @ self._bounties
            worth = self._in_play(stacks) + self._of_those_out(stacks)
            worth += stacks * standing[:, None] / self._chips
        return np.asarray((worth[1:] - worth[0] + collected) / self.big_blind)

    def _in_play(self, stacks: Array) -> Array:
        if steps_to_count(self._players, self._places, _MOST_EXACT_STEPS) > _MOST_EXACT_STEPS:
            return self._field.values(stacks)
        seats = stacks.shape[1]
        stacks = np.hstack([stacks, np.tile(self._spot.other_stacks, (len(stacks), 1))])
        found, left = np.zeros_like(stacks), np.count_nonzero(stacks, axis=1)
        for count in set(left.tolist()) - {0}:
            playing = (stacks > 0) & (left == count)[:, None]
            columns = list(stacks[playing].reshape(-1, count).T.copy())
            values = np.broadcast_arrays(*values_in_play(columns, self._places[:count]), columns[0])
            found[playing] = np.array(values[:-1]).T.ravel()
        return found[:, :seats]

    def _of_those_out(self, stacks: Array) -> Array:
        seats = len(self._began)
        sets, rows = np.unique((stacks == 0) @ (1 << np.arange(seats)), return_inverse=True)
        prizes = np.zeros((len(sets), seats))
        for row, bits in enumerate(sets.tolist()):
            out = {seat: self._began[seat] for seat in listed(bits)}
            for seat, prize in last_prizes(out, self._players - len(out), self._places).items():
                prizes[row, seat] = prize
        return prizes[rows]

    @cached_property
    def _field(self) -> "Field":
        return Field(self._began, self._spot.other_stacks, self._places)


class Field:
    """ICM for one table of a large tournament, by numerical integration.

    The model's order is that of a race, in which each player's time is exponential with the stack
    as its rate. At any time, the players who are home are independent, so they are easily counted.
    """

    def __init__(self, table: Sequence[int], others: Sequence[float], places: list[float]) -> None:
        self._least = places[-1]
        extras = np.array([prize - self._least for prize in places if prize > self._least])
        times = _race_times(np.array([*table, *others], float), len(extras))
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
