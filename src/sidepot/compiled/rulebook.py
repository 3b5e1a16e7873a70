"""The rulebook, made callable from kernels on a NumPy record that has `State`'s fields."""

from dataclasses import astuple, fields
from inspect import isfunction
from typing import Final

import numpy as np
from numpy.typing import NDArray

import sidepot.compiled.bits  # noqa: F401  the rules call int.bit_length()
from sidepot.compiled.jit import jitable
from sidepot.rules import betting, blinds, opening, pots, rake, seats, showdown, sizes, streets
from sidepot.rules.state import State

STATE: Final = np.dtype(
    [
        (each.name, np.int64, (each.metadata["length"],) if each.metadata else ())
        for each in fields(State)
    ],
    align=True,
)

for _module in (seats, opening, blinds, betting, sizes, streets, pots, rake, showdown):
    for _rule in vars(_module).values():
        if isfunction(_rule) and _rule.__module__ == _module.__name__:
            jitable(_rule)


def as_records(state: State, count: int = 1) -> NDArray[np.void]:
    """An array of `count` copies of `state`."""
    records = np.zeros(count, STATE)
    for each, value in zip(fields(State), astuple(state), strict=True):
        if each.metadata:
            records[each.name][:, : len(value)] = value
        else:
            records[each.name] = value
    return records
