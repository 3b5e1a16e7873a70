"""Working out the tables of all-in equities: `python -m tools.matchups FOLDER`."""

from pathlib import Path
from typing import Final

import numpy as np
import typer

from sidepot.odds.calculator import equity
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver.preflop.matchups import CELL_COUNT, MIDDLING, Matchups

ALL_IN_RANGES: Final = "22+,A2s+,A8o+,K9s+,KJo+,QTs+,JTs", "60%"


def tabulate(seed: int) -> Matchups:
    shares, ties = np.zeros((2, CELL_COUNT, CELL_COUNT), np.float32)
    for cell in range(CELL_COUNT):
        for other in range(cell + 1):
            found = equity([CELL_NAMES[cell], CELL_NAMES[other]], exact=True, threads=1)
            shares[cell, other], shares[other, cell] = found.shares
            ties[cell, other] = ties[other, cell] = found.ties[0]
    correlations = [
        [correlation(cell, hands, seed) for cell in range(CELL_COUNT)] for hands in ALL_IN_RANGES
    ]
    looseness = [_heads_up(MIDDLING, hands) for hands in ALL_IN_RANGES]
    return Matchups(shares, ties, np.array(correlations, np.float32), np.array(looseness))


def correlation(cell: int, hands: str, seed: int) -> float:
    """What makes the equity against two such ranges follow from that against one."""
    one = _heads_up(cell, hands)
    both = equity([CELL_NAMES[cell], hands, hands], exact=False, seed=seed, threads=1).shares[0]
    return (both - one**2) / (one * (1 - one))


def _heads_up(cell: int, hands: str) -> float:
    return equity([CELL_NAMES[cell], hands], exact=True, threads=1).shares[0]


def main(folder: Path, seed: int = 1) -> None:
    """Write matchups.npz."""
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / "matchups.npz", **tabulate(seed)._asdict())


if __name__ == "__main__":
    typer.run(main)
