"""A limit on folding, so that a bet with any two cards does not pay. Arrays are by combo.

The networks answer the ranges that they are shown. A rival who bets outside the range that the
betting tells, or who waits until a line has no good hands left in it, would be given the pot.
"""

from typing import Final

import numpy as np

from sidepot.bots.strong import postflop, preflop
from sidepot.bots.strong.belief_state import BeliefState
from sidepot.game.action import Action
from sidepot.odds.tables import CELLS, Array, free_of
from sidepot.rules.state import PREFLOP
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.preflop.matchups import SHARES, matchups
from sidepot.strategy.runouts import runouts_of
from sidepot.strategy.strength import part_above

_CONCEDED: Final = (0.25, 0.25, 0.1, 0.1)
"""By street: the part of the pot that a hopeless bluff may gain with a small bet, as it does from
a solver whose range is the weaker. A large bet gains less."""


def defended(play: dict[Action, Array], belief: BeliefState, own: Array) -> dict[Action, Array]:
    """`play`, in which the best of the hands that fold call, if too much of `own` would fold."""
    if FOLD not in play or not _must_defend(belief):
        return play
    conceded = _CONCEDED[belief.state.street] * (1 - belief.risked) ** 2
    most = (belief.risked + conceded) ** (1 / belief.faced)
    own = own * free_of(belief.boards)
    folding = play[FOLD] * own / own.sum()
    if folding.sum() <= most:
        return play
    merit, against_any = _merits(belief)
    below = (1 - part_above(merit, folding)) * folding.sum()
    calls = np.interp(below, (most - 0.002, most + 0.002), (0, 1))
    calls *= play[FOLD] * (against_any > belief.state.call / belief.pot)
    return play | {FOLD: play[FOLD] - calls, CHECK_OR_CALL: play[CHECK_OR_CALL] + calls}


def _must_defend(belief: BeliefState) -> bool:
    """Whether nobody has called the bet. Before the flop, only if this seat alone faced it."""
    state = belief.state
    is_unanswered = belief.raises > 0 and state.live.bit_count() == state.waiting.bit_count() + 1
    return is_unanswered and (state.street != PREFLOP or belief.faced == 1)


def _merits(belief: BeliefState) -> tuple[Array, Array]:
    """How good a call is, and the equity against any two cards."""
    if belief.state.street == PREFLOP:
        return preflop.features(belief).merit[CELLS], (matchups().equity @ SHARES)[CELLS]
    return postflop.features(belief).merit, runouts_of(belief.boards).equity
