"""What local processes and a Ray cluster have in common."""

from concurrent.futures import Future
from typing import Any, Final, Protocol

from sidepot.errors import SidepotError
from sidepot.language.phrase import Phrase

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
