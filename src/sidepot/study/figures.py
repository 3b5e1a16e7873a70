"""Statistics and found hands as plain values, for JSON, CSV and the study page."""

from datetime import timedelta
from decimal import Decimal
from typing import Any, cast

from sidepot.game.hand import Hand
from sidepot.game.tallies import STATS
from sidepot.history.records.money import from_units
from sidepot.history.referee.audit import Audit
from sidepot.history.seats import EPOCH, NO_CARDS, NO_TIME, POSITIONS, POTS, Seat
from sidepot.history.statistics import PlayerStats
from sidepot.odds.combos import COMBOS
from sidepot.study.filters import STREETS
from sidepot.words.hands import faces


def row_of(stats: PlayerStats) -> dict[str, Any]:
    """Under the library's names. Columns are only ever added at the end."""
    counts = {stat: stats.count(stat) for stat in STATS}
    rates = {stat: _rounded(count.rate, 4) for stat, count in counts.items()}
    return {
        "player": stats.player,
        "unit": stats.unit,
        "hands": stats.hands,
        "net": plain_number(stats.net),
        "bb_per_100": _rounded(stats.bb_per_100, 2),
        "adjusted_net": _rounded(stats.adjusted_net, 2),
        **{stat: rates.pop(stat) for stat in ("vpip", "pfr", "three_bet")},
        "aggression": _rounded(stats.aggression, 2),
        **rates,
        "showdown_net": plain_number(stats.showdown_net),
        "non_showdown_net": plain_number(stats.non_showdown_net),
        "chances": {stat: count.chances for stat, count in counts.items()},
    }


def summary_of(audit: Audit, seat: Seat) -> dict[str, Any]:
    """One player's part in a hand, as a list shows it."""
    game, board = seat.game, cast(Hand, audit.hand).board
    return {
        "hand": audit.id or None,
        "time": time_of(seat.time),
        "site": game.site,
        "stakes": game.stakes,
        "unit": game.unit,
        "player": seat.player,
        "players": seat.players,
        "position": POSITIONS[seat.position],
        "cards": None if seat.combo == NO_CARDS else faces(COMBOS[seat.combo]),
        "board": faces(board),
        "pot": POTS[seat.pot],
        "pot_bb": round(seat.pot_bb, 2),
        "street": STREETS[seat.street],
        "net": from_units(seat.net, game.decimals),
        "net_bb": _rounded(seat.net_bb, 2),
    }


def time_of(seconds: int) -> str | None:
    if seconds == NO_TIME:
        return None
    return (EPOCH + timedelta(seconds=seconds)).isoformat().replace("+00:00", "Z")


def plain_number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def _rounded(value: float | None, places: int) -> float | None:
    return None if value is None else round(value, places) + 0  # never -0.0
