"""Heavy work, in other processes, so that the page always gets its answers."""

import asyncio
from pkgutil import resolve_name
from typing import Any, Final, TypeAlias

from sidepot.language.phrase import Phrase
from sidepot.spread.supervisor import Supervisor
from sidepot.spread.worker import WorkerDiedError, WorkerTimeoutError
from sidepot.web.common.form_errors import FormError, about

_Job: TypeAlias = tuple[str, tuple[object, ...]]
_BUSY: Final = Phrase("Too much is being worked out already. Wait a moment.")
_LATE: Final = Phrase("This took more than {seconds} seconds, and was stopped.")
_DIED: Final = Phrase(
    "The process that was working on this has ended. It may have run out of memory."
)
MAX_WAITING: Final = 8
"""Requests for one process."""
JOB_SECONDS: Final = 300
"""The first job may have to compile the solver."""


class Process:
    """It starts with its first job, does one at a time, and keeps what they cache."""

    def __init__(self, *, gives_way: bool = False) -> None:
        self._supervisor = Supervisor(_do, 1, low_priority=gives_way)

    async def run(self, name: str, *arguments: object, seconds: float = JOB_SECONDS) -> Any:
        """The function is named, as `web.study.solving:further`, so only that process loads it."""
        if self._supervisor.load >= MAX_WAITING:
            raise FormError(_BUSY, status=429, code="too_fast")
        try:
            return await asyncio.wrap_future(self._supervisor.submit((name, arguments), seconds))
        except (WorkerDiedError, WorkerTimeoutError) as error:
            why = _LATE(seconds=int(seconds)) if isinstance(error, WorkerTimeoutError) else _DIED
            raise FormError(why, status=503, code="offline") from None

    def prepare(self, name: str) -> None:
        """Start it with a job that nobody waits for. A failure comes again with a real one."""
        self._supervisor.submit((name, ()), JOB_SECONDS)

    def close(self) -> None:
        self._supervisor.close()


def _do(job: _Job) -> Any:
    name, arguments = job
    with about():
        return resolve_name(f"sidepot.{name}")(*arguments)
