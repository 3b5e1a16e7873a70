"""Solving or opening a table before the flop, and showing what was asked for."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sidepot.cli.display.colours import make_console
from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.output import as_csv, side_files
from sidepot.cli.preflop.assumptions import assumptions
from sidepot.cli.preflop.data import as_json, csv_rows, exported
from sidepot.cli.preflop.report import Report, unreached_note
from sidepot.cli.preflop.views import Line, openings
from sidepot.cli.preflop.walk import walk
from sidepot.cli.solve.spot_flags import errors_naming
from sidepot.cli.terminal import print_json
from sidepot.language.phrase import Language, Phrase
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO, combo_of
from sidepot.odds.ranges import Range
from sidepot.solver.preflop.export import export_range
from sidepot.solver.preflop.lines import line_text
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.solution import PreflopSolution, solve_preflop
from sidepot.solver.preflop.spot import PreflopSpot

if TYPE_CHECKING:
    from sidepot.cli.solve.recorded import Recorded


class Outputs(NamedTuple):
    lines: Sequence[Line]
    record: "Recorded | None"
    unit: int
    hands: Range | None
    ranges: bool
    walk: bool
    export: str | None
    range_of: int | None
    as_json: bool
    csv: Path | None
    save: Path | None


def load(path: Path, lang: Language) -> PreflopSolution:
    with errors_naming(path), compile_notice(lang):
        return PreflopSolution.load(path)


def solve(spot: PreflopSpot, accuracy: float, iterations: int, lang: Language) -> PreflopSolution:
    label = Phrase("Solving").say(lang)
    with compile_notice(lang), progress_bar(label, None) as bar:
        solution = solve_preflop(
            spot,
            accuracy,
            iterations=iterations,
            on_progress=lambda n: bar.rename(f"{label} ({n})"),
        )
    if max(solution.errors) > accuracy * solution.big_blind:
        short = Phrase("The accuracy was not reached: --iterations allows more.")
        print(short.say(lang), file=sys.stderr)
    return solution


def show(solution: PreflopSolution, wanted: Outputs, lang: Language) -> None:
    with side_files() as write, compile_notice(lang):
        if wanted.save:
            write(wanted.save, solution.save)
        with progress_bar(Phrase("Solving").say(lang), None):  # an unplayed line is solved now
            points = [solution.at(line, in_full=True) for line in wanted.lines]
        if wanted.csv:
            write(wanted.csv, lambda file: file.write(as_csv([*csv_rows(points, solution.spot)])))
        if wanted.as_json:
            print_json(as_json(solution, points))
        elif wanted.export or wanted.range_of is not None:
            _export(solution, points, wanted, lang)
        else:
            _draw(Report(solution, make_console(), lang), points, wanted)


def _export(
    solution: PreflopSolution, points: Sequence[PreflopPoint], wanted: Outputs, lang: Language
) -> None:
    """Only ranges go to standard output, so that it can be pasted."""
    form = wanted.export or "pio"
    for point in points:
        if note := unreached_note(point, solution):
            print(note.say(lang), file=sys.stderr)
        if wanted.range_of is None:
            print(*exported(point, solution.spot, form, lang), sep="\n")
        else:
            weights = point.weights(wanted.range_of)
            print(export_range(weights / weights.max(), form))


def _draw(report: Report, points: Sequence[PreflopPoint], wanted: Outputs) -> None:
    """The summary comes last, where it stays on the screen."""
    solution, spot = report.solution, report.spot
    has_values = False
    for point in points:
        report.heading(point)
        if len(points) == 1 or not wanted.hands:
            report.strategy(point)
        if wanted.ranges or point.seat is None:
            report.ranges(point)
        if hands := wanted.hands or _own_hand(point, wanted):
            print()
            report.hands(point, hands)
            has_values = True
    if has_values:
        report.values_key()
    first_in = openings(spot).values()
    if not spot.played and all(line in first_in for line in wanted.lines):
        report.summary([solution.at(line) for line in first_in])
    else:
        print()
    if spot.played:
        report.say(Phrase("Played: {line}.")(line=line_text(spot.played, spot)))
    has_flops = any(solution.flops(0)) or not all(point.is_reached for point in points)
    report.say(assumptions(spot, has_flops))
    report.accuracy()
    if wanted.walk:
        walk(report, points[0], wanted.unit)


def _own_hand(point: PreflopPoint, wanted: Outputs) -> Range | None:
    """What the seat to act really held, where the record shows it."""
    cards = wanted.record.hole_cards(point.seat) if wanted.record and point.seat is not None else ()
    return Range(CELL_NAMES[CELL_OF_COMBO[combo_of(*cards)]]) if cards else None
