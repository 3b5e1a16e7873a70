"""Writing a file whole or not at all."""

import csv
import io
import os
import secrets
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, cast

from sidepot.errors import SetupError
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.words.system import cause_of


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` only when the block ends without an error.

    Until then it is in a file with no name, which the system removes if this process is killed.
    """
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must not be replaced by a file. A folder fails here.
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        with TemporaryFile(dir=target.parent) as written:
            yield cast(BinaryIO, written)
            written.seek(0)
            _replace(target, written)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, cause_of(error)) from None


@contextmanager
def side_files() -> Iterator[Callable[[Path, Callable[[BinaryIO], object]], None]]:
    """Gives `write(path, fill)`, whose failures are raised only as the block ends.

    So a result that took long to find is still printed when the disk is full.
    """
    failures: list[Fact] = []

    def write(path: Path, fill: Callable[[BinaryIO], object]) -> None:
        try:
            with atomic_write(path) as file:
                fill(file)
        except SetupError as error:
            failures.append(error.cause)

    yield write
    if failures:
        raise SetupError(in_a_row(failures, "; "))


def _replace(target: Path, source: IO[bytes]) -> None:
    prefix = f".sidepot-{zlib.crc32(os.fsencode(target.name)):08x}-"
    for stale in target.parent.glob(f"{prefix}*.part"):  # from a run that was killed just here
        with suppress(OSError):
            stale.unlink()
    draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # a private file stays private
                shutil.copymode(target, draft)
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: str | Path) -> None:
    """Call this before long work whose result is to be written there."""
    try:
        if not Path(path).exists() or Path(path).is_file():
            TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
        elif Path(path).is_dir():
            Path(path).open("wb").close()  # so that the error is the system's own
    except OSError as error:
        raise unwritable(path, cause_of(error)) from None


def check_outputs(paths: Iterable[Path | None], force: bool) -> None:
    for path in filter(None, paths):
        if path.is_file() and not force:
            raise already_there(path)
        check_writable(path)


def unwritable(path: str | Path, why: Fact | str) -> SetupError:
    return SetupError(Phrase("{path} cannot be written: {why}")(path=str(path), why=why))


def already_there(path: str | Path) -> SetupError:
    return SetupError(Phrase("{path} exists. Add --force to replace it.")(path=str(path)))


def as_csv(rows: Sequence[Sequence[Any]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()
