"""The rates that leaks are measured against: those of a bot that plays against itself.

`python -m sidepot.study.reference` plays its hands again and rewrites `reference.json`.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Final, NamedTuple, TypeAlias

from sidepot.game.tallies import STATS, Count, Tally, tally_hand
from sidepot.history.seats import POSITIONS, positions_of

BOT: Final = "strong"
SEED: Final = 1
DEPTH: Final = 100
"""In big blinds."""
HANDS: Final = {2: 6_000, 6: 20_000, 9: 6_000} | dict.fromkeys((3, 4, 5, 7, 8, 10), 3_000)
"""By the number of players."""
PIECE: Final = 250
_SAMPLE: Final = 25
_FILE: Final = Path(__file__).with_name("reference.json")

Place: TypeAlias = tuple[int, int]
"""The number of players, and a place in `POSITIONS`."""


class Piece(NamedTuple):
    players: int
    number: int
    hands: int


class Reference(NamedTuple):
    bot: str
    hands: int
    counts: Mapping[Place, Mapping[str, Count]]

    def count_in(self, place: Place, stat: str) -> Count:
        """Where the bot never had the chance in this seat, its position stands in, or all seats."""
        rows = self.counts
        alike = [each for each in rows if each[1] == place[1]]
        for places in [each for each in alike if each == place], alike, list(rows):
            if chances := sum(rows[each][stat].chances for each in places):
                break
        return Count(sum(rows[each][stat].times for each in places), chances)


@cache
def reference() -> Reference:
    stored = stored_reference()
    counts = {
        (int(players), POSITIONS.index(position)): {stat: Count(*row[stat]) for stat in STATS}
        for place, row in stored["counts"].items()
        for players, position in [place.split()]
    }
    return Reference(stored["bot"], stored["hands"], counts)


def stored_reference() -> Any:
    return json.loads(_FILE.read_text("utf-8"))


def play(piece: Piece) -> dict[Place, Tally]:
    from sidepot.bots import make_bot
    from sidepot.bots.asking import play_turn
    from sidepot.game.hand import Hand
    from sidepot.rules.structures import NoLimit

    rng = Random(f"{SEED} {piece.players} {piece.number}")
    bot = make_bot(BOT, rng)
    totals: dict[Place, Tally] = defaultdict(Tally)
    for _ in range(piece.hands):
        hand = Hand(NoLimit(50, 100), [100 * DEPTH] * piece.players, rng=rng)
        while not hand.is_over:
            play_turn(bot, hand)
        setup = hand.setup
        positions = positions_of(piece.players, setup.small_blind_seat, setup.big_blind_seat)
        for position, tally in zip(positions, tally_hand(hand.events, piece.players), strict=True):
            totals[piece.players, position] += tally
    return totals


def sample() -> dict[str, dict[str, list[int]]]:
    """A few hands, stored with the rest. A test plays them again, to notice a changed bot."""
    return _rows(play(Piece(6, -1, _SAMPLE)))


def _rows(totals: Mapping[Place, Tally]) -> dict[str, dict[str, list[int]]]:
    return {
        f"{players} {POSITIONS[position]}": {stat: list(tally.count(stat)) for stat in STATS}
        for (players, position), tally in sorted(totals.items())
    }


def _remake() -> None:
    from sidepot.spread import spread

    pieces = [Piece(n, at, PIECE) for n, hands in HANDS.items() for at in range(hands // PIECE)]
    totals: dict[Place, Tally] = defaultdict(Tally)
    for played in spread(play, pieces):
        for place, tally in played.items():
            totals[place] += tally
    about = {"bot": BOT, "seed": SEED, "hands": sum(HANDS.values())}
    text = json.dumps(about | {"counts": _rows(totals), "sample": sample()})
    _FILE.write_text(text.replace("]}, ", "]},\n") + "\n", "utf-8")


if __name__ == "__main__":
    _remake()
