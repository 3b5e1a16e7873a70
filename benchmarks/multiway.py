"""Three or more players after the flop: how long a spot takes, and how wrong a smaller game is."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from sidepot.solver import Spot
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.multiway.game import MultiwayGame
from sidepot.solver.nodes import Choice
from sidepot.solver.training import Training
from sidepot.solver.tree import Tree

WIDE = [
    "22-JJ,A2s-AQs,K2s+,Q2s+,J4s+,T6s+,96s+,85s+,74s+,64s+,53s+,43s,A2o-AQo,K8o+,Q9o+,J9o+,T8o+,"
    "98o,87o",
    "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo",
    "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,54s,A4o+,K9o+,Q9o+,J9o+,T9o",
] * 4
TIGHT = [
    "22-TT,A2s-AJs,KTs+,QTs+,JTs,T9s,98s,87s,AJo,KQo",
    "66+,A9s+,KTs+,QTs+,JTs,AJo+,KQo",
    "55-JJ,ATs-AQs,KJs+,QJs,JTs,T9s,AQo",
] * 2
FLOP, TURN, RIVER = "Ks9s4c", "Ks9s4c7h", "Ks9s4c7h2d"
THREADS = Threads(1)
FEWEST_CARDS = 1
"""No game fits in so little work, so it gets the smallest sample."""


def measure() -> Iterator[str]:
    _timed("compiling", Spot(RIVER, ["AA", "KK", "QQ"], 1, 1), 0.5)
    three = WIDE[:3]
    river = Spot(RIVER, three, 100, 400, bets=[0.33, 0.75], raises=0.6)
    yield _timed("three, river, two sizes, any raises", river, 0.005)
    yield _timed("three, turn, one size and a raise", Spot(TURN, three, 100, 400), 0.01)
    flop = Spot(FLOP, three, 100, 400)
    yield _timed("three, flop, fewest cards", flop, 0.02, FEWEST_CARDS)
    yield _timed("three, flop", flop, 0.005)
    for players in 4, 6, 10:
        for name, board in ("river", RIVER), ("turn", TURN), ("flop", FLOP):
            yield _timed(f"{players}, {name}", Spot(board, WIDE[:players], 100, 400), 0.005)
    for players in 2, 3:
        spot = Spot(FLOP, WIDE[:players], 100, 400, second_board="Td8h7h")
        yield _timed(f"{players}, two flops", spot, 0.005)

    yield "Values against play over real deals, in parts of the pot:"
    prizes: dict[str, Any] = {"prizes": [50, 30, 20], "other_stacks": [300]}
    for name, ranges in ("wide", WIDE), ("tight", TIGHT):
        yield _played(f"4, {name}", Spot(RIVER, ranges[:4], 100, 400))
        yield _played(f"6, {name}", Spot(RIVER, ranges[:6], 100, 400))
        stacks = [400, 100, 250, 600]
        yield _played(f"4, {name}, by ICM", Spot(RIVER, ranges[:4], 100, stacks, **prizes))
    two = Spot(RIVER, three, 100, [400, 100, 250], second_board="Td8h7dAc3c", **prizes)
    yield _played("3, two boards, by ICM", two)

    yield "Each hand's values at the first decision, against the game with all later cards:"
    yield from _against_all_cards(Spot(FLOP, TIGHT[:3], 100, 300, raises=[]))


def _solved(spot: Spot, accuracy: float, work: int | None = None) -> tuple[MultiwayGame, Training]:
    training = Training(game := MultiwayGame(Tree(spot).terms(work=work)))
    training.run(accuracy, 1000, THREADS)
    return game, training


def _timed(name: str, spot: Spot, accuracy: float, work: int | None = None) -> str:
    """From building the tree to measuring the error, in the processor time of one thread."""
    start = time.thread_time()
    game, training = _solved(spot, accuracy, work)
    error, seconds = game.error(THREADS), time.thread_time() - start
    line = f"{name:36} {seconds:7.2f} s, {game.iterations:3} iterations to {training.accuracy:.2%}"
    return line + (f", {game.smaller.runouts} runouts, error {error:.1%}" if game.smaller else "")


def _played(name: str, spot: Spot) -> str:
    game, training = _solved(spot, 0.005)
    real, noise, _ = game.played(500_000)
    gaps, noise = np.abs([real - training.evaluate(THREADS), noise]) / game.terms.stakes.pot
    error = game.error(THREADS)
    return f"{name:36} largest gap {gaps.max():.1%} ± {noise.max():.1%}, stated error {error:.1%}"


def _against_all_cards(spot: Spot) -> Iterator[str]:
    def values(game: MultiwayGame) -> Floats:
        root, boards, weights = game.terms.root, game.terms.boards, game.terms.weights
        assert isinstance(root, Choice)
        sums = game.values(root.children, boards, 0, weights, THREADS)
        held = weights[0] > 0
        return np.asarray(sums[:, held] / game.matched(0, weights)[held] / spot.pot)

    whole = values(_solved(spot, 0.015, 10**12)[0])
    for work in FEWEST_CARDS, 50_000_000:
        game, _ = _solved(spot, 0.015, work)
        assert game.smaller
        gaps, error = values(game) - whole, game.error(THREADS)
        yield (
            f"{game.smaller.runouts} runouts: mean gap {np.abs(gaps).mean():.1%}, between two "
            f"actions {np.abs(gaps[1] - gaps[0]).mean():.1%}, stated error {error:.1%}"
        )
