"""What a tree costs on each board, and how many of the later cards there is time for."""

from math import prod
from typing import Final

from sidepot.compiled.vectors import LANES
from sidepot.game.layout import BOARD
from sidepot.language.phrase import Phrase
from sidepot.solver.errors import TooLargeError
from sidepot.solver.game import Terms
from sidepot.solver.multiway.hands import Hands
from sidepot.solver.multiway.kernels.sweeps import PAIR_SPACE
from sidepot.solver.multiway.kernels.walk import TABLES
from sidepot.solver.multiway.passes import PIECES
from sidepot.solver.multiway.program import CHUNK_ROWS
from sidepot.solver.multiway.runouts import cards_left
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

WORK: Final = 150_000_000
"""Of an iteration, unless the terms name another. One core then needs a minute or less."""
MOST_WORK: Final = 3_000_000_000
"""A smaller game that cannot be brought below this is refused."""

_FEWEST: Final = {1: 12, 2: 3}  # rivers, by the number of streets to come
_SPARE: Final = 2**20  # floats, for what does not grow with the tree


class Sizing:
    """Lists are by street, from the root's, and their numbers are for one board."""

    def __init__(self, terms: Terms, hands: Hands) -> None:
        self._terms, self._hands = terms, hands
        streets = BOARD - len(terms.boards[0]) + 1
        self.offsets: dict[Choice, int] = {}
        """Each decision's place in its board's storage."""
        self.floats, self.lines = [0] * streets, [1] + [0] * (streets - 1)
        self._actions, terms_of_all = [0] * streets, [0] * streets
        self._most_rows, players = 0, len(hands.sizes)

        def survey(node: Node, street: int) -> tuple[int, int]:
            """Returns the rows under a node on its street, and the players who can still win."""
            if isinstance(node, Ending):
                terms_of_all[street] += node.live.bit_count()
                return 0, node.live
            if isinstance(node, NextCard):
                rows, live = survey(node.child, street + 1)
                self._most_rows = max(self._most_rows, rows)
                self.lines[street + 1] += 1
                terms_of_all[street] += live.bit_count()
                terms_of_all[street + 1] += live.bit_count()
                return 1, live
            rows = live = 0
            if len(node.children) > 1:
                rows = len(node.children)
                self.offsets[node] = self.floats[street]
                self.floats[street] += rows * hands.sizes[node.player]
                self._actions[street] += rows
            for child in node.children:
                more, left = survey(child, street)
                rows, live = rows + more, live | left
            return rows, live

        first_rows = survey(terms.root, 0)[0]
        self._most_rows = max(self._most_rows, first_rows)
        self._terms_of_all = sum(terms_of_all)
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
        # Three players have a quick program and an exact one. Writing one takes more than it keeps.
        programs = 2 * (sum(self._actions) * players + 2 * self._terms_of_all) * (players + 8)
        writing = (sum(self._actions) + self._terms_of_all) * 8 * (players + 8) + _SPARE
        _, second, third = (*self.lines, 0, 0)[:3]
        own = third * (players + 6) + 3 * (self._most_rows + CHUNK_ROWS) + TABLES * LANES
        shared = second * (players + 3 * PIECES + 3)
        working = shared * width + min(threads, PIECES) * (own * width + PAIR_SPACE)
        return 4 * (storage + rankings + programs + writing + working)

    def _work_of(self, counts: list[int]) -> int:
        return sum(map(prod, zip(self._work, _boards(counts), strict=True)))

    def _choose_counts(self) -> tuple[list[int], bool]:
        terms, coming = self._terms, len(self._work) - 1
        left, boards = len(cards_left(terms.boards)), len(terms.boards)
        every = [left - street * boards for street in range(coming)]
        is_three = len(terms.weights) == 3 and boards == 1
        if is_three and (not coming or (coming == 1 and not (terms.work or terms.runouts))):
            return every, False
        rivers = range(_FEWEST[coming], every[-1] + 1) if coming else ()
        # For the same work, the error is least with a little over twice as many turns as rivers.
        choices = [[min(2 * count + 6, every[0]), count][-coming:] for count in rivers] or [[]]
        budget = terms.work or WORK
        if terms.runouts:
            fitting = [counts for counts in choices if prod(counts) <= terms.runouts]
        else:
            fitting = [counts for counts in choices if self._work_of(counts) <= budget]
        counts = fitting[-1] if fitting else choices[0]
        if self._work_of(choices[0]) > max(MOST_WORK, budget):
            slow = Phrase(
                "this tree is too large for {n} {n:player|players}, even with few of the later "
                "cards. Cap the raises, offer fewer sizes, narrow the ranges, or start a street "
                "later"
            )
            raise TooLargeError(slow(n=len(terms.weights)))
        return counts, bool(coming) and (boards > 1 or counts != every)


def _boards(counts: list[int]) -> list[int]:
    return [prod(counts[:street]) for street in range(len(counts) + 1)]
