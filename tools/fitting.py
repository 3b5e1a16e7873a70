"""Fitting a network to examples, by Adam."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy import float32

from sidepot.solver.preflop.matchups import Array
from sidepot.solver.preflop.network import Layers

Errors: TypeAlias = Callable[[Array, Array], Array]
"""From the outputs for some examples, and their numbers, to the gradient of the loss."""

_BATCH: Final = 256
_RATE: Final = 0.002
_DECAY: Final = 0.02


class Fit(NamedTuple):
    """The layers, and Adam's running means of each one's gradient and of its square."""

    layers: list[Array]
    means: list[Array]
    squares: list[Array]


def new_fit(widths: Sequence[int], seed: int, output_size: float = 1) -> Fit:
    rng = np.random.default_rng(seed)
    layers = [
        rng.normal(0, (1 / rows) ** 0.5, (rows + 1, columns)).astype(float32)
        for rows, columns in pairwise(widths)
    ]
    layers[-1] *= output_size
    return Fit(layers, *([np.zeros_like(layer) for layer in layers] for _ in range(2)))


def fit_steps(
    fit: Fit,
    features: Array,
    weights: Array,
    errors: Errors,
    steps: range,
    of_steps: int,
    seed: int,
) -> None:
    """A step depends on its number alone, so a fit can stop and go on."""
    drawn_below = np.cumsum(weights, dtype=float)
    for step in steps:
        draws = np.random.default_rng([seed, step]).random(_BATCH) * drawn_below[-1]
        gradients = _gradients(fit.layers, features, drawn_below.searchsorted(draws), errors)
        rate = _RATE * min(1, (step + 1) / 200, 1.5 * (1 - step / of_steps))
        for layer, mean, square, gradient in zip(*fit, gradients, strict=True):
            gradient += 1e-9  # keeps an unused weight's means clear of the slow denormal floats
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient * gradient - square)
            layer *= 1 - rate * _DECAY
            layer -= rate * mean / (np.sqrt(square) + 1e-5)


def save_layers(path: Path, layers: Layers) -> None:
    np.savez_compressed(path, *(layer.astype(np.float16) for layer in layers))


def _gradients(layers: Layers, features: Array, rows: Array, errors: Errors) -> list[Array]:
    signals = [features[rows].astype(float32)]
    for layer in layers[:-1]:
        signals.append(np.maximum(signals[-1] @ layer[:-1] + layer[-1], 0))
    error, gradients = errors(signals[-1] @ layers[-1][:-1] + layers[-1][-1], rows), []
    for layer, signal in zip(reversed(layers), reversed(signals), strict=True):
        gradients.append(np.vstack([signal.T @ error, error.sum(axis=0)]))
        if layer is not layers[0]:
            error = (error @ layer[:-1].T) * (signal > 0)
    return gradients[::-1]
