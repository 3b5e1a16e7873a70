"""The solver's method in plain NumPy, for any number of players, to be read from top to bottom.

It is discounted CFR+ with alternating updates. `cfr` computes the same far faster for two players,
and `multiway` for more. Tests compare them with this after each pass. Nothing else uses it.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations
from typing import TypeAlias

import numpy as np

from sidepot.cards.ranking import CARD_BITS, value_of
from sidepot.odds.tables import BITS
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.schedule import averaging_weight, discount
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

Point: TypeAlias = tuple[Choice, int]
"""A decision, and the set of cards on the board."""
Reaches: TypeAlias = list[Floats]
"""By player and hand: its weight, times the chance that it has played this way."""


class Reference:
    """Arrays have a row for each hand of a player's range, and a column for each action.

    For the sake of lines that are not played, `multiway` learns with every action taken at least
    `tremble` of the time, and adds `least_weight` to a hand's own reach in the average.
    """

    def __init__(
        self,
        root: Node,
        board: Sequence[int],
        weights: Floats,
        tremble: float = 0,
        least_weight: float = 0,
    ) -> None:
        self.root, self.board = root, sum(CARD_BITS[card] for card in board)
        self.combos = [np.flatnonzero(each * (BITS & self.board == 0)) for each in weights]
        self.hands = [BITS[combos] for combos in self.combos]
        kept = [each[combos] for each, combos in zip(weights, self.combos, strict=True)]
        self.weights = [each / each.sum() for each in kept]
        self.regrets: dict[Point, Floats] = {}
        self.totals: dict[Point, Floats] = {}
        """The strategies played so far, each weighted by its iteration and by its own reach."""
        self.iterations, self.tremble, self.least_weight = 0, tremble, least_weight
        # A deal is one hand for each player, and has its place in an array with an axis for each.
        apart = [first & second == 0 for first, second in combinations(np.ix_(*self.hands), 2)]
        self.can_meet = np.asarray(reduce(np.logical_and, apart), float)
        self._payoffs = cache(self._pay)

    def iterate(self) -> None:
        """Each player in turn learns against the others' current strategies."""
        for player in range(len(self.hands)):
            self.learn(player)
        self.iterations += 1

    def learn(self, player: int) -> None:
        """One pass: it adds to the player's regrets, and to one player's average."""
        self._walk(self.root, self.board, player, self.weights, "learn")

    def current(self, point: Point) -> Floats:
        """Regret matching: each action in proportion to the regret of not having taken it."""
        return _in_proportion(self.regrets.get(point, self._zeros(point)))

    def average(self, point: Point) -> Floats:
        """The solution. It nears an equilibrium, though the current strategy need not."""
        return _in_proportion(self.totals.get(point, self._zeros(point)))

    def value(self, player: int, is_best: bool = False) -> float:
        """What a player expects against the others' averages, by their own or by the best play."""
        own, mode = self.weights[player], "best" if is_best else "average"
        values = self._walk(self.root, self.board, player, self.weights, mode)
        return float(own @ values / (own @ _over_rivals(self.can_meet, player, self.weights)))

    def _walk(self, node: Node, board: int, player: int, reaches: Reaches, mode: str) -> Floats:
        """Each of the player's hands' payoffs from here, summed over the rivals' reaches."""
        if isinstance(node, Ending):
            payoffs = self._payoffs(node, board)[..., player] * self.can_meet
            is_possible = self.hands[player] & board == 0
            return np.asarray(_over_rivals(payoffs, player, reaches) * is_possible)

        if isinstance(node, NextCard):
            cards = [card for card in CARD_BITS if not card & board]
            total = np.zeros(len(self.hands[player]))
            for card in cards:
                each = zip(reaches, self.hands, strict=True)
                left = [reach * (hands & card == 0) for reach, hands in each]
                total += self._walk(node.child, board | card, player, left, mode)
            return total / (len(cards) - 2 * len(self.hands))  # the players hold the rest

        point, actor = (node, board), node.player
        strategy = self.current(point) if mode == "learn" else self.average(point)
        tremble = self.tremble if mode == "learn" else 0
        onward = reaches[actor][:, None] * (strategy * (1 - tremble * len(node.actions)) + tremble)
        after = [
            self._walk(child, board, player, [*reaches[:actor], reach, *reaches[actor + 1 :]], mode)
            for child, reach in zip(node.children, onward.T, strict=True)
        ]
        # Of two players the rival is averaged, which spares a fast pass the player's own reach.
        if mode == "learn" and actor == (1 - player if len(self.hands) == 2 else player):
            own = reaches[actor] + self.least_weight * self.weights[actor]
            added = averaging_weight(self.iterations) * own[:, None] * strategy
            self.totals[point] = self.totals.get(point, 0) + added
        if actor != player:
            return np.asarray(np.sum(after, axis=0))

        values = np.column_stack(after)
        value: Floats = values.max(axis=1) if mode == "best" else (strategy * values).sum(axis=1)
        if mode == "learn":
            kept = discount(self.iterations) * self.regrets.get(point, self._zeros(point))
            self.regrets[point] = np.maximum(kept + values - value[:, None], 0)
        return value

    def _pay(self, ending: Ending, board: int) -> Floats:
        """By deal and player. The rulebook is asked once for each order of the hands."""
        ranks = [[value_of(int(hand) | board) for hand in hands] for hands in self.hands]
        dealt = np.stack(np.meshgrid(*ranks, indexing="ij"), axis=-1)
        places = 1 + (dealt[..., None] > dealt[..., None, :]).sum(axis=-1)
        orders, which = np.unique(places.reshape(-1, len(ranks)), axis=0, return_inverse=True)
        paid = np.array([ending.pay([order]) for order in orders.tolist()])
        return np.asarray(paid[which].reshape(dealt.shape))

    def _zeros(self, point: Point) -> Floats:
        return np.zeros((len(self.hands[point[0].player]), len(point[0].actions)))


def _over_rivals(by_deal: Floats, player: int, reaches: Reaches) -> Floats:
    """For each of the player's hands, the sum over the rivals' hands, weighted by their reaches."""
    sums = np.moveaxis(by_deal, player, 0)
    for reach in reversed([*reaches[:player], *reaches[player + 1 :]]):
        sums = sums @ reach
    return sums


def _in_proportion(amounts: Floats) -> Floats:
    """Rows that add up to 1. A row of zeros becomes equal parts."""
    totals = amounts.sum(axis=1, keepdims=True)
    equal = np.full_like(amounts, 1 / amounts.shape[1])
    np.divide(amounts, totals, out=equal, where=totals > 0)
    return equal
