"""`review` and `judge`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Final, TypeAlias

import numpy as np

from sidepot.base.checks import check_kind, whole
from sidepot.errors import HistoryError, SetupError
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.history.records.record import UNKNOWN_STACK, Record, voice_of
from sidepot.history.referee.audit import audit
from sidepot.language.phrase import Phrase
from sidepot.odds.all_in import if_known
from sidepot.odds.icm import check_prizes
from sidepot.odds.ranges import Range
from sidepot.odds.tables import Array
from sidepot.strategy.runouts import free_of
from sidepot.study.reviews.decision import Decision, Review
from sidepot.study.reviews.facts import facts_of
from sidepot.study.reviews.turns import turns_of
from sidepot.words.voice import Voice, check_names

if TYPE_CHECKING:
    from sidepot.solver.point import Point

Ranges: TypeAlias = Mapping[int, Range | str]

_EMPTIED: Final = Phrase("the cards in sight leave no hand in the range {hands}")
_NOT_HEADS_UP: Final = Phrase("only a decision between two players, on one known board, is solved")


def review(
    hand: Hand | Record | View,
    seat: int | None = None,
    *,
    ranges: Ranges | None = None,
    prizes: Iterable[float] = (),
    names: Sequence[str] = (),
) -> Review:
    """Each decision of a seat: by default a view's own, a record's hero, or else everyone.

    Args:
        ranges: By seat: what to assume that it holds at each decision.
        prizes: Those left in a tournament whose last players are all in this hand.
    """
    check_kind(hand, Hand | Record | View, "only a Hand, a View or a Record can be reviewed")
    id, voice = "", Voice(check_names(names))
    if isinstance(hand, Record):
        id, seat = hand.id, hand.hero if seat is None else seat
        voice = replace(voice_of(hand), names=voice.names or hand.names)
        if not (found := audit(hand)).hand:
            raise HistoryError(str(found.problem), hand.line)
        hand = found.hand
    if isinstance(hand, View):
        if hand.seat is None or seat not in (None, hand.seat):
            raise SetupError("a view can be reviewed only for its own seat")
        views = [hand]
    else:
        views = [hand.view(each) for each in (range(len(hand.stacks)) if seat is None else [seat])]
    return review_views(id, views, voice, ranges, prizes)


def review_views(
    id: str, views: Sequence[View], voice: Voice, ranges: Ranges | None, prizes: Iterable[float]
) -> Review:
    paid = tuple(prizes)
    decisions = [
        _decision(turn.view, turn.played, view, voice, ranges, paid)
        for view in views
        for turn in turns_of(view)
    ]
    return Review(id, tuple(sorted(decisions, key=lambda each: len(each.view.events))))


def judge(
    view: View,
    played: Action | None = None,
    *,
    ranges: Ranges | None = None,
    prizes: Iterable[float] = (),
    voice: Voice = Voice(),  # noqa: B008  it is frozen
) -> Decision:
    """The decision that faces the view's seat, with an action to be judged or without."""
    _check_turn(view)
    if played is not None:
        Hand.from_view(view).act(played)  # the rulebook refuses what is illegal
    return _decision(view, played, view, voice, ranges, tuple(prizes))


def solved_point(view: View, ranges: Ranges | None = None, played: Action | None = None) -> "Point":
    """The point of the solution on which a decision is judged, to be walked on from."""
    from sidepot.bots.expert.reading import Focus, read
    from sidepot.bots.strong.moment import move_of

    _check_turn(view)
    move = None if played is None else move_of(played)
    solved = has_ground(view) and read(view, Focus(move, True, _weights(view, ranges))).solved
    if not solved:
        raise SetupError(_NOT_HEADS_UP)
    return solved.point


def has_ground(view: View) -> bool:
    stacks = [view.setup.stacks[seat] for seat in view.live]
    return UNKNOWN_STACK not in stacks and if_known([view.cards, *view.boards]) is not None


def _check_turn(view: View) -> None:
    check_kind(view, View, "a decision is given as a hand.view(seat)")
    if view.phase is not Phase.BETTING or view.seat != view.to_act:
        raise SetupError(Phrase("it is not this player's turn to bet"))


def _decision(
    view: View,
    played: Action | None,
    afterwards: View,
    voice: Voice,
    ranges: Ranges | None,
    prizes: tuple[float, ...],
) -> Decision:
    from sidepot.study.reviews.judging import judgement_of  # it loads Numba

    paid, judgement = tuple(check_prizes(prizes)) if prizes else (), None
    if has_ground(view):
        judgement = judgement_of(view, played, _weights(view, ranges), paid)
    return Decision(view, played, facts_of(view, afterwards), judgement, voice)


def _weights(view: View, ranges: Ranges | None) -> dict[int, Array]:
    """Those given, for seats still in the hand. A rival's cards that lie face up are its range."""
    face_up = {
        seat: Range(cards[0])
        for seat in view.live
        if seat != view.seat and (cards := if_known([view.hole_cards[seat]]))
    }
    weights = {}
    for seat, given in (face_up | dict(ranges or {})).items():
        hands = Range(given)
        if whole(seat, "a range's seat", 0, len(view.stacks) - 1) in view.live:
            seen = view.boards if seat == view.seat else (*view.boards, view.cards)
            weights[seat] = np.array(hands.weights())
            if not weights[seat] @ free_of(seen):
                raise SetupError(_EMPTIED(hands=str(hands)[:60]))
            weights[seat] = np.maximum(weights[seat], 1e-9)
    return weights
