"""Following both ranges through a hand, by solving each street that two players have to themselves.

Ranges keep every holding, so no real hand is ever impossible. All follows from the board and the
betting, and each step is cached.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Final, Literal, NamedTuple

import numpy as np

from sidepot.bots.expert.stand_ins import stand_ins
from sidepot.bots.strong import reading as strong
from sidepot.bots.strong.moment import Likelihood, Moment, Weights, action_of, moment_after, opening
from sidepot.game.legal import Street
from sidepot.game.result import listed
from sidepot.game.view import View
from sidepot.odds.combos import combo_of
from sidepot.odds.ranges import Range
from sidepot.odds.tables import Array
from sidepot.solver.point import Point
from sidepot.solver.sketch import sizes_to_add, sketch
from sidepot.solver.spot import Spot
from sidepot.strategy.runouts import free_of


class _Effort(NamedTuple):
    holdings: int
    iterations: int
    bets: Mapping[str, object]
    raises: Mapping[str, object]


_EFFORTS: Final = {
    Street.FLOP: _Effort(
        200, 50, {"flop": (0.33, 0.75), "turn": 0.7, "river": 0.75}, {"flop": 0.6, "turn": 0.6}
    ),
    Street.TURN: _Effort(400, 70, {"turn": (0.4, 0.9), "river": 0.75}, {"turn": 0.6, "river": 0.7}),
    Street.RIVER: _Effort(1326, 250, {"river": (0.33, 0.75, 1.5)}, {"river": 0.7}),
}
_FLOP_WORK: Final = 7_000_000
_MAX_RAISES: Final = 3
_DOUBT: Final = 0.2
"""`strong`'s part in a move's likelihood. Nobody plays just as a solution does."""
_OFF_THE_PATH: Final = 0.03
"""After a rarer move a solution's replies are still safe, but its values rest on no real range."""
_LEAST: Final = 1e-6


@dataclass(frozen=True, slots=True, eq=False)
class Solved:
    """A point of a solution, in which every holding can be looked up."""

    point: Point
    _stand_ins: Sequence[Array]
    _steps: dict[int, tuple[Likelihood, "Solved"]] = field(default_factory=dict)

    def rows(self) -> Array:
        """For each combo of the player to act, its row in the point's arrays."""
        combos = self.point.combos()
        return combos.searchsorted(self._stand_ins[self.point.player or 0]).clip(0, len(combos) - 1)

    def after(self, move: int) -> tuple[Likelihood, "Solved"]:
        """The same objects each time, since moments are cached by them."""
        if move not in self._steps:
            action, point = action_of(move), self.point
            shares = point.frequencies[self.rows(), point.actions.index(action)]
            onward = Solved(point.after(action), self._stand_ins)
            self._steps[move] = partial(_with_doubt, shares), onward
        return self._steps[move]


def _with_doubt(shares: Array, moment: Moment, move: int) -> Array:
    return np.asarray((1 - _DOUBT) * shares + _DOUBT * strong.likelihood(moment, move))


class Reading(NamedTuple):
    moment: Moment
    solved: Solved | None
    """None before the flop, and with more than two players or one board."""

    def ranges(self) -> dict[int, Array]:
        """By seat still in the hand: each combo's weight, the likeliest weighing 1."""
        free, moment = free_of(self.moment.boards), self.moment
        weights = {seat: moment.ranges[seat].of * free for seat in listed(moment.state.live)}
        return {seat: each / each.max() for seat, each in weights.items()}


@dataclass(frozen=True, slots=True)
class Focus:
    """What a review adds to the question."""

    move: int | None = None
    """One that must be among the actions."""
    is_review: bool = False
    """Values are wanted for the viewer's own cards, so those get no stand-in."""
    ranges: Mapping[int, Array] = field(default_factory=dict, compare=False)
    """By seat: what to assume now, whatever the betting says."""
    prizes: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class _Question:
    """The view adds nothing to the other fields, so it is no part of the cache's key."""

    start: Moment
    since: Street | Literal["now"]
    played: tuple[int, ...]
    own: tuple[int, int] | None
    """A seat and its combo."""
    prizes: tuple[float, ...]
    view: View = field(compare=False)


def read(view: View, focus: Focus = Focus()) -> Reading:
    """Of the decision that faces the seat to act."""
    moment, solved, is_on_path = opening(view.setup), None, False
    streets = strong.moves_by_street(view)
    coming = () if focus.move is None else (focus.move,)
    own = (view.seat or 0, combo_of(*view.cards)) if focus.is_review else None
    for moves in streets:
        moment, solved, is_on_path = strong.on_street(moment, view), None, True
        while moves and not moment.is_heads_up:
            moment = moment_after(moment, moves.pop(0), strong.likelihood)
        if moment.is_heads_up:
            line = (*moves, *coming) if moves is streets[-1] else tuple(moves)
            solved = _solve(_Question(moment, Street(moment.street), line, own, focus.prizes, view))
            for move in moves:
                place = solved.point.actions.index(action_of(move))
                is_on_path &= bool(solved.point.overall[place] > _OFF_THE_PATH)
                likelihood, solved = solved.after(move)
                moment = moment_after(moment, move, likelihood)
    if focus.ranges:
        given = {seat: Weights(weights) for seat, weights in focus.ranges.items()}
        ranges = tuple(given.get(seat, each) for seat, each in enumerate(moment.ranges))
        moment = replace(moment, ranges=ranges)
    if solved and (focus.ranges or (focus.is_review and not is_on_path)):
        solved = _solve(_Question(moment, "now", coming, own, focus.prizes, view))
    return Reading(moment, solved)


@lru_cache(maxsize=12)
def _solve(question: _Question) -> Solved:
    """Moves that are in the tree anyway are left out, so one solution can serve a street."""
    start, played = question.start, question.played
    if played and (told := sizes_to_add(_spot(question, ["AA,KK,QQ,JJ,TT,99"] * 2))) < len(played):
        return _solve(replace(question, played=played[:told]))
    effort, seats = _EFFORTS[Street(start.street)], listed(start.state.live)
    held = [start.ranges[seat].of * free_of(start.boards) for seat in seats]
    standing, ranges = [], []
    for seat, own, rival in zip(seats, held, reversed(held), strict=True):
        standing.append(stand_ins(start.boards[0], own / own.max(), rival, effort.holdings))
        if question.own and question.own[0] == seat:
            standing[-1][question.own[1]] = question.own[1]
        is_kept = np.isin(np.arange(len(own)), standing[-1]) & free_of(start.boards)
        weights = np.bincount(standing[-1], own, len(own))
        ranges.append(Range.from_weights(np.maximum(weights / weights.max(), _LEAST) * is_kept))
    return Solved(sketch(_spot(question, ranges), _FLOP_WORK, effort.iterations), standing)


def _spot(question: _Question, ranges: Sequence[Range | str]) -> Spot:
    effort = _EFFORTS[Street(question.start.street)]
    return Spot.from_hand(
        question.view,
        ranges,
        since=question.since,
        played=[action_of(move) for move in question.played],
        bets=effort.bets,
        raises=effort.raises,
        max_raises=_MAX_RAISES,
        prizes=question.prizes,
    )
