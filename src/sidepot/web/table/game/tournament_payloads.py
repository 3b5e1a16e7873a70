"""A tournament as a page draws it: its schedule, its clock, its prizes and its results."""

from collections.abc import Sequence

from sidepot.game.table.tournament import Tournament
from sidepot.rules.state import MAX_SEATS
from sidepot.web.common.hand_payloads import stakes_payload
from sidepot.web.common.responses import Json
from sidepot.web.table.game import directing, tournaments
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.terms import checked, tournament_of
from sidepot.web.table.messages import Terms


def preview(asked: Terms) -> Json | None:
    terms = checked(asked)
    if not terms.tournament:
        return None
    tournament = tournament_of(terms)
    prizes = [
        {"players": players, "prizes": _paid(tournament.prizes(players))}
        for players in range(
            terms.most_players if terms.has_many_tables else 2, terms.most_players + 1
        )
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


def fixed_part(game: HostedGame) -> Json | None:
    """All but its clock."""
    whole, director = game.whole, game.director
    if whole.tournament is None:
        return None
    players = [player for player, _ in game.entrants()]
    stacks = [player.stack for player in players if player.stack]
    # These go with every move, so a large field's are whole only in the lobby, and at the end.
    results = tournaments.results(game)[: None if whole.is_over else MAX_SEATS]
    last_results = game.state.last_results[: MAX_SEATS if whole.has_begun else None]
    return {
        "level": whole.level + 1,
        "is_over": whole.is_over,
        "number": game.state.tournaments,
        "begun": whole.has_begun,
        "schedule": _schedule(whole.tournament),
        "entries": sum(player.entries for player in players),
        "entrants": len(players),
        "left": len(stacks),
        "average": sum(stacks) // max(1, len(stacks)),
        "tables": list(game.tables),
        "hand_for_hand": director is not None and director.is_hand_for_hand,
        "held": directing.held(game),
        "pool": sum(prizes := whole.prizes),
        "prizes": _paid(prizes),
        "entry_open": whole.is_entry_open,
        "results": [each.model_dump() for each in results],
        "last_results": [each.model_dump() for each in last_results],
        "by_deal": whole.ended_by_deal,
        "offer": _offer(game),
    }


def _offer(game: HostedGame) -> Json | None:
    if (offer := game.state.offer) is None:
        return None
    if game.table.in_play:
        return {"by": offer.by, "shares": None, "accepted": []}
    prizes = tournaments.shares(game)
    left = [each for each in game.seated() if each[1].name in prizes]
    return {
        "by": offer.by,
        "shares": [{"name": p.name, "stack": p.stack, "prize": prizes[p.name]} for _, p, _ in left],
        "accepted": [m.name for _, _, m in left if m.bot or m.name in offer.accepted],
    }


def clock_payload(game: HostedGame, played: float, is_running: bool) -> Json:
    whole = game.whole
    assert whole.tournament is not None
    tournament, clock = whole.tournament, whole.clock(played)
    upcoming = None if clock.left is None else stakes_payload(tournament.levels[clock.level + 1])
    return {
        "level": clock.level + 1,
        "on_break": clock.on_break,
        "left": clock.left,
        "running": is_running,
        "next": upcoming,
        "break_next": bool(tournament.break_after(clock.level)) and not clock.on_break,
    }
