"""The compiled solvers against the plain one, after each pass."""

from itertools import combinations
from math import prod

import numpy as np
import pytest

from sidepot import Rules
from sidepot.cards.ranking import CARD_BITS, card_set
from sidepot.odds.tables import renamed_combos
from sidepot.solver import Lock, Spot, solve
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.cfr.reference import Reference
from sidepot.solver.multiway.game import LEAST_WEIGHT, TREMBLE, MultiwayGame
from sidepot.solver.nodes import choices_under
from sidepot.solver.tree import Tree

RANGES = ["AA,99,KQs:0.5,76s,A5s,JTs", "KK:0.7,AKs,QQ,T8s,65s,44"]
SPOTS = {
    "river": Spot("Ks9d4c7h2s", RANGES, 100, 400),
    "raked": Spot("Ks9d4c7h2s", RANGES, 100, (400, 150), rules=Rules(rake_percent=5, rake_cap=12)),
    "prizes": Spot("Ks9d4c7h2s", RANGES, 100, 300, prizes=[5, 3, 2], other_stacks=[90, 700]),
    "turn": Spot("Ks9s4c7c", RANGES, 100, 150, bets=0.6, raises="all-in"),
}


def test_the_reference_finds_the_known_equilibrium_of_a_toy_game():
    """With a bet of the pot, a third of the bets are bluffs, and half are called."""
    spot = Spot("Ts3h2h5c9s", ["AA,QQ", "KK"], 100, 100, bets={"first": "pot"})
    tree = Tree(spot)
    plain = Reference(tree.root, spot.board, np.array([each.weights() for each in spot.ranges]))
    for _ in range(300):
        plain.iterate()
    assert plain.value(0) == pytest.approx(75, abs=0.1)
    assert plain.average((tree.root.children[1], plain.board)) == pytest.approx(0.5, abs=0.01)


def points(fast, plain):
    """Each decision on each board: the plain solver's key, and the fast one's board and rows."""
    first = fast.boards[0]
    for dealt, node in choices_under(fast.root):
        combos = plain.combos[node.player]
        if not dealt:
            yield (node, plain.board), first, combos
        for card in set(range(52)) - set(first.cards) if dealt else ():
            board, suits = first.after(card)
            yield (node, plain.board | CARD_BITS[card]), board, renamed_combos(suits)[combos]


@pytest.mark.parametrize("name", SPOTS)
def test_each_pass_is_the_references(name):
    tree = Tree(SPOTS[name])
    compare_passes(tree, TwoPlayerGame(tree.terms()), 5 if name == "turn" else 20)


def compare_passes(tree, fast, iterations):
    """Where actions tie, rounding picks one. So each pass starts from the fast one's regrets."""
    plain, threads = Reference(tree.root, tree.spot.board, fast.weights), Threads()
    pot = tree.stakes.pot[0]
    for _ in range(iterations):
        for player in range(2):
            fast.learn(player, threads)
            plain.learn(player)
            for point, board, rows in points(fast, plain):
                if point[0].player == player:
                    regrets = fast.regrets(point[0], board)[rows]
                    # A stored regret has 11 significant bits.
                    assert np.allclose(regrets, plain.regrets[point], 2**-10, 1e-5 * pot)
                    plain.regrets[point] = regrets
        fast.iterations = plain.iterations = plain.iterations + 1
        for player in range(2):
            for best in False, True:
                expected = plain.value(player, best)
                assert fast.value(player, best, threads) == pytest.approx(expected, abs=pot / 1000)
    for point, board, rows in points(fast, plain):
        is_reached = plain.totals[point].sum(axis=1) > 1e-3 * plain.iterations**5
        gap = fast.frequencies(point[0], board)[rows] - plain.average(point)
        assert np.abs(gap[is_reached]).max(initial=0) < 0.01


THREE = ["AA,99,KQs:0.5,76s,A5s", "KK:0.7,AKs,AQs,65s,A5s", "AKs,KQs,QQ,A5s,T8s"]
UNEQUAL = {"pot": 120, "stacks": (300, 60, 180), "bets": "60 chips", "raises": "all-in"}
MULTIWAY = {
    "river": Spot("Ks9d4c7h2s", THREE, 100, 300, bets=0.6, raises="all-in"),
    "raked": Spot("Ks9d4c7h2s", THREE, **UNEQUAL, rules=Rules(rake_percent=5, rake_cap=12)),
    "prizes": Spot("Ks9d4c7h2s", THREE, **UNEQUAL, prizes=[5, 3, 2], other_stacks=[90, 700]),
    "turn": Spot("Ks9s4c7c", ["AA,76s", "AKs,A5s", "KQs,A5s"], 100, (90, 40, 90), raises=[]),
    "quick": Spot("Ks9d4c7h2s", THREE, **UNEQUAL),
    "four": Spot(
        "Ks9d4c7h2s",
        ["A5s,76s", "AKs,A5s", "AKs,A5s", "A5s,QQ"],
        120,
        (60, 120, 180, 180),
        bets="all-in",
    ),
}


@pytest.mark.parametrize("name", MULTIWAY)
def test_each_multiway_pass_is_the_references(name):
    tree, threads, exact = Tree(MULTIWAY[name]), Threads(), name not in ("quick", "four")
    fast, board = MultiwayGame(tree.terms()), tree.spot.board
    plain = Reference(tree.root, board, fast.weights, TREMBLE, LEAST_WEIGHT)
    pot, held, places = min(tree.stakes.pot), np.ix_(*plain.hands), []
    for dealt, node in choices_under(tree.root):
        for cards in combinations(set(range(52)) - set(board), dealt):
            places.append((node, (node, card_set((*board, *cards))), ((*board, *cards),)))
    for _ in range(2 if name == "turn" else 8):
        for player, own in enumerate(held):
            if not exact:  # a hand blocks each rival, but they do not block each other
                rivals = held[:player] + held[player + 1 :]
                plain.can_meet = prod(own & rival == 0 for rival in rivals)
            fast.learn(player, exact, threads)
            plain.learn(player)
            for node, point, boards in places:
                if node.player == player:
                    regrets = fast.regrets(node, boards)[plain.combos[player]]
                    assert np.allclose(regrets, plain.regrets[point], 1e-4, 1e-5 * pot)
                    plain.regrets[point] = regrets
            for best in (False, True) if name != "quick" else ():
                expected = plain.value(player, best)
                assert fast.value(player, best, threads) == pytest.approx(expected, abs=pot / 10**4)
        fast.iterations = plain.iterations = plain.iterations + 1
    for node, point, boards in places:
        is_possible = plain.hands[node.player] & point[1] == 0
        gap = fast.frequencies(node, boards)[plain.combos[node.player]] - plain.average(point)
        assert np.abs(gap[is_possible]).max() < 1e-4


@pytest.mark.parametrize("iterations", [1, 2, 3])
def test_a_best_response_keeps_the_locks_from_the_first_iteration(iterations):
    """With every decision locked, nobody can gain, though the second player folds the best hand."""
    locks = [Lock("", "bet", "KQ"), Lock("bet", "fold", "AA")]
    spot = Spot("Ks9d4c7h2s", ["KQ", "AA"], 100, 100, bets=1, raises=[], locks=locks)
    assert solve(spot, 0, iterations=iterations).accuracy == pytest.approx(0, abs=1e-3)
