"""Locked hands. Their regrets are set so that regret matching plays what the lock says."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.cards import DECK
from sidepot.compiled.vectors import LANES, as_small
from sidepot.odds.combos import COMBOS
from sidepot.odds.ranges import Range
from sidepot.solver.cfr.layout import Layout
from sidepot.solver.cfr.steps import LOCKED
from sidepot.solver.locks import PlacedLock


def locked_regrets(
    locks: Sequence[PlacedLock], layout: Layout
) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
    """Places among the stored regrets, and what belongs there. Of two locks, the later holds."""
    places, regrets = [], []
    for lock in locks:
        wanted = as_small(LOCKED * np.array(lock.frequencies))
        weights = np.array(lock.hands.weights() if isinstance(lock.hands, Range) else ())
        for board in layout.boards:
            if len(board.cards) != len(lock.board) or any(
                named not in (None, card)
                for named, card in zip(lock.board, board.cards, strict=True)
            ):
                continue
            combos = layout.combos[lock.node.player][layout.order(board, lock.node.player)]
            if isinstance(lock.hands, Range):
                hands = np.flatnonzero(weights[combos])
            else:
                cards = [DECK[card] for card in board.cards]
                hands = np.flatnonzero([lock.hands.has(COMBOS[combo], cards) for combo in combos])
            start, (_, actions, _) = layout.block("regrets", lock.node, board)
            firsts = start + hands // LANES * LANES * actions + hands % LANES
            places.append((firsts[:, None] + LANES * np.arange(actions)).ravel())
            regrets.append(np.tile(wanted, len(hands)))
    none = np.empty(0, np.uint16)
    return np.concatenate([none, *places], dtype=np.int64), np.concatenate([none, *regrets])
