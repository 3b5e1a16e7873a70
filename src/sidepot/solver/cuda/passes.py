"""A game's storage on the card, and the launches that make a pass over it."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.odds.tables import BITS, renamed_combos
from sidepot.solver.cfr.boards import Board
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.passes import Rates, weight_of
from sidepot.solver.cfr.steps import TRAIN
from sidepot.solver.cuda import formats as f
from sidepot.solver.cuda.device import Device, Launch
from sidepot.solver.cuda.index import index_of
from sidepot.solver.cuda.kernels import ROWS
from sidepot.solver.cuda.program import write_program

_BLOCKS: Final = 12_000  # for a street: enough that a large card ends evenly
_ALIGNMENT: Final = 256


class Plan:
    """Where everything lies in one piece of the card's memory. Making it needs no card."""

    def __init__(self, game: TwoPlayerGame) -> None:
        layout = game.layout
        self.threads = (max(layout.hands) // (2 * f.WARP) + 1) * f.WARP
        self.width = 2 * self.threads
        self.programs = [
            write_program(game.root, player, base, game.shape)
            for player, base in enumerate(game.stakes.bases)
        ]
        self.lines = [len(street.up) for street in self.programs[0].streets]
        streets = groupby(game.boards, lambda board: len(board.cards))
        self.boards = [list(boards) for _, boards in streets][: len(self.lines)]
        self.rows = ROWS
        while self.rows < max(program.rows for program in self.programs):
            self.rows *= 2

        self.size = 0
        # What is fetched ahead of the stored strategies lies in the parts that follow them.
        self.regrets = self._take(2 * layout.regrets_size)
        self.averages = self._take(2 * layout.averages_size)
        self.index = self._take(2 * len(layout.sets) * f.INDEX_ROWS * 2 * self.width)
        table, counts = 4 * self.width, [1, *map(len, self.boards)]
        entering = [count * lines * table for count, lines in zip(counts, self.lines, strict=False)]
        self.reaches = [self._take(2 * size) for size in entering]
        self.taken = [self._take(size) for size in entering]
        self.values = [
            self._take(count * lines * table)
            for count, lines in zip(counts[1:], self.lines, strict=True)
        ]
        twins = sum(len(board.symmetries) for board in game.boards if board.children)
        each = 8 * f.RECORD_FIELDS * len(game.boards) + 2 * self.width * twins + 2 * table
        steps = [line for it in self.programs for down, up in it.streets for line in down + up]
        self.constants = self._take(2 * each + sum(len(line) + 16 for line in steps) + 2**16)

    def _take(self, size: int) -> int:
        start = self.size
        self.size += size + -size % _ALIGNMENT
        return start


class _Side(NamedTuple):
    """One player's launches, by street."""

    down: list[Callable[..., None]]
    up: list[Callable[..., None]]
    gathers: list[Callable[..., None]]
    first_order: NDArray[np.uint16]
    """Where each hand of the range is stored on the first board."""


class Passes:
    def __init__(self, game: TwoPlayerGame, plan: Plan, device: Device) -> None:
        self._plan, self._device = plan, device
        self._start = start = device.allocate(plan.size, self)
        self.regrets, self.averages = start + plan.regrets, start + plan.averages
        self._constants = bytearray()
        index = index_of(game.layout, plan.width)
        device.write(start + plan.index, index)
        self._sides = [self._side(game, player, index) for player in range(2)]
        assert plan.constants + len(self._constants) <= plan.size
        device.write(start + plan.constants, np.frombuffer(self._constants, np.uint8))
        del self._constants

    def run(self, player: int, mode: int, rates: Rates) -> None:
        """Start a pass. The average moves on the way down, which on the last street is also up."""
        side, learns = self._sides[player], int(mode == TRAIN)
        share, discount, rounding = rates
        for depth, launch in enumerate(side.down):
            launch(mode, learns, 1.0 if depth else share, discount, rounding)
        last = len(side.down)
        side.up[last](mode, learns, 1.0 if last else share, discount, rounding)
        for depth in reversed(range(last)):
            side.gathers[depth]()
            side.up[depth](mode, 0, 0.0, discount, rounding)

    def values(self, player: int) -> NDArray[np.float32]:
        """What the last pass found for each hand of the range."""
        stored = np.empty(self._plan.width, np.float32)
        self._device.read(self._start + self._plan.values[0], stored)
        return stored[self._sides[player].first_order]

    def _side(self, game: TwoPlayerGame, player: int, index: NDArray[np.uint16]) -> _Side:
        plan, start, layout = self._plan, self._start, game.layout
        first = np.zeros((2, plan.width), np.float32)
        rival = game.weights[1 - player, layout.combos[1 - player]]
        first[0, : len(rival)], first[1, : len(rival)] = rival / rival.sum(), 1
        reaches = [self._keep(first), *(start + each for each in plan.reaches[1:]), 0]
        taken, lines = [*(start + each for each in plan.taken), 0], [*plan.lines, 0]
        records = [self._keep(self._records(game, player, boards)) for boards in plan.boards]
        order = index[player, layout.set_of[0], f.PLACES, : layout.hands[player]] // 4
        side, shared = _Side([], [], [], order), f.LISTS + 2 * f.LIST_BYTES * plan.threads

        def walk(steps: Sequence[bytes], depth: int) -> Callable[..., None]:
            boards = len(plan.boards[depth])
            starts = _pieces(steps, -(-_BLOCKS // boards))
            launch = Launch("walk", plan.rows, (boards, len(starts) - 1), plan.threads, shared)
            fixed = (
                self._keep(b"".join(steps)), self._keep(starts), records[depth], reaches[depth],
                start + plan.values[depth], reaches[depth + 1], taken[depth + 1],
                lines[depth], lines[depth + 1],
            )  # fmt: skip
            return self._device.prepare(launch, fixed)

        for depth, street in enumerate(plan.programs[player].streets):
            side.up.append(walk(street.up, depth))
            if onward := lines[depth + 1]:
                side.down.append(walk(street.down, depth))
                grid, values = (onward, len(plan.boards[depth])), start + plan.values[depth + 1]
                launch = Launch("gather", plan.rows, grid, plan.threads, 4 * plan.width)
                fixed = records[depth], records[depth + 1], values, taken[depth + 1], onward
                side.gathers.append(self._device.prepare(launch, fixed))
        return side

    def _records(
        self, game: TwoPlayerGame, player: int, boards: Sequence[Board]
    ) -> NDArray[np.int64]:
        plan, layout = self._plan, game.layout
        numbers = slice(boards[0].number, boards[-1].number + 1)
        own, rival = layout.sides[numbers, player], layout.sides[numbers, 1 - player]
        records = np.zeros((f.RECORD_FIELDS, len(boards)), np.int64)
        sets = player * len(layout.sets) + layout.set_of[numbers]
        records[f.INDEX] = self._start + plan.index + sets * (2 * f.INDEX_ROWS * plan.width)
        records[f.OWN_REGRETS] = self.regrets + 2 * own["regrets"]
        records[f.OWN_AVERAGES] = self.averages + 2 * own["averages"]
        records[f.RIVAL_REGRETS] = self.regrets + 2 * rival["regrets"]
        records[f.RIVAL_AVERAGES] = self.averages + 2 * rival["averages"]
        records[f.OWN_WIDTH], records[f.RIVAL_WIDTH] = own["width"], rival["width"]
        records[f.OWN_HANDS], records[f.RIVAL_HANDS] = own["hands"], rival["hands"]
        records[f.WEIGHT] = np.array([*map(weight_of, boards)], np.float32).view(np.int32)
        if depth := len(boards[0].cards) - len(game.boards[0].cards):
            counts = [len(parent.children) for parent in plan.boards[depth - 1]]
            records[f.PARENT] = np.repeat(np.arange(len(counts)), counts)
        if boards[0].children:
            ends = [0, *accumulate(len(board.children) for board in boards)]
            records[f.FIRST_CHILD], records[f.END_CHILD] = ends[:-1], ends[1:]
            records[f.SYMMETRIES] = [len(board.symmetries) for board in boards]
            records[f.TWINS] = [self._keep(self._twins(game, player, board)) for board in boards]
        return records.T

    def _twins(self, game: TwoPlayerGame, player: int, board: Board) -> NDArray[np.uint16]:
        """For each stored hand, the offsets of its images, in an order that its twins share."""
        combos = game.layout.combos[player]
        held = combos[BITS[combos] & board.card_set == 0]  # before the river, in this order
        images = np.sort([renamed_combos(suits)[held] for suits in board.symmetries], axis=0)
        twins = np.full((len(images), self._plan.width), 4 * (self._plan.width - 1), np.uint16)
        twins[:, : len(held)] = 4 * game.layout.numbers[player, images]
        return twins

    def _keep(self, data: NDArray[Any] | bytes) -> int:
        """The address that it will have on the card."""
        self._constants += bytes(-len(self._constants) % 16)
        address = self._start + self._plan.constants + len(self._constants)
        self._constants += data if isinstance(data, bytes) else data.tobytes()
        return address


def _pieces(lines: Sequence[bytes], most: int) -> NDArray[np.int64]:
    """The offsets that cut the lines into at most so many pieces, of about the same length."""
    ends = np.array([0, *accumulate(map(len, lines))], np.int64)
    return np.unique(ends[np.searchsorted(ends, np.arange(most + 1) * ends[-1] // most)])
