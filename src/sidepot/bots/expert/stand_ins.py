"""Making a range smaller: a few hundred holdings stand in for those that are most like them."""

from typing import Final

import numpy as np

from sidepot.cards import Card
from sidepot.odds.tables import CARDS, Array
from sidepot.strategy.runouts import runouts_of

# Equal holdings are taken in this order, so that no suit is favoured.
_MIXED: Final = np.arange(len(CARDS)) * 589 % len(CARDS)


def stand_ins(board: tuple[Card | None, ...], held: Array, rival: Array, count: int) -> Array:
    """For each combo, the one that stands in for it. At most `count` differ."""
    runouts = runouts_of((board,))
    free = _MIXED[runouts.free[_MIXED]]
    if len(free) <= count:
        return np.arange(len(held))
    wins = runouts.beaten(rival)
    equity = runouts.mean(wins)
    drawing = 8 * (runouts.mean(wins**3) - equity**3)
    in_suit = np.bincount([card & 3 for card in board if card is not None], minlength=4)
    suits = CARDS & 3
    suited = (in_suit[suits] + 1 + (suits[:, :1] == suits[:, 1:])).max(axis=1)
    odds = np.log((equity + 0.01) / (1.01 - equity))
    place = np.column_stack([odds, drawing, 0.15 * np.maximum(suited, len(board) - 1)])

    # Even steps through the range in order of strength, with more of them where it is heavy.
    order = free[np.lexsort((equity[free], (2 * drawing[free]).round()))]
    reached = (held[order] ** 0.6 + 0.01).cumsum()
    chosen = np.unique(order[reached.searchsorted((np.arange(count) + 0.5) / count * reached[-1])])
    apart = sum((each[:, None] - each[chosen]) ** 2 for each in place.T.astype(np.float32))
    nearest: Array = chosen[np.argmin(apart, axis=1)]
    nearest[chosen] = chosen
    return nearest
