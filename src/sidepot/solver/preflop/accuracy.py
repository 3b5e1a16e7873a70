"""When a solve before the flop stops. A command checks this before NumPy is loaded."""

from numbers import Real
from typing import Final

from sidepot.base.checks import quoted
from sidepot.language.phrase import Phrase
from sidepot.solver.errors import SpotError

ACCURACY: Final = 0.01
ITERATIONS: Final = 2000


def check_accuracy(accuracy: float) -> float:
    if isinstance(accuracy, bool) or not isinstance(accuracy, Real) or not 1e-5 <= accuracy <= 1:
        wrong = Phrase("the accuracy is from 0.00001 to 1 big blind, not {given}")
        raise SpotError(wrong(given=quoted(accuracy)))
    return float(accuracy)
