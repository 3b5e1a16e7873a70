"""What seeing a flop is worth to each starting hand."""

import numpy as np
from numpy.typing import ArrayLike

from sidepot.solver.preflop.matchups import SHARES, Array, matchups, meetings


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
    weights = np.asarray(ranges, np.float32) + 1e-12
    met = weights @ meetings().T
    beats = weights @ (meetings() * matchups().equity).T / met
    rivals = [np.delete(np.arange(weights.shape[1]), each) for each in range(weights.shape[1])]
    wins = beats[:, rivals].prod(axis=2)
    held = weights * SHARES * met[:, rivals].prod(axis=2)
    total = ((held * wins).sum(axis=2) / held.sum(axis=2)).sum(axis=1)
    return np.asarray(wins * ((1 - np.minimum(*rake)) / total)[:, None, None])
