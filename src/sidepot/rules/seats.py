"""Sets of seats, and what a seat has in front of it."""

from sidepot.rules.state import MAX_SEATS, State

_ROUND_THE_TABLE = [(*range(start, MAX_SEATS), *range(start)) for start in range(MAX_SEATS + 1)]


def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


def first_from(seats: int, start: int) -> int:
    """The first of `seats` clockwise from `start`, itself included. NOBODY if there is none."""
    ahead = seats >> start << start or seats
    return (ahead & -ahead).bit_length() - 1


def clockwise(seats: int, start: int) -> list[int]:
    """`seats` in their order round the table, from `start` on."""
    return [seat for seat in _ROUND_THE_TABLE[start] if seats >> seat & 1]


def turn_order(state: State) -> list[int]:
    """R2: the seats that can still bet, in the order in which this street reaches them first."""
    return clockwise(state.active, state.last_to_speak + 1)


def stack_of(state: State, seat: int) -> int:
    return state.chips[seat] - state.paid[seat] + state.won[seat] + state.reserve[seat]


def bet_of(state: State, seat: int) -> int:
    """What the seat has put in on this street."""
    return 0 if state.betting_over else max(0, state.paid[seat] - state.floor)


def most_paid(state: State, seats: int) -> int:
    most = 0
    for seat in range(state.seats):
        if seats >> seat & 1 and state.paid[seat] > most:
            most = state.paid[seat]
    return most
