"""The sizes in which players think of a bet. Each is a total for the street, as `raise_to` takes.

A size need not be legal: `nearest_legal` makes it so.
"""

from fractions import Fraction

from sidepot.rules.seats import bet_of
from sidepot.rules.state import POT_LIMIT, State


def price_to_stay(state: State) -> int:
    """What the seat to act has in on this street once it calls."""
    return bet_of(state, state.to_act) + state.call


def pot_limit(state: State) -> int:
    """R10: the largest raise where the pot limits it and the stack does not; else 0."""
    is_short_of_all_in = state.floor + state.max_raise_to < state.chips[state.to_act]
    return state.max_raise_to if state.limit == POT_LIMIT and is_short_of_all_in else 0


def part_of_pot(price: int, pot: int, limit: int, fraction: float | Fraction) -> int:
    """A raise above `price` by a part of `pot`, which includes the call, to the nearest chip.

    `limit` is the `pot_limit`. That is the whole pot, even with blinds that were not posted.
    """
    return limit if limit and fraction == 1 else price + int(pot * fraction + 0.5)


def pot_sized(state: State, fraction: float) -> int:
    """`part_of_pot` for the seat to act."""
    return part_of_pot(price_to_stay(state), state.pot + state.call, pot_limit(state), fraction)


def times_the_bet(bet: int, times: float) -> int:
    """A raise to a multiple of the bet that is to be matched, to the nearest chip."""
    return int(bet * times + 0.5)


def nearest_legal(state: State, amount: int) -> int:
    """The raise on offer that is nearest to `amount`, or 0 if there is none."""
    return max(state.min_raise_to, min(amount, state.max_raise_to))
