"""Valuing actions where nothing can be solved: with more than two players, or two boards.

Each rival folds or goes on as `strong` would, and the hand then goes to a showdown.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Final

import numpy as np

from sidepot.bots.strong.moment import Moment, action_of, moment_after
from sidepot.bots.strong.reading import strategy
from sidepot.bots.strong.story import CALL, FOLD
from sidepot.game.legal import Street
from sidepot.game.result import listed, pots_in_play, stacks_of
from sidepot.game.view import View
from sidepot.odds.all_in import if_known, other_cards
from sidepot.odds.calculator import equity
from sidepot.odds.combos import combo_of
from sidepot.odds.ranges import Range
from sidepot.odds.tables import Array
from sidepot.rules.betting import end_betting
from sidepot.rules.state import BETTING
from sidepot.strategy.runouts import free_of
from sidepot.study.reviews.judgement import Option

_RAREST: Final = 0.03
_EQUITY_ERROR: Final = 0.004


def equity_against(view: View, rivals: Sequence[Array]) -> float:
    """The viewer's share of the showdowns against ranges, as weights by combo."""
    ranges = [Range.from_weights((each / each.max()).tolist()) for each in rivals]
    boards, shares = if_known(view.boards) or [], []
    for run, board in enumerate(boards):
        is_quick = len(rivals) == 1 and bool(board)
        found = equity(
            [view.cards, *ranges],
            board,
            other_cards(boards, run),
            exact=is_quick,
            error=_EQUITY_ERROR,
            seed=1,
            threads=1,
        )
        shares.append(found.shares[0])
    return fmean(shares)


def estimated(view: View, moment: Moment, played: int | None) -> list[Option]:
    combo, free = combo_of(*view.cards), free_of((*view.boards, view.cards))
    shares = {move: float(each[combo]) for move, each in strategy(moment).items()}
    options = []
    for move in sorted({*shares, *([] if played is None else [played])}):
        value = folds = 0.0
        if move != FOLD:
            for chance, end in _replies(moment_after(moment, move, _any_hand), 1, free):
                value += chance * _worth(view, end)
                folds += chance * (end.state.live.bit_count() == 1)
        value /= moment.state.big_blind
        options.append(
            Option(action_of(move), shares.get(move, 0), value, folds if move > CALL else None)
        )
    return options


def _replies(moment: Moment, chance: float, free: Array) -> Iterator[tuple[float, Moment]]:
    """The ways in which the round can end, if a rival who would raise only calls."""
    state = moment.state
    if state.phase != BETTING:
        yield chance, moment
    elif not state.call:
        yield from _replies(moment_after(moment, CALL, _any_hand), chance, free)
    else:
        held = moment.ranges[state.to_act].of * free
        folds = float(strategy(moment)[FOLD] @ held / held.sum())
        if chance * min(folds, 1 - folds) < _RAREST:
            folds = round(folds)
        for move, part in (FOLD, folds), (CALL, 1 - folds):
            if part:
                yield from _replies(moment_after(moment, move, _going_on), chance * part, free)


def _worth(view: View, end: Moment) -> float:
    seat, state = view.to_act or 0, end.state.copy()
    is_last = state.betting_over or view.street == Street.RIVER
    if not state.betting_over:
        end_betting(state)
    worth = float(stacks_of(state)[seat] - view.stacks[seat])
    for pot in pots_in_play(state):
        if seat in pot.eligible:
            rivals = [
                end.ranges[each].of
                for each in listed(state.live)
                if each in pot.eligible and each != seat
            ]
            share = equity_against(view, rivals) if rivals else 1
            # With betting to come, a weak hand is often made to fold, and a strong one is paid.
            worth += pot.amount * share * (1 if is_last else min(0.75 + 0.6 * share, 1.15))
    return worth


def _any_hand(moment: Moment, _: int) -> Array:
    return np.ones_like(moment.ranges[0].of)


def _going_on(moment: Moment, _: int) -> Array:
    return np.asarray(1.001 - strategy(moment)[FOLD])
