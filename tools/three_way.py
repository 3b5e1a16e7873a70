"""Samples the equities of every three kinds of starting hand: `python -m tools.three_way`.

Each deal has one board, and three combos of every cell. A trio counts the deals in which its cards
do not clash.
"""

from typing import Final

import numpy as np

from sidepot.cards.ranking import CARD_BITS
from sidepot.compiled.jit import kernel
from sidepot.compiled.ranking import rank_hands
from sidepot.odds.combos import CELL_COMBOS, COMBO_BITS, COMBOS
from sidepot.solver.preflop.matchups import CELL_COUNT, Array
from sidepot.solver.preflop.three_way import FILE, WHOLE, trios

DEALS: Final = 128_000
_AT_ONCE: Final = 1000


def tabulate(deals: int, seed: int, cells: Array) -> Array:
    """For each column of three cells: the first's and the second's equity, in parts of `WHOLE`."""
    rng, sixths = np.random.default_rng(seed), np.zeros((3, cells.shape[1]), np.int64)
    for _ in range(deals // _AT_ONCE):
        _count(*_deal(rng), cells, sixths)
    # Some trios cannot be dealt, such as AA, AA and AK.
    shares = np.where(sixths[2], sixths[:2] / np.maximum(sixths[2], 1), 1 / 3)
    return np.asarray((WHOLE * shares).round(), np.uint8)


def _deal(rng: np.random.Generator) -> tuple[Array, Array]:
    """By place in the trio, cell and deal: the cards, which are all if one is out, and the rank."""
    boards = rng.permuted(np.tile(np.arange(52), (_AT_ONCE, 1)), axis=1)[:, :5]
    combos = np.stack([rng.choice(each, (3, _AT_ONCE)) for each in CELL_COMBOS], axis=1)
    cards = np.array(COMBO_BITS)[combos]
    is_free = cards & np.array(CARD_BITS)[boards].sum(axis=1) == 0
    sevens = np.concatenate(
        [np.array(COMBOS)[combos], np.broadcast_to(boards, (3, CELL_COUNT, _AT_ONCE, 5))], axis=3
    )
    ranks = np.zeros(cards.shape, np.int32)
    ranks[is_free] = rank_hands(sevens[is_free])
    return np.where(is_free, cards, -1), ranks


@kernel
def _count(cards: Array, ranks: Array, cells: Array, sixths: Array) -> None:
    for trio in range(cells.shape[1]):
        a, b, c = cells[0, trio], cells[1, trio], cells[2, trio]
        first = second = whole = 0
        for deal in range(_AT_ONCE):
            one, two, three = cards[0, a, deal], cards[1, b, deal], cards[2, c, deal]
            x, y, z = ranks[0, a, deal], ranks[1, b, deal], ranks[2, c, deal]
            best = max(x, y, z)
            winners = (x == best) + (y == best) + (z == best)
            is_dealt = one & two | (one | two) & three == 0
            share = (6 if winners == 1 else 5 - winners) if is_dealt else 0
            first += share if x == best else 0
            second += share if y == best else 0
            whole += 6 if is_dealt else 0
        sixths[0, trio] += first
        sixths[1, trio] += second
        sixths[2, trio] += whole


if __name__ == "__main__":
    np.savez_compressed(FILE, shares=tabulate(DEALS, 0, trios()))
