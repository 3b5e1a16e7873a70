"""One spot on many flops."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import combinations
from time import perf_counter
from typing import Any, Final

import numpy as np

from sidepot.base.checks import whole
from sidepot.cards import DECK, Cards, format_cards, parse_cards
from sidepot.cards.ranking import card_set
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.odds.tables import BITS
from sidepot.solver.cfr.boards import find_symmetries, matched
from sidepot.solver.devices import room_on_card
from sidepot.solver.effort import ACCURACY, ITERATIONS, check_device, check_effort
from sidepot.solver.errors import SpotError
from sidepot.solver.estimate import check_memory, free_memory
from sidepot.solver.lines import action_name
from sidepot.solver.solution import Solution, warm_up
from sidepot.solver.spot import Spot, never_together, read_ranges
from sidepot.solver.spot_file import spot_from_dict, spot_to_dict
from sidepot.spread import spread_unordered
from sidepot.system.parallel import local_workers

ALL_FLOPS: Final = 22_100
_PROCESS: Final = 250 * 10**6  # bytes for Python, NumPy and Numba
_ON_A_CARD: Final = 800 * 10**6  # bytes that the driver may take there for each process
_SHARING_A_CARD: Final = 4


@dataclass(frozen=True, slots=True)
class FlopResult:
    flop: str
    ev: tuple[float, ...]
    equity: float
    """The first player's."""
    frequencies: dict[str, float]
    """Of each action at the first decision."""
    accuracy: float
    iterations: int
    seconds: float
    file: bytes = b""
    """If asked for, the solution in its small form."""


def choose_flops(ranges: Sequence[Range | str], count: int | None = None) -> dict[str, float]:
    """Flops that stand for all, each with the chance of those that it stands for.

    Without a count, one of each kind that differs in more than the names of suits: 1,755, unless a
    range favours a suit. With one, so many are taken at even steps through the kinds, in the order
    of their suits, pairs and ranks. With three or more ranges, a flop's chance leaves out that the
    later players block one another.
    """
    weights = np.array([hands.weights() for hands in read_ranges(ranges)])
    flops = np.array(list(combinations(range(len(DECK)), 3)))
    images = [
        np.sort(flops & ~3 | np.array(suits)[flops & 3]) for suits in find_symmetries([], weights)
    ]
    codes = np.max([image @ (1, 64, 64**2) for image in images], axis=0)
    kinds = []
    for code, copies in zip(*np.unique(codes, return_counts=True), strict=True):
        flop = [DECK[code >> shift & 63] for shift in (12, 6, 0)]
        first, *others = weights * (BITS & card_set(flop) == 0)
        if np.sign(first) @ np.prod([matched(np.sign(each)) for each in others], axis=0):
            texture = len({card.suit for card in flop}), len({card.rank for card in flop})
            deals = copies * first @ np.prod([matched(each) for each in others], axis=0)
            kinds.append((texture, [card.rank for card in flop], flop, deals))
    if not kinds:
        raise never_together()
    kinds.sort(reverse=True)
    chances = np.array([kind[-1] for kind in kinds]) / sum(kind[-1] for kind in kinds)
    if count is not None:
        count = whole(count, Phrase("the number of flops"), 1, ALL_FLOPS)
        if count < len(kinds):
            chosen = np.searchsorted(chances.cumsum(), (np.arange(count) + 0.5) / count)
            chances = np.bincount(chosen, minlength=len(kinds)) / count
    both = zip(kinds, chances.tolist(), strict=True)
    return {format_cards(kind[2]): chance for kind, chance in both if chance}


def solve_flops(
    spot: Spot,
    flops: Iterable[Cards],
    accuracy: float = ACCURACY,
    *,
    iterations: int = ITERATIONS,
    memory: int | None = None,
    workers: int | None = None,
    ray: str | None = None,
    files: bool = False,
    device: str = "cpu",
) -> Generator[FlopResult, None, None]:
    """The spot with each flop for its board, as each is done. A worker solves one on one thread.

    By default there is a worker for each core, or as many as the memory holds. A few workers share
    a card, so that it is busy while they build and read. On Ray each has its own.
    """
    check_effort(accuracy, iterations)
    check_device(device)
    spots = [spot.replace(board=flop_from(flop)) for flop in flops]
    if not spots:
        return
    widest = max(spots, key=lambda each: len({card.suit for card in each.board}))
    asked = device
    if device == "cuda" and Solution(widest, device=device).why_processor:
        device = "cpu"
    if ray is None:
        estimate = Solution(widest, device=device).estimate
        check_memory(estimate, memory)
        fitting = (memory or free_memory()) // (estimate.memory + _PROCESS)
        if device == "cuda":
            sharing = room_on_card(estimate, memory) // (estimate.card_memory + _ON_A_CARD)
            fitting = min(fitting, sharing, _SHARING_A_CARD)
        workers = workers or max(1, min(local_workers(None), fitting))
        warm_up(widest, asked)  # once, and not in every worker
    work = partial(_solve_flop, spot_to_dict(spot), accuracy, iterations, memory, files, device)
    boards = [format_cards(each.board) for each in spots]
    with closing(spread_unordered(work, boards, workers, ray, cards=device == "cuda")) as results:
        for _, result in results:
            yield result


def flop_from(cards: Cards) -> str:
    """Its usual name, with the highest card first."""
    flop = parse_cards(cards)
    if len(flop) != 3:
        raise SpotError(Phrase("a flop is three cards, not '{cards}'")(cards=format_cards(flop)))
    return format_cards(sorted(flop, reverse=True))


def _solve_flop(
    spot: dict[str, Any],
    accuracy: float,
    iterations: int,
    memory: int | None,
    files: bool,
    device: str,
    flop: str,
) -> FlopResult:
    given = spot_from_dict(spot | {"board": flop})
    warm_up(given, device)
    start = perf_counter()
    solution = Solution(given, threads=1, memory=memory, device=device)
    solution.improve(accuracy, iterations)
    ev, reached, seconds = solution.ev, solution.accuracy, perf_counter() - start
    first, file = solution.at(), BytesIO()
    if files:
        solution.save(file, small=True)
    names = [
        str(action_name(action, first.state, solution.spot.decimals)) for action in first.actions
    ]
    return FlopResult(
        flop,
        ev,
        float(first.chances(0) @ np.nan_to_num(first.equity(0))),
        dict(zip(names, first.overall.tolist(), strict=True)),
        reached,
        solution.iterations,
        seconds,
        file.getvalue(),
    )
