"""`solve` and `Solution`."""

from collections.abc import Callable
from contextlib import closing
from functools import cache
from typing import Final, Literal

from sidepot.base.checks import check_kind
from sidepot.language.phrase import Fact
from sidepot.solver.archives import File
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.cuda import opening
from sidepot.solver.devices import game_on, room_on_card
from sidepot.solver.effort import ACCURACY, ITERATIONS, check_device, check_effort, check_runouts
from sidepot.solver.errors import SpotError
from sidepot.solver.estimate import Estimate, check_memory
from sidepot.solver.game import Game, Smaller
from sidepot.solver.lines import Line
from sidepot.solver.point import Point
from sidepot.solver.solution_file import read_solution, write_solution
from sidepot.solver.spot import Spot
from sidepot.solver.training import Progress, Training
from sidepot.solver.tree import Tree
from sidepot.system.parallel import check_threads

_WORK_FOR_THREADS: Final = 500_000  # below it, handing the pieces out costs more than it saves


class Solution:
    """Every player's strategies for a spot. It starts unsolved, and `improve` goes on from there.

    `memory` is the most that it may take, in bytes; by default, what the machine has free.
    `symmetry=False` solves boards that differ only by interchangeable suits one by one.
    `device="cuda"` solves on an NVIDIA card, and `memory` is then a limit there too.
    With more players or two boards, `runouts` is the most ways for the later cards to come that are
    played. By default it is as many as there is time for.
    """

    why_processor: Fact | None = None
    """Why the processor solves it, though a card was asked for."""
    _wants_card = False

    def __init__(
        self,
        spot: Spot,
        *,
        threads: int | None = None,
        memory: int | None = None,
        symmetry: bool = True,
        device: str = "cpu",
        runouts: int | Literal["all"] | None = None,
    ) -> None:
        check_kind(spot, Spot, "the spot must be a Spot")
        tree = Tree(spot)
        terms = tree.terms(symmetry)._replace(runouts=check_runouts(runouts))
        game, self.why_processor = game_on(device, terms)
        self._wants_card = device == "cuda"
        self._begin(tree, game, Training(game), threads, memory)

    def _begin(
        self, tree: Tree, game: Game, training: Training, threads: int | None, memory: int | None
    ) -> None:
        self.spot = tree.spot
        self._tree, self._training, self._memory = tree, training, memory
        self._game, self._threads = game, check_threads(threads)
        self._first: Point | None = None
        self._first_at = 0
        if self._threads > 1 and game.estimate(1).work < _WORK_FOR_THREADS:
            self._threads = 1

    @classmethod
    def load(cls, file: File, *, threads: int | None = None) -> "Solution":
        """Open what `save` wrote. It can be read, but not improved."""
        solution = cls.__new__(cls)
        solution._begin(*read_solution(file), threads, None)
        return solution

    def save(self, file: File, *, small: bool = False) -> None:
        """The small form leaves out the rivers, and solves each again when it is read.

        Only a solution of two players on one board has that form. Others are saved whole.
        """
        with self._started() as threads:
            write_solution(file, self.spot, self._game, self._training, small, threads)

    @property
    def estimate(self) -> Estimate:
        return self._game.estimate(self._threads)

    @property
    def device(self) -> str:
        """Where it is really solved."""
        return "cuda" if self._wants_card and not self.why_processor else "cpu"

    @property
    def iterations(self) -> int:
        return self._game.iterations

    @property
    def ev(self) -> tuple[float, ...]:
        """The chips that each player expects to take from here on, less those put in from here on.

        In a tournament, each player's worth in prizes.
        """
        with self._started() as threads:
            return self._training.results(threads)

    @property
    def accuracy(self) -> float:
        """What a player would gain by changing alone, as a part of the pot.

        With two players it is the mean of their gains, and with more it is the largest.
        """
        with self._started() as threads:
            return self._training.measure(threads)

    @property
    def smaller(self) -> Smaller | None:
        """How the game that is solved falls short of the spot's, if it does."""
        return self._game.smaller

    @property
    def error(self) -> float:
        """The measured error of a smaller game's values, as a part of the pot; or else 0."""
        with self._started() as threads:
            if self._training.error is None:
                self._training.error = self._game.error(threads)
            return self._training.error

    def check_memory(self) -> None:
        """Raise `TooLargeError` if it would not fit, as `improve` does before it starts.

        If a card was asked for, it is opened, which can raise `DeviceError`.
        """
        estimate = self.estimate
        if self._wants_card and not self.iterations:
            room_on_card(estimate, self._memory)
        check_memory(estimate, self._memory)

    def check_line(self, line: Line) -> None:
        """Raise `SpotError` now if the tree has no such line, and not after a long solve."""
        self._tree.follow(line)

    def improve(
        self,
        accuracy: float = ACCURACY,
        iterations: int = ITERATIONS,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        """Go on until the accuracy is reached, or so many iterations are done in all.

        With an accuracy of 0, nothing is measured on the way. After Ctrl-C, what was learnt stays.
        """
        check_effort(accuracy, iterations)
        if self._training.is_final:
            raise SpotError("a solution from a file cannot be improved: solve its spot again")
        if not self.iterations:
            self.check_memory()
        with closing(Threads(self._threads)) as threads:
            self._training.run(accuracy, iterations, threads, on_progress)

    def at(self, line: Line = (), *, solve_again: bool = False) -> Point:
        """The point after a line of play, such as `"check, bet 182, call"` or `spot.played`.

        `solve_again` is that of `Point.after`.
        """
        self._started()
        if self._first is None or self._first_at != self.iterations:
            self._first = Point.first(self._tree, self._game, self._threads)
            self._first_at = self.iterations
        return self._first.after(line, solve_again=solve_again)

    def _started(self) -> closing[Threads]:
        if not self.iterations:
            self.improve(0, 1)
        return closing(Threads(self._threads))


def solve(
    spot: Spot,
    accuracy: float = ACCURACY,
    *,
    iterations: int = ITERATIONS,
    threads: int | None = None,
    memory: int | None = None,
    symmetry: bool = True,
    device: str = "cpu",
    runouts: int | Literal["all"] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Solution:
    """Solve a spot to an accuracy, or for at most so many iterations. See `Solution`."""
    solution = Solution(
        spot, threads=threads, memory=memory, symmetry=symmetry, device=device, runouts=runouts
    )
    solution.improve(accuracy, iterations, on_progress)
    return solution


def warm_up(spot: Spot | None = None, device: str = "cpu") -> None:
    """Compile the kernels that a spot needs, by default one of two players, or load them."""
    if check_device(device) == "cuda":
        opening.open_card()
    players, boards = (len(spot.ranges), len(spot.boards)) if spot else (2, 1)
    _warm_up(min(players, 4), boards)


@cache
def _warm_up(players: int, boards: int) -> None:
    ranges, second = ["AA", "KK", "QQ", "JJ"][:players], "2d3h4s5c7d" * (boards - 1)
    solve(Spot("2c3d4h5s7c", ranges, 1, 1, second_board=second), 0, iterations=1)
