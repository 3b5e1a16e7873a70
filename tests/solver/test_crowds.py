"""Spots of three or more players, side pots and two boards, from the terms to the file."""

import json
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from sidepot import FixedLimit, Hand, NoLimit, Phase, PotLimit, Rules, SidepotError, Street
from sidepot.cards.ranking import card_set, value_of
from sidepot.odds import equity
from sidepot.solver import Lock, Solution, Spot, TooLargeError, solve, spot_from_dict, spot_to_dict
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.choosing import game_of
from sidepot.solver.growing import grow
from sidepot.solver.nodes import Ending
from sidepot.solver.tree import Tree
from tools.flop_values.sketch import sketch

THREE = ["AA,76s", "KK,JTs", "QQ,44"]
RIVER = Spot("Ks9d4c7h2s", THREE, 100, [300, 80, 200], structure=NoLimit(1, 2))
STORED = Path(__file__).parents[1] / "data" / "format-3" / "three-way.solution"


def amounts(spot, line=""):
    node = Tree(spot).follow(line)[0]
    return [action.amount for action in node.actions if action.amount]


def random_hand(rng):
    """Short stacks, so that many are all-in before a street begins."""
    stacks = [rng.choice([3, 5, 8, 13, 60, 90]) for _ in range(rng.randint(3, 5))]
    hand = Hand(
        rng.choice([NoLimit(1, 2), PotLimit(1, 2), FixedLimit(1, 2), NoLimit(1, 2, ante=1)]),
        stacks,
        rng=rng,
        rules=Rules(rake_percent=rng.choice([0, 5]), rake_cap=3),
        boards=rng.choice([1, 1, 2]),
    )
    while not hand.is_over:
        legal, luck = hand.legal, rng.random()
        if luck < 0.25 and legal.min_raise_to:
            hand.raise_to(min(legal.min_raise_to + rng.randrange(6), legal.max_raise_to))
        else:
            hand.fold() if luck > 0.88 and legal.call else hand.check_or_call()
    return hand


def test_the_line_really_played_pays_what_the_hand_paid():
    rng, kinds = Random(5), []
    while len(kinds) < 150:
        hand, street = random_hand(rng), rng.choice([Street.FLOP, Street.TURN, Street.RIVER])
        moments = map(hand.at, range(hand.step))
        start = next((h for h in moments if h.street == street and h.phase is Phase.BETTING), None)
        if start is None:
            continue
        spot = Spot.from_hand(hand, ["22+,A2+"] * len(start.live), since=street, bets=(), raises=())
        if isinstance(spot.structure, FixedLimit):
            spot = spot.replace(max_raises=0, max_players=1)
        ending = Tree(spot).follow(spot.played)[0]
        assert isinstance(ending, Ending)
        ranks = [
            [value_of(card_set([*hand.hole_cards[seat], *board])) for seat in start.live]
            if len(board) == 5
            else [0] * len(start.live)
            for board in hand.boards
        ]
        assert ending.pay(ranks) == tuple(hand.stacks[s] - start.stacks[s] for s in start.live)
        kinds.append((len(set(spot.main_pots)), len(spot.boards)))
    assert {(0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)} <= set(kinds)


def test_a_player_who_is_all_in_wins_only_his_main_pot():
    """The best hand can win 30, the next 70 and the third all 100."""
    ranges = ["AsAh", "QsQh", "JsJh", "TsTh"]
    spot = Spot("Ks9d4c7h2s", ranges, 100, [0, 0, 50, 50], main_pots=[30, 70], bets=())
    solution = solve(spot)
    assert solution.ev == pytest.approx((30, 40, 30, 0), abs=1e-3)
    assert (solution.at().player, solution.at().stacks) == (2, (0, 0, 50, 50))


def test_of_two_who_go_out_together_the_larger_stack_places_higher():
    spot = RIVER.replace(bets="all-in", prizes=[50, 30, 20])
    ending = Tree(spot).follow("all-in, call, call")[0]
    assert ending.pay([[3, 2, 1]]) == pytest.approx((50, 20, 30))


def test_each_board_plays_for_half():
    spot = Spot("Ks9d4c7h2s", ["KdKh", "AdAh"], 100, 50, second_board="AsQd8c5h3s", bets=())
    assert solve(spot).ev == pytest.approx((50, 50), abs=1e-3)


def test_two_boards_get_their_cards_together():
    spot = Spot("Ks9d4c7h", THREE[:2], 100, 50, second_board="As8d8c5h", bets=())
    solution = Solution(spot)
    boards = solution.at("check, check, 2c 3d").boards
    assert [repr(board[-1]) for board in boards] == ["2c", "3d"]
    for line, words in (
        ("x x 2c", "a card for each"),
        ("x x 2c x", "a card for each"),
        ("x x 2c 2c", "already"),
        ("x x 2c 8d", "already"),
    ):
        for follow in solution.check_line, solution.at:
            with pytest.raises(SidepotError, match=words):
                follow(line)


@pytest.mark.parametrize(
    ("changes", "line", "expected"),
    [
        ({"bets": [1.5, 2.5, "all-in"]}, "", [150, 200]),
        ({"bets": [1.5, "all-in"]}, "check", [80]),
        ({"bets": {"third": 0.5}}, "check, check", [50]),
        ({"bets": {"third": 0.5}}, "check", []),
        ({"bets": 0.1, "raises": "2x", "max_raises": None}, "10, 20, 40", [80]),
        ({}, "bet 33, call, 75%", []),
    ],
)
def test_sizes_with_three(changes, line, expected):
    assert amounts(RIVER.replace(**changes), line) == expected


def test_given_sizes_mean_the_full_tree():
    keys = {"board": "Ks9d4c7h", "ranges": [*THREE, "88"], "pot": 100, "stack": 2000}
    full, usual = spot_from_dict(keys | {"bets": [0.5], "raises": [2]}), spot_from_dict(keys)
    assert amounts(full, "bet, raise") == [2000]
    assert amounts(full, "x x x x 2s") == [50]
    assert amounts(usual, "bet, raise") == amounts(usual, "x x x x 2s") == []
    assert amounts(usual, "bet, call, call, fold, 2s") == [188]


@pytest.mark.parametrize("structure", [NoLimit(1, 2), FixedLimit(5, 10)])
@pytest.mark.parametrize("players", [3, 4, 6, 10])
def test_the_usual_sizes_fit_any_crowd_on_a_flop(players, structure):
    spot = Spot("Ks9d4c", ["22+,A2+,K8+,Q9+,J9+,76s"] * players, 100, 900, structure=structure)
    assert Solution(spot, threads=1).estimate.memory < 4 * 10**9


def test_after_so_many_callers_the_rest_fold_unless_they_really_called():
    spot = RIVER.replace(max_callers=1)
    assert [each.kind for each in Solution(spot).at("bet 33, call").actions] == ["fold"]
    assert len(Solution(spot).at("bet 33, fold").actions) == 3
    assert Solution(spot.replace(played="33, call, call")).at("33, call, call").is_over


def test_a_crowd_with_too_many_sizes_is_told_what_to_cut(monkeypatch):
    monkeypatch.setitem(grow.__kwdefaults__, "limit", 2000)
    with pytest.raises(TooLargeError, match=r"fewer sizes.*--max-players"):
        Solution(Spot("Ks9d4c", ["random"] * 6, 100, 900, bets=0.5, raises=1))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ranges": ["random"] * 11}, "two ranges to ten"),
        ({"ranges": ["AA", "AA", "AA"]}, "cannot be dealt together"),
        ({"ranges": ["AA", "QQ", "KsKh"]}, "the third player's range"),
        ({"stacks": [10, 10]}, "2 are in the hand, and there are 3 ranges"),
        ({"after": "bet 20, fold"}, "none for one who has folded"),
        ({"stacks": [0, 0, 50]}, "two players with chips"),
        ({"stacks": [0, 50, 50], "main_pots": [101]}, "a main pot"),
        ({"main_pots": [50]}, "for each stack of 0"),
        ({"bets": {"fourth": 1}}, "first, second, third"),
        ({"second_board": "AsAd2c"}, "the same number of cards"),
        ({"second_board": "AsAd2c3cKs"}, "Ks is already"),
    ],
)
def test_terms_that_make_no_sense_are_refused_in_both_languages(changes, words):
    with pytest.raises(SidepotError, match=words) as refusal:
        Solution(RIVER.replace(**changes))
    assert refusal.value.cause.say("ru") != refusal.value.cause.say("en")


def test_a_spot_comes_back_from_its_keys():
    spot = Spot(
        "Ks9d4c7h",
        [*THREE, "88"],
        550,
        [300, 0, 200, 90],
        main_pots=[120],
        second_board="As8d3c5h",
        bets={"turn": {"third": 0.5}},
        max_players=2,
        decimals=2,
        played="check, bet 100, call, call, 2c 2d",
    )
    assert spot_from_dict(json.loads(json.dumps(spot_to_dict(spot)))) == spot


def test_a_point_knows_who_has_folded():
    point = solve(RIVER).at("bet 33, fold")
    assert (point.live, point.player, point.stacks) == ((0, 2), 2, (267, 80, 200))
    assert not point.equity(1).any()
    assert point.ev(1) == pytest.approx(0, abs=0.01)
    assert point.equity()[point.row("4d4h")] == pytest.approx(1)
    assert point.action_values("QsQh")[point.actions[0]] == pytest.approx(0, abs=0.01)


def test_a_lock_holds_with_three():
    spot = RIVER.replace(locks=[Lock("check, check", "check", "set")])
    point = solve(spot).at("check, check")
    assert point.strategy("4d4h")[point.actions[0]] == pytest.approx(1)


def test_a_sketch_reads_on_after_any_card():
    spot = Spot("Ks9d4c", THREE, 100, 100, bets="pot", raises=())
    flop = sketch(spot, 10**4, 10)
    for cards in ("2c x x x 3c", "2d x x x 3h", "8h x x x 8s"):
        point = flop.after(f"x x x {cards}")
        assert point.frequencies.sum(axis=1) == pytest.approx(1)
        assert point.equity(1)[point.row("KdKh", 1)] > 0.85


def test_two_players_with_few_rivers_measure_what_that_costs():
    terms = Tree(Spot("Ks9s4c", ["AsQs", "KdKh"], 100, 100, bets=())).terms(work=1)
    game, hand = game_of(terms), terms.weights[0] > 0
    sampled = game.shares(0b11, terms.boards, 0, terms.weights, Threads())[hand].item()
    real = equity(["AsQs", "KdKh"], board="Ks9s4c").shares[0]
    assert game.smaller.runouts == 98
    assert game.error(Threads()) == pytest.approx(abs(sampled - real), abs=1e-3)


@pytest.mark.parametrize("players", [3, 4])
def test_a_saved_solution_reads_the_same(players):
    spot = Spot("Ks9d4c7h", [*THREE, "88,A5s"][:players], 100, [0, 80, 200, 90][:players])
    solution, file = solve(spot, 0, iterations=20), BytesIO()
    solution.save(file, small=True)
    assert json.loads(ZipFile(file).read("solution.json"))["version"] == 2
    opened = Solution.load(file)
    for name in "spot", "ev", "accuracy", "smaller", "error":
        assert getattr(opened, name) == getattr(solution, name)
    assert (opened.smaller is None) == (players == 3)
    line = "check, " * (players - 1) + "2c"
    assert (opened.at(line).frequencies == solution.at(line).frequencies).all()


def test_a_stored_solution_of_version_2_opens():
    """The first player is all-in with the worst hand. The second has the best or nothing."""
    solution = Solution.load(STORED)
    assert (solution.spot.main_pots, solution.spot.decimals) == ((3000,), 2)
    assert solution.ev == pytest.approx((0, 7500, 2500), abs=30)
    assert solution.at().overall == pytest.approx([0.25, 0.75], abs=0.03)
    assert solution.at("bet").overall == pytest.approx([0.5, 0.5], abs=0.03)


def test_a_sample_of_the_rivers_pays_out_only_the_pot():
    spot = Spot("Ks9d4c", ["22-99,A2s-A9s,KQ,76s", "TT+,AQ+,KJs,65s"], 100, 400)
    flop = sketch(spot, 1, 30)
    assert sum(flop.chances(each) @ flop.ev(each) for each in range(2)) == pytest.approx(100, abs=1)
    locked = sketch(spot.replace(locks=[Lock("", "check")]), 1, 5)
    assert locked.overall[0] == pytest.approx(1, abs=1e-3)


@pytest.mark.filterwarnings("error")
def test_a_player_who_is_all_in_is_valued_in_a_large_field():
    # All twenty others are level, and one prize goes by the share of the chips.
    terms = {"bets": [], "prizes": [100], "other_stacks": [100] * 20}
    spot = Spot("Ks9d4c7h2s", ["AA", "QQ", "JJ"], 300, [0, 100, 100], **terms)
    assert solve(spot, 0, iterations=1).ev == pytest.approx([12, 4, 4], rel=0.005)
