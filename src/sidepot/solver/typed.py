"""Sizes and a lock's play, as they are typed in the command's flags and the page's form."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final

from sidepot.language.phrase import Phrase
from sidepot.solver.sizes import (
    PLAYERS,
    STREETS,
    ordinal_of,
    plain_numbers,
    read_sizes,
    sizes_in_chips,
)
from sidepot.solver.spot import Spot

SIZES_WANTED: Final = Phrase(
    'sizes, perhaps after a street or a player, such as "river second: 50%,150%"'
)
_IN_ENGLISH: Final = {
    "флоп": "flop", "тёрн": "turn", "терн": "turn", "ривер": "river",
    "первый": "first", "второй": "second", "третий": "third",
    "четвёртый": "fourth", "четвертый": "fourth", "пятый": "fifth", "шестой": "sixth",
    "седьмой": "seventh", "восьмой": "eighth", "девятый": "ninth", "десятый": "tenth",
}  # fmt: skip
_LIFTED_BY: Final = {"bets": ("max_players", "max_callers"), "raises": ("max_raises",), "donks": ()}
_BETWEEN_PLAYS: Final = re.compile(",(?![0-9]{3}(?![0-9]))|(?<![0-9]),")
_PLAY: Final = re.compile(r"(?P<move>.+?)(?: *= *(?P<part>[0-9]*\.?[0-9]+) *(?P<percent>%)?)?")


def in_english(word: str, players: Sequence[str]) -> str:
    return _IN_ENGLISH.get(word) or ordinal_of(word, players)


def with_sizes(spot: Spot, name: str, text: str, limits: Mapping[str, Any]) -> Spot | None:
    """With `bets`, `raises` or `donks` such as "turn river first: 50%, pot".

    They lift the limits that come with a crowded pot's usual sizes, but for those in `limits`.
    None if what stands before the colon is not streets and players.
    """
    table = [list(street) for street in getattr(spot, name) or spot.bets]
    players = PLAYERS[: len(spot.ranges)]
    where, _, listed = text.rpartition(":")
    words = {in_english(word, players) for word in re.findall(r"[^\s,]+", where.casefold())}
    if words - {*STREETS, *players}:
        return None
    in_chips = sizes_in_chips(listed, spot.decimals, spot.structure.big_blind)
    for row, street in zip(table, STREETS, strict=True):
        for place, player in enumerate(players):
            if street in (words & {*STREETS} or STREETS) and player in (
                words & {*players} or players
            ):
                row[place] = read_sizes(in_chips)[0][0]
    lifted = {key: limits.get(key) for key in _LIFTED_BY[name]}
    return spot.replace(**{name: tuple(map(tuple, table))}, **lifted)


def read_play(text: str) -> dict[str, float] | None:
    """A move, or "call = 80%, fold = 20%". None if a move is missing."""
    moves = [_PLAY.fullmatch(move.strip()) for move in _BETWEEN_PLAYS.split(plain_numbers(text))]
    if None in moves:
        return None
    return {
        move["move"]: float(move["part"] or 1) / (100 if move["percent"] else 1)
        for move in moves
        if move
    }
