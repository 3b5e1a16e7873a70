"""A pool of local processes.

Not a `ProcessPoolExecutor`, which loses every worker with one, and cannot stop one that is stuck.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from queue import SimpleQueue
from threading import Lock
from typing import Any, Final

from sidepot.phrase import Phrase
from sidepot.spread.pool import AHEAD, ATTEMPTS, LostPieceError, Pool, WorkerError
from sidepot.spread.worker import Worker, WorkerDiedError
from sidepot.words.system import cause_of

_NOT_RUN: Final = Phrase(
    "{n} workers cannot be run: {why}",
    "не удаётся запустить {n} {n:процесс|процесса|процессов}: {why}",
)


@contextmanager
def process_pool(work: Callable[[Any], Any], size: int, fork: bool) -> Iterator[Pool]:
    with closing(_Processes(work, size)) as pool:
        pool.start(fork)
        yield pool


class _Processes:
    """A thread waits on each process, so work goes on while the caller is busy with a result."""

    def __init__(self, work: Callable[[Any], Any], size: int) -> None:
        self._work, self._size = work, size
        self._threads = ThreadPoolExecutor(size, "sidepot-worker")
        self._idle = SimpleQueue[Worker]()
        self._all: list[Worker] = []
        self._starting = Lock()
        self._is_closed = False

    def start(self, fork: bool) -> None:
        for _ in range(self._size):
            self._idle.put(self._new_worker(fork))

    def room(self) -> int:
        return AHEAD * self._size

    def submit(self, piece: Any) -> Future[Any]:
        return self._threads.submit(self._do, piece)

    def result(self, piece: Any, future: Future[Any]) -> Any:
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._is_closed = True
            for worker in self._all:
                worker.kill()
        self._threads.shutdown()
        for worker in self._all:
            worker.close()

    def _do(self, piece: Any) -> Any:
        worker = self._idle.get()
        try:
            for _ in range(ATTEMPTS):
                try:
                    return worker.call(piece)
                except WorkerDiedError:
                    worker = self._new_worker(fork=False)  # by now there are threads
            raise LostPieceError(piece)
        finally:
            self._idle.put(worker)

    def _new_worker(self, fork: bool) -> Worker:
        with self._starting:
            if self._is_closed:
                raise WorkerDiedError(None)
            try:
                self._all.append(Worker(self._work, fork))
            except OSError as error:
                raise WorkerError(_NOT_RUN(n=self._size, why=cause_of(error))) from None
            return self._all[-1]
