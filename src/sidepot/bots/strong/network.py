"""Turning the outputs of `strong`'s networks into play."""

from pathlib import Path
from typing import Final

import numpy as np

from sidepot.bots.strong.menu import KINDS
from sidepot.solver.preflop.matchups import CELLS, Array
from sidepot.solver.preflop.network import Layers, outputs_of

DATA: Final = Path(__file__).parent / "data"
OUTPUTS: Final = (2 * KINDS - 1) * CELLS
"""By cell: a logit for each kind of move, then the value of each but the fold."""
_SHARPNESS: Final = 5
_RARE: Final = 0.03


def predict(layers: Layers, features: Array, offered: Array) -> tuple[Array, Array]:
    """For one decision, by kind of move and cell: its chance, and its value in pots."""
    logits, values = np.split(outputs_of(layers, features).reshape(-1, CELLS), [KINDS])
    return softmax(logits, offered), np.vstack([np.zeros(CELLS), np.sinh(values)])


def softmax(logits: Array, offered: Array) -> Array:
    """Over the kinds of move that are offered."""
    logits = logits + np.where(offered, 0, -1e4).astype(np.float32)[..., None]
    weights = np.exp(np.maximum(logits - logits.max(axis=-2, keepdims=True), -30))
    return np.asarray(weights / weights.sum(axis=-2, keepdims=True))


def sharpened(shares: Array, held: Array) -> Array:
    """Each holding leans to its likeliest move, while the range makes each as often as before.

    Much of the network's mixing is only its doubt about where a threshold lies.
    """
    wanted, sharp = shares @ held, shares**_SHARPNESS
    for _ in range(6):
        sharp /= sharp.sum(axis=0)
        sharp *= ((wanted + 0.01) / (sharp @ held + 0.01))[:, None] ** 2
    sharp[sharp < _RARE * sharp.sum(axis=0)] = 0
    return np.asarray(sharp / sharp.sum(axis=0))
