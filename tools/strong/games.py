"""Solving tables drawn at random from all that we deal, as examples for the network.

No tree could hold every size, so each game has one for each kind of raise, and together the games
cover them.
"""

from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

import numpy as np

from sidepot.bots.strong.menu import CALLS, KINDS, kind_of
from sidepot.bots.strong.moment import move_of
from sidepot.bots.strong.network import softmax
from sidepot.bots.strong.preflop_features import features, winnable
from sidepot.bots.strong.story import FOLD, Story, play
from sidepot.solver.preflop.matchups import CELLS, SHARES, Array
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.solution import solve_preflop
from sidepot.solver.preflop.stated_ranges import NEVER
from tools.tables import draw_table

_SEATS: Final = {2: 110, 3: 32, 4: 14, 5: 8, 6: 24, 7: 1, 8: 1, 9: 2, 10: 0.6}
"""How often each is drawn. A large table holds the smaller ones, where the first seats fold."""
_RAREST: Final = 1e-5
_MISTAKE: Final = 0.002
"""How often a player is taken to make a move that the solution never makes."""
_MISTAKES_FOLLOWED: Final = 0.3
"""Each needs another solve."""
_VALUE_WEIGHT: Final = 4
_VALUE_OUTLIER: Final = 0.1


class Examples(NamedTuple):
    """A row for each decision."""

    features: Array
    offered: Array
    """By kind of move."""
    shares: Array
    """By kind of move and cell, from 0 to 255."""
    values: Array
    """Likewise, in pots after a call. A fold is worth 0."""
    held: Array
    """The player's range, with 255 for its likeliest cell."""
    weights: Array


def solve_game(seed: int, number: int) -> Examples:
    rng = Random(f"{seed} {number}")
    spot = draw_table(rng, rng.choices(list(_SEATS), list(_SEATS.values()))[0], rake=False)
    first = solve_preflop(spot).at()
    blind = first.state.price - first.state.floor
    rows = [
        (*_example(point, story, blind), chance**0.3)
        for point, story, chance in _decisions(first, (), 1, rng)
    ]
    if not rows:  # the blinds are all-in
        return solve_game(seed + 1, number)
    types = np.float16, np.bool_, np.uint8, np.float16, np.uint8, np.float32
    return Examples(*map(np.array, zip(*rows, strict=True), types))


def errors(examples: Examples, outputs: Array, rows: Array) -> Array:
    """The gradient of the cross-entropy of the play, and of the Huber loss of the values."""
    batch = Examples(*(column[rows] for column in examples))
    found = outputs.reshape(len(rows), -1, CELLS)
    logits, values = found[:, :KINDS], found[:, KINDS:]
    logits[:] = softmax(logits, batch.offered) - batch.shares * np.float32(1 / 255)
    values -= np.arcsinh(batch.values.astype(np.float32))
    np.clip(values, -_VALUE_OUTLIER, _VALUE_OUTLIER, out=values)
    values *= _VALUE_WEIGHT * batch.offered[:, CALLS:, None].astype(np.float32)
    # A hand that is seldom held here counts for less, but it must still be played well.
    found *= ((batch.held * np.float32(1 / 255) + 0.2) * (SHARES * CELLS) ** 0.5)[:, None]
    return found.reshape(len(rows), -1)


def _decisions(
    point: PreflopPoint, story: Story, chance: float, rng: Random
) -> Iterator[tuple[PreflopPoint, Story, float]]:
    """People limp, call and shove where a solution never would, and must be answered well."""
    if point.is_over:
        return
    if len(point.actions) > 1:
        yield point, story, chance
    for action, share in zip(point.actions, point.overall, strict=True):
        move = move_of(action)
        if share < NEVER:
            share = _MISTAKE * (move != FOLD and rng.random() < _MISTAKES_FOLLOWED)
        if chance * share >= _RAREST:
            told = play(point.state.copy(), story, move)
            yield from _decisions(point.after(action), told, chance * share, rng)


def _example(
    point: PreflopPoint, story: Story, blind: int
) -> tuple[list[float], Array, Array, Array, Array]:
    state, moves, held = point.state, list(map(move_of, point.actions)), point.weights()
    kinds = [kind_of(state, move) for move in moves]
    offered, by_kind = np.zeros(KINDS, np.bool_), np.zeros((2, KINDS, CELLS))
    offered[kinds] = True
    by_kind[0, kinds] = 255 * point.frequencies.T
    by_kind[1, kinds] = point.values.T * state.big_blind / winnable(state)
    return (
        features(state, story, blind, moves),
        offered,
        by_kind[0].round(),
        by_kind[1, CALLS:],
        (255 * held / held.max()).round(),
    )
