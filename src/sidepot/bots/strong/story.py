"""The calls and raises so far, as `strong` reads them."""

from typing import Final, NamedTuple, TypeAlias

from sidepot.game.setup import Setup, extra_posts, new_state
from sidepot.rules.betting import check_or_call, fold, raise_to
from sidepot.rules.opening import open_hand
from sidepot.rules.state import State

FOLD: Final = -1
CALL: Final = 0
"""A move is one of these, or the total of a raise. A check is a call."""


class Entry(NamedTuple):
    """A call or a raise, and how things stood before it."""

    seat: int
    is_raise: bool
    raises: int
    behind: int
    """Players who had yet to take their first turn."""
    size: float
    """A raise's part of the pot after calling."""


Story: TypeAlias = tuple[Entry, ...]


def opened(setup: Setup) -> State:
    """The state at a hand's first decision."""
    state = new_state(setup)
    open_hand(state, extra_posts(setup))
    return state


def play(state: State, story: Story, move: int) -> Story:
    """Make the move in `state`, and return the story with it."""
    if move == FOLD:
        fold(state)
        return story
    seat = state.to_act
    entry = Entry(
        seat,
        move != CALL,
        raises_in(story),
        (state.waiting & ~state.acted & ~(1 << seat)).bit_count(),
        part_of_pot(state, move) if move else 0.0,
    )
    if move:
        raise_to(state, move)
    else:
        check_or_call(state)
    return (*story, entry)


def raises_in(story: Story) -> int:
    return story[-1].raises + story[-1].is_raise if story else 0


def part_of_pot(state: State, total: int) -> float:
    return (state.floor + total - state.price) / (state.pot + state.call)
