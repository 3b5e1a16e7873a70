"""From the strategy's table to a judgement, and trying it against other kinds of rival."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from sidepot import strategy
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.game.setup import new_state
from sidepot.game.view import View
from sidepot.language.phrase import Fact
from sidepot.rules.rake import take_rake
from sidepot.strategy import Assumptions, NoAdvice, Rival
from sidepot.study.reviews.facts import bettor_in
from sidepot.study.reviews.judgement import Judgement, Measure, Option, Read

if TYPE_CHECKING:
    from sidepot.strategy import Advice


def judgement_of(
    view: View, played: Action | None, assumptions: Assumptions, notes: tuple[Fact, ...]
) -> Judgement | NoAdvice:
    """`notes` say what was assumed before the strategy was asked."""
    advice = strategy.advise(view, assumptions, played)
    if isinstance(advice, NoAdvice):
        return advice
    judgement = Judgement(
        advice.ground,
        tuple(_options(view, advice)),
        played,
        advice.equity,
        advice.error,
        advice.by_prizes,
        advice.is_last_call,
        _needed(view),
        (*notes, *advice.assumed),
        view.pot_after_call / view.setup.structure.big_blind,
        advice.ranges,
        faces_reraise=_faces_reraise(view),
        price_bb=view.legal.call / view.setup.structure.big_blind,
        needed_by_prizes=advice.needed if advice.by_prizes else None,
    )
    if assumptions.rival is Rival.USUAL and _may_hang(judgement):
        return replace(judgement, reads=tuple(_reads(view, advice)))
    return judgement


def _faces_reraise(view: View) -> bool:
    raises = sum(type(event) is events.Raised for event in view.events)
    return view.street == Street.PREFLOP and raises > 1


def _options(view: View, advice: "Advice") -> Iterator[Option]:
    for each in advice.options:
        # A solution has a little noise later on, but whoever checks can still fold for nothing.
        is_check = each.action.kind == "check_or_call" and not view.legal.call
        value = max(each.value, 0.0) if is_check else each.value
        yield Option(each.action, each.frequency, value, each.folds)


def _may_hang(judgement: Judgement) -> bool:
    """Each other rival costs time, so they are tried only on a loss or on a call that ends it."""
    chosen = judgement.chosen
    return judgement.is_last_call or bool(chosen and judgement.assumed_loss_of(chosen))


def _reads(view: View, advice: "Advice") -> Iterator[Read]:
    bettor = bettor_in(view)
    for rival in Rival:
        if rival is Rival.USUAL or not (other := advice.against(rival)):
            continue
        values = {option.action: option.value_bb for option in _options(view, other)}
        if view.street == Street.PREFLOP and bettor is not None:
            widths = [float(each.ranges[bettor].mean()) for each in (advice, other)]
            yield Read(rival, values, Measure.WIDTH, *widths)
        elif rival in (Rival.BLUFFS_LESS, Rival.BLUFFS_MORE):
            yield Read(rival, values, Measure.BLUFFS, advice.bluffs, other.bluffs)
        else:
            yield Read(rival, values, Measure.EQUITY, advice.equity, other.equity)


def _needed(view: View) -> float | None:
    if not view.legal.call:
        return None
    state = new_state(view.setup)
    state.street, state.pots = Street.RIVER, 1
    bets = list(view.bets)
    bets[view.to_act or 0] += view.legal.call
    *_, called, highest = sorted(bets)
    # The main pot pays the rake of a side pot between rivals too.
    state.pot = view.pot + view.legal.call - (highest - called)
    state.amount[0] = pot = view.pot_after_call
    take_rake(state)
    return view.legal.call / max(pot - state.rake[0], view.legal.call)
