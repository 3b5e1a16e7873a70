"""A solved game before the flop, as plain arrays."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sidepot.solver.preflop.cfr.arrays import NONE
from sidepot.solver.preflop.flat_tree import Branches
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, Array, meetings


class Strategy(NamedTuple):
    """Values are in average big blinds, and count from the stacks that began the hand."""

    branches: Branches
    frequencies: Array
    """By node and cell: how often the move that leads there is made."""
    values: Array
    """Likewise: what the move is worth to the seat that makes it."""
    root_values: Array
    """By seat and cell."""
    errors: Array
    """By seat: the most that it could gain by playing otherwise."""
    iterations: int

    @property
    def root(self) -> int:
        return len(self.errors)

    def losses(self, node: int) -> Array:
        """By cell: how much less its play at a decision is worth than its best move."""
        moves = list(self.branches.children(node))
        values = self.values[moves]
        return np.asarray(values.max(axis=0) - (values * self.frequencies[moves]).sum(axis=0))

    def arrays(self) -> dict[str, Array]:
        named = self.branches._asdict() | self._asdict()
        return {name: np.asarray(each) for name, each in named.items() if name != "branches"}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], seats: int) -> "Strategy":
        """Raises `ValueError` unless they are a tree for so many seats, with its play."""
        nodes = np.size(arrays.get("actor", ()))
        shapes = dict.fromkeys(Branches._fields, ((nodes,), "i")) | {
            "frequencies": ((nodes, CELL_COUNT), "f"),
            "values": ((nodes, CELL_COUNT), "f"),
            "root_values": ((seats, CELL_COUNT), "f"),
            "errors": ((seats,), "f"),
            "iterations": ((), "i"),
        }
        for name, wanted in shapes.items():
            array = arrays.get(name)
            if array is None or (array.shape, array.dtype.kind) != wanted:
                raise ValueError(f"{name} is missing, or does not fit the table")
            if not np.isfinite(array).all():
                raise ValueError(f"{name} is not finite")
        branches = actor, first, count, _ = Branches(*(arrays[name] for name in Branches._fields))
        is_sound = (first > np.arange(nodes)) & (count > 1) & (count <= nodes - first)
        if (
            nodes <= seats
            or not ((actor == NONE) | (is_sound & (actor >= 0) & (actor < seats))).all()
        ):
            raise ValueError("the nodes are not a tree")
        frequencies, values, root_values, errors, done = (arrays[name] for name in cls._fields[1:])
        return cls(branches, frequencies, values, root_values, errors, int(done))


def cell_chances(ranges: Array, seat: int) -> Array:
    """How likely each of a seat's cells is, allowing for the cards that the other ranges hold."""
    scaled = ranges / np.maximum(ranges.max(axis=1, keepdims=True), 1e-300)
    joint = SHARES * scaled[seat] * (np.delete(scaled, seat, axis=0) @ meetings().T).prod(axis=0)
    return np.asarray(joint / max(joint.sum(), 1e-300))
