"""Walking a solution before the flop at a prompt."""

from typing import Final

from sidepot.cli.display.progress import progress_bar
from sidepot.cli.preflop.data import exported
from sidepot.cli.preflop.report import Report
from sidepot.cli.prompt import prompt
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.solver.preflop.lines import read_line
from sidepot.solver.preflop.point import PreflopPoint

_HELP: Final = Phrase(
    "Type moves (raise, CO 3-bets to 9, fold) or a position (BB), or:\n"
    "  show AKs,77   each hand's frequencies and values\n"
    "  ranges        what is left of the ranges\n"
    "  export        the ranges as text: pio, gto+ or equilab\n"
    "  next          the step that was really played\n"
    "  back, top     one step back, or to the start\n"
    "  quit"
)


def walk(report: Report, point: PreflopPoint, unit: int) -> None:
    """`point` has been shown already."""

    def obey(command: str | None, text: str) -> None:
        nonlocal point
        line, depth, played = point.line, len(point.line), report.spot.played
        if command == "show":
            report.hands(point, Range(text or "random"))
            report.values_key()
        elif command == "ranges":
            report.ranges(point)
        elif command == "export":
            print(*exported(point, report.spot, text.lower() or "pio", report.lang), sep="\n")
        elif command == "next" and (played[:depth] != line or depth == len(played)):
            report.say(Phrase("Nothing was played from here."))
        else:
            if command:
                line = {"next": played[: depth + 1], "back": line[:-1]}.get(command, ())
            else:
                line += read_line(text, report.spot, line, unit=unit)
            with progress_bar(Phrase("Solving").say(report.lang), None):
                point = report.solution.at(line, in_full=True)
            report.heading(point)
            report.strategy(point)

    prompt(obey, _HELP, report.lang, exports=True)
