"""A zip of a JSON header and plain numbers, so that opening one runs no code."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import IO, Any, Final, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from sidepot.errors import SaveError
from sidepot.language.phrase import Phrase
from sidepot.solver.errors import TooLargeError
from sidepot.solver.estimate import check_free_memory

File: TypeAlias = str | PathLike[str] | IO[bytes]

POSTFLOP_HEADER: Final = "solution.json"
PREFLOP_HEADER: Final = "preflop.json"
_OPENED_BY: Final = {POSTFLOP_HEADER: "sidepot solve", PREFLOP_HEADER: "sidepot preflop"}
_CHUNK: Final = 2**24
_DAMAGE: Final = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


def write_archive(
    file: File, header_name: str, header: str, arrays: Mapping[str, NDArray[Any]], deflate: bool
) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED if deflate else ZIP_STORED) as archive:
        archive.writestr(header_name, header)
        for name, array in arrays.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).data)


@contextmanager
def open_archive(file: File, header_name: str) -> Iterator[ZipFile]:
    """Whatever the block finds wrong with the contents becomes a `SaveError`."""
    with Path(file).open("rb") if isinstance(file, str | PathLike) else nullcontext(file) as opened:
        try:
            with ZipFile(opened) as archive:
                for name in (_OPENED_BY.keys() - {header_name}) & {*archive.namelist()}:
                    other = Phrase("this solution is of another kind: {command} opens it")
                    raise SaveError(other(command=_OPENED_BY[name]))
                yield archive
        except (SaveError, TooLargeError):
            raise
        except _DAMAGE:
            raise SaveError(Phrase("this is not a solution's file, or it is damaged")) from None


def read_array(archive: ZipFile, name: str, count: int, kind: type[Any]) -> NDArray[Any]:
    """The kernels check no bounds, so the length must be just what the tree needs."""
    size = count * np.dtype(kind).itemsize
    if archive.getinfo(name).file_size != size:
        raise BadZipFile
    check_free_memory(size)
    array = np.empty(count, np.dtype(kind).newbyteorder("<"))
    with archive.open(name) as member:
        for start in range(0, size, _CHUNK):
            array.view(np.uint8).data[start : start + _CHUNK] = member.read(_CHUNK)
    return array.astype(kind, copy=False)
