"""Play from the flop on, for a whole range at once. Arrays are by combo.

The hands that are ahead when called bet, and so do as many bluffs as the size allows. Against a
bet, a hand goes on if its equity pays for the call, or if folding would let any two cards profit.
"""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from sidepot.bots.strong.moment import Moment
from sidepot.bots.strong.runouts import runouts_of
from sidepot.bots.strong.standing import against_all, places, rivals_of, when_called
from sidepot.odds.tables import Array
from sidepot.rules.state import FIXED_LIMIT, FLOP, RIVER, State
from sidepot.solver.preflop.features import winnable
from sidepot.solver.preflop.menu import at_stake
from sidepot.solver.preflop.tree import CALL, FOLD, raises_in


class _Street(NamedTuple):
    bet: float
    """In pots."""
    value_bet: float
    value_raise: float
    """The equity that each needs when called."""
    bluffs: float
    """How many times the river's share of bluffs. Earlier ones can improve, or bet again."""
    traps: tuple[float, float, float]
    """How often a betting hand checks instead: when last, when not, and ahead of the leader."""
    overfolds: tuple[float, float]
    """When last and when not: how much more folds than would make a hopeless bluff break even."""


_STREETS: Final = (
    _Street(0.45, 0.54, 0.62, 2.8, (0.0, 0.25, 0.95), (0.0, 0.06)),
    _Street(0.7, 0.58, 0.62, 1.9, (0.0, 0.2, 0.9), (0.0, 0.05)),
    _Street(0.75, 0.56, 0.58, 0.9, (0.0, 0.12, 0.75), (0.02, 0.02)),
)
_RAISE: Final = 0.65
_COMMITS: Final = 0.6
"""A bet of more of the stack than this is made all-in."""
_BLUR: Final = 4
"""How much less sharp than its own the bot takes the others' thresholds to be."""
_ANY_HAND: Final = 0.06
"""How often a player is taken to make a move whatever the cards."""


class _Margins(NamedTuple):
    """A holding is in each group where its margin is above 0, and surely so from 1."""

    value: Array
    bluff: Array
    often: float
    """How often those hands take the chance."""

    def share(self, blur: float = 1) -> Array:
        return self.often * np.maximum(_ramp(self.value / blur), _ramp(self.bluff / blur))


def strategy(moment: Moment) -> dict[int, Array]:
    total = _usual_raise(moment)
    raises = _raising(moment, total).share() if total else 0
    calls = _ramp(_going_on(moment)) if moment.state.call else np.ones_like(moment.ranges[0].of)
    play = {FOLD: (1 - raises) * (1 - calls)} if moment.state.call else {}
    play[CALL] = (1 - raises) * calls
    return play | {total: np.asarray(raises)} if total else play


def likelihood(moment: Moment, move: int) -> Array:
    if move != CALL:
        shares = _raising(moment, move).share(_BLUR)
    else:
        total = _usual_raise(moment)
        shares = np.ones_like(moment.ranges[0].of)
        if total:
            shares -= 0.9 * _raising(moment, total).share(_BLUR)
        if moment.state.call:
            shares *= _ramp(_going_on(moment) / _BLUR)
    return np.asarray(shares + _ANY_HAND * max(float(shares @ _held(moment)), 0.01))


def _usual_raise(moment: Moment) -> int:
    """The bot's one size here, as a total, or 0 where there is none."""
    state = moment.state
    stake, price = at_stake(state) - state.floor, state.price - state.floor
    if not state.min_raise_to or stake <= price:
        return 0
    part = _RAISE if state.call else _STREETS[state.street - FLOP].bet
    wish = price + part * (state.pot + state.call)
    if wish > _COMMITS * stake:
        wish = stake
    elif wish > 4 * state.big_blind:
        step = state.small_blind or 1
        wish = round(wish / step) * step
    return max(state.min_raise_to, min(round(wish), state.max_raise_to))


@lru_cache(maxsize=32)
def _raising(moment: Moment, total: int) -> _Margins:
    state, held, rivals = moment.state, _held(moment), rivals_of(moment)
    street, stake = _STREETS[state.street - FLOP], at_stake(state)
    price = min(state.floor + total, stake)
    risk, lift = price - state.paid[state.to_act], max(price - state.price, 0)
    is_all_in, is_last = price == stake, _is_last(state)

    # The rivals between them go on often enough that a hopeless bluff breaks even.
    going_on = 1 - (risk / (state.pot + risk)) ** (1 / len(rivals))
    called, now = when_called(moment, max(going_on, 0.02)), against_all(moment)
    needed = street.value_raise if state.call else street.value_bet
    if is_all_in:
        needed = 0.5
    elif state.limit == FIXED_LIMIT and state.call:
        needed += 0.02 * min(raises_in(moment.story), 10)
    value = (called.equity - needed) / 0.02
    is_unbeatable = runouts_of(moment.boards).is_unbeatable & (now.equity > needed)
    value = np.where(is_unbeatable, _BLUR, value)

    # Bluffs are so many that a call breaks even. Draws come first, then hands that cannot win.
    odds = lift / (state.pot + state.call + lift)
    ratio = odds * (min(street.bluffs, 1.2) if is_all_in else street.bluffs)
    ratio *= 0.75 ** raises_in(moment.story) / len(rivals)
    if state.live != state.active:
        ratio *= 0.3  # an all-in player cannot fold
    wanted = ratio * (_ramp(value) @ held) + 1e-9
    merit = called.promise - now.equity * (now.equity + 0.15)
    ahead = places((-merit).argsort(kind="stable"), held * (1 - _ramp(value)))
    bluff = np.minimum((wanted - ahead) / (0.15 * wanted), (0.5 - now.equity) / 0.02)

    if state.call:
        return _Margins(value, bluff, 1 if state.street == RIVER or is_all_in else 0.8)
    is_ahead_of_leader = moment.leader > state.to_act and state.active >> moment.leader & 1
    return _Margins(value, bluff, 1 - street.traps[0 if is_last else 1 + is_ahead_of_leader])


@lru_cache(maxsize=32)
def _going_on(moment: Moment) -> Array:
    """Each holding's margin for staying in against a bet."""
    state, held, now = moment.state, _held(moment), against_all(moment)
    pot, is_last = winnable(state), _is_last(state)
    left = (at_stake(state) - state.price) / pot
    if state.limit == FIXED_LIMIT:
        left = min(left, 2 * state.big_bet / pot)
    worth = now.equity
    if state.street < RIVER and left > 0:
        # Later bets take equity from middling hands, and pay those that end up well ahead.
        later = min(1, left) ** 0.5
        worth = worth + later * (0.5 * now.promise - (0.15 if is_last else 0.25) * worth)
    by_price = (worth - state.call / pot) / 0.05

    # Those who have yet to answer the bet share the defence, unless somebody has called it.
    answering = state.waiting.bit_count()
    folding = moment.risked ** (1 / answering)
    folding += _STREETS[state.street - FLOP].overfolds[not is_last] * (1 - folding)
    place = places(worth.argsort(kind="stable"), held)
    by_place = (2 * (_log_odds(place) - _log_odds(np.asarray(folding)))).clip(-1.2, 2.5)
    if not moment.story[-1].is_raise or state.price > state.chips[state.to_act]:
        by_place = np.minimum(by_place, 0) / 2
    return np.where(runouts_of(moment.boards).is_unbeatable, _BLUR, (by_price + by_place) / 0.3)


def _held(moment: Moment) -> Array:
    weights = moment.ranges[moment.state.to_act].of * runouts_of(moment.boards).free
    return np.asarray(weights / weights.sum())


def _is_last(state: State) -> bool:
    return state.active >> state.to_act == 1


def _ramp(margin: Array) -> Array:
    return np.minimum(np.maximum(0.5 + 0.5 * margin, 0), 1, dtype=float)


def _log_odds(chance: Array) -> Array:
    return np.asarray(np.log((chance + 1e-4) / (1.0001 - chance)))
