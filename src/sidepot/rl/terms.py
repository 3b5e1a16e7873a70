"""The game that an environment deals, checked once."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, NamedTuple

from sidepot.base.checks import quoted
from sidepot.errors import SetupError
from sidepot.game.fixed_stacks import fixed_stacks_setup
from sidepot.game.hand import Hand
from sidepot.game.setup import Setup
from sidepot.rl.menu import check_fractions
from sidepot.rules.chips import chips
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure

_DEFAULT_SEATS: Final = 6


class EnvTerms(NamedTuple):
    """Seats here are chairs, which stay put while the button moves round them."""

    setup: Setup
    """With the least that each seat starts with."""
    spread: int
    """Each stack is up to this much larger, drawn afresh for each hand."""
    fractions: tuple[float, ...]

    @property
    def seats(self) -> int:
        return len(self.setup.stacks)

    def hand(self, button: int, stacks: Sequence[int], rng: Random) -> Hand:
        in_order = (*stacks[button + 1 :], *stacks[: button + 1])
        return Hand(self.setup.structure, in_order, rules=self.setup.rules, rng=rng)

    def deal(self, button: int, rng: Random) -> Hand:
        stacks: Sequence[int] = self.setup.stacks
        if self.spread:
            stacks = [stack + rng.randint(0, self.spread) for stack in stacks]
        return self.hand(button, stacks, rng)


def make_terms(
    structure: Structure,
    seats: int | None,
    stacks: int | Iterable[int] | None,
    stack_range: tuple[int, int] | None,
    fractions: Iterable[float],
    rules: Rules | str,
) -> EnvTerms:
    spread = 0
    if stack_range is not None:
        if stacks is not None:
            raise SetupError("give stacks or stack_range, not both")
        if not isinstance(stack_range, tuple | list) or len(stack_range) != 2:
            raise SetupError(f"stack_range is a pair, such as (40, 400), not {quoted(stack_range)}")
        stacks = chips(stack_range[0], "the smallest stack", 1)
        spread = chips(stack_range[1], "the largest stack", stacks) - stacks
    setup = fixed_stacks_setup(structure, seats, stacks, rules, _DEFAULT_SEATS)
    terms = EnvTerms(setup, spread, check_fractions(fractions))
    # A hand without a decision is dealt again, so some hand must have one.
    usual = [stack + (spread + 1) // 2 for stack in setup.stacks]
    if all(terms.hand(button, usual, Random(0)).is_over for button in range(terms.seats)):
        raise SetupError("these stacks go all-in on the blinds and antes, so nobody would decide")
    return terms
