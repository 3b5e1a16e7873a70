"""Random deals that fit what is known of each seat's cards, and the showdowns that they bring."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import CARD_BITS
from sidepot.compiled.chance import CERTAIN, roll, stream_for
from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.ranking import value_of_seven
from sidepot.game.layout import BOARD
from sidepot.odds.combos import COMBO_BITS

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

HOLDINGS: Final = np.array(COMBO_BITS, np.int64)
_CARDS: Final = np.array(CARD_BITS, np.int64)


@kernel
def draw(ranges: Floats, board: int, size: int, count: int, seed: int) -> tuple[Integers, Integers]:
    """`count` deals: each seat's combo, and the board filled up to `size` cards.

    `ranges` has each seat's weights for the 1,326 combos, and `board` is a set of cards. Some
    deal must be possible.
    """
    seats = len(ranges)
    combos, totals = np.empty((seats, len(HOLDINGS)), np.int64), np.empty((seats, len(HOLDINGS)))
    lengths = np.zeros(seats, np.int64)
    for seat in range(seats):
        total = 0.0
        for combo in range(len(HOLDINGS)):
            if ranges[seat, combo] > 0 and not HOLDINGS[combo] & board:
                total += ranges[seat, combo]
                combos[seat, lengths[seat]], totals[seat, lengths[seat]] = combo, total
                lengths[seat] += 1
    held, boards = np.empty((count, seats), np.int64), np.empty(count, np.int64)
    stream = stream_for(seed, 0)
    for deal in range(count):
        seat, used = 0, board
        while seat < seats:
            stream, number = roll(stream)
            combo = combos[seat, _place_of(totals[seat], lengths[seat], number / CERTAIN)]
            held[deal, seat] = combo
            # After a clash all seats draw again. Drawing only the last would favour the first.
            seat, used = (
                (0, board) if HOLDINGS[combo] & used else (seat + 1, used | HOLDINGS[combo])
            )
        full = board
        while full.bit_count() < size:
            stream, number = roll(stream)
            full |= _CARDS[number * len(_CARDS) >> 32] & ~used
        boards[deal] = full
    return held, boards


@kernel
def mean_shares(held: Integers, boards: Integers, contenders: NDArray[np.bool_]) -> Floats:
    """By seat: its share of a pot among the `contenders`, over deals with full boards."""
    count, seats = held.shape
    values = np.zeros((seats, count), np.int32)
    for seat in range(seats):
        if contenders[seat]:
            hands = HOLDINGS[held[:, seat]] | boards
            for deal in range(count):
                values[seat, deal] = value_of_seven(hands[deal])
    shares = np.zeros(seats)
    for deal in range(count):
        best = winners = 0
        for seat in range(seats):
            best = max(best, values[seat, deal])
        for seat in range(seats):
            winners += values[seat, deal] == best
        for seat in range(seats):
            shares[seat] += (values[seat, deal] == best) / winners
    shares /= count
    return shares


def equities(
    ranges: Floats, board: int, contenders: NDArray[np.bool_], count: int, seed: int
) -> Floats:
    return mean_shares(*draw(ranges, board, BOARD, count, seed), contenders)


@jitable
def _place_of(totals: Floats, length: int, part: float) -> int:
    """In running totals: the first that is above this part of the last."""
    wanted, low = part * totals[length - 1], 0
    while length > 1:
        half = length >> 1
        low += half * (totals[low + half - 1] <= wanted)
        length -= half
    return low
