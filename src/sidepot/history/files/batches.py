"""Working through a large input on several cores, in order and in flat memory."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Final

from sidepot.history.files.parts import Part
from sidepot.parallel import Done, local_workers, map_in_pool
from sidepot.words.phrase import Phrase, WordedError

BATCH: Final = 200
SMALL_INPUT: Final = 8
"""In batches. Below it, starting processes costs more than it saves."""


def in_batches(
    work: Callable[[list[Part]], Done], parts: Iterable[Part], workers: int | None = None
) -> Iterator[Done]:
    """What `work` makes of each batch of hands. It must be a function that pickle can name."""
    workers = local_workers(workers)
    work, each = partial(_without_collector, work), iter(parts)
    batches = iter(lambda: list(islice(each, BATCH)), [])
    first = list(islice(batches, SMALL_INPUT if workers > 1 else 0))
    if len(first) < SMALL_INPUT:
        return map(work, chain(first, batches))
    return _in_processes(work, chain(first, batches), workers)


def _without_collector(work: Callable[[list[Part]], Done], batch: list[Part]) -> Done:
    """A batch's objects go when it is done, so the collector would search them in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return work(batch)
    finally:
        if was_enabled:
            gc.enable()


def _in_processes(
    work: Callable[[list[Part]], Done], batches: Iterator[list[Part]], workers: int
) -> Iterator[Done]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(workers, initializer=_serve_parent)
    except (OSError, NotImplementedError):  # some sandboxes have no semaphores
        yield from map(work, batches)
        return
    try:
        yield from map_in_pool(pool, workers, work, batches)
    except BrokenExecutor:
        killed = Phrase(
            "a worker process was killed, perhaps for want of memory: try --workers 1",
            "рабочий процесс убит, возможно из-за нехватки памяти: попробуйте --workers 1",
        )
        raise WordedError(killed) from None


def _serve_parent() -> None:
    """Ctrl-C is the parent's to answer, and a worker does not outlive a parent that is killed."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def leave() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave, daemon=True).start()
