"""From one street to the next, on one board or on several."""

from sidepot.rules.betting import pass_turn, size_raises
from sidepot.rules.state import BETTING, DEALING, NOBODY, RIVER, SHOWDOWN, TURN, State


def open_street(state: State) -> None:
    """The next street's cards are out."""
    state.street += 1
    state.aggressor = NOBODY
    if not state.betting_over:
        open_round(state)
    elif state.street == RIVER:
        if state.run + 1 < state.runs:
            # R26: the missing cards are dealt again.
            state.run += 1
            state.street = state.last_street_bet
        else:
            state.phase = SHOWDOWN


def open_round(state: State) -> None:
    """R2: from the flop on, the first seat left of the button opens."""
    state.phase = BETTING
    state.missing_blinds = state.acted = 0
    size_raises(state, state.small_bet if state.street < TURN else state.big_bet)
    state.waiting = state.active
    state.last_to_speak = state.seats - 1
    pass_turn(state, state.last_to_speak)


def consent(state: State, seat: int, runs: int) -> None:
    """R26: the board is run as many times as every live player agrees to."""
    state.runs = min(state.runs, runs)
    state.waiting &= ~(1 << seat)
    if state.runs == 1 or not state.waiting:
        state.phase = DEALING


def lay_boards(state: State, boards: int) -> None:
    """R29: play for several boards from the flop on. They are not run again."""
    state.boards = state.runs = boards
    state.max_runs = 1


def next_board(state: State) -> bool:
    """R29: one board has its cards for this street. True if another is still owed them."""
    if state.run + 1 < state.boards:
        state.run += 1
        return True
    if state.street < TURN:
        state.run = 0
    return False
