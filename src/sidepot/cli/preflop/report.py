"""A solution before the flop on the screen."""

from collections.abc import Iterator, Mapping, Sequence
from math import floor, log10
from typing import TYPE_CHECKING, Final

from rich.console import Console

from sidepot.cli.display.action_grid import (
    GridAction,
    action_grid,
    grid_actions,
    grid_key,
    range_actions,
)
from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.wrapping import print_wrapped
from sidepot.game.action import Action
from sidepot.game.result import listed
from sidepot.game.setup import Setup
from sidepot.language.phrase import Fact, Language, Percent, Phrase, decimal, in_a_row
from sidepot.odds.combos import BEST_FIRST, CELL_COMBOS, CELL_NAMES, COMBOS
from sidepot.odds.notation import range_text
from sidepot.odds.ranges import Range
from sidepot.rules.seats import several
from sidepot.solver.preflop.lines import action_name, in_blinds, line_text
from sidepot.solver.stacks import is_all_in
from sidepot.words.positions import position_names

if TYPE_CHECKING:
    from sidepot.solver.preflop.point import PreflopPoint
    from sidepot.solver.preflop.solution import PreflopSolution
    from sidepot.solver.preflop.spot import PreflopSpot

_MIN_WEIGHT: Final = 0.005  # of the commonest hand's; less is noise from early iterations
_IN_BLINDS: Final = Phrase(
    "Gains are in big blinds a hand. No seat could gain more than {error} by playing otherwise "
    "({n} {n:iteration|iterations})."
)
_IN_PRIZES: Final = Phrase(
    "Gains are by ICM, in the prizes' units. No seat could gain more than {error} by playing "
    "otherwise ({n} {n:iteration|iterations})."
)


def gain(value: float, big_blind: float, lang: Language, digits: int = 3) -> str:
    """To so many decimals of a big blind, which by ICM is worth `big_blind`."""
    places = max(digits - floor(log10(big_blind)), 0)
    return decimal(round(value, places) + 0.0, f"+.{places}f", lang)


def error_told(
    errors: Sequence[float], iterations: int, big_blind: float, is_icm: bool, lang: Language
) -> str:
    error = gain(max(errors), big_blind, lang, 5).lstrip("+")
    return (_IN_PRIZES if is_icm else _IN_BLINDS)(error=error, n=iterations).say(lang)


def order_of_play(setup: Setup) -> list[int]:
    seats = len(setup.stacks)
    return [(setup.last_blind_seat + 1 + turn) % seats for turn in range(seats)]


def stack_in_blinds(chips: int, setup: Setup, lang: Language) -> str:
    return decimal(round(chips / setup.structure.big_blind, 2), ".12g", lang)


def _outside_tree(
    actions: Sequence[Action], line: Sequence[Action], spot: "PreflopSpot"
) -> list[Action]:
    choices = spot.choices
    in_tree = choices.in_game(*choices.follow(line))
    if choices.is_limited(tuple(line)):  # it is solved again with every choice when it is shown
        in_tree = choices.in_full(line)
    return [action for action in actions if action not in in_tree]


def unreached_note(point: "PreflopPoint", solution: "PreflopSolution") -> Fact | None:
    if not point.stated:
        return None
    *before, move = line = point.line[: point.stated[0] + 1]
    why = Phrase('The solution never plays "{line}".')
    if _outside_tree([move], before, solution.spot):
        why = Phrase('The tree has no "{line}".')
    assumed = Phrase("That move is given an assumed range, and what follows is solved against it.")
    return in_a_row([why(line=line_text(line, solution.spot)), assumed])


class Report:
    def __init__(self, solution: "PreflopSolution", console: Console, lang: Language) -> None:
        self.solution, self.console, self.lang = solution, console, lang
        self.spot, self.names = solution.spot, position_names(solution.spot.setup)

    def heading(self, point: "PreflopPoint") -> None:
        state, line = point.state, line_text(point.line, self.spot)
        facts: dict[str, object] = {"line": line, "pot": in_blinds(state.pot, state)}
        if point.seat is None:
            ending = Phrase("{line}. The hand is over.")
            if point.sees_flop:
                ending = Phrase("{line}. The flop comes next, with a pot of {pot}.")
            elif several(state.live):
                ending = Phrase("{line}. The betting is over, with a pot of {pot}.")
        else:
            facts["seat"] = self.names[point.seat]
            ending = Phrase("{line}. {seat} is to act, with a pot of {pot}.")
            if all(action.kind == "fold" for action in point.line):
                ending = Phrase("{seat} is first in, with a pot of {pot}.")
        print()
        print_wrapped(ending(**facts).say(self.lang), self.console, "bold")
        if note := unreached_note(point, self.solution):
            self.say(note)

    def strategy(self, point: "PreflopPoint") -> None:
        """The grid of the seat to act, and the hands that mostly take each action."""
        if point.seat is None:
            return
        names = self._action_names(point)
        held = _held(point, point.seat)
        cells = {CELL_NAMES[cell]: point.frequencies[cell].tolist() for cell in held}
        shares = zip(names, point.overall.tolist(), strict=True)
        labels = [f"{name}: {self._percent(share)}" for name, share in shares]
        choices = grid_actions(point.actions, labels, faces_bet=True)
        if is_all_in(point.actions[-1], point.state):
            choices[-1] = choices[-1]._replace(mark="A")
        self._grid(choices, cells)
        for place, action in reversed([*enumerate(point.actions)]):
            hands = {name for name, often in cells.items() if often[place] > 0.5}
            if hands and action.kind != "fold":
                print_wrapped(f"{names[place]}: {range_text(hands)}", self.console)

    def ranges(self, point: "PreflopPoint") -> None:
        """What is left of the ranges of those who have come into the hand."""
        for seat in in_the_hand(point) or [point.state.to_act]:
            weights = point.weights(seat).tolist()
            kept = zip(weights, CELL_COMBOS, strict=True)
            combos = sum(weight * len(combos) for weight, combos in kept)
            held = Phrase("{seat} holds {share} of all hands ({combos:.1f} combos)")
            said = held(seat=self.names[seat], share=Percent(combos / len(COMBOS)), combos=combos)
            self.console.print("\n" + said.say(self.lang), style="bold")
            cells = {
                name: (1 - weight, weight) for name, weight in zip(CELL_NAMES, weights, strict=True)
            }
            self._grid(range_actions(self.lang), cells)

    def hands(self, point: "PreflopPoint", hands: Range) -> None:
        """Each action's frequency and value, for some hands of the seat to act."""
        if point.seat is None:
            self.say(Phrase("Nobody is to act here."))
            return
        asked, weights = hands.weights(), point.weights(point.seat)
        counts = {cell: sum(asked[combo] for combo in CELL_COMBOS[cell]) for cell in BEST_FIRST}
        cells = [cell for cell, count in counts.items() if count]
        rows = [[*Phrase("Hand|Weight").say(self.lang).split("|"), *self._action_names(point)]]
        for cell in cells:
            figures = weights[cell], point.frequencies[cell], point.values[cell]
            rows.append(self._row(CELL_NAMES[cell], *figures))
        dealt = [counts[cell] for cell in cells]
        held = weights[cells] * dealt
        if len(cells) > 1 and held.sum():
            means = (held @ each[cells] / held.sum() for each in (point.frequencies, point.values))
            name = Phrase("All", context="these hands together").say(self.lang)
            rows.append(self._row(name, held.sum() / sum(dealt), *means))
        print(*in_columns(rows), sep="\n")
        for action in _outside_tree(point.actions, point.line, self.spot):
            outside = Phrase('The tree has no "{move}" here. Its value rests on an assumed range.')
            self.say(outside(move=action_name(action, point.state)))

    def values_key(self) -> None:
        if self.spot.prizes:
            self.say(Phrase("In brackets, the change in worth by ICM since the hand began."))
        else:
            self.say(Phrase("In brackets, what the action is worth in big blinds. A fold is 0."))

    def summary(self, openings: Sequence["PreflopPoint"]) -> None:
        """A row for each seat, with what it does when it is first in."""
        print("", *in_columns(list(self._seats(openings))), sep="\n")

    def accuracy(self) -> None:
        solved = self.solution
        figures = solved.errors, solved.iterations, solved.big_blind, bool(self.spot.prizes)
        print_wrapped(error_told(*figures, self.lang), self.console)

    def say(self, fact: Fact) -> None:
        print_wrapped(fact.say(self.lang), self.console)

    def _seats(self, openings: Sequence["PreflopPoint"]) -> Iterator[list[str]]:
        setup, lang = self.spot.setup, self.lang
        yield Phrase("Position|Stack, bb|Gain|Limps|Raises|To, bb|All-in").say(lang).split("|")
        by_seat = {point.seat: point for point in openings}
        for seat in order_of_play(setup):
            yield [
                self.names[seat],
                stack_in_blinds(setup.stacks[seat], setup, lang),
                gain(self.solution.values[seat], self.solution.big_blind, lang),
                *(self._opens(by_seat[seat]) if seat in by_seat else [""] * 4),
            ]

    def _opens(self, point: "PreflopPoint") -> list[str]:
        shares = dict(zip(point.actions, point.overall.tolist(), strict=True))
        limps = [action for action in shares if action.kind == "check_or_call" and point.state.call]
        all_in = [action for action in shares if is_all_in(action, point.state)]
        raises = [action for action in shares if action.amount and action not in all_in]
        limped, raised, shoved = (
            self._percent(sum(shares[action] for action in each)) if each else ""
            for each in (limps, raises, all_in)
        )
        sizes = (stack_in_blinds(each.amount, self.spot.setup, self.lang) for each in raises)
        return [limped, raised, "/".join(sizes), shoved]

    def _row(
        self, name: str, weight: float, chances: Sequence[float], values: Sequence[float]
    ) -> list[str]:
        worths = (gain(value, self.solution.big_blind, self.lang, 2) for value in values)
        both = zip(chances, worths, strict=True)
        figures = (f"{100 * chance:.0f}% ({worth})" for chance, worth in both)
        return [name, decimal(weight, ".2f", self.lang), *figures]

    def _action_names(self, point: "PreflopPoint") -> list[str]:
        return [action_name(action, point.state).say(self.lang) for action in point.actions]

    def _percent(self, share: float) -> str:
        return Percent(round(share, 3)).say(self.lang)

    def _grid(self, choices: Sequence[GridAction], cells: Mapping[str, Sequence[float]]) -> None:
        self.console.print(*action_grid(choices, cells, self.console), sep="\n", soft_wrap=True)
        self.console.print(*grid_key(choices, self.console, self.lang), sep="\n")


def in_the_hand(point: "PreflopPoint") -> list[int]:
    """The live seats, but for those that may still hold any hand and are yet to act."""
    live = listed(point.state.live)
    return [seat for seat in live if point.seat is None or point.weights(seat).min() < 1]


def _held(point: "PreflopPoint", seat: int) -> list[int]:
    weights = point.weights(seat)
    return [cell for cell, weight in enumerate(weights) if weight >= _MIN_WEIGHT * weights.max()]
