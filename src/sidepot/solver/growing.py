"""The one builder of betting trees, for any street and any number of players."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias

from sidepot.game.action import Action
from sidepot.game.result import listed
from sidepot.language.phrase import Phrase
from sidepot.rules.state import BETTING, DEALING, State
from sidepot.solver.errors import TooLargeError
from sidepot.solver.lines import state_after
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

MAX_DECISIONS: Final = 50_000
MAX_DEPTH: Final = 150


class Entry(NamedTuple):
    """An action on the way from the root."""

    seat: int
    action: Action
    street: int
    raises: int
    """The bets and raises on its street since the root, with this one."""


History: TypeAlias = tuple[Entry, ...]


def raises_in(history: History, state: State) -> int:
    """The bets and raises since the root on the street that is being played."""
    return history[-1].raises if history and history[-1].street == state.street else 0


def history_after(history: History, state: State, action: Action) -> History:
    """`state` is the one before the action."""
    raises = raises_in(history, state) + (action.kind == "raise_to")
    return (*history, Entry(state.to_act, action, state.street, raises))


def calls_and_raises(history: History) -> tuple[int, int]:
    """The checks or calls since the last bet or raise, and the bets and raises in all."""
    calls = raises = 0
    for entry in history:
        if entry.action.amount:
            calls, raises = 0, raises + 1
        elif entry.action.kind != "fold":
            calls += 1
    return calls, raises


def grow(
    state: State,
    offered: Callable[[State, History], Sequence[Action]],
    ending: Callable[[State, History], Ending],
    *,
    until: int | None = None,
    keep_forced: bool = False,
    limit: int = MAX_DECISIONS,
) -> Node:
    """The tree from a state. Both callbacks are called depth first, and may keep their state.

    Args:
        state: Where it starts. It is not changed.
        offered: The legal actions to offer to the seat to act.
        ending: Makes a leaf.
        until: The street before whose cards every line ends.
        keep_forced: Whether a single action still makes a `Choice`.
        limit: The most decisions. Past it, `TooLargeError` is raised.
    """
    players = {seat: player for player, seat in enumerate(listed(state.live))}
    decisions = 0

    def node(state: State, history: History) -> Node:
        nonlocal decisions
        if state.phase == DEALING and state.street + 1 != until:
            child = node(state_after(state, None), history)
            return NextCard(child, child.deciders)
        if state.phase != BETTING:
            return ending(state, history)
        actions = list(offered(state, history))
        is_choice = keep_forced or len(actions) > 1
        decisions += is_choice
        if decisions > limit or len(history) > MAX_DEPTH:
            raise _too_many(limit) if decisions > limit else _too_deep()
        player = players[state.to_act]
        children, deciders = [], 1 << player
        for action in actions:
            children.append(node(state_after(state, action), history_after(history, state, action)))
            deciders |= children[-1].deciders
        return Choice(player, actions, children, deciders) if is_choice else children[0]

    return node(state, ())


def _too_deep() -> TooLargeError:
    deep = Phrase(
        "a line of this tree has over {most} decisions: cap the raises, or make them larger"
    )
    return TooLargeError(deep(most=MAX_DEPTH))


def _too_many(limit: int) -> TooLargeError:
    wide = Phrase(
        "the betting tree has over {most} decisions before any card is dealt: cap the raises, or "
        "offer fewer sizes, above all for raises and on the river"
    )
    return TooLargeError(wide(most=limit))
