"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sidepot.words.phrase import Fact, Phrase, WordedSetupError
from sidepot.words.system import cause_of


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` only when the block ends without an error."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".sidepot-{secrets.token_hex(6)}.part")
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must not be replaced by a file. A folder fails here.
            with Path(path).open("wb") as file:
                yield file
            return
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a private file stays private
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, cause_of(error)) from None


def unwritable(path: str | Path, why: Fact | str) -> WordedSetupError:
    cannot = Phrase("{path} cannot be written: {why}", "не удаётся записать {path}: {why}")
    return WordedSetupError(cannot(path=str(path), why=why))


def already_there(path: str | Path) -> WordedSetupError:
    exists = Phrase(
        "{path} exists. Add --force to replace it.",
        "{path} уже есть. Чтобы заменить, добавьте --force.",
    )
    return WordedSetupError(exists(path=str(path)))
