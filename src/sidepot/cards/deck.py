"""The shuffle."""

from collections.abc import Sequence
from math import perm
from random import Random, SystemRandom

from sidepot.cards.card import DECK, Card
from sidepot.errors import SetupError

_SYSTEM = SystemRandom()


def check_rng(rng: Random | None) -> Random:
    """The generator, or without one, the operating system's."""
    if rng is not None and not isinstance(rng, Random):
        raise SetupError(f"rng must be a random.Random, such as random.Random(7), not {rng!r}")
    return _SYSTEM if rng is None else rng


def shuffle(count: int, rng: Random | None, cards: Sequence[Card] = DECK) -> list[Card]:
    """The top `count` of `cards` after a fair shuffle.

    One uniform draw numbers the whole deal, and its mixed-radix digits pick the cards. That is
    exactly as fair as a draw for each card, and several times quicker.
    """
    rest = list(cards)
    size = len(rest)
    number = check_rng(rng).randrange(perm(size, count))
    top = []
    for left in range(size, size - count, -1):
        top.append(rest.pop(number % left))
        number //= left
    return top
