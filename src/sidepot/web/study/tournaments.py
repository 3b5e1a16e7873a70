"""What the screen of tournaments asks for."""

from collections.abc import Callable
from typing import Annotated, Any, Final

from fastapi import APIRouter, Query, Response

from sidepot.history.tournaments.results import TournamentResult, totals_of
from sidepot.study.filters import Filters
from sidepot.study.index.library import PAGE, Library
from sidepot.study.tournaments import passing, result_json, totals_json
from sidepot.web.common.responses import json_response
from sidepot.web.study.api import Start, Wanted
from sidepot.web.study.stored import Stored

_MOST_POINTS: Final = 500
_ORDERS: Final[dict[str, Callable[[TournamentResult], Any]]] = {
    "win": lambda each: (each.net is None, -(each.net or 0)),
    "loss": lambda each: (each.net is None, each.net or 0),
}


def tournament_routes(stored: Stored) -> APIRouter:
    router = APIRouter()

    @router.get("/tournaments")
    async def listed(
        filters: Wanted,
        start: Start = 0,
        order: str = "",
        unit: Annotated[str | None, Query(alias="type")] = None,
    ) -> Response:
        asked = filters, unit, order, start
        return json_response(await stored.run(_payload, stored.library, *asked))

    return router


def _payload(
    library: Library, filters: Filters, unit: str | None, order: str, start: int
) -> dict[str, Any]:
    """Of one unit: the one that is asked for, or else the commonest."""
    everything = library.tournaments.results()
    chosen = passing(everything if filters.players else _own(everything, library), filters)
    units = totals_of(chosen)
    offered = {
        "sites": sorted({each.site for each in everything} - {""}),
        "players": sorted({each.player for each in everything} - {""}),
        "units": [each.unit for each in units],
        "is_empty": not everything,
    }
    if not units:
        return offered | {"shown": None}
    totals = next((each for each in units if each.unit == unit), units[0])
    results = [each for each in chosen if each.unit == totals.unit]
    if order != "oldest":
        results.sort(key=lambda each: each.start is not None)
        results.reverse()
    if order in _ORDERS:
        results.sort(key=_ORDERS[order])
    count, curve = len(totals.counted), totals.curve
    places = [*range(0, count, 1 + count // _MOST_POINTS), count]
    shown = {
        "totals": totals_json(totals),
        "curve": {"places": places, "net": [curve[place] for place in places]},
        "count": len(results),
        "start": start,
        "results": [result_json(each) for each in results[start : start + PAGE]],
    }
    return offered | {"shown": shown}


def _own(results: list[TournamentResult], library: Library) -> list[TournamentResult]:
    """Under the user's names. At a room where a guessed name has no tournament, all count."""
    names = library.ownership.names
    rooms = {each.site for each in results if each.player in names.get(each.site, ())}
    rooms |= library.personal.all("names").keys()
    return [r for r in results if r.site not in rooms or r.player in ("", *names[r.site])]
