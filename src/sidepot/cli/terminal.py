"""Writing to the terminal, and what the exit status means."""

import codecs
import errno
import io
import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer, current_thread, main_thread
from typing import Any, Final

from sidepot.cards.card import SUIT_SIGNS, SUITS
from sidepot.errors import SidepotError
from sidepot.language.phrase import printable

BROKEN_RULE: Final = 1
UNUSABLE: Final = 2
INTERRUPTED: Final = 130
BROKEN_PIPE: Final = 141
_CLEANUP_SECONDS: Final = 3
_RESEND_SECONDS: Final = 0.05
_STOP_SIGNALS: Final = ("SIGINT", "SIGTERM", "SIGHUP")

_ASCII_FALLBACKS: Final = dict(zip(SUIT_SIGNS + "—–«»·─│…▶▒", SUITS + '--"".-|.>#', strict=True))


class UsageError(SidepotError):
    """What was typed cannot be used."""


def prepare_streams() -> None:
    """On a console that is not UTF-8, a suit becomes its letter and nothing raises."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    codecs.register_error("sidepot", _ascii_fallback)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="sidepot")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


@contextmanager
def clean_shutdown() -> Iterator[None]:
    """Ctrl-C, `kill` and a closed terminal all raise `KeyboardInterrupt`, so cleanup code runs.

    A second signal soon after is ignored: it would cut the cleanup short. After any signal but
    Ctrl-C the process then ends by that signal, as whoever sent it expects.
    """
    ignore_until = 0.0
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        nonlocal ignore_until
        received.append(number)
        if time.monotonic() >= ignore_until:
            ignore_until = time.monotonic() + _CLEANUP_SECONDS
            raise KeyboardInterrupt

    def send_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception in a callback from C, of which Numba's compiler has many."""
        nonlocal ignore_until
        if not (received and isinstance(lost.exc_value, KeyboardInterrupt)):
            usual_hook(lost)
            return
        ignore_until = time.monotonic()
        # Sent at once, it would be raised and dropped in this function.
        Timer(_RESEND_SECONDS, signal.raise_signal, [received[-1]]).start()

    usual_hook = sys.unraisablehook
    usual = {
        each: handler
        for each in signal.Signals
        if each.name in _STOP_SIGNALS
        and (handler := signal.getsignal(each)) in (signal.SIG_DFL, signal.default_int_handler)
        and current_thread() is main_thread()
    }
    for each in usual:
        signal.signal(each, interrupt)
    sys.unraisablehook = send_again
    try:
        yield
    finally:
        sys.unraisablehook = usual_hook
        if fatal := [number for number in received if number != signal.SIGINT]:
            signal.signal(fatal[0], signal.SIG_DFL)
            signal.raise_signal(fatal[0])
        if not ignore_until:  # after a signal, keep ours while Python cleans up
            for each, handler in usual.items():
                signal.signal(each, handler)


def finish_output() -> None:
    """Write what is left. If that fails it is dropped, or Python would try again as it exits."""
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not is_broken_pipe(error):
            raise


def is_broken_pipe(error: BaseException) -> bool:
    """Windows calls a write to a closed pipe an invalid argument. A bad path has a file's name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def complain(message: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        print(f"sidepot: {printable(message)}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json_line(value))


def json_line(value: Any) -> str:
    return json.dumps(value, allow_nan=False)


def _ascii_fallback(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    signs = error.object[error.start : error.end]
    return "".join(_ASCII_FALLBACKS.get(sign, "?") for sign in signs), error.end
