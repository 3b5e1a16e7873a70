"""A decision after the flop, with each holding, as the numbers that the network reads."""

from math import log

import numpy as np

from sidepot.bots.strong.menu import at_stake
from sidepot.bots.strong.moment import Moment
from sidepot.bots.strong.preflop_features import winnable
from sidepot.bots.strong.standing import against_all, held_by, places, rivals_of, when_called
from sidepot.bots.strong.story import raises_in
from sidepot.odds.tables import Array
from sidepot.rules.state import FIXED_LIMIT, FLOP, RIVER, TURN
from sidepot.strategy.runouts import runouts_of


def features(moment: Moment, total: int) -> Array:
    """A row for each combo. `total` is that of the bet or raise on offer, or 0."""
    state, runouts, held = moment.state, runouts_of(moment.boards), held_by(moment)
    seat, stake, pot = state.to_act, at_stake(state), winnable(state)
    price = min(state.floor + total, stake)
    risk = max(price - state.paid[seat], 0) if total else 0
    left = max(stake - state.price, 0)
    if state.limit == FIXED_LIMIT:
        left = min(left, (2 + RIVER - state.street) * state.big_bet)

    # Between them, those who face a bet go on so often that a hopeless bluff breaks even.
    going_on = 1 - (risk / (state.pot + risk)) ** (1 / len(rivals_of(moment)))
    folding = moment.risked ** (1 / state.waiting.bit_count()) if state.call else 0
    now = against_all(moment)
    called = when_called(moment, max(going_on, 0.02)) if total else now
    odds, place = state.call / pot, places(now.equity.argsort(kind="stable"), held)
    as_bluff = called.promise - now.equity * (now.equity + 0.15)
    by_holding = (
        _log_odds(now.equity),
        4 * now.equity - 2,
        4 * now.promise,
        10 * (now.promise - now.equity**3),
        _log_odds(called.equity),
        4 * called.equity - 2,
        10 * (called.promise - called.equity**3),
        20 * now.blocking.clip(-0.15, 0.15),
        20 * called.blocking.clip(-0.15, 0.15),
        _log_odds(place),
        4 * place - 2,
        _log_odds(places(as_bluff.argsort(kind="stable"), held)),
        _log_odds(runouts.power),
        10 * (runouts.power - runouts.equity),
        runouts.pairs_board,
        (10 * (now.equity - odds)).clip(-2, 2) * bool(state.call),
        (5 * (place - folding)).clip(-2, 2) * bool(state.call),
    )
    is_leader_in = moment.leader >= 0 and state.active >> moment.leader & 1
    common = (
        *(state.street == street for street in (FLOP, TURN, RIVER)),
        state.active >> seat == 1,
        moment.leader == seat,
        is_leader_in and moment.leader != seat,
        state.call > 0,
        raises_in(moment.story) > 1,
        raises_in(moment.story) > 2,
        5 * odds,
        log(1 + min(left / pot, 25)),
        not left,
        total > 0,
        2 * log(1 + min(max(price - state.price, 0) / pot, 4)),
        total > 0 and price == stake,
        state.limit == FIXED_LIMIT,
        8 * (now.equity @ held - 0.5),
        8 * (now.equity**6 @ held),
    )
    found = np.empty((len(by_holding) + len(common), len(held)), np.float32)
    found[: len(by_holding)] = by_holding
    found[len(by_holding) :] = np.array(common, np.float32)[:, None]
    return found.T


def _log_odds(chance: Array) -> Array:
    chance = chance.astype(np.float32)
    return np.asarray(0.5 * np.log((chance + 0.004) / (1.004 - chance)))
