"""Makes `study/bands.json`, the rates of sound play, from the professionals who played Pluribus.

python -m tools.sound_play FOLDER

FOLDER has the 10,000 hands that were published with Brown and Sandholm, "Superhuman AI for
multiplayer poker" (Science, 2019). Pluribus's own seat and half of the hands are left out.
"""

import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Final, TypeAlias

from sidepot.game.tallies import TAKEN, Count, Tally
from sidepot.history import check
from sidepot.history.seats import POSITIONS, Seat, positions_of, seats_of
from sidepot.rules.state import MAX_SEATS
from sidepot.study.bands import FILE, JUDGED, LEAST_PLAYERS, Band

PLURIBUS: Final = "Pluribus"
SEED: Final = 1
WIDTH: Final = 2
"""A band reaches so many standard deviations of the professionals to each side of their mean."""
_SOURCE: Final = (
    'The professionals in the hands of Brown and Sandholm, "Superhuman AI for multiplayer poker" '
    "(Science, 2019), from the PHH dataset (MIT licence)"
)
_SIX: Final = positions_of(6, 0, 1)
_LEAST_CHANCES: Final = 20
_LOJACK: Final = POSITIONS.index("LJ")
# With more players before or behind, sound play enters less: these keep only their ceiling.
_TIGHTER: Final = ("vpip", "pfr", "three_bet", "four_bet")

Hands: TypeAlias = list[list[Seat]]


def halves(folder: Path) -> tuple[Hands, Hands]:
    """Those that the bands are made from, and those that are held out."""
    hands = [seats for audit in check(folder) if (seats := seats_of(audit))]
    Random(SEED).shuffle(hands)
    return hands[::2], hands[1::2]


def bands_of(hands: Hands) -> dict[str, dict[str, Band]]:
    """By the number of players and the position, as in `6 BTN`."""
    spreads = {stat: _spread(list(_seats_at(6, hands)), stat) for stat in JUDGED}
    found: dict[str, dict[str, Band]] = {}
    for players in range(LEAST_PLAYERS, MAX_SEATS + 1):
        seats = list(_seats_at(min(players, 6), hands))
        everywhere, by_position = _tally(seats), _by_position(seats)
        # Without a small blind the table has one more of the other positions.
        for position in sorted({*positions_of(players, 0, 1), *positions_of(players, None, 0)}):
            # The first of six players sits where a fuller table has its lojack.
            there = by_position[position if position > _LOJACK else 0]
            row = found[f"{players} {POSITIONS[position]}"] = {}
            for stat in JUDGED:
                count = there.count(stat)
                count = count if count.chances >= _LEAST_CHANCES else everywhere.count(stat)
                low, high = _band(count, spreads[stat])
                is_early = stat == "open_raise" and position < _LOJACK
                is_tighter = players > 6 and (stat in _TIGHTER or is_early)
                # To raise or fold, and never limp, is sound too.
                row[stat] = Band(0 if is_tighter or stat == "limp" else low, high)
    return found


def _seats_at(players: int, hands: Hands) -> Iterator[Seat]:
    """A hand of six in which the first players fold goes on as one at a smaller table."""
    for seats in hands:
        gone = [seat for seat in seats if seat.position in _SIX[2 : 2 + 6 - players]]
        if not any(seat.flags & TAKEN["vpip"] for seat in gone):
            yield from (seat for seat in seats if seat not in gone and seat.player != PLURIBUS)


def _tally(seats: Iterable[Seat]) -> Tally:
    tally = Tally()
    for seat in seats:
        tally.add(seat.flags, seat.bets, seat.calls)
    return tally


def _by_position(seats: Sequence[Seat]) -> dict[int, Tally]:
    return {at: _tally(seat for seat in seats if seat.position == at) for at in _SIX}


def _spread(seats: Sequence[Seat], stat: str) -> float:
    """The variance between players in log-odds, less what chance explains (DerSimonian-Laird)."""
    usual = {at: tally.count(stat).rate or 0 for at, tally in _by_position(seats).items()}
    excess, weights = defaultdict[str, float](float), defaultdict[str, float](float)
    for seat in seats:
        (times, chances), rate = _tally([seat]).count(stat), usual[seat.position]
        excess[seat.player] += times - chances * rate
        weights[seat.player] += chances * rate * (1 - rate)
    scatter = sum(excess[name] ** 2 / weight for name, weight in weights.items() if weight)
    total = sum(weights.values())
    scale = total - sum(weight**2 for weight in weights.values()) / total
    return max(0, (scatter - len(weights) + 1) / scale)


def _band(count: Count, spread: float) -> Band:
    """The professionals are a sample too, so the error of their mean widens it."""
    did, did_not = count.times + 0.5, count.chances - count.times + 0.5
    reach = math.exp(WIDTH * math.sqrt(spread + 1 / did + 1 / did_not))
    low, high = did / did_not / reach, did / did_not * reach
    return Band(round(low / (1 + low), 3), round(high / (1 + high), 3))


if __name__ == "__main__":
    fitted, _ = halves(Path(sys.argv[1]))
    made = {"source": _SOURCE, "seed": SEED, "hands": len(fitted), "bands": bands_of(fitted)}
    FILE.write_text(json.dumps(made).replace("]}, ", "]},\n") + "\n", "utf-8")
