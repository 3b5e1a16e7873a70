"""Listening on a port, and running a server until a signal stops it."""

import os
import signal
import socket
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, suppress
from threading import current_thread, main_thread
from typing import Any, Final

import uvicorn
from fastapi import FastAPI

from sidepot.errors import SetupError
from sidepot.language.phrase import Phrase
from sidepot.words.system import cause_of

_CANNOT_LISTEN: Final = Phrase(
    "cannot listen on {host} port {port} ({why}): try another --host or --port"
)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        # Python's own text repeats the address.
        why = cause_of(OSError(number, os.strerror(number)) if number > 0 else error)
        raise SetupError(_CANNOT_LISTEN(host=host, port=str(port), why=why)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """On a signal it finishes its requests, and then passes the signal on to the command."""

    def __init__(self, app: FastAPI, **options: Any) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                access_log=False,  # a table's link is its invitation
                log_level="warning",
                server_header=False,
                timeout_graceful_shutdown=3,
                **options,
            )
        )

    def run_until_stopped(self, listener: socket.socket) -> None:
        with suppress(KeyboardInterrupt):
            self.run([listener])

    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """Uvicorn leaves out the hang-up. Under `nohup` that is ignored, and stays so."""
        hang_up = getattr(signal, "SIGHUP", None) if current_thread() is main_thread() else None
        with super().capture_signals(), ExitStack() as restoring:
            if hang_up and signal.getsignal(hang_up) is not signal.SIG_IGN:
                restoring.callback(signal.signal, hang_up, signal.signal(hang_up, self.handle_exit))
            yield
