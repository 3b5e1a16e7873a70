"""A moment of any hand, as the terms of a spot."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import Any, Literal

from sidepot.cards import parse_cards
from sidepot.game import events
from sidepot.game.action import Action, action_of
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase, Street
from sidepot.game.setup import Setup
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.rules.house import Rules
from sidepot.rules.state import NOBODY
from sidepot.solver.errors import SpotError
from sidepot.solver.lines import Step
from sidepot.solver.side_pots import main_pots_of


def decisions_in(given: Hand | View) -> list[Hand]:
    """The hand at each of its decisions after the flop. There is at least one."""
    hand = _played(given)
    if hand.setup.boards > 2:
        raise SpotError(Phrase("a spot has one board or two, and this hand has more"))
    moments = (hand.at(step) for step in range(hand.step + 1))
    decisions = [each for each in moments if each.phase is Phase.BETTING and each.street]
    if not decisions:
        raise SpotError(Phrase("this hand has no betting after the flop"))
    return decisions


def starting_decision(decisions: Sequence[Hand], since: Street | Literal["now"]) -> Hand:
    later = decisions[-1:] if since == "now" else [d for d in decisions if d.street >= since]
    if not later:
        raise SpotError(Phrase("this hand has no such decision after the flop"))
    return later[0]


def _played(given: Hand | View) -> Hand:
    return Hand.from_view(given, rng=Random(0)) if isinstance(given, View) else given


def terms_of_hand(
    given: Hand | View, since: Street | Literal["now"] | None, players: int
) -> tuple[dict[str, Any], list[int]]:
    """Arguments of `Spot` for so many players, and the stacks of those who folded before."""
    hand = _played(given)
    decisions = decisions_in(hand)
    fitting = [each for each in decisions if len(each.live) == players]
    if not fitting or (isinstance(since, Street) and fitting[-1].street < since):
        none = Phrase("this hand has no such decision after the flop with exactly {n} players left")
        raise SpotError(none(n=players))
    start = starting_decision(fitting, fitting[-1].street if since is None else since)
    opening = next(each for each in decisions if each.street == start.street)
    stacks = {seat: opening.all_in_to(seat) for seat in opening.live}
    bettor = _last_bettor(opening.events)
    terms = {
        "board": opening.boards[0],
        "second_board": opening.boards[1] if hand.setup.boards > 1 else (),
        "pot": opening.pot,
        "stacks": list(stacks.values()),
        "main_pots": main_pots_of(opening.pots, stacks),
        "structure": hand.setup.structure,
        "rules": rules_after_flop(hand.setup),
        "last_bettor": start.live.index(bettor) if bettor in start.live else None,
        "after": [*_steps(start.events[len(opening.events) :], hand.setup.boards)],
        "played": [*_steps(hand.events[len(start.events) :], hand.setup.boards)],
    }
    return terms, [stack for seat, stack in enumerate(opening.stacks) if seat not in opening.live]


def rules_after_flop(setup: Setup) -> Rules:
    """R11 lifts the cap only in a hand that was dealt to two, which a spot may seem to be."""
    return setup.rules.replace(uncap="never") if len(setup.stacks) > 2 else setup.rules


def _last_bettor(happened: Iterable[events.Event]) -> int:
    """The seat that bet or raised last on the street before the one that has just been dealt."""
    before = latest = NOBODY
    for event in happened:
        if isinstance(event, events.Raised):
            latest = event.seat
        elif isinstance(event, events.BoardDealt) and not event.run:
            before, latest = latest, NOBODY
    return before


def actions_before_flop(happened: Iterable[events.Event]) -> list[Action]:
    before = takewhile(lambda event: not isinstance(event, events.BoardDealt), happened)
    return [step for step in _steps(before, 0) if isinstance(step, Action)]


def _steps(happened: Iterable[events.Event], boards: int) -> Iterator[Step]:
    for event in happened:
        match event:
            case events.Folded() | events.Checked() | events.Called() | events.Raised():
                yield action_of(event)
            case events.BoardDealt(cards=cards, run=run) if run < boards:
                if None in cards:
                    return
                yield from parse_cards(cards)
