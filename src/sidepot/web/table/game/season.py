"""A season as a page draws it: the standings, the past evenings, and what is still owed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.table.game import tournaments
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.ledger import cents_text
from sidepot.web.table.game.records import PastEvening, PastTournament
from sidepot.web.table.game.settling import may_mark
from sidepot.web.table.game.state import Member
from sidepot.web.table.game.terms import terms_payload


@dataclass
class _Totals:
    evenings: int = 0
    net: int = 0
    cents: Counter[str] = field(default_factory=Counter)
    """By unit."""
    tournaments: int = 0
    wins: int = 0


def season_payload(game: HostedGame, reader: Member | None, number: int | None = None) -> Json:
    """The present season by default. The unpaid debts are those of every season."""
    state, records = game.state, game.records
    if (number := number or state.season) > state.season:
        raise RefusedError("no_such_season")
    played: defaultdict[int, list[PastTournament]] = defaultdict(list)
    for each in (*records.tournaments.values(), *filter(None, [tournaments.finished(game)])):
        played[each.evening].append(each)
    evenings = [each for each in records.evenings.values() if each.season == number]
    tonight = played[state.evening] if number == state.season else []
    return {
        "number": number,
        "seasons": state.season,
        "damaged": records.damaged,
        "standings": _standings(evenings, [it for e in evenings for it in played[e.number]]),
        "tonight": [_tournament(each) for each in tonight],
        "evenings": [_evening(game, reader, e, played[e.number]) for e in reversed(evenings)],
        "unpaid": [
            debt
            for each in records.evenings.values()
            for debt in _debts(game, reader, each)
            if not debt["paid"]
        ],
    }


def _standings(evenings: Sequence[PastEvening], played: Sequence[PastTournament]) -> list[Json]:
    """By money if every evening was settled in the same unit, and otherwise by chips."""
    totals: defaultdict[str, _Totals] = defaultdict(_Totals)
    for evening in evenings:
        for result in evening.results:
            own = totals[result.name]
            own.evenings, own.net = own.evenings + 1, own.net + result.net
            if evening.terms.chip_value:
                own.cents[evening.terms.currency] += result.cents
    for finish in (finish for each in played for finish in each.results):
        totals[finish.name].tournaments += 1
        totals[finish.name].wins += finish.place == 1
    units = {each.terms.currency if each.terms.chip_value else None for each in evenings}
    is_money = len(units) == 1 and None not in units
    scores = {name: own.cents.total() if is_money else own.net for name, own in totals.items()}
    order = sorted(scores.values(), reverse=True)
    return [
        {"place": order.index(scores[name]) + 1, "name": name, "net": own.net}
        | {"evenings": own.evenings, "tournaments": own.tournaments, "wins": own.wins}
        | {"money": [{"currency": unit, "amount": cents_text(n)} for unit, n in own.cents.items()]}
        for name, own in sorted(totals.items(), key=lambda each: -scores[each[0]])
    ]


def _evening(
    game: HostedGame, reader: Member | None, evening: PastEvening, played: Sequence[PastTournament]
) -> Json:
    return evening.model_dump(include={"number", "ended_at", "first_hand", "last_hand"}) | {
        "terms": terms_payload(evening.terms),
        "results": [
            {"name": each.name, "bought_in": each.bought_in, "net": each.net}
            | {"money": cents_text(each.cents) if evening.terms.chip_value else None}
            for each in sorted(evening.results, key=lambda each: -each.net)
        ],
        "debts": _debts(game, reader, evening),
        "tournaments": [_tournament(each) for each in played],
    }


def _tournament(past: PastTournament) -> Json:
    return past.model_dump(include={"number", "ended_at", "buy_in", "results"})


def _debts(game: HostedGame, reader: Member | None, evening: PastEvening) -> list[Json]:
    terms = evening.terms
    return [
        {"evening": evening.number, "ended_at": evening.ended_at, "at": at}
        | {"payer": debt.payer, "payee": debt.payee, "paid": debt.paid}
        | {"amount": cents_text(debt.amount) if terms.chip_value else str(debt.amount)}
        | {"currency": terms.currency if terms.chip_value else None}
        | {"may_mark": may_mark(game, reader, debt.payer, debt.payee)}
        for at, debt in enumerate(evening.debts)
    ]
