"""A tree of the betting before the flop, grown from the rulebook's legal actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple, TypeAlias

from sidepot.game.setup import Setup, extra_posts, new_state
from sidepot.rules.betting import check_or_call, fold, raise_to
from sidepot.rules.opening import open_hand
from sidepot.rules.state import BETTING, State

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
Menu: TypeAlias = Callable[[State, Story], Sequence[int]]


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


class Decision(NamedTuple):
    state: State
    story: Story
    moves: Sequence[int]
    lines: tuple[int, ...]
    """By seat."""
    first: int
    """The line of the first move. The others follow it."""


class Ending(NamedTuple):
    state: State
    story: Story
    lines: tuple[int, ...]


@dataclass(slots=True)
class Tree:
    """A line is one player's own moves so far. Each seat starts on the line of its own number."""

    lines: int
    decisions: list[Decision] = field(default_factory=list)
    """Each comes before those that follow from it."""
    endings: list[Ending] = field(default_factory=list)


def grow_tree(state: State, menu: Menu) -> Tree:
    """From an open round to its end. A seat that `menu` offers one move makes no decision."""
    tree = Tree(state.seats)

    def grow(state: State, story: Story, lines: tuple[int, ...]) -> None:
        while state.phase == BETTING and len(moves := menu(state, story)) == 1:
            story = play(state, story, moves[0])
        if state.phase != BETTING:
            tree.endings.append(Ending(state, story, lines))
            return
        seat, first = state.to_act, tree.lines
        tree.decisions.append(Decision(state, story, moves, lines, first))
        tree.lines += len(moves)
        for line, move in enumerate(moves, first):
            after = state.copy()
            grow(after, play(after, story, move), (*lines[:seat], line, *lines[seat + 1 :]))

    grow(state.copy(), (), tuple(range(state.seats)))
    return tree
