"""`equity`: reading the question, and choosing to look it up, count or sample."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

import numpy as np

from sidepot.base.checks import is_whole, quoted
from sidepot.cards import Cards
from sidepot.cards.ranking import card_set
from sidepot.errors import RangeError, SetupError
from sidepot.language.phrase import Phrase
from sidepot.odds.answer import DEFAULT_ERROR, Equity, check_error
from sidepot.odds.combos import CELL_NAMES, COMBOS
from sidepot.odds.fitting import check_fit
from sidepot.odds.heads_up import is_in_table, look_up
from sidepot.odds.known import Tally, chances_in, read_table
from sidepot.odds.ranges import Range
from sidepot.odds.tables import BITS, Array
from sidepot.system.parallel import check_seed, check_threads

_QUICK_SECONDS: Final = 2
_MAX_SECONDS: Final = 24 * 3600


def equity(
    players: Iterable[Range | Cards],
    board: Cards = "",
    dead: Cards = "",
    *,
    exact: bool | None = None,
    error: float = DEFAULT_ERROR,
    grid: bool | Iterable[int] = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Equity:
    """The equity of 2 to 10 players, each with a hand, a range or `random`.

    Args:
        board: Up to five cards.
        dead: Cards that nobody can be dealt.
        exact: True counts every deal, and False samples. By default, counts if that is quick.
        error: Sampling stops when no share has a larger standard error.
        grid: The players whose `Equity.grids` are wanted, or True for all.
        seed: The same seed gives the same sample, on any number of threads.
        threads: By default, one a core.
        progress: Called now and then with the part that is done, from 0 to 1.
    """
    if isinstance(players, str | Range) or not isinstance(players, Iterable):
        raise SetupError(f"players is a list, such as ['AhKh', 'QQ+'], not {quoted(players)}")
    listed = list(players)
    shown, gone = read_table(len(listed), board, dead)
    ranges = [Range(hands) for hands in listed]
    if exact not in (None, True, False):
        raise SetupError(f"exact must be True, False or None, not {quoted(exact)}")
    error = check_error(error)
    seed, threads, grid = check_seed(seed), check_threads(threads), _check_grid(grid, len(ranges))
    seen = card_set(shown + gone)
    check_fit(ranges, seen)
    weights = _weights(ranges, seen)

    may_count = exact or exact is None
    if may_count and is_in_table(len(ranges), shown, gone):
        if progress:
            progress(1.0)
        return _counted(*look_up(weights, grid), len(ranges), grid)
    from sidepot.odds.exact import count, plan_count  # these load Numba
    from sidepot.odds.sampling import sample

    if may_count:
        plan = plan_count(weights, shown, gone, grid)
        if plan.seconds <= (_MAX_SECONDS if exact else _QUICK_SECONDS):
            tally, cells = count(weights, shown, gone, plan, grid, threads, progress)
            return _counted(tally, cells, len(ranges), grid)
        if exact:
            endless = Phrase(
                "an exact count would take over a day: sample instead, or narrow the ranges"
            )
            raise RangeError(endless)
    chances, errors, deals, cells = sample(
        weights, shown, gone, error, grid, seed, threads, progress
    )
    wins, ties, shares = zip(*chances, strict=True)
    return Equity(shares, wins, ties, False, errors, deals, seed, _grids(cells, grid))


def _counted(tally: Tally, cells: Array, players: int, grid: Sequence[int]) -> Equity:
    wins, ties, shares = zip(*chances_in(tally, players), strict=True)
    return Equity(shares, wins, ties, True, (0.0,) * players, grids=_grids(cells, grid))


def _weights(ranges: Sequence[Range], seen: int) -> Array:
    weights = np.zeros((len(ranges), len(COMBOS)))
    for row, hands in zip(weights, ranges, strict=True):
        size = len(hands)
        row[np.fromiter(hands._weights, np.intp, size)] = np.fromiter(
            hands._weights.values(), float, size
        )
    if seen:
        weights *= BITS & seen == 0
    return weights


def _check_grid(grid: bool | Iterable[int], players: int) -> list[int]:
    if isinstance(grid, bool):
        return list(range(players * grid))
    asked = list(grid) if isinstance(grid, Iterable) else [-1]
    if not all(is_whole(player) and 0 <= player < players for player in asked):
        raise SetupError(
            f"grid is True, or lists players from 0 to {players - 1}, not {quoted(grid)}"
        )
    return sorted(set(map(int, asked)))


def _grids(cells: Array, players: Sequence[int]) -> dict[int, dict[str, float]]:
    return {
        player: {
            name: min(1.0, max(0.0, won / deals))
            for name, (deals, won) in zip(CELL_NAMES, cells[player].tolist(), strict=True)
            if deals > 0
        }
        for player in players
    }
