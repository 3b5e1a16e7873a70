"""A seat's turns in a hand, rebuilt from its own view, so that no hidden card can reach a judge."""

from collections.abc import Iterator
from typing import NamedTuple

from sidepot.game import events
from sidepot.game.action import Action, action_of
from sidepot.game.hand import Hand
from sidepot.game.view import View


class Turn(NamedTuple):
    view: View
    played: Action | None


def turns_of(view: View) -> Iterator[Turn]:
    """Every move that the view's seat has made so far."""
    seat, happened = view.seat, view.events
    own = [
        at for at, e in enumerate(happened) if isinstance(e, events.DECISIONS) and e.seat == seat
    ]
    if not own:
        return
    # A record's rake is that of the final pot, which nobody knew yet.
    hand = Hand.for_record(view.setup._replace(rake=None))
    # A record may name a player's cards only when they are shown.
    hand.deal_holes([view.cards if at == seat else "????" for at in range(len(view.stacks))])
    for event in happened[: own[-1] + 1]:
        if isinstance(event, events.DECISIONS):
            if type(event) is events.Raised and hand.legal.min_raise_to is None:
                return  # a room allowed a raise that the rules bar, and no judge can follow it
            action = action_of(event)
            if event.seat == seat:
                yield Turn(hand.view(seat), action)
            hand.act(action)
        elif type(event) is events.BoardDealt and event.street > view.setup.street:
            hand.deal_board(event.cards)
        elif type(event) is events.Showed:
            hand.expose(event.seat, event.cards)
