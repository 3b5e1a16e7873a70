"""What a bot is: one method that it must have, and some that it may."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Final, Protocol, TypeAlias, runtime_checkable

from sidepot.base.checks import check_kind
from sidepot.cards import Card
from sidepot.errors import SetupError
from sidepot.game.action import Action
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.language.phrase import Phrase

Holding: TypeAlias = tuple[Card, Card]
Probabilities: TypeAlias = Mapping[Action, Sequence[float]]
"""For each action, its probability with each holding. An action that is left out is never taken."""

VIEW_WANTED: Final = "a bot is given a hand.view(seat)"
NO_DECISION: Final = Phrase("nobody is to bet now")


class Bot(Protocol):
    def act(self, view: View) -> Action:
        """Called when the view's seat is to bet. `view.legal` says what it may do."""


Maker: TypeAlias = Callable[[Random | None], Bot]


@runtime_checkable
class GivesProbabilities(Bot, Protocol):
    def probabilities(self, view: View, holdings: Sequence[Holding]) -> Probabilities:
        """How the seat to act would play each of `holdings`, none of which shares a board card.

        The view's own cards are ignored, so a spectator's view will do. For each holding the
        probabilities sum to 1, and are exactly those with which `act` would choose. Asking changes
        nothing in the bot, and draws nothing from its generator.
        """


@runtime_checkable
class SeesResults(Bot, Protocol):
    def hand_over(self, view: View, players: Sequence[str]) -> None:
        """Called after each hand that the bot was dealt into, with its seat's last view.

        `players` names the view's seats. A name means the same player for as long as the bot lives.
        """


@runtime_checkable
class KnowsPlayers(Bot, Protocol):
    def meet(self, players: Sequence[str]) -> None:
        """Called before each `act` or `probabilities`, with the names of that view's seats."""


def check_turn(view: View) -> None:
    """Refuse a view whose seat is not to bet: its cards are not those that `view.legal` is for."""
    check_kind(view, View, VIEW_WANTED)
    if view.phase is not Phase.BETTING:
        raise SetupError(NO_DECISION)
    if view.seat != view.to_act:
        raise SetupError(
            Phrase("seat {seat} is to act, so a bot needs hand.view({seat})")(seat=view.to_act)
        )
