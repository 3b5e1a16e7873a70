"""Following a hand from a view: each player's range, and the play of every holding.

`strategy.reading` solves for each move. This reads it by the networks, in a fraction of the time.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from sidepot.base.checks import check_kind
from sidepot.bots.bot import NO_DECISION, VIEW_WANTED, Holding
from sidepot.bots.strong.belief_state import ANY_TWO, BeliefState, Weights
from sidepot.bots.strong.defence import defended
from sidepot.bots.strong.play import likelihood, play_at
from sidepot.cards.card import Cards
from sidepot.errors import SetupError
from sidepot.game import events
from sidepot.game.action import Action, action_of
from sidepot.game.layout import BOARD_SIZES
from sidepot.game.legal import Phase
from sidepot.game.setup import Setup, extra_posts, new_state
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import COMBOS, combo_of
from sidepot.odds.known import two_cards
from sidepot.odds.tables import Array
from sidepot.rules.opening import open_hand
from sidepot.rules.state import BETTING, DEALING
from sidepot.solver.growing import history_after
from sidepot.solver.lines import FOLD, state_after
from sidepot.strategy.runouts import Boards

_COMBO_OF: Final[dict[object, int]] = {
    cards: combo for combo, pair in enumerate(COMBOS) for cards in (pair, pair[::-1])
}
_STRAY: Final = 1e-5
"""The chance given to a move that the bot never makes: it may be asked about another's hand."""
_LEAST_WEIGHT: Final = 1e-6
_UNKNOWN: Final = Phrase("this needs cards that the view does not show")


def probabilities(view: View, holdings: Sequence[Cards]) -> dict[Action, list[float]]:
    play, combos = play_of(view), list(map(_combo, holdings))
    return {action: often[combos].tolist() for action, often in play.items()}


def play_of(view: View) -> dict[Action, Array]:
    """How often each combo of the seat to act takes each action."""
    (moves, now), own = followed(view), ANY_TWO
    for belief, action in moves:
        if belief.state.to_act == now.state.to_act:
            own = _own_range_after(belief, own, action)
    return _play(now, own)


def own_holding(view: View) -> Holding:
    check_kind(view, View, VIEW_WANTED)
    if len(view.cards) != 2 or None in view.cards:
        raise SetupError(_UNKNOWN)
    return view.cards[0], view.cards[1]


def followed(view: View) -> tuple[list[tuple[BeliefState, Action]], BeliefState]:
    """Each move with the state before it, and the present. Only new ones cost time."""
    check_kind(view, View, VIEW_WANTED)
    if view.phase != Phase.BETTING:
        raise SetupError(NO_DECISION)
    if any(None in board for board in view.boards):
        raise SetupError(_UNKNOWN)
    belief, moves = _opening(view.setup), []
    for event in view.events:
        if isinstance(event, events.DECISIONS):
            action = action_of(event)
            moves.append((belief := _on_street(belief, view), action))
            belief = _after(belief, action)
    belief = _on_street(belief, view)
    if belief.state.phase != BETTING:
        raise SetupError(NO_DECISION)
    return moves, belief


@lru_cache(maxsize=64)
def _opening(setup: Setup) -> BeliefState:
    state = new_state(setup)
    open_hand(state, extra_posts(setup))
    return BeliefState(state, (ANY_TWO,) * state.seats)


def _on_street(belief: BeliefState, view: View) -> BeliefState:
    """With the cards of the street that it is on, or waits for."""
    state = belief.state
    size = BOARD_SIZES[state.street + (state.phase == DEALING and not state.betting_over)]
    if not size or (belief.boards and len(belief.boards[0]) == size):
        return belief
    return _dealt(belief, tuple(board[:size] for board in view.boards[: view.setup.boards]))


@lru_cache(maxsize=256)
def _dealt(belief: BeliefState, boards: Boards) -> BeliefState:
    state = belief.state
    state = state_after(state, None) if state.phase == DEALING else state
    return BeliefState(state, belief.ranges, (), boards)


@lru_cache(maxsize=1024)
def _after(belief: BeliefState, action: Action) -> BeliefState:
    before, ranges = belief.state, list(belief.ranges)
    if action != FOLD:  # by Bayes' rule
        weights = ranges[before.to_act].of * likelihood(belief, action)
        ranges[before.to_act] = Weights(np.maximum(weights / weights.max(), _LEAST_WEIGHT))
    state = state_after(before, action)
    return BeliefState(
        state,
        tuple(ranges),
        history_after(belief.history, before, action),
        belief.boards,
        1 - before.pot / state.pot if action.amount else belief.risked,
        state.waiting.bit_count() if action.amount else belief.faced,
    )


@lru_cache(maxsize=128)
def _play(belief: BeliefState, own: Weights) -> dict[Action, Array]:
    return defended(play_at(belief), belief, own.of)


@lru_cache(maxsize=128)
def _own_range_after(belief: BeliefState, own: Weights, action: Action) -> Weights:
    """What the bot really holds, which is less than a rival must allow for."""
    read = _after(belief, action).ranges[belief.state.to_act].of
    weights = own.of / own.of.sum() * _play(belief, own).get(action, 0) + _STRAY * read / read.sum()
    return Weights(weights)


def _combo(holding: Cards) -> int:
    # A whole range is asked about at each decision, and looking up is quicker than parsing.
    if type(holding) is tuple and (combo := _COMBO_OF.get(holding)) is not None:
        return combo
    return combo_of(*two_cards(holding))
