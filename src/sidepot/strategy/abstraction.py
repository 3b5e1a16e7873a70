"""Card abstraction: holdings that are alike share a bucket, which one of them represents."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.odds.tables import CARDS, Array, free_of
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.choosing import game_of, is_heads_up
from sidepot.solver.estimate import Estimate
from sidepot.solver.game import Boards, Reader, Smaller, Terms
from sidepot.solver.heads_up import HeadsUp
from sidepot.solver.nodes import Choice, Node
from sidepot.solver.safe_resolving import Gadget
from sidepot.strategy import runouts
from sidepot.strategy.strength import strength

_COMBOS: Final = np.arange(len(CARDS))
# Equal holdings are taken in this order, so that no suit is favoured.
_MIXED: Final = _COMBOS * 589 % len(CARDS)
_FLOP: Final = 3
_LEAST_WEIGHT: Final = 1e-6


def buckets_of(boards: runouts.Boards, held: Array, rival: Array, count: int) -> Array:
    """For each combo, the one that represents its bucket. The range has at most `count`."""
    free = _MIXED[held[_MIXED] > 0]
    if len(free) <= count:
        return _COMBOS.copy()
    traits = []
    for board in boards:
        equity, drawing = strength((board,), rival)
        in_suit = np.bincount([card & 3 for card in board if card is not None], minlength=4)
        suits = CARDS & 3
        suited = (in_suit[suits] + 1 + (suits[:, :1] == suits[:, 1:])).max(axis=1)
        odds = np.log((equity + 0.01) / (1.01 - equity))
        traits += [odds, drawing, 0.15 * np.maximum(suited, len(board) - 1)]

    # Even steps through the range in order of strength, with more of them where it is heavy.
    order = free[np.lexsort((traits[0][free], (2 * traits[-2][free]).round()))]
    steps = np.minimum(held[order] ** 0.6 + 0.01, 1)
    for _ in range(3):  # no holding is chosen twice, so none may span two steps
        steps = np.minimum(steps, steps.sum() / count)
    reached = steps.cumsum()
    chosen = np.unique(order[reached.searchsorted((np.arange(count) + 0.5) / count * reached[-1])])
    places = np.array(traits, np.float32)
    apart = sum((each[:, None] - each[chosen]) ** 2 for each in places)
    nearest: Array = chosen[np.argmin(apart, axis=1)]
    nearest[chosen] = chosen
    return nearest


class AbstractGame:
    """A `solver.game.Game` of all the combos, each of which plays as its bucket does.

    Holdings that are alike on one street differ on the next, so it holds only its first.
    """

    def __init__(self, terms: Terms, buckets: Array, gadget: Gadget | None = None) -> None:
        self.terms, self._buckets = terms, buckets
        self._is_whole = bool((buckets == _COMBOS).all())
        weights = self._gathered(terms.weights)
        scales = weights.max(axis=1, keepdims=True)
        weights = np.where(weights > 0, np.maximum(weights / scales, _LEAST_WEIGHT), 0)
        if is_heads_up(terms) and len(terms.boards[0]) == _FLOP:
            self._is_whole = False
        terms = terms._replace(weights=weights)
        if gadget:
            player, more, payoffs = gadget
            sums = [np.bincount(buckets[player], w, len(w)) for w in (more, more * payoffs)]
            gadget = Gadget(player, sums[0] / scales[player], sums[1] / np.maximum(sums[0], 1e-300))
        self._game = HeadsUp(terms, gadget=gadget) if gadget else game_of(terms)
        self.iterations = 0

    def admit(self, gadget: Gadget) -> None:
        """Once it is solved, add the hands that have entered to the range in `terms`."""
        assert isinstance(self._game, HeadsUp)
        weights = self.terms.weights.copy()
        weights[gadget.player] += gadget.weights * self._spread(self._game.entered, gadget.player)
        self.terms = self.terms._replace(weights=weights / weights.max(axis=1, keepdims=True))

    @property
    def smaller(self) -> Smaller | None:
        return self._game.smaller

    def iterate(self, threads: Threads) -> None:
        self._game.iterate(threads)
        self.iterations += 1

    def value(self, player: int, best: bool, threads: Threads) -> float:
        return self._game.value(player, best, threads)

    def estimate(self, threads: int) -> Estimate:
        return self._game.estimate(threads)

    def error(self, threads: Threads) -> float:
        return self._game.error(threads)

    def holds(self, boards: Boards) -> bool:
        return boards == self.terms.boards or (self._is_whole and self._game.holds(boards))

    def frequencies(self, node: Choice, boards: Boards) -> Floats:
        found = self._game.frequencies(node, boards)[self._buckets[node.player]]
        return np.asarray(found * free_of(boards)[:, None])

    def matched(self, player: int, reaches: Floats) -> Floats:
        return self._spread(self._game.matched(player, self._gathered(reaches)), player)

    def values(
        self, roots: Sequence[Node], boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        found = self._game.values(roots, boards, player, self._gathered(reaches), threads)
        return self._spread(found, player)

    def shares(
        self, live: int, boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        found = self._game.shares(live, boards, player, self._gathered(reaches), threads)
        return self._spread(found, player)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return self._game.arrays()

    def restore(self, read: Reader) -> None:
        self._game.restore(read)

    def _spread(self, found: Floats, player: int) -> Floats:
        return np.asarray(found[..., self._buckets[player]])

    def _gathered(self, reaches: Floats) -> Floats:
        rows = zip(self._buckets, reaches, strict=True)
        return np.array([np.bincount(buckets, own, len(own)) for buckets, own in rows])
