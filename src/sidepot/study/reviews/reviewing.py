"""`review` and `judge`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from sidepot import strategy
from sidepot.base.checks import check_kind
from sidepot.errors import HistoryError, SetupError
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.history.records.record import Record, voice_of
from sidepot.history.referee.audit import audit
from sidepot.language.phrase import Phrase
from sidepot.strategy import Assumptions, NoAdvice, Rival
from sidepot.study.reviews import bounties, wording
from sidepot.study.reviews.assuming import Assumed, Ranges, assumed_from
from sidepot.study.reviews.decision import Decision, Review
from sidepot.study.reviews.facts import facts_of
from sidepot.study.reviews.judgement import Judgement
from sidepot.study.reviews.judging import judgement_of
from sidepot.study.reviews.rake import given_rake, with_rake
from sidepot.study.reviews.turns import Turn, turns_of
from sidepot.words.voice import Voice, check_names

if TYPE_CHECKING:
    from sidepot.solver.point import Point

_NOT_SOLVED: Final = Phrase("only a decision after the flop that has a judgement can be explored")


def review(
    hand: Hand | Record | View,
    seat: int | None = None,
    *,
    ranges: Ranges | None = None,
    prizes: Iterable[float] = (),
    rival: Rival | str = Rival.USUAL,
    names: Sequence[str] = (),
    other_stacks: Iterable[float] = (),
) -> Review:
    """Each decision of a seat: by default a view's own, a record's hero, or else everyone.

    Args:
        ranges: By seat: what it holds from a street on, as `{2: {"turn": "QQ+"}}`. A range with
            no street is for the last one on which the reviewed player faced that seat.
        prizes: Those left in a tournament.
        other_stacks: The chips of its players who are not in this hand.
        rival: The kind of rival to judge against, in place of every reasonable one.
    """
    check_kind(hand, Hand | Record | View, "only a Hand, a View or a Record can be reviewed")
    id, voice = "", Voice(check_names(names))
    assumed = assumed_from(ranges, prizes, rival, other_stacks)
    if isinstance(hand, Record):
        id, seat = hand.id, hand.hero if seat is None else seat
        voice = replace(voice_of(hand), names=voice.names or hand.names)
        if not (found := audit(hand)).hand:
            raise HistoryError(str(found.problem), hand.line)
        hand, assumed = found.hand, assumed.with_record(found)
    if isinstance(hand, View):
        if hand.seat is None or seat not in (None, hand.seat):
            raise SetupError("a view can be reviewed only for its own seat")
        views = [hand]
    else:
        views = [hand.view(each) for each in (range(len(hand.stacks)) if seat is None else [seat])]
    return review_views(id, views, voice, assumed)


def review_views(id: str, views: Sequence[View], voice: Voice, assumed: Assumed) -> Review:
    decisions = []
    for view in views:
        turns, assumptions, raked = turns_assumed(view, assumed)
        decisions += [_decision(turn, view, voice, assumptions, raked) for turn in turns]
    return Review(id, tuple(sorted(decisions, key=lambda each: len(each.view.events))))


def judge(
    view: View,
    played: Action | None = None,
    *,
    ranges: Ranges | None = None,
    prizes: Iterable[float] = (),
    rival: Rival | str = Rival.USUAL,
    voice: Voice = Voice(),  # noqa: B008  it is frozen
    other_stacks: Iterable[float] = (),
) -> Decision:
    """The decision that faces the view's seat, with an action to be judged or without."""
    check_kind(view, View, "a decision is given as a hand.view(seat)")
    if view.phase is not Phase.BETTING or view.seat != view.to_act:
        raise SetupError(Phrase("it is not this player's turn to bet"))
    if played is not None:
        Hand.from_view(view).act(played)  # the rulebook refuses what is illegal
    assumed = assumed_from(ranges, prizes, rival, other_stacks)._replace(rake=given_rake(view))
    turn = Turn(replace(view, setup=with_rake(view.setup, assumed.rake)), played)
    return _decision(turn, view, voice, assumed.at([view]), assumed)


def solved_point(view: View, at: int, assumed: Assumed) -> tuple["Point", tuple[int, ...]] | None:
    """The point on which the move at this index was judged, and the seats of its players."""
    turns, assumptions, _ = turns_assumed(view, assumed)
    for turn, played in turns:
        if len(turn.events) == at:
            advice = strategy.advise(turn, assumptions, played)
            if isinstance(advice, NoAdvice) or advice.point is None:
                raise SetupError(_NOT_SOLVED)
            return advice.point, advice.seats
    return None


def turns_assumed(view: View, assumed: Assumed) -> tuple[list[Turn], Assumptions, Assumed]:
    """The view's turns, with the rake as terms, and what they are judged under."""
    rake = assumed.rake or given_rake(view)
    turns = list(turns_of(replace(view, setup=with_rake(view.setup, rake))))
    return turns, assumed.at([turn.view for turn in turns]), assumed._replace(rake=rake)


def _decision(
    turn: Turn, afterwards: View, voice: Voice, assumptions: Assumptions, assumed: Assumed
) -> Decision:
    view, played = turn
    if assumed.rival in (Rival.BLUFFS_LESS, Rival.BLUFFS_MORE) and not view.legal.call:
        # With no bet to face his bluffs change nothing, and must not make the verdict harsher.
        assumed = assumed._replace(rival=Rival.USUAL)
        assumptions = replace(assumptions, rival=Rival.USUAL)
    found = judgement_of(view, played, assumptions, tuple(wording.told_assumed(assumed, voice)))
    if assumed.has_bounties and isinstance(found, Judgement) and bounties.may_turn(view, found):
        found = NoAdvice(wording.told_bounty(view, found, voice))
    return Decision(view, played, facts_of(view, afterwards), found, voice)
