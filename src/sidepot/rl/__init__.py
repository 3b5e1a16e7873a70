"""Environments for learners, on the one rulebook.

`VectorEnv` loads Numba. `AecEnv` and `GymEnv` need the `rl` extra, and the rest only NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sidepot.rl.menu import CHECK_OR_CALL, FOLD, ActionError
from sidepot.rl.observation import FIELDS, OBSERVATION_SIZE, OBSERVATION_VERSION
from sidepot.rl.policy import PolicyBot, observe
from sidepot.system.extras import require

if TYPE_CHECKING:
    from sidepot.rl.aec import AecEnv
    from sidepot.rl.gym import GymEnv
    from sidepot.rl.vector import TimeStep, VectorEnv

__all__ = [
    "CHECK_OR_CALL",
    "FIELDS",
    "FOLD",
    "OBSERVATION_SIZE",
    "OBSERVATION_VERSION",
    "ActionError",
    "AecEnv",
    "GymEnv",
    "PolicyBot",
    "TimeStep",
    "VectorEnv",
    "observe",
]

_HOMES = {
    "TimeStep": ("vector",),
    "VectorEnv": ("vector",),
    "AecEnv": ("aec", "pettingzoo", "gymnasium"),
    "GymEnv": ("gym", "gymnasium"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home, *libraries = _HOMES[name]
        require("rl", *libraries)
        return getattr(import_module(f"{__name__}.{home}"), name)

    def __dir__() -> list[str]:
        return __all__
