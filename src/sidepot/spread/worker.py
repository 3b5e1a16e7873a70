"""One process that calls a function on request, and can be stopped whatever it is doing."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread, current_thread, main_thread
from traceback import format_exc
from typing import Any, Final

_HAS_GROUPS: Final = sys.platform != "win32"
"""A worker leads a process group, so that what it starts is killed with it."""


class WorkerDiedError(Exception):
    def __init__(self, status: int | None) -> None:
        self.status = status
        """Its exit status, or minus the signal that ended it."""


class WorkerTimeoutError(Exception):
    """No answer came in time, so the worker was killed."""


class Worker:
    def __init__(self, work: Callable[[Any], Any], fork: bool = False) -> None:
        context: Any = multiprocessing.get_context(None if fork else "spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,))
        self._unsent = [work]
        with theirs, _ignoring_interrupts():
            self._process.start()

    def call(self, argument: Any, seconds: float | None = None) -> Any:
        """What the function returns, or the error that it raises."""
        try:
            if self._unsent:
                self._connection.send(self._unsent.pop())
            self._connection.send(argument)
            if seconds is not None and not self._connection.poll(seconds):
                self.close()
                raise WorkerTimeoutError
            value, error = self._connection.recv()
        except (EOFError, OSError):
            self.close()
            raise WorkerDiedError(self._process.exitcode) from None
        if error:
            raise error
        return value

    def kill(self) -> None:
        """With the processes that it started. Any thread may call this."""
        if not self._connection.closed:  # once it has ended, its id may be reused
            _kill_group(self._process.pid)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._connection.close()
        self._process.join()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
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
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits the command's handler
    if _HAS_GROUPS:
        os.setpgid(0, 0)
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        work = connection.recv()
        while True:
            argument = connection.recv()
            try:
                answer: tuple[Any, Exception | None] = work(argument), None
            except Exception as error:
                error.add_note(f"In the worker: {format_exc()}")
                answer = None, error
            connection.send(answer)
    _leave()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _leave()


def _leave() -> None:
    _kill_group(os.getpid())
    os._exit(1)


def _kill_group(leader: int) -> None:
    if _HAS_GROUPS:
        with suppress(OSError):  # it has no group yet
            os.killpg(leader, signal.SIGKILL)
    else:
        kill_descendants(leader)


def kill_descendants(pid: int) -> None:
    """Call it before the process itself is killed, after which they cannot be found."""
    import psutil

    with suppress(psutil.Error):  # either may have ended meanwhile
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
