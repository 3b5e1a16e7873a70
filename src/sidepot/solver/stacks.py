"""How much of a stack is in play, for the trees before the flop and after it."""

from collections.abc import Iterable
from typing import Final

from sidepot.game.action import Action
from sidepot.rules.sizes import price_to_stay
from sidepot.rules.state import State

_COMMITTED: Final = 0.6  # of the stack


def covering_total(state: State) -> int:
    """The total that would put every rival of the seat to act all-in."""
    rivals, most = state.live ^ 1 << state.to_act, 0
    for seat, chips in enumerate(state.chips):
        if chips > most and rivals >> seat & 1:
            most = chips
    return most - state.floor


def most_in_play(state: State) -> int:
    """The total at which the seat to act, or else everyone who could call, is all-in."""
    return min(state.chips[state.to_act] - state.floor, covering_total(state))


def can_raise(state: State) -> bool:
    """Whether the seat to act may bet or raise, and somebody could call it."""
    return state.min_raise_to > 0 and most_in_play(state) > price_to_stay(state)


def is_all_in(action: Action, state: State) -> bool:
    """Whether it bets or raises the whole of the player's stack, or of every rival's."""
    return action.kind == "raise_to" and action.amount >= most_in_play(state)


def committing(amounts: Iterable[int], state: State) -> list[int]:
    """Totals after the flop, with all-in in the place of each that leaves too little to fold."""
    stack = most_in_play(state)
    return [stack if amount > _COMMITTED * stack else amount for amount in amounts]
