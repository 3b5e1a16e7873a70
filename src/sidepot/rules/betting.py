"""The betting rounds: whose turn it is, what that seat may do, and when the round ends."""

from sidepot.rules.pots import close_pots, return_uncalled
from sidepot.rules.seats import most_paid, several
from sidepot.rules.state import (
    ABOVE_POT,
    ABOVE_STACK,
    BELOW_MINIMUM,
    CAPPED,
    CONSENT,
    DEALING,
    FIXED_LIMIT,
    FIXED_SIZE,
    NO_LIMIT,
    NOBODY,
    NOBODY_TO_RAISE,
    NOT_REOPENED,
    PAYOUT,
    POT_LIMIT,
    RIVER,
    SHOWDOWN,
    TOO_FEW_CHIPS,
    UNDER_HALF_BET,
    State,
)


def fold(state: State) -> None:
    """R5: the hand is dead, and its chips stay in the pot. The last one left wins."""
    seat = state.to_act
    bit = 1 << seat
    state.live ^= bit
    state.active ^= bit
    state.waiting ^= bit
    if several(state.live):
        pass_turn(state, seat)
    else:
        close_round(state)


def check_or_call(state: State) -> None:
    """R5: pay what `pass_turn` asked, which may be nothing, or the whole stack."""
    seat = state.to_act
    bit = 1 << seat
    if state.call > 0:
        state.pot += state.call
        state.paid[seat] = paid = state.paid[seat] + state.call
        if paid == state.chips[seat]:
            state.active ^= bit
    state.waiting ^= bit
    pass_turn(state, seat)


def raise_to(state: State, amount: int) -> None:
    """R6, R7, R12: bet or raise to `amount` for this street. The others must answer it."""
    seat = state.to_act
    bit = 1 << seat
    total = state.floor + amount
    if state.limit == FIXED_LIMIT:
        # R12: half a bet above the last full wager counts as a full one.
        if total - (state.next_raise - state.full_raise) >= state.reopening:
            state.next_raise = total + state.full_raise
            state.bets_left -= 1
    else:
        # R6, R7: a short all-in lifts the price, but not the size of a full raise.
        if total > state.next_raise:
            state.full_raise = state.reopening = total - state.price
        state.next_raise = total + state.full_raise
    state.pot += total - state.paid[seat]
    state.paid[seat] = state.price = total
    state.acted |= state.active & ~state.waiting | bit
    state.waiting = state.active ^ bit
    if total == state.chips[seat]:
        state.active ^= bit
    state.aggressor = seat
    pass_turn(state, seat)


def pass_turn(state: State, after: int) -> None:
    """R2: give the turn to the first seat past `after` that is to speak, with what it may do."""
    waiting = state.waiting
    if waiting == 0:
        close_round(state)
        return
    # Look clockwise from the last speaker to the button. If nobody waits there, go on round.
    up_to_the_button = waiting & -2 << after
    in_line = up_to_the_button or waiting
    state.to_act = seat = (in_line & -in_line).bit_length() - 1  # the first in line

    # R5, R6: it may call the price, or raise, from a full raise up to its whole stack.
    state.call = state.price - state.paid[seat]
    state.can_fold = state.open_fold or state.call > 0
    state.min_raise_to = state.next_raise - state.floor
    state.max_raise_to = state.chips[seat] - state.floor
    if state.next_raise > state.shortest_stack or state.limit != NO_LIMIT:
        narrow_offer(state, seat)


def narrow_offer(state: State, seat: int) -> None:
    """What a betting limit, or a stack that cannot cover a full raise, takes from the offer."""
    bit = 1 << seat
    paid = state.paid[seat]
    chips = state.chips[seat]
    price = owed = state.price
    rivals = state.active ^ bit  # the others who still have chips

    # R9, R13: the only player with chips owes no more than an opponent has in.
    if not rivals:
        owed = most_paid(state, state.live ^ bit)
        if owed <= paid:
            close_round(state)
            return

    # R5: a short stack calls for less.
    state.call = (owed if owed < chips else chips) - paid

    # R13: a raise needs an opponent who can go above the price. Going back from the button,
    # strike out those who cannot, until one is found who can.
    while rivals:
        rival = rivals.bit_length() - 1
        if state.chips[rival] > price:
            break
        rivals ^= 1 << rival

    if chips <= price:
        bar_raise(state, TOO_FEW_CHIPS)
    elif not rivals and not state.uncallable_raise:
        bar_raise(state, NOBODY_TO_RAISE)
    elif not state.bets_left:  # R11
        bar_raise(state, CAPPED)
    elif state.acted & bit and price - paid < state.reopening:
        # R7, R8, R12: the seat has spoken, and too little has been added since.
        bar_raise(state, UNDER_HALF_BET if state.limit == FIXED_LIMIT else NOT_REOPENED)
    elif chips < state.next_raise:  # R6: less than a full raise is allowed only all-in
        state.min_raise_to = state.max_raise_to
    elif state.limit == POT_LIMIT:  # R10
        most = max(state.next_raise, min(pot_raise(state, seat), chips))
        state.max_raise_to = most - state.floor
    elif state.limit == FIXED_LIMIT:  # R11
        state.max_raise_to = state.min_raise_to


def reopen_betting(state: State) -> None:
    """Waive R7 for the seat to act: it is offered what it would be had it not spoken."""
    seat = state.to_act
    state.acted &= ~(1 << seat)
    state.min_raise_to = state.next_raise - state.floor
    state.max_raise_to = state.chips[seat] - state.floor
    narrow_offer(state, seat)


def bar_raise(state: State, reason: int) -> None:
    state.min_raise_to = state.max_raise_to = 0
    state.raise_bar = reason


def raise_fault(state: State, amount: int) -> tuple[int, int, int]:
    """Why a raise to `amount` is not on offer: a code, the amount at fault and the limit missed."""
    seat, bar = state.to_act, state.raise_bar
    if not state.min_raise_to:
        if bar == CAPPED:
            return bar, amount, state.max_bets
        return bar, state.price - state.paid[seat], state.full_raise
    if amount > state.chips[seat] - state.floor:
        return ABOVE_STACK, amount, state.chips[seat] - state.floor
    if state.limit == FIXED_LIMIT:
        return FIXED_SIZE, amount, state.min_raise_to
    if amount < state.min_raise_to:
        return BELOW_MINIMUM, amount, state.min_raise_to
    return ABOVE_POT, amount, state.max_raise_to


def pot_raise(state: State, seat: int) -> int:
    """R10: the price plus the whole pot after calling. Pre-flop, blinds count in full."""
    return state.price + state.pot + state.missing_blinds + state.price - state.paid[seat]


def size_raises(state: State, size: int) -> None:
    """R6, R11, R12: the size of a raise as a round opens, and the cap."""
    state.full_raise = state.reopening = size
    state.next_raise = state.price + size
    state.bets_left = -1
    if state.limit == FIXED_LIMIT:
        state.reopening = (size + 1) // 2
        if state.seats > 2 or not state.uncap_heads_up:
            state.bets_left = state.max_bets


def close_round(state: State) -> None:
    """R2, R13: deal on while two players can still bet."""
    state.to_act = NOBODY
    state.call = state.can_fold = state.min_raise_to = state.max_raise_to = 0
    state.floor = state.price
    if state.street < RIVER and several(state.active):
        state.phase = DEALING
    else:
        end_betting(state)


def end_betting(state: State) -> None:
    """R13, R14, R26: no more chips can go in."""
    state.betting_over = 1
    state.last_street_bet = state.street
    if not several(state.active):  # two who can still bet have matched each other
        return_uncalled(state)
    close_pots(state)
    if not several(state.live):
        state.phase = PAYOUT
    elif state.street == RIVER:
        state.phase = SHOWDOWN
    elif state.max_runs > 1:
        state.phase = CONSENT
        state.runs = state.max_runs
        state.waiting = state.live
    else:
        state.phase = DEALING
