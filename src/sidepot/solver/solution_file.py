"""A solution on disk: a zip of JSON and plain numbers, so that opening one runs no code."""

import json
import zlib
from contextlib import nullcontext
from math import isfinite, prod
from os import PathLike
from pathlib import Path
from typing import IO, Any, Final, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from sidepot.base.checks import whole
from sidepot.errors import SaveError
from sidepot.language.phrase import Phrase
from sidepot.solver.cfr.boards import FULL_BOARD
from sidepot.solver.cfr.game import Game
from sidepot.solver.cfr.passes import Storage, Threads
from sidepot.solver.cfr.training import Training
from sidepot.solver.cfr.without_rivers import WithoutRivers, averages_before_rivers, river_values
from sidepot.solver.errors import TooLargeError
from sidepot.solver.estimate import check_free_memory
from sidepot.solver.spot import Spot
from sidepot.solver.spot_file import MAX_BYTES, spot_from_dict, spot_to_dict
from sidepot.solver.tree import Tree

File: TypeAlias = str | PathLike[str] | IO[bytes]

FORMAT: Final = "sidepot solution"
VERSION: Final = 1
_HEADER, _STRATEGY, _RIVERS = "solution.json", "strategy.u16", "rivers.f32"
_CHUNK: Final = 2**24
_DAMAGE: Final = (
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    RuntimeError,
    OverflowError,
    OSError,
)


def write_solution(
    file: File, spot: Spot, training: Training, small: bool, threads: Threads
) -> None:
    game = training.game
    small = isinstance(game, WithoutRivers) or (small and len(spot.board) < FULL_BOARD)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "spot": spot_to_dict(spot),
        "symmetry": len(game.boards[0].symmetries) > 1,
        "small": small,
        "iterations": game.iterations,
        "accuracy": training.measure(threads),
        "ev": training.evaluate(threads),
    }
    arrays: dict[str, NDArray[Any]] = {_STRATEGY: game.storage.averages}
    if small:
        arrays[_STRATEGY] = game.storage.averages[: averages_before_rivers(game)]
        arrays[_RIVERS] = river_values(game, threads).ravel()
    # Deflating the rivers would take longer than it is worth.
    with ZipFile(file, "w", ZIP_DEFLATED if small else ZIP_STORED) as archive:
        archive.writestr(_HEADER, json.dumps(header, indent=1))
        for name, array in arrays.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(array.astype(array.dtype.newbyteorder("<"), copy=False).data)


def read_solution(file: File) -> tuple[Tree, Training]:
    with Path(file).open("rb") if isinstance(file, str | PathLike) else nullcontext(file) as opened:
        try:
            with ZipFile(opened) as archive:
                return _read(archive)
        except (SaveError, TooLargeError):
            raise
        except (BadZipFile, zlib.error, *_DAMAGE):
            raise SaveError(Phrase("this is not a solution's file, or it is damaged")) from None


def _read(archive: ZipFile) -> tuple[Tree, Training]:
    with archive.open(_HEADER) as member:
        header = json.loads(member.read(2 * MAX_BYTES))
    if header["format"] != FORMAT:
        raise BadZipFile
    if header["version"] > VERSION:
        newer = Phrase("this solution was saved by a newer Sidepot, in format {version}")
        raise SaveError(newer(version=int(header["version"])))
    tree = Tree(spot_from_dict(header["spot"]))
    game = (WithoutRivers if header["small"] else Game).of(tree, header["symmetry"])
    count = game.layout.averages_size
    if isinstance(game, WithoutRivers):
        count = averages_before_rivers(game)
        values = _array(archive, _RIVERS, prod(game.values_shape), np.float32)
        game.river_values = values.reshape(game.values_shape)
    game.storage = Storage(np.empty(0, np.uint16), _array(archive, _STRATEGY, count, np.uint16))
    game.iterations = whole(header["iterations"], "iterations", 1, 10**9)
    training = Training(game, is_final=True)
    first, second, training.accuracy = map(float, (*header["ev"], header["accuracy"]))
    training.values = first, second
    if not isfinite(first + second + training.accuracy):
        raise BadZipFile
    return tree, training


def _array(archive: ZipFile, name: str, count: int, kind: type[Any]) -> NDArray[Any]:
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
