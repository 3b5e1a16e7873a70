"""All that decides a match's result: its terms, the cards of each batch, and who sits where."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

from sidepot.bots.bot import Maker
from sidepot.bots.loading import BotFile
from sidepot.bots.programs import Program
from sidepot.cards import Card
from sidepot.cards.deck import shuffle
from sidepot.game.layout import cards_needed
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


class Deal(NamedTuple):
    set_number: int
    place: int
    """In its set."""
    deck: list[Card]
    seated: list[int]
    """By seat: the player."""


def runs_of(plan: Plan, batch: int) -> Iterator[list[Deal]]:
    """A batch's deals, in runs. Each run gets new bots, and holds no deck twice."""
    rng = plan.rng("deals", batch)
    if plan.game_hands is None:
        return _rotations(plan, batch, rng)
    return _games(plan, batch, plan.game_hands, rng)


def _rotations(plan: Plan, batch: int, rng: Random) -> Iterator[list[Deal]]:
    order = list(range(plan.seats))
    runs: list[list[Deal]] = [[] for _ in order]
    for number in plan.sets_of(batch):
        deck = _new_deck(plan, rng)
        rng.shuffle(order)  # rotating alone would leave each bot the same neighbours
        for turn, run in enumerate(runs):
            if turn and not plan.is_duplicate:
                deck = _new_deck(plan, rng)
            run.append(Deal(number, turn, deck, _rotated(order, turn)))
    return iter(runs)


def _games(plan: Plan, batch: int, hands: int, rng: Random) -> Iterator[list[Deal]]:
    for number in plan.sets_of(batch):
        order = rng.sample(range(plan.seats), plan.seats)
        decks = [_new_deck(plan, rng) for _ in range(hands)]
        for turn in range(plan.set_hands // hands):
            yield [
                Deal(number, turn * hands + hand, deck, _rotated(order, turn + hand))
                for hand, deck in enumerate(decks)
            ]


def _new_deck(plan: Plan, rng: Random) -> list[Card]:
    return shuffle(cards_needed(plan.seats, 1), rng)


def _rotated(order: list[int], steps: int) -> list[int]:
    """As the button moves."""
    steps %= len(order)
    return order[steps:] + order[:steps]
