"""A solution before the flop on disk. docs/preflop.md describes the file."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import prod
from typing import Any, Final, TypeAlias
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from sidepot.game import save
from sidepot.game.action import Action
from sidepot.game.setup import make_setup
from sidepot.solver.archives import PREFLOP_HEADER, File, open_archive, read_array, write_archive
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.locks import Lock
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.preflop.spot import PreflopSpot

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

FORMAT: Final = save.Format("preflop")
_KINDS: Final = {
    np.dtype(kind).name: kind
    for kind in (np.float16, np.float32, np.float64, np.uint8, np.uint16, np.int32, np.int64)
}
_MOVES: Final = {"fold": FOLD, "call": CHECK_OR_CALL}


def preflop_spot_to_dict(spot: PreflopSpot) -> dict[str, Any]:
    """Amounts are in chips."""
    return save.setup_to_json(spot.setup) | {
        "prizes": spot.prizes,
        "other_stacks": spot.other_stacks,
        "bounties": spot.bounties,
        "sizes": spot.sizes.written(),
        "played": _line_to_json(spot.played),
        "added": [_line_to_json(line) for line in spot.added],
        "locks": [
            {"at": lock.at, "play": dict(lock.play), "hands": lock.hands} for lock in spot.locks
        ],
    }


def _spot_from_dict(saved: dict[str, Any]) -> PreflopSpot:
    return PreflopSpot(
        make_setup(**save.setup_from_json(saved)),
        **save.from_keys(saved, ("prizes", "other_stacks", "bounties")),
        sizes=PreflopSizes(**saved["sizes"]),
        played=_line_from_json(saved["played"]),
        added=[_line_from_json(line) for line in saved["added"]],
        locks=[Lock(lock["at"], lock["play"], lock["hands"]) for lock in saved["locks"]],
    )


def _line_to_json(line: Iterable[Action]) -> list[int | str]:
    return [action.amount or ("fold" if action == FOLD else "call") for action in line]


def _line_from_json(saved: Iterable[Any]) -> list[Action]:
    return [_MOVES.get(move) or Action.raise_to(move) for move in saved]


def write_preflop(file: File, spot: PreflopSpot, arrays: Arrays) -> None:
    listed = {name: {"type": each.dtype.name, "shape": each.shape} for name, each in arrays.items()}
    header = FORMAT.seal({"spot": preflop_spot_to_dict(spot), "arrays": listed})
    write_archive(file, PREFLOP_HEADER, header, arrays, deflate=True)


@contextmanager
def reading_preflop(file: File) -> Iterator[tuple[PreflopSpot, Arrays]]:
    """Arrays that the block finds unfit for the spot are damage too."""
    with open_archive(file, PREFLOP_HEADER) as archive:
        with archive.open(PREFLOP_HEADER) as member:
            header = FORMAT.unseal(member.read(save.MAX_SAVE_SIZE + 1))
        spot, listed = _spot_from_dict(header["spot"]), header["arrays"]
        yield spot, {name: _array(archive, name, form) for name, form in listed.items()}


def _array(archive: ZipFile, name: str, form: Mapping[str, Any]) -> NDArray[Any]:
    array = read_array(archive, name, prod(map(int, form["shape"])), _KINDS[form["type"]])
    if not np.isfinite(array).all():
        raise BadZipFile
    return array.reshape(form["shape"])
