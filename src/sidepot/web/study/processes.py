"""Heavy work, in other processes, so that the page always gets its answers."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pkgutil import resolve_name
from threading import Lock
from typing import Any, Final, TypeAlias

from sidepot.phrase import Phrase
from sidepot.spread.worker import Worker, WorkerDiedError, WorkerLateError
from sidepot.web.study.limits import JOB_SECONDS, MAX_WAITING
from sidepot.web.study.refusals import StudyError, about

_Job: TypeAlias = tuple[str, tuple[object, ...]]
_BUSY: Final = Phrase(
    "Too much is being worked out already. Wait a moment.",
    "Сейчас и так идёт много расчётов. Подождите немного.",
)
_LATE: Final = Phrase(
    "This took more than {seconds} seconds, and was stopped.",
    "Расчёт занял больше {seconds} секунд и был остановлен.",
)
_DIED: Final = Phrase(
    "The process that was working on this has ended. It may have run out of memory.",
    "Процесс, который вёл расчёт, завершился. Возможно, не хватило памяти.",
)


class Process:
    """It starts with its first job, does one at a time, and keeps what they cache."""

    def __init__(self, *, gives_way: bool = False) -> None:
        self._gives_way = gives_way
        self._thread = ThreadPoolExecutor(1, "sidepot-study")
        self._worker: Worker | None = None
        self._starting = Lock()
        self._waiting = 0
        self._is_closed = False

    async def run(self, name: str, *arguments: object, seconds: float = JOB_SECONDS) -> Any:
        """The function is named, as `web.study.solving:further`, so only that process loads it."""
        job = name, arguments
        if self._waiting >= MAX_WAITING:
            raise StudyError(_BUSY, status=429, code="too_fast")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(self._call, job, seconds))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
            if self._worker:
                self._worker.kill()

    def _call(self, job: _Job, seconds: float) -> Any:
        try:
            with self._starting:
                if self._is_closed:
                    raise WorkerDiedError(None)
                self._worker = self._worker or Worker(_do_last if self._gives_way else _do)
            return self._worker.call(job, seconds)
        except (WorkerDiedError, WorkerLateError) as error:
            self._worker = None
            why = _LATE(seconds=int(seconds)) if isinstance(error, WorkerLateError) else _DIED
            raise StudyError(why, status=503, code="offline") from None


def _do(job: _Job) -> Any:
    name, arguments = job
    with about():
        return resolve_name(f"sidepot.{name}")(*arguments)


def _do_last(job: _Job) -> Any:
    if hasattr(os, "nice") and os.nice(0) < 10:
        os.nice(10)
    return _do(job)
