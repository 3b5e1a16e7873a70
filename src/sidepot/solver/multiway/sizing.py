"""What a tree costs on each board, and how many of the later cards there is time for."""

from math import prod
from typing import Final

from sidepot.compiled.vectors import LANES
from sidepot.language.phrase import Phrase
from sidepot.solver.cfr.boards import FULL_BOARD
from sidepot.solver.errors import TooLargeError
from sidepot.solver.game import Terms
from sidepot.solver.multiway.hands import Hands
from sidepot.solver.multiway.kernels.walk import HEADER
from sidepot.solver.multiway.passes import PIECES
from sidepot.solver.multiway.runouts import cards_left
from sidepot.solver.nodes import Choice, Deal, Node

# The work of an iteration, unless the terms name another. These are choices: see docs/solver.md.
WORK_FOR_THREE: Final = 1_500_000_000
WORK_FOR_MORE: Final = 150_000_000
MOST_WORK: Final = 3_000_000_000
"""A smaller game that cannot be brought below this is refused."""

_FEWEST: Final = {1: 12, 2: 4}  # cards for the last street, by the number of streets to come
_TURNS_TO_RIVERS: Final = 2


class Sizing:
    """Lists are by street, from the root's, and their numbers are for one board."""

    def __init__(self, terms: Terms, hands: Hands) -> None:
        self._terms, self._hands = terms, hands
        streets = FULL_BOARD - len(terms.boards[0]) + 1
        self.offsets: dict[Choice, int] = {}
        """Each decision's place in its board's storage."""
        self.floats, self.lines = [0] * streets, [1] + [0] * (streets - 1)
        self._actions, terms_of_all = [0] * streets, [0] * streets
        players = len(hands.sizes)
        waiting: list[tuple[int, Node]] = [(0, terms.root)]
        while waiting:
            street, node = waiting.pop()
            if isinstance(node, Choice):
                self.offsets[node] = self.floats[street]
                self.floats[street] += HEADER + len(node.children) * hands.sizes[node.player]
                self._actions[street] += len(node.children)
                waiting += [(street, child) for child in reversed(node.children)]
            elif isinstance(node, Deal):
                self.lines[street + 1] += 1
                terms_of_all[street] += players
                terms_of_all[street + 1] += players
                waiting.append((street + 1, node.child))
            else:
                terms_of_all[street] += node.live.bit_count() + 1
        # Each player's pass reads every strategy, and sweeps each rival for each of its terms.
        sweep = sum(hands.sizes) * (players - 1) // players * len(terms.boards)
        self._work = [
            players * floats + count * sweep
            for floats, count in zip(self.floats, terms_of_all, strict=True)
        ]
        self.counts, self.is_sample = self._choose_counts()
        """How many cards each later street deals, and whether that is fewer than all."""

    @property
    def boards(self) -> list[int]:
        return _boards(self.counts)

    @property
    def work(self) -> int:
        return self._work_of(self.counts)

    def memory(self, threads: int) -> int:
        """The storage, the boards' rankings, the programs, and what a pass holds at once."""
        players, width = len(self._hands.sizes), self._hands.width
        storage = 2 * sum(map(prod, zip(self.floats, self.boards, strict=True)))
        rankings = sum(self.boards) * players * width * (1 + 2 * len(self._terms.boards))
        programs = sum(self._actions) * players * (3 * players + 60)
        _, second, third = (*self.lines, 0, 0)[:3]
        rows = max(a // max(b, 1) for a, b in zip(self._actions, self.lines, strict=True))
        own = third * (players + 3) + 3 * (4 * rows + 300) + 20 * LANES
        shared = second * (players + 3 * PIECES)
        return 4 * (storage + rankings + programs + (shared + threads * own) * width)

    def _work_of(self, counts: list[int]) -> int:
        return sum(map(prod, zip(self._work, _boards(counts), strict=True)))

    def _choose_counts(self) -> tuple[list[int], bool]:
        terms, coming = self._terms, len(self._work) - 1
        left, boards = len(cards_left(terms.boards)), len(terms.boards)
        every = [left - street * boards for street in range(coming)]
        is_three = len(terms.weights) == 3 and boards == 1
        budget = terms.work or (WORK_FOR_THREE if is_three else WORK_FOR_MORE)
        if is_three and (not coming or (coming == 1 and terms.work is None)):
            return every, False
        choices = (
            [
                [min(_TURNS_TO_RIVERS * count, every[0]), count][-coming:]
                for count in range(_FEWEST[coming], every[-1] + 1)
            ]
            if coming
            else [every]
        )
        fitting = [counts for counts in choices if self._work_of(counts) <= budget]
        counts = fitting[-1] if fitting else choices[0]
        if self._work_of(counts) > max(MOST_WORK, budget):
            slow = Phrase(
                "this tree is too large for {n} {n:player|players}, even with few of the later "
                "cards. Cap the raises, offer fewer sizes, narrow the ranges, or start a street "
                "later"
            )
            raise TooLargeError(slow(n=len(terms.weights)))
        return counts, bool(coming) and (boards > 1 or counts != every)


def _boards(counts: list[int]) -> list[int]:
    return [prod(counts[:street]) for street in range(len(counts) + 1)]
