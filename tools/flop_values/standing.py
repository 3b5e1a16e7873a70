"""How each combo stands against ranges on one flop, over a sample of the cards to come."""

from typing import Final

import numpy as np
from numpy import float32

from sidepot.cards import DECK
from sidepot.cards.ranking import CARD_BITS
from sidepot.compiled.jit import kernel
from sidepot.compiled.ranking import value_halves
from sidepot.odds.tables import BITS, CARDS, Array

_CARD_BITS: Final = np.array(CARD_BITS)
_CARDS: Final = len(DECK)
_HAND_BITS: Final = 11
_HAND_MASK: Final = (1 << _HAND_BITS) - 1
_BLOCKED: Final = 1 << 62
_TINY: Final = float32(1e-6)
_SUMS: Final = 7


class Runouts:
    """`runouts` has the two cards by turn and river. Each stands for all the cards of its rank."""

    def __init__(self, flop: Array, runouts: Array, combos: Array) -> None:
        self.flop, self.combos = flop, combos
        left = 4 - np.bincount(flop >> 2, minlength=13)
        turns, rivers = np.moveaxis(runouts >> 2, -1, 0)
        # Four of the unseen cards are in the two hands.
        self._chances = (left[turns] / 45 * (left[rivers] - (rivers == turns)) / 44).astype(float32)
        dealt = _CARD_BITS[flop].sum(keepdims=True)
        self._now = _ordered(dealt[None], combos, 5)
        self._later = _ordered(dealt + _CARD_BITS[runouts].sum(axis=-1), combos, 7)

    def now(self, weights: Array) -> Array:
        """By combo and range: the weight that it meets, and the weight that it beats as it is."""
        return self._swept(self._now, np.ones((1, 1), float32), weights)[:2]

    def later(self, weights: Array) -> Array:
        """Likewise on the river: met and beaten; then, as sums over the weight met, the equity's
        2nd, 4th and 16th power on the river, and its 2nd and 8th on the turn.
        """
        return self._swept(self._later, self._chances, weights)

    def _swept(self, keys: Array, chances: Array, weights: Array) -> Array:
        sums = np.zeros((len(weights), _SUMS, weights.shape[1]), float32)
        _sweep(keys, chances, CARDS[self.combos], np.ascontiguousarray(weights, float32), sums)
        return np.moveaxis(sums, 1, 0)


def _ordered(boards: Array, combos: Array, count: int) -> Array:
    keys = np.empty((boards.size, len(combos)), np.int64)
    _rank(boards.ravel(), BITS[combos], count, keys)
    keys.sort()
    return keys.reshape(*boards.shape, -1)


@kernel
def _rank(boards: Array, hands: Array, count: int, keys: Array) -> None:
    for board in range(len(boards)):
        for hand in range(len(hands)):
            held = boards[board] | hands[hand]
            high, low = value_halves(
                np.uint16(held), np.uint16(held >> 16), np.uint16(held >> 32),
                np.uint16(held >> 48), count,
            )  # fmt: skip
            key = (np.int64(high) << 16 | np.int64(low)) << _HAND_BITS | hand
            keys[board, hand] = _BLOCKED if boards[board] & hands[hand] else key


@kernel
def _sweep(keys: Array, chances: Array, cards: Array, weights: Array, sums: Array) -> None:
    """Many ranges at once, along the last axis. The row after the cards' is for the whole range."""
    hands, ranges = weights.shape
    below, total = np.empty((_CARDS + 1, ranges), float32), np.empty((_CARDS + 1, ranges), float32)
    beaten = np.empty((hands, ranges), float32)
    turn_met, turn_beaten = np.empty((hands, ranges), float32), np.empty((hands, ranges), float32)
    for turn in range(len(keys)):
        turn_met[:] = turn_beaten[:] = 0
        for river in range(keys.shape[1]):
            order, chance = keys[turn, river], chances[turn, river]
            below[:] = 0
            start = 0
            while start < hands and order[start] != _BLOCKED:
                end = start
                while end < hands and order[end] >> _HAND_BITS == order[start] >> _HAND_BITS:
                    end += 1
                # Equal hands count as half beaten, so half of each goes in before and half after.
                for half in range(2):
                    for key in order[start:end]:
                        hand = key & _HAND_MASK
                        for row in (cards[hand, 0], cards[hand, 1], _CARDS):
                            for at in range(ranges):
                                below[row, at] += float32(0.5) * weights[hand, at]
                    for key in order[start : start if half else end]:
                        hand = key & _HAND_MASK
                        high, low = cards[hand, 0], cards[hand, 1]
                        for at in range(ranges):
                            beaten[hand, at] = below[_CARDS, at] - below[high, at] - below[low, at]
                start = end
            total[:] = below
            for key in order[:start]:
                hand = key & _HAND_MASK
                high, low = cards[hand, 0], cards[hand, 1]
                for at in range(ranges):
                    own = weights[hand, at]
                    met = total[_CARDS, at] - total[high, at] - total[low, at] + own
                    met = max(met, _TINY)
                    equity = min((beaten[hand, at] + float32(0.5) * own) / met, float32(1))
                    equity = max(equity, float32(0.02))  # or its powers would be slow, tiny floats
                    met *= chance
                    square = equity * equity
                    fourth = square * square
                    turn_met[hand, at] += met
                    turn_beaten[hand, at] += chance * (beaten[hand, at] + float32(0.5) * own)
                    sums[hand, 2, at] += met * square
                    sums[hand, 3, at] += met * fourth
                    sums[hand, 4, at] += met * (fourth * fourth * fourth * fourth + _TINY)
        for hand in range(hands):
            for at in range(ranges):
                met = turn_met[hand, at]
                equity = min(max(turn_beaten[hand, at] / (met + _TINY), float32(0.02)), float32(1))
                square = equity * equity
                sums[hand, 0, at] += met
                sums[hand, 1, at] += turn_beaten[hand, at]
                sums[hand, 5, at] += met * square
                sums[hand, 6, at] += met * (square * square * square * square)
