"""Dealing real cards, and playing them as a solution before the flop says.

Deals that go the same way share one `Hand`, which decides who is to act and what is paid.
"""

from collections.abc import Callable, Sequence

import numpy as np

from sidepot import Action, Hand, Phase, Street
from sidepot.cards import DECK
from sidepot.compiled.ranking import rank_hands
from sidepot.odds.combos import CELL_OF_COMBO
from sidepot.solver import PreflopSolution
from sidepot.solver.preflop import flop_values
from sidepot.solver.preflop.matchups import CELL_COUNT, Array

Worth = Callable[[Hand], Sequence[float]]


def in_big_blinds(hand: Hand) -> list[float]:
    return [net / hand.setup.structure.big_blind for net in hand.result.net]


def play_out(
    solution: PreflopSolution, deals: int, worth: Worth = in_big_blinds, seed: int = 1
) -> tuple[Array, Array]:
    """Each seat's mean result, and its standard error. A flop pays its model's value in chips."""
    table = _Table(solution, deals, worth, seed)
    hand = Hand(**solution.spot.setup.arguments(), manual_deal=True)
    hand.deal_holes([DECK[2 * seat : 2 * seat + 2] for seat in range(table.seats)])
    table.play(hand, (), table.seats, np.arange(deals), np.ones((table.seats, CELL_COUNT)))
    return table.results.mean(axis=0), table.results.std(axis=0) / deals**0.5


class _Table:
    def __init__(self, solution: PreflopSolution, deals: int, worth: Worth, seed: int) -> None:
        self.setup, self.strategy, self.worth = solution.spot.setup, solution.strategy, worth
        self.seats, self.rng = len(self.setup.stacks), np.random.default_rng(seed)
        cards = self.rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (deals, 1)), axis=1)
        self.boards = cards[:, -5:]
        self.holes = cards[:, : 2 * self.seats].reshape(deals, self.seats, 2)
        high, low = self.holes.max(axis=2).astype(int), self.holes.min(axis=2)
        self.cells = np.array(CELL_OF_COMBO)[high * (high - 1) // 2 + low]
        self.results = np.zeros((deals, self.seats))

    def play(
        self, hand: Hand, line: tuple[Action, ...], node: int, deals: Array, ranges: Array
    ) -> None:
        branches, seat = self.strategy.branches, hand.to_act
        if hand.phase is Phase.BOARD and not hand.is_betting_over:
            return self._value_flop(hand, deals, ranges)
        if seat is None:
            return self._show_down(hand, line, deals)
        if branches.actor[node] != seat:
            action = Action.fold() if hand.legal.call else Action.check_or_call()
            hand.act(action)
            return self.play(hand, (*line, action), node, deals, ranges)
        children = branches.children(node)
        often = self.strategy.frequencies[children]
        bounds = often.cumsum(axis=0)[:-1, self.cells[deals, seat]]
        picks = (self.rng.random(len(deals)) >= bounds).sum(axis=0)
        for pick in np.unique(picks):
            action, after, narrowed = branches.action(children[pick]), hand.copy(), ranges.copy()
            after.act(action)
            narrowed[seat] *= often[pick]
            self.play(after, (*line, action), children[pick], deals[picks == pick], narrowed)
        return None

    def _show_down(self, hand: Hand, line: tuple[Action, ...], deals: Array) -> None:
        """One real hand is played for each order in which the live hands rank."""
        sevens = [np.hstack([self.holes[deals, seat], self.boards[deals]]) for seat in hand.live]
        ranks = np.array([rank_hands(cards) for cards in sevens])
        orders = len(ranks) ** np.arange(len(ranks)) @ (ranks[:, None] > ranks).sum(axis=1)
        for order in np.unique(orders):
            alike = deals[orders == order]
            real = Hand(**self.setup.arguments(), manual_deal=True)
            real.deal_holes([[DECK[card] for card in hole] for hole in self.holes[alike[0]]])
            for action in line:
                real.act(action)
            for cards in np.split(self.boards[alike[0]], [3, 4]):
                if not real.is_over:
                    real.deal_board([DECK[card] for card in cards])
            self.results[alike] = self.worth(real)

    def _value_flop(self, hand: Hand, deals: Array, ranges: Array) -> None:
        assert hand.street is Street.PREFLOP
        live, rules, pot = list(hand.live), self.setup.rules, hand.pot
        rake = rules.rake_percent / 100, (pot if rules.rake_cap is None else rules.rake_cap) / pot
        depths = np.array(hand.stacks)[live] / pot
        [shares] = flop_values.shares(ranges[None, live], depths[None], rake)
        self.results[deals] = np.subtract(hand.stacks, self.setup.stacks)
        for seat, by_cell in zip(live, shares, strict=True):
            self.results[deals, seat] += pot * by_cell[self.cells[deals, seat]]
        self.results[deals] /= self.setup.structure.big_blind
