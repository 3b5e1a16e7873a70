"""A tournament as a page draws it: its schedule, its clock, its prizes and its results."""

from collections.abc import Sequence

from sidepot.game.table.table import Table
from sidepot.game.table.tournament import Tournament
from sidepot.web.common.hand_payloads import stakes_payload
from sidepot.web.common.responses import Json
from sidepot.web.table.game import tournaments
from sidepot.web.table.game.state import HostedGame
from sidepot.web.table.game.terms import checked, tournament_of
from sidepot.web.table.messages import Terms


def preview(asked: Terms) -> Json | None:
    terms = checked(asked)
    if not terms.tournament:
        return None
    tournament = tournament_of(terms)
    prizes = [
        {"players": players, "prizes": _paid(tournament.prizes(players))}
        for players in range(2, terms.seats + 1)
    ]
    return {"levels": _schedule(tournament), "prizes": prizes}


def _paid(prizes: Sequence[int]) -> list[int]:
    return [prize for prize in prizes if prize]


def _schedule(tournament: Tournament) -> list[Json]:
    return [
        stakes_payload(stakes)
        | {"starts_at": tournament.starts_at(level), "break_after": tournament.break_after(level)}
        for level, stakes in enumerate(tournament.levels)
    ]


def standing(game: HostedGame) -> Json | None:
    """All but the time."""
    table = game.table
    if table.tournament is None:
        return None
    players = [player for player in table.players if player]
    return {
        "level": table.level + 1,
        "is_over": table.is_over,
        "number": game.state.tournaments,
        "begun": table.has_begun,
        "schedule": _schedule(table.tournament),
        "entries": sum(player.entries for player in players),
        "pool": sum(table.prizes),
        "prizes": _paid(table.prizes),
        "entry_open": table.is_entry_open,
        "results": [each.model_dump() for each in tournaments.results(table)],
        "last_results": [each.model_dump() for each in game.state.last_results],
        "by_deal": table.ended_by_deal,
        "offer": _offer(game),
    }


def _offer(game: HostedGame) -> Json | None:
    if (offer := game.state.offer) is None:
        return None
    if game.table.in_play:
        return {"by": offer.by, "shares": None, "accepted": []}
    prizes = tournaments.shares(game.table)
    left = [each for each in game.seated() if each[0] in prizes]
    return {
        "by": offer.by,
        "shares": [
            {"name": p.name, "stack": p.stack, "prize": prizes[seat]} for seat, p, _ in left
        ],
        "accepted": [m.name for _, _, m in left if m.bot or m.name in offer.accepted],
    }


def times(table: Table, played: float, is_running: bool) -> Json:
    assert table.tournament is not None
    tournament, clock = table.tournament, table.clock(played)
    levels, rises_in = tournament.levels, None
    if table.level + 1 < len(levels):
        rises_in = max(0, tournament.starts_at(table.level + 1) - clock.elapsed)
    return {
        "rises_in": rises_in,
        "clock": {
            "level": clock.level + 1,
            "on_break": clock.on_break,
            "left": clock.left,
            "running": is_running,
            "next": None if clock.left is None else stakes_payload(levels[clock.level + 1]),
            "break_next": bool(tournament.break_after(clock.level)) and not clock.on_break,
        },
    }
