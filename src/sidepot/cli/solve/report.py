"""A solution on the screen, and as CSV."""

from collections.abc import Iterator, Mapping, Sequence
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
from sidepot.cli.display.wrapping import fit_to_terminal
from sidepot.cli.output import as_csv
from sidepot.cli.solve.lineup import Lineup
from sidepot.game.action import Action
from sidepot.language.phrase import Fact, Language, Percent, Phrase, decimal, in_a_row
from sidepot.odds.ranges import Range
from sidepot.solver import Point, Solution, Spot, Summary
from sidepot.solver.game import Smaller
from sidepot.solver.lines import action_name, percent_of_pot, step_names
from sidepot.solver.stacks import is_all_in
from sidepot.solver.summary import Group, as_shown, by_cell, kind_name, reach_note, value_unit

_VALUES_KEY: Final = Phrase("In brackets, what the action is worth.")
_MIN_WEIGHT: Final = 0.002  # of a hand's first weight; less is noise from early iterations


def smaller_line(smaller: Smaller, spot: Spot) -> Fact:
    told: list[Fact] = [Phrase("This is a smaller game.")]
    if smaller.runouts < smaller.all_runouts:
        sample = Phrase("Of the {all} ways for the cards to come, it plays {n}.")
        told.append(sample(all=smaller.all_runouts, n=smaller.runouts))
        if not spot.second_board:
            told.append(Phrase("--runouts allows more."))
    if not smaller.rivals_block:
        told.append(Phrase("It allows only roughly for rivals holding one another's cards."))
    return in_a_row(told)


def result_lines(
    solution: Solution, seconds: float | None, lineup: Lineup, lang: Language
) -> Iterator[str]:
    solved = Phrase("Solved to {accuracy} of the pot in {n} {n:iteration|iterations}{time}.")
    time = "" if seconds is None else Phrase(", {s:.2f} s")(s=seconds)
    spot, accuracy = solution.spot, _of_pot(solution.accuracy, lang)
    yield solved(accuracy=accuracy, n=solution.iterations, time=time).say(lang)
    if len(spot.ranges) > 2:
        yield Phrase(
            "That is the most that any one player gains by changing alone. Two who change together "
            "may gain more."
        ).say(lang)
    if solution.smaller:
        error = Phrase("The measured error of its values is {error} of the pot.")
        told = smaller_line(solution.smaller, spot), error(error=_of_pot(solution.error, lang))
        yield in_a_row(told).say(lang)
    if spot.max_players == 1:
        yield Phrase("Later streets are checked down.").say(lang)
    elif spot.max_players:
        checked = Phrase("On later streets there are bets only with up to {n} {n:player|players}.")
        yield checked(n=spot.max_players).say(lang)
    if spot.max_callers:
        shut = Phrase("After {n} {n:call|calls} of a bet, the other players can only fold.")
        yield shut(n=spot.max_callers).say(lang)
    values = [worth(value, spot, lang) for value in solution.ev]
    if lineup.names:
        named = [f"{lineup.name(at).say(lang)} {value}" for at, value in enumerate(values)]
        each = Phrase("Worth by ICM: {values}.") if spot.prizes else Phrase("Values: {values}.")
        yield each(values=in_a_row(named, "; ")).say(lang)
    else:
        yield _values_line(values, spot).say(lang)
    if steps := step_names(spot.played, spot.state(), spot.decimals):
        yield Phrase("Played: {line}.")(line=in_a_row(steps, ", ")).say(lang)


def _of_pot(part: float, lang: Language) -> str:
    return decimal(100 * part, ".2g" if part < 0.1 else ".0f", lang) + "%"


def _values_line(values: Sequence[str], spot: Spot) -> Fact:
    if len(values) == 2 and spot.prizes:
        worths = Phrase("By ICM the first player is worth {first}, and the second {second}.")
        return worths(first=values[0], second=values[1])
    if len(values) == 2 and not spot.decimals:
        expects = Phrase("The first player expects {first} chips, and the second {second}.")
        return expects(first=values[0], second=values[1])
    each = Phrase("In the order of play, the players expect {values}.")
    if spot.prizes:
        each = Phrase("In the order of play, the players are worth {values} by ICM.")
    return each(values=in_a_row(values, "; "))


def worth(value: float, spot: Spot, lang: Language) -> str:
    """Rounded to about four significant figures of the pot, or of the first prize."""
    if isnan(value):
        return "—"
    size = spot.prizes[0] / 10 if spot.prizes else spot.pot / value_unit(spot)
    places = max(0, 4 - len(str(int(size))))
    return decimal(round(value / value_unit(spot), places) + 0.0, f",.{places}f", lang)


class PointReport:
    def __init__(
        self, point: Point, spot: Spot, lineup: Lineup, console: Console, lang: Language
    ) -> None:
        self.point, self.spot, self.lineup = point, spot, lineup
        self.console, self.lang = console, lang
        self.names = [
            action_name(action, point.state, spot.decimals).say(lang) for action in point.actions
        ]

    def at(self, point: Point) -> "PointReport":
        return PointReport(point, self.spot, self.lineup, self.console, self.lang)

    def show(self) -> None:
        point = self.point
        self._print(*self._heading())
        summaries = {player: Summary(point, player) for player in self._shown()}
        if point.player is not None:
            weights = point.weights() * (self._reach(point.player) >= _MIN_WEIGHT)
            if note := reach_note(point):
                self._print(fit_to_terminal(note.say(self.lang), self.console))
            if not weights.any():
                weights = point.chances()
            cells = by_cell(point, point.player, weights[:, None] * point.frequencies)
            self._grid(self._choices(), cells)
            self._print("", *self._kinds(summaries[point.player]))
        self._print("", *self._ranges(summaries))

    def show_ranges(self) -> None:
        """What is left of each range."""
        choices = range_actions(self.lang)
        for player in self._shown():
            self._print("", self.lineup.name(player).start(self.lang))
            kept = self._reach(player)
            self._grid(choices, by_cell(self.point, player, np.column_stack([1 - kept, kept])))

    def show_hands(self, hands: Range) -> None:
        """Each action's frequency and value, for some hands of the player to act."""
        if len(rows := self._hand_rows(hands)) > 1:
            self._print("", *in_columns(rows), _VALUES_KEY.say(self.lang))
        else:
            none = Phrase("The player to act holds none of these hands here.")
            self._print("", none.say(self.lang))

    def show_real_hands(self) -> None:
        """What the solution does with the cards really held, at each decision of this street."""
        report, is_shown = self, False
        for place, step in enumerate(self.spot.played if self.lineup.hole_cards else ()):
            if not isinstance(step, Action):
                break
            if place:
                before = self.spot.played[place - 1]
                report = self.at(report.point.after(before, solve_again=True))
            is_shown |= report._show_real_hand(step)
        if is_shown:
            self._print(_VALUES_KEY.say(self.lang))

    def _show_real_hand(self, action: Action) -> bool:
        point, lang = self.point, self.lang
        if point.player is None or not (cards := self.lineup.hole_cards.get(point.player)):
            return False
        real = Phrase("{who} had {cards}, and chose: {move}.")(
            who=self.lineup.name(point.player),
            cards=format_cards(cards, symbols=True),
            move=action_name(action, point.state, self.spot.decimals),
        )
        self._print("", real.say(lang))
        if cards not in self.spot.ranges[point.player]:
            self._print(Phrase("The range that was given lacks this hand.").say(lang))
            return False
        row, weights = point.row(cards), point.weights()
        if weights[row] >= _MIN_WEIGHT * weights.max() > 0:
            self._print(*in_columns(self._hand_rows(Range(format_cards(cards)))))
            return True
        # The accuracy says nothing of so rare a hand's frequencies, but its values hold.
        values = zip(self.names, point.values[row], strict=True)
        rare = Phrase(
            "The solution hardly ever comes here with this hand. Against it, the actions are "
            "worth: {values}."
        )
        each = in_a_row(
            [f"{name} ({worth(value, self.spot, lang)})" for name, value in values], "; "
        )
        self._print(fit_to_terminal(rare(values=each).say(lang), self.console))
        return False

    def _hand_rows(self, hands: Range) -> list[list[str]]:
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
        return rows

    def _shown(self) -> Sequence[int]:
        """Of two players both, and of more those who have not folded."""
        return (0, 1) if len(self.spot.ranges) == 2 else self.point.live

    def _amount(self, chips: int) -> str:
        return decimal(as_shown(chips, self.spot), ",.15g", self.lang)

    def _heading(self) -> Iterator[str]:
        point, lang = self.point, self.lang
        table = Phrase("{board}   pot {pot}, stacks {stacks}")
        board = " | ".join(format_cards(each, " ", symbols=True) for each in point.boards)
        pot, *stacks = (self._amount(chips) for chips in (point.pot, *point.stacks))
        both = Phrase("{first} and {second}")(first=stacks[0], second=stacks[1])
        yield ""
        behind = both if len(stacks) == 2 else in_a_row(stacks, "; ")
        yield table(board=board, pot=pot, stacks=behind).say(lang)
        line = (*self.spot.after, *point.line)
        steps = step_names(line, self.spot.opening_state(), self.spot.decimals)
        if steps:
            yield Phrase("After {line}.")(line=in_a_row(steps, ", ")).say(lang)
        if point.player is not None:
            turn = (
                Phrase("{who} is to act.") if self.lineup.names else Phrase("The {who} is to act.")
            )
            yield turn(who=self.lineup.name(point.player)).say(lang)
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
        name = action_name(action, state, self.spot.decimals).say(self.lang)
        if not action.amount:
            return name
        if is_all_in(action, state):
            return f"{name} ({Phrase('all-in').say(self.lang)})"
        return f"{name} ({percent_of_pot(action, state)}%)"

    def _kinds(self, summary: Summary) -> Iterator[str]:
        heads = self._headings(Phrase("Kind of hand|Of range|Equity|EV"))
        groups: list[tuple[Any, Group]] = [
            *summary.by_made_hand().items(),
            *summary.by_draw().items(),
        ]
        rows = [self._row(kind_name(kind), group) for kind, group in groups]
        yield from in_columns([[*heads, *self.names], *rows])

    def _ranges(self, summaries: Mapping[int, Summary]) -> Iterator[str]:
        rows = [self._headings(Phrase("Range|Hands|Equity|EV"))]
        for player, summary in summaries.items():
            name, _, equity, ev, *_ = self._row(self.lineup.name(player), summary.whole())
            hands = decimal(self.point.weights(player).sum(), ",.1f", self.lang)
            rows.append([name, hands, equity, ev])
        yield from in_columns(rows)

    def _headings(self, joined: Phrase) -> list[str]:
        *others, value = joined.say(self.lang).split("|")
        return [*others, Phrase("Worth by ICM").say(self.lang) if self.spot.prizes else value]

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
        return np.minimum(self.point.weights(player) / first, 1)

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
    """From `point_to_dict`: a row for each hand of every player."""
    each = [f"{name} {part}" for part in ("frequency", "value") for name in point["actions"]]
    rows: list[list[Any]] = [["player", "hand", "made", "draws", "weight", "equity", "ev", *each]]
    for player, hands in enumerate(point["ranges"]):
        for hand in hands:
            named = hand["hand"], hand["made"], " ".join(hand["draws"])
            actions = [*hand.get("frequencies", ()), *hand.get("values", ())] or [""] * len(each)
            rows.append([player, *named, hand["weight"], hand["equity"], hand["ev"], *actions])
    return as_csv(rows)
