"""A pool of workers: what local processes and a Ray cluster have in common, and the local pool."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import Any, Final, Protocol

from sidepot.errors import SidepotError
from sidepot.language.phrase import Phrase
from sidepot.spread.supervisor import Supervisor
from sidepot.spread.worker import WorkerDiedError
from sidepot.words.system import cause_of

ATTEMPTS: Final = 4
AHEAD: Final = 8
"""Pieces for each worker that may be done before an earlier one is."""

_LOST: Final = Phrase(
    "a worker process died {n} times on one piece of work, perhaps for want of memory: "
    "try --workers 1"
)


class WorkerError(SidepotError):
    """The workers cannot be reached, or keep dying."""


class LostPieceError(WorkerError):
    """Every worker that was given `piece` died."""

    def __init__(self, piece: Any) -> None:
        super().__init__(_LOST(n=ATTEMPTS))
        self.piece = piece

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.piece,)


class Pool(Protocol):
    def room(self) -> int:
        """How many pieces may be under way."""

    def submit(self, piece: Any) -> Future[Any]: ...

    def result(self, piece: Any, future: Future[Any]) -> Any:
        """Waits for it. Raises what the work raised, or a `WorkerError`."""


@contextmanager
def process_pool(work: Callable[[Any], Any], size: int, fork: bool) -> Iterator[Pool]:
    with closing(Supervisor(work, size)) as supervisor:
        try:
            supervisor.start(fork)
        except OSError as error:
            raise WorkerError(
                Phrase("{n} workers cannot be run: {why}")(n=size, why=cause_of(error))
            ) from None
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
