"""What seeing a flop is worth to each starting hand. docs/flop-values.md gives the method."""

from functools import cached_property
from itertools import combinations
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from sidepot.solver.preflop.flop_network import FlopStakes, gaps, summaries
from sidepot.solver.preflop.matchups import (
    CELL_COUNT,
    DATA,
    MIDDLING,
    SHARES,
    Array,
    against,
    matchups,
)
from sidepot.solver.preflop.network import Layers, load_layers

_AT_ONCE: Final = 128
"""Flops. More would not fit in the processor's cache."""
CROWD: Final = 0.86, 0.95
"""With several rivals, what is left of a hand's mean loss to each, and of its mean gain.

`python -m tools.flop_values crowd` fits them.
"""


def shares(
    ranges: Array, depths: ArrayLike, rake: tuple[ArrayLike, ArrayLike], limit: ArrayLike = 0
) -> Array:
    """By flop, player and cell: the chips taken from the flop on, less those put in, in pots.

    Args:
        ranges: By flop, player in the order of play, and cell: how often the cell comes here.
        depths: By flop and player: the chips behind, in pots.
        rake: Its part of the pot, and its cap in pots. Each is one figure, or one for each flop.
        limit: In fixed-limit the small bet in pots, likewise. Otherwise 0.
    """
    layers, found = load_layers(DATA / "flop_values.npz"), np.empty(ranges.shape, np.float32)
    behind = np.broadcast_to(np.asarray(depths, float), ranges.shape[:2])
    terms = np.array([np.broadcast_to(each, len(ranges)) for each in (*rake, limit)], float)
    for start in range(0, len(ranges), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        found[part] = Flops(layers, ranges[part], behind[part], terms[:, part]).shares()
    return found


class Flops:
    """Some flops with the same number of players. `terms` has the rake, its cap and the limit."""

    def __init__(self, layers: Layers, ranges: Array, depths: Array, terms: Array) -> None:
        self._layers, self._depths, self._terms = layers, depths, terms
        self._players = ranges.shape[1]
        self._pairs = list(combinations(range(self._players), 2))
        most = ranges.max(axis=2, keepdims=True)
        # A range that never comes is read as any two cards.
        weights = np.asarray(ranges / np.where(most > 0, most, 1), np.float32) + np.float32(1e-7)
        met, self._beats = against(weights)
        met /= met.max(axis=2, keepdims=True)
        self._dealt, self._met = _as_chances(weights * SHARES), met
        self.held = _as_chances(self._dealt * met.prod(axis=1, keepdims=True) / met)
        """By flop, player and cell: its chance, beside the others' ranges."""

    def shares(self) -> Array:
        if self._players == 2:
            found = self._beats[:, ::-1] + self.pair_gaps[:, 0]
        else:
            losses, gains = self.mean_gaps()
            found = self.crowd_equity() * (1 + CROWD[0] * losses) + CROWD[1] * gains
        np.maximum(found, 0, out=found)  # anyone can check and fold

        # Together they take the pot, less what the betting of two of them adds to its rake.
        rake, cap, limit = self._terms
        stakes = FlopStakes.of(np.sort(self._depths)[:, -2], rake, cap, limit, self._players)
        alone = _as_chances(self._dealt[:, self._pairs] * self._met[:, np.fliplr(self._pairs)])
        lost = -np.einsum("fpsc,fpsc->f", alone, self.pair_gaps)
        due = stakes.pot * (1 - (lost / len(self._pairs)).clip(0, np.minimum(stakes.most_rake, 1)))
        return np.asarray(found * (due / self.total(found))[:, None, None])

    def total(self, by_cell: Array) -> Array:
        """For each flop, the sum of the players' means."""
        return np.asarray(np.einsum("fpc,fpc->f", self.held, by_cell))

    @cached_property
    def pair_gaps(self) -> Array:
        """By flop, pair of players, one of the two, and cell: as if they saw the flop alone."""
        basis, *layers = self._layers
        first, second = np.transpose(self._pairs)
        seen = summaries(basis, self._dealt.reshape(-1, CELL_COUNT)).reshape(
            *self._depths.shape, -1
        )
        one, other = (np.concatenate(seen[:, each]) for each in (first, second))
        rake, cap, limit = self._terms.repeat(len(first), axis=1)
        depths = np.minimum(self._depths[:, first], self._depths[:, second]).ravel()
        found = gaps(layers, one, other, FlopStakes.of(depths, rake, cap, limit))
        return found.reshape(-1, len(first), 2, CELL_COUNT)

    def mean_gaps(self) -> tuple[Array, Array]:
        """Over a player's rivals: its mean loss, as a part of its equity, and its mean gain."""
        by_pair = self.pair_gaps / np.float32(self._players - 1)
        losses, gains = np.zeros((2, *self.held.shape), np.float32)
        for number, pair in enumerate(self._pairs):
            for side, player in enumerate(pair):
                gap = by_pair[:, number, side]
                losses[:, player] += np.minimum(gap, 0) / self._beats[:, pair[1 - side]]
                gains[:, player] += np.maximum(gap, 0)
        return losses, gains

    def crowd_equity(self) -> Array:
        """A hand that beats one rival has likely improved, so it beats the next more often."""
        tables, beats = matchups(), self._beats
        looseness = (beats[:, :, MIDDLING] - tables.looseness[0]) / np.diff(tables.looseness)
        loose = (looseness.sum(axis=1, keepdims=True) - looseness) / (self._players - 1)
        tight, wide = tables.correlation
        correlation = tight + loose.clip(-0.5, 1.1)[..., None] * (wide - tight)
        equity = np.roll(beats, 1, axis=1)
        for step in range(2, self._players):
            rival = np.roll(beats, step, axis=1)
            both = equity * rival
            equity = both + correlation * np.sqrt(abs(both * (1 - equity) * (1 - rival)))
        return np.asarray(equity / self.total(equity)[:, None, None])


def _as_chances(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
