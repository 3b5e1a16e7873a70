"""A street that begins with players all-in, and the pots that they play for."""

from collections.abc import Mapping, Sequence

from sidepot.game.result import Pot
from sidepot.game.setup import Setup, new_state
from sidepot.rules.opening import open_betting, post_forced_bets
from sidepot.rules.pots import gather_pots
from sidepot.rules.state import State


def street_opened(setup: Setup, main_pots: Sequence[int]) -> State:
    """The rulebook's state. A stack of 0 is all-in, for its part of the pot in `main_pots`.

    Who put in what on earlier streets is not known. So each seat has paid a token amount, in the
    order that gives the rulebook the same pots and players, and `pot_shifts` mends the amounts.
    """
    state = new_state(setup)
    post_forced_bets(state, None, None)
    levels = sorted({*main_pots, setup.pot})
    tops = iter(main_pots)
    for seat, stack in enumerate(setup.stacks):
        state.paid[seat] = levels.index(setup.pot if stack else next(tops))
        state.chips[seat] += state.paid[seat]
        state.dead -= state.paid[seat]
        if not stack:
            state.active ^= 1 << seat
    state.floor = state.price = len(levels) - 1
    open_betting(state)
    return state


def pot_shifts(opened: State, main_pots: Sequence[int]) -> list[int]:
    """What to add to each pot, main pot first, in a hand from `street_opened`."""
    state = opened.copy()
    gather_pots(state, state.floor)
    tops = sorted({0, *main_pots, opened.pot})
    return [tops[pot + 1] - tops[pot] - state.amount[pot] for pot in range(len(tops) - 1)]


def main_pots_of(pots: Sequence[Pot], stacks: Mapping[int, int]) -> tuple[int, ...]:
    """For each seat with a stack of 0: how much it can win."""
    all_in = [seat for seat, stack in stacks.items() if not stack]
    return tuple(sum(pot.amount for pot in pots if seat in pot.eligible) for seat in all_in)
