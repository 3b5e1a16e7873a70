"""Working out the tables of `matchups`."""

from typing import Final

import numpy as np

from sidepot.odds.calculator import equity
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver.preflop.flop_game import flop_edges
from sidepot.solver.preflop.matchups import CELLS, DEEP, MIDDLING, SHALLOW, Matchups

ALL_IN_RANGES: Final = "22+,A2s+,A8o+,K9s+,KJo+,QTs+,JTs", "60%"
_FLOP_GAMES: Final = (SHALLOW, 0.25), (DEEP, 0.4), (DEEP, 0.9)
"""Stacks in pots, and the part of all hands that is played. Larger pots mean better hands."""


def tabulate(seed: int, boards: int) -> Matchups:
    shares, ties = np.zeros((2, CELLS, CELLS), np.float32)
    for cell in range(CELLS):
        for other in range(cell + 1):
            found = equity([CELL_NAMES[cell], CELL_NAMES[other]], exact=True, threads=1)
            shares[cell, other], shares[other, cell] = found.shares
            ties[cell, other] = ties[other, cell] = found.ties[0]
    together = [
        [correlation(cell, hands, seed) for cell in range(CELLS)] for hands in ALL_IN_RANGES
    ]
    looseness = [_heads_up(MIDDLING, hands) for hands in ALL_IN_RANGES]
    edges, position = zip(*(flop_edges(*game, boards, seed) for game in _FLOP_GAMES), strict=True)
    return Matchups(
        shares,
        ties,
        np.array(together, np.float32),
        np.array(looseness),
        np.array(edges, np.float16),
        np.array(position),
    )


def correlation(cell: int, hands: str, seed: int) -> float:
    """What makes the equity against two such ranges follow from that against one."""
    one = _heads_up(cell, hands)
    both = equity([CELL_NAMES[cell], hands, hands], exact=False, seed=seed, threads=1).shares[0]
    return (both - one**2) / (one * (1 - one))


def _heads_up(cell: int, hands: str) -> float:
    return equity([CELL_NAMES[cell], hands], exact=True, threads=1).shares[0]
