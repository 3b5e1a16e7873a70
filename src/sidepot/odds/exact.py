"""Exact equity, without dealing every board to every combination of hands.

One pass counts as if there were no flushes. Then only ranks matter: there are 91 kinds of hand and
6,175 of board. A pass for each suit then puts right the boards on which that suit makes a flush,
and no board has two such suits. There it matters only which cards are of the suit: 338 kinds of
hand, and 36,608 of board. Suits that the question treats alike share one pass.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import ceil, prod
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards import Card
from sidepot.cards.ranking import ALL_RANKS, card_set
from sidepot.game.layout import BOARD
from sidepot.odds.combos import CELL_NAMES, COMBOS, combo_of
from sidepot.odds.counting import NO_SUIT, count_deals
from sidepot.odds.known import Tally
from sidepot.odds.tables import CARDS, CELLS, RANK_PAIRS, Array, draws, key_of, strengths
from sidepot.system.parallel import in_order

_BY_RANKS, _BY_CELL, _BY_COMBO = range(3)
"""How finely a player's hands are told apart."""
_SECONDS_A_BOARD: Final = {2: 3e-10, 3: 6e-10, 4: 1e-9}
"""By the number of players."""
_PIECE_SECONDS: Final = 0.05
_MAX_IN_ONE_STEP: Final = 10**7
_MAX_THREADS: Final = (8, 8, 64, 64, 64, 64)
"""By the size of the board. Before the flop each may hold 14 MB of hands' values."""
_NO_CELLS: Final = np.zeros((0, len(CELL_NAMES), 2))


class Pass(NamedTuple):
    suit: int
    times: int
    """How many suits it stands for."""
    seconds: float


class CountPlan(NamedTuple):
    """`seconds` is a guess from the size of the count, and so is the same on every machine."""

    details: list[int]
    passes: list[Pass]
    seconds: float


def plan_count(
    weights: Array, board: Sequence[Card], dead: Sequence[Card], grid: Sequence[int]
) -> CountPlan:
    players = len(weights)
    held = [np.flatnonzero(row) for row in weights]
    details = [_BY_CELL if player in grid else _BY_RANKS for player in range(players)]
    # One step weighs every way to deal a kind to each player, and cannot be interrupted.
    sizes = [min(len(combos), 16) for combos in held]
    while prod(sizes) > _MAX_IN_ONE_STEP:
        player = sizes.index(max(sizes))
        details[player], sizes[player] = _BY_COMBO, 1
    kinds = [_count_kinds(*each) for each in zip(held, details, strict=True)]
    coming = draws(BOARD - len(board))
    ends = coming.ends.tolist()
    weighing = 1e-9 * prod(map(len, held))
    step = 3e-8 * players + 5e-10 * 2**players

    deals = prod(each[NO_SUIT][0] for each in kinds)
    passes = [Pass(NO_SUIT, 1, weighing + deals * (step + 3.5e-9 * len(coming.keys)))]
    for suit, times in _unlike_suits(weights, card_set(board), card_set(dead)).items():
        lacking = 5 - sum(card & 3 == suit for card in board)
        deals = boards = 0
        for most in range(3):
            more = prod(sum(each[suit][: most + 1]) for each in kinds) - deals
            deals += more
            boards += more * ends[max(0, lacking - most)]
        if boards:
            each_board = _SECONDS_A_BOARD.get(players, 2e-9)
            passes.append(Pass(suit, times, weighing + deals * step + boards * each_board))
    return CountPlan(details, passes, sum(each.seconds for each in passes))


def count(
    weights: Array, board: Sequence[Card], dead: Sequence[Card], plan: CountPlan,
    grid: Sequence[int], threads: int, progress: Callable[[float], object] | None,
) -> tuple[Tally, Array]:  # fmt: skip
    """The tally, and for the players in `grid`, their deals and pots won by cell."""
    players = len(weights)
    common = _common(board, dead)
    kinds = {each.suit: _kinds()[plan.details, each.suit] for each in plan.passes}

    def work(job: tuple[Pass, int, int]) -> tuple[Array, Array, float]:
        (suit, times, seconds), piece, pieces = job
        tally = np.zeros(1 << players)
        cells = np.zeros((players, *_NO_CELLS.shape[1:])) if grid else _NO_CELLS
        count_deals(weights, kinds[suit], suit, *common, piece, pieces, tally, cells)
        return tally * times, cells * times, seconds / pieces

    cuts = [(each, ceil(each.seconds / _PIECE_SECONDS)) for each in plan.passes]
    jobs = ((each, piece, pieces) for each, pieces in cuts for piece in range(pieces))
    tally, cells, done = np.zeros(1 << players), np.zeros(()), 0.0
    threads = 1 if plan.seconds < _PIECE_SECONDS / 10 else min(threads, _MAX_THREADS[len(board)])
    for more_tally, more_cells, seconds in in_order(work, jobs, threads):
        tally += more_tally
        cells = cells + more_cells
        done += seconds
        if progress:
            progress(min(1.0, done / plan.seconds))
    return _as_tally(tally), cells


def tally_hands(
    holes: Sequence[tuple[Card, ...]], board: Sequence[Card], dead: Sequence[Card]
) -> Tally:
    """`known.tally_known`, compiled. It needs no plan."""
    weights = np.zeros((len(holes), len(COMBOS)))
    for player, hole in enumerate(holes):
        weights[player, combo_of(*hole)] = 1
    common = _common(board, dead)
    kinds = _kinds()[[_BY_COMBO] * len(holes), NO_SUIT]
    tally = np.zeros(1 << len(holes))
    for suit in range(NO_SUIT + 1):
        count_deals(weights, kinds, suit, *common, 0, 1, tally, _NO_CELLS)
    return _as_tally(tally)


def _common(
    board: Sequence[Card], dead: Sequence[Card]
) -> tuple[int, int, Array, Array, Array, Array, Array, Array]:
    keys, parts, by_suit, ends = draws(BOARD - len(board))
    places = np.arange(len(keys))
    if board:
        places = draws(BOARD).keys.searchsorted(keys + key_of([card >> 2 for card in board]))
    shown = card_set(board)
    return shown, shown | card_set(dead), *strengths(), places, parts, by_suit, ends


def _as_tally(tally: Array) -> Tally:
    # With weights, the correction for flushes may leave a rounding error below zero.
    return {winners: deals for winners, deals in enumerate(tally.tolist()) if deals > 0}


def _unlike_suits(weights: Array, board: int, dead: int) -> dict[int, int]:
    """One suit for each lot that can trade places with nothing changed, and the lot's size."""
    lots: dict[int, int] = {}
    for suit in range(4):
        for other in lots:
            differ = (board >> 16 * suit ^ board >> 16 * other) | (
                dead >> 16 * suit ^ dead >> 16 * other
            )
            if not differ & ALL_RANKS and (weights.take(_swap(suit, other), 1) == weights).all():
                lots[other] += 1
                break
        else:
            lots[suit] = 1
    return lots


@cache
def _swap(suit: int, other: int) -> Array:
    trade = {suit: other - suit, other: suit - other}
    return np.array(
        [combo_of(*(card + trade.get(card & 3, 0) for card in pair)) for pair in COMBOS]
    )


@cache
def _names() -> Array:
    """By detail, suit and combo: its kind. Modulo 3, that counts its cards of the suit."""
    high, low = (CARDS.T & 3)[:, None, :] == np.arange(NO_SUIT + 1)[:, None]
    lone_low = low & ~high & (CARDS[:, 0] >> 2 != CARDS[:, 1] >> 2)
    alike = np.array(
        [2 * RANK_PAIRS + lone_low, 2 * CELLS + lone_low, np.arange(len(COMBOS)) + 0 * low]
    )
    names: Array = 3 * alike + high + low
    return names


@cache
def _kinds() -> Array:
    """By detail and suit: the combos in order of kind, and their kinds."""
    order = _names().argsort(kind="stable")
    return np.stack((order, np.sort(_names())), axis=2).astype(np.uint16)


def _count_kinds(combos: Array, detail: int) -> list[list[int]]:
    """By suit: how many kinds among `combos` have none, one and two cards of it."""
    names = _names()[detail].take(combos, 1)
    present = np.zeros(
        (NO_SUIT + 1, 3 * (len(COMBOS) if detail == _BY_COMBO else 2 * len(CELL_NAMES))), np.bool_
    )
    present[np.arange(NO_SUIT + 1)[:, None], names] = True
    counts: list[list[int]] = present.reshape(NO_SUIT + 1, -1, 3).sum(axis=1).tolist()
    return counts
