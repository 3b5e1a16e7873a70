"""Two players before the flop, from a table. `python -m tools.heads_up` makes it by counting.

Renaming the suits changes no result. So the table has a row for only one hand of each cell of the
grid, and any other hand is looked up with the suits of both players renamed.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import comb
from pathlib import Path
from typing import Final

import numpy as np

from sidepot.cards import DECK
from sidepot.game.layout import BOARD
from sidepot.odds.combos import CELL_COMBOS, CELL_NAMES
from sidepot.odds.known import Tally
from sidepot.odds.tables import BITS, CELLS, Array, renamed_combos

TABLE: Final = Path(__file__).parent / "data" / "heads_up.npz"
"""`wins`: on how many boards the first hand of each cell beats each combo."""
_BOARDS: Final = comb(len(DECK) - 4, BOARD)


def is_in_table(players: int, board: Sequence[object], dead: Sequence[object]) -> bool:
    return players == 2 and not board and not dead


def look_up(weights: Array, grid: Sequence[int]) -> tuple[Tally, Array]:
    """What `exact.count` gives."""
    held = first, second = [np.flatnonzero(row) for row in weights]
    one, other = weights[0, first], weights[1, second]
    deals = (BITS[first, None] & BITS[second] == 0) * np.int32(_BOARDS)
    wins, losses = _wins(first, second), _wins(second, first).T
    outcomes = np.stack((wins, losses, deals - wins - losses))
    # By outcome and combo. Unlike `@`, `einsum` adds in the same order on any number of threads.
    totals = np.einsum("oij,j->oi", outcomes, other) * one
    cells = np.zeros((2, len(CELL_NAMES), 2))
    for player in grid:
        own = np.einsum("oij,i->oj", outcomes, one) * other if player else totals
        for column, each in enumerate((own.sum(axis=0), own[player] + own[2] / 2)):
            cells[player, :, column] = np.bincount(CELLS[held[player]], each, len(CELL_NAMES))
    return dict(enumerate(totals.sum(axis=1).tolist(), 1)), cells


def _wins(hands: Array, rivals: Array) -> Array:
    """By hand and rival. It is 0 where they share a card."""
    table, renamed, renaming = _table()
    wins: Array = table[CELLS[hands, None], renamed[:, rivals][renaming[hands]]]
    return wins


@cache
def _table() -> tuple[Array, Array, Array]:
    """The wins; each combo under each renaming; and the renaming that makes it its cell's first."""
    renamed = np.array([renamed_combos(suits) for suits in permutations(range(4))])
    firsts = np.array([combos[0] for combos in CELL_COMBOS])
    with np.load(TABLE) as file:
        return file["wins"], renamed, (renamed == firsts[CELLS]).argmax(axis=0)
