"""Choosing the ground for a judgement, and valuing each action on it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

import numpy as np

from sidepot.bots.expert.reading import Focus, Solved, read
from sidepot.bots.strong import preflop
from sidepot.bots.strong.menu import SHOVES, at_stake, kind_of
from sidepot.bots.strong.moment import Moment, action_of, move_of
from sidepot.bots.strong.story import CALL, FOLD, raises_in
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.game.setup import Setup
from sidepot.game.view import View
from sidepot.odds.combos import CELL_NAMES, combo_of
from sidepot.odds.tables import CELLS, Array
from sidepot.rules.structures import NoLimit
from sidepot.solver.preflop.prizes import chip_worth
from sidepot.solver.preflop.push_fold import PushFold, solve_push_fold
from sidepot.study.reviews.estimates import equity_against, estimated
from sidepot.study.reviews.judgement import Basis, Judgement, Option

# The error of a cost, as a part of the pot after the action. docs/review.md says how they were set.
_SOLVED_ERRORS: Final = {Street.FLOP: 0.04, Street.TURN: 0.03, Street.RIVER: 0.01}
_PREFLOP_ERROR: Final = 0.04
_PUSH_FOLD_ERROR: Final = 0.005
_ESTIMATE_ERROR: Final = 0.15
_LAST_CALL_ERROR: Final = 0.06
"""Of an estimate, when no betting follows a call."""
_SHORT_STACK: Final = 20
"""In big blinds. Deeper than this, nobody plays only all-in or fold."""
_MOST_LIMPERS: Final = 2
"""The solved games hardly ever have more, so the strategy's values then mean little."""
_SAME_SIZE: Final = 1.6
"""Before the flop, a raise within this factor of the strategy's counts as that raise."""


def judgement_of(
    view: View, played: Action | None, ranges: Mapping[int, Array], prizes: tuple[float, ...]
) -> Judgement:
    """The view's own cards and board must be known."""
    move = None if played is None else move_of(played)
    reading = read(view, Focus(move, True, ranges, prizes))
    seat, moment, blind = view.to_act or 0, reading.moment, view.setup.structure.big_blind
    entered = _entered(view) | ranges.keys()
    weights = {each: held for each, held in reading.ranges().items() if each in entered}
    is_preflop = view.street == Street.PREFLOP and ranges.keys() <= {seat}
    if reading.solved:
        basis, error = Basis.SOLVED, _SOLVED_ERRORS[view.street]
        options = _solved(view, reading.solved, prizes)
    elif is_preflop and prizes and (pushed := _push_or_fold(view, moment, move, prizes)):
        basis, error = Basis.PUSH_FOLD, _PUSH_FOLD_ERROR
        options, weights = pushed
    elif is_preflop and (raises_in(moment.story) or len(moment.story) <= _MOST_LIMPERS):
        basis, error, options = Basis.PREFLOP, _PREFLOP_ERROR, _preflop(view, moment, move)
    else:
        is_last = view.legal.call and (view.street == Street.RIVER or not view.legal.min_raise_to)
        basis = Basis.ESTIMATE
        error = _LAST_CALL_ERROR if is_last and (move or CALL) <= CALL else _ESTIMATE_ERROR
        options = estimated(view, moment, move)
    rivals = [held for each, held in weights.items() if each != seat]
    raised = max(
        0, min(move or 0, at_stake(moment.state) - moment.state.floor) - view.price_to_stay
    )
    return Judgement(
        basis,
        tuple(options),
        played,
        equity_against(view, rivals) if rivals else None,
        error * (view.pot_after_call + raised) / blind,
        bool(prizes) and basis in (Basis.SOLVED, Basis.PUSH_FOLD),
        view.pot_after_call / blind,
        weights,
    )


def _entered(view: View) -> set[int]:
    if view.street != Street.PREFLOP:
        return set(view.live)
    chose = {event.seat for event in view.events if isinstance(event, events.DECISIONS)}
    return chose.union(view.all_in_seats)


def _solved(view: View, solved: Solved, prizes: tuple[float, ...]) -> list[Option]:
    point, unit = solved.point, float(view.setup.structure.big_blind)
    row = point.row(view.cards)
    values = np.nan_to_num(point.values[row])
    if prizes:
        unit *= chip_worth(view.setup.stacks, prizes)
        values -= values[0] if view.legal.call else values.min()

    def folds(action: Action) -> float | None:
        after = point.after(action)
        is_bet = action.kind == "raise_to" and after.actions[:1] == (Action.fold(),)
        return float(after.overall[0]) if is_bet else None

    return [
        Option(action, float(share), float(value / unit), folds(action))
        for action, share, value in zip(point.actions, point.frequencies[row], values, strict=True)
    ]


def _preflop(view: View, moment: Moment, played: int | None) -> list[Option]:
    combo, state = combo_of(*view.cards), moment.state
    shares = {move: float(each[combo]) for move, each in preflop.strategy(moment).items()}
    if played is not None and played not in shares:
        alike = [
            move
            for move in shares
            if min(move, played) > CALL
            and kind_of(state, move) == kind_of(state, played)
            and (kind_of(state, move) == SHOVES or 1 / _SAME_SIZE < move / played < _SAME_SIZE)
        ]
        shares[played] = sum(shares.pop(move) for move in alike)
    return [
        Option(
            action_of(move), share, float(preflop.value_of(moment, move)[combo]) / state.big_blind
        )
        for move, share in sorted(shares.items())
    ]


def _push_or_fold(
    view: View, moment: Moment, played: int | None, prizes: tuple[float, ...]
) -> tuple[list[Option], dict[int, Array]] | None:
    """The options and the pushers' ranges, if everyone so far has gone all-in or folded."""
    seat, state, legal = view.to_act or 0, moment.state, view.legal
    pushers = [entry.seat for entry in moment.story]
    own = view.stacks[seat] + view.bets[seat]
    at_risk = view.price_to_stay + state.floor if pushers else at_stake(state)
    # Against one all-in, with nobody left to speak, a call and a push are the same.
    push = played if played and played > CALL else legal.max_raise_to or CALL
    if (
        not isinstance(view.setup.structure, NoLimit)
        or at_risk > _SHORT_STACK * state.big_blind
        or seat in pushers
        or any(view.stacks[each] and view.bets[each] < own for each in pushers)
        or (push > CALL and kind_of(state, push) != SHOVES)
        or played not in (None, FOLD, push)
    ):
        return None
    solved = _solved_push_fold(view.setup, prizes)
    decisions = [solved.decision(each, pushers[:at]) for at, each in enumerate([*pushers, seat])]
    if None in decisions:
        return None
    *before, now = filter(None, decisions)
    cell = CELL_NAMES[CELLS[combo_of(*view.cards)]]
    options = [
        Option(Action.fold(), 1 - now.frequencies[cell], 0.0),
        Option(action_of(push), now.frequencies[cell], now.gains[cell] / solved.big_blind),
    ]
    return options, {
        each.seat: np.maximum([each.frequencies[name] for name in CELL_NAMES], 1e-4)[CELLS]
        for each in before
    }


@lru_cache(maxsize=4)
def _solved_push_fold(setup: Setup, prizes: tuple[float, ...]) -> PushFold:
    return solve_push_fold(setup, prizes=prizes, accuracy=0.005)
