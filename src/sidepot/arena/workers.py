"""Playing batches on local processes. A batch whose process dies is played again by a new one."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from threading import current_thread, main_thread
from typing import Any, Final, TypeAlias

from sidepot.arena.batch import Batch, play_batch
from sidepot.arena.plan import Plan
from sidepot.errors import SidepotError
from sidepot.words.phrase import Phrase, WordedError
from sidepot.words.system import cause_of

Batches: TypeAlias = Generator[Batch | SidepotError, None, None]
"""In the order of their numbers. Closing it stops the work."""

ATTEMPTS: Final = 4
AHEAD: Final = 8
"""Batches for each worker that may be played before an earlier one is done."""

_NOT_RUN: Final = Phrase(
    "{n} workers cannot be run: {why}",
    "не удаётся запустить {n} {n:процесс|процесса|процессов}: {why}",
)
_DIED: Final = Phrase(
    "{n} workers died in hands {first} to {last} with seed {seed}: use one worker to see why",
    "на раздачах с {first} по {last} с --seed {seed} процесс упал {n} {n:раз|раза|раз}: "
    "причину покажет --workers 1",
)


class WorkerError(WordedError):
    """The workers cannot be reached, or keep dying."""


def on_processes(plan: Plan, workers: int) -> Batches:
    if workers == 1:
        yield from (play_batch(plan, number) for number in range(plan.batches))
        return
    # Not a ProcessPoolExecutor, which loses every worker with one, and cannot stop a stuck bot.
    pool = _Pool(plan, workers)
    try:
        yield from map(pool.result, range(plan.batches))
    except OSError as error:
        raise WorkerError(_NOT_RUN(n=workers, why=cause_of(error))) from None
    finally:
        pool.stop()


class _Pool:
    def __init__(self, plan: Plan, workers: int) -> None:
        self._plan, self._workers = plan, workers
        self._processes: dict[Any, Any] = {}  # by the connection to each
        self._playing: dict[Any, int] = {}
        self._done: dict[int, Batch | SidepotError] = {}
        self._lost: list[int] = []
        self._deaths = Counter[int]()
        self._next = 0

    def result(self, number: int) -> Batch | SidepotError:
        end = min(self._plan.batches, number + AHEAD * self._workers)
        while True:
            while len(self._playing) < self._workers and (self._lost or self._next < end):
                if not self._lost:
                    self._lost.append(self._next)
                    self._next += 1
                self._assign(self._lost.pop())
            if number in self._done:
                return self._done.pop(number)
            for connection in wait(list(self._playing)):
                self._collect(connection)

    def stop(self) -> None:
        for connection in list(self._processes):
            self._retire(connection)

    def _assign(self, number: int) -> None:
        idle = [each for each in self._processes if each not in self._playing]
        connection = idle[0] if idle else self._start()
        self._playing[connection] = number
        with suppress(OSError):  # a death shows when the answer is read
            connection.send((self._plan, number))

    def _start(self) -> Any:
        # A fork would copy the locks of the progress bar's thread.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,))
        with _deaf_to_interrupts():
            process.start()
            self._processes[ours] = process
        theirs.close()
        return ours

    def _collect(self, connection: Any) -> None:
        number = self._playing.pop(connection)
        try:
            self._done[number] = connection.recv()
        except (EOFError, OSError):
            self._retire(connection)
            self._deaths[number] += 1
            if self._deaths[number] < ATTEMPTS:
                self._lost.append(number)
            else:
                self._done[number] = keeps_dying(self._plan, number)

    def _retire(self, connection: Any) -> None:
        process = self._processes.pop(connection)
        process.kill()
        process.join()
        connection.close()


def keeps_dying(plan: Plan, number: int) -> WorkerError:
    sets = plan.sets_of(number)
    first, last = sets.start * plan.seats + 1, sets.stop * plan.seats
    return WorkerError(_DIED(n=ATTEMPTS, first=first, last=last, seed=str(plan.seed)))


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process inherits this, so that Ctrl-C does not reach it even while it starts."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(connection: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # the match is gone
        while True:
            connection.send(play_batch(*connection.recv()))
