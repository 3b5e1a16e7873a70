"""A hand that starts after the flop (R32), and one that waits for each street."""

from random import Random

import pytest

from sidepot import CardError, FixedLimit, Hand, NoLimit, Phase, PotLimit, SetupError, Street, View
from sidepot.cards import parse_cards
from sidepot.words import Narrator
from tests.dealing import act, check_down, make, play_out, random_move, random_terms, rare_terms


def test_nobody_posts_and_the_first_seat_opens():
    hand = Hand(PotLimit(1, 2, ante=1), [100, 100], board="Ks7h2d", pot=60)
    assert (hand.street, hand.to_act, hand.stacks) == (Street.FLOP, 0, (100, 100))
    assert (hand.legal.min_raise_to, hand.legal.max_raise_to) == (2, 60)
    assert act(hand, "30 f").stacks == (160, 100)


def test_fixed_limit_bets_the_size_of_the_street():
    assert Hand(FixedLimit(1, 2), [50, 50], board="Ks7h2d3c", pot=9).legal.min_raise_to == 4


def test_the_starting_pot_is_in_the_main_pot():
    hand = act(Hand(NoLimit(1, 2), [10, 50, 50], board="Ks7h2d3c9s", pot=7), "a a c")
    assert [(pot.amount, pot.eligible) for pot in hand.pots] == [(37, (0, 1, 2)), (80, (1, 2))]


@pytest.mark.parametrize("board", ["Ks7h2d", "Ks7h2d3c", "Ks7h2d3c9s"])
def test_no_card_comes_twice_however_the_hand_is_made_again(board):
    rng = Random(2)
    for _ in range(25):
        hand = Hand(NoLimit(1, 2), [40] * 10, board=board, pot=11, rng=rng)
        act(hand, "c c 4")
        twins = hand.redeal(1, rng=rng), Hand.from_view(hand.view(1), rng=rng)
        for each in hand, Hand.from_json(hand.to_json()), *twins:
            assert each.view(1) == hand.view(1) or each is not hand
            check_down(each)
            assert each.board[: len(board) // 2] == parse_cards(board)
            assert len({*each.board, *sum(each.hole_cards, ())}) == 25
            assert sum(each.stacks) == 411


def test_a_card_of_the_board_cannot_be_dealt():
    hand = Hand(NoLimit(1, 2), [50, 50], board="Ks7h2d", pot=6, manual_deal=True)
    with pytest.raises(CardError, match="Ks appears twice"):
        hand.deal_holes(["AsAh", "KsKh"])
    assert hand.step == 0
    with pytest.raises(CardError, match="Ks appears twice"):
        Hand(NoLimit(1, 2), [50, 50], board="Ks7h2d3c9s", pot=6, deck="AsKsAhKh")


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"board": "Ks7h2d"}, "both a board and a pot"),
        ({"pot": 6}, "both a board and a pot"),
        ({"board": "Ks7h", "pot": 6}, "3, 4 or 5"),
        ({"board": "Ks7h2d", "pot": 6, "straddles": 1}, "no straddles"),
        ({"board": "Ks7h2d", "pot": 6, "boards": 2}, "one board"),
    ],
)
def test_terms_that_make_no_spot(terms, why):
    with pytest.raises(SetupError, match=why):
        Hand(NoLimit(1, 2), [50] * 3, **terms)


def test_a_paced_hand_is_the_same_hand_and_deals_what_was_to_come():
    rng = Random(8)
    for seed in range(120):
        terms = rare_terms(rng)
        hand, paced = (Hand(**terms, rng=Random(seed), paced=p) for p in (False, True))
        promised = paced.cards_to_come
        while not paced.is_over:
            if paced.phase is Phase.BOARD:
                paced.deal_street()
            else:
                move = random_move(paced.legal, rng)
                make(paced, move)
                make(hand, move)
        assert paced.events == hand.events == Hand.from_json(paced.to_json()).events
        boards = [*hand.boards, (), ()]
        assert tuple(map(tuple.__add__, boards, hand.cards_to_come))[: len(promised)] == promised


def test_a_side_pot_that_nobody_contests_is_not_divided():
    hand = Hand(NoLimit(1, 2), [10, 100, 100], boards=2, rng=Random(1))
    side = act(hand, "21 a c 10 f").result.pots[1]
    assert [(award.seat, award.amount) for award in side.awards] == [(1, 22)]
    assert "divided" not in Narrator().explain(hand.result)[1]


def test_a_folded_blind_above_every_live_total():
    """The small blind has 50 in, and the big blind is all-in for 30."""
    stacks = [1000, 30, 1000, 1000]
    alone = act(Hand(NoLimit(50, 100), stacks, posts={2: 100}), "f f").result
    assert (alone.returned.seat, alone.returned.amount) == (2, 50)  # R14
    assert [pot.amount for pot in alone.pots] == [90, 40]
    matched = act(Hand(NoLimit(50, 100), stacks, posts={2: 100, 3: 100}), "f f").result
    assert matched.returned is None
    assert [pot.amount for pot in matched.pots] == [120, 160]  # R15


def test_the_turn_order_follows_a_straddle():
    hand = Hand(NoLimit(1, 2), [100] * 5, straddles=1)
    assert hand.view().turn_order == (3, 4, 0, 1, 2)
    assert act(hand, "f c c c c").view().turn_order == (0, 1, 2, 4)


@pytest.mark.parametrize("terms", [random_terms, rare_terms])
def test_a_view_comes_back_from_json(terms):
    rng = Random(9)
    for _ in range(25):
        for hand in play_out(Hand(**terms(rng), rng=rng), rng).moments():
            view = hand.view(rng.choice([None, 0, 1]))
            assert View.from_json(view.to_json()) == view
