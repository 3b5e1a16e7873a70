"""Solving the form's spot, or a decision's. This runs in another process."""

from functools import lru_cache
from typing import Final

import psutil

from sidepot.game.view import View
from sidepot.solver import Point, Solution, Spot
from sidepot.solver.effort import ACCURACY
from sidepot.solver.sizes import Size, read_sizes
from sidepot.study.reviews.assuming import Assumed
from sidepot.study.reviews.many import Job
from sidepot.study.reviews.reviewing import solved_point
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.common.responses import Json
from sidepot.web.study.calculators import ABOVE_ZERO, read_ranges
from sidepot.web.study.forms import SolveForm, SpotForm
from sidepot.web.study.limits import MAX_ITERATIONS, MAX_SOLVER_MEMORY
from sidepot.web.study.points import point_payload
from sidepot.web.study.refusals import NO_DECISION
from sidepot.words.voice import Voice

_WORK_AT_ONCE: Final = 6 * 10**8
"""Between two answers. It is a second or two."""


def further(form: SolveForm) -> Json:
    """Each call goes on for a moment, so the page shows progress, and stops by asking no more."""
    solution, voice = _solution(form.spot)
    solution.check_line(form.line)
    if form.improve or not solution.iterations:
        more = max(10, _WORK_AT_ONCE // solution.estimate.work)
        solution.improve(ACCURACY, min(MAX_ITERATIONS, solution.iterations + more))
    return {
        "accuracy": solution.accuracy,
        "iterations": solution.iterations,
        "is_done": solution.accuracy <= ACCURACY or solution.iterations >= MAX_ITERATIONS,
        "decimals": voice.decimals,
        "point": point_payload(solution.at(form.line, solve_again=True), voice),
    }


def explore(job: Job, at: int, line: tuple[str, ...]) -> Json:
    """The point that lies so far on from one of a review's decisions."""
    point, seats = _decision(job.views[0], at, job.assumed)
    return {"seats": seats, "point": point_payload(point.after(line, solve_again=True), job.voice)}


@lru_cache(maxsize=1)
def _decision(last_view: str, at: int, assumed: Assumed) -> tuple[Point, tuple[int, ...]]:
    if found := solved_point(View.from_json(last_view), at, assumed):
        return found
    raise FormError(NO_DECISION, status=404)


@lru_cache(maxsize=1)
def _solution(form: SpotForm) -> tuple[Solution, Voice]:
    """It takes no memory until it is improved, and by then the one before it is gone."""
    decimals = 0 if form.pot.is_integer() and form.stack.is_integer() else 2
    pot, stack = round(form.pot * 10**decimals), round(form.stack * 10**decimals)
    if not pot or not stack:
        raise FormError(ABOVE_ZERO, "stack" if pot else "pot")
    ranges = read_ranges(form.ranges)
    with about("board"):
        spot = Spot(form.board, ranges, pot, stack)
    for name, text in ("bets", form.bets), ("raises", form.raises):
        with about(name):
            spot = spot.replace(**{name: _sizes(text, decimals)}) if text.strip() else spot
    memory = min(MAX_SOLVER_MEMORY, psutil.virtual_memory().available)
    return Solution(spot, memory=memory), Voice(decimals=decimals)


def _sizes(text: str, decimals: int) -> list[Size]:
    sizes = read_sizes(text)[0][0]
    return [Size(kind, n * 10**decimals if kind == "chips" else n) for kind, n in sizes]
