"""The flags that describe a table before the flop. Without --blinds, amounts are in big blinds."""

from collections.abc import Sequence
from math import inf, isclose
from typing import Annotated, Final, NamedTuple

from sidepot.cli.options import (
    DEEPEST_LIKELY,
    USUAL_DEPTH,
    USUAL_SEATS,
    amount_from,
    amounts_from,
    bad_flag,
    check_blinds,
    flag,
    prizes_from,
    rake_percent_from,
    refuse_if_one_or_two,
    stack_of_each_seat,
    structure_named,
)
from sidepot.cli.terminal import UsageError
from sidepot.errors import SetupError
from sidepot.game.setup import Setup, make_setup
from sidepot.language.phrase import Phrase, either
from sidepot.rules.blinds import straddle_size
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.house import Rules, house_rules
from sidepot.words.positions import position_names, seat_named

STACKS: Final = Phrase(
    "One stack for all, or each seat's from the button's left: 8,12.5,20. "
    "Without --blinds, they are in big blinds."
)
OTHER_STACKS: Final = Phrase("The stacks at the tournament's other tables.")
_BLINDS: Final = Phrase("The small and the big blind; by default 0.5/1.")
_BIG_BLIND_ANTE: Final = Phrase("An ante that the big blind pays for all.")
_STRADDLES: Final = Phrase("How many straddles there are, or who posts them: BTN.")
_RAKE: Final = Phrase("The part of each pot that is raked: 5%.")
_PRIZES: Final = Phrase("Solve by ICM for the prizes still to be won: 50,30,20.")
_BOUNTIES: Final = Phrase(
    "What a knockout pays, in the prizes' units: one for all, or each seat's."
)

Blinds = Annotated[str | None, flag("--blinds", _BLINDS, "S/B")]
Ante = Annotated[str | None, flag("--ante", Phrase("Each player's ante."), "CHIPS")]
BigBlindAnte = Annotated[str | None, flag("--big-blind-ante", _BIG_BLIND_ANTE, "CHIPS")]
Straddles = Annotated[str | None, flag("--straddles", _STRADDLES, "N|NAMES")]
Rake = Annotated[str | None, flag("--rake", _RAKE, "PART")]
RakeCap = Annotated[str | None, flag("--rake-cap", Phrase("The most rake."), "CHIPS")]
Prizes = Annotated[str | None, flag("--prizes", _PRIZES, "PRIZES")]
Bounties = Annotated[str | None, flag("--bounties", _BOUNTIES, "PRIZES")]

# The rulebook counts whole chips, so small amounts are given to it in parts.
_LEAST_BLIND: Final = 100
_FINEST_BLIND: Final = 1000
LARGEST_OTHER: Final = 100
"""A stack at another table that someone might mean, in this table's largest."""


class TypedTable(NamedTuple):
    """What `TableFlags` say, in whole chips."""

    setup: Setup
    unit: int
    """The chips in an amount that was typed as 1."""
    prizes: list[float]
    other_stacks: list[int]
    bounties: list[float]
    """In the prizes' units, or without prizes in chips."""


class TableFlags(NamedTuple):
    """As they were typed."""

    seats: int | None = None
    stacks: str | None = None
    blinds: str | None = None
    ante: str | None = None
    big_blind_ante: str | None = None
    straddles: str | None = None
    structure: str | None = None
    rules: str | None = None
    rake: str | None = None
    rake_cap: str | None = None
    prizes: str | None = None
    other_stacks: str | None = None
    bounties: str | None = None
    other_stacks_flag: str = "--other-stacks"

    def table(self, usual_seats: int = USUAL_SEATS, unit: int | None = None) -> TypedTable:
        blinds = self._blinds()
        antes = _one(self.ante, "--ante"), _one(self.big_blind_ante, "--big-blind-ante")
        stacks = self._stacks(usual_seats, blinds[1])
        unit = unit or _unit(blinds[1], [*blinds, *antes, *stacks, *self._rake_cap()])
        structure = structure_named(self.structure or "no-limit")(
            *_in_chips(blinds, unit, "--blinds"),
            ante=_in_chips(antes[:1], unit, "--ante")[0],
            big_blind_ante=_in_chips(antes[1:], unit, "--big-blind-ante")[0],
        )
        chips = _in_chips(stacks, unit, "--stacks")
        if not all(chips):
            raise bad_flag("--stacks", Phrase("stacks above 0"), self.stacks or "")
        setup = make_setup(structure, chips, self.rules or "tda")
        setup = make_setup(structure, chips, setup.rules, straddles=self._straddles(setup))
        return self.beside(setup, unit)

    def beside(self, setup: Setup, unit: int) -> TypedTable:
        """What the flags add to a hand's setup: the rules, the rake and the tournament."""
        name, others = self.other_stacks_flag, []
        if self.other_stacks is not None:
            largest = LARGEST_OTHER * max(setup.stacks) / unit
            others = one_or_several(self.other_stacks, name, "15,30", largest)
        return TypedTable(
            setup._replace(rules=self._rules(setup.rules, unit)),
            unit,
            [] if self.prizes is None else prizes_from(self.prizes),
            _in_chips(others, unit, name),
            [each * (1 if self.prizes else unit) for each in self._bounties(len(setup.stacks))],
        )

    def _blinds(self) -> list[float]:
        if self.blinds is None:
            return [0.5, 1]
        sizes = amounts_from(self.blinds, "--blinds", "100/200", 2)
        check_blinds(sizes, self.blinds)
        return sizes

    def _stacks(self, usual_seats: int, blind: float) -> list[float]:
        stacks = [USUAL_DEPTH * blind]
        if self.stacks is not None:
            stacks = one_or_several(self.stacks, "--stacks", "8,12.5,20", DEEPEST_LIKELY * blind)
        return stack_of_each_seat(stacks, self.seats, usual_seats)

    def _straddles(self, setup: Setup) -> int | dict[int, int] | None:
        text = self.straddles
        if text is None or (len(text) < 9 and text.strip().isdecimal()):
            return None if text is None else int(text)
        seats = seats_from(text, "--straddles", setup)
        blind = setup.structure.big_blind
        return {seat: straddle_size(blind, number) for number, seat in enumerate(seats, 1)}

    def _rake_cap(self) -> list[float]:
        return [] if self.rake_cap is None else [amount_from(self.rake_cap, "--rake-cap", "0.6")]

    def _rules(self, given: Rules, unit: int) -> Rules:
        rules = given
        if self.rules:
            rules = house_rules(self.rules)
            rules = rules.replace(rake_percent=given.rake_percent, rake_cap=given.rake_cap)
        if self.rake is not None:
            rules = rules.replace(rake_percent=rake_percent_from(self.rake))
        for cap in _in_chips(self._rake_cap(), unit, "--rake-cap"):
            rules = rules.replace(rake_cap=cap)
        return rules

    def _bounties(self, seats: int) -> list[float]:
        if self.bounties is None:
            return []
        bounties = one_or_several(self.bounties, "--bounties", "10,25,10", inf)
        if len(bounties) not in (1, seats):
            uneven = Phrase("There are {seats} seats, and --bounties lists {count}.")
            raise UsageError(uneven(seats=seats, count=len(bounties)))
        return bounties * (seats // len(bounties))


def one_or_several(
    text: str, name: str, example: str, largest: float, *, has_fractions: bool = True
) -> list[float]:
    """`largest` is the largest single amount that would make sense."""
    refuse_if_one_or_two(text, name, largest)
    return amounts_from(text, name, example, one_will_do=has_fractions)


def seats_from(text: str | None, name: str, setup: Setup) -> list[int]:
    """From positions such as "CO,BTN"."""
    words = (text or "").replace(",", " ").split()
    try:
        if words or text is None:
            return list(dict.fromkeys(seat_named(word, setup) for word in words))
    except SetupError:
        pass
    raise bad_flag(name, either(position_names(setup)), text or "")


def _unit(blind: float, amounts: Sequence[float]) -> int:
    unit = 1
    while blind * unit < _LEAST_BLIND or (
        blind * unit < _FINEST_BLIND
        and not all(isclose(amount * unit, round(amount * unit)) for amount in amounts)
    ):
        unit *= 10
    return unit


def _one(text: str | None, name: str) -> float:
    return 0 if text is None else amount_from(text, name, "0.125")


def _in_chips(amounts: Sequence[float], unit: int, name: str) -> list[int]:
    for amount in amounts:
        if amount * unit > MAX_CHIPS:
            wanted = Phrase("numbers up to {most}")(most=MAX_CHIPS // unit)
            raise bad_flag(name, wanted, f"{amount:.15g}")
    return [round(amount * unit) for amount in amounts]
