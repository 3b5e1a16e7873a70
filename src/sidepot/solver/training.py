"""Iterating until a game is solved well enough, as an exact best response measures it."""

from collections.abc import Callable
from math import ceil
from typing import Final, NamedTuple

from sidepot.solver.cfr.passes import Threads
from sidepot.solver.game import Learner, real_dealer_of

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


def iterations_for(accuracy: float, done: int, reached: float) -> int:
    """A guess at the iterations that an accuracy takes, from what so many have reached."""
    growth: float = (reached / accuracy) ** (1 / _POWER)
    return ceil(done * growth)


class Training:
    """A game, with its values and accuracy, which are kept until the next iteration."""

    def __init__(self, game: Learner, is_final: bool = False) -> None:
        self.game = game
        self.is_final = is_final
        """A file keeps no regrets, so its game cannot go on."""
        self.values: tuple[float, ...] | None = None
        self.accuracy: float | None = None
        self.error: float | None = None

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
                expected = min(iterations_for(accuracy, start, known), iterations)
                checked = min(max(expected, ceil(1.04 * checked) + 1), max(3 * checked, 50))
            end = min(checked, iterations) if accuracy else iterations
            while game.iterations < end:
                self.values = self.accuracy = self.error = None
                game.iterate(threads)
                if report:
                    report(Progress(game.iterations, last, max(expected, end)))
            last = self.measure(threads) if accuracy else None

    def results(self, threads: Threads) -> tuple[float, ...]:
        """What each player expects over real deals."""
        terms = self.game.terms
        if not self.is_final and (dealer := real_dealer_of(self.game, terms.boards)):
            return tuple(dealer.real_values(terms.root, terms.boards, terms.weights).tolist())
        return self.evaluate(threads)

    def evaluate(self, threads: Threads) -> tuple[float, ...]:
        """What each player expects in the game that is solved."""
        if self.values is None:
            game, (_, pot, _, total) = self.game, self.game.terms.stakes
            first = game.value(0, False, threads)
            if total is not None:
                self.values = first, total - first
            else:
                self.values = first, *(game.value(p, False, threads) for p in range(1, len(pot)))
        return self.values

    def measure(self, threads: Threads) -> float:
        """What a player would gain by a best response, as a part of the pot.

        With two players it is the mean of their gains, and with more it is the largest.
        """
        if self.accuracy is None:
            _, pot, _, total = self.game.terms.stakes
            best = [self.game.value(player, True, threads) for player in range(len(pot))]
            if total is not None and abs(pot[0] - pot[1]) < 1e-9 * pot[0]:
                gain = (sum(best) - total) / pot[0] / 2
            else:
                each = zip(best, self.evaluate(threads), pot, strict=True)
                gains = [(at_best - value) / size for at_best, value, size in each]
                gain = sum(gains) / 2 if len(pot) == 2 else max(gains)
            self.accuracy = max(gain, 0.0)
        return self.accuracy
