"""The betting tree of a decision after the flop: the fullest one that there is time for."""

from typing import Final, NamedTuple

from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.odds.ranges import Range
from sidepot.rules.sizes import pot_sized, price_to_stay
from sidepot.rules.state import FIXED_LIMIT, FLOP, RIVER, TURN, State
from sidepot.solver.growing import History, calls_and_raises
from sidepot.solver.spot import Spot
from sidepot.solver.stacks import committing
from sidepot.solver.tree import Tree
from sidepot.strategy.public_state import Settings

_BETS: Final = {FLOP: (0.33, 0.75), TURN: (0.4, 0.9), RIVER: (0.33, 0.75, 1.5)}
_ONE_BET: Final = 0.5
_LATER_BET: Final = 0.75
_RAISE: Final = 0.65
_RIVER_RAISES: Final = (0.35, 0.8)
"""The first raise between two players, in a tree that starts on the river and so is small."""
_NEAR: Final = 1.5
"""A size within this factor of the one really played gives way to it."""
_FORCED_MOVE: Final = 0.1
"""What a move without a choice costs, as a part of a decision."""
_ANY: Final = Range("random")


class _Shape(NamedTuple):
    has_sizes: bool
    """Whether this street's bet has several sizes."""
    raises: int
    """On this street, after the decision in question or the first bet."""
    next_raises: int
    """On the next street."""
    later_players: int
    """On later streets, more players with chips than this only check."""
    callers: int = 9
    """After so many calls of one bet, the rest fold."""
    bettors: int = 9
    """After so many checks, the rest check too."""


_SHAPES: Final = (
    _Shape(True, 3, 1, 9),
    _Shape(True, 2, 0, 9),
    _Shape(True, 1, 0, 3),
    _Shape(False, 1, 0, 3),
    _Shape(False, 1, 0, 2),
    _Shape(False, 1, 0, 0),
    _Shape(False, 0, 0, 0),
    _Shape(False, 0, 0, 0, 3),
    _Shape(False, 0, 0, 0, 2),
    _Shape(False, 0, 0, 0, 2, 3),
    _Shape(False, 0, 0, 0, 2, 1),
    _Shape(False, 0, 0, 0, 1, 1),
)


class _TooManyDecisionsError(Exception):
    pass


class SmallTree(Tree):
    def __init__(self, spot: Spot, shape: _Shape, most: float) -> None:
        self._shape, self._left = shape, most
        self.is_checked_down = shape.later_players < 2 and spot.street != RIVER
        super().__init__(spot)

    def offered(self, state: State, history: History) -> list[Action]:
        actions = self._within_shape(super().offered(state, history), state, history)
        self._left -= 1 if len(actions) > 1 else _FORCED_MOVE
        if self._left < 0:
            raise _TooManyDecisionsError
        return actions

    def _within_shape(self, actions: list[Action], state: State, history: History) -> list[Action]:
        if not history or state.street != self.state.street:
            return actions
        calls, raises = calls_and_raises(history)
        if calls >= (self._shape.callers if state.call else self._shape.bettors):
            # The seat whose values are wanted may still call, or they would be too low.
            is_asking = state.call and state.to_act == self.state.to_act
            return actions[: 2 if is_asking else 1]
        may_raise = not state.call or raises + bool(self.state.call) <= self._shape.raises
        return [each for each in actions if may_raise or not each.amount]

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        shape, later = self._shape, state.street - self.state.street
        if later and state.active.bit_count() > shape.later_players:
            return []
        if later and made > shape.next_raises * (later == 1):
            return []
        if state.limit == FIXED_LIMIT:
            return [0]
        first = _BETS[state.street] if shape.has_sizes else (_ONE_BET,)
        has_raises = made == 1 and self.state.street == RIVER and len(self.seats) == 2
        raises = _RIVER_RAISES if has_raises else (_RAISE,)
        parts = raises if made else (_LATER_BET,) if later else first
        amounts = committing([pot_sized(state, part) for part in parts], state)
        if real and real.amount:
            price = price_to_stay(state)
            played = real.amount - price
            amounts = [to for to in amounts if not played / _NEAR < to - price < played * _NEAR]
        return amounts


def small_tree(hand: Hand, settings: Settings, played: Action | None, most: int) -> SmallTree:
    """It has at most so many decisions, unless even the smallest shape has more."""
    spot = Spot.from_hand(
        hand,
        [_ANY] * len(hand.live),
        since="now",
        max_callers=len(hand.live) - 1,
        played=[played] if played else [],
        prizes=settings.prizes,
        other_stacks=settings.other_stacks,
    )
    for shape in _SHAPES[:-1]:
        try:
            return SmallTree(spot, shape, most)
        except _TooManyDecisionsError:
            continue
    return SmallTree(spot, _SHAPES[-1], float("inf"))
