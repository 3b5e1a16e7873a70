"""Bots with one idea each. A sound player beats them all."""

from random import Random
from typing import Final

from sidepot.bots.bot import check_turn
from sidepot.game.action import Action, check_or_fold
from sidepot.game.view import View
from sidepot.odds.ranges import Range

_PREMIUM: Final = Range("77+,AJs+,AQo+")


class _Fixed:
    """Takes a generator as every built-in bot does, and has no use for it."""

    def __init__(self, rng: Random | None = None) -> None:
        pass


class CallerBot(_Fixed):
    """Checks and calls, whatever it costs."""

    def act(self, view: View) -> Action:
        check_turn(view)
        return Action.check_or_call()


class RandomBot:
    """Picks evenly among folding to a bet, calling and raising, and among the sizes of a raise."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()

    def act(self, view: View) -> Action:
        check_turn(view)
        legal = view.legal
        actions = [Action.check_or_call()]
        if legal.call:
            actions.append(Action.fold())
        if legal.min_raise_to and legal.max_raise_to:
            actions.append(
                Action.raise_to(self._rng.randint(legal.min_raise_to, legal.max_raise_to))
            )
        return self._rng.choice(actions)


class FolderBot(_Fixed):
    """Folds to any bet, and otherwise checks."""

    def act(self, view: View) -> Action:
        check_turn(view)
        return check_or_fold(view)


class RaiserBot(_Fixed):
    """Raises the minimum whenever it may, and otherwise calls."""

    def act(self, view: View) -> Action:
        check_turn(view)
        return _raise_or_call(view.legal.min_raise_to)


class ShoverBot(_Fixed):
    """Goes all-in, or as near to it as the limit allows."""

    def act(self, view: View) -> Action:
        check_turn(view)
        return _raise_or_call(view.legal.max_raise_to)


class NitBot(_Fixed):
    """Plays only 77+, AJs+ and AQo+, and those for all its chips."""

    def act(self, view: View) -> Action:
        check_turn(view)
        if view.cards in _PREMIUM:
            return _raise_or_call(view.legal.max_raise_to)
        return check_or_fold(view)


def _raise_or_call(amount: int | None) -> Action:
    return Action.raise_to(amount) if amount else Action.check_or_call()
