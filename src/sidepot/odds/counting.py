"""The kernel of exact equity. `exact` says how the count is divided up."""

from typing import Final

import numpy as np
from numpy import int16, uint16, uint64

from sidepot.cards.ranking import ALL_RANKS
from sidepot.compiled.bits import pick
from sidepot.compiled.jit import jitable, kernel
from sidepot.odds.boards import (
    correct_many,
    correct_two,
    fill_row,
    find_winners,
    plain_ways,
    suit_ways,
)
from sidepot.odds.combos import COMBOS, EACH_SUIT, SIDE
from sidepot.odds.tables import BITS, CELLS, RANK_PAIRS, Array

NO_SUIT: Final = 4
_COMBOS: Final = len(COMBOS)
_MAX_ROWS: Final = SIDE * (SIDE + 1) + 1
_PLAIN_ROW, _FLUSH_ROW, _SUITED, _ONE, _OTHER = range(5)
"""What is known of a kind: its rows, its ranks in the suit, and each other card's rank."""
_BLOCK: Final = 2048
"""Boards at a time: they stay in the nearest cache, and their sums fit 16 bits."""


@jitable
def _group(weights: Array, kinds: Array, members: Array, starts: Array, totals: Array) -> int:
    """Sort one player's combos by kind. Returns how many kinds there are."""
    groups, place, last = 0, 0, -1
    for index in range(_COMBOS):
        combo = kinds[0, index]
        if weights[combo]:
            if kinds[1, index] != last:
                starts[groups], totals[groups], last = place, 0.0, kinds[1, index]
                groups += 1
            members[place] = combo
            totals[groups - 1] += weights[combo]
            place += 1
    starts[groups] = place
    return groups


@jitable
def _deal_weight(
    weights: Array, members: Array, starts: Array, chosen: Array, tangled: Array, count: int,
    trail: Array, products: Array,
) -> float:  # fmt: skip
    """The weight of all the ways to give the `tangled` players their kinds with no card twice."""
    total, depth, places, masks = 0.0, 0, trail[0], trail[1]
    places[0], masks[0], products[0] = starts[tangled[0], chosen[tangled[0]]], 0, 1.0
    while depth >= 0:
        player = tangled[depth]
        end = starts[player, chosen[player] + 1]
        if depth == count - 1:
            free = 0.0
            for place in range(places[depth], end):
                combo = members[player, uint64(place)]
                free += pick(BITS[combo] & masks[depth], 0.0, weights[player, combo])
            total += products[depth] * free
            depth -= 1
        elif places[depth] == end:
            depth -= 1
        else:
            combo = members[player, places[depth]]
            places[depth] += 1
            if not BITS[combo] & masks[depth]:
                masks[depth + 1] = masks[depth] | BITS[combo]
                products[depth + 1] = products[depth] * weights[player, combo]
                depth += 1
                places[depth] = starts[tangled[depth], chosen[tangled[depth]]]
    return total


@jitable
def _take(layers: int, ranks: int) -> int:
    """Take a card of each of `ranks` from what is left of the deck."""
    spread = ranks * EACH_SUIT
    return layers & ~spread | layers >> 16 & spread


@jitable
def _describe(held: int, in_suit: int, shift: int, facts: Array) -> None:
    rest = held & ~in_suit
    facts[_SUITED] = (held & in_suit) >> shift
    for place, card in ((_ONE, rest & -rest), (_OTHER, rest & rest - 1)):
        facts[place] = (card | card >> 16 | card >> 32 | card >> 48) & ALL_RANKS


@jitable
def _row_for(need: int, needs: Array, count: int) -> tuple[int, int]:
    """The place of `need` among the first `count` of `needs`, and their count with it."""
    needs[count] = need
    row = 0
    while needs[row] != need:
        row += 1
    return row, max(count, row + 1)


@jitable
def _layers_of(cards: int) -> int:
    layers = 0
    for rank in range(SIDE):
        for layer in range((cards >> rank & EACH_SUIT).bit_count()):
            layers |= 1 << 16 * layer + rank
    return layers


@jitable
def _turn_over(chosen: Array, groups: Array) -> None:
    """On to the next choice of a kind for each player, as an odometer goes."""
    for player in range(len(chosen)):
        chosen[player] += 1
        if chosen[player] < groups[player]:
            break
        chosen[player] = 0


@kernel
def count_deals(
    weights: Array, kinds: Array, suit: int, board: int, seen: int,
    plain: Array, flushes: Array, places: Array, parts: Array, by_suit: Array, ends: Array,
    piece: int, pieces: int, tally: Array, cells: Array,
) -> None:  # fmt: skip
    """Add one piece of one pass to `tally`, by set of winners, and to `cells`, if it is not empty.

    Args:
        weights: By player, then combo.
        kinds: By player: the combos in order of kind, and their kinds.
        suit: Whose flushes to put right, or `NO_SUIT` to count all boards by rank.
        board: Its cards, as a set. `seen` has the dead cards too.
        places: For each draw of ranks, which board of `plain` it completes.
        cells: By player, then cell of the grid: the deals, and the pots won in them.
    """
    players, by_rank = len(weights), suit == NO_SUIT
    in_suit, shift = 0 if by_rank else ALL_RANKS << 16 * suit, 16 * suit & 63
    on_board = (board & in_suit) >> shift
    lacking = 5 - on_board.bit_count()

    # Sort the hands into kinds. A kind needs a row of values by its ranks, and one by its flush.
    members = np.empty((players, _COMBOS), uint16)
    starts = np.empty((players, _COMBOS + 1), np.int64)
    totals = np.empty((players, _COMBOS), np.float64)
    facts = np.empty((players, _COMBOS, _OTHER + 1), np.int32)
    groups, needs = np.empty(players, np.int64), np.empty(_MAX_ROWS + 1, np.int64)
    count, deals, most = 0, 1, 0
    for player in range(players):
        groups[player] = _group(
            weights[player], kinds[player], members[player], starts[player], totals[player]
        )
        deals *= groups[player]
        for group in range(groups[player]):
            combo, its = members[player, starts[player, group]], facts[player, group]
            _describe(BITS[combo], in_suit, shift, its)
            its[_PLAIN_ROW], count = _row_for(RANK_PAIRS[combo], needs, count)
            if not by_rank:
                its[_FLUSH_ROW], count = _row_for(~its[_SUITED], needs, count)
            most = max(most, its[_SUITED].bit_count())

    boards = len(places) if by_rank else ends[max(0, lacking - most)]
    rows, index = np.empty((count, boards), int16), np.empty(boards, uint16)
    for at in range(uint64(boards)):
        index[at] = places[at if by_rank else uint64(by_suit[0, at])]
    for row in range(count):
        if needs[row] >= 0:
            fill_row(plain[needs[row]], index, 0, rows[row])
        else:
            fill_row(flushes, by_suit[1], ~needs[row] | on_board, rows[row])

    deck = _layers_of(~(seen | in_suit))
    chosen, tangled = np.empty(players, np.int64), np.empty(players, np.int64)
    trail, products = np.empty((2, players), np.int64), np.empty(players, np.float64)
    lines, found = np.empty((players, 2), np.int64), np.zeros(len(tally), np.int64)
    ways, best = np.empty(_BLOCK, int16), np.empty(_BLOCK, int16)
    choose, winners = np.empty(6 * SIDE, np.int64), np.empty((2, _BLOCK), uint16)
    number = deals // pieces * piece + min(piece, deals % pieces)
    for player in range(players):
        number, chosen[player] = divmod(number, groups[player])
    chosen[0] -= 1

    for _ in range(deals // pieces + (piece < deals % pieces)):
        _turn_over(chosen, groups)
        layers, taken, most, clash, once, twice = deck, (seen & in_suit) >> shift, 0, 0, 0, 0
        for player in range(uint64(players)):
            its = facts[player, uint64(chosen[player])]
            clash |= taken & its[_SUITED]
            taken |= its[_SUITED]
            most = max(most, its[_SUITED].bit_count())
            layers = _take(_take(layers, its[_ONE]), its[_OTHER])
            twice |= once & (its[_ONE] | its[_OTHER])
            once |= its[_ONE] | its[_OTHER]
        boards = len(places) if by_rank else ends[max(0, lacking - most)]
        if clash or not boards:
            continue

        # Only players who share a rank can want the same card.
        weight, count = 1.0, 0
        for player in range(uint64(players)):
            its = facts[player, uint64(chosen[player])]
            lines[player, 0], lines[player, 1] = its[_PLAIN_ROW], its[_FLUSH_ROW]
            if twice & (its[_ONE] | its[_OTHER]):
                tangled[count] = player
                count += 1
            else:
                weight *= totals[player, uint64(chosen[player])]
        if count:
            weight *= _deal_weight(
                weights, members, starts, chosen, tangled, count, trail, products
            )
        if not weight:
            continue

        for start in range(0, boards, _BLOCK):
            size = min(_BLOCK, boards - start)
            if by_rank:
                plain_ways(layers, parts, start, size, choose, ways)
            else:
                suit_ways(layers, taken, by_suit, start, size, ways)
                if players == 2:
                    correct_two(rows, lines, start, size, ways, found)
                    continue
            for line in range(1 if by_rank else 2):
                find_winners(rows, lines, line, start, size, best, winners[line])
            if by_rank:
                for at in range(uint64(size)):
                    found[winners[0, at]] += ways[at]
            else:
                correct_many(winners, size, ways, found)

        for them in range(1, len(found)):
            if found[them]:
                worth = weight * found[them]
                found[them] = 0
                tally[them] += worth
                for player in range(len(cells)):
                    cell = CELLS[members[player, starts[player, chosen[player]]]]
                    cells[player, cell, 0] += worth
                    cells[player, cell, 1] += worth * (them >> player & 1) / them.bit_count()
