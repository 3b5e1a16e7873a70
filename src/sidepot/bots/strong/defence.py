"""A limit on folding, so that a bet with any two cards does not pay. Arrays are by combo.

The networks answer the ranges that they are shown. A rival who bets outside the range that the
betting tells, or who waits until a line has no good hands left in it, would be given the pot.
"""

from typing import Final

import numpy as np

from sidepot.bots.strong import preflop
from sidepot.bots.strong.moment import Moment
from sidepot.bots.strong.preflop_features import winnable
from sidepot.bots.strong.standing import against_all, places
from sidepot.bots.strong.story import CALL, FOLD
from sidepot.odds.tables import CELLS, Array
from sidepot.rules.state import PREFLOP
from sidepot.solver.preflop.matchups import SHARES, matchups
from sidepot.strategy.runouts import runouts_of

_CONCEDED: Final = (0.25, 0.25, 0.1, 0.1)
"""By street: the part of the pot that a hopeless bluff may gain with a small bet, as it does from
a solver whose range is the weaker. A large bet gains less."""


def defended(play: dict[int, Array], moment: Moment, own: Array) -> dict[int, Array]:
    """`play`, in which the best of the hands that fold call, if too much of `own` would fold."""
    if FOLD not in play or not _must_defend(moment):
        return play
    conceded = _CONCEDED[moment.state.street] * (1 - moment.risked) ** 2
    most = (moment.risked + conceded) ** (1 / moment.faced)
    if moment.state.street != PREFLOP:
        own = own * runouts_of(moment.boards).free
    folding = play[FOLD] * own / own.sum()
    if folding.sum() <= most:
        return play
    merit, against_any = _merits(moment)
    order = merit.argsort(kind="stable")
    calls = np.interp(places(order, folding), (most - 0.002, most + 0.002), (0, 1))
    calls *= play[FOLD] * (against_any > moment.state.call / winnable(moment.state))
    return play | {FOLD: play[FOLD] - calls, CALL: play[CALL] + calls}


def _must_defend(moment: Moment) -> bool:
    """Nobody else has stayed in, and before the flop the task was nobody else's."""
    state = moment.state
    is_unanswered = bool(moment.faced) and state.live.bit_count() == state.waiting.bit_count() + 1
    return is_unanswered and (state.street != PREFLOP or moment.faced == 1)


def _merits(moment: Moment) -> tuple[Array, Array]:
    """How good a call is, and the equity against any two cards."""
    if moment.state.street == PREFLOP:
        return preflop.values(moment)[CALL], (matchups().equity @ SHARES)[CELLS]
    now = against_all(moment)
    return now.equity + now.promise, runouts_of(moment.boards).equity
