"""Writing records as PHH."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from datetime import date, time
from typing import Any, Final

from sidepot.cards import format_cards
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD_SIZES
from sidepot.game.view import View
from sidepot.history.formats.paid_hand import as_dealt
from sidepot.history.formats.phh import fields as phh
from sidepot.history.formats.phh.actions import write_action
from sidepot.history.formats.phh.stakes import stakes_of
from sidepot.history.formats.phh.terms import terms_of
from sidepot.history.records.from_hand import record_of
from sidepot.history.records.money import from_units
from sidepot.history.records.record import Figure, Record, Step
from sidepot.history.referee.audit import audit
from sidepot.rules.structures import FixedLimit, PotLimit

_BARE_KEY: Final = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPED: Final = re.compile(r'["\\\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]')


def to_phh(hand: Record | Hand | View) -> str:
    """One hand, as the text of a `.phh` file."""
    record = hand if isinstance(hand, Record) else record_of(hand)
    if record.statement is not None and (found := audit(record)).ok:
        record = as_dealt(found)
    return "".join(f"{_pair(name, value)}\n" for name, value in _fields(record).items())


def to_phhs(hands: Iterable[Record | Hand | View], *, first: int = 1) -> Iterator[str]:
    """Each hand as a numbered table of a `.phhs` file: `file.writelines(to_phhs(hands))`."""
    for number, hand in enumerate(hands, first):
        yield f"[{number}]\n{to_phh(hand)}\n"


def _fields(record: Record) -> dict[str, Any]:
    def money(units: Figure | None) -> int | float | None:
        return None if units is None else from_units(units, record.decimals)

    def by_seat(figures: Iterable[Figure | None] | None) -> list[int | float | None] | None:
        return None if figures is None else [math.inf if n is None else money(n) for n in figures]

    setup = record.setup
    stakes = stakes_of(setup)
    fixed = stakes.structure == FixedLimit.name
    actions, further_boards = _split_boards(record)
    stacks = [None if seat in record.unknown_stacks else n for seat, n in enumerate(setup.stacks)]
    fields = {
        "variant": "FT" if fixed else "NT",
        # Other programs would trim dead money too, and hand it back.
        "ante_trimming_status": setup.rules.trim_antes and len(set(stakes.antes)) == 1,
        "antes": by_seat(stakes.antes),
        "blinds_or_straddles": by_seat(stakes.blinds),
        **dict(
            zip(
                ("small_bet", "big_bet") if fixed else ("min_bet",),
                map(money, stakes.bet_sizes),
                strict=True,
            )
        ),
        "starting_stacks": by_seat(stacks),
        "actions": [write_action(action, record.decimals) for action in actions],
        "venue": record.site or None,
        "hand": int(record.id)
        if re.fullmatch("0|[1-9][0-9]{0,17}", record.id)
        else record.id or None,
        "players": record.names or None,
        **record.details,
        "finishing_stacks": by_seat(record.finishing_stacks),
        "winnings": by_seat(record.winnings),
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
        return list(record.actions), []
    if (boards := record.setup.boards) > 1:
        places = [at for at, action in enumerate(record.actions) if action.kind == "board"]
        moved = set(places) - set(places[::boards])
        cards = [format_cards(record.actions[at].cards) for at in places]
        kept = [action for at, action in enumerate(record.actions) if at not in moved]
        return kept, [" ".join(cards[run::boards]) for run in range(1, record.runouts)]
    kept, further = [], []
    dealt = 0
    for action in record.actions:
        if action.kind == "board" and dealt >= BOARD_SIZES[-1]:
            further.append(format_cards(action.cards))
        else:
            dealt += len(action.cards) if action.kind == "board" else 0
            kept.append(action)
    deals = max(1, -(-len(further) // (record.runouts - 1)))
    return kept, [" ".join(further[run * deals :][:deals]) for run in range(record.runouts - 1)]


def _pair(name: str, value: Any) -> str:
    return f"{name if _BARE_KEY.fullmatch(name) else _toml(name)} = {_toml(value)}"


def _toml(value: Any) -> str:
    """A value on one line. TOML libraries give a table a header, which a `.phhs` would misplace."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return "{" + ", ".join(_pair(*pair) for pair in value.items() if pair[1] is not None) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return '"' + _ESCAPED.sub(_escape, str(value)) + '"'


def _escape(found: re.Match[str]) -> str:
    return "\ufffd" if "\ud800" <= found[0] <= "\udfff" else f"\\u{ord(found[0]):04X}"
