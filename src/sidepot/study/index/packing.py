"""Hands in the form that the index stores. Any process can pack a batch."""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import Final, NamedTuple, cast

from sidepot.game.hand import Hand
from sidepot.history.files.parts import Part
from sidepot.history.formats.phh.writer import to_phh
from sidepot.history.referee.audit import Audit
from sidepot.history.repeats import Mark, digest, mark_of
from sidepot.history.seats import Game, luck_of, seats_of
from sidepot.study.filters import bare_id

FIELDS: Final = {
    "player": "Q",
    "game": "Q",
    "time": "q",
    "net": "d",
    "net_bb": "f",
    "luck": "f",
    "pot_bb": "f",
    "stack_bb": "f",
    "id": "I",
    "flags": "I",
    "combo": "H",
    "hand": "H",
    "bets": "H",
    "calls": "H",
    "seat": "B",
    "players": "B",
    "position": "B",
    "pot": "B",
    "street": "B",
}
"""Of a seat's row, which is stored. Most are as in `Seat`. `player`, `game` and `id` are keys,
`net` and `luck` are in whole units, and `hand` is a place in the block."""
_ROW: Final = Struct("<" + "".join(FIELDS.values()))
_REGULARS: Final = 10


class PackedHand(NamedTuple):
    mark: Mark
    own: bytes
    """The row of the seat whose history it is, if there is one."""
    others: bytes


class Block(NamedTuple):
    hands: list[PackedHand]
    labels: str
    """JSON: each hand's id and board, for a list."""
    texts: bytes
    """Compressed JSON: each hand's format and text."""
    games: dict[int, Game]
    regulars: list[tuple[str, int]]
    """The names that are met most often, with their hands. Anonymous rooms have millions more."""


def pack(sound: Sequence[tuple[Part, Audit]]) -> Block:
    hands, labels, texts, games, names = [], [], [], {}, list[str]()
    for place, (part, audit) in enumerate(sound):
        seats = seats_of(audit)
        game, id = seats[0].game, id_key(audit.id)
        key, unit = _game_key(game), 10**game.decimals
        games[key] = game
        own, others = b"", b""
        for seat, luck in zip(seats, luck_of(audit), strict=True):
            row = _ROW.pack(
                *(player_key(seat.player), key, seat.time),
                *(seat.net / unit, seat.net_bb, luck, seat.pot_bb, seat.stack_bb),
                *(id, seat.flags, seat.combo, place, seat.bets, seat.calls),
                *(seat.seat, seat.players, seat.position, seat.pot, seat.street),
            )
            names.append(seat.player)
            if seat.is_hero:
                own = row
            else:
                others += row
        # A part that needs the rest of its file is kept as PHH, which says all that was read.
        text = (part.format, part.content) if type(part.content) is str else ("phh", to_phh(audit))
        mark = mark_of(audit)
        if not mark.name and not mark.play:
            mark = mark._replace(name=digest(text[1].strip()))
        hands.append(PackedHand(mark, own, others))
        labels.append((audit.id, cast(Hand, audit.hand).board))
        texts.append(text)
    packed = zlib.compress(json.dumps(texts).encode(), 1)
    return Block(hands, json.dumps(labels), packed, games, Counter(names).most_common(_REGULARS))


def part_in(texts: bytes, place: int) -> Part:
    return Part("", *json.loads(zlib.decompress(texts))[place])


@lru_cache(maxsize=1024)
def player_key(name: str) -> int:
    return int.from_bytes(digest(name))


def id_key(id: str) -> int:
    """The same for an id and for its digits alone."""
    return zlib.crc32(bare_id(id).casefold().encode("utf-8", "replace"))


@lru_cache(maxsize=256)
def _game_key(game: Game) -> int:
    return int.from_bytes(digest(tuple(game))) >> 1  # SQLite's integers are signed
