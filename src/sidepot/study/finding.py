"""Picking hands out of files: the seats that pass the filters, each hand once, in order."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from sidepot.history.files.parts import FAULT, PASSED_OVER, Part, parts_in
from sidepot.history.files.sources import PathLike
from sidepot.history.files.text import check_encoding
from sidepot.history.records.entry import Entry
from sidepot.history.records.record import Record
from sidepot.history.referee.audit import Audit, audit_entry, chosen_rules
from sidepot.history.repeats import Mark, Repeats, mark_of
from sidepot.history.seats import Seat, seats_of
from sidepot.rules.house import Rules
from sidepot.study.filters import Filters, bare_id, read_filters


class Match(NamedTuple):
    """A hand that passed the filters. It is small, to be sent between processes."""

    mark: Mark
    seats: list[Seat]
    """Those that passed, the first in the filters' order first."""
    extra: Any = None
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

    def audited(part: Part) -> Audit:
        return audit_entry(part.read(), chosen, part.file)

    matches = (match_of(audited(part), wanted, part) for part in parts)
    return (
        Found(audited(match.extra), tuple(seat.seat for seat in match.seats))
        for match in in_order(filter(None, matches), wanted, Repeats())
    )


def audits_with_id(
    paths: Iterable[PathLike], id: str, rules: Rules | str | None, encoding: str | None
) -> Iterator[Audit]:
    """Sound or not, and with their repeats. With no id, all hands."""
    chosen = chosen_rules(rules)
    for part in with_id(parts_in(paths, encoding=check_encoding(encoding)), id):
        if part.format != PASSED_OVER:
            yield audit_entry(part.read(), chosen, part.file)


def match_of(
    audit: Audit, filters: Filters, extra: Any = None, *, everyone: bool = False
) -> Match | None:
    """Unless players are named or `everyone` is asked for, a history's own seat is alone tested."""
    seats = seats_of(audit)
    if not filters.players and not everyone:
        seats = [seat for seat in seats if seat.is_hero] or seats
    if not (seats := filters.passing(seats)):
        return None
    return Match(mark_of(audit), sorted(seats, key=filters.rank) if filters.order else seats, extra)


def in_order(matches: Iterable[Match], filters: Filters, repeats: Repeats) -> Iterator[Match]:
    """Without repeats, sorted and limited. Only an order with no limit holds them all."""
    new = (match for match in matches if repeats.is_new(match.mark))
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
    number = entry.details.get("_number") if isinstance(entry, Record) else None
    return entry.id.casefold(), bare_id(entry.id), str(number or entry.id)
