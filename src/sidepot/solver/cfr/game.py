"""A betting tree with its boards and ranges: one iteration, and what the strategies are worth."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.vectors import LANES, from_small
from sidepot.odds.tables import BITS
from sidepot.solver.cfr.boards import ALL_RIVERS, Board, Floats, deal_boards, matched
from sidepot.solver.cfr.layout import Layout
from sidepot.solver.cfr.locking import locked_regrets
from sidepot.solver.cfr.passes import Pass, Rates, Storage, Threads, aligned_zeros
from sidepot.solver.cfr.program import Shape, write_program
from sidepot.solver.cfr.schedule import averaging_share, discount
from sidepot.solver.cfr.steps import BEST, CERTAIN, EVALUATE, TRAIN
from sidepot.solver.game import Terms
from sidepot.solver.nodes import Choice, Node

_GOLDEN_RATIO: Final = (1 + 5**0.5) / 2

RAREST: Final = 1e-7
"""For values, an action is taken at least this often, so that even an unplayed line has them."""


class TwoPlayerGame:
    """Weights, reaches and values have a place for each of the 1,326 combos.

    Nothing large is allocated until it is played or read. Another device has its own `train`,
    `evaluate` and `storage`, and shares all the rest.
    """

    def __init__(self, terms: Terms, rivers: int = ALL_RIVERS) -> None:
        root, stakes, (board,), weights, locks = terms[:5]
        self.terms, self.root, self.stakes = terms, root, stakes
        self.boards = deal_boards(board, terms.symmetries(), rivers)
        self.weights = weights * (BITS & self.boards[0].card_set == 0)
        self.layout = Layout(root, self.boards, [np.flatnonzero(each) for each in self.weights])
        self.iterations = 0
        self.locks = [lock for lock in locks if lock.node in self.layout.columns]
        widest = max(self.layout.hands)
        self.shape = Shape(
            # Rows are an odd number of cache lines apart, so that they do not evict each other.
            row=(-(-widest // 16) | 1) * 16,
            table=(widest + 1) * LANES,
            hands=self.layout.hands,
            columns=self.layout.columns,
            locked={lock.node for lock in self.locks},
            scale=1 / stakes.spread,
        )

    @cached_property
    def storage(self) -> Storage:
        sizes = self.layout.regrets_size, self.layout.averages_size
        storage = Storage(*(aligned_zeros(size, np.uint16) for size in sizes))
        storage.regrets.put(*self._locked)
        return storage

    @cached_property
    def _passes(self) -> list[Pass]:
        return [
            self._pass([self.root], self.boards[0], player, self.weights[1 - player][None])
            for player in range(2)
        ]

    @cached_property
    def _locked(self) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
        return locked_regrets(self.locks, self.layout)

    def iterate(self, threads: Threads) -> None:
        """Each player in turn learns against the other's current strategy."""
        for player in range(2):
            self.learn(player, threads)
        self.iterations += 1

    def learn(self, player: int, threads: Threads) -> None:
        """One pass: it adds to the player's regrets, and to the rival's average."""
        done = self.iterations
        # Spread evenly from 0 to 1 over the iterations, so that even the smallest steps add up.
        rounding = 0.01 + 0.98 * (done * _GOLDEN_RATIO % 1)
        self.train(player, Rates(averaging_share(done), discount(done), rounding), threads)

    def train(self, player: int, rates: Rates, threads: Threads) -> None:
        self._passes[player].run(self.storage, TRAIN, threads, rates)
        if self.locks:  # the pass has changed their regrets, by which a best response knows them
            self.storage.regrets.put(*self._locked)

    def evaluate(self, player: int, mode: int, threads: Threads) -> NDArray[np.float32]:
        """A pass that changes nothing. Its first row has the values of the range's hands."""
        self._passes[player].run(self.storage, mode, threads)
        return self._passes[player].values()

    def value(self, player: int, best: bool, threads: Threads) -> float:
        """What a player expects, playing the average strategy or the best response."""
        found = self.evaluate(player, BEST if best else EVALUATE, threads)
        own, rival = self.weights[player], self.weights[1 - player]
        values = self._read(found, player, rival[None])[0]
        return float(own @ values / (own @ matched(rival)))

    def values(
        self, roots: Sequence[Node], board: Board, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """For each root and combo: its payoffs from there, summed over that root's rival reach."""
        made = self._pass(roots, board, player, reaches)
        made.run(self.storage, EVALUATE, threads)
        return self._read(made.values(), player, reaches)

    def frequencies(self, node: Choice, board: Board) -> Floats:
        """The average strategy, by combo and action. A combo that cannot be held has zeros."""
        combos, stored = self._stored("averages", node, board)
        later = stored / CERTAIN
        whole = np.column_stack([np.maximum(1 - later.sum(axis=1), 0), later])
        frequencies = np.zeros((len(BITS), len(node.actions)))
        frequencies[combos] = whole / whole.sum(axis=1)[:, None]
        return frequencies

    def regrets(self, node: Choice, board: Board) -> Floats:
        """By combo and action, in payoffs, where the rival's whole range weighs 1."""
        combos, stored = self._stored("regrets", node, board)
        regrets = np.zeros((len(BITS), len(node.actions)))
        regrets[combos] = from_small(stored) / self.shape.scale
        return regrets

    def _stored(
        self, part: str, node: Choice, board: Board
    ) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
        """The combos that the board leaves, and their rows of the "regrets" or the "averages"."""
        order = self.layout.order(board, node.player)
        start, shape = self.layout.block(part, node, board)
        block = getattr(self.storage, part)[start : start + np.prod(shape)].reshape(shape)
        rows = block.transpose(0, 2, 1).reshape(shape[0] * LANES, -1)[: len(order)]
        return self.layout.combos[node.player][order], rows

    def _pass(self, roots: Sequence[Node], board: Board, player: int, reaches: Floats) -> Pass:
        program = write_program(roots, player, self.stakes.bases[player], self.shape)
        made = Pass(self.layout, self.shape, program, board, player)
        shares = reaches / np.maximum(reaches.sum(axis=1), 1e-300)[:, None]
        made.set_reaches(shares[:, self.layout.combos[1 - player]])
        return made

    def _read(self, found: NDArray[np.float32], player: int, reaches: Floats) -> Floats:
        values = np.zeros_like(reaches)
        values[:, self.layout.combos[player]] = found[: len(reaches)]
        values *= reaches.sum(axis=1)[:, None] / self.shape.scale
        if base := self.stakes.bases[player]:
            values += base * np.array([matched(reach) for reach in reaches])
        return values
