"""A solution on the screen, and as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from math import isnan
from typing import Any, Final

import numpy as np
from rich.console import Console

from sidepot.cards import format_cards
from sidepot.cli.display.action_grid import (
    GridAction,
    action_grid,
    grid_actions,
    grid_key,
    range_actions,
)
from sidepot.cli.display.colours import coloured
from sidepot.cli.display.columns import in_columns
from sidepot.game.action import Action
from sidepot.language.phrase import Fact, Language, Percent, Phrase, decimal, in_a_row
from sidepot.odds.ranges import Range
from sidepot.solver import Estimate, Point, Solution, Spot, Summary
from sidepot.solver.estimate import in_bytes
from sidepot.solver.lines import action_name, percent_of_pot, step_names
from sidepot.solver.summary import Group, by_cell, kind_name
from sidepot.solver.tree import is_all_in

PLAYERS: Final = Phrase("first player"), Phrase("second player")
_MIN_WEIGHT: Final = 0.002  # of a hand's first weight; less is noise from early iterations


def estimate_line(estimate: Estimate) -> Fact:
    line = Phrase(
        "The tree has {decisions} {decisions:decision|decisions} on {boards} "
        "{boards:board|boards}, and needs {memory}."
    )
    return line(
        decisions=estimate.decisions, boards=estimate.boards, memory=in_bytes(estimate.memory)
    )


def result_lines(solution: Solution, seconds: float | None, lang: Language) -> Iterator[str]:
    solved = Phrase("Solved to {accuracy} of the pot in {n} {n:iteration|iterations}{time}.")
    time = "" if seconds is None else Phrase(", {s:.2f} s")(s=seconds)
    accuracy = decimal(100 * solution.accuracy, ".2g" if solution.accuracy < 0.1 else ".0f", lang)
    yield solved(accuracy=f"{accuracy}%", n=solution.iterations, time=time).say(lang)
    expects = Phrase("The first player expects {first} chips, and the second {second}.")
    if solution.spot.prizes:
        expects = Phrase("By ICM the first player is worth {first}, and the second {second}.")
    first, second = (worth(value, solution.spot, lang) for value in solution.ev)
    yield expects(first=first, second=second).say(lang)
    if steps := step_names(solution.spot.played, solution.spot.state()):
        yield Phrase("Played: {line}.")(line=in_a_row(steps, ", ")).say(lang)


def worth(value: float, spot: Spot, lang: Language) -> str:
    """Rounded to about four significant figures of the pot, or of the first prize."""
    if isnan(value):
        return "—"
    size = spot.prizes[0] / 10 if spot.prizes else spot.pot
    places = max(0, 4 - len(str(int(size))))
    return decimal(round(value, places) + 0.0, f",.{places}f", lang)


class PointReport:
    def __init__(self, point: Point, spot: Spot, console: Console, lang: Language) -> None:
        self.point, self.spot, self.console, self.lang = point, spot, console, lang
        self.names = [action_name(action, point.state).say(lang) for action in point.actions]

    def show(self) -> None:
        point = self.point
        self._print(*self._heading())
        summaries = [Summary(point, player) for player in range(2)]
        if point.player is not None:
            weights = point.weights() * (self._reach(point.player) >= _MIN_WEIGHT)
            if not weights.any():
                rough = Phrase("The solution hardly ever comes here, so what follows is rough.")
                self._print(rough.say(self.lang))
                weights = point.chances()
            cells = by_cell(point, point.player, weights[:, None] * point.frequencies)
            self._grid(self._choices(), cells)
            self._print("", *self._kinds(summaries[point.player]))
        self._print("", *self._both(summaries))

    def show_ranges(self) -> None:
        """What is left of each range."""
        choices = range_actions(self.lang)
        for player, name in enumerate(PLAYERS):
            self._print("", name.start(self.lang))
            kept = self._reach(player)
            self._grid(choices, by_cell(self.point, player, np.column_stack([1 - kept, kept])))

    def show_hands(self, hands: Range) -> None:
        """Each action's frequency and value, for some hands of the player to act."""
        point, lang = self.point, self.lang
        rows = [[*Phrase("Hand|Weight|Equity").say(lang).split("|"), *self.names]]
        figures = point.hands(), point.weights(), point.equity(), point.frequencies, point.values
        for hole, weight, equity, chances, values in reversed([*zip(*figures, strict=True)]):
            if hole in hands:
                both = zip(chances, values, strict=True)
                rows.append(
                    [
                        format_cards(hole, symbols=True),
                        decimal(weight, ".2f", lang),
                        self._percent(equity),
                        *(f"{self._percent(p)} ({worth(v, self.spot, lang)})" for p, v in both),
                    ]
                )
        if len(rows) == 1:
            self._print("", Phrase("The player to act holds none of these hands here.").say(lang))
        else:
            key = Phrase("In brackets, what the action is worth.")
            self._print("", *in_columns(rows), key.say(lang))

    def _heading(self) -> Iterator[str]:
        point, lang = self.point, self.lang
        table = Phrase("{board}   pot {pot}, stacks {first} and {second}")
        board = format_cards(point.board, " ", symbols=True)
        yield ""
        yield table(board=board, pot=point.pot, first=point.stacks[0], second=point.stacks[1]).say(
            lang
        )
        steps = step_names((*self.spot.after, *point.line), self.spot.opening_state())
        if steps:
            yield Phrase("After {line}.")(line=in_a_row(steps, ", ")).say(lang)
        if point.player is not None:
            yield Phrase("The {who} is to act.")(who=PLAYERS[point.player]).say(lang)
        elif point.needs_card:
            yield Phrase("A card comes next.").say(lang)
        else:
            yield Phrase("The hand is over.").say(lang)

    def _choices(self) -> list[GridAction]:
        shares = zip(self.point.actions, self.point.overall, strict=True)
        labels = [f"{self._label(action)}: {self._percent(chance)}" for action, chance in shares]
        return grid_actions(self.point.actions, labels)

    def _label(self, action: Action) -> str:
        state = self.point.state
        name = action_name(action, state).say(self.lang)
        if not action.amount:
            return name
        if is_all_in(action, state):
            return f"{name} ({Phrase('all-in').say(self.lang)})"
        return f"{name} ({percent_of_pot(action, state)}%)"

    def _kinds(self, summary: Summary) -> Iterator[str]:
        heads = Phrase("Kind of hand|Of range|Equity|EV")
        groups: list[tuple[Any, Group]] = [
            *summary.by_made_hand().items(),
            *summary.by_draw().items(),
        ]
        rows = [self._row(kind_name(kind), group) for kind, group in groups]
        yield from in_columns([[*heads.say(self.lang).split("|"), *self.names], *rows])

    def _both(self, summaries: Sequence[Summary]) -> Iterator[str]:
        rows = [Phrase("Range|Hands|Equity|EV").say(self.lang).split("|")]
        for player, summary in enumerate(summaries):
            name, _, equity, ev, *_ = self._row(PLAYERS[player], summary.whole())
            hands = decimal(self.point.weights(player).sum(), ",.1f", self.lang)
            rows.append([name, hands, equity, ev])
        yield from in_columns(rows)

    def _row(self, name: Fact, group: Group) -> list[str]:
        return [
            name.say(self.lang),
            Percent(group.chance).say(self.lang),
            self._percent(group.equity),
            worth(group.ev, self.spot, self.lang),
            *map(self._percent, group.frequencies),
        ]

    def _reach(self, player: int) -> Any:
        """The part of each hand's starting weight that reaches this point."""
        first = np.array(self.spot.ranges[player].weights())[self.point.combos(player)]
        return self.point.weights(player) / first

    def _percent(self, part: float) -> str:
        return "—" if isnan(part) else f"{100 * part:.0f}%"

    def _grid(self, choices: Sequence[GridAction], cells: dict[str, list[float]]) -> None:
        self._print("")
        for line in (
            *action_grid(choices, cells, self.console),
            *grid_key(choices, self.console, self.lang),
        ):
            self.console.print(line, soft_wrap=True)

    def _print(self, *lines: str) -> None:
        for line in lines:
            self.console.print(coloured(line), soft_wrap=True)


def point_csv(point: dict[str, Any]) -> bytes:
    """From `point_to_dict`: a row for each hand of both players."""
    each = [f"{name} {part}" for part in ("frequency", "value") for name in point["actions"]]
    rows: list[list[Any]] = [["player", "hand", "made", "draws", "weight", "equity", "ev", *each]]
    for player, hands in enumerate(point["ranges"]):
        for hand in hands:
            named = hand["hand"], hand["made"], " ".join(hand["draws"])
            actions = [*hand.get("frequencies", ()), *hand.get("values", ())] or [""] * len(each)
            rows.append([player, *named, hand["weight"], hand["equity"], hand["ev"], *actions])
    return as_csv(rows)


def as_csv(rows: Sequence[Sequence[Any]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()
