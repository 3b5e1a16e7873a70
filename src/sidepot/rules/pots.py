"""Pots: uncalled bets, side pots and the payout."""

from sidepot.rules.rake import take_rake
from sidepot.rules.seats import most_paid, several
from sidepot.rules.state import MAX_SEATS, NOBODY, PAYOUT, State


def return_uncalled(state: State) -> None:
    """R14: the part of a bet that nobody matched goes back."""
    owner = most = matched = 0
    for seat in range(state.seats):
        paid = state.paid[seat]
        if paid > most:
            owner, most, matched = seat, paid, most
        elif paid > matched:
            matched = paid
    if most > matched:
        state.uncalled = most - matched
        state.uncalled_seat = owner
        state.paid[owner] = matched
        state.pot -= state.uncalled


def close_pots(state: State) -> None:
    """R15: divide the chips in the middle into the pots that will be played for."""
    if state.live == state.active:
        # Nobody is all-in, and a fold never creates a pot.
        state.pots = 1
        state.amount[0] = state.pot
        state.eligible[0] = state.claimants[0] = state.live
    else:
        gathered = gather_pots(state, most_paid(state, state.live))
        # Folded blinds and posts can exceed every live total. They go to the last pot.
        state.amount[state.pots - 1] += state.pot - gathered


def gather_pots(state: State, top: int) -> int:
    """R15, R17: build pots from wagers up to `top`. Returns the chips that they hold.

    Each all-in total among the live hands closes a pot. Dead money is in the main pot.
    """
    state.pots = gathered = 0
    seats = state.live
    level = -1
    while level < top and seats:
        all_in = seats & ~state.active
        level = top
        for seat in range(state.seats):
            if all_in >> seat & 1 and state.paid[seat] < level:
                level = state.paid[seat]
        total = state.dead
        state.eligible[state.pots] = state.claimants[state.pots] = seats
        for seat in range(state.seats):
            total += min(state.paid[seat], level)
            if all_in >> seat & 1 and state.paid[seat] == level:
                seats ^= 1 << seat
        state.amount[state.pots] = total - gathered
        state.pots += 1
        gathered = total
    return gathered


def share(amount: int, parts: int, place: int) -> int:
    """R21, R26: an equal part of `amount`. Leftover chips go one each to the first places."""
    if parts == 1:
        return amount
    return amount // parts + (1 if place < amount % parts else 0)


def runs_of(state: State, pot: int) -> int:
    """R26, R29: how many boards a pot is divided between. One that nobody contests stays whole."""
    return state.runs if several(state.eligible[pot]) else 1


def run_share(state: State, pot: int, run: int) -> int:
    """R25, R26: what one board plays for in a pot, after the rake."""
    return share(state.amount[pot] - state.rake[pot], runs_of(state, pot), run)


def best_hands(state: State, seats: int, run: int) -> int:
    """R19: those of `seats` whose hands rank highest on one board."""
    best = -1
    winners = 0
    while seats:
        bit = seats & -seats  # the first of them
        seats ^= bit
        rank = state.rank[run * MAX_SEATS + bit.bit_length() - 1]
        if rank > best:
            best, winners = rank, bit
        elif rank == best:
            winners |= bit
    return winners


def pay_pots(state: State) -> None:
    """R21: each pot is divided separately, with odd chips clockwise from the button's left."""
    if state.rake_rate:
        take_rake(state)
    for pot in range(state.pots):
        for run in range(runs_of(state, pot)):
            amount = run_share(state, pot, run)
            winners = best_hands(state, state.claimants[pot], run)
            state.winners[run * MAX_SEATS + pot] = winners
            parts = winners.bit_count()
            for place in range(parts):
                bit = winners & -winners
                winners ^= bit
                state.won[bit.bit_length() - 1] += share(amount, parts, place)


def void_hand(state: State) -> None:
    """R33: end a hand in which nothing was posted, so that every chip is where it began."""
    state.live = state.active = (1 << state.seats) - 1
    state.betting_over = 1
    state.to_act = NOBODY
    state.phase = PAYOUT
