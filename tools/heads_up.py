"""Counting the table of two hands before the flop: `python -m tools.heads_up FILE`."""

from pathlib import Path

import numpy as np
import typer

from sidepot.odds.combos import CELL_COMBOS, COMBO_BITS, COMBOS
from sidepot.odds.exact import tally_hands


def wins_of(combo: int) -> list[int]:
    """On how many boards it beats each combo."""
    return [
        0
        if bits & COMBO_BITS[combo]
        else int(tally_hands([COMBOS[combo], rival], (), ()).get(1, 0))
        for rival, bits in zip(COMBOS, COMBO_BITS, strict=True)
    ]


def main(file: Path) -> None:
    """Write what ships as odds/data/heads_up.npz. It takes about a minute."""
    wins = np.array([wins_of(combos[0]) for combos in CELL_COMBOS], np.int32)
    np.savez_compressed(file, wins=wins)


if __name__ == "__main__":
    typer.run(main)
