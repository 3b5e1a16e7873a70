"""What starting hands win after the flop, measured in a small heads-up game that is solved for it.

The game has one size of bet and of raise on each street. A player knows only the hand's bucket: how
strong it is now, and what it draws to.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy import float32, uint16

from sidepot.compiled.chance import roll, shuffle_top, stream_for
from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.ranking import value_halves
from sidepot.compiled.showdown import DECK_BITS
from sidepot.game.setup import make_setup
from sidepot.odds.combos import BEST_FIRST, CELL_COMBOS, COMBO_BITS
from sidepot.rules.seats import several
from sidepot.rules.state import BETTING, DEALING, FLOP, State
from sidepot.rules.streets import open_street
from sidepot.rules.structures import NoLimit
from sidepot.solver.preflop.matchups import CELLS, SHARES, Array
from sidepot.solver.preflop.tree import CALL, FOLD, opened, play

_POT: Final = 100
_BETS: Final = (0.45, 0.8, 0.9)
_RAISE: Final = 0.65
_STRENGTHS: Final = np.array([10, 20, 30, 40, 50, 60, 68, 75, 81, 86, 90, 93, 95.5, 97.5, 99]) / 100
_DRAWS: Final = 5
_BUCKETS: Final = (len(_STRENGTHS) + 1) * _DRAWS * 2
_BATCH: Final = 8192
_HOLDINGS: Final = np.array([np.resize(np.take(COMBO_BITS, each), 12) for each in CELL_COMBOS])


class _Deals(NamedTuple):
    """By board, seat and cell. One holding stands for the cell."""

    hands: Array
    values: Array
    """0 where the board has one of its cards."""
    buckets: Array
    """And by street."""


class _Node(NamedTuple):
    seat: int
    street: int
    children: list["_Node | _End"]
    regrets: Array
    played: Array


class _End(NamedTuple):
    """In pots. The first seat wins `sure`, and `stake` more or less by the showdown."""

    sure: float
    stake: float


def flop_edges(depth: float, played: float, boards: int, seed: int) -> tuple[Array, float]:
    """The edge of cell over cell, and that of acting last, with `depth` pots left to bet.

    Both players mostly hold the best part of all hands, of size `played`.
    """
    above = np.empty(CELLS)
    above[list(BEST_FIRST)] = np.cumsum(SHARES[list(BEST_FIRST)])
    held = SHARES * np.where(above <= played, 1.0, played / 3)
    held /= held.sum()
    deals = _Deals(*_deal(boards, held.astype(float32), seed))
    stacks = [round(_POT * (depth + 0.5))] * 2
    root = _grow(opened(make_setup(NoLimit(1, 1), stacks, "tda", bomb_pot=_POT // 2)), 0)
    _solve(root, deals, held, np.random.default_rng(seed))
    first = _measure(root, deals)
    return (first - first.T) / 2, -float(first @ held @ held)


def _grow(state: State, raises: int) -> _Node | _End:
    while state.phase == DEALING:
        open_street(state)
        raises = 0
    if state.phase != BETTING:
        stake = min(state.paid[:2]) / _POT
        return _End(0, stake) if several(state.live) else _End(stake * (-1) ** (state.live - 1), 0)
    moves = [FOLD, CALL] if state.call else [CALL]
    if state.min_raise_to and raises < 2:
        part = _RAISE if raises else _BETS[state.street - FLOP]
        total = round(state.price - state.floor + part * (state.pot + state.call))
        moves.append(state.max_raise_to if total > 0.65 * state.max_raise_to else total)
    children = []
    for move in moves:
        play(after := state.copy(), (), move)
        children.append(_grow(after, raises + (move > CALL)))
    return _Node(state.to_act, state.street - FLOP, children, *np.zeros((2, len(moves), _BUCKETS)))


def _solve(root: _Node | _End, deals: _Deals, held: Array, rng: np.random.Generator) -> None:
    """CFR+ on batches of sampled deals."""

    def visit(node: _Node | _End, reach: Array) -> Array:
        if isinstance(node, _End):
            return np.asarray(node.sure + node.stake * wins, float32)
        own, shares = buckets[node.seat, node.street], _shares(node.regrets)
        chosen = shares.astype(float32).take(own, axis=1)
        values = np.empty_like(chosen)
        for move, child in enumerate(node.children):
            onward = reach.copy()
            onward[node.seat] *= chosen[move]
            values[move] = visit(child, onward)
        mean = (chosen * values).sum(axis=0)
        gains = (values - mean) * (reach[1 - node.seat] * (-1) ** node.seat)
        for regrets, gain in zip(node.regrets, gains, strict=True):
            regrets[:] = np.maximum(regrets + np.bincount(own, gain, _BUCKETS), 0)
        node.played[:] += step**2 * shares * np.bincount(own, reach[node.seat], _BUCKETS)
        return np.asarray(mean)

    for step in range(len(deals.hands) // 100):  # noqa: B007
        dealt = (
            rng.integers(len(deals.hands), size=_BATCH),
            np.arange(2)[:, None],
            rng.choice(CELLS, (2, _BATCH), p=held),
        )
        hands, values = deals.hands[dealt], deals.values[dealt]
        fits = (hands[0] & hands[1] == 0) & values.all(axis=0)
        wins = np.sign(values[0] - values[1])[fits].astype(float32)
        buckets = deals.buckets[dealt][:, fits].transpose(0, 2, 1).astype(np.intp, order="C")
        visit(root, np.ones((2, len(wins)), float32))


def _shares(weights: Array) -> Array:
    return np.asarray((weights + 1e-12) / (weights + 1e-12).sum(axis=0))


def _measure(root: _Node | _End, deals: _Deals) -> Array:
    """What the first seat's cell wins from the second's, beyond what a showdown would give."""
    ends: list[tuple[_End, Array]] = []

    def visit(node: _Node | _End, reach: Array) -> None:
        if isinstance(node, _End):
            ends.append((node, reach))
            return
        for child, shares in zip(node.children, _shares(node.played), strict=True):
            onward = reach.copy()
            onward[node.seat, node.street] *= shares * (shares > 1e-3)
            visit(child, onward)

    visit(root, np.ones((2, len(_BETS), _BUCKETS), float32))
    ends.sort(key=lambda end: end[0].stake)
    folds = sum(not end.stake for end, _ in ends)
    amounts = np.array([end.sure + end.stake for end, _ in ends], float32)
    reach = np.stack([reach for _, reach in ends], axis=-1)
    reach[0, 0] *= amounts
    sums, counts = np.zeros((2, CELLS, CELLS))
    for hands, values, buckets in zip(*deals, strict=True):
        first, second = (
            flop[own[:, 0]] * turn[own[:, 1]] * river[own[:, 2]]
            for (flop, turn, river), own in zip(reach, buckets, strict=True)
        )
        fits = (hands[0, :, None] & hands[1] == 0) & np.outer(values[0] > 0, values[1] > 0)
        wins = np.sign(values[0, :, None] - values[1]).astype(float32)
        stakes = first[:, folds:] @ second[:, folds:].T
        sums += fits * (first[:, :folds] @ second[:, :folds].T + wins * (stakes - 0.5))
        counts += fits
    return np.asarray(sums / np.maximum(counts, 1))


@kernel
def _deal(boards: int, held: Array, seed: int) -> tuple[Array, Array, Array]:
    hands, values = np.zeros((boards, 2, CELLS), np.int64), np.zeros((boards, 2, CELLS), np.int32)
    buckets = np.zeros((boards, 2, CELLS, len(_BETS)), np.uint8)
    deck, strength = DECK_BITS.copy(), np.zeros(2 * CELLS, float32)
    for number in range(boards):
        stream = shuffle_top(deck, 5, stream_for(seed, number))
        dealt, ranked = hands[number].reshape(-1), values[number].reshape(-1)
        for place in range(len(dealt)):
            stream, drawn = roll(stream)
            dealt[place] = _HOLDINGS[place % CELLS, drawn * 12 >> 32]
        board = deck[0] | deck[1]
        for street in range(len(_BETS)):
            board |= deck[2 + street]
            for place, hand in enumerate(dealt):
                ranked[place] = 0 if hand & board else _value(hand | board, 5 + street)
            _strengths(ranked, held, strength)
            for place, hand in enumerate(dealt):
                draw = _draw(hand, board, street) if street < 2 else 0
                is_pair = _ranks(hand).bit_count() == 1 and street < 2
                level = np.searchsorted(_STRENGTHS, strength[place])
                bucket = (level * _DRAWS + draw) * 2 + is_pair
                buckets[number, place // CELLS, place % CELLS, street] = bucket
    return hands, values, buckets


@jitable
def _value(cards: int, count: int) -> int:
    high, low = value_halves(
        uint16(cards), uint16(cards >> 16), uint16(cards >> 32), uint16(cards >> 48), count
    )
    return int(high << 16 | low)


@jitable
def _strengths(values: Array, held: Array, strength: Array) -> None:
    """The part of the range that each hand now beats."""
    strength[:] = 0
    total = float32(0)
    for place in range(len(values)):
        other, weight = values[place], held[place % CELLS]
        if other:
            total += weight + weight
            for hand in range(len(values)):
                beaten = float32(values[hand] > other) + float32(values[hand] >= other)
                strength[hand] += weight * beaten
    for hand in range(len(values)):
        strength[hand] /= total


@jitable
def _ranks(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x1FFF


@jitable
def _draw(hand: int, board: int, street: int) -> int:
    """0 for none; then a weak draw, an open-ended one, a flush draw, and two draws at once."""
    suited = 0
    for suit in range(0, 64, 16):
        if hand >> suit & 0x1FFF:
            cards = ((hand | board) >> suit & 0x1FFF).bit_count()
            suited = max(suited, cards if cards > 3 or not hand & ~(0x1FFF << suit) else 0)
    ends = (_straight_ranks(hand | board) & ~_straight_ranks(board)).bit_count()
    if suited == 4:
        return 4 if ends else 3
    return 2 if ends > 1 else int(ends == 1 or (suited == 3 and street == 0))


@jitable
def _straight_ranks(cards: int) -> int:
    """The ranks that would complete a straight."""
    ranks, found = _ranks(cards), 0
    ranks = ranks << 1 | ranks >> 12
    for low in range(10):
        missing = 31 << low & ~ranks
        if missing.bit_count() == 1:
            found |= missing
    return found
