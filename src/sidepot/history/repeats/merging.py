"""Making one hand of its copies: the best of them, with the cards and heroes of the rest."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, Final, NamedTuple, cast

from sidepot.game.dealer import Held
from sidepot.game.hand import Hand
from sidepot.history.files.parts import Part
from sidepot.history.records.event import TournamentEvent, event_of
from sidepot.history.records.record import Record
from sidepot.history.referee.audit import Audit, audit_entry
from sidepot.rules.house import Rules

_OWN_ID_DIGITS: Final = 17
"""Of the ids that `convert` makes up. No room's have as many."""


class _Copy(NamedTuple):
    part: Part
    audit: Audit
    record: Record
    added: int


def merged(parts: Sequence[Part], rules: Rules | None = None, added: Sequence[int] = ()) -> Audit:
    """The same in whatever order they are given.

    `added` tells when each came, if not all at once: a later copy of the same export corrects it.
    """
    audits = [audit_entry(part.read(), rules, part.file) for part in parts]
    copies = [
        _Copy(part, audit, audit.record, time)
        for part, audit, time in zip(parts, audits, added or [0] * len(parts), strict=True)
        if audit.record
    ]
    if len(parts) == 1 or not copies:
        return audits[0]
    texts = sorted({_text(copy) for copy in copies if copy.audit.ok})
    cut_off = {text for text, longer in pairwise(texts) if text and longer.startswith(text)}
    first = min(copy.added for copy in copies)
    later = [c for c in copies if c.added > first and c.audit.ok and _text(c) not in cut_off]
    best, *others = sorted(copies, key=lambda copy: _preference(copy, cut_off, later), reverse=True)
    audit = best.audit
    for other in others:
        audit = _with_cards_of(audit, other.audit, rules)
    return audit


def _preference(copy: _Copy, cut_off: set[str], later: Sequence[_Copy]) -> tuple[Any, ...]:
    record, audit = copy.record, copy.audit
    event = event_of(record) or TournamentEvent()
    return (
        audit.ok,
        _text(copy) not in cut_off,
        not any(_corrects(other, copy) for other in later),
        (event.entries, event.place is not None, event.bounties, event.add_ons),  # a later download
        not (len(record.id) == _OWN_ID_DIGITS and record.id.isdigit()),
        # Another player's file may be cut off within the winnings, which then read as less.
        Fraction(sum(record.payouts or ()), 10**record.decimals),
        _legibility(copy),
        record._statement is not None,
        len(record.side_payments),
        len(record.steps),
        record.hero is not None,
        repr(replace(record, line=0)),  # any choice will do, but always the same one
    )


def _text(copy: _Copy) -> str:
    return copy.part.content.strip() if isinstance(copy.part.content, str) else ""


def _corrects(new: _Copy, old: _Copy) -> bool:
    ours, theirs = new.record, old.record
    return (
        new.added > old.added
        and (new.part.format, ours.site, ours.id) == (old.part.format, theirs.site, theirs.id)
        and (ours.hero == theirs.hero or _heros_cards(new) == _heros_cards(old))
        and _legibility(new) >= _legibility(old)
    )


def _heros_cards(copy: _Copy) -> Held | None:
    hero = copy.record.hero
    return None if hero is None else cast(Hand, copy.audit.hand).hole_cards[hero]


def _legibility(copy: _Copy) -> tuple[int, bool]:
    names = "".join(copy.record.names)
    return -names.count("\ufffd"), names.isascii() or not copy.part.is_guessed


def _with_cards_of(audit: Audit, other: Audit, rules: Rules | None) -> Audit:
    """Unchanged, if the other's cards do not fit this hand."""
    record, theirs = cast(Record, audit.record), cast(Record, other.record)
    if not (seats := _same_seats(record, theirs)):
        return audit
    known, told = cast(Hand, audit.hand).hole_cards, cast(Hand, other.hand).hole_cards
    more = {
        seat: cards
        for seat, their_seat in enumerate(seats)
        if (cards := _joined(known[seat], told[their_seat])) != known[seat]
    }
    heroes = record.other_heroes | {seat for seat, same in enumerate(seats) if same == theirs.hero}
    hero = min(heroes, default=None) if record.hero is None else record.hero
    steps = tuple(
        step._replace(cards=more[step.seat]) if step.kind == "hole" and step.seat in more else step
        for step in record.steps
    )
    record = replace(record, steps=steps, hero=hero, other_heroes=heroes - {hero})
    if not more:
        return replace(audit, record=record)
    again = audit_entry(record, rules, audit.file)
    return again if _outcome(again) == _outcome(audit) else audit


def _outcome(audit: Audit) -> object:
    return audit.problem and audit.problem.kind, audit.net


def _same_seats(record: Record, theirs: Record) -> Sequence[int]:
    """For each seat, the same player's in the other record. Empty if that cannot be told."""
    names, seats = record.names, range(len(record.setup.stacks))
    if len(set(names)) == len(seats) and sorted(names) == sorted(theirs.names):
        return [theirs.names.index(name) for name in names]
    # Names may be garbled, and some rooms give each export other ones.
    return seats if _depths(record) == _depths(theirs) else ()


def _depths(record: Record) -> list[Fraction]:
    return [Fraction(stack, record.setup.structure.big_blind) for stack in record.setup.stacks]


def _joined(ours: Held, theirs: Held) -> Held:
    more = [card for card in theirs if card is not None and card not in ours]
    if len(more) > ours.count(None):
        return ours
    return tuple(more.pop(0) if card is None and more else card for card in ours)
