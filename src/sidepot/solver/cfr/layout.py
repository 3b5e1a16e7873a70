"""Where everything is stored: each board's hands in their order, and each decision's rows."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.vectors import LANES
from sidepot.game.layout import BOARD
from sidepot.odds.tables import BITS, CARDS, renamed_combos
from sidepot.solver.cfr.boards import Board
from sidepot.solver.cfr.program import Columns
from sidepot.solver.cfr.sweep import (
    ADDS,
    BLOCKED,
    HAND_MASK,
    INDEX_SIZE,
    SPARE_SLOT,
    index_sweeps,
    rank_holdings,
)
from sidepot.solver.nodes import Choice, Node, choices_under

SIDE: Final = np.dtype(
    [(name, np.int64) for name in ("hands", "width", "index", "regrets", "averages", "twins")]
)
"""One player on one board: how many hands, that rounded up to whole vectors, and four offsets."""


class Layout:
    """Making one is quick and takes little memory, so it also serves to estimate a solve.

    Storage goes street by street, then by board, player and decision. So leaving out the rivers
    only cuts off its end.
    """

    def __init__(
        self, root: Node, boards: Sequence[Board], combos: Sequence[NDArray[np.int64]]
    ) -> None:
        self.boards, self.combos = boards, combos
        self.hands = len(combos[0]), len(combos[1])
        self.columns: dict[Choice, Columns] = {}
        counts = [[Columns(0, 0)] * 2 for _ in range(BOARD + 1)]
        for dealt, node in choices_under(root):
            on_street = counts[len(boards[0].cards) + dealt]
            regrets, averages = self.columns[node] = on_street[node.player]
            actions = len(node.actions)
            on_street[node.player] = Columns(regrets + actions, averages + actions - 1)

        # The same five cards come in two orders, which share an index.
        sets = np.array([board.card_set for board in boards])
        self.sets, self.set_of = np.unique(sets, return_inverse=True)
        self._live = np.stack(
            [(self.sets[:, None] & BITS[each] == 0).sum(axis=1) for each in combos], axis=1
        )
        self._widths = -(-self._live // LANES) * LANES
        self._index_starts, self.index_size = _starts(INDEX_SIZE * self._widths)

        self.sides = np.zeros((len(boards), 2), SIDE)
        self.sides["hands"] = self._live[self.set_of]
        self.sides["width"] = self._widths[self.set_of]
        self.sides["index"] = self._index_starts[self.set_of]
        self.sides["twins"] = -1
        rows = np.array(counts)[[len(board.cards) for board in boards]]
        self.sides["regrets"], self.regrets_size = _starts(rows[..., 0] * self.sides["width"])
        self.sides["averages"], self.averages_size = _starts(rows[..., 1] * self.sides["width"])

        self._twins = []
        for board in boards:
            if board.children and len(board.symmetries) > 1:
                for player in range(2):
                    self.sides["twins"][board.number, player] = self.index_size
                    self._twins.append((board, player))
                    self.index_size += 2 * self.hands[player]

    @cached_property
    def numbers(self) -> NDArray[np.int64]:
        """Each combo's place in each player's range, or the range's length if it is not there."""
        numbers = np.repeat(np.array(self.hands)[:, None], len(BITS), axis=1)
        for player, combos in enumerate(self.combos):
            numbers[player, combos] = np.arange(len(combos))
        return numbers

    @cached_property
    def index(self) -> NDArray[np.uint16]:
        """For each board and player: the hands in order, what a sweep adds, and what it reads."""
        index = np.full(self.index_size, SPARE_SLOT, np.uint16)
        keys = [self.sorted_keys(player) for player in range(2)]
        cards = [CARDS[combos] for combos in self.combos]
        scratch = np.zeros((3, max(*self.hands, 52) + 1), np.int64)
        starts, widths = self._index_starts, self._widths
        for own, rival in ((0, 1), (1, 0)):
            places = np.arange(keys[own].shape[1])
            stored = places < widths[:, own, None]
            hands = np.minimum(keys[own] & HAND_MASK, self.hands[own])  # padding has a spare place
            index[(starts[:, own, None] + places)[stored]] = LANES * hands[stored]
            same_hands = self.numbers[rival, self.combos[own]]
            reads_at = starts[:, own] + (1 + ADDS) * widths[:, own]
            adds_at = starts[:, rival] + widths[:, rival]
            index_sweeps(
                keys[own], keys[rival], cards[own], cards[rival], same_hands,
                reads_at, adds_at, index, scratch,
            )  # fmt: skip
        for board, player in self._twins:
            images = [renamed_combos(suits)[self.combos[player]] for suits in board.symmetries]
            first = self.numbers[player, np.min(images, axis=0)]
            twins = np.stack([LANES * first, np.bincount(first)[first]], axis=1)
            index[self.sides["twins"][board.number, player] :][: twins.size] = twins.ravel()
        return index

    def order(self, board: Board, player: int) -> NDArray[np.uint16]:
        """The numbers of the hands that a board leaves a player, as they are stored."""
        side = self.sides[board.number, player]
        return self.index[side["index"] :][: side["hands"]] // LANES

    def block(self, part: str, node: Choice, board: Board) -> tuple[int, tuple[int, int, int]]:
        """Where a decision's "regrets" or "averages" start; and its vectors, actions and lanes."""
        side = self.sides[board.number, node.player]
        start = side[part] + getattr(self.columns[node], part) * side["width"]
        return start, (side["width"] // LANES, len(node.actions) - (part == "averages"), LANES)

    def sorted_keys(self, player: int) -> NDArray[np.int64]:
        """For each of `sets`, the keys of `rank_holdings` in order, and then blocked ones."""
        keys = np.full((len(self.sets), self.hands[player] + LANES), BLOCKED)
        rank_holdings(self.sets, BITS[self.combos[player]], keys)
        keys.sort()
        return keys


def _starts(sizes: NDArray[np.int64]) -> tuple[NDArray[np.int64], int]:
    """Where each part starts when they are laid end to end, and the whole length."""
    ends = sizes.cumsum().reshape(sizes.shape)
    return ends - sizes, int(ends[-1, -1])
