"""All that decides a match's result, checked once and sent to every worker."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Final, NamedTuple

from sidepot.bots import Maker, maker_of
from sidepot.bots.loading import BotFile
from sidepot.checks import check_kind, whole
from sidepot.game.fresh import fresh_setup
from sidepot.game.setup import Setup
from sidepot.parallel import MAX_HANDS
from sidepot.rules.house import Rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import Structure
from sidepot.words.phrase import Phrase, WordedSetupError

BATCH_HANDS: Final = 240
"""About this many hands share their bots and a shuffler. Changing it changes what a seed gives."""


class Plan(NamedTuple):
    """A set is one deal, played once for each seat with the players moved on by one."""

    names: tuple[str, ...]
    makers: tuple[Maker, ...]
    setup: Setup
    sets: int
    seed: int
    forgive: bool
    record: bool

    @property
    def seats(self) -> int:
        return len(self.setup.stacks)

    @property
    def bots(self) -> list[int]:
        """By player: which bot it is. The last bot fills the table."""
        return [min(player, len(self.names) - 1) for player in range(self.seats)]

    @property
    def batches(self) -> int:
        return -(-self.sets // (BATCH_HANDS // self.seats))

    def sets_of(self, batch: int) -> range:
        size = BATCH_HANDS // self.seats
        return range(batch * size, min((batch + 1) * size, self.sets))

    def rng(self, *purpose: object) -> Random:
        return Random(" ".join(map(str, (self.seed, *purpose))))


def make_plan(
    bots: Sequence[str],
    structure: Structure,
    seats: int | None,
    stacks: int | Iterable[int] | None,
    rules: Rules | str,
    hands: int,
    seed: int,
    forgive: bool,
    record: bool,
) -> Plan:
    check_kind(bots, list | tuple, "bots must list their names")
    if not 2 <= len(bots) <= MAX_SEATS:
        count = Phrase(
            "a match needs 2 to {most} bots, not {bots}",
            "для матча нужно от 2 до {most} ботов, а не {bots}",
        )
        raise WordedSetupError(count(most=MAX_SEATS, bots=len(bots)))
    setup = fresh_setup(structure, seats, stacks, rules, len(bots))
    if (seats := len(setup.stacks)) < len(bots):
        room = Phrase(
            "{bots} bots need as many seats and stacks, not {seats}",
            "ботов — {bots}, а мест и стеков — только {seats}",
        )
        raise WordedSetupError(room(bots=len(bots), seats=seats))
    hands = whole(hands, "hands", 1, MAX_HANDS)
    makers = tuple(map(maker_of, bots))
    sets = -(-hands // seats)
    return Plan(_names(bots, makers), makers, setup, sets, seed, forgive, record)


def _names(bots: Sequence[str], makers: Sequence[Maker]) -> tuple[str, ...]:
    """Without their folders, and numbered where they repeat."""
    names = [
        f"{Path(maker.path).name}:{maker.name}" if isinstance(maker, BotFile) else name
        for name, maker in zip(bots, makers, strict=True)
    ]
    counts = Counter(names)
    return tuple(
        f"{name} #{place}" if counts[name] > 1 else name for place, name in enumerate(names, 1)
    )
