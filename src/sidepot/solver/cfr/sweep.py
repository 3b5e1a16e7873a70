"""Showdowns: what each hand wins against a weighted range, for eight endings at once.

The rival's hands are added up in order of strength, in all and for each card, and these running
sums are left in slots. A hand then reads the sums from below it, up to it and over all, less those
of its own two cards. Which slots those are depends only on the board, so it is worked out once and
the sweep has no branches.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.ranking import value_of_seven
from sidepot.compiled.vectors import (
    LANES,
    Pointer,
    Vector,
    gather,
    load,
    load_block,
    moved,
    scatter,
    spread,
    start_of,
    store,
    store_block,
    transpose,
)

# A player's index of a board has, for each hand: its place in a table, then what it adds to as the
# rival, then what it reads as the player.
ADDS: Final = 5
READS: Final = 9
INDEX_SIZE: Final = 1 + ADDS + READS

HAND_BITS: Final = 11
HAND_MASK: Final = 2**HAND_BITS - 1
BLOCKED: Final = 2**62 - 1
"""The key of a hand that shares a card with the board."""

# Slots are vectors: one of zeros, one for what padding adds, two blocks of results, the rival's
# hands, and then the sums.
SPARE_SLOT: Final = LANES
_VALUES: Final = 2 * LANES
_MATCHED: Final = _VALUES + LANES * LANES
_HANDS: Final = _MATCHED + LANES * LANES
_ALL: Final = 52  # the sum over all hands is kept beside those of the cards


def slots_size(width: int) -> int:
    """The floats that a sweep can need. A hand takes a slot, and starts at most three sums."""
    return _HANDS + LANES * (4 * width + 2 * LANES)


@jitable
def add_up(rows: Pointer, reaches: Pointer, width: int, adds: Pointer, slots: Pointer) -> Vector:
    """Fill the slots from eight rows of the rival's reach. Returns each row's sum."""
    total = spread(0.0)
    for start in range(0, width, LANES):
        hands = moved(slots, _HANDS + LANES * start)
        store_block(hands, transpose(gather(moved(rows, start), reaches)))
        for hand in range(LANES):
            reach = load(hands, LANES * hand)
            total += reach
            store(slots, adds[1], load(slots, adds[0]) + reach)
            store(slots, adds[3], load(slots, adds[2]) + reach)
            store(slots, adds[4], total)
            adds = moved(adds, ADDS)
    return total


@jitable
def read_off(
    rows: Pointer,
    values: Pointer,
    matches: Pointer,
    width: int,
    reads: Pointer,
    slots: Pointer,
    total: Vector,
    payoffs: Pointer,
) -> None:
    """Write eight rows of showdown values, and eight of the reach that a hand does not block."""
    lose, tie, win = load(payoffs, 0), load(payoffs, LANES), load(payoffs, 2 * LANES)
    for start in range(0, width, LANES):
        for hand in range(LANES):
            # The rival's copy of this very hand is taken away twice, once for each card.
            same = load(slots, reads[0])
            weaker = load(slots, reads[1]) - load(slots, reads[2]) - load(slots, reads[3])
            up_to = load(slots, reads[4]) - load(slots, reads[5]) - load(slots, reads[6]) + same
            matched = total - load(slots, reads[7]) - load(slots, reads[8]) + same
            value = lose * matched + (tie - lose) * up_to + (win - tie) * weaker
            store(slots, _VALUES + LANES * hand, value)
            store(slots, _MATCHED + LANES * hand, matched)
            reads = moved(reads, READS)
        scatter(moved(rows, start), values, transpose(load_block(moved(slots, _VALUES))))
        scatter(moved(rows, start), matches, transpose(load_block(moved(slots, _MATCHED))))


@kernel
def rank_holdings(
    boards: NDArray[np.int64], holdings: NDArray[np.int64], keys: NDArray[np.int64]
) -> None:
    """A key for each board and hand, which sorts by strength and ends in the hand's number."""
    for board in range(len(boards)):
        common = boards[board]
        for hand in range(len(holdings)):
            own = holdings[hand]
            rank = value_of_seven(common | own) * (common.bit_count() == 5)
            keys[board, hand] = BLOCKED if common & own else rank << HAND_BITS | hand


@kernel
def index_sweeps(
    own_keys: NDArray[np.int64],
    rival_keys: NDArray[np.int64],
    own_cards: NDArray[np.int64],
    rival_cards: NDArray[np.int64],
    same_hands: NDArray[np.int64],
    reads_at: NDArray[np.int64],
    adds_at: NDArray[np.int64],
    index: NDArray[np.uint16],
    scratch: NDArray[np.int64],
) -> None:
    """Plan one player's sweep of each board. The keys are sorted, and end with a blocked one."""
    sums, is_read, slot_of = start_of(scratch[0]), start_of(scratch[1]), start_of(scratch[2])
    for board in range(len(own_keys)):
        own, rival = start_of(own_keys[board]), start_of(rival_keys[board])
        reads, adds = (
            moved(start_of(index), reads_at[board]),
            moved(start_of(index), adds_at[board]),
        )
        for at in range(scratch.shape[1]):
            sums[at], is_read[at], slot_of[at] = 0, 1, 0
        free = _HANDS + LANES * (rival_keys.shape[1] + LANES)
        below = up_to = added = 0  # the own hands that have read each sum, and the rival's added
        while min(own[up_to], rival[added]) != BLOCKED:
            rank = rival[added] >> HAND_BITS
            if own[below] != BLOCKED and own[below] >> HAND_BITS <= rank:
                _read(moved(reads, READS * below + 1), own_cards, own[below], sums, is_read)
                below += 1
            elif own[up_to] >> HAND_BITS < rank:
                _read(moved(reads, READS * up_to + 4), own_cards, own[up_to], sums, is_read)
                up_to += 1
            else:
                hand = rival[added] & HAND_MASK
                slot_of[hand] = _HANDS + LANES * added
                for part in range(3):
                    key = rival_cards[hand, part] if part < 2 else _ALL
                    adds[2 * part] = sums[key]
                    if is_read[key]:  # otherwise the old sum can be written over
                        sums[key], is_read[key] = free, 0
                        free += LANES
                    adds[min(2 * part + 1, 4)] = sums[key]
                adds = moved(adds, ADDS)
                added += 1
        for place in range(up_to):
            hand = own[place] & HAND_MASK
            reads[READS * place] = slot_of[same_hands[hand]]
            reads[READS * place + 7] = sums[own_cards[hand, 0]]
            reads[READS * place + 8] = sums[own_cards[hand, 1]]
        # Padding reads zeros, since the spare slot holds whatever this thread did before.
        for at in range(READS * up_to, READS * (up_to + -up_to % LANES)):
            reads[at] = 0


@jitable
def _read(reads: Pointer, cards: Any, key: int, sums: Pointer, is_read: Pointer) -> None:
    for part in range(3):
        each = cards[key & HAND_MASK, part - 1] if part else _ALL
        reads[part], is_read[each] = sums[each], 1
