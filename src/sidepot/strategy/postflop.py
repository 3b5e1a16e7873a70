"""Solving a decision after the flop, from the ranges as they stand."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.odds.tables import BITS, Array, free_of
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.lines import FOLD
from sidepot.solver.nodes import Choice
from sidepot.solver.point import Point
from sidepot.solver.preflop.prizes import chip_worth
from sidepot.solver.safe_resolving import Gadget
from sidepot.solver.training import Training
from sidepot.strategy.abstraction import AbstractGame, buckets_of
from sidepot.strategy.options import Ground, Option
from sidepot.strategy.public_state import BeforeBet, PublicState
from sidepot.strategy.small_tree import SmallTree, small_tree
from sidepot.strategy.strength import are_bluffs, pooled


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
_MOST_ADDED: Final = 1.0
"""If all the hands that a bettor could have held enter, they weigh so many times the read range."""
_OFTEN_ADDED: Final = 0.3
"""What those hands count for when the buckets are chosen."""
_LEAST_GAIN: Final = {Street.FLOP: 0.05, Street.TURN: 0.03, Street.RIVER: 0.01}
"""Of the pot before the bet and of the hand's value. A smaller gain may be the solves' noise."""


@dataclass(frozen=True, slots=True, eq=False)
class Solved:
    public: PublicState
    """With the ranges of the solution."""
    tree: SmallTree
    game: AbstractGame

    @property
    def root(self) -> Choice:
        assert isinstance(self.tree.root, Choice)
        return self.tree.root

    def frequencies(self, node: Choice) -> Array:
        """By combo and action, at a decision of the first street."""
        return self.game.frequencies(node, self.game.terms.boards)

    def point(self) -> Point:
        return Point.first(self.tree, self.game, 1)

    def values(self, ranges: Array) -> Array:
        """At the first decision, by combo and action, in big blinds against a fold.

        The seats hold `ranges`, and play as the solution does.
        """
        root, bases = self.root, self.game.terms.stakes.bases
        payoffs = self._payoffs(ranges, root)
        folded = payoffs[0] if root.actions[0] == FOLD else bases[root.player]
        return np.asarray((payoffs - folded).T / self._big_blind())

    def before_bet(self, public: PublicState, node: Choice) -> BeforeBet:
        """For the seat to act, which `node` is the decision of.

        A bluff is set against giving up, and not against other bluffs. A solution may fold to any
        two cards if a range has few weak hands, but a reading cannot be trusted so far.
        """
        payoffs = self._payoffs(public.ranges, node) + self.tree.origin(node.player)
        passive = payoffs[[not action.amount for action in node.actions]].max(axis=0)
        is_bluff = are_bluffs(public.boards, pooled(public.ranges[public.rivals]))
        worth = np.where(is_bluff, passive, payoffs.max(axis=0))
        return BeforeBet(public.ranges[public.seat], worth)

    def options(self, combo: int, ranges: Array) -> tuple[Option, ...]:
        root, reaches = self.root, self._reaches(ranges) * (BITS & BITS[combo] == 0)
        often, values = self.frequencies(root)[combo].tolist(), self.values(ranges)[combo].tolist()
        folds = [self._folds(place, reaches) for place in range(len(values))]
        return tuple(map(Option, root.actions, often, values, folds))

    def _payoffs(self, ranges: Array, node: Choice) -> Array:
        game, reaches = self.game, self._reaches(ranges)
        sums = game.values(node.children, game.terms.boards, node.player, reaches, Threads())
        return np.asarray(sums / np.maximum(game.matched(node.player, reaches), 1e-300))

    def _reaches(self, ranges: Array) -> Array:
        reaches = ranges[list(self.public.hand.live)] * free_of(self.game.terms.boards)
        return np.asarray(reaches / reaches.sum(axis=1, keepdims=True))

    def _big_blind(self) -> float:
        setup, settings = self.public.hand.setup, self.public.settings
        stacks = [*setup.stacks, *settings.other_stacks]
        chip = chip_worth(stacks, settings.prizes) if settings.prizes else 1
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


def solved_at(public: PublicState, played: Action | None = None, *own: int) -> Solved:
    """`played` is in the tree, and the `own` combos of the seat to act each have a bucket."""
    is_added = played and (played.amount or (played == FOLD and not public.state.call))
    if _SIZES[public.ground, public.hand.street].holdings >= len(BITS):
        own = tuple(combo for combo in own if not public.ranges[public.seat, combo])
    return _solved(public, played if is_added else None, own)


@lru_cache(maxsize=12)
def _solved(public: PublicState, played: Action | None, own: tuple[int, ...]) -> Solved:
    hand, effort = public.hand, public.settings.effort
    size, crowding = _SIZES[public.ground, hand.street], max(len(hand.live) / 4, 1) ** 2
    tree = small_tree(hand, public.settings, played, int(size.decisions * effort**2 / crowding))
    terms = tree.terms(symmetry=False, work=_WORK * effort**2)
    weights, player = public.ranges[list(hand.live)] * terms.weights, hand.live.index(public.seat)
    gadget, possible = _gadget(public, tree), weights.copy()
    if gadget:
        possible[gadget.player] += _OFTEN_ADDED * gadget.weights
    buckets = np.array(
        [
            buckets_of(hand.boards, held, pooled(np.delete(weights, at, 0)), size.holdings * effort)
            for at, held in enumerate(possible)
        ]
    )
    for combo in own:
        buckets[player, combo] = combo
        weights[player, combo] = max(weights[player, combo], _LEAST_WEIGHT)
    game = AbstractGame(terms._replace(weights=weights), buckets, gadget)
    Training(game).run(0, size.iterations * effort, Threads())
    ranges = public.ranges.copy()
    if gadget:
        game.admit(gadget)
        ranges[public.bettor] = game.terms.weights[gadget.player]
    return Solved(replace(public, ranges=ranges, before_bet=None), tree, game)


def _gadget(public: PublicState, tree: SmallTree) -> Gadget | None:
    """The bettor may also have bet with any hand that would gain by it against the reply."""
    if not public.before_bet or public.bettor is None or public.bettor in public.given:
        return None
    (held, worth), hand = public.before_bet, public.hand
    player = hand.live.index(public.bettor)
    weights = _MOST_ADDED * public.ranges[public.bettor].sum() * held / held.sum()
    payoffs = worth - tree.origin(player)
    chip = tree.stakes.pot[player] / hand.pot
    bet = hand.bet_of(public.bettor) - hand.bet_of(public.seat)
    value = np.maximum(payoffs - tree.stakes.bases[player] - chip * bet, 0)
    margin = _LEAST_GAIN[hand.street] * (chip * (hand.pot - bet) + value)
    return Gadget(player, weights, payoffs + margin)


def solution_state(public: PublicState, played: Action | None = None, *own: int) -> PublicState:
    """With the ranges that its solution has, which differ only after a bet."""
    return solved_at(public, played, *own).public if public.before_bet else public
