"""The network that says what betting after the flop adds to two players' equities."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, Array
from sidepot.solver.preflop.network import outputs_of

_DEEPEST: Final = 100
"""In pots. Deeper stacks are valued as these."""
_LIMIT_BETS: Final = 10
"""In fixed-limit, the small bets that a bet and a raise on each street come to."""
_LATER_POTS: Final = np.array([2, 5, 15], np.float32)
_FARTHEST: Final = 4
"""In standard deviations: a range unlike any that was fitted is read as the nearest that was."""


class FlopStakes(NamedTuple):
    """What is played for after the flop. Each field has a row for each flop."""

    pot: Array
    """The part of the pot that is left after its own rake. The other amounts are in such pots."""
    most_rake: Array
    """What more is raked if the stacks go in."""
    leverage: Array
    """How far betting can move a value. It is 0 where there is nothing to bet."""
    features: Array

    @classmethod
    def of(
        cls, depth: Array, rake: Array, cap: Array, limit: Array, players: int = 2
    ) -> "FlopStakes":
        """From amounts in pots, as `flop_values.shares` takes them."""
        taken = np.minimum(rake, cap)
        pot = np.maximum(1 - taken, 1e-3)
        most = np.minimum(rake * (1 + players * depth), cap) - taken
        depth = np.minimum(depth, np.where(limit > 0, _LIMIT_BETS * limit, _DEEPEST))
        pots = np.minimum(_LATER_POTS[:, None], 1 + 2 * depth)
        rakes = (np.minimum(rake * pots, cap) - taken) / _LATER_POTS[:, None] / pot
        leverage = np.log1p(depth / pot) / 2
        features = [
            leverage - 1,
            2 * np.exp(-2 * leverage),
            limit > 0,
            2 * np.minimum(limit, 1),
            *np.minimum(20 * rakes, 2),
        ]
        return cls(
            *(
                np.asarray(x, np.float32)
                for x in (pot, most / pot, leverage, np.transpose(features))
            )
        )


def summaries(basis: Array, held: Array) -> Array:
    """A few numbers for each range, from the chance of each cell. The last is its narrowness."""
    along = _FARTHEST * np.tanh(outputs_of([basis], held) / _FARTHEST)
    return np.column_stack([along, np.log(held * held @ (1 / SHARES)) / 2 - 1])


def inputs(first: Array, second: Array, stakes: FlopStakes) -> Array:
    """From the summaries of the range that acts first and of the other."""
    return np.hstack([first, second, stakes.features])


def gaps(layers: Sequence[Array], first: Array, second: Array, stakes: FlopStakes) -> Array:
    """By flop, player and cell: the value less the equity."""
    found = outputs_of(layers, inputs(first, second, stakes))
    found *= stakes.leverage[:, None]
    return found.reshape(-1, 2, CELL_COUNT)
