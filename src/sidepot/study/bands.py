"""The rates of sound play, each a band. `tools/sound_play.py` makes them from professionals."""

import json
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from sidepot.game.tallies import STATS
from sidepot.history.seats import POSITIONS

FILE: Final = Path(__file__).with_name("bands.json")
LEAST_PLAYERS: Final = 3
"""Heads-up the small blind has position, so no hand at a larger table is like it."""
LEAST_STACK: Final = 40
"""In big blinds. A shorter stack calls for other play than the professionals' 100."""
JUDGED: Final = tuple(stat for stat in STATS if stat != "won_at_showdown")
"""A showdown is won by the cards, and the other rates are the player's own choices."""

Place: TypeAlias = tuple[int, int]
"""The number of players, and a place in `POSITIONS`."""


class Band(NamedTuple):
    low: float
    high: float


def band_in(place: Place, stat: str) -> Band:
    """Any rate is sound in a place of which nothing is known."""
    players, position = place
    row = _stored().get(f"{players} {POSITIONS[position]}")
    return Band(*row[stat]) if row else Band(0, 1)


@cache
def _stored() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads(FILE.read_text("utf-8"))["bands"])
