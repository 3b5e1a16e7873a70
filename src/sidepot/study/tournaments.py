"""Tournaments' results, filtered and in plain values, for `sidepot stats` and the study page."""

from collections.abc import Iterable
from dataclasses import fields
from decimal import Decimal
from typing import Any, Final

from sidepot.history.seats import NO_TIME, Game
from sidepot.history.tournaments.results import Totals, TournamentResult
from sidepot.language.phrase import Phrase, either
from sidepot.study.figures import plain_number
from sidepot.study.filters import FilterError, Filters

FILTERS: Final = ("player", "since", "until", "site", "unit")
KEYS: Final = (
    *("id", "buy_in", "prize", "net", "place"),
    *(f.name for f in fields(TournamentResult) if f.name not in ("id", "buy_in", "prize", "place")),
)
_FOR_HANDS: Final = Phrase('Tournaments are chosen by {names}, and not by "{name}".')


def check_filters(filters: Filters) -> None:
    for name, _ in filters.texts:
        if name not in FILTERS:
            raise FilterError(_FOR_HANDS(names=either(FILTERS), name=name), name)


def passing(results: Iterable[TournamentResult], filters: Filters) -> list[TournamentResult]:
    def passes(result: TournamentResult) -> bool:
        time = int(result.start.timestamp()) if result.start else NO_TIME
        facts = {"time": time, "game": Game(result.site, result.unit, 0, 0, 0, False)}
        return all(condition.test(facts[condition.field]) for condition in filters.conditions)

    check_filters(filters)
    return [
        each
        for each in results
        if (not filters.players or filters.players_among([each.player])) and passes(each)
    ]


def result_json(result: TournamentResult) -> dict[str, Any]:
    row = {key: _plain(getattr(result, key)) for key in KEYS}
    return row | {"start": result.start and result.start.isoformat()}


def totals_json(totals: Totals) -> dict[str, Any]:
    sums = ("buy_in", "fee", "prize", "bounties", "tickets", "net")
    return {
        "unit": totals.unit,
        "tournaments": len(totals.counted),
        "unknown": totals.unknown,
        **{name: _plain(totals.sum(name)) for name in sums},
        "roi": totals.roi,
        "in_the_money": totals.in_the_money,
    }


def _plain(value: object) -> object:
    return plain_number(value) if isinstance(value, Decimal) else value
