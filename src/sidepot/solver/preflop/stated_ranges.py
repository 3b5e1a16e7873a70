"""The hands that a player is taken to hold after a move that the solution never makes."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np

from sidepot.game.action import Action
from sidepot.odds.combos import BEST_FIRST
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, Array

NEVER: Final = 0.002
"""A move that less of a range makes is one that the solution never makes."""
_LIMPS: Final = ((0.0, 0.6), (0.15, 1.0), (0.5, 0.5), (1.0, 0.08))
"""How often a limper limps, by the part of all hands that are better. The best often raise."""


def stated_range(
    action: Action, is_limp: bool, actions: Sequence[Action], frequencies: Array, chances: Array
) -> Array:
    """By cell: how often the move is taken to be made, given how the decision is played.

    A limp is made as people limp. A raise is made with the hands that raise by any size, and a
    call with those that do not fold. Failing those, any hand makes it.
    """
    if is_limp:
        return limps()
    wider = {"raise_to": [("raise_to",), ("raise_to", "check_or_call")], "fold": []}
    for kinds in wider.get(action.kind, [("raise_to", "check_or_call")]):
        often: Array = frequencies[:, [each.kind in kinds for each in actions]].sum(axis=1)
        if chances @ often >= NEVER:
            return often
    return np.ones(CELL_COUNT)


@cache
def limps() -> Array:
    order = list(BEST_FIRST)
    better = np.empty(CELL_COUNT)
    better[order] = np.cumsum(SHARES[order]) - SHARES[order] / 2
    return np.asarray(np.interp(better, *np.array(_LIMPS).T))
