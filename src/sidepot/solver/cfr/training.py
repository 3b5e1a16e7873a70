"""Iterating until a game is solved well enough, as an exact best response measures it."""

from collections.abc import Callable
from math import ceil
from typing import Final, NamedTuple

from sidepot.solver.cfr.game import Game
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.cfr.steps import BEST, EVALUATE

# A check costs half an iteration, so the next is put where the accuracy should be reached. It
# improves about as a power of the iterations, from about this figure at the tenth.
_POWER: Final = 1.9
_TYPICAL: Final = 10, 0.1


class Progress(NamedTuple):
    iterations: int
    accuracy: float | None
    """When it was last measured."""
    expected: int
    """A guess at the iterations that will be needed in all."""


class Training:
    """A game, with its measurements for as long as they hold."""

    def __init__(self, game: Game, is_final: bool = False) -> None:
        self.game = game
        self.is_final = is_final
        """A file keeps no regrets, so its game cannot go on."""
        self.values: tuple[float, float] | None = None
        self.accuracy: float | None = None

    def run(
        self,
        accuracy: float,
        iterations: int,
        threads: Threads,
        report: Callable[[Progress], None] | None = None,
    ) -> None:
        game = self.game
        checked, last = game.iterations, self.accuracy
        while game.iterations < iterations and (last is None or last > accuracy):
            expected = iterations
            if accuracy:
                start, known = (checked, last) if last and checked else _TYPICAL
                expected = min(ceil(start * (known / accuracy) ** (1 / _POWER)), iterations)
                checked = min(max(expected, ceil(1.04 * checked) + 1), max(3 * checked, 50))
            end = min(checked, iterations) if accuracy else iterations
            while game.iterations < end:
                self.values = self.accuracy = None
                game.iterate(threads)
                if report:
                    report(Progress(game.iterations, last, max(expected, end)))
            last = self.measure(threads) if accuracy else None

    def evaluate(self, threads: Threads) -> tuple[float, float]:
        if self.values is None:
            first, total = self.game.value(0, EVALUATE, threads), self.game.stakes.total
            second = self.game.value(1, EVALUATE, threads) if total is None else total - first
            self.values = first, second
        return self.values

    def measure(self, threads: Threads) -> float:
        """The mean of what each player would gain by a best response, as a part of the pot."""
        if self.accuracy is None:
            _, pot, _, total = self.game.stakes
            best = [self.game.value(player, BEST, threads) for player in range(2)]
            if total is not None and abs(pot[0] - pot[1]) < 1e-9 * pot[0]:
                gain = (sum(best) - total) / pot[0]
            else:
                values = self.evaluate(threads)
                gain = sum((best[player] - values[player]) / pot[player] for player in range(2))
            self.accuracy = max(gain / 2, 0.0)
        return self.accuracy
