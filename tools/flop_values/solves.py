"""Solving one flop of a case: in full, or as a smaller game with a sample of hands and cards."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.random import Generator

from sidepot.cards import DECK, Card
from sidepot.cards.ranking import CARD_BITS, card_set
from sidepot.game.action import Action
from sidepot.game.layout import BOARD
from sidepot.odds.combos import SIDE
from sidepot.odds.ranges import Range
from sidepot.odds.tables import BITS, CELLS, Array
from sidepot.rules.house import Rules
from sidepot.rules.state import FLOP, State
from sidepot.rules.structures import FixedLimit, NoLimit
from sidepot.solver.cfr.boards import SAME_SUITS, Board, matched
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.layout import Layout
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.dealing_out import dealt_out
from sidepot.solver.spot import Spot
from sidepot.solver.stacks import committing
from sidepot.solver.training import Training
from sidepot.solver.tree import Tree
from tools.flop_values.cases import Case, draw_case

_POT: Final = 1000
_HELD: Final = 170
_OUTSIDE: Final = 54
_RARE: Final = 1e-4
"""The weight of a hand from outside. It learns a best response, and nobody plays against it."""
_ITERATIONS: Final = 70


class Solved(NamedTuple):
    flop: Array
    runouts: Array
    """By turn and river: the two cards."""
    weights: Array
    """By player and combo."""
    values: Array
    """Likewise, in pots. A combo without weight has 0."""
    accuracy: Array


class _LeanTree(Tree):
    """A street has one raise, and the flop a second."""

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        if made > 1 + (state.street == FLOP):
            return []
        return committing(super().wanted(state, player, made, real), state)


def solve_example(seed: int, number: int) -> tuple[Case, Solved]:
    rng = np.random.default_rng([seed, number])
    case = draw_case(rng)
    while True:
        flop = rng.choice(len(DECK), 3, replace=False).tolist()
        first, second = case.ranges[:, CELLS] * (BITS & card_set(flop) == 0)
        if np.sign(first) @ matched(np.sign(second)):
            return case, solve_smaller(case, flop, rng)


def solve_smaller(case: Case, flop: Sequence[Card], rng: Generator) -> Solved:
    weights = draw_hands(case, flop, rng, _HELD, _OUTSIDE)
    terms = _tree(case, flop, weights).terms(symmetry=False)
    to_come = BOARD - len(flop)
    root = dealt_out(terms.root, to_come, sampled=to_come)[terms.root]
    game = TwoPlayerGame(terms._replace(root=root), rivers=1)
    runouts = draw_runouts(flop, rng)
    game.boards = _boards(flop, runouts)
    game.layout = Layout(game.root, game.boards, game.layout.combos)
    return _solved(game, 0, _ITERATIONS)._replace(runouts=runouts)


def solve_full(case: Case, flop: Sequence[Card], accuracy: float) -> Solved:
    return _solved(TwoPlayerGame(_tree(case, flop, case.ranges[:, CELLS]).terms()), accuracy, 1000)


def _solved(game: TwoPlayerGame, accuracy: float, iterations: int) -> Solved:
    training, flop = Training(game), game.boards[0]
    with closing(Threads()) as threads:
        training.run(accuracy, iterations, threads)
        values = [
            game.values([game.root], flop, player, rival[None], threads)[0]
            / np.maximum(matched(rival), 1e-9)
            for player, rival in enumerate(game.weights[::-1])
        ]
    found = game.weights, np.array(values) / _POT, training.accuracy or np.nan
    return Solved(np.array(flop.cards), np.zeros(0), *(np.array(x, np.float32) for x in found))


def _tree(case: Case, flop: Sequence[Card], weights: Array) -> Tree:
    """The later bets lean to the size that puts the stacks in by the river."""
    depth, first = float(case.depth), 0.4 if case.depth > 7 else 0.3
    even = (((1 + 2 * depth) / (1 + 2 * first)) ** 0.5 - 1) / 2
    later = min(max(even, 0.5), 1.0)
    bets = {"flop": first, "turn": min(later, 0.85), "river": (0.45, 1.3 * later)}
    return _LeanTree(spot_of(case, flop, weights, bets=bets, raises=0.65 if depth > 7 else 0.45))


def spot_of(case: Case, flop: Sequence[Card], weights: Array, **sizes: Any) -> Spot:
    return Spot(
        [DECK[card] for card in flop],
        [Range.from_weights((each / each.max()).tolist()) for each in weights],
        _POT,
        round(float(case.depth) * _POT),
        structure=FixedLimit(0, round(float(case.limit) * _POT)) if case.limit else NoLimit(0, 2),
        rules=Rules(
            rake_percent=round(100 * float(case.rake), 2), rake_cap=round(float(case.cap) * _POT)
        ),
        **sizes,
    )


def draw_hands(case: Case, flop: Sequence[Card], rng: Generator, held: int, outside: int) -> Array:
    """By player and combo: about so many from the range, and so many from outside it."""
    free = BITS & card_set(flop) == 0
    return np.array([_drawn(each[CELLS] * free, free, rng, held, outside) for each in case.ranges])


def _drawn(weights: Array, free: Array, rng: Generator, held: int, outside: int) -> Array:
    """Each combo keeps its weight on average, and the draws are spread evenly over the cells."""
    step = weights.sum() / held
    for _ in range(20):  # heavy combos are certain, which leaves more draws for the rest
        step *= np.minimum(weights / step, 1).sum() / held
    chances = np.minimum(weights / step, 1)
    order = np.lexsort([rng.random(len(CELLS)), CELLS])
    drawn = np.zeros(len(CELLS))
    drawn[order] = np.diff(np.floor(chances[order].cumsum() + rng.random()), prepend=0) > 0
    drawn *= np.maximum(weights, step)
    drawn /= drawn.max()
    drawn[rng.choice(np.flatnonzero(free & (drawn == 0)), outside, replace=False)] = _RARE
    return drawn


def _boards(flop: Sequence[Card], runouts: Array) -> list[Board]:
    boards = [Board(tuple(flop), card_set(flop), [SAME_SUITS])]
    for board in boards:
        if len(board.cards) == BOARD:
            break
        coming = runouts[:, 0, 0] if board is boards[0] else runouts[board.number - 1, :, 1]
        for card in coming.tolist():
            if copies := 4 - sum(each >> 2 == card >> 2 for each in board.cards):
                cards = (*board.cards, card)
                boards.append(
                    Board(
                        cards, board.card_set | CARD_BITS[card], [SAME_SUITS], copies, len(boards)
                    )
                )
                board.children[card] = boards[-1]
    return boards


def draw_runouts(flop: Sequence[Card], rng: Generator) -> Array:
    """A turn of each rank, and a river of each rank for each, so that few outs can be foreseen."""
    turns = _draw_cards(flop, rng)
    return np.array([[(turn, card) for card in _draw_cards([*flop, turn], rng)] for turn in turns])


def _draw_cards(dealt: Sequence[int], rng: Generator) -> list[int]:
    """One of each rank, with the suits in their due parts. A rank with none left has any."""
    left = np.ones((SIDE, 4))
    left.flat[list(dealt)] = 0
    copies, owed = left.sum(axis=1), left.sum(axis=0) + rng.uniform(0, 4, 4)
    cards = [0] * SIDE
    for rank in rng.permutation(SIDE):
        suit = np.where(left[rank], owed, -np.inf).argmax()
        owed[suit] -= copies[rank]
        cards[rank] = int(4 * rank + suit)
    return cards
