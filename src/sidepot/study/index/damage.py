"""What to do about a damaged file."""

from pathlib import Path
from typing import Final

from sidepot.language.phrase import Message, Phrase
from sidepot.system.databases import DamagedError

_OF_INDEX: Final = Phrase(
    "{fault}. Move it away and add your files again: a new index takes your notes, names and "
    "watched folders from the copy beside it"
)
_OF_OTHER: Final = Phrase("{fault}. Move it away to go on without it")


def with_advice(error: DamagedError, index: Path) -> DamagedError:
    fault = error.cause
    is_index = isinstance(fault, Message) and fault.facts["file"] == str(index)
    return DamagedError((_OF_INDEX if is_index else _OF_OTHER)(fault=fault))
