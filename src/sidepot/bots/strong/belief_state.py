"""A point in a hand as `strong` sees it: the betting, the boards, and the ranges as read."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.result import listed
from sidepot.odds.combos import COMBOS
from sidepot.odds.tables import Array, free_of
from sidepot.rules.state import State
from sidepot.solver.growing import History
from sidepot.strategy.runouts import Boards


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """A range, by combo. It is hashed by identity, so that what follows from it can be cached."""

    of: Array


ANY_TWO: Final = Weights(np.ones(len(COMBOS)))


@dataclass(frozen=True, slots=True, eq=False)
class BeliefState:
    """It is never changed, since caches share it and hash it by identity."""

    state: State
    ranges: tuple[Weights, ...]
    history: History = ()
    """Of this street."""
    boards: Boards = ()
    """Empty before the flop."""
    risked: float = 0
    """The part of the pot that the last bet or raise put there."""
    faced: int = 0
    """How many players had to answer it."""

    @property
    def rivals(self) -> tuple[int, ...]:
        return listed(self.state.live ^ 1 << self.state.to_act)

    @property
    def raises(self) -> int:
        """On this street, with its first bet."""
        return self.history[-1].raises if self.history else 0

    @property
    def pot(self) -> int:
        """After a call, without the chips that the seat to act cannot cover."""
        state = self.state
        chips = state.chips[state.to_act]
        return state.pot + state.call - sum([paid - chips for paid in state.paid if paid > chips])

    def chances(self, seat: int) -> Array:
        """Of each combo in the seat's range."""
        weights: Array = self.ranges[seat].of * free_of(self.boards)
        weights /= weights.sum()
        return weights


class Features(NamedTuple):
    """What a network reads."""

    by_hand: Array
    """A row for each cell before the flop, and for each combo after it."""
    common: list[float]
    merit: Array
    """By hand: the higher, the better a call is."""
