"""The solver's method in plain NumPy, to be read from top to bottom.

It is discounted CFR+ with alternating updates. `program` and `walk` compute the same far
faster, and tests compare the two after each pass. Nothing else uses this.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sidepot.cards.ranking import CARD_BITS, value_of
from sidepot.solver.cfr.boards import COMBO_SETS, Floats
from sidepot.solver.cfr.schedule import averaging_weight, discount
from sidepot.solver.nodes import Choice, Deal, Ending, Node

Point: TypeAlias = tuple[Choice, int]
"""A decision, and the set of cards on the board."""


class Reference:
    """Arrays have a row for each hand of a player's range, and a column for each action."""

    def __init__(self, root: Node, board: Sequence[int], weights: Floats) -> None:
        self.root, self.board = root, sum(CARD_BITS[card] for card in board)
        self.combos = [np.flatnonzero(each * (COMBO_SETS & self.board == 0)) for each in weights]
        self.hands = [COMBO_SETS[combos] for combos in self.combos]
        self.weights = [each[combos] for each, combos in zip(weights, self.combos, strict=True)]
        self.regrets: dict[Point, Floats] = {}
        self.totals: dict[Point, Floats] = {}
        """The strategies played so far, each weighted by its iteration and by its own reach."""
        self.iterations = 0

    def iterate(self) -> None:
        """Each player in turn learns against the other's current strategy."""
        for player in range(2):
            self.learn(player)
        self.iterations += 1

    def learn(self, player: int) -> None:
        """One pass: it adds to the player's regrets, and to the rival's average."""
        rival = self.weights[1 - player]
        self._walk(self.root, self.board, player, rival / rival.sum(), "learn")

    def current(self, point: Point) -> Floats:
        """Regret matching: each action in proportion to the regret of not having taken it."""
        return _in_proportion(self.regrets.get(point, self._zeros(point)))

    def average(self, point: Point) -> Floats:
        """The solution. It nears an equilibrium, though the current strategy need not."""
        return _in_proportion(self.totals.get(point, self._zeros(point)))

    def value(self, player: int, is_best: bool = False) -> float:
        """What a player expects against the other's average, by their own or by the best play."""
        own, rival = self.weights[player], self.weights[1 - player]
        values = self._walk(self.root, self.board, player, rival, "best" if is_best else "average")
        return float(own @ values / (own @ self._can_meet(player, self.board) @ rival))

    def _walk(self, node: Node, board: int, player: int, reach: Floats, mode: str) -> Floats:
        """Each of the player's hands' payoffs from here, summed over the rival's `reach`."""
        if isinstance(node, Ending):
            return self._payoffs(node, board, player) @ reach

        if isinstance(node, Deal):
            cards = [card for card in CARD_BITS if not card & board]
            total = np.zeros(len(self.hands[player]))
            for card in cards:
                left = reach * (self.hands[1 - player] & card == 0)
                total += self._walk(node.child, board | card, player, left, mode)
            return total / (len(cards) - 4)  # the two hands hold four of them

        point = node, board
        strategy = self.current(point) if mode == "learn" else self.average(point)
        if node.player != player:
            reaches = reach[:, None] * strategy
            if mode == "learn":
                added = averaging_weight(self.iterations) * reaches
                self.totals[point] = self.totals.get(point, 0) + added
            branches = zip(node.children, reaches.T, strict=True)
            after = [self._walk(child, board, player, each, mode) for child, each in branches]
            return np.asarray(np.sum(after, axis=0))

        values = np.column_stack([self._walk(c, board, player, reach, mode) for c in node.children])
        value: Floats = values.max(axis=1) if mode == "best" else (strategy * values).sum(axis=1)
        if mode == "learn":
            kept = discount(self.iterations) * self.regrets.get(point, self._zeros(point))
            self.regrets[point] = np.maximum(kept + values - value[:, None], 0)
        return value

    def _payoffs(self, ending: Ending, board: int, player: int) -> Floats:
        """For each of the player's hands against each of the rival's."""
        payoffs, can_meet = np.array(ending.payoffs[player]), self._can_meet(player, board)
        if ending.is_fold:
            return np.asarray(payoffs[0] * can_meet)
        own, rival = (self._ranks(board)[each] for each in (player, 1 - player))
        return np.asarray(payoffs[1 + np.sign(own[:, None] - rival)] * can_meet)

    def _can_meet(self, player: int, board: int) -> Floats:
        own, rival = self.hands[player][:, None], self.hands[1 - player]
        return np.asarray((own & rival == 0) & ((own | rival) & board == 0), float)

    def _ranks(self, board: int) -> list[Floats]:
        return [np.array([value_of(int(hand) | board) for hand in each]) for each in self.hands]

    def _zeros(self, point: Point) -> Floats:
        return np.zeros((len(self.hands[point[0].player]), len(point[0].actions)))


def _in_proportion(amounts: Floats) -> Floats:
    """Rows that add up to 1. A row of zeros becomes equal parts."""
    totals = amounts.sum(axis=1, keepdims=True)
    equal = np.full_like(amounts, 1 / amounts.shape[1])
    np.divide(amounts, totals, out=equal, where=totals > 0)
    return equal
