"""Walking a solution's tree at a prompt, move by move and card by card."""

from typing import Final

from sidepot.cards import Card
from sidepot.cli.prompt import prompt
from sidepot.cli.solve.report import PointReport
from sidepot.cli.solve.spot_flags import typed_line
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.solver import Point, Solution

_HELP: Final = Phrase(
    "Type moves and cards (check, bet 33%, call, 7h), or:\n"
    "  show AKs,77   each hand's frequencies and values\n"
    "  ranges        what is left of each range\n"
    "  next          the step that was really played\n"
    "  back, top     one step back, or to the start\n"
    "  quit"
)


def walk(solution: Solution, report: PointReport) -> None:
    """The report's point has been shown already."""

    def obey(command: str | None, text: str) -> None:
        nonlocal report
        point, played = report.point, solution.spot.played
        depth = len(point.line)
        if command == "show":
            report.show_hands(Range(text or "random"))
        elif command == "ranges":
            report.show_ranges()
        elif command == "next" and (played[:depth] != point.line or depth == len(played)):
            print(Phrase("Nothing was played from here.").say(report.lang))
        else:
            report = report.at(_moved(solution, point, command, text))
            report.show()

    prompt(obey, _HELP, report.lang)


def _moved(solution: Solution, point: Point, command: str | None, text: str) -> Point:
    spot, depth = solution.spot, len(point.line)
    cards = len(spot.boards)  # two boards get theirs together
    if command == "next":
        line = spot.played[depth : depth + (cards if point.needs_card else 1)]
        return point.after(line, solve_again=True)
    if command == "back":
        is_card = bool(depth) and isinstance(point.line[-1], Card)
        return solution.at(point.line[: -(cards if is_card else 1)], solve_again=True)
    return solution.at() if command else point.after(typed_line(text, spot), solve_again=True)
