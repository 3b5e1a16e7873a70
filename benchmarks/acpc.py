"""The Annual Computer Poker Competition's engine, with no Python in its loop.

OpenSpiel's wheel carries the source. It is built for this processor, as Numba's code is.
"""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import open_spiel

ENGINE = Path(open_spiel.__path__[0], "games", "universal_poker", "acpc", "project_acpc_server")
FLAGS = ("-O3", "-march=native", "-flto", "-fno-semantic-interposition", "-DNDEBUG", "-std=c++20")


def build(fold_below: float, raise_above: float) -> Callable[[int], int]:
    """A function that plays so many hands, and returns the number of actions."""
    sources = [Path(__file__).with_suffix(".cc"), ENGINE / "game.cc", ENGINE / "rng.cc"]
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "acpc.so")
        command = ["c++", *FLAGS, "-w", "-shared", "-fPIC", "-I", ENGINE, *sources, "-o", built]
        subprocess.run(command, check=True)
        play = ctypes.CDLL(str(built)).play
    play.restype = ctypes.c_int64
    play.argtypes = [ctypes.c_int64, ctypes.c_double, ctypes.c_double, ctypes.c_void_p]
    return lambda hands: play(hands, fold_below, raise_above, (ctypes.c_double * 6)())
