"""Fitting the network to solved decisions, by Adam."""

from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy import float32

from sidepot.solver.preflop.games import Examples
from sidepot.solver.preflop.matchups import CELLS, SHARES, Array
from sidepot.solver.preflop.menu import CALLS, KINDS
from sidepot.solver.preflop.network import OUTPUTS, Layers, softmax

_BATCH: Final = 256
_RATE: Final = 0.002
_DECAY: Final = 0.02
_VALUE_WEIGHT: Final = 4
_VALUE_OUTLIER: Final = 0.1
_CELL_WEIGHTS: Final = (SHARES * CELLS) ** 0.5


class Fit(NamedTuple):
    """The layers, and Adam's running means of each one's gradient and of its square."""

    layers: list[Array]
    means: list[Array]
    squares: list[Array]


def new_fit(inputs: int, hidden: tuple[int, ...], seed: int) -> Fit:
    rng = np.random.default_rng(seed)
    layers = [
        rng.normal(0, (1 / rows) ** 0.5, (rows + 1, columns)).astype(float32)
        for rows, columns in pairwise((inputs, *hidden, OUTPUTS))
    ]
    return Fit(layers, *([np.zeros_like(layer) for layer in layers] for _ in range(2)))


def fit_steps(fit: Fit, examples: Examples, steps: range, of_steps: int, seed: int) -> None:
    """A step depends on its number alone, so a fit can stop and go on."""
    drawn_below = np.cumsum(examples.weights, dtype=float)
    for step in steps:
        draws = np.random.default_rng([seed, step]).random(_BATCH) * drawn_below[-1]
        rows = drawn_below.searchsorted(draws)
        gradients = _gradients(fit.layers, Examples(*(column[rows] for column in examples)))
        rate = _RATE * min(1, (step + 1) / 200, 1.5 * (1 - step / of_steps))
        for layer, mean, square, gradient in zip(*fit, gradients, strict=True):
            gradient += 1e-9  # keeps an unused weight's means clear of the slow denormal floats
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient * gradient - square)
            layer *= 1 - rate * _DECAY
            layer -= rate * mean / (np.sqrt(square) + 1e-5)


def _gradients(layers: Layers, batch: Examples) -> list[Array]:
    """Of the cross-entropy of the play, and the Huber loss of the values."""
    signals = [batch.features.astype(float32)]
    for layer in layers[:-1]:
        signals.append(np.maximum(signals[-1] @ layer[:-1] + layer[-1], 0))
    errors = (signals[-1] @ layers[-1][:-1] + layers[-1][-1]).reshape(len(batch.held), -1, CELLS)
    logits, values = errors[:, :KINDS], errors[:, KINDS:]
    logits[:] = softmax(logits, batch.offered) - batch.shares * float32(1 / 255)
    values -= np.arcsinh(batch.values.astype(float32))
    np.clip(values, -_VALUE_OUTLIER, _VALUE_OUTLIER, out=values)
    values *= _VALUE_WEIGHT * batch.offered[:, CALLS:, None].astype(float32)
    # A hand that is seldom held here counts for less, but it must still be played well.
    errors *= ((batch.held * float32(1 / 255) + 0.2) * _CELL_WEIGHTS)[:, None]
    error, gradients = errors.reshape(len(errors), -1), []
    for layer, signal in zip(reversed(layers), reversed(signals), strict=True):
        gradients.append(np.vstack([signal.T @ error, error.sum(axis=0)]))
        if layer is not layers[0]:
            error = (error @ layer[:-1].T) * (signal > 0)
    return gradients[::-1]
