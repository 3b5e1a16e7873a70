"""The dealer's part of a compiled hand: telling the rulebook how the hands rank."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import CARD_BITS
from sidepot.compiled.jit import jitable
from sidepot.compiled.ranking import value_of_seven
from sidepot.game.layout import BOARD, BOARD_SIZES, HOLE_CARDS
from sidepot.rules.state import MAX_SEATS, State

DECK_BITS: Final = np.array(CARD_BITS, np.int64)
"""The deck, with each card as its bit in a set of cards."""

_BOARD_SIZES: Final = np.array(BOARD_SIZES)


@jitable
def cards_dealt(state: State) -> int:
    """How much of a deck a hand can use. It holds the boards, then each seat's two cards.

    Burning a card of a shuffled deck changes nothing, so none is burned.
    """
    return BOARD * state.max_runs + HOLE_CARDS * state.seats


@jitable
def rank_live_hands(state: State, deck: NDArray[np.int64]) -> None:
    for run in range(state.runs):
        # R26: a further board keeps the cards that were out when the betting ended.
        shared = _BOARD_SIZES[state.last_street_bet]
        board = 0
        for place in range(BOARD):
            board |= deck[place if place < shared else BOARD * run + place]
        seats = state.live
        while seats:
            seat = seats.bit_length() - 1
            seats ^= 1 << seat
            first = BOARD * state.max_runs + HOLE_CARDS * seat
            held = board | deck[first] | deck[first + 1]
            state.rank[run * MAX_SEATS + seat] = value_of_seven(held)
