"""Solving a decision before the flop, from the ranges as they stand."""

from functools import lru_cache
from math import log, log2
from statistics import median
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.action import Action
from sidepot.game.setup import Setup
from sidepot.odds.tables import Array
from sidepot.rules.state import FLOP, State
from sidepot.solver.errors import TooLargeError
from sidepot.solver.growing import History, calls_and_raises, grow
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.payouts import Payouts
from sidepot.solver.preflop.choices import NEAR, Line, in_order, times_apart
from sidepot.solver.preflop.game import Effort, PreflopGame
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.stacks import most_in_play
from sidepot.strategy.public_state import PublicState, Settings
from sidepot.strategy.strength import by_cell

_SAME_RAISE: Final = 1.3
"""At a rounded table, a raise within this factor of the usual one counts as that."""
_DEPTHS: Final = (40, 60, 100, 160, 250)
_LEAST_DEPTH, _LEAST_STACK = 35, 10
"""In big blinds: no table is rounded whose depth, or any stack in the hand, is less."""
_LEAST_POTS: Final = 14
_MOST_DECISIONS: Final = (3600, 1500, 600, 300)
"""By the seats that have entered, since each of those took a solve. Six seats' tree has 1,675."""
_ACCURACY, _LARGEST_POT = 0.01, 10
"""Of the pot, up to so many big blinds. A larger pot has a small tree, which is cheap to solve."""
_EACH_HAND: Final = 0.025  # of the pot
_ITERATIONS: Final = 260
_LEAST_WEIGHT: Final = 1e-7


class Play(NamedTuple):
    """One decision. Arrays are by cell and action."""

    actions: tuple[Action, ...]
    frequencies: Array
    values: Array
    """In big blinds, against a fold."""
    is_cut: bool
    """Whether the tree had to be made smaller than usual."""
    depth: int | None = None
    """What the stacks were rounded to, in big blinds."""


class _Shape(NamedTuple):
    players: int
    """As `PreflopSizes.max_players`."""
    callers: int
    """After so many calls of one raise, the rest fold or raise."""
    raises: int


_SHAPES: Final = (
    _Shape(3, 9, 9),
    _Shape(2, 9, 9),
    _Shape(2, 2, 3),
    _Shape(2, 1, 3),
    _Shape(2, 1, 2),
    _Shape(2, 2, 1),
    _Shape(2, 1, 1),
)


class _Sizes(PreflopSizes):
    """Every choice at the decision in question, and a tree of a given shape after it."""

    def __init__(self, shape: _Shape, start: int, played: Action | None) -> None:
        super().__init__(max_players=shape.players)
        vars(self)["_asked"] = shape, start, played

    def offered(self, state: State, history: History, in_full: bool = False) -> list[Action]:
        shape, start, played = vars(self)["_asked"]
        if len(history) == start:
            return _with_played(super().offered(state, history, True), played, state)
        calls, raises = calls_and_raises(history[start:])
        # The seat whose values are wanted may always call, or they would be too low.
        may_call = calls < shape.callers or not state.call or state.to_act == history[start].seat
        return [
            each
            for each in super().offered(state, history)
            if each == FOLD or (raises < shape.raises if each.amount else may_call)
        ]


def _with_played(actions: list[Action], played: Action | None, state: State) -> list[Action]:
    """A fold is always there, since values are counted from it."""
    if played and played.amount:
        stake = most_in_play(state)
        size = min(played.amount, stake)
        alike = [
            each
            for each in actions
            if (each.amount >= stake) == (size == stake)
            and each.amount
            and times_apart(min(each.amount, stake), size) <= NEAR
        ]
        actions = [each for each in actions if each not in alike]
    return in_order({FOLD, *actions, played or FOLD})


def play_at(public: PublicState, played: Action | None = None) -> Play:
    """`played` is among the actions. A free fold is not, unless it is played."""
    hand, setup = public.hand, public.hand.setup._replace(boards=1)
    cells = np.maximum(by_cell(public.ranges), _LEAST_WEIGHT)
    cells[[seat not in hand.live for seat in range(len(cells))]] = 1
    ranges = (cells / cells.max(axis=1, keepdims=True)).astype(np.float32).tobytes()
    play = None
    if depth := _rounded_depth(public):
        rounded = _solved(_rounded(setup, depth), public.settings, public.line, ranges, None)
        play = _at_real_table(rounded._replace(depth=depth), public, played)
    if play is None:
        is_usual = played == FOLD or (played == CHECK_OR_CALL and not public.is_unopened)
        play = _solved(setup, public.settings, public.line, ranges, None if is_usual else played)
    if hand.legal.call or played == FOLD:
        return play
    often = play.frequencies[:, 1:] + np.eye(len(play.actions) - 1)[0] * play.frequencies[:, :1]
    return play._replace(actions=play.actions[1:], frequencies=often, values=play.values[:, 1:])


def _rounded_depth(public: PublicState) -> int | None:
    """In a deep pot that at most one player has entered, the stacks hardly matter."""
    hand, settings = public.hand, public.settings
    if settings.prizes or settings.effort > 1 or hand.setup.cap or public.given:
        return None
    if len(public.entered) > 1 or not public.entered <= {*hand.live} - {public.seat}:
        return None
    stacks = {seat: hand.stacks[seat] / hand.setup.structure.big_blind for seat in hand.live}
    if min(stacks.values()) < _LEAST_STACK:
        return None
    own = stacks.pop(public.seat)
    depth = min(own, median(stacks[seat] for seat in public.entered or stacks))
    pots = depth * hand.setup.structure.big_blind / hand.pot
    if depth < _LEAST_DEPTH or pots < _LEAST_POTS:
        return None
    return min(_DEPTHS, key=lambda each: abs(log(each / depth)))


def _rounded(setup: Setup, depth: int) -> Setup:
    blind, rules = setup.structure.big_blind, setup.rules
    if rules.rake_percent and rules.rake_cap:
        cap = round(blind * 2 ** (round(2 * log2(rules.rake_cap / blind)) / 2))
        rules = rules.replace(rake_cap=max(cap, 1))
    return setup._replace(stacks=(depth * blind,) * len(setup.stacks), rules=rules)


def _at_real_table(play: Play, public: PublicState, played: Action | None) -> Play | None:
    """None unless its actions are legal there, and `played` is as good as one of them."""
    actions, legal = list(play.actions), public.hand.legal
    raises = [each for each in actions if each.amount]
    if len(raises) != 1 or not legal.min_raise_to or not legal.max_raise_to:
        return None
    if not legal.min_raise_to <= raises[0].amount <= legal.max_raise_to:
        return None
    if played and played.amount and times_apart(played.amount, raises[0].amount) <= _SAME_RAISE:
        actions[-1] = played
    return play._replace(actions=tuple(actions)) if played in (None, *actions) else None


@lru_cache(maxsize=4096)
def _solved(
    setup: Setup, settings: Settings, line: Line, ranges: bytes, played: Action | None
) -> Play:
    entered = sum(action != FOLD for action in line)
    most = _MOST_DECISIONS[min(entered, len(_MOST_DECISIONS) - 1)] * settings.effort**2
    most = int(most * min(6 / len(setup.stacks), 1))  # each seat adds to a decision's cost
    for shape in _SHAPES:
        sizes = _Sizes(shape, len(line), played)
        spot = PreflopSpot(
            setup, prizes=settings.prizes, other_stacks=settings.other_stacks, sizes=sizes
        )
        if _fits(spot, line, most):
            break
    cells = np.frombuffer(ranges, np.float32).reshape(len(setup.stacks), -1)
    pot = spot.choices.follow(line)[0].pot / setup.structure.big_blind
    accuracy = _ACCURACY * min(pot, _LARGEST_POT) / settings.effort**2
    effort = Effort(accuracy, _ITERATIONS * settings.effort, _EACH_HAND * pot)
    strategy = PreflopGame(spot, line, cells.astype(float)).solve(effort)
    moves = list(strategy.branches.children(strategy.root))
    values = strategy.values[moves].T.astype(float)
    return Play(
        tuple(map(strategy.branches.action, moves)),
        strategy.frequencies[moves].T.astype(float),
        values - values[:, :1],
        shape != _SHAPES[0],
    )


def _fits(spot: PreflopSpot, line: Line, most: int) -> bool:
    state, before = spot.choices.follow(line)

    def offered(state: State, history: History) -> list[Action]:
        return spot.choices.in_game(state, before + history)

    try:
        grow(state, offered, Payouts(state).ending, until=FLOP, limit=most)
    except TooLargeError:
        return False
    return True
