"""The ranges at a moment of a hand, from solutions of the play that led to it."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Final, Literal, NamedTuple

from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.odds.ranges import Range
from sidepot.solver.from_hand import decisions_in, starting_decision
from sidepot.solver.point import LEAST_TELLING
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.preflop.to_flop import to_flop
from sidepot.solver.sketch import sketch
from sidepot.solver.spot import Spot

_WORK: Final = 10_000_000
_ITERATIONS: Final = 80
_LEAST_WEIGHT: Final = 0.001


class HandRanges(NamedTuple):
    seats: tuple[int, ...]
    """Those in the hand, in their order of play."""
    ranges: tuple[Range, ...]
    is_reached: bool
    """If not, the solutions hardly ever play so, and some range is an assumed one."""


def ranges_in_hand(
    hand: Hand | View,
    since: Street | Literal["now"] = Street.FLOP,
    *,
    prizes: Iterable[float] = (),
    other_stacks: Iterable[float] = (),
    before: PreflopSpot | None = None,
) -> HandRanges:
    """The ranges for `Spot.from_hand(hand, ranges, since=since)`. No hole card is looked at.

    The play before the flop is solved, as `before` or else as the hand has it, and each street
    after that is sketched. In a bomb pot everyone begins with any two cards.
    """
    decisions = decisions_in(hand)
    last, seats = starting_decision(decisions, since), decisions[0].live
    prizes, other_stacks = tuple(prizes), tuple(other_stacks)
    ranges, is_reached = (Range("random"),) * len(seats), True
    if not last.setup.bomb_pot and not last.setup.board:
        start = to_flop(
            before or PreflopSpot.from_hand(last, prizes=prizes, other_stacks=other_stacks)
        )
        ranges, is_reached = start.ranges, start.is_reached
    for street in sorted({each.street for each in decisions if each.step < last.step}):
        spot = Spot.from_hand(last, ranges, since=street, prizes=prizes, other_stacks=other_stacks)
        line = [*takewhile(lambda step: isinstance(step, Action), spot.played)]
        point = sketch(spot.replace(played=line), _WORK, _ITERATIONS).after(line, solve_again=True)
        ranges = tuple(_without_tail(point.likely_range(player)) for player in point.live)
        is_reached &= point.chance >= LEAST_TELLING
    return HandRanges(last.live, ranges, is_reached)


def _without_tail(hands: Range) -> Range:
    return Range.from_weights([weight * (weight > _LEAST_WEIGHT) for weight in hands.weights()])
