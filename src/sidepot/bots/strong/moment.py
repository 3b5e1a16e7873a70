"""A point in a hand as everyone at the table knows it. Moments are shared, so none is changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Final, TypeAlias

import numpy as np

from sidepot.bots.strong.story import CALL, FOLD, Story, opened, play
from sidepot.game.action import Action
from sidepot.game.setup import Setup
from sidepot.odds.combos import COMBOS
from sidepot.odds.tables import Array
from sidepot.rules.state import BETTING, DEALING, NOBODY, State
from sidepot.rules.streets import open_street
from sidepot.strategy.runouts import Boards

_LEAST: Final = 1e-6

Likelihood: TypeAlias = Callable[["Moment", int], Array]


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """A range, by combo. It is hashed by identity, so that what follows from it can be cached."""

    ANY: ClassVar[Array] = np.ones(len(COMBOS))
    of: Array


@dataclass(frozen=True, slots=True, eq=False)
class Moment:
    state: State
    ranges: tuple[Weights, ...]
    blind: int
    """The last blind or straddle."""
    story: Story = ()
    """Of this street."""
    boards: Boards = ()
    """Empty until this street's cards are out."""
    leader: int = NOBODY
    """Who made the last bet of the street before."""
    risked: float = 0
    """The part of the pot that the last bet or raise put there."""
    faced: int = 0
    """How many players had to answer it."""

    @property
    def street(self) -> int:
        """Between two streets, the later one."""
        return self.state.street + (self.state.phase == DEALING and not self.state.betting_over)

    @property
    def is_heads_up(self) -> bool:
        """Two players are betting on one board, which is what the solver takes."""
        state = self.state
        return len(self.boards) == 1 and state.live.bit_count() == 2 and state.phase == BETTING

    def dealt(self, boards: Boards) -> "Moment":
        return _dealt(self, boards)


def move_of(action: Action) -> int:
    return FOLD if action.kind == "fold" else action.amount


def action_of(move: int) -> Action:
    if move > CALL:
        return Action.raise_to(move)
    return Action.fold() if move == FOLD else Action.check_or_call()


@lru_cache(maxsize=64)
def opening(setup: Setup) -> Moment:
    state = opened(setup)
    blind = max(state.price - state.floor, state.big_blind)
    return Moment(state, (Weights(Weights.ANY),) * state.seats, blind)


@lru_cache(maxsize=256)
def _dealt(moment: Moment, boards: Boards) -> Moment:
    state = moment.state.copy()
    if state.phase == DEALING:
        open_street(state)
    return Moment(state, moment.ranges, moment.blind, (), boards, moment.state.aggressor)


@lru_cache(maxsize=1024)
def moment_after(moment: Moment, move: int, likelihood: Likelihood) -> Moment:
    """By Bayes' rule: `likelihood` says how readily each holding makes the move."""
    state, seat, ranges = moment.state.copy(), moment.state.to_act, list(moment.ranges)
    if move != FOLD:
        weights = ranges[seat].of * likelihood(moment, move)
        ranges[seat] = Weights(np.maximum(weights / weights.max(), _LEAST))
    story = play(state, moment.story, move)
    put_in = state.pot - moment.state.pot
    return replace(
        moment,
        state=state,
        ranges=tuple(ranges),
        story=story,
        boards=moment.boards if state.phase != DEALING else (),
        risked=put_in / state.pot if move > 0 else moment.risked,
        faced=state.waiting.bit_count() if move > 0 else moment.faced,
    )
