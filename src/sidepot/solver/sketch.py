"""A solution to a smaller game, for when the answer is wanted in about a second."""

from contextlib import closing
from typing import Final

from sidepot.game.action import Action
from sidepot.rules.sizes import price_to_stay
from sidepot.rules.state import State
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.choosing import game_of
from sidepot.solver.point import Point
from sidepot.solver.spot import Spot
from sidepot.solver.training import Training
from sidepot.solver.tree import Tree, effective_stack

_COMMITS: Final = 0.6
"""A bet of more of the stack than this is made all-in."""
_NEAR: Final = 1.5
"""A size within this factor of the one really played gives way to it."""


class _SmallTree(Tree):
    """Later streets have one raise at most."""

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        if made > 1 and state.street > self.state.street:
            return []
        stack = effective_stack(state)
        amounts = super().wanted(state, player, made, real)
        if real and real.kind == "raise_to":
            price = price_to_stay(state)
            played = real.amount - price
            amounts = [to for to in amounts if not played / _NEAR < to - price < played * _NEAR]
        return [stack if amount > _COMMITS * stack else amount for amount in amounts]


def sketch(spot: Spot, work: int, iterations: int) -> Point:
    """The spot's first point. Only as many later cards are played as fit in `work`.

    `work` is an iteration's, as `Estimate` counts it.
    """
    tree = _SmallTree(spot)
    game = game_of(tree.terms(work=work))
    with closing(Threads()) as threads:
        Training(game).run(0, iterations, threads)
    return Point.first(tree, game, 1)
