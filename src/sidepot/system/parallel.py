"""Spreading numbered pieces of work over the cores, so that a result depends only on the seed."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from random import SystemRandom
from typing import Final, TypeVar

from sidepot.base.checks import whole

Piece = TypeVar("Piece")
Done = TypeVar("Done")

MAX_HANDS: Final = 10**12
MAX_GAME_HANDS: Final = 100_000
MAX_SEED: Final = 2**63 - 1
MAX_THREADS: Final = 256
MAX_WORKERS: Final = 256
_MAX_WORKERS_ON_WINDOWS: Final = 60  # it cannot wait for many more processes at once


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_seed(seed: int | None) -> int:
    """The seed, or without one, a seed from the operating system."""
    if seed is None:
        return SystemRandom().getrandbits(53)  # what JSON holds exactly
    return whole(seed, "the seed", 0, MAX_SEED)


def check_threads(threads: int | None) -> int:
    """At most one a core, which is the default: more would cost memory, and gain nothing."""
    most = MAX_THREADS if threads is None else whole(threads, "threads", 1, MAX_THREADS)
    return min(most, usable_cores())


def local_workers(workers: int | None) -> int:
    """How many processes to start on this machine. By default, one a core."""
    most = _MAX_WORKERS_ON_WINDOWS if sys.platform == "win32" else MAX_WORKERS
    return min(workers or usable_cores(), most)


def in_order(
    work: Callable[[Piece], Done], pieces: Iterable[Piece], threads: int
) -> Generator[Done, None, None]:
    """`map` on threads. Closing it cancels what has not begun.

    Few pieces are under way at once, so memory is flat and Ctrl-C stops it soon.
    """
    if threads == 1:
        yield from map(work, pieces)
        return
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to load, and seldom needed

    pool = ThreadPoolExecutor(threads)
    under_way: deque[Future[Done]] = deque()
    try:
        for piece in pieces:
            under_way.append(pool.submit(work, piece))
            if len(under_way) > 4 * threads:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
