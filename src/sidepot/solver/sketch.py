"""A solution to a smaller game, for when the answer is wanted in about a second."""

from contextlib import closing
from typing import Final

from sidepot.game.action import Action
from sidepot.rules.sizes import price_to_stay
from sidepot.rules.state import FLOP, State
from sidepot.solver.cfr.boards import ALL_RIVERS
from sidepot.solver.cfr.game import Game
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.cfr.training import Training
from sidepot.solver.cfr.without_rivers import FreshRivers
from sidepot.solver.errors import SpotError
from sidepot.solver.point import Point
from sidepot.solver.spot import Spot
from sidepot.solver.tree import Tree

_COMMITS: Final = 0.6
"""A bet of more of the stack than this is made all-in."""
_NEAR: Final = 1.5
"""A size within this factor of the one really played gives way to it."""
_FEWEST_RIVERS: Final = 2


class _SmallTree(Tree):
    """Later streets have one raise at most."""

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        if made > 1 and state.street > self.state.street:
            return []
        stack = min(state.chips[seat] for seat in self.seats) - state.floor
        amounts = super().wanted(state, player, made, real)
        if real and real.kind == "raise_to":
            price = price_to_stay(state)
            played = real.amount - price
            amounts = [to for to in amounts if not played / _NEAR < to - price < played * _NEAR]
        return [stack if amount > _COMMITS * stack else amount for amount in amounts]


def sizes_to_add(spot: Spot) -> int:
    """How much of `spot.played` a sketch must be told, for the rest to be in its tree anyway."""
    told, tree = 0, _SmallTree(spot.replace(played=()))
    for count in range(1, len(spot.played) + 1):
        try:
            tree.follow(spot.played[:count])
        except SpotError:
            told, tree = count, _SmallTree(spot.replace(played=spot.played[:count]))
    return told


def sketch(spot: Spot, work: int, iterations: int) -> Point:
    """The spot's first point. From a flop, each turn has only the rivers that fit in `work`.

    `work` is an iteration's, as `Estimate` counts it.
    """
    tree = _SmallTree(spot)
    if spot.street == FLOP:
        each = Game.of(tree, False, _FEWEST_RIVERS).layout.regrets_size / _FEWEST_RIVERS
        rivers = max(_FEWEST_RIVERS, min(int(work / each), ALL_RIVERS // 4))
        game: Game = FreshRivers.of(tree, False, rivers)
    else:
        game = Game.of(tree, True)
    with closing(Threads()) as threads:
        Training(game).run(0, iterations, threads)
    return Point.first(tree, game, 1)
