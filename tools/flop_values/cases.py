"""Two ranges that meet on a flop, with the stacks and the rake, drawn at random."""

from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from sidepot.odds.combos import CELL_NAMES, SIDE
from sidepot.solver.preflop.flop_network import FlopStakes
from sidepot.solver.preflop.matchups import CELL_COUNT, SHARES, Array, matchups

_ROW, _COLUMN = np.divmod(np.arange(CELL_COUNT), SIDE)
_TRAITS: Final = np.array(
    [
        _ROW < _COLUMN,
        _ROW == _COLUMN,
        np.maximum(4 - abs(_ROW - _COLUMN), 0) / 3 * (_ROW != _COLUMN),
        (_ROW < _COLUMN) * (_COLUMN - _ROW < 3),
        [name in ("A5s", "A4s", "A3s", "A2s") for name in CELL_NAMES],
    ],
    float,
)
"""Suited, paired, connected, both suited and connected, and a small suited ace."""
_FAVOUR: Final = 0.05, 0.0, 0.02, 0.03, 0.02
"""The equity that players usually count each trait as."""


class Case(NamedTuple):
    """Amounts are in pots. Each field may have a first axis for many cases."""

    ranges: Array
    """By player, in the order of play, and cell."""
    depth: Array
    rake: Array
    cap: Array
    limit: Array
    """The small bet in fixed-limit, and otherwise 0."""


class _Pot(NamedTuple):
    often: float
    blinds: float
    """Its size in big blinds."""
    raiser: tuple[float, float]
    """The least and the most of all hands that the last raiser has."""
    caller: tuple[float, float]
    """The same for the caller, counting the best hands, which would mostly have raised."""


_POTS: Final = (
    _Pot(0.08, 2.3, (0.4, 1), (0.7, 1)),  # limped
    _Pot(0.30, 5.5, (0.13, 0.6), (0.22, 0.8)),  # a blind defends
    _Pot(0.06, 5.0, (0.5, 0.95), (0.5, 0.95)),  # two seats
    _Pot(0.10, 6.5, (0.12, 0.35), (0.07, 0.25)),  # a cold call
    _Pot(0.28, 20, (0.035, 0.2), (0.06, 0.35)),  # a three-bet
    _Pot(0.10, 47, (0.015, 0.07), (0.03, 0.12)),  # a four-bet
    _Pot(0.08, 10, (0.005, 1), (0.01, 1)),  # anything, for the lines that no solution plays
)


def draw_case(rng: Generator) -> Case:
    return draw_stakes(rng, *draw_ranges(rng))


def draw_ranges(rng: Generator) -> tuple[Array, float]:
    """Both players', and the pot that they make, in big blinds."""
    pot = _POTS[rng.choice(len(_POTS), p=[each.often for each in _POTS])]
    width = _between(rng, *pot.caller)
    raiser = _draw_range(rng, _between(rng, *pot.raiser), 0.1 * (rng.random() < 0.15))
    caller = _draw_range(rng, width, rng.uniform(0.08, 0.4) * (rng.random() < 0.9))
    return rng.permutation([raiser, caller]), pot.blinds


def draw_stakes(rng: Generator, ranges: Array, blinds: float) -> Case:
    """For a pot of about so many big blinds."""
    blinds *= rng.lognormal(0, 0.15)
    stack = 100 if rng.random() < 0.45 else _between(rng, 10, 300)
    depth = min(stack / blinds - 0.45, 100)
    if depth < 0.1:
        depth = _between(rng, 0.1, 3)
    rake = rng.uniform(0.02, 0.1) * (rng.random() < 0.6)
    limit = _between(rng, 0.08, 0.5) * (rng.random() < 0.08)
    return Case(*map(np.array, (ranges, depth, rake, _between(rng, 0.3, 12) / blinds, limit)))


def stacked(cases: list[Case]) -> Case:
    return Case(*map(np.array, zip(*cases, strict=True)))


def stakes_of(case: Case) -> FlopStakes:
    depth, rake, cap, limit = map(np.atleast_1d, case[1:])
    return FlopStakes.of(depth, rake, cap, limit)


def _draw_range(rng: Generator, width: float, capped: float) -> Array:
    """The best hands in a stirred order, less the part `capped` at the top, and a few others."""
    equity = matchups().equity
    plain = equity @ SHARES
    rival = SHARES * (_places(plain) < _between(rng, 0.1, 1))
    merit = equity @ rival / rival.sum() + rng.normal(_FAVOUR, 0.015) @ _TRAITS
    place = _places(merit + rng.normal(0, rng.uniform(0.002, 0.015), CELL_COUNT))
    weights = 1 / (1 + (place / width) ** rng.uniform(5, 30))
    if capped:
        left = rng.uniform(0, 0.5) ** 2
        weights *= 1 - (1 - left) / (1 + (place / (capped * width)) ** rng.uniform(2, 8))
    if rng.random() < 0.6:  # bluffs, and hands that mix their moves
        is_mixed = rng.random(CELL_COUNT) < rng.uniform(0, 0.4) * (place > width / 4)
        others = rng.random(CELL_COUNT) * (place < width * rng.uniform(1, 4))
        weights = np.where(is_mixed, others * rng.uniform(0.3, 1), weights)
    return np.asarray(weights / weights.max() * (weights > 0.02 * weights.max()), np.float32)


def _places(merit: Array) -> Array:
    """For each cell, the part of all hands that is better, and half of its own."""
    order, places = np.argsort(-merit), np.empty(CELL_COUNT)
    places[order] = SHARES[order].cumsum()
    return np.asarray(places - SHARES / 2)


def _between(rng: Generator, least: float, most: float) -> float:
    return float(np.exp(rng.uniform(np.log(least), np.log(most))))
