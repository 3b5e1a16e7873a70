"""Sizing a bet by the pot, from a view."""

from fractions import Fraction

from sidepot.game.view import View
from sidepot.rules.structures import PotLimit


def price_of(view: View) -> int:
    """What the seat to act has in on this street once it calls."""
    return view.bets[view.to_act or 0] + view.legal.call


def pot_after_call(view: View) -> int:
    """The chips that the seat to act would play for, without bets that it cannot match."""
    price = price_of(view)
    return view.pot + view.legal.call - sum(max(0, bet - price) for bet in view.bets)


def pot_sized(view: View, fraction: float | Fraction = 1) -> int:
    """The total of a raise by a part of the pot after calling. It need not be legal."""
    seat, most = view.to_act or 0, view.legal.max_raise_to
    is_limit = most and most < view.bets[seat] + view.stacks[seat]
    if fraction == 1 and most and is_limit and isinstance(view.setup.structure, PotLimit):
        return most  # R10 may count blinds that were not posted
    return price_of(view) + int((view.pot + view.legal.call) * fraction + Fraction(1, 2))
