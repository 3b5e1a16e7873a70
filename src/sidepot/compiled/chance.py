"""Random numbers for kernels.

This is SplitMix64: a stream is a counter, and each number a hash of it. Any piece of work can
therefore have a stream of its own, and results do not depend on which thread does it.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.jit import jitable

CERTAIN: Final = 2**32
"""One more than the largest roll."""

_STEP: Final = np.uint64(0x9E3779B97F4A7C15)
_FIRST: Final = np.uint64(0xBF58476D1CE4E5B9)
_SECOND: Final = np.uint64(0x94D049BB133111EB)


@jitable
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return bits ^ bits >> np.uint64(31)


@jitable
def stream_for(seed: int, number: int) -> np.uint64:
    """The stream of one numbered piece of work."""
    return _mix(_mix(np.uint64(seed) + _STEP) + np.uint64(number) * _STEP)


@jitable
def roll(stream: np.uint64) -> tuple[np.uint64, Any]:
    """The stream one step on, and a number below `CERTAIN`."""
    stream += _STEP
    return stream, np.int64(_mix(stream) >> np.uint64(32))


@jitable
def shuffle_top(deck: NDArray[Any], count: int, stream: np.uint64) -> np.uint64:
    """Bring `count` random cards to the top. No card is favoured by over one part in 80 million."""
    for place in range(count):
        stream, number = roll(stream)
        top = np.uint64(place)  # unsigned, which spares Numba its test for a negative index
        other = np.uint64(place + (number * (len(deck) - place) >> 32))
        deck[top], deck[other] = deck[other], deck[top]
    return stream
