"""All that decides a match's result, checked once and sent to every worker."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from sidepot.bots.bot import Maker
from sidepot.bots.loading import BotFile
from sidepot.bots.programs import Program
from sidepot.game.setup import Setup

BATCH_HANDS: Final = 240
"""About this many hands share their bots and a shuffler. Changing it changes what a seed gives."""


class Plan(NamedTuple):
    """A match is made of sets, each of which is one independent sample.

    A set is one hand for each seat, with the players moved on by one; or with `game_hands`, one
    game, which duplicate dealing plays once for each seat.
    """

    names: tuple[str, ...]
    makers: tuple[Maker, ...]
    setup: Setup
    hands: int
    seed: int
    is_duplicate: bool = True
    game_hands: int | None = None
    is_comparison: bool = False
    """The first two bots never meet: each plays the same deals against the others."""
    aivat: bool = False
    time_limit: float | None = None
    forgive: bool = False
    record: bool = False

    @property
    def seats(self) -> int:
        return len(self.setup.stacks)

    @property
    def lineups(self) -> list[list[int]]:
        """For each table, by player: which bot it is. The last bot fills the table."""
        last, skipped = len(self.names) - 1, self.is_comparison
        others = [min(player + skipped, last) for player in range(1, self.seats)]
        return [[first, *others] for first in range(1 + skipped)]

    @property
    def set_hands(self) -> int:
        if self.game_hands is None:
            return self.seats
        return self.game_hands * (self.seats if self.is_duplicate else 1)

    @property
    def sets(self) -> int:
        return -(-self.hands // self.set_hands)

    @property
    def batch_sets(self) -> int:
        return max(1, BATCH_HANDS // self.set_hands)

    @property
    def batches(self) -> int:
        return -(-self.sets // self.batch_sets)

    def sets_of(self, batch: int) -> range:
        return range(batch * self.batch_sets, min((batch + 1) * self.batch_sets, self.sets))

    def hand_number(self, set_number: int, place: int, lineup: int = 0) -> int:
        """From 1. In a comparison a deal's two hands are neighbours."""
        return (set_number * self.set_hands + place) * (1 + self.is_comparison) + lineup + 1

    def rng(self, *purpose: object) -> Random:
        return Random(" ".join(map(str, (self.seed, *purpose))))


def names_of(bots: Sequence[str], makers: Sequence[Maker]) -> tuple[str, ...]:
    """Without their folders, and numbered where they repeat."""
    names = [
        maker.label if isinstance(maker, BotFile | Program) else name
        for name, maker in zip(bots, makers, strict=True)
    ]
    counts = Counter(names)
    return tuple(
        f"{name} #{place}" if counts[name] > 1 else name for place, name in enumerate(names, 1)
    )
