"""Solving a decision after the flop, from the ranges as they stand."""

from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.odds.tables import BITS, Array
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.game import unblocked
from sidepot.solver.lines import FOLD
from sidepot.solver.nodes import Choice, choices_under
from sidepot.solver.point import Point
from sidepot.solver.preflop.prizes import chip_worth
from sidepot.solver.training import Training
from sidepot.strategy.moment import Moment
from sidepot.strategy.options import Ground, Option
from sidepot.strategy.small_tree import SmallTree, small_tree
from sidepot.strategy.stand_ins import StandInGame, stand_ins
from sidepot.strategy.strength import pooled


class _Size(NamedTuple):
    decisions: int
    holdings: int
    iterations: int


_SIZES: Final = {
    (Ground.HEADS_UP, Street.FLOP): _Size(450, 160, 40),
    (Ground.HEADS_UP, Street.TURN): _Size(450, 320, 60),
    (Ground.HEADS_UP, Street.RIVER): _Size(450, 1326, 200),
    (Ground.THREE_WAY, Street.FLOP): _Size(600, 96, 30),
    (Ground.THREE_WAY, Street.TURN): _Size(500, 144, 40),
    (Ground.THREE_WAY, Street.RIVER): _Size(150, 1326, 70),
    (Ground.CROWD, Street.FLOP): _Size(450, 64, 25),
    (Ground.CROWD, Street.TURN): _Size(450, 96, 30),
    (Ground.CROWD, Street.RIVER): _Size(450, 256, 60),
}
"""For a crowd, the decisions are those of four players. Each costs more with more."""
_WORK: Final = 6_000_000
"""Of an iteration. It decides how many of the later cards are played."""
_LEAST_WEIGHT: Final = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Solved:
    moment: Moment
    tree: SmallTree
    game: StandInGame

    @property
    def root(self) -> Choice:
        assert isinstance(self.tree.root, Choice)
        return self.tree.root

    def frequencies(self, node: Choice) -> Array:
        """By combo and action, at a decision of the first street."""
        return self.game.frequencies(node, self.game.terms.boards)

    def first_street(self) -> dict[Choice, Array]:
        """The frequencies at each of its decisions, which take far less memory than the game."""
        nodes = [node for dealt, node in choices_under(self.root) if not dealt]
        return {node: self.frequencies(node).astype(np.float32) for node in nodes}

    def point(self) -> Point:
        return Point.first(self.tree, self.game, 1)

    def values(self, ranges: Array) -> Array:
        """At the first decision, by combo and action, in big blinds against a fold.

        The seats hold `ranges`, and play as the solution does.
        """
        root, game, reaches = self.root, self.game, self._reaches(ranges)
        with closing(Threads()) as threads:
            sums = game.values(root.children, game.terms.boards, root.player, reaches, threads)
        values = sums / np.maximum(game.matched(root.player, reaches), 1e-300)
        folded = values[0] if root.actions[0] == FOLD else game.terms.stakes.bases[root.player]
        return np.asarray((values - folded).T / self._big_blind())

    def options(self, combo: int, ranges: Array) -> tuple[Option, ...]:
        root, reaches = self.root, self._reaches(ranges) * (BITS & BITS[combo] == 0)
        often, values = self.frequencies(root)[combo].tolist(), self.values(ranges)[combo].tolist()
        folds = [self._folds(place, reaches) for place in range(len(values))]
        return tuple(map(Option, root.actions, often, values, folds))

    def _reaches(self, ranges: Array) -> Array:
        reaches = ranges[list(self.moment.hand.live)] * unblocked(self.game.terms.boards)
        return np.asarray(reaches / reaches.sum(axis=1, keepdims=True))

    def _big_blind(self) -> float:
        setup, stakes = self.moment.hand.setup, self.moment.stakes
        stacks = [*setup.stacks, *stakes.other_stacks]
        chip = chip_worth(stacks, stakes.prizes) if stakes.prizes else 1
        return chip * setup.structure.big_blind

    def _folds(self, place: int, reaches: Array) -> float | None:
        if not self.root.actions[place].amount:
            return None
        node, chance = self.root.children[place], 1.0
        while isinstance(node, Choice) and node.actions[0] == FOLD:
            held = reaches[node.player]
            chance *= float(held @ self.frequencies(node)[:, 0] / held.sum())
            node = node.children[0]
        return chance


def solved_at(moment: Moment, played: Action | None = None, *own: int) -> Solved:
    """`played` is in the tree, and the `own` combos of the seat to act have no stand-in."""
    is_added = played and (played.amount or (played == FOLD and not moment.state.call))
    if _SIZES[moment.ground, moment.hand.street].holdings >= len(BITS):
        own = tuple(combo for combo in own if not moment.ranges[moment.seat, combo])
    return _solved(moment, played if is_added else None, own)


@lru_cache(maxsize=12)
def _solved(moment: Moment, played: Action | None, own: tuple[int, ...]) -> Solved:
    hand, effort = moment.hand, moment.stakes.effort
    size, crowding = _SIZES[moment.ground, hand.street], max(len(hand.live) / 4, 1) ** 2
    tree = small_tree(hand, moment.stakes, played, int(size.decisions * effort**2 / crowding))
    terms = tree.terms(symmetry=False, work=_WORK * effort**2)
    weights, player = moment.ranges[list(hand.live)] * terms.weights, hand.live.index(moment.seat)
    standing = np.array(
        [
            stand_ins(hand.boards, held, pooled(np.delete(weights, at, 0)), size.holdings * effort)
            for at, held in enumerate(weights)
        ]
    )
    for combo in own:
        standing[player, combo] = combo
        weights[player, combo] = max(weights[player, combo], _LEAST_WEIGHT)
    game = StandInGame(terms._replace(weights=weights), standing)
    with closing(Threads()) as threads:
        Training(game).run(0, size.iterations * effort, threads)
    return Solved(moment, tree, game)
