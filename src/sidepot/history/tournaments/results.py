"""Each player's result in each tournament, from all that is reported of it, and their totals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import accumulate
from typing import TypeVar

from sidepot.history.formats.pokerstars.header import STARS
from sidepot.history.records.record import UNNAMED
from sidepot.history.seats import EPOCH
from sidepot.history.tournaments.report import Report

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TournamentResult:
    """One player's tournament, with all its entries. None is what no file says."""

    site: str
    id: str
    player: str
    name: str
    start: datetime | None
    unit: str
    """A currency's code, `play money`, or empty if it is not known."""
    buy_in: Decimal | None
    """All that was paid: every entry with its fee, and the rebuys and add-ons."""
    fee: Decimal
    entries: int
    rebuys: int
    add_ons: int
    place: int | None
    entrants: int | None
    prize: Decimal | None
    """All that was won, with the tickets and the bounties."""
    prize_unit: str
    tickets: Decimal
    bounties: Decimal
    """Those that the room gives apart."""

    @property
    def net(self) -> Decimal | None:
        if self.buy_in is None or self.prize is None or self.prize_unit != self.unit:
            return None
        return self.prize - self.buy_in


@dataclass(frozen=True, slots=True)
class Totals:
    """Of results in one unit. Only those with a known net are summed."""

    unit: str
    counted: Sequence[TournamentResult]
    unknown: int

    def sum(self, field: str) -> Decimal:
        return sum((getattr(each, field) for each in self.counted), Decimal(0))

    @property
    def roi(self) -> float | None:
        """The net as a part of the buy-ins."""
        return float(self.sum("net") / paid) if (paid := self.sum("buy_in")) else None

    @property
    def in_the_money(self) -> int:
        return sum((each.prize or 0) > each.bounties for each in self.counted)

    @property
    def curve(self) -> list[float]:
        """The net before the first tournament, and after each."""
        return [0, *map(float, accumulate(each.net or Decimal(0) for each in self.counted))]


def totals_of(results: Iterable[TournamentResult]) -> list[Totals]:
    """One for each unit, the commonest first."""
    units = defaultdict(list)
    for result in results:
        units[result.unit].append(result)
    return [
        Totals(unit, known := [r for r in own if r.net is not None], len(own) - len(known))
        for unit, own in sorted(units.items(), key=lambda each: (not each[0], -len(each[1])))
    ]


def results_of(reports: Iterable[Report], players: Iterable[str] = ()) -> list[TournamentResult]:
    """The oldest first: those of the named players, or else of whoever the files belong to."""
    wanted, events = {name.casefold() for name in players}, defaultdict(list)
    distinct = set(reports)
    ours = {each.id for each in distinct if each.site == UNNAMED and each.is_summary}
    for report in distinct:
        # A hand of ours without its event, as release 2 wrote it, names its format's site or none.
        site = UNNAMED if report.id in ours and report.site in ("", STARS) else report.site
        events[site, report.id].append(report._replace(site=site))
    results = [
        _result(own)
        for _, event in sorted(events.items())
        for name, own in _by_player(event)
        if (name.casefold() in wanted if wanted else any(each.is_hero for each in own))
    ]
    return sorted(results, key=lambda each: (each.start is None, each.start or EPOCH))


def _by_player(reports: Sequence[Report]) -> Iterator[tuple[str, list[Report]]]:
    """A summary that does not name its player goes with the tournament's hero."""
    hero = min((each.player for each in reports if each.is_hero and each.player), default="")
    players = defaultdict(list)
    for report in sorted(reports, key=lambda each: (each.time or 0, each.part, repr(each))):
        name = report.player or hero
        players[" ".join(name.split())].append(report._replace(player=name))
    yield from sorted(players.items())


def _result(reports: Sequence[Report]) -> TournamentResult:
    summaries = [each for each in reports if each.is_summary]
    hands = [each for each in reports if not each.is_summary]
    sources = [_from_summaries(summaries)] if summaries else []
    sources += [_from_hands(hands)] if hands else []
    # A summary is the better source, unless it was saved before the last entry ended.
    last = max(sources, key=lambda each: (each.entries, each.place is not None))
    if last.prize is None:
        last = next((s for s in sources if s.place == last.place and s.prize is not None), last)
    priced = next((each for each in sources if each.price is not None), last)
    bought = max(sources, key=lambda each: each.rebuys + each.add_ons)
    entries, bounties = max(s.entries for s in sources), max(s.bounties for s in sources)
    unit = _first(each.unit for each in [priced, *sources, *reports]) or ""
    time = _first(each.time for each in [*summaries, *hands])
    cost = None
    if priced.price is not None and bought.extras is not None:
        cost = _from_cents(priced.price * entries + bought.extras)
    return TournamentResult(
        site=last.site,
        id=last.id,
        player=last.player,
        name=_first(each.name for each in [*summaries, *hands]) or "",
        start=None if time is None else EPOCH + timedelta(seconds=time),
        unit=unit,
        buy_in=cost,
        fee=_from_cents(priced.fee * entries),
        entries=entries,
        rebuys=bought.rebuys,
        add_ons=bought.add_ons,
        place=last.place,
        entrants=max((each.entrants or 0 for each in reports), default=0) or None,
        prize=None if last.prize is None else _from_cents(last.prize + bounties),
        prize_unit=last.prize_unit or unit,
        tickets=_from_cents(last.ticket),
        bounties=_from_cents(bounties),
    )


def _from_summaries(summaries: Sequence[Report]) -> Report:
    """The fullest copy, or the sum of the entries where each has a summary."""
    if not (entries := _parts(summaries)):
        return max(summaries, key=_fullness)
    # The field only grows, and a later entry cannot go out before an earlier one.
    entries.sort(key=lambda each: (each.entrants or 0, -(each.place or 0)))
    return _summed(entries[-1], entries, entries)._replace(entries=len(entries))


def _from_hands(hands: Sequence[Report]) -> Report:
    told = sorted(_parts(hands), key=lambda each: each.time or 0)
    ends = [each for each in told if each.place]
    if ends and ends[-1].part == "session":
        return ends[-1]
    plays_on = not ends or (hands[-1].time or 0) > (ends[-1].time or 0)
    last = hands[-1]._replace(place=None, prize=None) if plays_on else ends[-1]
    return _summed(last, [*ends, last] if plays_on else ends, told)._replace(
        entries=len(ends) + plays_on
    )


def _parts(reports: Sequence[Report]) -> list[Report]:
    """The fullest copy of each."""
    return list({each.part: each for each in sorted(reports, key=_fullness) if each.part}.values())


def _fullness(report: Report) -> tuple[int, ...]:
    known = report.place is not None, report.prize is not None, report.price is not None
    bought = report.rebuys + report.add_ons
    return report.entries, *known, report.prize or 0, report.bounties, bought, -(report.place or 0)


def _summed(last: Report, entries: Sequence[Report], parts: Sequence[Report]) -> Report:
    return last._replace(
        prize=_sum([each.prize for each in entries]),
        prize_unit=_first(each.prize_unit for each in entries) or "",
        ticket=sum(each.ticket for each in entries),
        bounties=sum(each.bounties for each in parts),
        rebuys=sum(each.rebuys for each in parts),
        add_ons=sum(each.add_ons for each in parts),
        extras=_sum([each.extras for each in parts]),
    )


def _sum(amounts: Sequence[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))


def _first(values: Iterable[T]) -> T | None:
    return next(filter(None, values), None)


def _from_cents(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
