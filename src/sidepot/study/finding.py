"""Picking hands out of files: the seats that pass the filters, each hand once, in order."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from sidepot.history.files.parts import FAULT, PASSED_OVER, Part, parts_in
from sidepot.history.files.sources import PathLike
from sidepot.history.files.text import check_encoding
from sidepot.history.records.entry import Entry
from sidepot.history.records.record import NUMBER, Record
from sidepot.history.referee.audit import Audit, audit_entry, chosen_rules
from sidepot.history.repeats.distinct import Copies, Distinct
from sidepot.history.repeats.merging import merged
from sidepot.history.seats import Seat, seats_of
from sidepot.rules.house import Rules
from sidepot.study.filters import Filters, bare_id, read_filters

Passed: TypeAlias = tuple[list[Seat], Any]
"""A hand's seats that passed the filters, and what the caller keeps with them."""


class Match(NamedTuple):
    """A hand that passed the filters."""

    copies: Copies
    seats: list[Seat]
    """Those that passed, the first in the filters' order first."""
    extra: Any
    """What the caller keeps with it."""


class Found(NamedTuple):
    audit: Audit
    seats: tuple[int, ...]
    """Those that passed the filters."""


def find(
    *paths: PathLike,
    rules: Rules | str | None = None,
    encoding: str | None = None,
    **filters: Any,
) -> Iterator[Found]:
    """The sound hands that pass, each once: `find("exports", position="BTN", sort="loss")`.

    The filters are those of the commands. Without `player` they test the seat whose history it
    is, or else every seat.
    """
    wanted, chosen = read_filters(filters), chosen_rules(rules)
    parts = with_id(parts_in(paths, encoding=check_encoding(encoding)), wanted.hand)

    def found() -> Iterator[Found]:
        hands = distinct_passing(wanted, chosen)
        hands.add_audits(_audited(hands.worth_reading(parts), chosen))
        for copies, seats, _ in in_order(hands, wanted):
            yield Found(merged(copies, chosen), tuple(seat.seat for seat in seats))

    return found()


def audits_with_id(
    paths: Iterable[PathLike], id: str, rules: Rules | str | None, encoding: str | None
) -> Iterator[Audit]:
    """Each once, sound or not. With no id, all hands."""
    chosen = chosen_rules(rules)
    hands = Distinct(bool, chosen)
    parts = with_id(parts_in(paths, encoding=check_encoding(encoding)), id)
    hands.add_audits(_audited(parts, chosen))
    return (merged(copies, chosen) for copies, _ in hands)


def distinct_passing(
    filters: Filters,
    rules: Rules | None,
    workers: int | None = 1,
    extra_of: Callable[[Audit], Any] | None = None,
    *,
    everyone: bool = False,
) -> Distinct[Passed]:
    work = partial(_passing, filters, extra_of, everyone)
    return Distinct(work, rules, workers, None if filters.order else filters.limit)


def passing_seats(audit: Audit, filters: Filters, *, everyone: bool = False) -> list[Seat]:
    """Unless players are named or `everyone` is asked for, only a history's own seat is tested."""
    seats = seats_of(audit)
    if not filters.players and not everyone:
        seats = [seat for seat in seats if seat.is_hero] or seats
    return filters.passing(seats)


def _passing(
    filters: Filters, extra_of: Callable[[Audit], Any] | None, everyone: bool, audit: Audit
) -> Passed | None:
    if not (seats := passing_seats(audit, filters, everyone=everyone)):
        return None
    return sorted(seats, key=filters.rank) if filters.order else seats, extra_of and extra_of(audit)


def _audited(parts: Iterable[Part], rules: Rules | None) -> Iterator[tuple[Part, Audit]]:
    for part in parts:
        if part.format != PASSED_OVER:
            yield part, audit_entry(part.read(), rules, part.file)


def in_order(hands: Distinct[Passed], filters: Filters) -> Iterator[Match]:
    """Sorted and limited. Only an order with no limit holds them all."""
    new = (Match(copies, seats, extra) for copies, (seats, extra) in hands)
    if filters.order is None:
        return islice(new, filters.limit)

    def rank(match: Match) -> float:
        return filters.rank(match.seats[0])

    limit = filters.limit
    return iter(heapq.nsmallest(limit, new, rank) if limit else sorted(new, key=rank))


def with_id(parts: Iterable[Part], id: str) -> Iterator[Part]:
    """The hands with this id, and the files that cannot be searched. With no id, all parts."""
    if not id:
        yield from parts
        return
    digits = bare_id(id)
    for part in parts:
        if part.format == FAULT:
            yield part
        elif part.format != PASSED_OVER:
            is_ruled_out = isinstance(part.content, str) and digits not in part.content
            if not (digits.isdigit() and is_ruled_out) and id.casefold() in _ids(part.read()):
                yield part


def _ids(entry: Entry) -> tuple[str, ...]:
    # A PokerNow hand has a number in its game as well as an id.
    number = entry.details.get(NUMBER) if isinstance(entry, Record) else None
    return entry.id.casefold(), bare_id(entry.id), str(number or entry.id)
