"""Play before the flop, from the strategy that ships. Arrays are by combo, and values in chips."""

from functools import lru_cache
from typing import Final

import numpy as np

from sidepot.bots.strong.menu import KINDS, at_stake, kind_of, moves_at, rounded, usual_raise
from sidepot.bots.strong.moment import Moment
from sidepot.bots.strong.network import DATA, predict
from sidepot.bots.strong.preflop_features import features, winnable
from sidepot.bots.strong.story import CALL, FOLD, raises_in
from sidepot.odds.tables import CELLS, Array
from sidepot.solver.preflop.matchups import SHARES, matchups
from sidepot.solver.preflop.network import load_layers

_LEANING: Final = 2
_RARE: Final = 0.12
"""The network gives no move a chance of exactly 0. One below this is not played."""
_NEAR_MISS: Final = 0.05
"""In pots: the size of the mistakes that a player is expected to make."""
_FOR_VALUE: Final = 0.55, 0.61
"""Equities against a random hand, between which a raise turns from a bluff to one for value."""
_SHORT: Final = 0.07, 0.13
_SHORT_ALL_IN: Final = 0.02, 0.06
"""The equity that a hand lacks for a call, between which it turns hopeless."""


def strategy(moment: Moment) -> dict[int, Array]:
    moves = _usual_moves(moment)
    shares = _advice(moment, moves)[0]
    shares = np.where(shares < _RARE, 0, shares**_LEANING)
    return dict(zip(moves, (shares / shares.sum(axis=0))[:, CELLS], strict=True))


def values(moment: Moment) -> dict[int, Array]:
    moves = _usual_moves(moment)
    return dict(zip(moves, _advice(moment, moves)[1][:, CELLS], strict=True))


def value_of(moment: Moment, move: int) -> Array:
    if move == FOLD:
        return np.zeros(len(CELLS))
    moves, place = _moves_with(moment, move)
    return np.asarray(_advice(moment, moves)[1][place, CELLS])


def likelihood(moment: Moment, move: int) -> Array:
    """Mostly the hands that should make the move, some that nearly should, and a few of any."""
    moves, place = _moves_with(moment, move)
    shares, worth = _advice(moment, moves)
    near = np.exp((worth[place] - worth.max(axis=0)) / (_NEAR_MISS * winnable(moment.state)))
    held = moment.ranges[moment.state.to_act].of
    right, near = shares[place, CELLS], near[CELLS] + 1e-9
    often = max(right @ held / held.sum(), 0.01)
    return np.asarray(
        right + np.minimum(0.1 * often * held.sum() / (near @ held) * near, 0.5) + 0.03 * often
    )


def _usual_moves(moment: Moment) -> tuple[int, ...]:
    state = moment.state
    moves = moves_at(state, rounded(state, usual_raise(state, moment.story)))
    is_open_limp = not moment.story and state.call >= moment.blind and moves[-1] != CALL
    return tuple(move for move in moves if move != CALL or not is_open_limp)


def _moves_with(moment: Moment, move: int) -> tuple[tuple[int, ...], int]:
    """The usual moves with `move` in place of the one of its kind, and where it stands."""
    state = moment.state
    by_kind = {kind_of(state, each): each for each in (*_usual_moves(moment), move)}
    moves = tuple(by_kind[kind] for kind in sorted(by_kind))
    return moves, moves.index(move)


@lru_cache(maxsize=512)
def _advice(moment: Moment, moves: tuple[int, ...]) -> tuple[Array, Array]:
    """By move and cell: its chance, and its value."""
    state = moment.state
    kinds = [kind_of(state, move) for move in moves]
    seen = np.array(features(state, moment.story, moment.blind, moves), np.float32)
    offered = np.bincount(kinds, minlength=KINDS) > 0
    shares, pots = predict(load_layers(DATA / "preflop.npz"), seen, offered)
    shares, worth = shares[kinds].astype(float), pots[kinds] * winnable(state)
    if raises_in(moment.story) and FOLD in moves:
        _fold_the_hopeless(moment, shares, worth)
    elif len(moment.story) > 1 and not raises_in(moment.story):
        _raise_limpers_for_value(moves, shares, worth)
    return shares, worth


def _fold_the_hopeless(moment: Moment, shares: Array, worth: Array) -> None:
    """In a line unlike any solved one, such as an all-in over five limpers, the network guesses."""
    state = moment.state
    raiser = next(entry.seat for entry in reversed(moment.story) if entry.is_raise)
    held = np.bincount(CELLS, moment.ranges[raiser].of)
    gain = matchups().equity @ (held / held.sum()) * winnable(state) - state.call
    short = _SHORT_ALL_IN if 2 * state.price >= at_stake(state) else _SHORT
    hopeless = np.interp(-gain / winnable(state), short, (0, 1))
    shares[1:] *= 1 - hopeless
    shares[0] = 1 - shares[1:].sum(axis=0)
    worth[1:] -= hopeless * np.maximum(worth[1:] - gain, 0)


def _raise_limpers_for_value(moves: tuple[int, ...], shares: Array, worth: Array) -> None:
    """In the solved games a limp is a slip that soon folds. Of several real limpers, some call."""
    raises = np.array(moves) > CALL
    for_value = np.interp(matchups().equity @ SHARES, _FOR_VALUE, (1e-9, 1))
    shares[raises] *= for_value
    shares /= shares.sum(axis=0)
    worth[raises] -= (1 - for_value) * np.maximum(worth[raises] - worth[~raises].max(axis=0), 0)
