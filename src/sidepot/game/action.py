"""A betting decision as a value, which is what a bot returns."""

from dataclasses import dataclass
from typing import Literal

from sidepot.game.events import Event, Folded, Raised
from sidepot.game.view import View


@dataclass(frozen=True, slots=True)
class Action:
    """Make one with `Action.fold()`, `Action.check_or_call()` or `Action.raise_to(amount)`."""

    kind: Literal["fold", "check_or_call", "raise_to"]
    amount: int = 0

    @classmethod
    def fold(cls) -> "Action":
        return cls("fold")

    @classmethod
    def check_or_call(cls) -> "Action":
        return cls("check_or_call")

    @classmethod
    def raise_to(cls, amount: int) -> "Action":
        return cls("raise_to", amount)


def action_of(event: Event) -> Action:
    """The decision that a `Folded`, `Checked`, `Called` or `Raised` records."""
    if isinstance(event, Raised):
        return Action.raise_to(event.to)
    return Action.fold() if isinstance(event, Folded) else Action.check_or_call()


def check_or_fold(view: View) -> Action:
    return Action.fold() if view.legal.call else Action.check_or_call()
