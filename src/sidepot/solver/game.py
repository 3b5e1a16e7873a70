"""What a solution asks of the code that makes the passes, for any number of players."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from sidepot.game.layout import BOARD
from sidepot.odds.ranges import Range
from sidepot.odds.tables import free_of
from sidepot.solver.cfr.boards import SAME_SUITS, Floats, Suits, find_symmetries
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.estimate import Estimate
from sidepot.solver.locks import PlacedLock
from sidepot.solver.nodes import Choice, Node, Stakes

Boards: TypeAlias = tuple[tuple[int, ...], ...]
"""The cards on the table: one board, or two of the same length."""
Reader: TypeAlias = Callable[[str, int, type[Any]], NDArray[Any]]
"""Gives the stored array of a name, which must have that length and type."""


class Terms(NamedTuple):
    """What a game is made from. The root may be any node of a tree, after any card."""

    root: Node
    stakes: Stakes
    boards: Boards
    weights: Floats
    """By player and combo. A player who has folded still holds cards."""
    locks: Sequence[PlacedLock] = ()
    """Those that are not under the root are ignored."""
    symmetry: bool = True
    """Whether boards that differ only by interchangeable suits may be merged."""
    work: int | None = None
    """The most work for an iteration, as `Estimate` counts it, even if the game must be smaller."""
    runouts: int | None = None
    """With more players or two boards: the most runouts to play, whatever work they take."""

    def symmetries(self) -> list[Suits]:
        """The renamings of the suits that change nothing."""
        known = len(self.boards[0])
        if not self.symmetry or known == BOARD:
            return [SAME_SUITS]
        named = [[card] for lock in self.locks for card in lock.board[known:] if card]
        locked = [lock.hands.weights() for lock in self.locks if isinstance(lock.hands, Range)]
        weights = np.array([*self.weights, *locked]) * free_of(self.boards)
        return find_symmetries([*self.boards, *named], weights)


class Smaller(NamedTuple):
    """How the game that is solved falls short of the one that was asked for."""

    runouts: int
    """The ways for the later cards to come that are played."""
    all_runouts: int
    rivals_block: bool
    """Whether it is allowed for that two rivals cannot hold the same card."""


class Learner(Protocol):
    """What `Training` needs."""

    terms: Terms
    iterations: int

    def iterate(self, threads: Threads) -> None:
        """Each player in turn learns against the others' current strategies."""

    def value(self, player: int, best: bool, threads: Threads) -> float:
        """A player's payoff at the root, with the average strategy or the best response."""


class Game(Learner, Protocol):
    """Weights, reaches and values have a place for each of the 1,326 combos.

    Cards and combos are always the real ones. `reaches` has a row for every player, folded or not,
    with zeros for the combos that the boards block. Making a game is quick, and nothing large is
    allocated until it is played or read.
    """

    @property
    def smaller(self) -> Smaller | None:
        """None if the game is exactly that of its terms."""

    def estimate(self, threads: int) -> Estimate: ...

    def error(self, threads: Threads) -> float:
        """For a smaller game, the measured error of its values, as a part of the pot; else 0."""

    def holds(self, boards: Boards) -> bool:
        """Whether it has strategies for these cards. If not, the reader solves on from there."""

    def frequencies(self, node: Choice, boards: Boards) -> Floats:
        """The average strategy, by combo and action. A combo that cannot be held has zeros."""

    def matched(self, player: int, reaches: Floats) -> Floats:
        """For each combo, the weight of the ways to deal all the others' hands beside it."""

    def values(
        self, roots: Sequence[Node], boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """By root and combo: the payoffs from there, summed over the ways that `matched` counts."""

    def shares(
        self, live: int, boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """For each combo: its shares of a showdown among the `live` players, summed likewise."""

    def arrays(self) -> dict[str, NDArray[Any]]:
        """What a file must keep, as flat arrays, by name."""

    def restore(self, read: Reader) -> None:
        """Take back what `arrays` gave, in a game of the same terms. It will not be iterated."""


@runtime_checkable
class RealDealer(Protocol):
    """A game that can also deal hands for real, so that no two players hold the same card."""

    def is_rough(self, boards: Boards) -> bool:
        """Whether its passes from these cards count deals otherwise than they really come."""

    def real_values(self, root: Node, boards: Boards, reaches: Floats) -> Floats:
        """By player: the mean payoff from there."""

    def real_shares(self, live: int, boards: Boards, reaches: Floats) -> Floats:
        """By player: the mean share of a showdown among the `live` players."""


def real_dealer_of(game: Learner, boards: Boards) -> RealDealer | None:
    """The game, if from these cards its players' means must come from real deals to add up."""
    return game if isinstance(game, RealDealer) and game.is_rough(boards) else None
