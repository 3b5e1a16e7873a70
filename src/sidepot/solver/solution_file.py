"""A solution on disk: a zip of JSON and plain numbers, so that opening one runs no code."""

import json
from functools import partial
from math import isfinite
from typing import Final
from zipfile import BadZipFile, ZipFile

from sidepot.base.checks import whole
from sidepot.errors import SaveError
from sidepot.game.layout import BOARD
from sidepot.language.phrase import Phrase
from sidepot.rules.chips import MAX_CHIPS
from sidepot.solver.archives import POSTFLOP_HEADER, File, open_archive, read_array, write_archive
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.choosing import game_of, is_heads_up
from sidepot.solver.game import Game
from sidepot.solver.heads_up import HeadsUp
from sidepot.solver.spot import Spot
from sidepot.solver.spot_file import MAX_BYTES, fits_version_1, spot_from_dict, spot_to_dict
from sidepot.solver.training import Training
from sidepot.solver.tree import Tree

FORMAT: Final = "sidepot solution"
VERSION: Final = 2


def write_solution(
    file: File, spot: Spot, game: Game, training: Training, small: bool, threads: Threads
) -> None:
    small = small and len(spot.board) < BOARD
    if isinstance(game, HeadsUp) and (small or game.without_rivers):
        arrays, small = game.small_arrays(threads), True
    else:
        arrays, small = game.arrays(), False
    keys = spot_to_dict(spot)
    is_new = not is_heads_up(game.terms) or not fits_version_1(spot)
    header = {
        "format": FORMAT,
        # What version 1 can hold is still written so, for older releases to open.
        "version": VERSION if is_new else 1,
        "spot": keys,
        "symmetry": len(game.terms.symmetries()) > 1,
        "small": small,
        "iterations": game.iterations,
        "accuracy": training.measure(threads),
        "ev": training.results(threads),
    }
    if game.smaller:
        error = game.error(threads) if training.error is None else training.error
        header |= {"smaller": game.smaller._asdict(), "error": error}
    # Deflating the rivers would take longer than it is worth.
    write_archive(file, POSTFLOP_HEADER, json.dumps(header, indent=1), arrays, deflate=small)


def read_solution(file: File) -> tuple[Tree, Game, Training]:
    with open_archive(file, POSTFLOP_HEADER) as archive:
        return _read(archive)


def _read(archive: ZipFile) -> tuple[Tree, Game, Training]:
    with archive.open(POSTFLOP_HEADER) as member:
        header = json.loads(member.read(2 * MAX_BYTES))
    if header["format"] != FORMAT:
        raise BadZipFile
    if header["version"] > VERSION:
        newer = Phrase("this solution was saved by a newer Sidepot, in format {version}")
        raise SaveError(newer(version=int(header["version"])))
    tree = Tree(spot_from_dict(header["spot"]))
    terms = tree.terms(header["symmetry"])
    game = HeadsUp(terms, without_rivers=True) if header["small"] else game_of(terms)
    game.restore(partial(read_array, archive))
    if header.get("smaller") != (game.smaller and game.smaller._asdict()):
        raise BadZipFile
    game.iterations = whole(header["iterations"], "iterations", 1, 10**9)
    training = Training(game, is_final=True)
    training.values = values = tuple(map(float, header["ev"]))
    training.accuracy, training.error = float(header["accuracy"]), float(header.get("error", 0))
    are_parts = all(0 <= each <= MAX_CHIPS for each in (training.accuracy, training.error))
    if len(values) != len(tree.seats) or not isfinite(sum(values)) or not are_parts:
        raise BadZipFile
    return tree, game, training
