"""Solving the game in which each player goes all-in or folds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Final

from sidepot.base.checks import check_kind
from sidepot.game.setup import Setup, make_setup
from sidepot.odds.combos import CELL_NAMES
from sidepot.odds.notation import range_text
from sidepot.rules.house import Rules
from sidepot.rules.structures import NoLimit
from sidepot.solver.preflop.cfr.arrays import NONE
from sidepot.solver.preflop.matchups import SHARES
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.preflop.solution import PreflopSolution, solve_preflop
from sidepot.solver.preflop.spot import PreflopSpot

_MOST_ITERATIONS: Final = 5000
_ONLY_NO_LIMIT: Final = "push or fold is a no-limit game: give NoLimit(...) or a hand's setup"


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
    bounties: Iterable[float] = (),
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
        bounties: By seat, as in a `PreflopSpot`.
        accuracy: It stops when no seat's error is above so many big blinds.
        progress: Told the number of iterations so far.
    """
    setup = game if isinstance(game, Setup) else make_setup(game, stacks, rules)
    check_kind(setup.structure, NoLimit, _ONLY_NO_LIMIT)
    sizes = PreflopSizes(push_fold=True)
    spot = PreflopSpot(setup, prizes=prizes, other_stacks=elsewhere, bounties=bounties, sizes=sizes)
    solved = solve_preflop(spot, accuracy, iterations=_MOST_ITERATIONS, on_progress=progress)
    opener, seats = spot.state().to_act, len(setup.stacks)

    def turns(one: PushOrFold) -> tuple[int, int, list[int]]:
        seat, *others = ((each - opener) % seats for each in (one.seat, *one.against))
        return seat, len(others), others

    decisions = tuple(sorted(_decisions(solved, seats, ()), key=turns))
    return PushFold(
        setup, decisions, solved.values, solved.errors, solved.big_blind, solved.iterations
    )


def _decisions(
    solved: PreflopSolution, node: int, against: tuple[int, ...]
) -> Iterator[PushOrFold]:
    branches, frequencies, values, *_ = solved.strategy
    seat = int(branches.actor[node])
    if seat == NONE:
        return
    fold, push = branches.children(node)
    gains = (values[push].astype(float) - values[fold]) * solved.big_blind
    yield PushOrFold(
        seat,
        against,
        float(frequencies[push] @ SHARES),
        dict(zip(CELL_NAMES, frequencies[push].astype(float).round(4).tolist(), strict=True)),
        dict(zip(CELL_NAMES, gains.tolist(), strict=True)),
    )
    yield from _decisions(solved, fold, against)
    yield from _decisions(solved, push, (*against, seat))
