"""Solving spots after the flop, drawn at random, as examples for `strong`'s network.

A spot has one size of bet and of raise for each player on each street. The ranges that its solution
brings to the next street start further spots, with new sizes.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, Final, NamedTuple

import numpy as np

from sidepot.bots.strong.features import features
from sidepot.bots.strong.moment import Moment, Weights, moment_after, move_of
from sidepot.cards import DECK, Card
from sidepot.odds.combos import BEST_FIRST
from sidepot.odds.ranges import Range
from sidepot.odds.tables import CARDS, CELLS, Array
from sidepot.rules.state import NOBODY
from sidepot.rules.structures import FixedLimit, NoLimit
from sidepot.solver.errors import SpotError
from sidepot.solver.point import Point
from sidepot.solver.solution import Solution
from sidepot.solver.spot import Spot
from sidepot.strategy.runouts import free_of, runouts_of

_POT: Final = 100
_FLOP_EVERY: Final = 14
"""The other games start on the turn, which costs far less."""
# By the size of the board.
_HOLDINGS: Final = {3: 90, 4: 200}
_ITERATIONS: Final = {3: 40, 4: 60, 5: 100}
_FOLLOWED: Final = {3: 7, 4: 2, 5: 0}
_WEIGHTS: Final = {3: 5, 4: 1.3, 5: 0.7}
_USUAL_BETS: Final = {"flop": 0.45, "turn": 0.7, "river": 0.75}
_ROWS: Final = 64
_RAREST: Final = 0.004


class Examples(NamedTuple):
    """A row for each holding at a decision."""

    features: Array
    offered: Array
    shares: Array
    """Of folding, of checking or calling, and of betting or raising."""
    weights: Array


def solve_game(seed: int, number: int) -> Examples:
    rng = Random(f"{seed} {number}")
    board = tuple(rng.sample(DECK, 3 if number % _FLOP_EVERY == 0 else 4))
    width, depth = rng.choices(((0.75, 16), (0.35, 16), (0.18, 12), (0.13, 4), (0.05, 2)))[0]
    leader = rng.choice((0, 1, 1, NOBODY)) if depth > 4 else rng.choice((0, 0, 1))
    ranges = [_draw_range(board, width, seat == leader, rng) for seat in range(2)]
    stack = round(_POT * min(30, depth * rng.lognormvariate(-0.2, 0.7))) + 10
    bet = round(_POT / rng.uniform(3, 9))
    structure = FixedLimit(0, bet) if rng.random() < 0.12 else NoLimit(0, 2)
    spot = Spot(board, ranges, _POT, stack, structure=structure, max_raises=2)
    found = _examples(spot, leader if len(board) == 3 else NOBODY, rng)
    return Examples(*map(np.concatenate, zip(*found, strict=True)))


def _draw_range(board: tuple[Card, ...], width: float, is_leader: bool, rng: Random) -> Range:
    """A sample of the best hands, in an order that is stirred. A caller lacks most of the top."""
    noise = np.random.default_rng(rng.getrandbits(64))
    high, low = CARDS.T
    places = (np.argsort(BEST_FIRST) + 1.0) * noise.lognormal(0, 0.25, len(BEST_FIRST))
    playable = (high & 3 == low & 3) * (1 + ((high >> 2) - (low >> 2) < 3)) + (
        high >> 2 == low >> 2
    )
    places = places[CELLS] * rng.uniform(0.5, 0.95) ** playable
    above = places.argsort(kind="stable").argsort() / len(places)
    width = min(1, width * rng.lognormvariate(0 if is_leader else 0.2, 0.35))
    weights = (above < max(width, 0.03)) * free_of((board,)) * noise.uniform(0.5, 1, len(above))
    if not is_leader:
        weights *= np.where(above < width * rng.uniform(0.1, 0.3), 0.1, 1)
    kept = noise.permutation(np.flatnonzero(weights))[: _HOLDINGS[len(board)]]
    return Range.from_weights((weights * np.isin(np.arange(len(weights)), kept)).tolist())


def _draw_sizes(rng: Random) -> dict[str, Any]:
    def by_player(usual: float) -> dict[str, float]:
        return {
            player: round(max(0.1, usual * rng.lognormvariate(0, rng.choice((0.2, 0.5, 1)))), 2)
            for player in ("first", "second")
        }

    bets = {street: by_player(usual) for street, usual in _USUAL_BETS.items()}
    return {"bets": bets, "raises": by_player(0.65)}


def _examples(spot: Spot, leader: int, rng: Random) -> Iterator[Examples]:
    solution = Solution(spot.replace(**_draw_sizes(rng)), threads=1)
    solution.improve(0, _ITERATIONS[len(spot.board)])
    ranges = tuple(Weights(np.array(each.weights())) for each in spot.ranges)
    first = Moment(spot.opening_state(), ranges, 0, (), (spot.board,), leader)
    points = list(_points(solution.at(), first, 1))
    for point, moment, chance in points:
        if point.player is not None and len(point.actions) > 1:
            yield _example(point, moment, chance, rng)
    ends = [each for each in points if each[0].needs_card and min(each[0].stacks)]
    chances = [chance**0.5 for _, _, chance in ends]
    for point, moment, _ in (
        rng.choices(ends, chances, k=_FOLLOWED[len(spot.board)]) if ends else ()
    ):
        card = rng.choice([card for card in DECK if card not in spot.board])
        try:
            onward = spot.replace(
                board=(*spot.board, card),
                ranges=[_without_tail(point.range(player)) for player in range(2)],
                pot=point.pot,
                stacks=point.stacks,
            )
        except SpotError:  # the card leaves a range empty
            continue
        yield from _examples(onward, moment.state.aggressor, rng)


def _points(point: Point, moment: Moment, chance: float) -> Iterator[tuple[Point, Moment, float]]:
    """Those of this street that come often enough to have been solved well."""
    yield point, moment, chance
    for place, action in enumerate(point.actions):
        if (onward := chance * point.overall[place]) > _RAREST:
            shares = np.zeros_like(Weights.ANY)
            shares[point.combos()] = point.frequencies[:, place]
            after = moment_after(moment, move_of(action), lambda *_, shares=shares: shares)
            yield from _points(point.after([action]), after, onward)


def _without_tail(hands: Range) -> Range:
    return Range.from_weights([weight * (weight > 0.01) for weight in hands.weights()])


def _example(point: Point, moment: Moment, chance: float, rng: Random) -> Examples:
    noise = np.random.default_rng(rng.getrandbits(64))
    moves = [move_of(action) for action in point.actions]
    kinds = np.sign(moves) + 1
    likely = point.chances() + 0.03 / len(point.combos())
    rows = noise.choice(len(likely), _ROWS, p=likely / likely.sum())
    shares = np.zeros((_ROWS, 3), np.float16)
    shares[:, kinds] = point.frequencies[rows]
    return Examples(
        features(_misread(moment, rng), moves[-1])[point.combos()[rows]].astype(np.float16),
        np.tile(np.isin(range(3), kinds), (_ROWS, 1)),
        shares,
        np.full(_ROWS, chance**0.4 * _WEIGHTS[len(point.board)], np.float32),
    )


def _misread(moment: Moment, rng: Random) -> Moment:
    """At the table a rival's range is only a guess, so the network must not lean on it too hard."""
    rival, ranges = 1 - moment.state.to_act, list(moment.ranges)
    tilt = np.exp(rng.gauss(0, 0.6) * runouts_of(moment.boards).power)
    weights = ranges[rival].of * tilt
    ranges[rival] = Weights(weights + rng.uniform(0, 0.04) * weights.mean())
    return replace(moment, ranges=tuple(ranges))
