"""Solving games drawn at random from all that we deal, as examples for the network.

No tree could hold every size and every crowded pot. Each game has one size of raise at a decision,
and a random few of the lines with many players, so that together the games cover them.
"""

from collections.abc import Iterator
from math import exp, log, log1p
from random import Random
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.setup import make_setup
from sidepot.rules.betting import end_betting
from sidepot.rules.seats import several
from sidepot.rules.state import FIXED_LIMIT, State
from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit
from sidepot.solver.preflop.equilibrium import Claim, Equilibrium, Payoff
from sidepot.solver.preflop.features import features, winnable
from sidepot.solver.preflop.matchups import CELLS, DEEP, SHALLOW, SHARES, Array, matchups
from sidepot.solver.preflop.menu import (
    CALLS,
    KINDS,
    at_stake,
    kind_of,
    moves_at,
    usual_raise,
)
from sidepot.solver.preflop.network import softmax
from sidepot.solver.preflop.tree import (
    CALL,
    FOLD,
    Decision,
    Story,
    Tree,
    grow_tree,
    opened,
    raises_in,
)

_BLIND: Final = 100
_SEATS: Final = {2: 110, 3: 32, 4: 14, 5: 8, 6: 24, 7: 1, 8: 1, 9: 2, 10: 0.6}
"""How often each is drawn. A large table holds the smaller ones, where the first seats fold."""
_MOST_EXAMPLES: Final = 900
_SLIP: Final = 0.002
_UNADAPTED: Final = 0.82
"""The part of an edge that is left when players fit their play to the ranges that they face."""
_INITIATIVE: Final = 0.015
"""The part of the pot that the last raiser gains by holding the only range with the best hands."""
_LIMIT_BETS: Final = 4
"""In fixed-limit, hands play as if so many small bets were left."""
_VALUE_WEIGHT: Final = 4
_VALUE_OUTLIER: Final = 0.1


class Examples(NamedTuple):
    """A row for each decision."""

    features: Array
    offered: Array
    """By kind of move."""
    shares: Array
    """By kind of move and cell, from 0 to 255."""
    values: Array
    """Likewise, in pots after a call. A fold is worth 0."""
    held: Array
    """The player's range, with 255 for its likeliest cell."""
    weights: Array


def solve_game(seed: int, number: int, iterations: int = 130) -> Examples:
    rng = Random(f"{seed} {number}")
    state = draw_game(rng)
    tree = grow_tree(state, lambda state, story: _draw_moves(state, story, rng))
    if not tree.decisions:  # the blinds are all-in
        return solve_game(seed + 1, number, iterations)
    equilibrium = solve_tree(tree, iterations, _draw_slips(tree, rng))
    return _examples(tree, equilibrium, state.price - state.floor, rng)


def errors(examples: Examples, outputs: Array, rows: Array) -> Array:
    """The gradient of the cross-entropy of the play, and of the Huber loss of the values."""
    batch = Examples(*(column[rows] for column in examples))
    found = outputs.reshape(len(rows), -1, CELLS)
    logits, values = found[:, :KINDS], found[:, KINDS:]
    logits[:] = softmax(logits, batch.offered) - batch.shares * np.float32(1 / 255)
    values -= np.arcsinh(batch.values.astype(np.float32))
    np.clip(values, -_VALUE_OUTLIER, _VALUE_OUTLIER, out=values)
    values *= _VALUE_WEIGHT * batch.offered[:, CALLS:, None].astype(np.float32)
    # A hand that is seldom held here counts for less, but it must still be played well.
    found *= ((batch.held * np.float32(1 / 255) + 0.2) * (SHARES * CELLS) ** 0.5)[:, None]
    return found.reshape(len(rows), -1)


def solve_tree(tree: Tree, iterations: int, slips: Array | None = None) -> Equilibrium:
    """Values are in chips, against the stacks that began the hand."""
    equilibrium = Equilibrium(tree, _payoffs(tree), list(_UNADAPTED * matchups().edges), slips)
    equilibrium.iterate(iterations)
    return equilibrium


def draw_game(rng: Random) -> State:
    seats = rng.choices(list(_SEATS), list(_SEATS.values()))[0]
    kind = rng.choices((NoLimit, PotLimit, FixedLimit), (76, 12, 12))[0]
    ante, big_ante = rng.choices(
        ((0, 0), (rng.randint(5, 25), 0), (0, _BLIND), (rng.randint(25, 100), 0)), (66, 16, 15, 3)
    )[0]
    small = rng.choices((_BLIND // 2, rng.randint(0, _BLIND)), (9, 1))[0]
    least, most = rng.choices(((100, 100), (8, 200), (2, 500)), (3, 4, 3))[0]
    depth, spread = exp(rng.uniform(log(least), log(most))), rng.choice((0, 0, 0.3, 0.9))
    stacks = [
        round(_BLIND * min(500, max(1, depth * rng.lognormvariate(0, spread))))
        for _ in range(seats)
    ]
    straddles = int(seats > 3 and depth > 10 and rng.random() < 0.08)
    structure = kind(small, _BLIND, ante=ante, big_blind_ante=big_ante)
    return opened(
        make_setup(structure, stacks, "online" if seats == 2 else "tda", False, straddles)
    )


def _draw_moves(state: State, story: Story, rng: Random) -> list[int]:
    raises, price = raises_in(story), state.price - state.floor
    wish, is_wild = usual_raise(state, story), rng.random() < 0.08
    if is_wild:
        wish = price * (at_stake(state) / price) ** rng.random()
    else:
        wish = price + (wish - price) * rng.lognormvariate(0, rng.choice((0.1, 0.2, 0.5)))
    if raises > 3 or (raises == 3 and rng.random() < 0.6):
        wish = max(wish, at_stake(state))
    moves = moves_at(state, wish, is_wild or rng.random() < 0.06)
    entered = {entry.seat for entry in story}
    if state.to_act in entered or state.live.bit_count() == 2:
        # A crowd raises again only now and then, since those lines are many and rare.
        is_crowd = sum(state.live >> seat & 1 for seat in entered) > 2 + (raises < 3)
        is_cut = raises > 5 or (is_crowd and rng.random() < 0.5)
        return [move for move in moves if move <= CALL or not is_cut]
    calling, raising = _entering(len(entered), raises, state.call < price, state.seats)
    may_call, may_raise = not state.call or rng.random() < calling, rng.random() < raising
    return [move for move in moves if move == FOLD or (may_raise if move else may_call)]


def _entering(entered: int, raises: int, is_blind: bool, seats: int) -> tuple[float, float]:
    """The chances that a player's first turn offers a call, and a raise."""
    thinned = min(1, 6 / seats) ** 2
    if not raises:
        return 1 if is_blind else 0.3 * thinned, 1 if entered < 3 else 0.4
    if entered < 2:
        return 1, 1
    if entered == 2:
        by_raises = (1, 1), (0.3 * thinned, 0.8 * thinned), (0.1, 0.2)
        return by_raises[min(raises, 3) - 1]
    if raises == 1:
        return (0.6 if is_blind else 0.25) * thinned, 0.3 * thinned ** (entered - 2)
    return 0.03 * thinned, 0.05 * thinned


def _draw_slips(tree: Tree, rng: Random) -> Array:
    """People limp, call and shove where a solution never would, and must be answered well."""
    slips = np.zeros(tree.lines)
    for each in tree.decisions:
        if len(each.story) + raises_in(each.story) < 5:
            for line, move in enumerate(each.moves, each.first):
                slips[line] = _SLIP * (move != FOLD and rng.random() < (0.4 if move else 0.7))
    return slips


def _payoffs(tree: Tree) -> Iterator[Payoff]:
    """A fold is paid where it is made. Only those with a decision behind them need paying."""
    for state, _, moves, lines, first in tree.decisions:
        if moves[0] == FOLD:
            seat = state.to_act
            yield Payoff(
                (*lines[:seat], first, *lines[seat + 1 :]), [Claim(seat, -state.paid[seat])]
            )
    for state, story, lines in tree.endings:
        if not state.betting_over:
            end_betting(state)
        seats = [seat for seat in range(state.seats) if state.live >> seat & 1]
        yield Payoff(lines, [claim for seat in seats for claim in _claims(state, story, seat)])


def _claims(state: State, story: Story, seat: int) -> Iterator[Claim]:
    """The seat's equity in each pot, and its edge over each opponent who can still bet."""
    sure = -float(state.paid[seat])
    for pot in range(state.pots):
        if state.eligible[pot] >> seat & 1:
            yield Claim(seat, state.amount[pot], state.eligible[pot] ^ 1 << seat)
    if state.active >> seat & 1 and several(state.active):
        rivals = [one for one in range(state.seats) if one != seat and state.active >> one & 1]
        stake = state.amount[state.pots - 1] if state.live != state.active else state.pot
        leader = state.aggressor
        for rival in rivals:
            left = min(state.chips[seat], state.chips[rival]) - state.paid[seat]
            if state.limit == FIXED_LIMIT:
                left = min(left, _LIMIT_BETS * state.small_bet)
            for table, part in enumerate(_table_parts(left / stake, story)):
                if amount := part * stake / len(rivals):
                    yield Claim(seat, amount, 1 << rival, table)
                    sure += amount * matchups().position[table] * (1 if seat > rival else -1)
                    sure += amount * _INITIATIVE * ((seat == leader) - (rival == leader))
    yield Claim(seat, sure)


def _table_parts(pots: float, story: Story) -> tuple[float, float, float]:
    """Ranges are wide where nobody raised, and partly so after one raise from a late seat."""
    raised = [entry for entry in story if entry.is_raise]
    wide = 0.5 ** max(1, raised[0].behind) if raised else 1.0
    wide *= len(raised) < 2 and wide > 0.2
    shallow, deep = _depth_parts(pots)
    return shallow * (1 - wide), deep * (1 - wide), (shallow + deep) * wide


def _depth_parts(pots: float) -> tuple[float, float]:
    """How much of the shallow and of the deep edge there is, with so many pots left to bet."""
    if pots <= SHALLOW:
        return log1p(pots) / log1p(SHALLOW), 0
    deep = log(pots / SHALLOW) / log(DEEP / SHALLOW)
    return (1 - deep, deep) if deep < 1 else (0, deep**0.3)


def _examples(tree: Tree, equilibrium: Equilibrium, blind: int, rng: Random) -> Examples:
    """The decisions that come most often are the likeliest to be kept."""
    shares, reach = equilibrium.average()
    values = equilibrium.mean_values()
    chances = (reach @ SHARES).astype(float)[[each.lines for each in tree.decisions]].prod(axis=1)
    weights = chances**0.3 * (chances > 1e-9)
    order = np.argsort([-weight / rng.expovariate(1) for weight in weights])
    kept = [number for number in order[:_MOST_EXAMPLES] if weights[number]]
    rows = [
        (
            *_example(tree.decisions[number], shares, values, reach, blind),
            max(weights[number], 0.02),
        )
        for number in kept
    ]
    types = np.float16, np.bool_, np.uint8, np.float16, np.uint8, np.float32
    return Examples(*map(np.array, zip(*rows, strict=True), types))


def _example(
    decision: Decision, shares: Array, values: Array, reach: Array, blind: int
) -> tuple[list[float], Array, Array, Array, Array]:
    state, story, moves, lines, first = decision
    kinds = [kind_of(state, move) for move in moves]
    offered, by_kind = np.zeros(KINDS, np.bool_), np.zeros((2, KINDS, CELLS))
    offered[kinds] = True
    by_kind[0, kinds] = 255 * shares[first : first + len(moves)]
    gains = values[first : first + len(moves)] + state.paid[state.to_act]
    by_kind[1, kinds] = gains / winnable(state)
    held = reach[lines[state.to_act]]
    return (
        features(state, story, blind, moves),
        offered,
        by_kind[0].round(),
        by_kind[1, CALLS:],
        (255 * held / held.max()).round(),
    )
