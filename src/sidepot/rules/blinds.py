"""Forced bets: antes, blinds, straddles and posts.

`posted` is None, or a list that gets the seat, kind, amount and all-in of each one in its turn.
"""

from typing import Any

from sidepot.rules.seats import bet_of
from sidepot.rules.state import NOBODY, State

ANTE, SMALL_BLIND, BIG_BLIND, BIG_BLIND_ANTE, STRADDLE, LIVE_POST, DEAD_POST, BOMB_POT = range(8)


def blind_seats(seats: int, dead_small_blind: int, reverse_blinds: int = 0) -> tuple[int, int]:
    """R2, R3, R22: the seats of the small and the big blind. Heads-up the button is the small."""
    if dead_small_blind:
        return NOBODY, 0
    return (1, 0) if seats == 2 and not reverse_blinds else (0, 1)


def straddle_size(big_blind: int, number: int) -> int:
    """R18: the first straddle is twice the big blind, and each further one doubles again."""
    return big_blind << number


def post_antes(state: State, posted: Any) -> None:
    """R16: trimmed antes are matched like a street of their own; others are dead money."""
    for seat in range(state.seats):
        if state.trim_antes:
            post_live(state, seat, ANTE, state.ante, posted)
        else:
            post_dead(state, seat, ANTE, state.ante, posted)
    if state.trim_antes:
        state.floor = state.ante


def post_blinds(state: State, posted: Any) -> None:
    """R2, R9, R17: the two blinds, and the big blind's ante."""
    small_seat, big_seat = blind_seats(state.seats, state.dead_small_blind, state.reverse_blinds)
    small = 0
    if small_seat != NOBODY:
        small = post_live(state, small_seat, SMALL_BLIND, state.small_blind, posted)

    # R17: a short big blind posts the blind first, unless the house says otherwise.
    if state.big_blind_ante and state.ante_first:
        post_dead(state, big_seat, BIG_BLIND_ANTE, state.big_blind_ante, posted)
    big = post_live(state, big_seat, BIG_BLIND, state.big_blind, posted)
    if state.big_blind_ante and not state.ante_first:
        post_dead(state, big_seat, BIG_BLIND_ANTE, state.big_blind_ante, posted)

    # R9: a short blind does not lower the price.
    state.price = state.floor + state.big_blind
    state.missing_blinds = state.small_blind - small + state.big_blind - big
    state.last_to_speak = big_seat


def post_bomb_pot(state: State, posted: Any) -> None:
    """R28: everyone puts in the same amount, and nobody posts a blind."""
    for seat in range(state.seats):
        post_live(state, seat, BOMB_POT, state.bomb_pot, posted)
    state.price = state.floor + state.bomb_pot


def post_extra(state: State, seat: int, kind: int, amount: int, posted: Any) -> None:
    """R18, R23: a straddle, or what a player posts to come in."""
    if kind == DEAD_POST:
        post_dead(state, seat, kind, amount, posted)
        return
    # A blind that the seat has already posted counts toward the amount.
    post_live(state, seat, kind, amount - bet_of(state, seat), posted)
    if kind == STRADDLE:  # it takes the place of the big blind
        state.price = state.floor + amount
        state.missing_blinds += amount - bet_of(state, seat)
        state.last_to_speak = seat


def post_live(state: State, seat: int, kind: int, amount: int, posted: Any) -> int:
    """R4, R9, R23: post a bet, or as much of it as the stack covers. Posting is not acting."""
    stack = state.chips[seat] - state.paid[seat]
    if amount >= stack:
        amount = stack
        state.active &= ~(1 << seat)
    state.paid[seat] += amount
    state.pot += amount
    if posted is not None:
        posted.append((seat, kind, amount, amount == stack))
    return amount


def post_dead(state: State, seat: int, kind: int, amount: int, posted: Any) -> None:
    """R17, R23: post dead money, which nobody matches and any live hand can win."""
    amount = post_live(state, seat, kind, amount, posted)
    state.paid[seat] -= amount
    state.chips[seat] -= amount
    state.dead += amount
