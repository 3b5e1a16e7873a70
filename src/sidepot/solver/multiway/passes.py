"""A player's pass over a board and all that follow it, in pieces that threads can share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.vectors import LANES
from sidepot.solver.cfr.passes import Threads, aligned_zeros
from sidepot.solver.game import Boards
from sidepot.solver.multiway.hands import Hands, Ranked
from sidepot.solver.multiway.kernels.sweeps import PAIR_SPACE
from sidepot.solver.multiway.kernels.walk import DESCEND, GAIN, MET, TABLES, VALUE, walk
from sidepot.solver.multiway.program import Street

Singles: TypeAlias = NDArray[np.float32]

PIECES: Final = 12
"""The next card's boards are cut into so many, however many threads there are."""


@dataclass(slots=True, eq=False)
class Dealt:
    """The cards on the table, and those that the game can deal next."""

    boards: Boards
    start: int = 0
    """Its place in the storage."""
    children: list["Dealt"] = field(default_factory=list)
    ranked: Ranked | None = None


class Rates(NamedTuple):
    """How a pass plays and learns. `multiway.game` explains the numbers."""

    tremble: float = 0
    discount: float = 0
    averaging_share: float = 0
    least_weight: float = 0


class Pass:
    """Finds, for each root, rows of the `VALUE`, the `GAIN` and the weight `MET`, by hand."""

    def __init__(self, hands: Hands, streets: Sequence[Street], player: int, exact: bool) -> None:
        self._hands, self._streets, self._player = hands, streets, player
        self._used = hands.cards_used if exact else 0
        self._region = max(street.region for street in streets)

    def run(
        self,
        dealt: Dealt,
        reaches: Singles,
        storage: tuple[Singles, Singles],
        mode: int,
        rates: Rates,
        threads: Threads,
    ) -> Singles:
        """`storage` is what the strategies are in proportion to, and then the averages."""
        streets, hands, numbers = self._streets, self._hands, np.array(rates, np.float32)
        size = PAIR_SPACE + TABLES * LANES * hands.width + 3 * self._region
        count = min(threads.count, PIECES) if len(streets) > 1 else 1
        scratches = [aligned_zeros(size, np.float32) for _ in range(count)]

        def visit(
            depth: int, dealt: Dealt, given: Singles, found: Singles, scratch: Singles
        ) -> None:
            ranked = dealt.ranked = dealt.ranked or hands.ranked(dealt.boards)
            stored = (each[dealt.start :] for each in storage)
            arrays = streets[depth].program, hands.arrays, *ranked, *stored, given
            settings = self._region, self._used
            onward = found
            if depth + 1 < len(streets):
                later = self._rows(streets[depth + 1].lines, len(reaches))
                walk(*arrays, later, found, scratch, (self._player, DESCEND, *settings), numbers)
                if depth:
                    onward = _means(add_up(depth + 1, dealt.children, later, scratch))
                else:
                    onward = _means(share_out(dealt.children, later))
            walk(*arrays, onward, found, scratch, (self._player, mode, *settings), numbers)

        def add_up(depth: int, boards: list[Dealt], given: Singles, scratch: Singles) -> Singles:
            found = self._rows(len(given), 3)
            for board in boards:
                visit(depth, board, given, found, scratch)
            return found

        def share_out(boards: list[Dealt], given: Singles) -> Singles:
            """The pieces are added in a fixed order, so the number of threads changes nothing."""
            pieces = min(PIECES, len(boards))
            results: dict[int, Singles] = {}
            left = iter(range(pieces))

            def work(scratch: Singles) -> None:
                for piece in left:
                    results[piece] = add_up(1, boards[piece::pieces], given, scratch)

            threads.share(work, scratches, left)
            for piece in range(1, pieces):
                results[0] += results[piece]
            return results[0]

        return add_up(0, [dealt], np.tile(reaches, (streets[0].lines, 1, 1)), scratches[0])

    def _rows(self, lines: int, rows: int) -> Singles:
        width = self._hands.width
        return aligned_zeros(lines * rows * width, np.float32).reshape(lines, rows, width)


def _means(sums: Singles) -> Singles:
    """Over the deals that each hand can meet, so that a sample of cards weighs as all would."""
    sums[:, :MET] /= np.where(sums[:, MET:] > 0, sums[:, MET:], np.inf)
    # Where a hand can meet nearly nothing, both sums are mostly rounding.
    sums[:, VALUE].clip(-1, 1, out=sums[:, VALUE])
    sums[:, GAIN].clip(0, 2, out=sums[:, GAIN])
    return sums
