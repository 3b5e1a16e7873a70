"""A point before the flop, as the page browses it. This runs in another process."""

from collections.abc import Iterator
from typing import Final

from sidepot.game.action import Action
from sidepot.game.result import listed, stacks_of
from sidepot.language.phrase import Phrase, translations
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver import PreflopPoint, PreflopSolution, export_range, to_flop
from sidepot.solver.lines import CHECK_OR_CALL, FOLD, state_after
from sidepot.solver.preflop.lines import action_name
from sidepot.web.common.responses import Json
from sidepot.web.study.forms import FOLDS, PreflopForm
from sidepot.web.study.solver_form import form_after
from sidepot.web.study.tables import solved_table
from sidepot.words.amounts import prizes_told
from sidepot.words.positions import position_names

_ASSUMED: Final = Phrase(
    "The solution hardly ever plays this line, so a range in it is an assumed one."
)


def browse(form: PreflopForm) -> Json:
    """Amounts are in big blinds."""
    solution, table = solved_table(form.table), form.table
    point = solution.at([_action(move) for move in form.line])
    blind = point.state.big_blind
    return {
        "positions": position_names(solution.spot.setup),
        "stacks": [stack / blind for stack in solution.spot.setup.stacks],
        "behind": [stack / blind for stack in stacks_of(point.state)],
        "pot": point.state.pot / blind,
        "tournament": translations(prizes_told(table.prizes, table.elsewhere))
        if table.prizes
        else None,
        "error": point.error / solution.big_blind,
        "note": None if point.is_reached else translations(_ASSUMED),
        "first_in": list(_first_in(solution)),
        "trail": list(_trail(solution, point)),
        "seat": point.seat,
        "actions": _actions(point),
        "ranges": [_range(point, seat) for seat in listed(point.state.live)],
        "flop": form_after(to_flop(solution, point.line)) if point.sees_flop else None,
    }


def _action(move: int) -> Action:
    return FOLD if move == FOLDS else Action.raise_to(move) if move else CHECK_OR_CALL


def _move(action: Action) -> int:
    return FOLDS if action == FOLD else action.amount


def _first_in(solution: PreflopSolution) -> Iterator[Json]:
    """How often each seat enters when all before it have folded."""
    point = solution.at()
    while FOLD in point.actions and point.is_reached:
        line = list(map(_move, point.line))
        yield {"seat": point.seat, "line": line, "share": 1 - float(point.overall[0])}
        point = point.after(FOLD)


def _trail(solution: PreflopSolution, point: PreflopPoint) -> Iterator[Json]:
    state = solution.spot.state()
    for action in point.line:
        label = translations(action_name(action, state))
        yield {"seat": state.to_act, "move": _move(action), "kind": action.kind, "label": label}
        state = state_after(state, action)


def _actions(point: PreflopPoint) -> list[Json]:
    if point.is_over:
        return []
    weights, often, values = point.weights(), point.frequencies, point.values
    return [
        {
            "move": _move(action),
            "kind": action.kind,
            "label": translations(action_name(action, point.state)),
            "frequency": float(point.overall[at]),
            "hands": export_range(often[:, at] * weights / weights.max(), "equilab"),
            "frequencies": dict(zip(CELL_NAMES, often[:, at].round(4).tolist(), strict=True)),
            "values": dict(zip(CELL_NAMES, values[:, at].round(4).tolist(), strict=True)),
        }
        for at, action in enumerate(point.actions)
    ]


def _range(point: PreflopPoint, seat: int) -> Json:
    weights = point.weights(seat)
    parts = (weights / weights.max()).round(3).tolist()
    return {"seat": seat, "cells": dict(zip(CELL_NAMES, parts, strict=True))}
