"""Plain networks: linear layers, with a rectifier after each but the last."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from sidepot.solver.preflop.matchups import Array

Layers: TypeAlias = Sequence[Array]
"""A layer has a row of weights for each input, then one of biases."""


@cache
def load_layers(path: Path) -> Layers:
    with np.load(path) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def outputs_of(layers: Layers, features: Array) -> Array:
    """BLAS would start threads for a long row or a large block, which costs more than it saves."""
    signal = features
    for layer in layers:
        weights = layer[:-1]
        output = np.einsum("i,ij->j", signal, weights) if signal.ndim == 1 else signal @ weights
        output += layer[-1]
        signal = np.maximum(output, 0)
    return np.asarray(output)
