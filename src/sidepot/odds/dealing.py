"""The kernel of sampled equity.

Hands are drawn for the players who have ranges, and the other cards are shuffled into a ring. Some
places on the ring are picked for the board and the random hands, and the ring is turned once round.
Every turn is a fair deal, the shuffle is paid for once, and each card takes each place equally
often. Many rings turn side by side, so that a vector ranks a hand from each.
"""

from typing import Final

import numpy as np
from numpy import int32, uint16, uint64

from sidepot.compiled.bits import pick
from sidepot.compiled.chance import CERTAIN, roll, shuffle_top, stream_for
from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.ranking import value_halves
from sidepot.odds.tables import BITS, CELLS, Array

RINGS: Final = 128
WHOLE_POT: Final = 2520
"""Divides evenly among up to ten winners."""
WEIGHT, WEIGHT_SQUARED, WIN, TIE, SHARE, CROSS, SHARE_SQUARED = range(7)
"""The sums kept for each player. A ring is one observation, since its deals are not independent."""
_DECK: Final = 52
_MAX_REDRAWS: Final = 200


@jitable
def _draw_freely(
    combos: Array, sums: Array, sizes: Array, drawn: Array, stream: uint64
) -> tuple[uint64, float]:
    """Draw every hand from its whole range, and start again if two collide. The weight is 1."""
    for _ in range(_MAX_REDRAWS):
        used = 0
        for player in range(len(sizes)):
            size = sizes[player]
            if size:
                stream, number = roll(stream)
                target = number / CERTAIN * sums[player, size - 1]
                place = 0
                if sums[player, size - 1] == size:  # every weight is 1
                    place, size = int(target), 1
                while size > 1:
                    half = size >> 1
                    place += pick(sums[player, uint64(place + half - 1)] <= target, half, 0)
                    size -= half
                drawn[player] = combos[player, place]
                if used & BITS[drawn[player]]:
                    break
                used |= BITS[drawn[player]]
        else:
            return stream, 1.0
    return stream, 0.0


@jitable
def _draw_in_turn(
    weights: Array, combos: Array, sizes: Array, drawn: Array, running: Array, stream: uint64
) -> tuple[uint64, float]:
    """Draw each hand from what is left of its range. The weight makes that fair."""
    used, weight = 0, 1.0
    for player in range(len(sizes)):
        if sizes[player]:
            left = 0.0
            for place in range(uint64(sizes[player])):
                combo = uint64(combos[player, place])
                left += pick(used & BITS[combo], 0.0, weights[player, combo])
                running[place] = left
            if not left:
                return stream, 0.0
            stream, number = roll(stream)
            at = 0
            while running[at] <= number / CERTAIN * left:
                at += 1
            drawn[player] = combos[player, at]
            used |= BITS[drawn[player]]
            weight *= left
    return stream, weight


@jitable
def _rank(cards: Array, first: int, second: int, board: Array, values: Array) -> None:
    one, two = uint64(first), uint64(second)
    for ring in range(RINGS):
        values[0, ring], values[1, ring] = value_halves(
            uint16(board[0, ring] | cards[one, 0, ring] | cards[two, 0, ring]),
            uint16(board[1, ring] | cards[one, 1, ring] | cards[two, 1, ring]),
            uint16(board[2, ring] | cards[one, 2, ring] | cards[two, 2, ring]),
            uint16(board[3, ring] | cards[one, 3, ring] | cards[two, 3, ring]),
            7,
        )


@jitable
def _score(values: Array, best: Array, parts: Array, won: Array) -> None:
    """Add to `won`, by player and ring: wins, wins and ties together, and parts of the pot."""
    for ring in range(RINGS):
        best[ring] = parts[ring] = 0
    for player in range(len(values)):
        for ring in range(RINGS):
            value, top = int32(values[player, 0, ring] << 16 | values[player, 1, ring]), best[ring]
            parts[ring] = pick(value > top, int32(1), int32(parts[ring] + (value == top)))
            best[ring] = max(value, top)
    for ring in range(RINGS):
        parts[ring] = int32(np.float32(WHOLE_POT) / np.float32(parts[ring]))
    for player in range(len(values)):
        for ring in range(RINGS):
            value = int32(values[player, 0, ring] << 16 | values[player, 1, ring])
            part = pick(value == best[ring], parts[ring], int32(0))
            won[player, 0, ring] += int32(part == WHOLE_POT) | int32(part != 0) << 16
            won[player, 1, ring] += part


@kernel
def sample_deals(
    weights: Array, combos: Array, sums: Array, sizes: Array, in_turn: bool, deck: Array,
    board: int, size: int, laps: int, rounds: int, seed: int, piece: int,
    totals: Array, cells: Array,
) -> int:  # fmt: skip
    """Add `rounds` lots of rings to `totals`, and to `cells` if it is not empty. Returns the deals.

    Args:
        weights: By player, then combo.
        combos: By player: those in the range, whose running weights are `sums`.
        sizes: By player: how many combos there are, or 0 for any two cards.
        in_turn: For ranges that collide too often to be drawn freely.
        deck: The cards that are neither dead nor on the `board`, each as a set of one.
        size: How many cards make a ring.
        laps: How often each ring goes round, with its places picked anew.
    """
    players = len(sizes)
    stream = stream_for(seed, piece)
    to_come = 5 - board.bit_count()
    # A row for each card of the ring, then one for each hand that is drawn.
    cards = np.zeros((_DECK + players, 4, RINGS), uint16)
    common, values = np.empty((4, RINGS), uint16), np.empty((players, 2, RINGS), uint16)
    best, parts = np.empty(RINGS, int32), np.empty(RINGS, int32)
    won = np.zeros((players, 2, RINGS), int32)
    drawn = np.zeros((RINGS, players), np.int64)
    ring_weights, running = np.empty(RINGS, np.float64), np.empty(len(BITS), np.float64)
    rest, places = np.empty(_DECK, np.int64), np.empty(size, np.int64)
    for place in range(size):
        places[place] = place
    deals = 0

    for _ in range(rounds):
        for ring in range(RINGS):
            if in_turn:
                stream, weight = _draw_in_turn(weights, combos, sizes, drawn[ring], running, stream)
            else:
                stream, weight = _draw_freely(combos, sums, sizes, drawn[ring], stream)
            ring_weights[ring] = weight
            if not weight:
                continue
            used = place = 0
            for player in range(players):
                held = BITS[drawn[ring, player]] if sizes[player] else 0
                used |= held
                for suit in range(4):
                    cards[_DECK + player, suit, ring] = held >> 16 * suit
            for card in deck:
                rest[uint64(place)] = card
                place += not card & used
            stream = shuffle_top(rest[:place], size, stream)
            for place in range(size):
                for suit in range(4):
                    cards[place, suit, ring] = rest[place] >> 16 * suit

        for turn in range(laps * size):
            if turn % size == 0:
                stream = shuffle_top(places, size - 1, stream)
            for place in range(size):
                places[place] = pick(places[place], places[place], size) - 1
            for suit in range(4):
                for ring in range(RINGS):
                    common[suit, ring] = board >> 16 * suit
                for place in range(to_come):
                    row = uint64(places[place])
                    for ring in range(RINGS):
                        common[suit, ring] |= cards[row, suit, ring]
            place = to_come
            for player in range(players):
                first = second = _DECK + player
                if not sizes[player]:
                    first, second = places[place], places[place + 1]
                    place += 2
                _rank(cards, first, second, common, values[player])
            _score(values, best, parts, won)

        turns = laps * size
        for ring in range(RINGS):
            weight = ring_weights[ring]
            deals += turns * (weight > 0)
            for player in range(players):
                wins, level = won[player, 0, ring] & 0xFFFF, won[player, 0, ring] >> 16
                share = weight * won[player, 1, ring] / (WHOLE_POT * turns)
                won[player, 0, ring] = won[player, 1, ring] = 0
                totals[WEIGHT, player] += weight
                totals[WEIGHT_SQUARED, player] += weight * weight
                totals[WIN, player] += weight * wins / turns
                totals[TIE, player] += weight * (level - wins) / turns
                totals[SHARE, player] += share
                totals[CROSS, player] += weight * share
                totals[SHARE_SQUARED, player] += share * share
                if len(cells):
                    cells[player, CELLS[drawn[ring, player]], 0] += weight
                    cells[player, CELLS[drawn[ring, player]], 1] += share
    return deals
