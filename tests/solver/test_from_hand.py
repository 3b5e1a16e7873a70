from random import Random

import pytest

from sidepot import Action, FixedLimit, Hand, NoLimit, PotLimit, Street
from sidepot.solver import Solution, Spot, SpotError, solve

RANGES = ["TT+, AKs, 76s", "99-77, AQs, JTs"]
BOARD = "Ks7h2d9c3s"


def played(structure, stacks, moves, **options):
    """`c` checks or calls, `f` folds, and a number raises."""
    hand = Hand(structure, stacks, manual_deal=True, **options)
    hand.deal_holes(["????"] * len(stacks))
    for move in moves.split():
        if move == "/":
            dealt = 2 * len(hand.board)
            hand.deal_board(BOARD[dealt : dealt + 2 if dealt else 6])
        elif move.isdigit():
            hand.raise_to(int(move))
        else:
            hand.fold() if move == "f" else hand.check_or_call()
    return hand


def test_the_sizes_really_played_lead_to_the_present():
    hand = played(NoLimit(1, 2, ante=1), [200, 150, 90], "6 f c / c c / 7 23 c / c 41")
    spot = Spot.from_hand(hand, RANGES, since=Street.TURN, bets=1, raises="all-in")
    assert (spot.pot, spot.stacks, len(spot.board)) == (16, (143, 83), 4)
    now = solve(spot).at(spot.played)
    assert (now.player, now.pot, now.stacks) == (0, hand.pot, hand.stacks[1:])
    assert [action.amount for action in now.actions] == [0, 0, 82]
    assert now.action_values("AsAh")[Action.fold()] == pytest.approx(0, abs=1e-3)
    river = Spot.from_hand(hand.view(1), RANGES)
    assert (river.pot, river.stacks, len(river.played)) == (62, (120, 60), 2)
    assert len(Spot.from_hand(hand, RANGES, since="now").after) == 2


def test_a_spot_waits_until_two_players_are_left():
    hand = played(NoLimit(1, 2), [200] * 3, "c c c / 4 c c / 10 c 30 f")
    spot = Spot.from_hand(hand, RANGES, since=Street.FLOP)
    assert (len(spot.board), len(spot.after), spot.played) == (4, 4, ())
    assert spot.hand().legal == hand.legal
    with pytest.raises(SpotError, match="exactly 2 players"):
        Spot.from_hand(played(NoLimit(1, 2), [200] * 3, "c c c / 4"), RANGES)


@pytest.mark.parametrize(("seats", "moves", "bets"), [(2, "c c", 10), (3, "f c c", 4)])
def test_the_cap_is_lifted_only_in_a_hand_dealt_to_two(seats, moves, bets):
    hand = played(FixedLimit(1, 2), [42] * seats, f"{moves} / c c / c c /")
    point = Solution(Spot.from_hand(hand, RANGES)).at()
    while point.actions[-1].kind == "raise_to":
        hand.act(point.actions[-1])
        point = point.after("bet")
    assert len(point.line) == bets
    assert hand.legal.min_raise_to is None


def test_the_chips_of_those_who_folded_count_in_a_tournament():
    hand = played(NoLimit(10, 20), [500, 700, 900], "c f c / c c / c c /")
    assert Spot.from_hand(hand, RANGES, prizes=[70, 30], other_stacks=[50]).other_stacks == (
        490,
        50,
    )


@pytest.mark.parametrize("structure", [NoLimit(1, 2), PotLimit(1, 2), FixedLimit(1, 2)])
def test_any_hand_that_comes_down_to_two_can_be_followed(structure):
    rng, followed = Random(2), 0
    while followed < 15:
        stacks = [rng.randint(20, 120) for _ in range(rng.randint(2, 4))]
        hand = Hand(structure, stacks, rng=rng, cap=rng.choice([None, 60]), rules="online")
        while not hand.is_over and (hand.street < Street.RIVER or rng.random() < 0.6):
            legal, luck = hand.legal, rng.random()
            if luck < 0.25 and legal.min_raise_to:
                hand.raise_to(min(legal.min_raise_to + rng.randrange(9), legal.max_raise_to))
            else:
                hand.fold() if luck > 0.9 else hand.check_or_call()
        if len(hand.live) == 2 and not hand.is_over:
            spot = Spot.from_hand(hand, ["22+", "AK, KQ, 65"], since=Street.TURN, max_raises=0)
            now = Solution(spot).at(spot.played)
            assert (now.pot, now.board) == (hand.pot, hand.board)
            assert hand.live[now.player] == hand.to_act
            for action in now.actions:
                hand.copy().act(action)
            followed += 1
