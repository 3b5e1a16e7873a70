"""A spot from a file, a recorded hand and flags, of which the flags have the last word."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from sidepot.cli.options import bad_flag
from sidepot.cli.terminal import UsageError
from sidepot.errors import SidepotError
from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.language.phrase import Phrase
from sidepot.solver.sizes import PLAYERS, STREETS, Sizes, plain_numbers, read_sizes
from sidepot.solver.spot import Spot
from sidepot.solver.spot_file import MAX_BYTES, read_spot_values, spot_from_dict, spot_to_dict
from sidepot.words.system import cause_of

EXAMPLE: Final = "sidepot solve 22-TT,A2s+,KQ 88+,AJ+,KQs --board Ks9d4c7h --pot 60 --stacks 170"

_IN_ENGLISH: Final = {
    "флоп": "flop", "тёрн": "turn", "терн": "turn", "ривер": "river",
    "первый": "first", "второй": "second", "oop": "first", "ip": "second",
}  # fmt: skip
_BETWEEN_PLAYS: Final = re.compile(",(?![0-9]{3}(?![0-9]))|(?<![0-9]),")
_PLAY: Final = re.compile(r"(?P<move>.+?)(?: *= *(?P<part>[0-9]*\.?[0-9]+) *(?P<percent>%)?)?")

_DEFAULTS: Final = {"board": "2c7dKh", "ranges": ["random"] * 2, "pot": 100, "stack": 100}
"""For what a file leaves to the flags."""


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Errors name the file."""
    try:
        yield
    except (OSError, SidepotError) as error:
        raise UsageError(Phrase("{file}: {why}")(file=path, why=cause_of(error))) from None


def values_in_file(path: str) -> dict[str, Any]:
    with reading(path), sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
        return read_spot_values(file.read(MAX_BYTES + 1))


def recorded_hand(path: str, hand_id: str | None) -> Hand:
    from sidepot.study.finding import audits_with_id

    audits = audits_with_id([path], (hand_id or "").lstrip("#№"), None, None)
    audit, another = next(audits, None), hand_id is None and next(audits, None)
    if audit is None:
        raise UsageError(Phrase("{file} has no hand {id}")(file=path, id=hand_id or ""))
    if another:
        several = Phrase("{file} has several hands: choose one with --hand, such as --hand {id}")
        raise UsageError(several(file=path, id=audit.id))
    if audit.hand is None:
        unplayable = Phrase("this hand cannot be replayed: sidepot check {file} says why")
        raise UsageError(unplayable(file=path))
    return audit.hand


def values_of_record(
    path: str, hand_id: str | None, street: str | None, flags: dict[str, Any]
) -> dict[str, Any]:
    """A tournament's `other_stacks` are taken out of `flags`, to join those at the table."""
    hand = recorded_hand(path, hand_id)
    since = Street[street.upper()] if street else Street.FLOP
    tournament = {key: flags.pop(key) for key in ("prizes", "other_stacks") if key in flags}
    return spot_to_dict(Spot.from_hand(hand, ["random"] * 2, since=since, **tournament)) | {
        "ranges": None
    }


def check_complete(values: dict[str, Any]) -> None:
    hints = {
        "board": "--board",
        "ranges": Phrase("two ranges"),
        "pot": "--pot",
        "stacks": "--stacks",
    }
    given = {"stacks": values.get("stack")} | values
    for key, hint in hints.items():
        if given.get(key) is None:
            missing = Phrase("the spot needs {hint}. For example: {example}")
            raise UsageError(missing(hint=hint, example=EXAMPLE))


def spot_from(values: dict[str, Any], bets: Sequence[str], raises: Sequence[str]) -> Spot:
    spot = spot_from_dict(values)
    if bets or raises:
        return spot.replace(
            bets=_with_sizes(spot.bets, bets, "--bets"),
            raises=_with_sizes(spot.raises, raises, "--raises"),
        )
    return spot


def _with_sizes(sizes: Sizes, flags: Sequence[str], name: str) -> Sizes:
    """Each flag is sizes, perhaps after streets and a player: "turn river first: 50%, pot"."""
    table = [list(street) for street in sizes]
    for text in flags:
        where, _, listed = text.rpartition(":")
        words = {_IN_ENGLISH.get(word, word) for word in re.findall(r"[^\s,]+", where.casefold())}
        if words - {*STREETS, *PLAYERS}:
            wanted = Phrase(
                'sizes, perhaps after a street or a player, such as "river second: 50%,150%"'
            )
            raise bad_flag(name, wanted, text)
        for row, street in zip(table, STREETS, strict=True):
            for place, player in enumerate(PLAYERS):
                if street in (words & {*STREETS} or STREETS) and player in (
                    words & {*PLAYERS} or PLAYERS
                ):
                    row[place] = read_sizes(listed)[0][0]
    return tuple(map(tuple, table))


def lock_from(text: str) -> dict[str, Any]:
    """LINE | HANDS | PLAY, where PLAY is a move, or "call = 80%, fold = 20%"."""
    parts = [part.strip() for part in text.split("|")]
    moves = [
        _PLAY.fullmatch(move.strip()) for move in _BETWEEN_PLAYS.split(plain_numbers(parts[-1]))
    ]
    if len(parts) != 3 or None in moves:
        wanted = Phrase('a line, hands and their play, such as "check | no made hand | check"')
        raise bad_flag("--lock", wanted, text)
    play = {
        move["move"]: float(move["part"] or 1) / (100 if move["percent"] else 1)
        for move in moves
        if move
    }
    return {"at": parts[0], "hands": parts[1] or None, "play": play}


@contextmanager
def naming_file(path: str | None, in_file: Mapping[str, Any]) -> Iterator[None]:
    """An error names the file if the file's values alone give the same error."""
    try:
        yield
    except SidepotError as error:
        if path and str(error) == _error_in(in_file):
            with reading(path):
                raise
        raise


def _error_in(values: Mapping[str, Any]) -> str | None:
    try:
        spot_from_dict({**_DEFAULTS, **values})
    except SidepotError as error:
        return str(error)
    return None
