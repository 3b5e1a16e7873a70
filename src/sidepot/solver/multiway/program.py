"""A player's pass, written out once for each street as the steps that `kernels.walk` runs."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.vectors import LANES
from sidepot.solver.multiway.kernels.walk import DECIDE, ENTER, LEAVE
from sidepot.solver.multiway.payoffs import PayoffTerms, Term
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

CHUNK_ROWS: Final = 200  # lines are run together until they have so many, which the cache holds


class Street(NamedTuple):
    program: tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]
    """The chunks, the steps, and the rows and the factors of each eight terms."""
    lines: int
    region: int
    """The floats that a chunk's rows take."""


class Writer:
    """`offsets` has each decision's place in its board's storage."""

    def __init__(
        self,
        payoffs: PayoffTerms,
        offsets: Mapping[Choice, int],
        width: int,
        player: int,
        exact: bool,
    ) -> None:
        self._payoffs, self._offsets, self._width = payoffs, offsets, width
        self._player, self._exact = player, exact
        self._one = payoffs.constant(player, 1.0, exact)
        self._steps: list[tuple[int, ...]] = []
        self._terms: list[tuple[Term, tuple[int, ...]]] = []
        self._onward: list[Node] = []
        self._rows = 0

    def write(self, roots: Sequence[Node], players: int) -> list[Street]:
        streets = []
        while roots:
            streets.append(self._street(roots, players))
            roots = self._onward
        return streets

    def _street(self, lines: Sequence[Node], players: int) -> Street:
        self._steps, self._onward = [], []
        chunks: list[tuple[int, ...]] = []
        lanes: list[tuple[Term, tuple[int, ...]]] = []
        first = most = 0
        for number, line in enumerate(lines):
            rows = tuple([self._new_rows(1) for _ in range(players)])
            self._cross(ENTER, number, rows)
            self._node(line, rows)
            if self._rows >= CHUNK_ROWS or number == len(lines) - 1:
                start = len(lanes) // LANES
                lanes += self._batched()
                chunks.append((first, len(self._steps), start, len(lanes) // LANES))
                first, most = len(self._steps), max(most, self._rows)
                self._rows, self._terms = 0, []
        factors, lane_rows = zip(*lanes, strict=True)
        program = (
            np.array(chunks, np.int32),
            np.array(self._steps, np.int32),
            _by_lane(np.array(lane_rows, np.int32)),
            _by_lane(np.array(factors, np.float32)),
        )
        return Street(program, len(lines), most * self._width)

    def _node(self, node: Node, rows: tuple[int, ...]) -> None:
        """`rows` has each player's last action. Values gather in that of the pass's player."""
        if not node.deciders >> self._player & 1 and (payoff := self._fixed(node)) is not None:
            if payoff:
                constant = self._payoffs.constant(self._player, payoff, self._exact)
                self._terms.append((constant, rows))
        elif isinstance(node, Ending):
            terms = self._payoffs.terms(node, self._player, self._exact)
            self._terms += [(term, rows) for term in terms]
        elif isinstance(node, NextCard):
            self._cross(LEAVE, len(self._onward), rows)
            self._onward.append(node.child)
        elif len(node.children) == 1:
            self._node(node.children[0], rows)
        else:
            actor, actions = node.player, len(node.children)
            new = self._new_rows(actions)
            self._steps.append((DECIDE, actor, self._offsets[node], actions, new, *rows))
            for place, child in enumerate(node.children):
                self._node(child, (*rows[:actor], new + place * self._width, *rows[actor + 1 :]))

    def _fixed(self, node: Node) -> float | None:
        """The player's payoff, if it is the same whatever follows, as in chips after a fold."""
        if isinstance(node, Ending):
            return self._payoffs.fixed(node, self._player)
        if isinstance(node, NextCard):
            return self._fixed(node.child)
        payoff = self._fixed(node.children[-1])
        is_fixed = payoff is not None and all(
            self._fixed(child) == payoff for child in node.children[:-1]
        )
        return payoff if is_fixed else None

    def _cross(self, kind: int, line: int, rows: tuple[int, ...]) -> None:
        """A street begins or ends. Its values are scaled by the weight that each hand can meet."""
        met, player = self._new_rows(1), self._player
        self._steps.append((kind, 0, line, 0, met, *rows))
        self._terms.append((self._one, (*rows[:player], met, *rows[player + 1 :])))

    def _new_rows(self, count: int) -> int:
        self._rows += count
        return (self._rows - count) * self._width

    def _batched(self) -> list[tuple[Term, tuple[int, ...]]]:
        """Eight exact terms must sweep the same rival. Others do best with the same contestants."""
        player = self._player
        if self._exact:
            terms = sorted(self._terms, key=lambda term: term[0][-1])
            groups = [list(group) for _, group in groupby(terms, lambda term: term[0][-1])]
        else:
            groups = [sorted(self._terms, key=lambda it: it[0][:player] + it[0][player + 1 : -1])]
        lanes = []
        for group in groups:
            nothing = (0.0,) * len(self._one), group[-1][1]
            lanes += group + [nothing] * (-len(group) % LANES)
        return lanes


def _by_lane(terms: NDArray[Any]) -> NDArray[Any]:
    return np.ascontiguousarray(terms.reshape(-1, LANES, terms.shape[1]).swapaxes(1, 2))
