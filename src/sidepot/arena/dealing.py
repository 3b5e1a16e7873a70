"""Which cards a batch deals, and who sits where."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from sidepot.arena.plan import Plan
from sidepot.cards import Card
from sidepot.cards.deck import shuffle
from sidepot.game.layout import cards_needed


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
            run.append(Deal(number, turn, deck, _moved_on(order, turn)))
    return iter(runs)


def _games(plan: Plan, batch: int, hands: int, rng: Random) -> Iterator[list[Deal]]:
    for number in plan.sets_of(batch):
        order = rng.sample(range(plan.seats), plan.seats)
        decks = [_new_deck(plan, rng) for _ in range(hands)]
        for turn in range(plan.set_hands // hands):
            yield [
                Deal(number, turn * hands + hand, deck, _moved_on(order, turn + hand))
                for hand, deck in enumerate(decks)
            ]


def _new_deck(plan: Plan, rng: Random) -> list[Card]:
    return shuffle(cards_needed(plan.seats, 1), rng)


def _moved_on(order: list[int], steps: int) -> list[int]:
    """As the button moves."""
    steps %= len(order)
    return order[steps:] + order[:steps]
