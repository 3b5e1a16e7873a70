"""R27 to R31, and the forced bets that only online rooms have. Figures are from docs/rules.md."""

import random

import pytest

from sidepot import Hand, NoLimit, Phase, PotLimit, Rules, SidepotError, Street, events
from sidepot.history import audit, parse, record_of, to_phh
from sidepot.words import Narrator
from tests.dealing import move_at_random, rare_terms

BLINDS = NoLimit(50, 100)


def dealt(stacks, holes, **terms):
    hand = Hand(BLINDS, stacks, manual_deal=True, **terms)
    for seat, cards in enumerate(holes):
        hand.deal_hole(seat, cards)
    return hand


def run_out(hand, *deals):
    for cards in deals:
        hand.deal_board(cards)
        while hand.phase is Phase.BETTING:
            hand.check()


def test_the_cap_counts_as_all_in_and_the_rest_of_the_stack_is_safe():
    hand = dealt([10_000, 10_000], ["AsAh", "KsKh"], cap=2000)
    assert hand.stacks == (9900, 9950)
    assert hand.legal.max_raise_to == 2000
    hand.raise_to(1500)
    assert hand.legal.min_raise_to == 2000
    hand.all_in()
    hand.call()
    for cards in ("2c7d9h", "3s", "4d"):
        hand.deal_board(cards)
    assert hand.stacks == (12_000, 8000)
    assert hand.result.paid == (2000, 2000)


def test_antes_do_not_count_toward_the_cap():
    assert Hand(NoLimit(50, 100, ante=10), [5000] * 2, cap=2000).legal.max_raise_to == 2000


def test_a_bomb_pot_starts_on_the_flop_left_of_the_button():
    hand = Hand(BLINDS, [1000, 1000, 120, 1000, 1000], bomb_pot=300)
    assert (hand.street, hand.to_act, hand.legal.min_raise_to) == (Street.FLOP, 0, 100)
    assert [pot.amount for pot in hand.pots] == [600, 720]
    posts = [event for event in hand.events if isinstance(event, events.Posted)]
    assert [post.amount for post in posts] == [300, 300, 120, 300, 300]
    assert Narrator().tell(posts[2]) == "Player 3 posts the bomb pot's ante of 120 and is all-in."


def test_two_boards_are_dealt_street_by_street_and_share_the_pot():
    hand = dealt([1000, 1000], ["AsAh", "KsKh"], bomb_pot=500, boards=2, house_money=1)
    hand.deal_board("2c7d9h")
    assert hand.phase is Phase.BOARD
    run_out(hand, "Kc8d3h", "3s", "5s", "4d", "Jd")
    assert [len(board) for board in hand.boards] == [5, 5]
    assert hand.result.payouts == (501, 500)


def test_an_uncontested_pot_is_not_divided_between_boards():
    hand = Hand(BLINDS, [1000, 1000], bomb_pot=100, boards=2)
    hand.raise_to(100)
    hand.fold()
    assert [award.amount for award in hand.result.pots[0].awards] == [200]


def test_house_money_goes_to_the_winner_and_counts_in_a_pot_raise():
    hand = Hand(PotLimit(50, 100), [5000] * 3, house_money=1000)
    assert hand.legal.max_raise_to == 1350
    hand.fold()
    hand.fold()
    assert hand.result.payouts == (0, 1100, 0)
    assert events.HouseMoneyAdded(1000) in hand.view().events


@pytest.mark.parametrize(
    ("rake", "taken"), [(40, [30, 10]), ([25, 15], [25, 15]), ([7], [7, 0]), (0, [0, 0])]
)
def test_a_given_rake_replaces_the_house_rake(rake, taken):
    rules = Rules(rake_percent=10)
    hand = dealt([300, 450, 450], ["AsAh", "KsKh", "QsQh"], rake=rake, rules=rules)
    for _ in range(3):
        hand.all_in()
    run_out(hand, "2c7d9h", "3s", "4d")
    assert [pot.rake for pot in hand.result.pots] == taken
    assert hand.result.payouts == (900 - taken[0], 300 - taken[1], 0)


def test_with_reverse_blinds_the_small_blind_acts_first_on_every_street():
    hand = Hand(BLINDS, [1000, 1000], reverse_blinds=True)
    assert (hand.bets, hand.to_act) == ((50, 100), 0)
    hand.call()
    hand.check()
    assert (hand.street, hand.to_act) == (Street.FLOP, 0)


def test_a_blind_that_straddles_tops_up():
    hand = Hand(BLINDS, [1000, 1000], straddles={1: 200})
    assert (hand.bets, hand.to_act, hand.legal.call) == ((100, 200), 0, 100)


@pytest.mark.parametrize(
    "terms",
    [
        {"cap": 100},
        {"cap": 200, "straddles": 1},
        {"bomb_pot": -1},
        {"bomb_pot": 200, "straddles": 1},
        {"boards": 4},
        {"house_money": 0.5},
        {"rake": []},
        {"rake": "5%"},
        {"reverse_blinds": True},
    ],
)
def test_terms_that_make_no_game_are_refused(terms):
    with pytest.raises(SidepotError):
        Hand(BLINDS, [1000] * 3, **terms)


def test_saves_views_copies_and_phh_carry_the_terms():
    rng = random.Random(1)
    for _ in range(300):
        terms = rare_terms(rng)
        hand = Hand(**terms, rng=rng)
        while not hand.is_over:
            if rng.random() < 0.1:
                view = hand.view(hand.to_act)
                assert Hand.from_view(view, rng=rng).view(hand.to_act) == view
                assert hand.redeal(hand.to_act, rng=rng).view(hand.to_act) == view
                hand = Hand.from_json(hand.to_json()).copy()
            move_at_random(hand, rng)
        chips = sum(terms["stacks"]) + terms.get("house_money", 0)
        assert sum(hand.stacks) + hand.result.rake == chips
        (record,) = parse(to_phh(hand))
        assert record.setup[3:] == hand.setup[3:]
        assert record.steps == record_of(hand).steps or hand.setup.boards == 1
        assert audit(record).ok
        assert audit(record).hand.stacks == hand.stacks
