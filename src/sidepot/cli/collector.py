"""The garbage collector waits while a command loads, and then leaves what was loaded alone.

Searching the modules for garbage, as they load and at exit, took a quarter of a short command.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def paused() -> Iterator[None]:
    """Until `resume`, or the end of the block."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def resume() -> None:
    _freeze_once()
    gc.enable()


@cache
def _freeze_once() -> None:
    gc.freeze()
    atexit.register(gc.freeze)  # what the command made need not be searched either
