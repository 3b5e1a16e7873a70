"""Solving the game in which each player goes all-in or folds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Final

import numpy as np

from sidepot.base.checks import check_kind, quoted
from sidepot.errors import SetupError
from sidepot.game.setup import Setup, make_setup
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import CELL_NAMES
from sidepot.odds.icm import check_prizes, check_stacks, steps_to_count
from sidepot.odds.notation import range_text
from sidepot.rules.house import Rules
from sidepot.rules.state import State
from sidepot.rules.structures import NoLimit
from sidepot.solver.preflop.all_in_payoffs import all_in_payoffs, prize_worth
from sidepot.solver.preflop.equilibrium import Equilibrium
from sidepot.solver.preflop.matchups import SHARES, Array, matchups
from sidepot.solver.preflop.tree import CALL, FOLD, Story, Tree, grow_tree, opened

MAX_ALL_IN: Final = 4
"""Once so many have gone all-in by choice, the rest fold."""
_MOST_ITERATIONS: Final = 5000
_ITERATIONS_AT_ONCE: Final = 50
_MOST_ICM_STEPS: Final = 60_000
"""For each outcome. That is any 12 players, and more where few places are paid."""

_ONLY_NO_LIMIT: Final = "push or fold is a no-limit game: give NoLimit(...) or a hand's setup"
_LARGE_FIELD: Final = Phrase(
    "ICM for {n} players and these prizes is too much work here: 12 players always fit"
)
_ACCURACY: Final = Phrase("the accuracy is from 0.00001 to 1 big blind, not {given}")


@dataclass(frozen=True, slots=True)
class PushOrFold:
    """One seat's decision. The mappings are by `AA`, `AKs`, `AKo` and so on."""

    seat: int
    against: tuple[int, ...]
    """The seats that have gone all-in before it, in order. With none, it pushes; else it calls."""
    share: float
    """The part of all hands that goes all-in."""
    frequencies: Mapping[str, float]
    gains: Mapping[str, float]
    """How much more going all-in is worth than folding."""

    @property
    def hands(self) -> str:
        """Those that go all-in more often than not, as a range."""
        return range_text({cell for cell, often in self.frequencies.items() if often > 0.5})


@dataclass(frozen=True, slots=True)
class PushFold:
    """Amounts are in big blinds, or where there are prizes, in their units."""

    setup: Setup
    decisions: tuple[PushOrFold, ...]
    values: tuple[float, ...]
    """By seat: what it expects to gain from the hand."""
    errors: tuple[float, ...]
    """By seat: the most that it could add to that by playing otherwise."""
    big_blind: float
    """An average big blind's worth: 1, or its share of the prizes."""
    iterations: int

    def decision(self, seat: int, against: Iterable[int] = ()) -> PushOrFold | None:
        """None where the seat has no choice, or never meets that case."""
        wanted = seat, set(against)
        return next((one for one in self.decisions if (one.seat, set(one.against)) == wanted), None)


def solve_push_fold(
    game: NoLimit | Setup,
    stacks: Iterable[int] = (),
    *,
    prizes: Iterable[float] | None = None,
    elsewhere: Iterable[float] = (),
    rules: Rules | str = "tda",
    accuracy: float = 0.0005,
    progress: Callable[[int], object] | None = None,
) -> PushFold:
    """Each seat's ranges, by chips, or by ICM if `prizes` are given.

    Args:
        game: The stakes, or a hand's `setup`, which has its own stacks and rules.
        stacks: From the button's left, as in a `Hand`.
        prizes: Those still to be won, the winner's first.
        elsewhere: The stacks at the tournament's other tables.
        accuracy: It stops when no seat's error is above so many big blinds.
        progress: Told the number of iterations so far.
    """
    setup = game if isinstance(game, Setup) else make_setup(game, stacks, rules)
    check_kind(setup.structure, NoLimit, _ONLY_NO_LIMIT)
    if not isinstance(accuracy, float | Real) or not 1e-5 <= accuracy <= 1:
        raise SetupError(_ACCURACY(given=quoted(accuracy)))
    state = opened(setup)
    if state.street or setup.bomb_pot:
        raise SetupError(Phrase("push or fold needs a betting round before the flop"))
    worth, blind, unit = _worth(setup, prizes, list(elsewhere))
    before = worth(np.array([setup.stacks], float))

    tree = grow_tree(state, _all_in_or_fold)
    payoffs = all_in_payoffs(tree.endings, lambda stacks: (worth(stacks) - before) / blind)
    equilibrium = Equilibrium(tree, payoffs, [matchups().ties])
    while True:
        equilibrium.iterate(_ITERATIONS_AT_ONCE)
        move_values, values, errors = equilibrium.best_response()
        if progress is not None:
            progress(equilibrium.iterations)
        if errors.max() <= accuracy or equilibrium.iterations >= _MOST_ITERATIONS:
            break
    return PushFold(
        setup,
        _decisions(tree, equilibrium.average()[0], move_values.astype(float) * unit),
        tuple((values * unit).tolist()),
        tuple((errors * unit).tolist()),
        unit,
        equilibrium.iterations,
    )


def _worth(
    setup: Setup, prizes: Iterable[float] | None, elsewhere: list[float]
) -> tuple[Callable[[Array], Array], float, float]:
    """How final stacks are valued, and a big blind by that measure and in the result's units."""
    blind = setup.structure.big_blind
    if prizes is None:
        if elsewhere:
            raise SetupError(Phrase("the stacks at other tables matter only if there are prizes"))
        return lambda stacks: stacks, blind, 1.0
    paid, others = check_prizes(prizes), check_stacks([*setup.stacks, *elsewhere])
    others = [stack for stack in others[len(setup.stacks) :] if stack]
    players = len(setup.stacks) + len(others)
    if steps_to_count(players, paid, _MOST_ICM_STEPS) > _MOST_ICM_STEPS:
        raise SetupError(_LARGE_FIELD(n=players))
    unit = blind * chip_worth([*setup.stacks, *others], paid)
    return prize_worth(setup.stacks, others, paid), unit, unit


def chip_worth(stacks: Sequence[float], prizes: Sequence[float]) -> float:
    """An average chip's share of the prizes. What everyone is sure of is not played for."""
    players = len(stacks)
    pool = sum(prizes[:players]) - players * sum(prizes[players - 1 : players]) or prizes[0]
    return pool / sum(stacks)


def _all_in_or_fold(state: State, story: Story) -> Sequence[int]:
    if len(story) >= MAX_ALL_IN or not (state.call or state.max_raise_to):
        return [FOLD if state.call else CALL]
    return [FOLD, state.max_raise_to or CALL]


def _decisions(tree: Tree, shares: Array, values: Array) -> tuple[PushOrFold, ...]:
    found = [
        PushOrFold(
            state.to_act,
            tuple(entry.seat for entry in story),
            float(shares[first + 1] @ SHARES),
            dict(zip(CELL_NAMES, shares[first + 1].astype(float).round(4).tolist(), strict=True)),
            dict(zip(CELL_NAMES, (values[first + 1] - values[first]).tolist(), strict=True)),
        )
        for state, story, _, _, first in tree.decisions
    ]
    opener, seats = (found[0].seat if found else 0), len(tree.endings[0].lines)

    def turns(one: PushOrFold) -> tuple[int, int, list[int]]:
        seat, *others = ((each - opener) % seats for each in (one.seat, *one.against))
        return seat, len(others), others

    return tuple(sorted(found, key=turns))
