"""Random seven-card hands, already in each ranker's own encoding.

An array is set beside OMPEval's C++ loop over the same bytes, which checks its cards too. One hand
at a time is set beside eval7, from the same Python loop.
"""

import ctypes
from collections.abc import Callable, Iterator
from pathlib import Path

import eval7
import numpy as np
import pokerfast

from benchmarks.timing import Figure, rates
from sidepot import Card, rank_hand
from sidepot.compiled import rank_hands


def omp_eval() -> Callable[[np.ndarray], np.ndarray]:
    """pokerfast's own wrapper would parse each card in Python, so its library is called."""
    [file] = Path(pokerfast.__file__).with_name("_native").glob("pokerfast_omp.*")
    evaluate = ctypes.CDLL(str(file)).pf_evaluate
    evaluate.argtypes = [ctypes.c_void_p, ctypes.c_uint, ctypes.c_uint, ctypes.c_void_p]

    def rank(rows: np.ndarray) -> np.ndarray:
        values = np.empty(len(rows), np.uint16)
        if evaluate(rows.ctypes.data, *rows.shape, values.ctypes.data):
            raise RuntimeError("OMPEval refused a hand")
        return values

    return rank


def order(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


def measure() -> Iterator[Figure]:
    keys = np.random.default_rng(1).random((1_000_000, 52), dtype=np.float32)
    wide = np.ascontiguousarray(keys.argsort(axis=1)[:, :7])
    narrow, omp = wide.astype(np.uint8), omp_eval()
    if not np.array_equal(order(rank_hands(narrow)), order(omp(narrow))):
        raise RuntimeError("OMPEval orders the hands differently")
    small, large, native = rates(
        lambda: len(rank_hands(narrow)), lambda: len(rank_hands(wide)), lambda: len(omp(narrow))
    )
    yield Figure("rank_hands, a million rows of uint8", small, "OMPEval", native, aim=2)
    yield Figure("rank_hands, a million rows of int64", large, "its uint8", native)

    ours = [[Card(card) for card in row] for row in wide[:1000].tolist()]
    theirs = [[eval7.Card(repr(card)) for card in hand] for hand in ours]
    one, peer = rates(
        lambda: len([*map(rank_hand, ours)]), lambda: len([*map(eval7.evaluate, theirs)])
    )
    yield Figure("rank_hand, one call a hand", one, "eval7", peer, aim=2)
