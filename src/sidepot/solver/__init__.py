"""Equilibrium play. NumPy and Numba are not loaded until a name needs them."""

from typing import TYPE_CHECKING

from sidepot.lazy import lazy_names

__all__: list[str] = []

_HOMES = ()

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
