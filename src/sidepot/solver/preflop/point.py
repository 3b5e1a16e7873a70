"""Reading a solution before the flop: one point of its tree."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np

from sidepot.drawing.grid import draw_grid
from sidepot.game.action import Action
from sidepot.game.result import stacks_of
from sidepot.game.setup import check_seat
from sidepot.odds.combos import CELL_OF_COMBO
from sidepot.odds.ranges import Range
from sidepot.rules.seats import several
from sidepot.rules.state import BETTING, State
from sidepot.solver.lines import CHECK_OR_CALL, FOLD, state_after
from sidepot.solver.picture import draw_strategy
from sidepot.solver.preflop.choices import Line, in_order
from sidepot.solver.preflop.lines import (
    PreflopLine,
    action_name,
    in_blinds,
    read_line,
    round_is_over,
)
from sidepot.solver.preflop.matchups import CELL_COUNT, Array
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.preflop.stated_ranges import NEVER, stated_range
from sidepot.solver.preflop.strategy import Strategy, cell_chances
from sidepot.words.positions import position_names

_RARE: Final = 1e-3
_MOST_LOST: Final = 0.01  # of the pot


@dataclass(frozen=True, eq=False, repr=False)
class PreflopPoint:
    """A decision, or the end of the betting before the flop.

    Arrays have a row for each cell of `odds.combos.CELL_NAMES`. Where `seat` is left out, it is the
    one to act.
    """

    line: Line
    state: State
    """The rulebook's."""
    chance: float
    """How often the solution plays this line."""
    stated: tuple[int, ...]
    """The places in `line` of moves that the solution never makes. Each was given a stated range,
    and the play after it was solved again.
    """
    _spot: PreflopSpot
    _big_blind: float
    _solve_after: Callable[[Line, Array], Strategy]
    _solve_in_full: Callable[[Line, Array], Strategy]
    _strategy: Strategy
    _node: int
    _ranges: Array

    def __repr__(self) -> str:
        names = position_names(self._spot.setup)
        turn = "betting over" if self.seat is None else f"{names[self.seat]} to act"
        return f"<PreflopPoint, {turn}, pot {in_blinds(self.state.pot, self.state)}>"

    def _repr_svg_(self) -> str:
        pot = in_blinds(self.state.pot, self.state)
        if self.seat is None:
            return draw_grid(f"The betting before the flop is over, pot {pot}", {}, [])
        title = f"{position_names(self._spot.setup)[self.seat]} to act, pot {pot}"
        title += "" if self.is_reached else " (solved again)"
        names = {each: action_name(each, self.state) for each in self.actions}
        return draw_strategy(title, names, self.overall, self.weights()[:, None] * self.frequencies)

    def after(self, line: PreflopLine, *, in_full: bool = False) -> "PreflopPoint":
        """Any legal line may follow.

        With `in_full`, a decision that has fewer choices in a crowded pot is solved again with all.
        """
        point = self
        for action in read_line(line, self._spot, self.line):
            point = (point._in_full() if in_full and action != FOLD else point)._next(action)
        return point._in_full() if in_full else point

    @property
    def seat(self) -> int | None:
        return None if self.is_over else self.state.to_act

    @property
    def is_over(self) -> bool:
        return self.state.phase != BETTING

    @property
    def sees_flop(self) -> bool:
        """Whether the betting goes on after the flop."""
        return self.is_over and several(self.state.active)

    @property
    def is_reached(self) -> bool:
        return not self.stated

    @property
    def error(self) -> float:
        """The most that any seat could gain by playing otherwise, since play was last solved."""
        return float(self._strategy.errors.max()) * self._big_blind

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """A fold, the check or call, and then raises in rising order, where each is on offer."""
        decision = self._spot.choices.on_given_lines.get(self.line)
        return tuple(in_order({*self._children, *(decision.taken if decision else ())}))

    @property
    def frequencies(self) -> Array:
        """By cell and action."""
        return self._frequencies.copy()

    @property
    def overall(self) -> Array:
        """How often each action is taken, over the whole range."""
        return np.asarray(self.chances() @ self._frequencies)

    @property
    def values(self) -> Array:
        """By cell and action: the big blinds taken from here on, less those put in from here on.

        With prizes, the change in the seat's worth since the hand began.
        """
        seat, began = self._who(None), self._spot.setup.stacks
        values = np.array([self._value(action) for action in self.actions], float).T
        if self._spot.prizes:
            return np.asarray(values * self._big_blind)
        return np.asarray(
            values + (began[seat] - stacks_of(self.state)[seat]) / self.state.big_blind
        )

    def weights(self, seat: int | None = None) -> Array:
        """How often each cell plays so."""
        weights: Array = self._ranges[self._who(seat)].copy()
        return weights

    def chances(self, seat: int | None = None) -> Array:
        """How likely each cell is here, allowing for the other seats' cards."""
        return cell_chances(self._ranges, self._who(seat))

    def range(self, seat: int | None = None) -> Range:
        """The hands that come here, the likeliest weighing 1."""
        weights = self._ranges[self._who(seat)]
        return Range.from_weights((weights / weights.max())[list(CELL_OF_COMBO)].tolist())

    def _who(self, seat: int | None) -> int:
        if seat is None and self.is_over:
            raise round_is_over()
        return self.state.to_act if seat is None else check_seat(seat, self.state.seats)

    @cached_property
    def _children(self) -> dict[Action, int]:
        """The game's actions. A seat that has no choice stays out, and the node stays the same."""
        branches = self._strategy.branches
        if self.is_over:
            return {}
        if branches.actor[self._node] != self.seat:
            return dict.fromkeys([FOLD if self.state.call else CHECK_OR_CALL], self._node)
        return {branches.action(child): child for child in branches.children(self._node)}

    @cached_property
    def _frequencies(self) -> Array:
        self._who(None)
        return np.array([self._often(action) for action in self.actions], float).T

    def _often(self, action: Action) -> Array:
        child = self._children.get(action)
        if child is None or child == self._node:
            return np.full(CELL_COUNT, child is not None, float)
        often: Array = self._strategy.frequencies[child]
        return often

    def _value(self, action: Action) -> Array:
        child = self._children.get(action, self._node)
        if child != self._node:
            value: Array = self._strategy.values[child]
        else:
            value = self._solved_after(action, self._ranges_after(action)).root_values[self.seat]
        return value

    def _share(self, action: Action) -> float:
        return float(self.chances() @ self._often(action))

    def _ranges_after(self, action: Action) -> Array:
        ranges, often = self._ranges.copy(), self._often(action)
        if self._share(action) < NEVER:
            is_raised = any(each.kind == "raise_to" for each in self.line)
            is_limp = action == CHECK_OR_CALL and self.state.call > 0 and not is_raised
            often = stated_range(action, is_limp, self.actions, self._frequencies, self.chances())
        ranges[self.seat] *= often
        return ranges

    def _solved_after(self, action: Action, ranges: Array) -> Strategy:
        return self._solve_after((*self.line, action), ranges)

    def _next(self, action: Action) -> "PreflopPoint":
        share, ranges = self._share(action), self._ranges_after(action)
        moved = replace(
            self,
            line=(*self.line, action),
            state=state_after(self.state, action),
            chance=self.chance * share,
            _ranges=ranges,
        )
        if share >= NEVER:
            return replace(moved, _node=self._children[action])._solved_again_if_poor()
        strategy, stated = self._solved_after(action, ranges), (*self.stated, len(self.line))
        return replace(moved, stated=stated, _strategy=strategy, _node=strategy.root)

    def _in_full(self) -> "PreflopPoint":
        if self.is_over or not self._spot.choices.is_limited(self.line):
            return self
        strategy = self._solve_in_full(self.line, self._ranges)
        return replace(self, _strategy=strategy, _node=strategy.root)

    def _solved_again_if_poor(self) -> "PreflopPoint":
        """A rare decision adds little to the error, however it is played. So it is checked here."""
        decision = self._spot.choices.on_given_lines.get(self.line)
        if self.chance > _RARE or len(self._children) < 2 or (decision and decision.locks):
            return self
        lost = self.chances() @ self._strategy.losses(self._node)
        if lost <= _MOST_LOST * self.state.pot / self.state.big_blind:
            return self
        strategy = self._solve_after(self.line, self._ranges)
        return replace(self, _strategy=strategy, _node=strategy.root)
