"""The first stage: a network that gives each combo's value on one flop, as a solve would.

It reads how the combo and both ranges stand there, so every combo of every solve teaches it.
"""

from typing import Final, NamedTuple

import numpy as np

from sidepot.odds.tables import CARDS, Array
from sidepot.solver.preflop.flop_network import FlopStakes
from sidepot.solver.preflop.network import Layers
from tools.flop_values.cases import Case, stakes_of
from tools.flop_values.solves import Solved
from tools.flop_values.standing import Runouts

HIDDEN: Final = 80, 48
_BANDS: Final = np.linspace(0.1, 1, 7, dtype=np.float32)
_TINY: Final = 1e-5


class Standing(NamedTuple):
    """The first axis has each pair of ranges' two players in turn. The second is by combo."""

    met: Array
    """The rival's weight that the flop and the combo leave."""
    equity: Array
    nuts: Array
    """About the chance of ending with a hand that nothing beats."""
    hands: Array
    """Features of each combo."""
    ranges: Array
    """Features of both ranges, without the second axis."""


class Examples(NamedTuple):
    features: Array
    targets: Array
    weights: Array


def standing_of(runouts: Runouts, weights: Array) -> Standing:
    """`weights` is by range and by the runouts' combos. Ranges 0 and 1 meet, and so on."""
    own = (weights / (weights.sum(axis=1, keepdims=True) + 1e-9)).astype(np.float32)
    rivals = np.arange(len(own)) ^ 1
    met, now = _by_range(runouts.now(own[rivals].T))
    dealt, equity, *powers = _by_range(runouts.later(own[rivals].T))
    met += _TINY
    now, equity = now / met, equity / met
    square, fourth, nuts, turn_square, turn_nuts = np.array(powers) / (dealt + _TINY)

    # The hands that go on in a large pot are the best of a range, so they are met again.
    strong = own * (fourth + 1e-3) ** 2
    strong /= strong.sum(axis=1, keepdims=True) + 1e-12
    met_strong, *against_strong = _by_range(runouts.later(strong[rivals].T))
    against = np.array(against_strong) / (met_strong + _TINY)

    held = own * met
    held /= held.sum(axis=1, keepdims=True) + 1e-12
    plain = equity * met / (dealt + _TINY)
    high, low = CARDS[runouts.combos].T
    ranks = np.bincount(runouts.flop >> 2, minlength=13)
    hands = [
        4 * equity - 2,
        3 * now - 1.5,
        10 * (square - plain**2),
        15 * (turn_square - plain**2),
        4 * fourth - 1,
        4 * nuts**0.5 - 1,
        4 * turn_nuts**0.5 - 1,
        4 * against[0] - 1,
        4 * against[2] ** 0.5 - 1,
        4 * against[3] ** 0.5,
        4 * against[4] ** 0.5 - 1,
        4 * against[5] ** 0.5,
        10 * (dealt / met - 1),  # a sample of cards may hold the combo's own
        (4 * (met_strong / (dealt + _TINY) - 1)).clip(-4, 4),  # blocking the best hands
        3 * _places(square, held) - 1.5,
        ranks[high >> 2] + ranks[low >> 2] > 0,
        high >> 2 == low >> 2,
    ]
    by_hand = np.stack(np.broadcast_arrays(*hands), axis=-1, dtype=np.float32).clip(-5, 5)
    bands = np.maximum(1 - abs(plain[:, None] - _BANDS[:, None]) / (_BANDS[1] - _BANDS[0]), 0)
    means = (held[:, None] @ by_hand)[:, 0, :12]
    whole = np.hstack([1.5 * means, 4 * np.sqrt(bands @ held[..., None])[..., 0] - 1.3])
    position = 2 * (np.arange(len(own)) % 2) - 1
    both = np.column_stack([whole, whole[rivals], position]).astype(np.float32)
    return Standing(met, equity, nuts, by_hand, both)


def examples_of(case: Case, solved: Solved) -> Examples:
    combos = np.flatnonzero(solved.weights.any(axis=0))
    weights, stakes = solved.weights[:, combos], stakes_of(case)
    standing = standing_of(Runouts(solved.flop, solved.runouts, combos), weights)
    shared = _shared(standing, stakes)[:, None].repeat(len(combos), axis=1)
    units = _units(standing, stakes)
    targets = (solved.values[:, combos] / stakes.pot - standing.equity) / units
    is_solved = (weights > 0) & (standing.met > 0.05)
    features = np.dstack([standing.hands, shared]).astype(np.float16)
    return Examples(features[is_solved], targets[is_solved], units[is_solved])


def errors(examples: Examples, outputs: Array, rows: Array) -> Array:
    """Of squares, since it is the mean over flops that must be right."""
    return np.asarray(outputs - examples.targets[rows, None])


def values(layers: Layers, standing: Standing, stakes: FlopStakes) -> Array:
    """By range and combo, in pots after their own rake. `stakes` has a row for each pair."""
    first, *later = layers
    split = standing.hands.shape[-1]
    biases = _shared(standing, stakes) @ first[split:-1] + first[-1]
    found = np.empty_like(standing.equity)
    for row, (hands, bias) in enumerate(zip(standing.hands, biases, strict=True)):
        signal = hands @ first[:split]
        for layer in later:
            signal += bias
            signal, bias = np.maximum(signal, 0, out=signal) @ layer[:-1], layer[-1]
        found[row] = signal[:, 0] + bias
    return np.asarray(standing.equity + found * _units(standing, stakes))


def _shared(standing: Standing, stakes: FlopStakes) -> Array:
    return np.hstack([standing.ranges, 1.5 * stakes.features.repeat(2, axis=0)])


def _units(standing: Standing, stakes: FlopStakes) -> Array:
    """How far a value may lie from the equity: farthest for the nuts with deep stacks."""
    leverage = stakes.leverage.repeat(2)[:, None]
    return np.asarray(leverage * (0.3 + 1.5 * standing.nuts * leverage))


def _by_range(sums: Array) -> Array:
    return np.maximum(sums.swapaxes(1, 2), 0, order="C")


def _places(strength: Array, held: Array) -> Array:
    """The part of its own range that is weaker than each combo."""
    grades = (strength.clip(0, 1) * 255).astype(np.intp) + 256 * np.arange(len(held))[:, None]
    sums = np.bincount(grades.ravel(), held.ravel(), 256 * len(held)).reshape(-1, 256)
    return np.asarray((sums.cumsum(axis=1) - sums / 2).take(grades))
