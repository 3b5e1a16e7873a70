"""Before the flop: the actions that `strong` chooses among, and what its network reads."""

from functools import cache, lru_cache
from math import log
from typing import Final, NamedTuple

import numpy as np

from sidepot.bots.strong.belief_state import ANY_TWO, BeliefState, Features, Weights
from sidepot.bots.strong.network import log_odds
from sidepot.game.action import Action
from sidepot.odds.combos import BEST_FIRST, SIDE
from sidepot.odds.tables import Array
from sidepot.rules.sizes import price_to_stay
from sidepot.rules.state import FIXED_LIMIT, POT_LIMIT
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, against
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.stacks import most_in_play
from sidepot.strategy.strength import by_cell, part_above

_SIZES: Final = PreflopSizes()
_ORDER: Final = -np.argsort(BEST_FIRST)
_DEPTHS: Final = (2, 5, 12, 30, 70)
"""In pots."""


class _Against(NamedTuple):
    """How each cell stands against one range."""

    chances: Array
    """In that range."""
    equity: Array
    against_best: Array
    """The equity against the best third of the range."""
    blocked: Array
    """How much more than usual it blocks of that third."""


def actions_at(belief: BeliefState) -> tuple[Action, ...]:
    return tuple(_SIZES.offered(belief.state, belief.history, in_full=True))


@lru_cache(maxsize=64)
def features(belief: BeliefState) -> Features:
    state, pot, rivals = belief.state, belief.pot, belief.rivals
    seat, stake, price = state.to_act, max(most_in_play(state), 1), price_to_stay(state)
    last_moves = {each.seat: (each.raises, bool(each.action.amount)) for each in belief.history}
    entered = [other for other in rivals if other in last_moves or not state.active >> other & 1]
    entered.sort(key=lambda other: last_moves.get(other, (0, False)), reverse=True)
    fresh = [other for other in rivals if other not in entered]

    own, *theirs = (_against(belief.ranges[each]) for each in (seat, *entered))
    theirs = theirs or [_against(ANY_TWO)]
    held, first, odds = own.chances, theirs[0], state.call / pot
    mean = np.prod([each.equity for each in theirs], axis=0) ** (1 / len(theirs))
    place = part_above(mean, held)
    share = mean / (mean + len(theirs) * (1 - mean))
    by_hand = (
        8 * first.equity - 4,
        8 * first.against_best - 3,
        10 * first.blocked,
        8 * mean - 4,
        8 * np.min([each.equity for each in theirs], axis=0) - 4,
        10 * (share - odds),
        (25 * (share - odds)).clip(-2, 2),
        log_odds(place),
        4 * place - 2,
    )

    def depth(other: int) -> float:
        return _scale(min(state.chips[other] - state.floor, stake) / pot)

    def player(other: int) -> list[float]:
        paid = min(state.paid[other] - state.floor, stake)
        return [
            other > seat,
            min(paid / max(price, 1), 1),
            paid / stake,
            depth(other),
            not state.active >> other & 1,
            state.waiting >> other & 1,
            *_summary(belief.ranges[other]),
        ]

    depths = list(map(depth, fresh)) or [0.0]
    common = [
        state.limit == POT_LIMIT,
        state.limit == FIXED_LIMIT,
        *[min(belief.raises, 4) == count for count in range(5)],
        *[min(len(entered), 3) == count for count in range(4)],
        *[min(len(fresh), 4) == count for count in range(5)],
        len(entered) / 3,
        len(fresh) / 4,
        sum(other > seat for other in fresh) / 2,
        sum(other > seat for other in entered) / 2,
        sum(state.waiting >> other & 1 for other in entered) / 2,
        sum(not state.active >> other & 1 for other in rivals),
        3 * sum(min(state.paid[other] - state.floor, price) for other in fresh) / pot,
        max(depths),
        min(depths),
        _scale(pot / state.big_blind),
        10 * odds - 2,
        not state.call,
        price >= stake,
        2 * price / stake,
        _scale(1 + max(stake - price, 0) / pot),
        *[max(-1, min(1, log(stake / pot / each))) for each in _DEPTHS],
        seat in last_moves,
        last_moves.get(seat, (0, False))[1],
        *_summary(belief.ranges[seat]),
        10 * (mean @ held - 0.5),
    ]
    for described in (entered[:1], entered[1:][-1:]):
        common += player(described[0]) if described else [0.0] * 10
    return Features(np.vstack([_cards(), by_hand], dtype=np.float32).T, common, mean)


@cache
def _cards() -> Array:
    """By feature and cell."""
    rows, columns = np.divmod(np.arange(CELL_COUNT), SIDE)
    high, low = SIDE - 1 - np.minimum(rows, columns), SIDE - 1 - np.maximum(rows, columns)
    gap, place = high - low, part_above(_ORDER, SHARES)
    return np.array(
        [
            10 * _against(ANY_TWO).equity - 5,
            10 * against(place < 0.04)[1] - 3,
            10 * against(place < 0.18)[1] - 4,
            log_odds(place),
            4 * place - 2,
            2 * (gap == 0),
            2 * (rows < columns),
            np.minimum(gap, 5) / 2,
            gap == 1,
            high / 4 - 2,
            low / 4 - 1,
            *[high == rank for rank in range(SIDE - 3, SIDE)],
            low >= SIDE - 5,
            (high == SIDE - 1) & (low < 4),
            (rows < columns) & (gap < 3) & (low > 1),
        ]
    )


@lru_cache(maxsize=64)
def _against(weights: Weights) -> _Against:
    cells = by_cell(weights.of[None])[0]
    held = cells * SHARES / (cells @ SHARES)
    best = cells * (0.5 + 5 * (1 / 3 - part_above(_ORDER, held))).clip(1e-3, 1)
    met, equity = against(np.array([cells, best]) / cells.max())
    return _Against(held, equity[0], equity[1], 1 - met[1] / (met[1] @ SHARES))


@lru_cache(maxsize=64)
def _summary(weights: Weights) -> list[float]:
    """How strong a range is, how strong its best third, how many of the best it has, how wide."""
    held, equity, against_best, _ = _against(weights)
    return [
        8 * (0.45 - float(equity @ SHARES)),
        10 * (0.32 - float(against_best @ SHARES)),
        log(held[list(BEST_FIRST[:4])].sum() + 0.01) / 2 + 1,
        log(held @ (held / SHARES)) / 2,
    ]


def _scale(ratio: float) -> float:
    return log(min(max(ratio, 0.5), 300)) / 2
