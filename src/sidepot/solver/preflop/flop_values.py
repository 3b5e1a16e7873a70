"""What seeing a flop is worth to each starting hand. docs/flop-values.md gives the method."""

from itertools import combinations
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from sidepot.solver.preflop.flop_network import Stakes, gaps, summaries
from sidepot.solver.preflop.matchups import CELLS, DATA, MIDDLING, SHARES, Array, against, matchups
from sidepot.solver.preflop.network import Layers, load_layers

_AT_ONCE: Final = 128
"""Flops. More would not fit in the processor's cache."""
CROWD: Final = 1.3, 0.85
"""With several rivals, what is left of a hand's mean loss to each, and of its mean gain."""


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
        found[part] = _shares(layers, ranges[part], behind[part], terms[:, part])
    return found


def _shares(layers: Layers, ranges: Array, depths: Array, terms: Array) -> Array:
    players = ranges.shape[1]
    weights = _scaled(ranges)
    met, beats = against(weights)
    held = weights * SHARES * met.prod(axis=1, keepdims=True) / met
    held /= held.sum(axis=2, keepdims=True)
    if players == 2:
        found = beats[:, ::-1] + _pair_gaps(layers, weights, depths, terms)[:, 0]
    else:
        equity = crowd_equity(beats, held)
        losses, gains = crowd_gaps(layers, weights, depths, terms, beats)
        found = equity * (1 + CROWD[0] * losses) + CROWD[1] * gains
    np.maximum(found, 0, out=found)  # anyone can check and fold

    # Together the players take the pot, less what the betting adds to its rake.
    rake, cap, limit = terms
    stakes = Stakes.of(np.sort(depths, axis=1)[:, -2], rake, cap, limit, players)
    total = np.einsum("fpc,fpc->f", held, found)
    due = stakes.pot * total.clip(1 - stakes.most_rake, 1)
    return np.asarray(found * (due / total)[:, None, None])


def _scaled(ranges: Array) -> Array:
    """A range that never comes is read as any two cards."""
    most = ranges.max(axis=2, keepdims=True)
    return np.asarray(ranges / np.where(most > 0, most, 1), np.float32) + np.float32(1e-7)


def _pair_gaps(layers: Layers, weights: Array, depths: Array, terms: Array) -> Array:
    """By flop, pair of players, one of the two, and cell: as if they saw the flop alone."""
    flops, players, _ = weights.shape
    first, second = np.array(list(combinations(range(players), 2))).T
    dealt = (weights * SHARES).reshape(-1, CELLS)
    seen = summaries(layers[0], dealt / dealt.sum(axis=1, keepdims=True))
    seen = seen.reshape(flops, players, -1)
    rake, cap, limit = terms.repeat(len(first), axis=1)
    stakes = Stakes.of(np.minimum(depths[:, first], depths[:, second]).ravel(), rake, cap, limit)
    one, other = (seen[:, each].reshape(-1, seen.shape[2]) for each in (first, second))
    return gaps(layers[1:], one, other, stakes).reshape(flops, -1, 2, CELLS)


def crowd_gaps(
    layers: Layers, weights: Array, depths: Array, terms: Array, beats: Array
) -> tuple[Array, Array]:
    """The means over a player's rivals: of its losses, as parts of its equity, and of its gains."""
    players = weights.shape[1]
    by_pair = _pair_gaps(layers, weights, depths, terms) / np.float32(players - 1)
    losses, gains = np.zeros((2, *weights.shape), np.float32)
    for number, pair in enumerate(combinations(range(players), 2)):
        for side, player in enumerate(pair):
            gap = by_pair[:, number, side]
            losses[:, player] += np.minimum(gap, 0) / beats[:, pair[1 - side]]
            gains[:, player] += np.maximum(gap, 0)
    return losses, gains


def crowd_equity(beats: Array, held: Array) -> Array:
    """From each cell's equity against each player's range, to its equity against all the others.

    A hand that beats one rival has likely improved, so it beats the next more often.
    """
    tables, players = matchups(), beats.shape[1]
    looseness = (beats[:, :, MIDDLING] - tables.looseness[0]) / np.diff(tables.looseness)
    loose = (looseness.sum(axis=1, keepdims=True) - looseness) / (players - 1)
    together = tables.together[0] + loose.clip(-0.5, 1.1)[..., None] * np.diff(tables.together.T).T
    equity = np.roll(beats, 1, axis=1)
    for step in range(2, players):
        rival = np.roll(beats, step, axis=1)
        both = equity * rival
        equity = both + together * np.sqrt(abs(both * (1 - equity) * (1 - rival)))
    return np.asarray(equity / np.einsum("fpc,fpc->f", held, equity)[:, None, None])
