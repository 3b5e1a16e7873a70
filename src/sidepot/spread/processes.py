"""A pool of local processes."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import Any, Final

from sidepot.language.phrase import Phrase
from sidepot.spread.pool import AHEAD, ATTEMPTS, LostPieceError, Pool, WorkerError
from sidepot.spread.supervisor import Supervisor
from sidepot.spread.worker import WorkerDiedError
from sidepot.words.system import cause_of

_NOT_RUN: Final = Phrase("{n} workers cannot be run: {why}")


@contextmanager
def process_pool(work: Callable[[Any], Any], size: int, fork: bool) -> Iterator[Pool]:
    with closing(Supervisor(work, size)) as supervisor:
        try:
            supervisor.start(fork)
        except OSError as error:
            raise WorkerError(_NOT_RUN(n=size, why=cause_of(error))) from None
        yield _Processes(supervisor)


class _Processes:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor

    def room(self) -> int:
        return AHEAD * self._supervisor.size

    def submit(self, piece: Any) -> Future[Any]:
        return self._supervisor.submit(piece, attempts=ATTEMPTS)

    def result(self, piece: Any, future: Future[Any]) -> Any:
        try:
            return future.result()
        except WorkerDiedError:
            raise LostPieceError(piece) from None
