"""Turning a betting tree into the steps of one player's pass on the card, street by street.

Under a bet, every payoff is measured from what the bettor gets if the rival folds. That makes the
fold worth nothing, so it needs no step.
"""

from math import inf
from struct import Struct
from typing import Final, NamedTuple

from sidepot.solver.cfr.program import Shape, rivals_fold
from sidepot.solver.cfr.steps import LOCKED
from sidepot.solver.cuda import formats as f
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

_WHOLE, _FLOATS, _PAYOFF = Struct("<8i"), Struct("<5i3f"), Struct("<3f4x")
_NO_SHOWDOWN: Final = -1, 0.0, 0.0, 0.0


class Street(NamedTuple):
    """The steps of each betting line that enters it."""

    down: list[bytes]
    """Those that only take the rival's reach to the next card."""
    up: list[bytes]


class Program(NamedTuple):
    streets: list[Street]
    rows: int


def write_program(root: Node, player: int, base: float, shape: Shape) -> Program:
    writer, streets = _Writer(player, shape), []
    lines = [(root, base)]
    while lines:
        writer.onward = []
        both = [writer.line(number, *line) for number, line in enumerate(lines)]
        streets.append(Street([down for down, _ in both], [up for _, up in both]))
        lines = writer.onward
    return Program(streets, writer.rows)


class _Writer:
    def __init__(self, player: int, shape: Shape) -> None:
        self.player, self.shape, self.rows = player, shape, f.FREE_ROW
        self.onward: list[tuple[Node, float]] = []

    def line(self, number: int, root: Node, base: float) -> tuple[bytes, bytes]:
        enter = _step(f.ENTER, number, root.deciders & 2 >> self.player)
        self.down, self.up = [enter], [enter]
        self.visit(root, base, f.REACH_ROW, f.VALUE_ROW, f.FREE_ROW)
        return b"".join(self.down), b"".join([*self.up, _step(f.LEAVE, number)])

    def visit(self, node: Node, base: float, reach: int, result: int, free: int) -> None:
        """Add the node's value to the row `result`. The rows from `free` on may be used."""
        if isinstance(node, NextCard):
            self.down.append(_step(f.PASS_DOWN, len(self.onward), reach))
            self.up.append(_step(f.TAKE_UP, len(self.onward), result))
            self.onward.append((node.child, base))
        elif isinstance(node, Ending):
            self.up.append(_FLOATS.pack(f.SWEEP, 0, reach, result, 0, *self.payoffs(node, base)))
        elif node.player == self.player:
            self.choose(node, base, reach, result, free)
        else:
            self.split(node, base, reach, result, free)

    def split(self, node: Choice, base: float, reach: int, result: int, free: int) -> None:
        count, (regrets, averages) = len(node.children), self.shape.columns[node]
        unused = int(rivals_fold(node, self.player) == base)
        first = free - 2 * unused
        self.rows = max(self.rows, free := first + 2 * count)
        step = _step(f.SPLIT | regrets << f.KIND_BITS, count, reach, first, averages, unused)
        self.down.append(step)
        self.up.append(step)
        for action in range(unused, count):
            self.visit(node.children[action], base, first + 2 * action, result, free)

    def choose(self, node: Choice, base: float, reach: int, result: int, first: int) -> None:
        """One sweep serves both the showdown and the folds."""
        count, (regrets, averages) = len(node.children), self.shape.columns[node]
        self.rows = max(self.rows, first + max(count, 2))
        showdown, bases = _NO_SHOWDOWN, []
        for action, child in enumerate(node.children):
            folded = rivals_fold(child, self.player)
            if isinstance(child, Ending) and child.is_fold:
                folded = child.payoffs[self.player].lose
            elif isinstance(child, Ending):
                showdown = action, *self.payoffs(child, base)
            bases.append(base if folded is None else folded)
        column = regrets << f.KIND_BITS
        self.up.append(_FLOATS.pack(f.OPEN | column, count, reach, first, *showdown))
        above = [(each - base) * self.shape.scale for each in bases]
        self.up.append(_PAYOFF.pack(*[*above, 0, 0][:3]))
        self.up += [_PAYOFF.pack(each, 0, 0) for each in above[3:]]
        for action, child in enumerate(node.children):
            if not isinstance(child, Ending):
                self.visit(child, bases[action], reach, first + action, first + count)
        lock = LOCKED / 2 if node in self.shape.locked else inf
        self.up.append(_FLOATS.pack(f.CHOOSE | column, count, result, first, averages, lock, 0, 0))

    def payoffs(self, ending: Ending, base: float) -> tuple[float, float, float]:
        (lose, tie, win), scale = ending.payoffs[self.player], self.shape.scale
        return (lose - base) * scale, (tie - lose) * scale, (win - tie) * scale


def _step(*fields: int) -> bytes:
    return _WHOLE.pack(*fields, *[0] * (8 - len(fields)))
