"""What the commands for histories share: their paths, and working through them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Final

from sidepot.cli.display.progress import Bar, progress_bar
from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.options import argument, flag
from sidepot.history.files.batches import in_batches
from sidepot.history.files.parts import PASSED_OVER, Part, parts_in
from sidepot.history.files.sources import files_in
from sidepot.history.files.text import OnRead, check_encoding
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Phrase
from sidepot.rules.house import Rules
from sidepot.system.parallel import Done

_PATHS: Final = Phrase("Files, folders or zips; - is standard input.")
Paths = Annotated[list[str], argument("PATH", _PATHS)]
_ENCODING: Final = Phrase(
    "The files' encoding, such as cp1251. By default it is found from the content."
)
Encoding = Annotated[str | None, flag("--encoding", _ENCODING, "NAME")]


@contextmanager
def working(
    label: str,
    paths: Sequence[str],
    work: Callable[[list[Part]], Done],
    workers: int | None,
    encoding: str | None = None,
    *,
    summaries: bool = False,
) -> Iterator[tuple[Bar, Iterator[Done]]]:
    """A progress bar, and what `work` makes of each batch of hands."""
    check_encoding(encoding)
    with reading(label, paths) as (bar, advance):
        yield (
            bar,
            in_batches(work, parts_in(paths, advance, encoding, summaries=summaries), workers),
        )


@contextmanager
def reading(label: str, paths: Sequence[str]) -> Iterator[tuple[Bar, OnRead]]:
    """A progress bar, and what moves it as the files are read."""
    total = sum(_size(file) for path in paths for file in files_in(path))
    with progress_bar(label, total or None) as bar:
        done = 0

        def advance(size: int) -> None:
            nonlocal done
            done += size
            bar.update(done)

        yield bar, advance


def audited(verdicts: Verdicts, parts: list[Part], rules: Rules | None) -> list[tuple[Part, Audit]]:
    """The hands of a batch, each counted in `verdicts`."""
    hands = [part for part in parts if part.format != PASSED_OVER]
    return list(zip(hands, verdicts.audit(parts, rules, notes=False), strict=True))


def _size(file: str) -> int:
    with suppress(OSError):
        return Path(file).stat().st_size
    return 0
