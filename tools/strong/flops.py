"""Solving play after the flop, street by street, from the ranges of solved tables.

Each street is solved as the strategy solves it, but with sizes drawn at random. The ranges that it
brings to the next street start several more solves.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Final

import numpy as np

from sidepot.bots.strong.postflop import BETS, LARGEST_SHOVE, RAISE
from sidepot.cards import DECK, Card
from sidepot.game.action import Action
from sidepot.game.result import listed, stacks_of
from sidepot.odds.ranges import Range
from sidepot.odds.tables import CELLS, Array, free_of
from sidepot.rules.sizes import pot_sized
from sidepot.rules.state import FIXED_LIMIT, FLOP, RIVER, TURN, State
from sidepot.rules.structures import Structure
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.growing import History, history_after
from sidepot.solver.lines import FOLD, state_after
from sidepot.solver.nodes import Choice, NextCard, Node
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.solution import solve_preflop
from sidepot.solver.preflop.stated_ranges import limps
from sidepot.solver.spot import Spot
from sidepot.solver.stacks import committing, most_in_play
from sidepot.solver.training import Training
from sidepot.solver.tree import Tree
from sidepot.strategy.abstraction import AbstractGame, buckets_of
from sidepot.strategy.strength import pooled
from tools.strong.decision import Decision
from tools.tables import draw_table

_FLOPS_A_TABLE: Final = 10
_SEATS: Final = 2, 2, 2, 3, 4, 6
_MORE_PLAYERS: Final = {0: 80, 1: 11, 2: 6, 3: 3}
"""How often so many loose callers join those whom the solution brings to the flop."""
_LATER_BET: Final = 0.75
_EFFORT: Final = {
    2: {FLOP: (128, 40), TURN: (256, 50), RIVER: (1326, 120)},
    3: {FLOP: (80, 30), TURN: (112, 35), RIVER: (256, 50)},
    4: {FLOP: (64, 25), TURN: (80, 30), RIVER: (160, 50)},
}
"""By players and street: the holdings and the iterations."""
_WORK: Final = 4_000_000
_FOLLOWED: Final = {FLOP: 2, TURN: 3, RIVER: 0}
"""How many solves of the next street each one starts."""
_RAREST: Final = 0.003
_LEAST_SHARE: Final = 0.03
"""A rival may make any move, so one that the solution seldom makes is taken to come this often."""
_ANY: Final = Range("random")


class _Tree(Tree):
    """Each player has two sizes of bet on the first street, or one that may be far from both."""

    def __init__(self, spot: Spot, rng: Random) -> None:
        players = range(len(spot.ranges))
        self._bets = [_draw_bets(spot.street, len(players), rng) for _ in players]
        self._raises = [RAISE * rng.lognormvariate(0, rng.choice((0.2, 0.8))) for _ in players]
        super().__init__(spot)

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        players, stack = len(self.seats), most_in_play(state)
        if state.street > self.state.street:
            may_raise = players == 2 and state.street == self.state.street + 1
            is_on_offer = made <= may_raise and (players < 4 or state.active.bit_count() == 2)
            parts = [RAISE if made else _LATER_BET] * is_on_offer
        elif made:
            parts = [self._raises[player]] * (made <= max(4 - players + (state.street == RIVER), 1))
            if state.street == RIVER and players == 2 and stack < LARGEST_SHOVE * state.pot:
                parts.append(stack)
        else:
            parts = self._bets[player]
        if state.limit == FIXED_LIMIT:
            return [0] * bool(parts)
        return committing([pot_sized(state, part) for part in parts], state)


def decisions(seed: int, number: int) -> Iterator[Decision]:
    structure, flops = _table(seed, number // _FLOPS_A_TABLE)
    rng = Random(f"{seed} {number}")
    [point] = rng.choices(flops, [each.chance**0.6 for each in flops])
    seats, stacks = listed(point.state.active), stacks_of(point.state)
    players = [(point.weights(seat), stacks[seat]) for seat in seats]
    [more] = rng.choices(list(_MORE_PLAYERS), list(_MORE_PLAYERS.values()))
    for _ in range(min(more, 5 - len(seats))):
        caller = limps() ** rng.uniform(0, 3), stacks[rng.choice(seats)]
        players.insert(rng.randint(0, len(players)), caller)
    pot = point.state.pot * len(players) // len(seats)
    ranges = [weights[CELLS] for weights, _ in players]
    board = tuple(rng.sample(DECK, 3))
    yield from _street(structure, board, ranges, pot, [stack for _, stack in players], rng)


@lru_cache(maxsize=1)
def _table(seed: int, number: int) -> tuple[Structure, list[PreflopPoint]]:
    rng = Random(f"{seed} table {number}")
    while True:
        spot = draw_table(rng, rng.choice(_SEATS), rake=False)
        is_deep = min(spot.setup.stacks) > 15 * spot.setup.structure.big_blind
        if is_deep and (flops := list(solve_preflop(spot, 0.02).flops(1e-3))):
            return spot.setup.structure, flops


def _draw_bets(street: int, players: int, rng: Random) -> list[float]:
    small, large = BETS[street]
    if rng.random() < 0.2 or (players > 3 and street != RIVER):
        return [0.1 + 0.6 * rng.lognormvariate(0, 1.2 if players == 2 else 0.6)]
    small *= rng.lognormvariate(0, rng.choice((0.1, 0.4)))
    large *= rng.lognormvariate(0, rng.choice((0.1, 0.4))) * rng.choice((1, 1, 1, 2, 5))
    return [small, max(large, 1.4 * small)]


def _street(
    structure: Structure,
    board: tuple[Card, ...],
    ranges: Sequence[Array],
    pot: int,
    stacks: Sequence[int],
    rng: Random,
) -> Iterator[Decision]:
    tree = _Tree(Spot(board, [_ANY] * len(ranges), pot, stacks, structure=structure), rng)
    # A range that is read at the table rules no hand out.
    weights = np.array([each + rng.uniform(0.002, 0.06) * each.mean() for each in ranges], float)
    weights *= free_of((board,))
    weights /= weights.max(axis=1, keepdims=True)
    game = _solved(tree, weights)
    points = list(_points(game, tree.root, tree.state, (), tuple(weights.astype(np.float32)), 1))
    yield from (each for each in points if len(each.actions) > 1)
    ends = [each for each in points if not each.actions and each.state.active.bit_count() > 1]
    chances = [each.chance**0.7 * each.state.pot**0.3 for each in ends]
    for end in rng.choices(ends, chances, k=_FOLLOWED[tree.state.street]) if ends else ():
        card = rng.choice([card for card in DECK if card not in board])
        seats, behind = listed(end.state.active), stacks_of(end.state)
        held, left = [end.ranges[seat] for seat in seats], [behind[seat] for seat in seats]
        yield from _street(structure, (*board, card), held, end.state.pot, left, rng)


def _solved(tree: Tree, weights: Array) -> AbstractGame:
    holdings, iterations = _EFFORT[min(len(weights), 4)][tree.state.street]
    buckets = [
        buckets_of(tree.spot.boards, held, pooled(np.delete(weights, player, 0)), holdings)
        for player, held in enumerate(weights)
    ]
    terms = tree.terms(symmetry=False, work=_WORK)._replace(weights=weights)
    game = AbstractGame(terms, np.array(buckets))
    Training(game).run(0, iterations, Threads())
    return game


def _points(
    game: AbstractGame,
    node: Node,
    state: State,
    history: History,
    ranges: tuple[Array, ...],
    chance: float,
) -> Iterator[Decision]:
    """This street's decisions, and without actions the points where the next card comes."""
    boards = tuple(tuple(DECK[card] for card in board) for board in game.terms.boards)
    if isinstance(node, NextCard):
        yield Decision(state, history, boards, ranges, (), np.empty(0), None, chance)
    if not isinstance(node, Choice):
        return
    often, held = game.frequencies(node, boards).astype(np.float32), ranges[node.player]
    play = tuple(node.actions), often.astype(np.float16), None
    yield Decision(state, history, boards, ranges, *play, chance)
    for action, child, each in zip(node.actions, node.children, often.T, strict=True):
        share = float(held @ each / held.sum())
        if (onward := chance * max(share, _LEAST_SHARE)) > _RAREST and share > 1e-5:
            after = list(ranges)
            if action != FOLD:
                after[node.player] = held * each
            told = history_after(history, state, action)
            yield from _points(game, child, state_after(state, action), told, tuple(after), onward)
