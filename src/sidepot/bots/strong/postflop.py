"""Play from the flop on, from a network that has learnt it from the solver. Arrays are by combo."""

from functools import lru_cache
from typing import Final

import numpy as np

from sidepot.bots.strong.features import features
from sidepot.bots.strong.menu import CALLS, FOLDS, RAISES, at_stake, rounded
from sidepot.bots.strong.moment import Moment
from sidepot.bots.strong.network import DATA, sharpened, softmax
from sidepot.bots.strong.standing import against_all, held_by, rivals_of, when_called
from sidepot.bots.strong.story import CALL, FOLD
from sidepot.odds.tables import Array
from sidepot.rules.sizes import nearest_legal
from sidepot.rules.state import FLOP, RIVER
from sidepot.solver.preflop.network import load_layers, outputs_of
from sidepot.strategy.runouts import runouts_of

_BETS: Final = (0.45, 0.7, 0.75)
_RAISE: Final = 0.65
_OVERBET: Final = 1.1
"""In pots."""
_COMMITS: Final = 0.6
"""A bet of more of the stack than this is made all-in."""
_ANY_HAND: Final = 0.05
"""How often a player is taken to make a move whatever the cards. It is twice that in a crowd,
which the network never saw. With less, it reads the real hands of good players worse."""
_BLOCK: Final = 39
"""Rows multiplied at once: too few for BLAS to start threads, which would cost more."""


def strategy(moment: Moment) -> dict[int, Array]:
    total = _usual_raise(moment)
    shares = sharpened(_advice(moment, total), held_by(moment))
    play = {FOLD: shares[FOLDS]} if moment.state.call else {}
    return play | {CALL: shares[CALLS]} | ({total: shares[RAISES]} if total else {})


def likelihood(moment: Moment, move: int) -> Array:
    shares = _advice(moment, move)[RAISES] if move else _advice(moment, _usual_raise(moment))[CALLS]
    shares = shares + _ANY_HAND * min(len(rivals_of(moment)), 2)
    return _as_overbet(moment, move, shares) if move else np.asarray(shares)


def _as_overbet(moment: Moment, total: int, shares: Array) -> Array:
    """The network has seen few bets above the pot, and takes them for bluffs too readily.

    So they are given no more bluffs than would leave a caller indifferent.
    """
    state, held = moment.state, held_by(moment)
    price = min(state.floor + total, at_stake(state))
    pot, more = state.pot + state.call, price - state.price
    if more <= _OVERBET * pot:
        return shares
    folding = more / (pot + more)
    for_value = np.interp(when_called(moment, max(1 - folding, 0.02)).equity, (0.4, 0.6), (0, 1))
    value, bluffs = np.maximum(shares, 0.1) * for_value, shares * (1 - for_value)
    streets_left = 0 if price == at_stake(state) else RIVER - state.street
    allowed = folding * (1 + streets_left / 2) * max(float(value @ held), 1e-5)
    return np.asarray(value + bluffs * min(1, allowed / max(float(bluffs @ held), 1e-9)))


def _usual_raise(moment: Moment) -> int:
    """The bot's one size here, as a total, or 0 where there is none."""
    state = moment.state
    stake, price = at_stake(state) - state.floor, state.price - state.floor
    if not state.min_raise_to or stake <= price:
        return 0
    wish = price + (_RAISE if state.call else _BETS[state.street - FLOP]) * (state.pot + state.call)
    return nearest_legal(state, stake if wish > _COMMITS * stake else rounded(state, wish))


@lru_cache(maxsize=32)
def _advice(moment: Moment, total: int) -> Array:
    """The chance of each kind of move, with a bet or raise to `total` on offer."""
    state, layers = moment.state, load_layers(DATA / "postflop.npz")
    seen = features(moment, total)
    output = outputs_of(layers, seen.reshape(-1, _BLOCK, seen.shape[1]))
    offered = np.array([state.call > 0, True, total > 0])
    logits = np.ascontiguousarray(output.reshape(len(seen), -1).T)
    shares = softmax(logits, offered).astype(float) * offered[:, None]

    # The network learnt from two players. A bluff must get past every rival, and not one all-in.
    bluffing = len(rivals_of(moment)) ** -1.0 * (1 if state.live == state.active else 0.3)
    if bluffing < 1:
        shares[RAISES] *= np.interp(against_all(moment).equity, (0.3, 0.55), (bluffing, 1))
    shares[FOLDS, runouts_of(moment.boards).is_unbeatable] = 0
    return np.asarray(shares / shares.sum(axis=0))
