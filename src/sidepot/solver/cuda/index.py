"""Which places of shared memory each hand writes and reads on a board. The processor plans it."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.compiled.jit import kernel
from sidepot.odds.tables import CARDS
from sidepot.solver.cfr.layout import Layout
from sidepot.solver.cfr.sweep import BLOCKED, HAND_BITS, HAND_MASK
from sidepot.solver.cuda.formats import (
    BELOW,
    ENDS,
    FIRSTS,
    INDEX_ROWS,
    LIST_BYTES,
    LISTED,
    LISTS,
    NUMBERS,
    PLACES,
    SAME,
    UP_TO,
    ZERO,
)

_CARDS: Final = 52


def index_of(layout: Layout, width: int) -> NDArray[np.uint16]:
    """By player, set of cards, row and hand. The last of the `width` places is never a hand's."""
    keys = [layout.sorted_keys(player) for player in range(2)]
    cards = [CARDS[combos] for combos in layout.combos]
    index = np.empty((2, len(layout.sets), INDEX_ROWS, width), np.uint16)
    for own, rival in ((0, 1), (1, 0)):
        same_hands = layout.numbers[rival, layout.combos[own]]
        _fill(keys[own], keys[rival], cards[own], cards[rival], same_hands, index[own])
    return index


@kernel
def _fill(
    own_keys: NDArray[np.int64],
    rival_keys: NDArray[np.int64],
    own_cards: NDArray[np.int64],
    rival_cards: NDArray[np.int64],
    same_hands: NDArray[np.int64],
    index: NDArray[np.uint16],
) -> None:
    """The list of all the rival's hands comes first, then each card's, and last the padding."""
    width = index.shape[2]
    sums, spare = LISTS + LIST_BYTES * width // 2, 4 * (width - 1)
    firsts, ends = np.empty(_CARDS + 1, np.int64), np.empty(_CARDS + 1, np.int64)
    listed_at = np.empty(width, np.int64)
    for board in range(len(index)):
        own, rival, rows = own_keys[board], rival_keys[board], index[board]
        for at in range(width):
            rows[NUMBERS, at], rows[PLACES, at], listed_at[at] = spare, spare, ZERO
            for part in range(2):
                rows[LISTED + part, at] = LISTS + 4 * (width + 2 * at + part)
        for number in range(BELOW, SAME + 1):
            for at in range(width):
                rows[number, at] = ZERO

        for card in range(_CARDS + 1):
            firsts[card] = 0
        at = 0
        while rival[at] != BLOCKED:
            hand = rival[at] & HAND_MASK
            rows[NUMBERS, at], listed_at[hand] = 4 * hand, LISTS + 4 * at
            for part in range(2):
                firsts[rival_cards[hand, part] + 1] += 4
            at += 1
        firsts[0] = 4 * width
        for card in range(_CARDS):
            firsts[card + 1] += firsts[card]

        for number in (BELOW, UP_TO):
            for card in range(_CARDS):
                ends[card] = firsts[card]
            at = added = 0
            while rival[added] != BLOCKED or own[at] != BLOCKED:
                beaten = (own[at] >> HAND_BITS) + (number == UP_TO)
                if rival[added] != BLOCKED and rival[added] >> HAND_BITS < beaten:
                    for part in range(2):
                        card = rival_cards[rival[added] & HAND_MASK, part]
                        rows[LISTED + part, added] = LISTS + ends[card]
                        ends[card] += 4
                    added += 1
                    continue
                hand = own[at] & HAND_MASK
                rows[number, at], rows[SAME, at] = sums + 4 * added, listed_at[same_hands[hand]]
                rows[PLACES, hand] = 4 * at
                for part in range(2):
                    card = own_cards[hand, part]
                    rows[number + 1 + part, at] = sums + ends[card]
                    rows[FIRSTS + part, at] = sums + firsts[card]
                    rows[ENDS + part, at] = sums + firsts[card + 1]
                at += 1
