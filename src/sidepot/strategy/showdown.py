"""What a last call is worth. No strategy is left to solve: it follows from the ranges and price."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards.ranking import CARD_BITS
from sidepot.compiled import rank_hands
from sidepot.game.layout import BOARD
from sidepot.odds.all_in import if_known, other_cards
from sidepot.odds.calculator import equity
from sidepot.odds.combos import COMBOS
from sidepot.odds.ranges import Range
from sidepot.odds.tables import BITS, CARD_SETS, CARDS, Array, free_of
from sidepot.rules.seats import several
from sidepot.rules.state import PREFLOP, State
from sidepot.rules.streets import open_street
from sidepot.solver.lines import CHECK_OR_CALL, FOLD, state_after
from sidepot.solver.multiway.real_deals import deal_holes, distinct_orders
from sidepot.solver.payouts import stacks_after
from sidepot.solver.preflop.prizes import Worth
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.spot import never_together
from sidepot.strategy.public_state import PublicState

_DEALS: Final = 60_000
_MOST_ROUNDS: Final = 6
_FEWEST_DEALS: Final = 3000
_MOST_RIVALS: Final = 3
"""With more, narrow ranges may clash so often that the calculator would take minutes."""
_EQUITY_ERROR: Final = 0.003
_DEVIATIONS: Final = 2.6
"""Of a sampled value: its error is exceeded one time in a hundred."""


class LastCall(NamedTuple):
    value: float
    """In big blinds, against a fold."""
    equity: float
    error: float
    needed: float | None
    """Against one rival: the equity at which the call breaks even."""


class _Orders(NamedTuple):
    ranks: Array
    """By order of the hands, board and live seat."""
    chances: Array
    deals: float | None
    """None if they are counted exactly."""


def equity_of(public: PublicState, combo: int) -> float:
    """The seat's share of the showdowns against its rivals' ranges."""
    if len(public.rivals) > _MOST_RIVALS:
        ranks, chances, _ = _sampled(
            public, combo, [public.seat, *public.rivals], _FEWEST_DEALS * 4
        )
        return float(chances @ _shares(ranks, 0))
    ranges = [Range.from_weights(public.ranges[seat].tolist()) for seat in public.rivals]
    boards = if_known(public.boards) or []
    is_quick = len(ranges) == 1 and bool(boards[0])
    return fmean(
        equity(
            [COMBOS[combo], *ranges],
            board,
            other_cards(boards, run),
            exact=is_quick,
            error=_EQUITY_ERROR,
            seed=1,
            threads=1,
        ).shares[0]
        for run, board in enumerate(boards)
    )


def last_call(public: PublicState, combo: int) -> LastCall:
    live, setup, settings = public.hand.live, public.hand.setup, public.settings
    is_counted = len(live) == 2 and len(public.boards) == 1
    ranks, chances, deals = (
        _counted(public, combo) if is_counted else _sampled(public, combo, live, _DEALS)
    )
    called = _stacks(state_after(public.state, CHECK_OR_CALL), live, ranks)
    if settings.prizes:
        folded = _stacks(state_after(public.state, FOLD), live, ranks)
        table = PreflopSpot(
            setup.structure,
            setup.stacks,
            prizes=settings.prizes,
            other_stacks=settings.other_stacks,
        )
        stacks, rows = np.unique(np.vstack([called, folded]), axis=0, return_inverse=True)
        worth = Worth(table).gains(stacks)[rows.ravel(), public.seat]
        gains = worth[: len(called)] - worth[len(called) :]
    else:
        gains = (called - public.hand.stacks)[:, public.seat] / setup.structure.big_blind
    value, shares = chances @ gains, _shares(ranks, live.index(public.seat))
    error = _DEVIATIONS * (chances @ (gains - value) ** 2 / deals) ** 0.5 if deals else 0
    won, lost = gains.max(), gains.min()
    needed = float(lost / (lost - won)) if is_counted and lost < 0 < won else None
    return LastCall(float(value), float(chances @ shares), float(error), needed)


def _shares(ranks: Array, player: int) -> Array:
    is_best = ranks == ranks.max(axis=2, keepdims=True)
    return np.asarray((is_best[:, :, player] / is_best.sum(axis=2)).mean(axis=1))


def _stacks(ending: State, seats: Sequence[int], ranks: Array) -> Array:
    if ending.street == PREFLOP and several(ending.live):
        open_street(ending)  # the rake may wait for a flop
    return np.array([stacks_after(ending, seats, each) for each in ranks.tolist()])


def _counted(public: PublicState, combo: int) -> _Orders:
    [rival] = [seat for seat in public.hand.live if seat != public.seat]
    hands = Range.from_weights(public.ranges[rival].tolist())
    found = equity([COMBOS[combo], hands], public.hand.board, exact=True, threads=1)
    wins = found.wins if public.seat < rival else found.wins[::-1]
    return _Orders(np.array([[[2, 1]], [[1, 2]], [[1, 1]]]), np.array([*wins, found.ties[0]]), None)


def _sampled(public: PublicState, combo: int, seats: Sequence[int], count: int) -> _Orders:
    rng, boards = np.random.default_rng(0), np.array(public.boards, np.int64)
    ranges = public.ranges * free_of((*public.boards, COMBOS[combo]))
    ranges[public.seat] = np.arange(len(BITS)) == combo
    holes, weights = _holes(ranges[list(seats)], count, rng)
    used = BITS[holes].sum(axis=1) | CARD_SETS[boards].sum()
    later = np.empty((len(holes), len(boards), BOARD - boards.shape[1]), np.int64)
    for board, place in np.ndindex(later.shape[1:]):
        waiting = np.arange(len(holes))
        while len(waiting):
            later[waiting, board, place] = cards = rng.integers(len(CARD_BITS), size=len(waiting))
            waiting = waiting[used[waiting] & CARD_SETS[cards] != 0]
        used |= CARD_SETS[later[:, board, place]]
    sevens = np.empty((len(holes), len(boards), holes.shape[1], 7), np.uint8)
    sevens[..., :2] = CARDS[holes][:, None]
    sevens[..., 2:] = np.dstack([np.tile(boards, (len(holes), 1, 1)), later])[:, :, None]
    values = rank_hands(sevens.reshape(-1, 7)).reshape(sevens.shape[:3])
    ranks = _places(values, [public.state.chips[seat] for seat in seats])
    firsts, orders = distinct_orders(ranks)
    return _Orders(ranks[firsts].astype(int), np.bincount(orders, weights), 1 / (weights**2).sum())


def _places(values: Array, chips: Sequence[int]) -> Array:
    """Small ranks in the same order. A hand that a deeper stack beats wins nothing, and has 1."""
    covers = np.array(chips)[None] >= np.array(chips)[:, None]
    is_beaten = ((values[..., None, :] > values[..., None]) & covers).any(axis=-1)
    values = np.where(is_beaten, 0, values)
    below = (values[..., None, :] < values[..., None]).sum(axis=-1)
    return np.asarray(1 + below, np.uint8)


def _holes(ranges: Array, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """By deal and player, with what each deal counts for. One with a clash is thrown away."""
    found: list[Array] = []
    while sum(map(len, found)) < count and len(found) < _MOST_ROUNDS:
        holes, used = np.empty((count, 0), np.int64), np.zeros(count, np.int64)
        for held in ranges:
            drawn = rng.choice(len(held), len(used), p=held / held.sum())
            fits = BITS[drawn] & used == 0
            holes, used = np.column_stack([holes, drawn])[fits], (used | BITS[drawn])[fits]
        found.append(holes)
    holes = np.vstack(found)
    weights = np.ones(len(holes))
    if len(holes) < _FEWEST_DEALS:
        holes, weights = deal_holes(ranges, _FEWEST_DEALS, rng)
        holes, weights = holes[weights > 0], weights[weights > 0]
    if not len(holes):
        raise never_together()
    return holes, weights / weights.sum()
