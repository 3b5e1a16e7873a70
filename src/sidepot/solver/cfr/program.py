"""Turning a betting tree into the steps of one player's pass, street by street.

Two things shape a program. Endings wait until there are eight for a sweep, and whatever needs
their values waits with them, so few rows are in use at once and they stay in the cache. And folds
take no lane of a sweep: under a bet, every payoff is measured from what the bettor gets if the
rival folds, which makes that fold worth nothing.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.vectors import LANES
from sidepot.solver.cfr.steps import (
    CHOOSE,
    CLEAR,
    ENTER,
    LEAVE,
    MIRROR,
    NO_ROW,
    PASS_DOWN,
    SPLIT,
    SWEEP,
    TAKE_UP,
)
from sidepot.solver.nodes import Choice, Ending, NextCard, Node, Payoffs

_NO_PAYOFFS: Final = Payoffs(0.0, 0.0, 0.0)
# A street's tables come in three sections.
REACHES, AVERAGING_SHARES, VALUES = range(3)


class Columns(NamedTuple):
    """Where a decision's rows start among those of its player on a board."""

    regrets: int
    averages: int


@dataclass(frozen=True, slots=True)
class Shape:
    """What a program needs to know of the arrays that it will run on."""

    row: int
    """Floats in a row."""
    table: int
    """Floats in a table, which holds eight lines."""
    hands: tuple[int, int]
    columns: Mapping[Choice, Columns]
    locked: Container[Choice]
    scale: float
    """Brings payoffs into the range of the stored regrets."""


class Street(NamedTuple):
    start: int
    middle: int
    """The steps before it are run before the next card's boards, and the rest after them."""
    end: int
    section: int
    """Floats in each section of the tables that lead into this street."""


class Program(NamedTuple):
    steps: NDArray[np.int32]
    streets: list[Street]
    rows: int


class _Line(NamedTuple):
    """A betting line as it leaves a street."""

    node: Node
    base: float
    reach: int
    averaging_share: int
    value: int


def write_program(roots: Sequence[Node], player: int, base: float, shape: Shape) -> Program:
    """The steps that value `roots` for `player`, with payoffs measured from `base`."""
    return _Writer(player, shape).write([(root, base) for root in roots])


class _Writer:
    def __init__(self, player: int, shape: Shape) -> None:
        self.player, self.shape = player, shape
        self.rival_bit = 2 >> player
        self.fields: list[float] = []
        self.floats: list[int] = []  # which of the fields are not integers
        self.zeros = shape.row  # the row after NO_ROW is never written
        self.rows = 2
        self.free: list[int] = []
        self.lanes: list[tuple[int, int, int, float, float, float]] = []
        self.waiting: list[tuple[int, list[float], list[int]]] = []  # kind, fields, rows to free
        self.onward: list[_Line] = []
        self.is_last = False

    def write(self, roots: list[tuple[Node, float]]) -> Program:
        streets = []
        while roots:
            start, section = len(self.fields), self.section(len(roots))
            self.is_last = not any(_has_deal(root) for root, _ in roots)
            self.free, self.onward = [], []  # earlier streets are still using their rows
            for first in range(0, len(roots), LANES):
                self.enter(roots[first : first + LANES], first // LANES * self.shape.table, section)
            self.sweep()
            # Lines in which the rival has nothing left to decide need no averaging share, so
            # they go together.
            self.onward.sort(key=lambda line: not line.node.deciders & self.rival_bit)
            middle = self.hand_over()
            self.release()
            streets.append(Street(start, middle, len(self.fields), section))
            roots = [(line.node, line.base) for line in self.onward]
        fields = np.array(self.fields)
        floats = fields[self.floats]
        steps = fields.astype(np.int32)
        steps.view(np.float32)[self.floats] = floats
        return Program(steps, streets, self.rows)

    def section(self, lines: int) -> int:
        return -(-lines // LANES) * self.shape.table

    def enter(self, roots: Sequence[tuple[Node, float]], table: int, section: int) -> None:
        reaches = [self.new_row() for _ in roots]
        averaging_shares = [self.averaging_share_row(root) for root, _ in roots]
        self.emit(ENTER, [table, *_eight(reaches, NO_ROW)])
        if any(averaging_shares):
            self.emit(
                ENTER, [AVERAGING_SHARES * section + table, *_eight(averaging_shares, NO_ROW)]
            )
        values = []
        for (root, base), reach, averaging_share in zip(
            roots, reaches, averaging_shares, strict=True
        ):
            values.append(self.root(root, base, reach, averaging_share))
            self.give_up(reach, averaging_share)
        self.waiting.append((LEAVE, [table, *_eight(values, self.zeros)], values))

    def hand_over(self) -> int:
        """Pass the lines to the next street and take their values back. Returns the middle."""
        section = self.section(len(self.onward))
        groups = {
            first // LANES * self.shape.table: self.onward[first : first + LANES]
            for first in range(0, len(self.onward), LANES)
        }
        if groups:
            self.emit(CLEAR, [3 * section])
        for table, lines in groups.items():
            self.emit(PASS_DOWN, [table, *_eight([line.reach for line in lines], self.zeros)])
            averaging_shares = _eight(
                [line.averaging_share or self.zeros for line in lines], self.zeros
            )
            self.emit(PASS_DOWN, [AVERAGING_SHARES * section + table, *averaging_shares])
        middle = len(self.fields)
        for table, lines in groups.items():
            at = VALUES * section + table
            self.emit(MIRROR, [at, self.shape.hands[self.player]])
            self.emit(TAKE_UP, [at, *_eight([line.value for line in lines], NO_ROW)])
        return middle

    def root(self, node: Node, base: float, reach: int, averaging_share: int) -> int:
        """The row of a line's value."""
        folded = rivals_fold(node, self.player)
        if folded is None:
            return self.visit(node, base, reach, averaging_share, self.zeros)
        # The player's bet was made before the tree begins, so it is a decision with one action.
        matched, result = self.new_row(), self.new_row()
        self.queue(reach, NO_ROW, matched, _NO_PAYOFFS, 0)
        value = self.visit(node, folded, reach, averaging_share, self.zeros)
        fields = [
            1,
            0,
            0,
            matched,
            self.zeros,
            result,
            0,
            value,
            (folded - base) * self.shape.scale,
        ]
        self.waiting.append((CHOOSE, fields, [matched, value]))
        return result

    def visit(self, node: Node, base: float, reach: int, averaging_share: int, so_far: int) -> int:
        """The row that will hold the node's value plus `so_far`. Endings come first of siblings."""
        if isinstance(node, Choice):
            if node.player == self.player:
                return self.choose(node, base, reach, averaging_share, so_far)
            return self.split(node, base, reach, averaging_share)
        value = self.new_row()
        if isinstance(node, NextCard):
            self.onward.append(_Line(node.child, base, reach, averaging_share, value))
        else:
            self.queue(reach, value, NO_ROW, node.payoffs[self.player], base)
        return value

    def split(self, node: Choice, base: float, reach: int, averaging_share: int) -> int:
        """The rival decides. The value is the sum over the actions."""
        fields: list[float] = [
            len(node.children),
            *self.shape.columns[node],
            reach,
            averaging_share,
        ]
        onward = []
        for child in node.children:
            if isinstance(child, Ending) and child.is_fold:
                fields += NO_ROW, NO_ROW
            else:
                onward.append((child, self.new_row(), self.averaging_share_row(child)))
                fields += onward[-1][1:]
        self.emit(SPLIT, fields)
        value = self.zeros
        for child, child_reach, child_averaging_share in onward:
            value = self.visit(child, base, child_reach, child_averaging_share, value)
            self.give_up(child_reach, child_averaging_share)
        return value

    def choose(
        self, node: Choice, base: float, reach: int, averaging_share: int, so_far: int
    ) -> int:
        """The player decides. One lane serves both the showdown and the folds."""
        matched, shown, payoffs = self.new_row(), NO_ROW, _NO_PAYOFFS
        for child in node.children[:2]:
            if isinstance(child, Ending) and not child.is_fold:
                shown, payoffs = self.new_row(), child.payoffs[self.player]
        self.queue(reach, shown, matched, payoffs, base)
        actions: list[float] = []
        used = [matched]
        for child in node.children:
            if not isinstance(child, Ending):
                folded = rivals_fold(child, self.player)
                above = base if folded is None else folded
                value = self.visit(child, above, reach, averaging_share, self.zeros)
            elif child.is_fold:
                value, above = self.zeros, child.payoffs[self.player].lose
            else:
                value, above = shown, base
            actions += value, (above - base) * self.shape.scale
            used.append(value)
        result = self.new_row() if so_far == self.zeros else so_far
        fields = [len(node.children), *self.shape.columns[node], matched, so_far, result]
        self.waiting.append((CHOOSE, [*fields, node in self.shape.locked, *actions], used))
        return result

    def queue(self, reach: int, value: int, matched: int, payoffs: Payoffs, base: float) -> None:
        scale = self.shape.scale
        lose, tie, win = payoffs
        self.lanes.append(
            (
                reach,
                value,
                matched,
                (lose - base) * scale,
                (tie - base) * scale,
                (win - base) * scale,
            )
        )
        if len(self.lanes) == LANES:
            self.sweep()

    def sweep(self) -> None:
        if self.lanes:
            self.lanes += [(self.zeros, NO_ROW, NO_ROW, 0, 0, 0)] * (LANES - len(self.lanes))
            self.emit(SWEEP, [field for each in zip(*self.lanes, strict=True) for field in each])
            self.floats += range(len(self.fields) - 3 * LANES, len(self.fields))
            self.lanes = []
        if self.is_last:
            self.release()

    def release(self) -> None:
        """Write the steps that were waiting for values."""
        for kind, fields, rows in self.waiting:
            if fields:
                self.emit(kind, fields)
            if kind == CHOOSE:
                self.floats += range(len(self.fields) - len(fields) + 8, len(self.fields), 2)
            self.free += [row for row in rows if row > self.zeros]
        self.waiting = []

    def give_up(self, *rows: int) -> None:
        """The rows can be used again once the next sweep has read them."""
        self.waiting.append((SWEEP, [], list(rows)))

    def emit(self, kind: int, fields: Sequence[float]) -> None:
        self.fields += kind, len(fields) + 2, *fields

    def new_row(self) -> int:
        if self.free:
            return self.free.pop()
        self.rows += 1
        return (self.rows - 1) * self.shape.row

    def averaging_share_row(self, node: Node) -> int:
        return self.new_row() if node.deciders & self.rival_bit else NO_ROW


def rivals_fold(node: Node, player: int) -> float | None:
    """The player's payoff, if the rival can fold at this node."""
    if isinstance(node, Choice) and node.player != player:
        first = node.children[0]
        if isinstance(first, Ending) and first.is_fold:
            return first.payoffs[player].win
    return None


def _has_deal(node: Node) -> bool:
    """A street on which a card can follow has one after its checks and calls."""
    while isinstance(node, Choice):
        node = next(
            child for child in node.children if not (isinstance(child, Ending) and child.is_fold)
        )
    return isinstance(node, NextCard)


def _eight(rows: list[int], filler: int) -> list[int]:
    return rows + [filler] * (LANES - len(rows))
