"""A moment of any hand, as the terms of a spot."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, Literal

from sidepot.cards import parse_cards
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase, Street
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.solver.errors import SpotError
from sidepot.solver.lines import CHECK_OR_CALL, FOLD, Step


def terms_of_hand(
    given: Hand | View, since: Street | Literal["now"] | None
) -> tuple[dict[str, Any], list[int]]:
    """Arguments of `Spot`, and the stacks of the seats that folded on earlier streets."""
    hand = Hand.from_view(given, rng=Random(0)) if isinstance(given, View) else given
    if hand.setup.boards > 1:
        raise SpotError(Phrase("a spot has one board, and this hand has more"))
    moments = (hand.at(step) for step in range(hand.step + 1))
    decisions = [each for each in moments if each.phase is Phase.BETTING and each.street]
    heads_up = [each for each in decisions if len(each.live) == 2]
    if since == "now":
        heads_up = heads_up[-1:]
    elif heads_up:
        street = heads_up[-1].street if since is None else since
        heads_up = [each for each in heads_up if each.street >= street]
    if not heads_up:
        raise SpotError(
            Phrase("this hand has no such decision after the flop with exactly two players left")
        )
    start = heads_up[0]
    opening = next(each for each in decisions if each.street == start.street)
    rules = hand.setup.rules
    if len(hand.stacks) > 2:
        # R11 lifts the cap only in a hand that was dealt to two, which the spot would seem to be.
        rules = rules.replace(uncap="never")
    terms = {
        "board": opening.board,
        "pot": opening.pot,
        "stacks": [opening.all_in_to(seat) for seat in opening.live],
        "structure": hand.setup.structure,
        "rules": rules,
        "after": [*_steps(start.events[len(opening.events) :])],
        "played": [*_steps(hand.events[len(start.events) :])],
    }
    return terms, [stack for seat, stack in enumerate(opening.stacks) if seat not in opening.live]


def _steps(happened: Iterable[events.Event]) -> Iterator[Step]:
    for event in happened:
        match event:
            case events.Folded():
                yield FOLD
            case events.Checked() | events.Called():
                yield CHECK_OR_CALL
            case events.Raised(to=amount):
                yield Action.raise_to(amount)
            case events.BoardDealt(cards=cards, run=0):
                if None in cards:
                    return
                yield from parse_cards(cards)
