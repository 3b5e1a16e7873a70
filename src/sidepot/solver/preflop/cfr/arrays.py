"""What the compiled passes read and write.

Most arrays have a row for each node, which speaks of the move that leads to it. The first rows
hold each seat's range at the root, and the root follows them. A decision's children are adjacent.
"""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from sidepot.odds.combos import CELL_OF_COMBO, COMBOS, SIDE
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, Array, matchups, meetings

NONE: Final = -1


class Nodes(NamedTuple):
    actor: Array
    """The seat to act, or `NONE` at an ending."""
    first: Array
    """The first child, or at an ending its number among the endings."""
    count: Array  # type: ignore[assignment]
    folds: Array
    """Whether the move is a fold."""
    last_moves: Array
    """By node and seat: the row of that seat's last move."""
    lock: Array
    """The row of `locked` for the move, or `NONE`."""
    locked: Array
    """By cell: the part that must make the move."""


class Pots(NamedTuple):
    """The ways for the pots to be won. Endings with the same wagers share a settlement."""

    settlement: Array
    """By ending."""
    eligible: Array
    """By settlement and contested pot, main pot first: a bit for each seat. Zeros follow."""
    outcomes: Array
    """By settlement: its first outcome. One more entry ends the last."""
    winners: Array
    """By outcome and pot."""
    payoffs: Array
    """By outcome and seat."""
    tie_bonus: Array
    """By settlement and seat: what a tie between two pays above the mean of a win and a loss."""
    gap_rows: Array
    """By ending: its first row of gaps, with one for each player. `NONE` if nobody bets again."""
    trio: Array
    """By ending: its number among those with a pot for three that is not bet for, or `NONE`."""
    folds_matter: bool
    """Whether a seat's payoff depends on what happens after it has folded."""


class Claims(NamedTuple):
    """Payoffs in the form that a pass reads, which is held fixed while the players learn."""

    sure: Array
    """By ending and seat: the payoff for winning no pot."""
    amounts: Array
    """By ending, seat and pot: what beating everyone in that pot adds."""
    gaps: Array
    """By cell: what play after the flop adds to the chance of taking the last pot."""
    trio_gaps: Array
    """By trio, player and cell: its equity less the estimate of it."""


class Ranges(NamedTuple):
    """The strategies of the moment, and what follows from them."""

    frequencies: Array
    reach: Array
    chance: Array
    """How often the seat has played so, by the cell that a rival holds."""
    mass: Array
    """The same, whatever the rival holds."""
    surplus: Array
    """By rank: how many more of it the range holds than a random hand does."""
    showdown: Array
    """By node, table and a rival's cell: the rival's equity and its chance of a tie."""
    tables_known: Array
    is_expanded: Array


class Tables(NamedTuple):
    showdown: Array
    """By table, cell and a rival's cell: the chance of meeting it, times its equity or a tie."""
    holds: Array
    """By rank and cell: the cell's combos that hold one given card of that rank."""
    apart: Array
    """By two cells: the chance that they share no card, against that of any two hands."""
    shares: Array
    correlation: Array
    looseness: Array


def new_ranges(nodes: int) -> Ranges:
    return Ranges(
        np.zeros((nodes, CELL_COUNT), np.float32),
        np.zeros((nodes, CELL_COUNT), np.float32),
        np.zeros((nodes, CELL_COUNT), np.float32),
        np.zeros(nodes, np.float32),
        np.zeros((nodes, SIDE), np.float32),
        np.zeros((nodes, 2, CELL_COUNT), np.float32),
        np.zeros(nodes, np.int8),
        np.zeros(nodes, np.bool_),
    )


@cache
def tables() -> Tables:
    found = matchups()
    showdown = (np.stack([found.equity, found.ties]) * meetings()).transpose(0, 2, 1)
    holds = np.zeros((SIDE, CELL_COUNT), np.float32)
    for cards, cell in zip(COMBOS, CELL_OF_COMBO, strict=True):
        for card in cards:
            holds[SIDE - 1 - (card >> 2), cell] += 0.25
    return Tables(
        np.ascontiguousarray(showdown),
        holds,
        meetings() / SHARES,
        SHARES,
        found.correlation,
        found.looseness,
    )
