"""A spot from a file, a recorded hand and flags, of which the flags have the last word."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from sidepot.cli.options import amount_from, bad_flag
from sidepot.cli.terminal import UsageError
from sidepot.errors import SidepotError
from sidepot.game.hand import Hand
from sidepot.language.phrase import Phrase
from sidepot.rules.chips import MAX_CHIPS
from sidepot.solver.lines import line_in_chips
from sidepot.solver.sizes import (
    PLAYERS,
    STREETS,
    Sizes,
    plain_numbers,
    read_sizes,
    sizes_in_chips,
    whole_chips,
)
from sidepot.solver.spot import Spot
from sidepot.solver.spot_file import MAX_BYTES, read_spot_values, spot_from_dict
from sidepot.words.system import cause_of

EXAMPLE: Final = "sidepot solve 22-TT,A2s+,KQ 88+,AJ+,KQs --board Ks9d4c7h --pot 60 --stacks 170"

_IN_ENGLISH: Final = {
    "флоп": "flop", "тёрн": "turn", "терн": "turn", "ривер": "river",
    "oop": "first", "первый": "first", "второй": "second", "третий": "third",
    "четвёртый": "fourth", "четвертый": "fourth", "пятый": "fifth", "шестой": "sixth",
    "седьмой": "seventh", "восьмой": "eighth", "девятый": "ninth", "десятый": "tenth",
}  # fmt: skip
_BETWEEN_PLAYS: Final = re.compile(",(?![0-9]{3}(?![0-9]))|(?<![0-9]),")
_PLAY: Final = re.compile(r"(?P<move>.+?)(?: *= *(?P<part>[0-9]*\.?[0-9]+) *(?P<percent>%)?)?")

_TYPED_DECIMALS: Final = 2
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


def amount_of(text: str | None, name: str, *, may_be_zero: bool = False) -> float | None:
    if text is None:
        return None
    amount = amount_from(text, name, "5.5")
    if amount > MAX_CHIPS or not (amount or may_be_zero):
        raise bad_flag(name, Phrase("a number above 0, and up to {most}")(most=MAX_CHIPS), text)
    return amount


def amounts_in_chips(
    amounts: Mapping[str, float | list[float] | None], decimals: int | None
) -> dict[str, Any]:
    """Typed amounts as a spot's keys. Unless `decimals` is settled, a fraction makes it 2."""
    given = {key: each for key, each in amounts.items() if each is not None}
    listed = {key: each if isinstance(each, list) else [each] for key, each in given.items()}
    values: dict[str, Any] = {}
    if decimals is None:
        # The other tables' stacks may be means, which need not be whole.
        typed = [number for key in listed.keys() - {"other_stacks"} for number in listed[key]]
        decimals = _TYPED_DECIMALS if any(number % 1 for number in typed) else 0
        if decimals:
            # A pot of two or more is taken to be in big blinds, and a smaller one in money.
            smallest_bet = 10**decimals if listed.get("pot", [0])[0] >= 2 else 1
            values = {"decimals": decimals, "big_blind": smallest_bet}
    for key, numbers in listed.items():
        if key == "other_stacks":
            values[key] = [number * 10**decimals for number in numbers]
        else:
            chips = [whole_chips(number, decimals) for number in numbers]
            values[key] = chips if isinstance(given[key], list) else chips[0]
    return values


def check_complete(values: dict[str, Any]) -> None:
    hints = {
        "board": "--board",
        "ranges": Phrase("two ranges or more, or --preflop"),
        "pot": "--pot",
        "stacks": "--stacks",
    }
    given = {"stacks": values.get("stack")} | values
    for key, hint in hints.items():
        if given.get(key) is None:
            missing = Phrase("the spot needs {hint}. For example: {example}")
            raise UsageError(missing(hint=hint, example=EXAMPLE))


def spot_from(values: dict[str, Any], bets: Sequence[str], raises: Sequence[str]) -> Spot:
    """Sizes that are given lift the limits that come with a crowded pot's usual sizes."""
    spot, changes = spot_from_dict(values), dict[str, Any]()
    if bets:
        sizes = _with_sizes(spot.bets, bets, "--bets", spot.decimals)
        changes |= {
            "bets": sizes,
            **{key: values.get(key) for key in ("max_players", "max_callers")},
        }
    if raises:
        sizes = _with_sizes(spot.raises, raises, "--raises", spot.decimals)
        changes |= {"raises": sizes, "max_raises": values.get("max_raises")}
    return spot.replace(**changes) if changes else spot


def _with_sizes(sizes: Sizes, flags: Sequence[str], name: str, decimals: int) -> Sizes:
    """Each flag is sizes, perhaps after streets and a player: "turn river first: 50%, pot"."""
    table, players = [list(street) for street in sizes], PLAYERS[: len(sizes[0])]
    named = _IN_ENGLISH | {"ip": players[-1]}
    for text in flags:
        where, _, listed = text.rpartition(":")
        words = {named.get(word, word) for word in re.findall(r"[^\s,]+", where.casefold())}
        if words - {*STREETS, *players}:
            wanted = Phrase(
                'sizes, perhaps after a street or a player, such as "river second: 50%,150%"'
            )
            raise bad_flag(name, wanted, text)
        for row, street in zip(table, STREETS, strict=True):
            for place, player in enumerate(players):
                if street in (words & {*STREETS} or STREETS) and player in (
                    words & {*players} or players
                ):
                    row[place] = read_sizes(sizes_in_chips(listed, decimals))[0][0]
    return tuple(map(tuple, table))


def lock_from(text: str, decimals: int = 0) -> dict[str, Any]:
    """LINE | HANDS | PLAY, where PLAY is a move, or "call = 80%, fold = 20%"."""
    parts = [part.strip() for part in text.split("|")]
    moves = [
        _PLAY.fullmatch(move.strip()) for move in _BETWEEN_PLAYS.split(plain_numbers(parts[-1]))
    ]
    if len(parts) != 3 or None in moves:
        wanted = Phrase('a line, hands and their play, such as "check | no made hand | check"')
        raise bad_flag("--lock", wanted, text)
    play = {
        line_in_chips(move["move"], decimals): float(move["part"] or 1)
        / (100 if move["percent"] else 1)
        for move in moves
        if move
    }
    return {"at": line_in_chips(parts[0], decimals), "hands": parts[1] or None, "play": play}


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
