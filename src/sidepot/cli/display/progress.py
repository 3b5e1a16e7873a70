"""Progress bars. They go to standard error, and only when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from sidepot.language.phrase import Language, Phrase


class Bar(NamedTuple):
    update: Callable[[float], object]
    """Takes how much is done."""
    print: Callable[[str], object]
    """Writes a line to standard output without tearing the bar."""
    rename: Callable[[str], object] = lambda _: None


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Bar]:
    if not sys.stderr.isatty():
        yield Bar(lambda _: None, print)
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    shared = sys.stdout.isatty()

    def print_above(line: str) -> None:
        console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)

    with Progress(console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=total)
        yield Bar(
            lambda done: progress.update(task, completed=done),
            print_above if shared else print,
            lambda text: progress.update(task, description=text),
        )


@contextmanager
def compile_notice(lang: Language = "en") -> Iterator[None]:
    """Say why the first run is slow. This imports Numba."""
    from sidepot.compiled.jit import on_compile

    with on_compile(lambda: _say_compiling(lang)):
        yield


@cache  # once in a process, although kernels are compiled one by one as they are needed
def _say_compiling(lang: Language) -> None:
    notice = Phrase("Getting ready. This takes up to half a minute, the first time only.")
    print(notice.say(lang), file=sys.stderr, flush=True)
