"""Which points of a solution the flags ask for. Nothing here needs it solved."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from sidepot.cli.terminal import UsageError
from sidepot.game.action import Action
from sidepot.language.phrase import Phrase
from sidepot.rules.state import BETTING
from sidepot.solver.lines import FOLD, state_after
from sidepot.solver.preflop.lines import read_line
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.words.positions import position_names

Line: TypeAlias = tuple[Action, ...]


def openings(spot: PreflopSpot) -> dict[int, Line]:
    """By seat, the folds that leave it first in."""
    lines, state = dict[int, Line](), spot.state()
    while state.phase == BETTING:
        lines[state.to_act] = (FOLD,) * len(lines)
        if not state.call:
            break
        state = state_after(state, FOLD)
    return lines


def lines_shown(spot: PreflopSpot, at: Line | None, seats: Sequence[int]) -> list[Line]:
    """With no line: the decisions of a recorded hand, or else the openings. `seats` narrow it."""
    names = position_names(spot.setup)
    if spot.state().phase != BETTING:
        raise UsageError(Phrase("nobody has a decision: the forced bets put the players all-in"))
    if at is not None:
        return [at + read_line(names[seat], spot, at) for seat in seats] or [at]
    found = list(_decisions(spot, seats)) if spot.played else list(openings(spot).items())
    for seat in set(seats) - {seat for seat, _ in found}:
        none = Phrase('{seat} has no decision here: give a line, such as --at "BTN raises"')
        raise UsageError(none(seat=names[seat]))
    return [line for seat, line in found if seat in seats or not seats] or [spot.played]


def _decisions(spot: PreflopSpot, seats: Sequence[int]) -> Iterator[tuple[int, Line]]:
    """Those who fold at once are left out, unless they are asked for."""
    state, entered = spot.state(), set(seats)
    for place, action in enumerate(spot.played):
        if action != FOLD:
            entered.add(state.to_act)
        if state.to_act in entered:
            yield state.to_act, spot.played[:place]
        state = state_after(state, action)
