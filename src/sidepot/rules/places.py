"""R24: the places and the prizes of a tournament."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from sidepot.rules.pots import share


def prizes_for(pool: int, weights: Sequence[int], entrants: int) -> list[int]:
    """The prize of each place. What does not divide evenly goes to the winner."""
    paid = weights[:entrants]
    prizes = [pool * weight // sum(paid) for weight in paid] + [0] * (entrants - len(paid))
    prizes[0] += pool - sum(prizes)
    return prizes


def finish_together(
    began_with: Mapping[int, int], survivors: int, prizes: Sequence[int]
) -> dict[int, tuple[int, int]]:
    """The place and the prize of each seat that went out in one hand.

    Whoever began the hand with more chips places higher. Equal stacks tie and share the prizes,
    with odd chips in the order given, which is from the button's left.
    """
    finishes = {}
    ahead = survivors
    for _, equals in groupby(sorted(began_with, key=lambda s: -began_with[s]), began_with.get):
        tied = list(equals)
        prize = sum(prizes[ahead : ahead + len(tied)])
        for order, seat in enumerate(tied):
            finishes[seat] = ahead + 1, share(prize, len(tied), order)
        ahead += len(tied)
    return finishes


def after_entry(places: Mapping[int, int], prizes: Sequence[int]) -> dict[int, tuple[int, int]]:
    """R24: the new place and prize of each seat that is out, once somebody has entered late.

    They keep their order, behind all who have chips. `prizes` has one for each player.
    """
    order = {seat: -place for seat, place in places.items()}
    return finish_together(order, len(prizes) - len(places), prizes)
