"""When a run through many all-ins has met enough of them for Numba to be worth loading."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from typing import Final, TypeAlias

Notice: TypeAlias = Callable[[], AbstractContextManager[None]]
"""Is entered around work that may have to be compiled."""

PLAIN_ALL_INS: Final = 40
"""So many before the flop take plain Python about as long as it takes to load Numba."""

_met: Final = count()  # by this process, which loads Numba only once


@contextmanager
def compiled_if_it_pays(before_the_flop: bool, notice: Notice | None) -> Iterator[bool]:
    """Whether to work one more all-in out with compiled code. Never without a notice."""
    compiled = notice is not None and before_the_flop and next(_met) >= PLAIN_ALL_INS
    with notice() if notice and compiled else nullcontext():
        yield compiled
