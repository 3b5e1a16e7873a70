"""Solving the form's spot, or a decision's. This runs in another process."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final

from sidepot.game.view import View
from sidepot.language.phrase import Phrase, translations
from sidepot.solver import Point, Solution, Spot, spot_from_dict
from sidepot.solver.decimals import names_blinds, values_in_chips, without_blinds
from sidepot.solver.effort import ACCURACY
from sidepot.solver.estimate import free_memory
from sidepot.solver.needs import needs_of
from sidepot.solver.typed import SIZES_WANTED, read_play, with_sizes
from sidepot.study.reviews.assuming import Assumed
from sidepot.study.reviews.many import Job
from sidepot.study.reviews.reviewing import solved_point, turns_assumed
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.common.responses import Json
from sidepot.web.study.equity import read_ranges
from sidepot.web.study.forms import SolveForm, SpotForm
from sidepot.web.study.limits import MAX_ITERATIONS, MAX_SOLVER_MEMORY
from sidepot.web.study.points import point_payload
from sidepot.web.study.refusals import ABOVE_ZERO, no_decision
from sidepot.web.study.solver_form import form_at
from sidepot.words.amounts import read_amount
from sidepot.words.voice import Voice

_WORK_AT_ONCE: Final = {"cpu": 6 * 10**8, "cuda": 10**10}
"""Between two answers. On the processor it is a second or two."""
_AS_TYPED: Final = (
    *("rake_cap", "main_pots", "prizes", "other_stacks"),
    *("last_bettor", "all_in_threshold", "after"),
)
_BET_WITH_CENTS: Final = re.compile(r"[0-9]\.[0-9]+(?:,|$)")
_GIVE: Final = Phrase("Give {wanted}.")
_NO_PLAY: Final = Phrase('Give a move, or moves with their frequencies: "call = 80%, fold = 20%".')


def needs(form: SpotForm) -> Json:
    """It asks for no card, so it can be said before anything may fail."""
    return {"needs": translations(needs_of(_solution(form)[0]))}


def further(form: SolveForm) -> Json:
    """Each call goes on for a moment, so the page shows progress, and stops by asking no more."""
    solution, voice = _solution(form.spot)
    solution.check_line(form.line)
    if form.improve or not solution.iterations:
        more = max(10, _WORK_AT_ONCE[solution.device] // solution.estimate.work)
        solution.improve(ACCURACY, min(MAX_ITERATIONS, solution.iterations + more))
    is_done = solution.accuracy <= ACCURACY or solution.iterations >= MAX_ITERATIONS
    return {
        "accuracy": solution.accuracy,
        "iterations": solution.iterations,
        "is_done": is_done,
        "is_smaller": solution.smaller is not None,
        "error": solution.error if is_done and solution.smaller else 0,
        "by_prizes": bool(form.spot.prizes),
        "decimals": voice.decimals,
        "point": point_payload(solution.at(form.line, solve_again=True), voice),
    }


def explore(job: Job, at: int, line: tuple[str, ...]) -> Json:
    """The point that lies so far on from one of a review's decisions."""
    point, seats = _decision(job.views[0], at, job.assumed)
    return {"seats": seats, "point": point_payload(point.after(line, solve_again=True), job.voice)}


def form_fields(job: Job, at: int) -> Json:
    """Those that make the form solve one of a review's decisions."""
    turns, assumptions, _ = turns_assumed(View.from_json(job.views[0]), job.assumed)
    for view, _ in turns:
        if len(view.events) == at and view.street:
            return form_at(view, assumptions, job.voice.decimals)
    raise no_decision()


@lru_cache(maxsize=1)
def _decision(last_view: str, at: int, assumed: Assumed) -> tuple[Point, tuple[int, ...]]:
    if found := solved_point(View.from_json(last_view), at, assumed):
        return found
    raise no_decision()


@lru_cache(maxsize=1)
def _solution(form: SpotForm) -> tuple[Solution, Voice]:
    """It takes no memory until it is improved, and by then the one before it is gone."""
    spot = _spot(form)
    memory = min(MAX_SOLVER_MEMORY, free_memory())
    return Solution(spot, memory=memory, device=form.device), Voice(decimals=spot.decimals)


def _spot(form: SpotForm) -> Spot:
    """It is built field by field, so that a refusal marks the one at fault."""
    sizes = {"bets": form.bets, "raises": form.raises, "donks": form.donks}
    lines = [text for lock in form.locks for text in (lock.at, lock.play)]
    typed = str(form.pot), str(form.stack), *form.stacks, *sizes.values(), form.after, *lines
    values: dict[str, Any] = {"pot": _amount(str(form.pot), "pot"), "stacks": _stacks(form)}
    cards = {"board": form.board, "ranges": read_ranges(form.ranges)}
    has_cents = names_blinds(*typed) or bool(_BET_WITH_CENTS.search(form.after))
    for field, more in _terms(form):
        values |= {key: each for key, each in more.items() if each or each == 0}
        with about(field):
            spot = spot_from_dict(values_in_chips(values, has_cents) | cards)
    for name, texts in sizes.items():
        with about(name):
            for text in filter(str.strip, texts.split("|")):
                if (sized := with_sizes(spot, name, text, values)) is None:
                    raise FormError(_GIVE(wanted=SIZES_WANTED), name)
                spot = sized
    return spot


def _terms(form: SpotForm) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each field that is filled in, with the keys of a spot's file that it gives."""
    yield "board", {}
    if form.limit or form.big_blind:
        yield "big_blind", {"limit": form.limit, "big_blind": form.big_blind or None}
    if form.rake:
        yield "rake", {"rake_percent": form.rake}
    if form.max_raises.strip():
        with about("max_raises"):
            most = float(read_amount(form.max_raises))
        yield "max_raises", {"max_raises": most}
    for name in _AS_TYPED:
        if given := getattr(form, name):
            yield name, {name: given.strip() if isinstance(given, str) else given}
    locks = []
    for at, lock in enumerate(form.locks):
        if (play := read_play(lock.play)) is None:
            raise FormError(_NO_PLAY, f"locks.{at}.play")
        locks.append({"at": lock.at, "hands": lock.hands.strip() or None, "play": play})
        yield f"locks.{at}", {"locks": locks}


def _stacks(form: SpotForm) -> list[float]:
    """A player's own may be 0, which is all-in."""
    own = [*form.stacks, *[""] * len(form.ranges)][: len(form.ranges)]
    return [
        _amount(text, f"stacks.{at}", may_be_zero=True)
        if text.strip()
        else _amount(str(form.stack), "stack")
        for at, text in enumerate(own)
    ]


def _amount(text: str, field: str, *, may_be_zero: bool = False) -> float:
    with about(field):
        amount = float(read_amount(without_blinds(text))) if text.strip() else 0
        if not (amount or may_be_zero):
            raise FormError(ABOVE_ZERO, field)
        values_in_chips({"pot": amount})  # refuses a third decimal
    return amount
