"""What a spot offers at each decision: its sizes, with room for given lines and for locks."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple, TypeAlias

from sidepot.game.action import Action
from sidepot.game.setup import Setup
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.rules.state import BETTING, State
from sidepot.solver.errors import SpotError
from sidepot.solver.growing import History, history_after
from sidepot.solver.lines import state_after
from sidepot.solver.locks import Lock, one_move
from sidepot.solver.preflop.lines import PreflopLine, read_line, round_is_over
from sidepot.solver.preflop.sizes import PreflopSizes

Line: TypeAlias = tuple[Action, ...]

NEAR: Final = 1.65
"""A raise takes the place of a usual one that is no more than so many times larger or smaller."""


class CellLock(NamedTuple):
    hands: Range
    play: tuple[tuple[Action, float], ...]


@dataclass
class GivenDecision:
    """A decision on a given line."""

    usual: list[Action]
    actions: list[Action]
    taken: set[Action] = field(default_factory=set)
    """Those that a given line takes. Any that is not among `actions` is no part of the game."""
    locks: list[CellLock] = field(default_factory=list)


class Choices:
    def __init__(self, setup: Setup, start: State, sizes: PreflopSizes) -> None:
        self.setup, self._start, self._sizes = setup, start, sizes
        self.on_given_lines: dict[Line, GivenDecision] = {}
        self._marks: set[tuple[int, int]] = set()  # spares looking up the line at most decisions

    def state(self) -> State:
        return self._start

    def follow(self, line: Sequence[Action]) -> tuple[State, History]:
        state, history = self._start, History()
        for action in line:
            state, history = state_after(state, action), history_after(history, state, action)
        return state, history

    def offered(self, line: Sequence[Action]) -> list[Action]:
        """The game's actions after a line, and any other that a given line takes there."""
        state, history = self.follow(line)
        if state.phase != BETTING:
            return []
        decision = self.on_given_lines.get(tuple(line))
        return in_order({*self.in_game(state, history), *(decision.taken if decision else ())})

    def in_game(self, state: State, history: History) -> list[Action]:
        if (state.live, state.pot) in self._marks:
            decision = self.on_given_lines.get(tuple(entry.action for entry in history))
            if decision:
                return decision.actions
        return self._sizes.offered(state, history)

    def read(self, given: PreflopLine, unit: int = 1) -> Line:
        """A line as `make_room` would read it."""
        return read_line(given, _InFull(self), unit=unit)

    def make_room(self, given: PreflopLine, *, in_game: bool = False) -> Line:
        """Read a line. Unless it must be `in_game`, a limp or an odd size is kept out of it."""
        line = self.read(given)
        state, history = self._start, History()
        for place, action in enumerate(line):
            _take(self._decision(line[:place], state, history), action, in_game)
            state, history = state_after(state, action), history_after(history, state, action)
        if state.phase == BETTING:
            self._decision(line, state, history)
        return line

    def add(self, given: PreflopLine) -> Line:
        """Make room for a line, with each of its raises in the game, however odd the size."""
        line = self.make_room(given)
        for place, action in enumerate(line):
            _take(self.on_given_lines[line[:place]], action, in_game=action.kind == "raise_to")
        return line

    def place(self, lock: Lock) -> None:
        line = self.make_room(lock.at, in_game=True)
        if line not in self.on_given_lines:
            raise round_is_over()
        hands, decision, play = lock.choice(), self.on_given_lines[line], []
        if not isinstance(hands, Range):
            raise SpotError(Phrase("before the flop, a lock takes a range, such as 22-55 or AKs"))
        for move, part in lock.play:
            action = one_move(read_line(move, self, line))
            _take(decision, action, True)
            play.append((action, part))
        decision.locks.append(CellLock(hands, tuple(play)))

    def changes(self, line: Line) -> frozenset[Hashable]:
        """How the game after a line differs from that of the sizes alone."""
        return frozenset(self._changes(line))

    def in_full(self, line: Sequence[Action]) -> list[Action]:
        return self._sizes.offered(*self.follow(line), True)

    def is_limited(self, line: Line) -> bool:
        """Whether the decision after a line lacks a choice, to keep crowded pots few."""
        usual = self._sizes.offered(*self.follow(line))
        return line not in self.on_given_lines and usual != self.in_full(line)

    def _changes(self, line: Line) -> Iterator[Hashable]:
        if decision := self.on_given_lines.get(line):
            if decision.actions != decision.usual or decision.locks:
                locks = tuple((tuple(lock.hands.weights()), lock.play) for lock in decision.locks)
                yield line, tuple(decision.actions), locks
            for action in decision.actions:
                yield from self._changes((*line, action))

    def _decision(self, line: Line, state: State, history: History) -> GivenDecision:
        if line not in self.on_given_lines:
            usual, full = (self._sizes.offered(state, history, each) for each in (False, True))
            self.on_given_lines[line] = GivenDecision(usual, full)
            self._marks.add((state.live, state.pot))
        return self.on_given_lines[line]


class _InFull:
    """The choices as they will be once there is room for the line that is being read."""

    def __init__(self, choices: Choices) -> None:
        self.setup, self.state, self._choices = choices.setup, choices.state, choices

    def offered(self, line: Sequence[Action]) -> list[Action]:
        choices = self._choices
        return (
            choices.offered(line)
            if tuple(line) in choices.on_given_lines
            else choices.in_full(line)
        )


def times_apart(one: float, other: float) -> float:
    return max(one / other, other / one)


def _take(decision: GivenDecision, action: Action, in_game: bool) -> None:
    decision.taken.add(action)
    if action in decision.actions:
        return

    def ratio(other: Action) -> float:
        return times_apart(other.amount, action.amount)

    free = [each for each in decision.actions if each.amount and each not in decision.taken]
    nearest = min(free, key=ratio) if free and action.amount else None
    if nearest and ratio(nearest) <= NEAR:
        decision.actions = in_order({*decision.actions, action} - {nearest})
    elif in_game:
        decision.actions = in_order({*decision.actions, action})


def in_order(actions: set[Action]) -> list[Action]:
    return sorted(actions, key=lambda action: (action.kind != "fold", action.amount))
