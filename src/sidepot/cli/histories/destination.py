"""Where a command writes what it makes of histories, which is never over an input."""

import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from os.path import samestat
from pathlib import Path
from stat import S_ISREG
from typing import Annotated, BinaryIO, Final, TextIO

from sidepot.cli.options import flag
from sidepot.cli.output import already_there, atomic_write
from sidepot.cli.terminal import UsageError
from sidepot.history.files.sources import STANDARD_INPUT, files_in
from sidepot.language.phrase import Phrase

_OUTPUT: Final = Phrase("The file to write. By default, standard output.")
_IS_INPUT: Final = Phrase("{file} is one of the inputs, and an input is never overwritten.")
Output = Annotated[str | None, flag("--output -o", _OUTPUT, "FILE")]


def writing_to(output: str | None) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdout.buffer) if output is None else atomic_write(output)


def check_destination(paths: Sequence[str], output: str | None, force: bool) -> None:
    """Links and redirections give a file many names, so files are compared, not names."""
    target = _stat(sys.stdout if output is None else output)
    if target is None or not S_ISREG(target.st_mode):
        return
    for file in (file for path in paths for file in files_in(path)):
        source = _stat(sys.stdin if file == STANDARD_INPUT else file)
        if source and source.st_size and samestat(source, target):
            raise UsageError(_IS_INPUT(file=output or file))
    if output is not None and not force:
        raise already_there(output)


def _stat(file: str | TextIO) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return Path(file).stat() if isinstance(file, str) else os.fstat(file.fileno())
    return None
