"""Compiling what hints, reviews and drills need before they are asked for.

Another process asks for advice in a few made-up hands, which fills Numba's cache on disk. It then
lists the files that it used. While none of those changes, no process is started.
"""

import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

from sidepot.game.hand import Hand
from sidepot.game.view import View
from sidepot.rules.structures import NoLimit
from sidepot.system.home import cache_folder


@contextmanager
def warming_up() -> Iterator[None]:
    """Compile in the background, silently and at low priority, until it is done or the block ends.

    Work that is asked for meanwhile does not wait: it compiles whatever it still lacks.
    """
    if not _is_needed(listing := _listing()):
        yield
        return
    from sidepot.spread.supervisor import Supervisor  # slow to load, and seldom needed

    with closing(Supervisor(_in_worker, 1, low_priority=True)) as supervisor:
        with suppress(OSError):  # no process can be started, and none is needed
            supervisor.start()
            supervisor.submit(listing)
        yield


def warm_up() -> None:
    """The same in this process. It spares several workers from each compiling everything."""
    if _is_needed(listing := _listing()):
        with suppress(OSError):  # the list cannot be written
            _compile_and_list(listing)


def _listing() -> Path:
    """One for each installation and cache."""
    installation = ascii((sys.executable, __file__, os.environ.get("NUMBA_CACHE_DIR")))
    name = f"kernels-{zlib.crc32(installation.encode()):08x}.json"
    return cache_folder() / name


def _is_needed(listing: Path) -> bool:
    if os.environ.get("SIDEPOT_NO_WARM_UP"):
        return False
    with suppress(OSError, ValueError, TypeError):
        times = dict(json.loads(listing.read_bytes()))
        return any(Path(file).stat().st_mtime_ns != time for file, time in times.items())
    return True


def _in_worker(listing: Path) -> None:
    """The process ends here, however it went, so that it holds no memory while the user plays."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:
        os.dup2(nowhere, stream)
    try:
        _compile_and_list(listing)
    finally:
        os._exit(0)


def _compile_and_list(listing: Path) -> None:
    from sidepot.compiled.jit import cached_files
    from sidepot.study.reviews.reviewing import judge

    for view in decisions_to_warm():
        judge(view)
        if not cached_files():  # no cache can be written, so nobody else would gain
            break
    modules = (each for name, each in sys.modules.copy().items() if name.startswith("sidepot."))
    sources = [Path(file) for each in (sys.modules["numba"], *modules) if (file := each.__file__)]
    times = {str(file): file.stat().st_mtime_ns for file in (*sources, *cached_files())}
    listing.parent.mkdir(parents=True, exist_ok=True)
    listing.write_text(json.dumps(times))


def decisions_to_warm() -> Iterator[View]:
    """Between them they use every kernel of a review, in the order in which a game meets them."""
    hand = _new_hand(3)
    yield hand.view(hand.to_act)
    hand.raise_to(6)
    yield hand.view(hand.to_act)
    for players in 2, 3:
        hand = _new_hand(players)
        while not hand.board:
            hand.check_or_call()
        yield hand.view(hand.to_act)


def _new_hand(players: int) -> Hand:
    return Hand(NoLimit(1, 2), [200] * players, rng=Random(1))
