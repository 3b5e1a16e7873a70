"""Equilibrium play. NumPy and Numba are not loaded until a name needs them."""

from typing import TYPE_CHECKING

from sidepot.base.lazy import lazy_names

if TYPE_CHECKING:
    from sidepot.solver.cfr.training import Progress
    from sidepot.solver.errors import SpotError, TooLargeError
    from sidepot.solver.estimate import Estimate
    from sidepot.solver.flops import FlopResult, choose_flops, solve_flops
    from sidepot.solver.locks import Lock
    from sidepot.solver.point import Point
    from sidepot.solver.preflop.push_fold import PushFold, PushOrFold, solve_push_fold
    from sidepot.solver.solution import Solution, solve
    from sidepot.solver.spot import Spot
    from sidepot.solver.spot_file import spot_from_dict, spot_to_dict
    from sidepot.solver.summary import Summary

__all__ = [
    "Estimate",
    "FlopResult",
    "Lock",
    "Point",
    "Progress",
    "PushFold",
    "PushOrFold",
    "Solution",
    "Spot",
    "SpotError",
    "Summary",
    "TooLargeError",
    "choose_flops",
    "solve",
    "solve_flops",
    "solve_push_fold",
    "spot_from_dict",
    "spot_to_dict",
]

_HOMES = (
    "errors",
    "locks",
    "spot",
    "spot_file",
    "preflop.push_fold",
    "solution",
    "summary",
    "flops",
)

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
