"""Reading PHH into records."""

import re
from functools import lru_cache, partial
from typing import Any, Final

from sidepot.errors import SidepotError
from sidepot.history.formats.phh import fields as phh
from sidepot.history.formats.phh.actions import read_action
from sidepot.history.formats.phh.fields import FieldError, Number, wrong
from sidepot.history.formats.phh.stakes import Stakes, bet_fields, setup_of
from sidepot.history.formats.phh.toml import fields_of, line_of_action, line_of_field
from sidepot.history.formats.phh.user_fields import setup_with_terms, side_payments
from sidepot.history.records.entry import Entry, OtherGame, UnreadableError, no_game
from sidepot.history.records.money import MAX_DECIMALS, decimals_in, to_figure, to_units
from sidepot.history.records.record import UNKNOWN_STACK, Figure, Record, Step
from sidepot.language.phrase import Phrase
from sidepot.rules.house import PRESETS, Rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit

_VARIANTS: Final = {"NT": NoLimit.name, "PT": PotLimit.name, "FT": FixedLimit.name}
_ONLINE: Final = re.compile(
    r"stars|full ?tilt|ipoker|party ?poker|absolute|ongame|gg ?(poker|network)|poker ?now|888"
    r"|winamax|unibet|ignition|bovada|americas cardroom|wpn|online|\.(com|net)\b",
    re.IGNORECASE,
)
_PLAYED: Final = phh.OURS | {
    "variant", "ante_trimming_status", "antes", "blinds_or_straddles", "min_bet", "small_bet",
    "big_bet", "starting_stacks", "actions", "players", "hand", "venue", "finishing_stacks",
    "winnings",
}  # fmt: skip
"""All other fields are a record's details."""


def read_hand(text: str, line: int) -> Entry:
    try:
        return _entry(fields_of(text), text, line)
    except FieldError as error:
        return UnreadableError(error.cause, line + line_of_field(text, error.field) - 1)
    except UnreadableError as error:
        return UnreadableError(error.cause, line + error.line - 1)
    except SidepotError as error:
        return no_game(error, line)


def _entry(fields: dict[str, Any], text: str, line: int) -> Entry:
    variant, id = fields.get("variant"), str(fields.get("hand", ""))
    if not isinstance(variant, str) or not variant:
        raise wrong(fields, "variant", Phrase('a code such as "NT"'))
    if (structure := _VARIANTS.get(variant.upper())) is None:
        return OtherGame(variant, line, id)
    if structure == NoLimit.name and fields.get(phh.STRUCTURE) == PotLimit.name:
        structure = PotLimit.name

    listed = fields.get("starting_stacks")
    if type(listed) is not list or not 2 <= len(listed) <= MAX_SEATS:
        raise wrong(fields, "starting_stacks", Phrase("a list of 2 to 10 stacks"))
    seats = len(listed)
    stacks = phh.amounts(fields, "starting_stacks", seats, unknown=True)
    stakes = _stakes(fields, structure, seats)
    steps, runouts = _steps(fields, text)
    site = str(fields.get("venue", ""))
    currency = str(fields.get("currency_symbol") or fields.get("currency", ""))

    money = [*stacks, *stakes.antes, *stakes.blinds, *stakes.bet_sizes]
    money += [hint for hint in (stakes.dead_small_blind, stakes.ante) if hint is not None]
    money += [step.amount for step in steps if step.amount]
    is_whole = phh.are_all(int, money)
    decimals = _decimals(fields, [] if is_whole else money, bool(currency) and _is_online(site))
    unknown: frozenset[int] = frozenset()
    if decimals or not is_whole:
        unknown = frozenset(seat for seat, stack in enumerate(stacks) if stack is None)
        stacks = tuple(UNKNOWN_STACK if n is None else to_units(n, decimals) for n in stacks)
        stakes = _scaled(stakes, decimals)
        steps = tuple(_scaled_step(step, decimals) for step in steps)

    winnings = _figures(fields, "winnings", seats, decimals)
    finishing = _figures(fields, "finishing_stacks", seats, decimals)
    if finishing and unknown:
        finishing = tuple(None if seat in unknown else end for seat, end in enumerate(finishing))
    if phh.TERMS in fields:
        setup = setup_with_terms(fields, stakes, stacks, _rules(fields, site, 1))
        if setup.boards > 1:
            steps = _side_by_side(steps, phh.strings(fields, "actions"), setup.boards)
        elif runouts > setup.rules.runouts:
            setup = setup._replace(rules=setup.rules.replace(runouts=runouts))
    else:
        setup = setup_of(stakes, stacks, _rules(fields, site, runouts))
    return Record(
        setup,
        steps,
        _names(fields, seats),
        id,
        site,
        decimals,
        currency,
        runouts,
        unknown,
        finishing,
        winnings if winnings and any(winnings) else None,  # all zeros stands for unknown
        {name: value for name, value in fields.items() if name not in _PLAYED},
        line,
        str(fields.get(phh.TOURNAMENT, "")),
        hero - 1 if type(hero := fields.get(phh.HERO)) is int and 0 < hero <= seats else None,
        side_payments(fields, seats) if phh.PAYMENTS in fields else (),
        partial(line_of_action, text, line),
    )


def _stakes(fields: dict[str, Any], structure: str, seats: int) -> Stakes:
    """With amounts as the file has them."""
    sizes: Any = tuple([phh.amount(fields, name) for name in bet_fields(structure)])
    small: Any = phh.amount_if_given(fields, phh.DEAD_SMALL_BLIND)
    ante: Any = phh.amount_if_given(fields, phh.ANTE)
    antes = phh.amounts(fields, "antes", seats)
    blinds = phh.amounts(fields, "blinds_or_straddles", seats, negative=True)
    return Stakes(structure, antes, blinds, sizes, small, ante)


def _scaled_step(step: Step, decimals: int) -> Step:
    if step.kind != "raise_to":
        return step
    return Step(step.kind, step.seat, to_units(step.amount, decimals), comment=step.comment)


def _scaled(stakes: Stakes, decimals: int) -> Stakes:
    def scale(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(scale, value))
        return None if value is None else to_units(value, decimals)

    return Stakes(stakes.structure, *map(scale, stakes[1:]))


def _steps(fields: dict[str, Any], text: str) -> tuple[tuple[Step, ...], int]:
    """The steps, those of further boards last, and the number of boards."""
    written, further = phh.strings(fields, "actions"), []
    if phh.BOARDS in fields:
        further = phh.strings(fields, phh.BOARDS)
        written = written + [f"d db {cards}" for board in further for cards in board.split()]
    steps: list[Step] = []
    try:
        for action in written:
            steps.append(read_action(action))
    except UnreadableError as error:
        raise UnreadableError(error.cause, line_of_action(text, 1, len(steps))) from None
    return tuple(steps), 1 + len(further)


def _side_by_side(steps: tuple[Step, ...], written: list[str], boards: int) -> tuple[Step, ...]:
    """Put the further boards' cards straight after the first board's, street by street."""
    further = steps[len(written) :]
    streets, street = -(-len(further) // (boards - 1)), 0
    dealt: list[Step] = []
    for step in steps[: len(written)]:
        dealt.append(step)
        if step.kind == "board" and street < streets:
            dealt += further[street::streets]
            street += 1
    return tuple(dealt)


def _decimals(fields: dict[str, Any], money: list[Number | None], is_cash: bool) -> int:
    """The size of a chip decides where an odd one goes. Money is played to the cent."""
    stated = fields.get(phh.DECIMALS)
    if stated is not None and (type(stated) is not int or not 0 <= stated <= MAX_DECIMALS):
        raise wrong(fields, phh.DECIMALS, Phrase("from 0 to 8"))
    needed = max(map(decimals_in, filter(None, money)), default=0) if money else 0
    return max(needed, 2 if needed or is_cash else 0) if stated is None else max(needed, stated)


def _figures(
    fields: dict[str, Any], name: str, seats: int, decimals: int
) -> tuple[Any, ...] | None:
    if name not in fields:
        return None
    numbers = phh.amounts(fields, name, seats, unknown=name != "winnings")
    if not decimals and phh.are_all(int, numbers):
        return numbers
    figures: list[Figure | None] = [None if n is None else to_figure(n, decimals) for n in numbers]
    return tuple(figures)


def _names(fields: dict[str, Any], seats: int) -> tuple[str, ...]:
    names = phh.strings(fields, "players") if "players" in fields else []
    if len(names) not in (0, seats):
        raise wrong(fields, "players", Phrase("a list of {seats} names")(seats=seats))
    return tuple(names)


def _is_online(site: str) -> bool:
    return bool(site and _ONLINE.search(site))


def _rules(fields: dict[str, Any], site: str, runouts: int) -> Rules:
    """The rules stored in the file, else those of its site, else `tda`."""
    trimmed = fields.get("ante_trimming_status", False)
    if type(trimmed) is not bool:
        raise wrong(fields, "ante_trimming_status", Phrase("true or false"))
    preset = "online" if _is_online(site) else "wsop" if "wsop" in site.lower() else "tda"
    rules = _preset(preset, trimmed)
    if phh.RULES in fields:
        stored = fields[phh.RULES]
        if not isinstance(stored, dict):
            raise wrong(fields, phh.RULES, Phrase("a table of house rules"))
        rules = _preset("tda", trimmed).replace(**stored)
    return rules.replace(runouts=runouts) if runouts > rules.runouts else rules


@lru_cache
def _preset(name: str, trim_antes: bool) -> Rules:
    return PRESETS[name].replace(trim_antes=trim_antes)
