"""Solving on from a point of a solution that has no sound play there."""

from contextlib import closing
from typing import Final

from sidepot.game.layout import BOARD
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.choosing import game_of
from sidepot.solver.estimate import check_memory
from sidepot.solver.game import Boards, Game
from sidepot.solver.nodes import Node
from sidepot.solver.training import Training

_ACCURACY: Final = 0.001
_RIVER_ITERATIONS, _ITERATIONS = 500, 100
_WORK: Final = 20_000_000
"""For an iteration. A larger game is solved with fewer of its later cards."""
_KEPT: Final = 4


class SolvingOn:
    """It keeps its last few games, since a reader goes back and forth along a line."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._games: dict[tuple[Node, Boards, bytes], Game] = {}

    def threads(self) -> Threads:
        return Threads(self._threads)

    def game(self, earlier: Game, root: Node, boards: Boards, weights: Floats) -> Game:
        key = root, boards, weights.tobytes()
        is_kept = key in self._games
        game = self._games.pop(key) if is_kept else self._solved(earlier, root, boards, weights)
        self._games[key] = game
        if len(self._games) > _KEPT:
            del self._games[next(iter(self._games))]
        return game

    def _solved(self, earlier: Game, root: Node, boards: Boards, weights: Floats) -> Game:
        weights = weights / weights.max(axis=1)[:, None]
        work = min(earlier.terms.work or _WORK, _WORK)
        terms = earlier.terms._replace(root=root, boards=boards, weights=weights)
        game = game_of(terms._replace(work=work, runouts=None))
        check_memory(game.estimate(self._threads), None)
        is_river = len(boards[0]) == BOARD
        if root.deciders:
            with closing(Threads(1 if is_river else self._threads)) as threads:
                iterations = _RIVER_ITERATIONS if is_river else _ITERATIONS
                Training(game).run(_ACCURACY, iterations, threads)
        return game
