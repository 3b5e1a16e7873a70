"""The terms of hands that all start from the same stacks, as in training and in a bots' match."""

from collections.abc import Iterable
from typing import Final

from sidepot.base.checks import whole
from sidepot.errors import SetupError
from sidepot.game.setup import Setup, make_setup
from sidepot.rules.house import Rules, house_rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import NoLimit, Structure

DEFAULT_STRUCTURE: Final = NoLimit(1, 2)
_DEFAULT_DEPTH: Final = 100  # in big blinds


def fixed_stacks_setup(
    structure: Structure,
    seats: int | None,
    stacks: int | Iterable[int] | None,
    rules: Rules | str,
    default_seats: int,
) -> Setup:
    """`stacks` is one for all, or each seat's. Nobody is asked to run the board again."""
    if seats is not None:
        seats = whole(seats, "seats", 2, MAX_SEATS)
    if stacks is None:
        stacks = _DEFAULT_DEPTH * (structure.big_blind if isinstance(structure, Structure) else 1)
    if not isinstance(stacks, Iterable):
        stacks = [stacks] * (seats or default_seats)
    setup = make_setup(structure, stacks, house_rules(rules).replace(runouts=1))
    if seats not in (None, len(setup.stacks)):
        raise SetupError(f"seats says {seats}, and stacks lists {len(setup.stacks)}")
    return setup
