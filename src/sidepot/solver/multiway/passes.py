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


@dataclass(frozen=True, slots=True)
class Pass:
    """One player's program for each street. With `exact`, two rivals block each other."""

    hands: Hands
    streets: Sequence[Street]
    player: int
    exact: bool

    def run(
        self,
        dealt: Dealt,
        reaches: Singles,
        storage: tuple[Singles, Singles],
        mode: int,
        rates: Rates,
        threads: Threads,
    ) -> Singles:
        """For each root, rows of the `VALUE`, the `GAIN` and the weight `MET`, by hand.

        `storage` is what the strategies are in proportion to, and then the averages.
        """
        run = _Run(self, storage, mode, rates, threads)
        given = np.tile(reaches, (self.streets[0].lines, 1, 1))
        return run.add_up(0, [dealt], given, run.scratches[0])


class _Run:
    def __init__(
        self,
        made: Pass,
        storage: tuple[Singles, Singles],
        mode: int,
        rates: Rates,
        threads: Threads,
    ) -> None:
        self._pass, self._storage, self._mode, self._threads = made, storage, mode, threads
        self._rates = np.array(rates, np.float32)
        self._region = max(street.region for street in made.streets)
        size = PAIR_SPACE + TABLES * LANES * made.hands.width + 3 * self._region
        count = min(threads.count, PIECES) if len(made.streets) > 1 else 1
        self.scratches = [aligned_zeros(size, np.float32) for _ in range(count)]

    def add_up(self, street: int, boards: list[Dealt], given: Singles, scratch: Singles) -> Singles:
        """From the reaches by line and player, to each line's results summed over the boards."""
        streets, found = self._pass.streets, self._rows(len(given), 3)
        for dealt in boards:
            onward = found
            if street + 1 < len(streets):
                later = self._rows(streets[street + 1].lines, given.shape[1])
                self._walk(street, dealt, DESCEND, (given, later, found, scratch))
                onward = _means(
                    self.add_up(street + 1, dealt.children, later, scratch)
                    if street
                    else self._share_out(dealt.children, later)
                )
            self._walk(street, dealt, self._mode, (given, onward, found, scratch))
        return found

    def _share_out(self, boards: list[Dealt], given: Singles) -> Singles:
        """The pieces are added in a fixed order, so the number of threads changes nothing."""
        pieces = min(PIECES, len(boards))
        results: dict[int, Singles] = {}
        left = iter(range(pieces))

        def work(scratch: Singles) -> None:
            for piece in left:
                results[piece] = self.add_up(1, boards[piece::pieces], given, scratch)

        self._threads.share(work, self.scratches, left)
        for piece in range(1, pieces):
            results[0] += results[piece]
        return results[0]

    def _walk(
        self, street: int, dealt: Dealt, mode: int, rows: tuple[Singles, Singles, Singles, Singles]
    ) -> None:
        made, hands = self._pass, self._pass.hands
        ranked = dealt.ranked = dealt.ranked or hands.ranked(dealt.boards)
        stored, averages = (each[dealt.start :] for each in self._storage)
        settings = made.player, mode, self._region, hands.cards_used if made.exact else 0
        program = made.streets[street].program
        walk(program, hands.arrays, *ranked, stored, averages, *rows, settings, self._rates)

    def _rows(self, lines: int, rows: int) -> Singles:
        width = self._pass.hands.width
        return aligned_zeros(lines * rows * width, np.float32).reshape(lines, rows, width)


def _means(sums: Singles) -> Singles:
    """Over the deals that each hand can meet, so that a sample of cards weighs as all would."""
    sums[:, :MET] /= np.where(sums[:, MET:] > 0, sums[:, MET:], np.inf)
    # Where a hand can meet nearly nothing, both sums are mostly rounding.
    sums[:, VALUE].clip(-1, 1, out=sums[:, VALUE])
    sums[:, GAIN].clip(0, 2, out=sums[:, GAIN])
    return sums
