"""A solution to a smaller game, for when the answer is wanted in about a second."""

from sidepot.game.action import Action
from sidepot.rules.state import State
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.choosing import game_of
from sidepot.solver.point import Point
from sidepot.solver.spot import Spot
from sidepot.solver.stacks import committing
from sidepot.solver.training import Training
from sidepot.solver.tree import Tree


class _SmallTree(Tree):
    """Later streets have one raise at most."""

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        if made > 1 and state.street > self.state.street:
            return []
        return committing(super().wanted(state, player, made, real), state)


def sketch(spot: Spot, work: int, iterations: int) -> Point:
    """The spot's first point. Only as many later cards are played as fit in `work`.

    `work` is an iteration's, as `Estimate` counts it.
    """
    tree = _SmallTree(spot)
    game = game_of(tree.terms(work=work))
    Training(game).run(0, iterations, Threads())
    return Point.first(tree, game, 1)
