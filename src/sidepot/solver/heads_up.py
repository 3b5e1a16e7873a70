"""The game of two players on one board, as a solution reads it: by the real cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.vectors import LANES
from sidepot.game.layout import BOARD
from sidepot.odds.tables import renamed_combos
from sidepot.solver.cfr.boards import ALL_RIVERS, SAME_SUITS, Board, Floats, matched, renamed
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.passes import Storage, Threads
from sidepot.solver.cfr.without_rivers import WithoutRivers, averages_before_rivers, river_values
from sidepot.solver.cuda.device import Device
from sidepot.solver.cuda.game import CardGame
from sidepot.solver.dealing_out import dealt_out
from sidepot.solver.estimate import Estimate
from sidepot.solver.game import Boards, Reader, Smaller, Terms
from sidepot.solver.nodes import Choice, NextCard, Node, Ranks, checked_down, choices_under
from sidepot.solver.safe_resolving import Gadget, SafeGame

_STRATEGY, _RIVERS = "strategy.u16", "rivers.f32"
_BOTH: Final = 0b11
_FEWEST_RIVERS: Final = 2
_MOST_RIVERS: Final = ALL_RIVERS // 4
_TURNS: Final = ALL_RIVERS + 1


class HeadsUp:
    """From a flop with a limit on the work, each turn has only the rivers that fit in it.

    `without_rivers` is for the small form of a file, and a `gadget` for safe re-solving. With
    `open_card`, the passes run on a card.
    """

    def __init__(
        self,
        terms: Terms,
        without_rivers: bool = False,
        gadget: Gadget | None = None,
        open_card: Callable[[], Device] | None = None,
    ) -> None:
        self.terms, self._rivers = terms, ALL_RIVERS
        self._twins: dict[Node, Node] = {}
        if terms.work is not None and len(terms.boards[0]) == BOARD - 2:
            self._twins = dealt_out(terms.root, cards=2, sampled=1)
            root = self._twins.get(terms.root, terms.root)
            locks = [lock._replace(node=self._twin(lock.node)) for lock in terms.locks]
            terms = terms._replace(root=root, locks=locks, symmetry=False)
            each = TwoPlayerGame(terms, _FEWEST_RIVERS).layout.regrets_size / _FEWEST_RIVERS
            fitting = int((terms.work or 0) / max(each, 1))
            self._rivers = max(_FEWEST_RIVERS, min(fitting, _MOST_RIVERS))
        self.without_rivers = without_rivers
        self._game: TwoPlayerGame
        if gadget:
            self._game = SafeGame(terms, self._rivers, gadget)
        elif open_card:
            self._game = CardGame(terms, open_card)
        else:
            self._game = (WithoutRivers if without_rivers else TwoPlayerGame)(terms, self._rivers)

    @property
    def entered(self) -> Floats:
        """How often each combo of the gadget enters."""
        assert isinstance(self._game, SafeGame)
        return self._game.entered

    @property
    def iterations(self) -> int:
        return self._game.iterations

    @iterations.setter
    def iterations(self, count: int) -> None:
        self._game.iterations = count

    @property
    def smaller(self) -> Smaller | None:
        if self._rivers == ALL_RIVERS:
            return None
        return Smaller(_TURNS * self._rivers, _TURNS * ALL_RIVERS, True)

    def estimate(self, threads: int) -> Estimate:
        game, layout = self._game, self._game.layout
        lines = [1, 0, 0]
        for dealt, node in choices_under(game.root):
            for child in node.children:
                for later in range(dealt + 1, 3):
                    if isinstance(child, NextCard):
                        lines[later] += 1
                        child = child.child
        first, second, third = (-(-count // LANES) * game.shape.table for count in lines)
        pieces = len(game.boards[0].children)
        rows = 6 * (lines[1] + lines[2]) + 100
        floats = 3 * first + (3 + pieces) * second + threads * (3 * third + rows * game.shape.row)
        on_card = game.plan.size if isinstance(game, CardGame) else 0
        shorts = (0 if on_card else layout.regrets_size) + layout.averages_size + layout.index_size
        counts = layout.regrets_size, len(layout.columns), len(game.boards)
        return Estimate(2 * shorts + 2 * 4 * floats, *counts, on_card)

    def iterate(self, threads: Threads) -> None:
        self._game.iterate(threads)

    def value(self, player: int, best: bool, threads: Threads) -> float:
        return self._game.value(player, best, threads)

    def error(self, threads: Threads) -> float:
        """How far a hand's share of a showdown is from its share with every river.

        It is the mean over a player's hands, for the player with the larger.
        """
        if self.smaller is None:
            return 0.0
        boards, weights = self.terms.boards, self._game.weights
        whole = HeadsUp(self.terms._replace(root=checked_down(self.terms.root), work=None))
        errors = []
        for player, own in enumerate(weights):
            found, real = (
                each.shares(_BOTH, boards, player, weights, threads) for each in (self, whole)
            )
            errors.append(own @ np.abs(found - real) / (own @ self.matched(player, weights)))
        return float(max(errors))

    def holds(self, boards: Boards) -> bool:
        has_rivers = self._rivers == ALL_RIVERS and not self.without_rivers
        return has_rivers or len(boards[0]) < BOARD

    def frequencies(self, node: Choice, boards: Boards) -> Floats:
        stored, combos = self._stored(boards)
        return self._game.frequencies(self._twin(node), stored)[combos]

    def matched(self, player: int, reaches: Floats) -> Floats:
        return matched(reaches[1 - player])

    def values(
        self, roots: Sequence[Node], boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        stored, combos = self._stored(boards)
        rival = np.empty((len(roots), len(combos)))
        rival[:, combos] = reaches[1 - player]
        twins = [self._twins.get(root, root) for root in roots]
        return self._game.values(twins, stored, player, rival, threads)[:, combos]

    def shares(
        self, live: int, boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """The value of a showdown that pays the winner and nothing else."""
        base, size = self.terms.stakes.bases[player], self.terms.stakes.spread

        def pay(ranks: Ranks) -> tuple[float, ...]:
            first = (1 + np.sign(ranks[0][0] - ranks[0][1])) / 2
            return base + size * first, base + size * (1 - first)

        node: Node = replace(checked_down(self.terms.root), live=_BOTH, pay=pay)
        for _ in range(BOARD - len(boards[0])):
            node = NextCard(node)
        stored, combos = self._stored(boards)
        rival = np.empty((1, len(combos)))
        rival[:, combos] = reaches[1 - player]
        # Even without its rivers a game can sweep them, since no strategy is read.
        sums = TwoPlayerGame.values(self._game, [node], stored, player, rival, threads)[0, combos]
        shares: Floats = (sums - base * self.matched(player, reaches)) / size
        return shares

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {_STRATEGY: self._game.storage.averages}

    def small_arrays(self, threads: Threads) -> dict[str, NDArray[Any]]:
        """What a game `without_rivers` takes back."""
        game = self._game
        return {
            _STRATEGY: game.storage.averages[: averages_before_rivers(game)],
            _RIVERS: river_values(game, threads).ravel(),
        }

    def restore(self, read: Reader) -> None:
        game, count = self._game, self._game.layout.averages_size
        if isinstance(game, WithoutRivers):
            count = averages_before_rivers(game)
            values = read(_RIVERS, prod(game.values_shape), np.float32)
            if not np.isfinite(values).all():
                raise ValueError("these are no values")
            game.river_values = values.reshape(game.values_shape)
        game.storage = Storage(np.empty(0, np.uint16), read(_STRATEGY, count, np.uint16))

    def _twin(self, node: Choice) -> Choice:
        twin = self._twins.get(node, node)
        assert isinstance(twin, Choice)
        return twin

    def _stored(self, boards: Boards) -> tuple[Board, NDArray[np.int64]]:
        """The board that stands for this one, and the combo there that stands for each."""
        stored, suits = self._game.boards[0], SAME_SUITS
        for card in boards[0][len(stored.cards) :]:
            stored, onward = stored.after(renamed(card, suits))
            suits = tuple([onward[suit] for suit in suits])
        return stored, renamed_combos(suits)
