"""Working through a large input on several cores, in order and in flat memory."""

import gc
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Final

from sidepot.system.parallel import Done, Piece, local_workers

BATCH: Final = 200
SMALL_INPUT: Final = 8
"""In batches. Below it, starting processes costs more than it saves."""


def in_batches(
    work: Callable[[list[Piece]], Done], hands: Iterable[Piece], workers: int | None = None
) -> Iterator[Done]:
    """What `work` makes of each batch of hands. It must be a function that pickle can name."""
    workers = local_workers(workers)
    work, each = partial(_without_collector, work), iter(hands)
    batches = iter(lambda: list(islice(each, BATCH)), [])
    first = list(islice(batches, SMALL_INPUT if workers > 1 else 0))
    if len(first) < SMALL_INPUT:
        return map(work, chain(first, batches))
    from sidepot.spread import spread  # slow to load

    return spread(work, chain(first, batches), workers, fork=True)


def _without_collector(work: Callable[[list[Piece]], Done], batch: list[Piece]) -> Done:
    """A batch's objects go when it is done, so the collector would search them in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return work(batch)
    finally:
        if was_enabled:
            gc.enable()
