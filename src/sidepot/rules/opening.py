"""How a hand begins: the forced bets in their order, and the first betting round."""

from typing import Any

from sidepot.rules.betting import close_round, pass_turn, size_raises
from sidepot.rules.blinds import post_antes, post_blinds, post_bomb_pot, post_extra
from sidepot.rules.seats import most_paid
from sidepot.rules.state import FIXED_LIMIT, PREFLOP, State
from sidepot.rules.streets import open_round


def open_hand(state: State, extras: Any) -> None:
    """From the stacks to the first decision."""
    post_forced_bets(state, extras, None)
    open_betting(state)


def post_forced_bets(state: State, extras: Any, posted: Any) -> None:
    """All that goes in before the cards are dealt.

    `extras` is None, or lists the seat, kind and amount of each straddle and post.
    """
    state.live = state.active = (1 << state.seats) - 1
    if state.street == PREFLOP:  # R32: a later start has its forced bets in the pot already
        if state.ante:
            post_antes(state, posted)
        if state.bomb_pot:
            post_bomb_pot(state, posted)
        else:
            post_blinds(state, posted)
    if extras is not None:
        for seat, kind, amount in extras:
            post_extra(state, seat, kind, amount, posted)
    if state.cap:
        cap_stacks(state)
    # R30, R32: chips that no seat put in are dead money in the main pot.
    state.pot += state.given_pot
    state.dead += state.given_pot


def cap_stacks(state: State) -> None:
    """R27: only the cap of each stack plays, antes and dead money aside."""
    for seat in range(state.seats):
        state.reserve[seat] = max(0, state.chips[seat] - state.floor - state.cap)
        state.chips[seat] -= state.reserve[seat]


def open_betting(state: State) -> None:
    """The hole cards are out."""
    state.shortest_stack = state.chips[0]
    for seat in range(1, state.seats):
        if state.chips[seat] < state.shortest_stack:
            state.shortest_stack = state.chips[seat]
    if state.street > PREFLOP:  # R32
        open_round(state)
    elif state.bomb_pot:  # R28
        close_round(state)
    else:
        open_preflop(state)


def open_preflop(state: State) -> None:
    """R2, R6, R18: the last blind is the first bet, and the seat on its left opens."""
    size = state.small_bet
    if state.limit != FIXED_LIMIT:
        blind = state.price - state.floor if state.straddle_sets_raise else state.big_blind
        size = max(size, blind)
    if state.call_posted_blind:
        state.price = max(state.floor, most_paid(state, state.live))
    size_raises(state, size)
    state.bets_left -= 1
    state.waiting = state.active
    pass_turn(state, state.last_to_speak)
