"""Keeping a few worker processes: starting them, replacing one that is lost, and ending them all.

Not a `ProcessPoolExecutor`, which loses every worker with one, and cannot stop one that is stuck.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Lock
from typing import Any, Final

from sidepot.spread.worker import Worker, WorkerDiedError, WorkerTimeoutError

_LOW_PRIORITY: Final = 10


class Supervisor:
    """Each process starts with its first job, does one at a time, and keeps what it caches.

    With `low_priority`, they give way to the machine's other work.
    """

    def __init__(self, work: Callable[[Any], Any], size: int, low_priority: bool = False) -> None:
        self.size = size
        self._work = partial(at_low_priority, work) if low_priority else work
        # A thread waits on each process, so work goes on while the caller is busy.
        self._threads = ThreadPoolExecutor(max(size, 1), "sidepot-worker")
        self._idle: list[Worker] = []
        self._workers: set[Worker] = set()
        self._jobs: set[Future[Any]] = set()
        self._lock = Lock()
        self._is_closed = False

    @property
    def load(self) -> int:
        """The jobs that are under way or waiting."""
        return len(self._jobs)

    def start(self, fork: bool = False) -> None:
        """Start every process now. Forking is safe only before the first job."""
        while len(self._workers) < self.size:
            self._idle.append(self._new_worker(fork))

    def submit(self, argument: Any, seconds: float | None = None, attempts: int = 1) -> Future[Any]:
        """It fails with the work's own error, a `WorkerTimeoutError` or a `WorkerDiedError`."""
        job = self._threads.submit(self._do, argument, seconds, attempts)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.kill()
        self._threads.shutdown()
        # A thread whose start Ctrl-C cut short was not waited for, and closes its own worker.
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.close()

    def _do(self, argument: Any, seconds: float | None, attempts: int) -> Any:
        while True:
            with self._lock:
                idle = self._idle.pop() if self._idle else None
            worker = idle or self._new_worker()
            try:
                return worker.call(argument, seconds)
            except (WorkerDiedError, WorkerTimeoutError) as error:
                with self._lock:
                    self._workers.discard(worker)
                attempts -= 1
                if not attempts or isinstance(error, WorkerTimeoutError):
                    raise
            finally:
                if worker in self._workers:
                    self._idle.append(worker)

    def _new_worker(self, fork: bool = False) -> Worker:
        with self._lock:
            if self._is_closed:
                raise WorkerDiedError(None)
            self._workers.add(worker := Worker(self._work, fork))
            return worker


def at_low_priority(work: Callable[[Any], Any], argument: Any) -> Any:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    elif os.nice(0) < _LOW_PRIORITY:
        os.nice(_LOW_PRIORITY)
    return work(argument)
