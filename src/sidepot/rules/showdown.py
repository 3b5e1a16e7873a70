"""R20: who shows when, and what mucking gives up."""

from sidepot.rules.pots import best_hands
from sidepot.rules.seats import clockwise, first_from, several
from sidepot.rules.state import MAX_SEATS, NOBODY, SHOWDOWN, State


def must_show(state: State) -> bool:
    """Once a player is all-in and the betting is over, every live hand is turned up."""
    return bool(state.all_in_face_up and state.betting_over and state.live != state.active)


def is_contested(state: State) -> bool:
    """The last hand that is neither folded nor mucked wins unshown."""
    return several(state.live & ~state.mucked)


def showing_order(state: State) -> list[int]:
    """The seats that are now to show or muck, in their turn."""
    is_forced = must_show(state)
    if not is_contested(state) or not (is_forced or state.phase == SHOWDOWN):
        return []
    hidden = state.live & ~state.mucked & ~state.shown
    order = clockwise(hidden, 0 if state.aggressor == NOBODY else state.aggressor)
    if state.pots > 1 and not is_forced:
        # Those who play for a side pot show before those who are all-in for less.
        side_pots = [seats for seats in state.eligible[1 : state.pots] if several(seats)]
        order.sort(key=lambda seat: -sum(seats >> seat & 1 for seats in side_pots))
    return order


def show(state: State, seat: int) -> None:
    state.shown |= 1 << seat


def muck(state: State, seat: int) -> None:
    """Give up every pot, but for one that all its other players have already given up."""
    state.mucked |= 1 << seat
    for pot in range(state.pots):
        if several(state.claimants[pot]):
            state.claimants[pot] &= ~(1 << seat)


def is_beaten(state: State, seat: int) -> bool:
    """Whether the hands shown so far beat this one in every pot that it could lose by mucking."""
    bit = 1 << seat
    for pot in range(state.pots):
        claimants = state.claimants[pot]
        if claimants & bit and several(claimants):
            for run in range(state.runs):
                if best_hands(state, claimants & (state.shown | bit), run) & bit:
                    return False
    return True


def is_undecided(state: State) -> bool:
    """Whether some pot is contested by unknown hands alone. A known hand beats an unknown one."""
    for run in range(state.runs):
        for pot in range(state.pots):
            winners = best_hands(state, state.claimants[pot], run)
            if several(winners) and not state.rank[run * MAX_SEATS + first_from(winners, 0)]:
                return True
    return False
