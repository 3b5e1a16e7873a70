"""From the flop on: the actions that `strong` chooses among, and what its network reads."""

from functools import lru_cache, reduce
from math import log
from typing import Any, Final, NamedTuple

import numpy as np

from sidepot.bots.strong.belief_state import BeliefState, Features, Weights
from sidepot.bots.strong.network import log_odds
from sidepot.cards import DECK
from sidepot.game.action import Action
from sidepot.odds.tables import CARDS, Array
from sidepot.rules.sizes import nearest_legal, pot_sized, price_to_stay
from sidepot.rules.state import FIXED_LIMIT, FLOP, RIVER, TURN, State
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.stacks import can_raise, committing, most_in_play
from sidepot.strategy.runouts import Runouts, runouts_of
from sidepot.strategy.strength import part_above

BETS: Final = {FLOP: (0.33, 0.8), TURN: (0.4, 0.95), RIVER: (0.4, 1.1)}
RAISE: Final = 0.7
"""In pots."""
LARGEST_SHOVE: Final = 5
"""In pots: a raise on the river between two players may be all-in up to this."""
_EQUITIES: Final = np.array([0.1, 0.3, 0.5, 0.7, 0.85, 0.95], np.float32)
_HIGH, _LOW = np.ascontiguousarray(CARDS.T)


class _Against(NamedTuple):
    """How each combo stands against one range."""

    wins: Array
    """By runout and combo."""
    blocking: Array
    """The equity that comes from holding cards that the rival then cannot."""
    when_called: Array
    """The equity against the best third of the range."""
    blocked: Array
    """How much more than usual it blocks of the best tenth, the best third and the worst third."""


def actions_at(belief: BeliefState) -> tuple[Action, ...]:
    state = belief.state
    stake, totals = most_in_play(state), set()
    if can_raise(state):
        parts = (RAISE,) if state.call else BETS[state.street]
        wishes = [_rounded(state, pot_sized(state, part)) for part in parts]
        is_last = state.street == RIVER and len(belief.rivals) == 1
        if state.call and is_last and stake < LARGEST_SHOVE * state.pot:
            wishes.append(stake)
        totals = {nearest_legal(state, wish) for wish in committing(wishes, state)}
    return (*[FOLD] * (state.call > 0), CHECK_OR_CALL, *map(Action.raise_to, sorted(totals)))


def _rounded(state: State, total: int) -> int:
    """As people bet: in whole small blinds, once the total is large."""
    step = state.small_blind if total > 4 * state.big_blind and state.small_blind else 1
    return round(total / step) * step


@lru_cache(maxsize=16)
def features(belief: BeliefState) -> Features:
    state, runouts, rivals = belief.state, runouts_of(belief.boards), belief.rivals
    seat, pot, held = state.to_act, belief.pot, belief.chances(state.to_act)
    theirs = [_against(runouts, belief.ranges[rival]) for rival in rivals]
    wins = reduce(np.multiply, [each.wins for each in theirs])
    unblocked, squares = runouts.mean(wins), wins * wins
    # The higher powers count only the runouts that leave a hand well ahead, as a draw's do.
    fourths = squares * squares
    second, fourth = runouts.mean(squares) ** 0.5, runouts.mean(fourths) ** 0.25
    nuts = runouts.mean(np.square(fourths * fourths))
    blocking = sum(each.blocking for each in theirs) * unblocked ** (1 - 1 / len(rivals))
    equity = (unblocked + blocking).clip(0, 1).astype(np.float32)
    called = reduce(np.minimum, [each.when_called for each in theirs])
    merit = equity + fourth - unblocked
    place, odds = part_above(equity, held), state.call / pot
    going_on = (1 - 2 * odds) / (1 - odds) if odds < 0.5 else 0
    by_hand = (
        log_odds(equity),
        4 * equity - 2,
        4 * equity ** (1 / len(rivals)) - 2,
        15 * (second - unblocked),
        8 * (fourth - unblocked),
        log_odds(nuts) + 1.5,
        log_odds(called),
        4 * called - 2,
        25 * blocking.clip(-0.12, 0.12),
        *np.mean([each.blocked for each in theirs], axis=0),
        log_odds(place),
        4 * place - 2,
        log_odds(part_above(merit, held)),
        log_odds(runouts.power),
        10 * (runouts.power - runouts.equity),
        runouts.pairs_board,
        (10 * (equity - odds)).clip(-2, 2) * bool(state.call),
        np.log((place + 0.01) / (going_on + 0.01)).clip(-2, 2) * bool(state.call),
    )
    left = max(most_in_play(state) - price_to_stay(state), 0)
    if state.limit == FIXED_LIMIT:
        left = min(left, (2 + RIVER - state.street) * state.big_bet)
    common: list[Any] = [
        *(state.street == street for street in (FLOP, TURN, RIVER)),
        state.limit == FIXED_LIMIT,
        state.active >> seat == 1,
        min((state.active >> seat).bit_count() - 1, 4) / 2,
        len(rivals) > 1,
        min(len(rivals) - 1, 4) / 2,
        min(state.waiting.bit_count() - 1, 4) / 2,
        state.live != state.active,
        state.call > 0,
        belief.raises > 1,
        belief.raises > 2,
        any(each.seat == seat for each in belief.history),
        5 * odds,
        log(going_on + 0.02) / 2,
        log(1 + min(left / pot, 40)) - 1,
        not left,
        8 * (equity @ held - 1 / (1 + len(rivals))),
        *(np.sqrt((equity > _EQUITIES[:, None]) @ held) * 4 - 2),
        20 * ((second - unblocked) @ held),
        5 * (runouts.power @ held - 0.6),
        5 * (runouts.equity @ runouts.free - unblocked @ runouts.free) / runouts.free.sum(),
    ]
    return Features(np.array(by_hand, np.float32).T, common, merit)


@lru_cache(maxsize=16)
def _against(runouts: Runouts, weights: Weights) -> _Against:
    held = weights.of * runouts.free
    above = part_above(runouts.power, held)
    within = np.array([10 * (0.1 - above), 5 * (1 / 3 - above), 5 * (above - 2 / 3)])
    parts, blocked = held * (0.5 + within).clip(1e-4, 1), []
    for part in parts:
        cards = np.bincount(_HIGH, part, len(DECK)) + np.bincount(_LOW, part, len(DECK))
        blocked.append(((cards[_HIGH] + cards[_LOW] - part) / part.sum()).clip(0, 0.4) * 10 - 0.8)
    when_called = runouts.mean(runouts.beaten(parts[1]))
    return _Against(runouts.beaten(held), runouts.blocking(held), when_called, np.array(blocked))
