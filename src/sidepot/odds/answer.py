"""`Equity`, apart from the code that needs Numba."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Final

from sidepot.base.checks import quoted
from sidepot.errors import SetupError

DEFAULT_ERROR: Final = 0.0005
_MIN_ERROR: Final = 1e-6


@dataclass(frozen=True, slots=True)
class Equity:
    """Each tuple has a number from 0 to 1 for each player."""

    shares: tuple[float, ...]
    """The expected part of the pot."""
    wins: tuple[float, ...]
    """The chance of winning alone."""
    ties: tuple[float, ...]
    """The chance of sharing the best hand."""
    exact: bool
    errors: tuple[float, ...]
    """The standard error of each share; 0 when exact."""
    samples: int = 0
    seed: int | None = None
    """What repeats a sampled result."""
    grids: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """For each player asked about: the share when holding `AA`, `AKs`, `AKo` and so on."""


def check_error(error: float) -> float:
    if not isinstance(error, float | Real) or not _MIN_ERROR <= error < 1:
        raise SetupError(f"the error must be from 0.000001 to below 1, not {quoted(error)}")
    return float(error)
