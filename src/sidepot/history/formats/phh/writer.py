"""Writing records as PHH."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any, cast

from sidepot.cards import format_cards
from sidepot.game.layout import BOARD_SIZES
from sidepot.history.formats.phh import fields as phh
from sidepot.history.formats.phh.actions import write_action
from sidepot.history.formats.phh.stakes import bet_fields, stakes_of
from sidepot.history.formats.phh.toml import pair
from sidepot.history.formats.phh.user_fields import terms_of
from sidepot.history.formats.writing import (
    HOUSE_MONEY,
    ONLY_SIDEPOT_READS,
    Export,
    Writable,
    record_in,
)
from sidepot.history.records.from_hand import record_of
from sidepot.history.records.money import from_units
from sidepot.history.records.record import Figure, Record, Step
from sidepot.history.referee.audit import Audit, audit
from sidepot.history.referee.payouts import stacks_after
from sidepot.language.phrase import Fact, Phrase
from sidepot.rules.structures import FixedLimit, PotLimit


def to_phh(hand: Writable) -> str:
    """One hand, finished or not, as the text of a `.phh` file."""
    return "".join(f"{pair(name, value)}\n" for name, value in _fields(_as_dealt(hand)).items())


def to_phhs(hands: Iterable[Writable], *, first: int = 1) -> Iterator[str]:
    """Each hand as a numbered table of a `.phhs` file: `file.writelines(to_phhs(hands))`."""
    for number, hand in enumerate(hands, first):
        yield as_table(to_phh(hand), number)


def as_table(text: str, number: int) -> str:
    return f"[{number}]\n{text}\n"


def export(found: Audit) -> Export:
    record = cast(Record, found.record)
    setup = record.setup
    kept = [
        (isinstance(setup.structure, PotLimit), Phrase("pot-limit")),
        (record.runouts > 1, Phrase("further boards")),
        (setup.cap, Phrase("the cap")),
        (setup.bomb_pot, Phrase("the bomb pot")),
        (setup.reverse_blinds, Phrase("reversed blinds")),
        (setup.house_money, HOUSE_MONEY),
        (found.side_payments, Phrase("payments outside the pot")),
    ]
    losses: list[Fact] = [ONLY_SIDEPOT_READS(what=what) for holds, what in kept if holds]
    if setup.posts:
        losses.append(
            Phrase("a newcomer's post: written as a negative blind, as PokerKit reads it")
        )
    return Export(to_phh(found), found.net or (), losses)


def _as_dealt(hand: Writable) -> Record:
    """A room's sound record is given in the engine's own steps, without the room's habits."""
    record = record_in(hand)
    found = hand if isinstance(hand, Audit) else audit(record) if record._statement else None
    if found is None or found.hand is None:
        return record
    result, payouts = found.hand.result, found.payouts
    record = replace(record, setup=found.hand.setup)  # an audit may be under other rules
    if record._statement is None or result is None or payouts is None:
        return record
    return replace(
        record,
        steps=record_of(found.hand).steps,
        finishing_stacks=stacks_after(result, payouts),
        payouts=payouts,
        side_payments=found.side_payments,
    )


def _fields(record: Record) -> dict[str, Any]:
    def money(units: Figure | None) -> int | float | None:
        return None if units is None else from_units(units, record.decimals)

    def by_seat(figures: Iterable[Figure | None] | None) -> list[int | float | None] | None:
        return None if figures is None else [math.inf if n is None else money(n) for n in figures]

    setup = record.setup
    stakes = stakes_of(setup)
    is_number = re.fullmatch("0|[1-9][0-9]{0,17}", record.id)
    steps, further_boards = _split_boards(record)
    stacks = [None if seat in record.unknown_stacks else n for seat, n in enumerate(setup.stacks)]
    fields = {
        "variant": "FT" if stakes.structure == FixedLimit.name else "NT",
        # Other programs would trim dead money too, and hand it back.
        "ante_trimming_status": setup.rules.trim_antes and len(set(stakes.antes)) == 1,
        "antes": by_seat(stakes.antes),
        "blinds_or_straddles": by_seat(stakes.blinds),
        **dict(zip(bet_fields(stakes.structure), map(money, stakes.bet_sizes), strict=True)),
        "starting_stacks": by_seat(stacks),
        "actions": [write_action(step, record.decimals) for step in steps],
        "venue": record.site or None,
        "hand": int(record.id) if is_number else record.id or None,
        "players": record.names or None,
        **record.details,
        "finishing_stacks": by_seat(record.finishing_stacks),
        "winnings": by_seat(record.payouts),
        phh.STRUCTURE: stakes.structure if stakes.structure == PotLimit.name else None,
        phh.DEAD_SMALL_BLIND: money(stakes.dead_small_blind),
        phh.ANTE: money(stakes.ante),
        phh.DECIMALS: record.decimals if record.decimals or record.currency else None,
        phh.BOARDS: further_boards or None,
        phh.TOURNAMENT: record.tournament or None,
        phh.HERO: None if record.hero is None else record.hero + 1,
        phh.PAYMENTS: [(seat + 1, *paid) for seat, *paid in record.side_payments] or None,
        phh.TERMS: terms_of(setup) or None,
        phh.RULES: asdict(setup.rules),
    }
    if record.currency and not fields.keys() & {"currency", "currency_symbol"}:
        fields["currency" if record.currency.isalpha() else "currency_symbol"] = record.currency
    return {name: value for name, value in fields.items() if value is not None}


def _split_boards(record: Record) -> tuple[list[Step], list[str]]:
    """PHH has room for one board. The deals of each further one become a string."""
    if record.runouts == 1:
        return list(record.steps), []
    if (boards := record.setup.boards) > 1:
        places = [at for at, step in enumerate(record.steps) if step.kind == "board"]
        moved = set(places) - set(places[::boards])
        cards = [format_cards(record.steps[at].cards) for at in places]
        kept = [step for at, step in enumerate(record.steps) if at not in moved]
        return kept, [" ".join(cards[run::boards]) for run in range(1, record.runouts)]
    kept, further = [], []
    dealt = 0
    for step in record.steps:
        if step.kind == "board" and dealt >= BOARD_SIZES[-1]:
            further.append(format_cards(step.cards))
        else:
            dealt += len(step.cards) if step.kind == "board" else 0
            kept.append(step)
    deals = max(1, -(-len(further) // (record.runouts - 1)))
    return kept, [" ".join(further[run * deals :][:deals]) for run in range(record.runouts - 1)]
