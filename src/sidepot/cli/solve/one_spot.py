"""Solving or opening one spot, and showing what was asked for."""

import sys
from dataclasses import asdict
from pathlib import Path
from time import perf_counter
from typing import Any, Final, NamedTuple

from sidepot.cli.display.colours import make_console
from sidepot.cli.display.progress import Bar, compile_notice, progress_bar
from sidepot.cli.display.wrapping import fit_to_terminal
from sidepot.cli.output import side_files
from sidepot.cli.solve.lineup import Lineup
from sidepot.cli.solve.report import (
    PointReport,
    point_csv,
    result_lines,
    smaller_line,
)
from sidepot.cli.solve.spot_flags import errors_naming, typed_line
from sidepot.cli.solve.walk import walk
from sidepot.cli.terminal import print_json
from sidepot.language.phrase import Language, Phrase, decimal, in_a_row
from sidepot.odds.ranges import Range
from sidepot.rules.state import FLOP
from sidepot.solver import Estimate, Point, Progress, Solution, Spot
from sidepot.solver.needs import needs_of, part_done, time_told
from sidepot.solver.solution import warm_up
from sidepot.solver.summary import point_to_dict, value_unit

_SECONDS_TO_TIME: Final = 2
_LONG_WAIT: Final = 15  # seconds
_HOW_TO_STOP: Final = Phrase("Ctrl-C stops it, and shows what has been found.")


class Effort(NamedTuple):
    accuracy: float
    iterations: int
    threads: int | None
    memory: int | None
    device: str = "cpu"
    runouts: int | None = None

    def solution(self, spot: Spot) -> Solution:
        return Solution(
            spot, threads=self.threads, memory=self.memory, device=self.device, runouts=self.runouts
        )


class Outputs(NamedTuple):
    """What to show of a solution, and the files to write."""

    at: str | None
    hands: Range | None
    ranges: bool
    walk: bool
    csv: Path | None
    as_json: bool
    save: Path | None = None
    small: bool = False
    lineup: Lineup = Lineup()


class Solved(NamedTuple):
    solution: Solution
    seconds: float | None
    """Building and solving, without compiling."""
    was_stopped: bool = False


def load_solution(path: Path, threads: int | None) -> Solved:
    with errors_naming(path):
        return Solved(Solution.load(path, threads=threads), None)


def note_unused_donks(spot: Spot, lang: Language) -> None:
    street = spot.street - FLOP
    if spot.last_bettor is None and spot.donks and spot.donks[street] != spot.bets[street]:
        unused = Phrase("The first street has no donk bets unless --last-bettor says who bet last.")
        print(unused.say(lang), file=sys.stderr)


def print_estimate(spot: Spot, effort: Effort, as_json: bool, lang: Language) -> None:
    solution = effort.solution(spot)
    if as_json:
        smaller = {"smaller": solution.smaller._asdict()} if solution.smaller else {}
        print_json(asdict(solution.estimate) | smaller)
    else:
        print(needs_of(solution).say(lang))
        if solution.smaller:
            print(smaller_line(solution.smaller, spot).say(lang))


def solve_spot(spot: Spot, effort: Effort, line: str, lang: Language) -> Solved:
    """Ctrl-C stops it, and keeps what it has."""
    start = perf_counter()
    solution = effort.solution(spot)
    solution.check_line(typed_line(line, spot))
    seconds = perf_counter() - start
    if effort.device == "cpu":
        solution.check_memory()  # its refusal says what is needed, but a missing card's does not
    print(needs_of(solution).say(lang), file=sys.stderr, flush=True)
    with compile_notice(lang):
        solution.check_memory()
        warm_up(spot, solution.device)
    was_stopped = False
    with compile_notice(lang), progress_bar(Phrase("Solving").say(lang), 1) as bar:
        show = _Watch(bar, solution.estimate, effort, lang).show
        start = perf_counter()
        try:
            solution.improve(effort.accuracy, effort.iterations, show)
        except KeyboardInterrupt:
            if not solution.iterations:
                raise
            was_stopped = True
        reached, _ = solution.accuracy, solution.ev
        seconds += perf_counter() - start
    if effort.accuracy and reached > effort.accuracy and not was_stopped:
        short = Phrase("The accuracy was not reached: --iterations allows more.")
        print(short.say(lang), file=sys.stderr)
    return Solved(solution, seconds, was_stopped)


class _Watch:
    """Moves the bar, and says once how long the wait will be, if it is long."""

    def __init__(self, bar: Bar, estimate: Estimate, effort: Effort, lang: Language) -> None:
        self._bar, self._estimate, self._effort, self._lang = bar, estimate, effort, lang
        self._first: tuple[float, float] | None = None
        self._has_told = False

    def show(self, progress: Progress) -> None:
        effort, lang = self._effort, self._lang
        done = part_done(progress, self._estimate, effort.accuracy, effort.iterations)
        reached = f": {decimal(100 * progress.accuracy, '.2f', lang)}%" if progress.accuracy else ""
        self._bar.update(done)
        self._bar.rename(f"{Phrase('Solving').say(lang)} ({progress.iterations}){reached}")
        # The first iteration also sets the game up, so the timing starts after it.
        began, done_first = self._first = self._first or (perf_counter(), done)
        seconds = perf_counter() - began
        if self._has_told or seconds < _SECONDS_TO_TIME or done <= done_first:
            return
        if (left := seconds * (1 - done) / (done - done_first)) >= _LONG_WAIT:
            self._has_told = True
            print(in_a_row([time_told(left), _HOW_TO_STOP]).say(lang), file=sys.stderr, flush=True)


def print_solved(solved: Solved, wanted: Outputs, lang: Language) -> None:
    solution = solved.solution
    with compile_notice(lang):
        warm_up(solution.spot)
    with side_files() as write:
        if wanted.save:
            write(wanted.save, lambda file: solution.save(file, small=wanted.small))
        point = solution.at(typed_line(wanted.at or "", solution.spot), solve_again=True)
        if wanted.csv:
            table = point_csv(point_to_dict(point, solution.spot))
            write(wanted.csv, lambda file: file.write(table))
        _show(solved, point, wanted, lang)


def _show(solved: Solved, point: Point, wanted: Outputs, lang: Language) -> None:
    solution, spot = solved.solution, solved.solution.spot
    if wanted.as_json:
        figures: dict[str, Any] = {
            "ev": [value / value_unit(spot) for value in solution.ev],
            "accuracy": solution.accuracy,
            "iterations": solution.iterations,
            "seconds": solved.seconds,
        }
        if solution.smaller:
            figures["smaller"] = solution.smaller._asdict() | {"error": solution.error}
        print_json(figures if wanted.at is None else figures | {"at": point_to_dict(point, spot)})
        return
    console = make_console()
    for line in result_lines(solution, solved.seconds, wanted.lineup, lang):
        print(fit_to_terminal(line, console))
    report = PointReport(point, spot, wanted.lineup, console, lang)
    report.show()
    if wanted.ranges:
        report.show_ranges()
    if wanted.hands:
        report.show_hands(wanted.hands)
    elif wanted.at is None:
        report.show_real_hands()
    if wanted.walk:
        walk(solution, report)
