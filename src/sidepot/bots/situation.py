"""What a bot reads from a view before it decides."""

from dataclasses import dataclass

from sidepot.cards import Card
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.view import View
from sidepot.rules.structures import FixedLimit


@dataclass(slots=True)
class Situation:
    view: View
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    blind: int
    is_limit: bool
    rivals: int
    behind: int
    """Rivals with chips who act after this seat on this street."""
    depth: int
    """The most that this seat can have at stake on this street."""
    price: int
    pot_odds: float
    """The share of the pot that a call must win to break even."""
    raises: list[events.Raised]
    """On this street."""
    callers: int
    """Since the last raise."""
    led_before: bool
    """Whether this seat made the last bet of an earlier street."""
    bets_faced: int
    """Rivals' bets and raises since the flop came."""
    has_callers: bool
    """Whether some rival has called twice since the flop came."""

    @classmethod
    def of(cls, view: View) -> "Situation":
        seat = view.to_act or 0
        raises: list[events.Raised] = []
        calls_after_flop = []
        callers = bets_faced = 0
        leader, after_flop = None, False
        for event in view.events:
            if type(event) is events.BoardDealt:
                leader = raises[-1].seat if raises else None
                raises, callers, after_flop = [], 0, True
            elif type(event) is events.Raised:
                raises.append(event)
                callers = 0
                bets_faced += after_flop and event.seat != seat
            elif type(event) is events.Called:
                callers += 1
                calls_after_flop += [event.seat] * (after_flop and event.seat != seat)
        rivals = [other for other in view.live if other != seat]
        behind = view.turn_order[view.turn_order.index(seat) + 1 :]
        totals = [stack + bet for stack, bet in zip(view.stacks, view.bets, strict=True)]
        call = view.legal.call
        return cls(
            view,
            view.cards,
            view.board,
            view.setup.structure.big_blind,
            isinstance(view.setup.structure, FixedLimit),
            len(rivals),
            len(behind),
            min(totals[seat], max(totals[other] for other in rivals)),
            view.price_to_stay,
            call / view.pot_after_call if call else 0,
            raises,
            callers,
            leader == seat,
            bets_faced,
            len(set(calls_after_flop)) < len(calls_after_flop),
        )

    @property
    def is_heads_up(self) -> bool:
        return len(self.view.stacks) == 2

    def raise_to(self, amount: float) -> Action:
        """The nearest raise that is allowed, or a call. Most of a stack becomes all of it."""
        least, most = self.view.legal.min_raise_to, self.view.legal.max_raise_to
        if not least or not most:
            return Action.check_or_call()
        if amount > 0.6 * self.depth:
            amount = self.depth
        elif amount > 4 * self.blind:
            step = self.view.setup.structure.small_blind or 1
            amount = round(amount / step) * step
        return Action.raise_to(max(least, min(round(amount), most)))
