"""Following every range through a hand. All follows from the boards and the betting."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards import Card
from sidepot.errors import SetupError
from sidepot.game import events
from sidepot.game.action import Action, action_of
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.setup import Setup, check_seat
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.all_in import if_known
from sidepot.odds.ranges import Range
from sidepot.odds.tables import BITS, Array, free_of
from sidepot.rules.sizes import price_to_stay
from sidepot.solver.lines import FOLD
from sidepot.solver.nodes import Choice, Node
from sidepot.solver.preflop.choices import times_apart
from sidepot.solver.stacks import most_in_play
from sidepot.strategy import allowance
from sidepot.strategy.allowance import RARE, Ways
from sidepot.strategy.assumptions import Assumptions, GivenRange
from sidepot.strategy.options import Ground
from sidepot.strategy.postflop import Solved, solved_at
from sidepot.strategy.preflop import play_at
from sidepot.strategy.public_state import PublicState, Settings

_SAME_SIZE: Final = 1.3
"""A bet within this factor of one that is already solved is read as that one."""
_LEAST_WEIGHT: Final = 1e-6
_LIMPED: Final = Phrase("A limper is taken to hold mostly middling hands, as people who limp do.")
_EMPTIED: Final = Phrase("the cards in sight leave no hand in the range {hands}")


class _Place(NamedTuple):
    """Where the play stands in a solution that began earlier on the street."""

    asked: tuple[PublicState, Action, *tuple[int, ...]]
    """The arguments of `solved_at`, since only the last few solutions fit in memory."""
    path: tuple[int, ...]
    comes: Array
    """By player and combo: how often the solution comes here."""
    actions: list[Action]

    def found(self) -> tuple[Solved, Choice]:
        solved = solved_at(*self.asked)
        node: Node = solved.root
        for at in self.path:
            assert isinstance(node, Choice)
            node = node.children[at]
        assert isinstance(node, Choice)
        return solved, node


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    public: PublicState
    ways: Ways | None = None
    """Those in which the move that led here was read."""
    place: _Place | None = None


def read(view: View, assumptions: Assumptions, own: int | None = None) -> PublicState:
    """The present. With the viewer's `own` combo, reading and advice share their solves."""
    *_, last = steps(view, assumptions, own)
    face_up = tuple(
        GivenRange(seat, Range(cards[0]))
        for seat in view.live
        if seat != view.to_act and (cards := if_known([view.hole_cards[seat]]))
    )
    shown = tuple(each for each in face_up if each.seat not in last.public.given)
    public = (_with_given(last, shown) if shown else last).public
    if own is not None:
        for each in (*assumptions.ranges, *shown):
            is_rival = each.seat in public.given and each.seat in public.rivals
            if is_rival and not public.ranges[each.seat] @ (BITS & BITS[own] == 0):
                raise SetupError(_EMPTIED(hands=each.hands[:60]))
    return public


def steps(
    view: View, assumptions: Assumptions, own: int | None = None, on_flop: Array | None = None
) -> Iterator[Step]:
    """The start, and the state after each move and each deal. Only new ones cost time.

    With ranges `on_flop`, by seat and combo, the moves before it are not read.
    """
    for each in assumptions.ranges:
        check_seat(each.seat, len(view.stacks))

    def on_street(step: Step) -> Step:
        hand = step.public.hand
        given = tuple(each for each in assumptions.ranges if each.since <= hand.street)
        return _with_given(step, given) if given and hand.phase is Phase.BETTING else step

    settings = Settings(assumptions.prizes, assumptions.other_stacks, assumptions.effort)
    # A record's rake is that of the final pot, which nobody knew yet.
    step = _opening(view.setup._replace(rake=None), settings)
    if on_flop is not None:
        unread = frozenset(() if view.setup.street else range(len(on_flop)))
        step = Step(
            replace(step.public, ranges=on_flop * free_of(step.public.boards), given=unread)
        )
    yield (step := on_street(step))
    for event in view.events:
        if isinstance(event, events.DECISIONS):
            action, exact = action_of(event), tuple[int, ...]()
            if own is not None and event.seat == view.seat and _needs_solving(step, action):
                exact = (own,)
            yield (step := _after(step, action, exact))
        elif type(event) is events.BoardDealt and event.street > view.setup.street:
            if step.public.hand.is_betting_over:
                return
            if on_flop is not None:
                step = Step(replace(step.public, given=frozenset()))
            yield (step := on_street(_dealt(step, event.cards)))


@lru_cache(maxsize=8)
def _opening(setup: Setup, settings: Settings) -> Step:
    hand = Hand.for_record(setup)
    hand.deal_holes(["????"] * len(setup.stacks))
    return Step(PublicState(hand, settings, np.ones((len(setup.stacks), 1)) * free_of(hand.boards)))


@lru_cache(maxsize=16)
def _dealt(step: Step, cards: tuple[Card | None, ...]) -> Step:
    (hand := step.public.hand.copy()).deal_board(cards)
    ranges = step.public.ranges * free_of(hand.boards)
    ranges /= np.maximum(ranges.max(axis=1, keepdims=True), 1e-300)
    return Step(replace(step.public, hand=hand, ranges=ranges, line=(), bettor=None))


@lru_cache(maxsize=16)
def _with_given(step: Step, given: tuple[GivenRange, ...]) -> Step:
    public, ranges = step.public, step.public.ranges.copy()
    latest = {each.seat: each.hands for each in given if each.seat in public.hand.live}
    for seat, hands in latest.items():
        weights = np.array(Range(hands).weights()) * free_of(public.boards)
        if not weights.any():
            raise SetupError(_EMPTIED(hands=hands[:60]))
        ranges[seat] = weights / weights.max()
    seats, entered = public.given.union(latest), public.entered.union(latest)
    return Step(replace(public, ranges=ranges, given=seats, entered=entered))


def _narrows_range(public: PublicState, action: Action) -> bool:
    return action != FOLD and public.seat not in public.given


def _needs_solving(step: Step, action: Action) -> bool:
    """Whether the move comes after the flop, and no earlier solution of the street has it."""
    public = step.public
    return (
        bool(public.hand.street)
        and _narrows_range(public, action)
        and _read_as(step, action) is None
    )


def _read_as(step: Step, action: Action) -> int | None:
    """Which action of the earlier solution the move is read as, if any."""
    if step.place is None or len(actions := step.place.actions) < 2:
        return None
    if action in actions:
        return actions.index(action)
    price, stake = price_to_stay(step.public.state), most_in_play(step.public.state)
    size = min(action.amount, stake) - price
    for at, each in enumerate(actions if size > 0 else ()):
        if each.amount and times_apart(min(each.amount, stake) - price, size) <= _SAME_SIZE:
            return at
    return None


@lru_cache(maxsize=256)
def _after(step: Step, action: Action, own: tuple[int, ...]) -> Step:
    public, seat = step.public, step.public.seat
    (hand := public.hand.copy()).act(action)
    ways, place, ranges, assumed = None, step.place, public.ranges, public.assumed
    before_bet = None
    if _narrows_range(public, action):
        if public.hand.street:
            ways, place = _read_after_flop(step, action, own)
            if action.amount and public.ground is Ground.HEADS_UP:
                solved, node = place.found()
                before_bet = solved.before_bet(public, node)
        else:
            ways = _read_before_flop(public, action)
        ranges, narrowed = ranges.copy(), allowance.narrowed(ranges[seat], ways)
        ranges[seat] = np.maximum(narrowed, _LEAST_WEIGHT) * free_of(public.boards)
        if ways.kind == "limp" and _LIMPED not in assumed:
            assumed = (*assumed, _LIMPED)
    onward = replace(
        public,
        hand=hand,
        ranges=ranges,
        line=(*public.line, action),
        entered=public.entered | {seat} if action != FOLD else public.entered,
        bettor=seat if action.amount else public.bettor,
        assumed=assumed,
        before_bet=before_bet,
        flop_pot=public.flop_pot or (public.hand.pot if public.hand.street else 0),
    )
    return Step(onward, ways, place and _onward(place, action, public.ranges[seat]))


def _read_before_flop(public: PublicState, action: Action) -> Ways:
    if allowance.is_limp(public, action) and not public.hand.bet_of(public.seat):
        return allowance.limp()
    return allowance.before_flop(public, action, play_at(public))


def _read_after_flop(step: Step, action: Action, own: tuple[int, ...]) -> tuple[Ways, _Place]:
    public, place, at = step.public, step.place, _read_as(step, action)
    if place is None or at is None:
        solved = solved_at(public, action, *own)
        comes = np.ones_like(solved.game.terms.weights)
        place = _Place((public, action, *own), (), comes, solved.root.actions)
        at = place.actions.index(action)
    solved, node = place.found()
    often, comes = solved.frequencies(node), place.comes[node.player]
    return allowance.after_flop(public, action, node.actions, at, often, comes), place


def _onward(place: _Place, action: Action, held: Array) -> _Place | None:
    """None once the street ends, or after a move that the solution hardly makes."""
    if action not in place.actions:
        return None
    (solved, node), at, comes = place.found(), place.actions.index(action), place.comes.copy()
    often, child = solved.frequencies(node)[:, at], node.children[at]
    if not isinstance(child, Choice) or held @ often < RARE * held.sum():
        return None
    comes[node.player] *= often
    return _Place(place.asked, (*place.path, at), comes, child.actions)
