"""Dealing for real, for the values of a smaller game and to measure its error."""

from collections.abc import Callable
from math import prod
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.ranking import CARD_BITS
from sidepot.compiled.ranking import rank_hands
from sidepot.game.layout import BOARD
from sidepot.odds.tables import BITS, CARD_SETS, CARDS
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.game import Boards
from sidepot.solver.multiway.hands import ranks_on
from sidepot.solver.multiway.passes import Dealt
from sidepot.solver.multiway.runouts import cards_left
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

Integers: TypeAlias = NDArray[np.int64]

_SHOWDOWNS: Final = 5_000
_BATCH: Final = 500
_REDRAWS: Final = 8
_MOST_SUMMED: Final = 1_000_000
"""Deals times lines. Up to here all are summed, and none is drawn."""
_NEVER: Final = 1e-6


class Played(NamedTuple):
    """Means over real deals."""

    values: Floats
    """By player."""
    standard_errors: Floats
    pot: float
    """As the hand ends."""


def deal_holes(weights: Floats, count: int, rng: np.random.Generator) -> tuple[Integers, Floats]:
    """A combo for each deal and player, and what each deal counts for.

    Each player draws from what is left of their range, and the deal counts by how much that is.
    Starting again after a clash would hardly ever end with many narrow ranges.
    """
    used, counts_for = np.zeros(count, np.int64), np.ones(count)
    combos = np.empty((count, len(weights)), np.int64)
    for player, own in enumerate(weights):
        held = np.flatnonzero(own)
        sets, parts = BITS[held], own[held] / own.sum()
        for start in range(0, count, _BATCH):
            batch = slice(start, start + _BATCH)
            is_free = sets & used[batch, None] == 0
            counts_for[batch] *= is_free @ parts
            # The first of a few draws that is free nearly always serves, and is far quicker.
            draws = rng.choice(len(held), (len(is_free), _REDRAWS), p=parts)
            fits = np.take_along_axis(is_free, draws, axis=1)
            drawn, failed = draws[np.arange(len(draws)), fits.argmax(axis=1)], ~fits.any(axis=1)
            upto = (is_free[failed] * parts).cumsum(axis=1)
            drawn[failed] = (upto > rng.random((len(upto), 1)) * upto[:, -1:]).argmax(axis=1)
            combos[batch, player] = held[drawn]
        used |= BITS[combos[:, player]]
    return combos, counts_for


def every_deal(weights: Floats) -> tuple[Integers, Floats]:
    """As `deal_holes`, with each deal once."""
    combos, counts_for, used = np.empty((1, 0), np.int64), np.ones(1), np.zeros(1, np.int64)
    for own in weights:
        held = np.flatnonzero(own)
        deals, places = np.nonzero(BITS[held] & used[:, None] == 0)
        combos = np.column_stack([combos[deals], held[places]])
        counts_for = counts_for[deals] * own[held[places]] / own.sum()
        used = used[deals] | BITS[held[places]]
    return combos, counts_for


def play_out(
    root: Node,
    first: Dealt,
    weights: Floats,
    frequencies: Callable[[Choice, Boards], Floats],
    count: int,
    lines: int,
) -> Played:
    """Play so many hands by the strategies, and have the rulebook pay them.

    The later cards are drawn from those that the game has, since only they have strategies.
    `lines` is about how many ways a deal can go. With few deals and lines, the means are exact.
    """
    rng = np.random.default_rng(0)
    sums_all = prod(np.count_nonzero(weights, axis=1).tolist()) * lines <= _MOST_SUMMED
    combos, counts_for = every_deal(weights) if sums_all else deal_holes(weights, count, rng)
    used = np.bitwise_or.reduce(BITS[combos], axis=1)
    ended: dict[Ending, list[tuple[Integers, Floats, Integers]]] = {}

    def play(node: Node, dealt: Dealt, here: Integers, parts: Floats) -> None:
        if isinstance(node, Ending):
            boards = np.zeros((len(here), len(dealt.boards), BOARD), np.int64)
            boards[..., : len(dealt.boards[0])] = dealt.boards
            ended.setdefault(node, []).append((here, parts, boards))
            return
        if isinstance(node, NextCard):
            cards = [sum(CARD_BITS[each[-1]] for each in later.boards) for later in dealt.children]
            is_free = used[here, None] & cards == 0
            chances = is_free / np.maximum(is_free.sum(axis=1, keepdims=True), 1)
            onward = [(node.child, later) for later in dealt.children]
        elif len(node.children) == 1:
            chances, onward = np.ones((len(here), 1)), [(node.children[0], dealt)]
        else:
            chances = frequencies(node, dealt.boards)[combos[here, node.player]]
            onward = [(child, dealt) for child in node.children]
        if not sums_all:
            taken = (chances[:, :-1].cumsum(axis=1) < rng.random((len(here), 1))).sum(axis=1)
            chances = (taken[:, None] == np.arange(len(onward))) & (chances > 0)
        for (child, later), chance in zip(onward, chances.T, strict=True):
            if (goes := chance > _NEVER).any():
                play(child, later, here[goes], parts[goes] * chance[goes])

    play(root, first, np.flatnonzero(counts_for), counts_for[counts_for > 0])
    paid, counted, pot = [np.zeros((0, len(weights)))], [np.zeros(0)], 0.0
    for ending, visits in ended.items():
        here, parts, boards = map(np.concatenate, zip(*visits, strict=True))
        paid.append(_paid(ending, combos[here], boards))
        counted.append(parts)
        pot += ending.state.pot * parts.sum()
    won, parts = np.concatenate(paid), np.concatenate(counted)
    total = max(parts.sum(), 1e-300)
    means = parts / total @ won
    noise = np.sqrt((parts / total) ** 2 @ (won - means) ** 2) * (not sums_all)
    return Played(means, noise, pot / total)


def _paid(ending: Ending, combos: Integers, boards: Integers) -> Floats:
    """By deal and player. The rulebook is asked once for each order of the hands."""
    ranks = np.zeros((*boards.shape[:2], combos.shape[1]), np.int64)
    if not ending.is_fold:
        cards = np.empty((*ranks.shape, 7), np.uint8)
        cards[..., :2], cards[..., 2:] = CARDS[combos][:, None], boards[:, :, None]
        is_live = ending.live >> np.arange(combos.shape[1]) & 1
        ranks += rank_hands(cards.reshape(-1, 7)).reshape(ranks.shape) * is_live
    places = 1 + (ranks[..., None] > ranks[..., None, :]).sum(axis=-1)
    firsts, which = distinct_orders(places)
    paid: Floats = np.array([ending.pay(order) for order in places[firsts].tolist()])[which]
    return paid


def distinct_orders(places: Integers) -> tuple[Integers, Integers]:
    """From small ranks by deal: the first deal with each order of hands, and each deal's order."""
    # Rows of bytes sort far faster than rows of numbers.
    rows = np.ascontiguousarray(places, np.uint8).reshape(len(places), -1)
    keys = rows.view(f"V{rows.shape[1]}").ravel()
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def showdown_shares(boards: Boards, weights: Floats, live: list[int]) -> tuple[Floats, Floats]:
    """By live player and combo: the shares of a showdown summed over real deals, and their weight.

    Every hand of a player is tried against each deal of the others' hands and the boards.
    """
    rng = np.random.default_rng(0)
    held = np.flatnonzero(weights.any(axis=0))
    shares, met = np.zeros((2, len(live), len(BITS)))
    left, coming = np.array(cards_left(boards)), BOARD - len(boards[0])
    for _ in range(_SHOWDOWNS // _BATCH):
        dealt_combos, deal_weights = deal_holes(weights, _BATCH, rng)
        holes = BITS[dealt_combos]
        used = np.bitwise_or.reduce(holes, axis=1)
        deck = (rng.random((_BATCH, len(left))) + (CARD_SETS[left] & used[:, None] > 0)).argsort()
        later = left[deck[:, : len(boards) * coming]].reshape(_BATCH, len(boards), coming)
        used |= CARD_SETS[later].sum(axis=(1, 2))
        full = np.concatenate([np.tile(boards, (_BATCH, 1, 1)), later], axis=2)
        ranks = np.array([ranks_on(each, held) for each in full.swapaxes(0, 1)])
        dealt = np.take_along_axis(ranks, np.searchsorted(held, dealt_combos)[None], axis=2)
        for place, player in enumerate(live):
            combos = np.flatnonzero(weights[player])
            is_free = BITS[combos] & (used ^ holes[:, player])[:, None] == 0
            # The others' cards came more often where they leave this player more hands.
            counts_for = deal_weights / np.maximum(is_free @ weights[player, combos], 1e-300)
            rivals = dealt[:, :, [each for each in live if each != player]]
            best = rivals.max(axis=2, keepdims=True, initial=-1)
            own, tied = ranks[:, :, np.searchsorted(held, combos)], (rivals == best).sum(axis=2)
            for board in range(len(boards)):
                won = counts_for @ (is_free & (own[board] > best[board]))
                won += counts_for / (tied[board] + 1) @ (is_free & (own[board] == best[board]))
                shares[place, combos] += won / len(boards)
            met[place, combos] += counts_for @ is_free
    return shares, met
