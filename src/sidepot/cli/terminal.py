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
from threading import current_thread, main_thread
from typing import Any, Final

from sidepot.cards.card import SUIT_SIGNS, SUITS
from sidepot.errors import SidepotError
from sidepot.language.phrase import printable

BROKEN_RULE: Final = 1
UNUSABLE: Final = 2
INTERRUPTED: Final = 130
READER_GONE: Final = 141
_TIDYING_SECONDS: Final = 3
_STOPS: Final = ("SIGINT", "SIGTERM", "SIGHUP")

_STAND_INS: Final = dict(zip(SUIT_SIGNS + "—–«»·─│…▶▒", SUITS + '--"".-|.>#', strict=True))


class UsageError(SidepotError):
    """What was typed cannot be used."""


def prepare_streams() -> None:
    """On a console that is not UTF-8, a suit becomes its letter and nothing raises."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    codecs.register_error("sidepot", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="sidepot")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


@contextmanager
def tidy_stop() -> Iterator[None]:
    """Ctrl-C, `kill` and a closed terminal all raise `KeyboardInterrupt`, so work is tidied up.

    A second signal, hard on the first, is ignored: it would cut that short. After any signal but
    Ctrl-C the process then ends by that signal, as whoever sent it expects.
    """
    deaf_until = 0.0
    fatal: list[int] = []

    def interrupt(number: int, _: object) -> None:
        nonlocal deaf_until
        if number != signal.SIGINT:
            fatal.append(number)
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _TIDYING_SECONDS
            raise KeyboardInterrupt

    usual = {
        each: handler
        for each in signal.Signals
        if each.name in _STOPS
        and (handler := signal.getsignal(each)) in (signal.SIG_DFL, signal.default_int_handler)
        and current_thread() is main_thread()
    }
    for each in usual:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        if fatal:
            signal.signal(fatal[0], signal.SIG_DFL)
            signal.raise_signal(fatal[0])
        if not deaf_until:  # else Python's own tidying up is still to come
            for each, handler in usual.items():
                signal.signal(each, handler)


def finish_output() -> None:
    """Write what is left. If that fails it is dropped, or Python would try again as it exits."""
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not is_reader_gone(error):
            raise


def is_reader_gone(error: BaseException) -> bool:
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


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    signs = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, "?") for sign in signs), error.end
