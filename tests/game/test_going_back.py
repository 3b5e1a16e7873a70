"""Undo, a hand at an earlier step, and void hands, alone and at a table."""

from random import Random

import pytest

from sidepot import (
    Action,
    Hand,
    IllegalActionError,
    NoLimit,
    Phase,
    SetupError,
    Table,
    TableError,
    Tournament,
    events,
)
from tests.dealing import act, deck_for, make, random_move, random_terms, rare_terms


def everything(hand):
    return hand.to_json(), hand.events, hand.view(0), hand.hole_cards


@pytest.mark.parametrize("terms", [random_terms, rare_terms])
def test_undo_walks_back_through_every_earlier_hand(terms):
    rng = Random(5)
    for _ in range(80):
        hand, seen = Hand(**{"showdown": "manual"} | terms(rng), rng=rng), []
        while not hand.is_over:
            seen.append(everything(hand))
            make(hand, random_move(hand.legal, rng))
        assert [everything(hand.at(step)) for step in range(hand.step)] == seen
        while seen:
            hand.undo()
            assert everything(hand) == seen.pop()
        with pytest.raises(IllegalActionError, match="no move to take back"):
            hand.undo()


def test_undo_corrects_a_mistyped_card():
    hand = Hand(NoLimit(1, 2), [50, 50], manual_deal=True)
    hand.deal_holes(["AsKs", "QhQd"])
    act(hand, "c c").deal_board("2c 3c 4c")
    hand.undo()
    hand.deal_board("2c 3c 4d")
    assert str(hand.board) == "(2c, 3c, 4d)"


@pytest.mark.parametrize("step", [-1, 2, 0.5, None])
def test_a_step_that_never_was(step):
    with pytest.raises(SetupError, match="from 0 to 1"):
        act(Hand(NoLimit(1, 2), [50, 50]), "c").at(step)


def test_a_void_hand_returns_every_chip():
    rng, voided = Random(6), 0
    for _ in range(150):
        hand = Hand(**rare_terms(rng), rng=rng)
        for _ in range(rng.randrange(6)):
            if not hand.is_over:
                make(hand, random_move(hand.legal, rng))
        if hand.is_over:
            with pytest.raises(IllegalActionError):
                hand.void()
            continue
        before = everything(hand)
        hand.void()
        voided += 1
        assert hand.result.is_void
        assert hand.stacks == hand.setup.stacks
        assert (hand.pot, hand.result.rake, set(hand.result.net)) == (0, 0, {0})
        assert hand.events[-2:] == (events.Voided(), events.Ended(hand.stacks))
        assert everything(Hand.from_json(hand.to_json())) == everything(hand)
        hand.undo()
        assert everything(hand) == before
    assert voided > 50


def seated(game=None, players=4, **options):
    table = Table(game or NoLimit(1, 2), seats=players, rng=Random(1), button=0, **options)
    for name in "ABCDEF"[:players]:
        table.join(name)
    return table


def fold_round(table, **terms):
    table.deal(**terms)
    while table.in_play:
        table.act(Action.fold())


def test_a_table_reopens_a_hand_with_its_places_and_prizes():
    table = seated(Tournament([NoLimit(1, 2)], stack=50, hands_per_level=5), players=2)
    table.deal(deck=deck_for(["AsAh", "7c2d"], "Kd9s4h Jc 3s")).all_in()
    before = table.to_json()
    table.act(Action.check_or_call())
    assert table.is_over
    table.undo()
    assert table.to_json() == before


def test_a_table_undoes_past_the_folds_of_absent_players():
    table = seated()
    hand = table.deal()
    table.leave(0)
    before = table.to_json()
    table.act(Action.check_or_call())
    assert hand.step == 2
    hand.undo()
    assert table.to_json() == before


def test_a_table_that_has_moved_on_keeps_its_hand():
    table = seated()
    fold_round(table)
    table.add_chips(1, 10)
    before = table.to_json()
    with pytest.raises(TableError, match="have changed"):
        table.undo()
    assert table.to_json() == before


def test_an_earlier_hand_no_longer_moves_the_table():
    table = seated()
    fold_round(table)
    first = table.hand
    table.deal()
    before = table.to_json()
    first.undo()
    first.fold()
    assert table.to_json() == before


def owing_both_blinds():
    """Seat 3 has missed the blinds, and comes back under the gun."""
    table = seated(players=5)
    fold_round(table)
    table.sit_out(3)
    while not table.players[3].owes_big_blind or table.dealt[1] != 1:
        fold_round(table)
    table.sit_in(3)
    assert table.next_positions.dealt[2] == 3
    return table


def test_a_misdeal_is_dealt_again_with_the_same_button_and_posts():
    table = owing_both_blinds()
    stacks = [player.stack for player in table.players]
    first = table.deal()
    table.act(Action.raise_to(20))
    table.void()
    assert [player.stack for player in table.players] == stacks
    table = Table.from_json(table.to_json())
    again = table.deal()
    assert again.setup == first.setup
    assert again.setup.posts == ((2, 2),)
    assert again.hole_cards != first.hole_cards


def test_a_straddle_covers_the_live_post():
    setup = owing_both_blinds().deal(straddles=1).setup
    assert (setup.straddles, setup.posts, setup.dead_posts) == (((2, 4),), (), ((2, 1),))


def test_a_bomb_pot_leaves_debts_for_the_next_hand():
    table = owing_both_blinds()
    hand = table.deal(bomb_pot=5, boards=2)
    assert (hand.pot, [len(board) for board in hand.boards]) == (25, [3, 3])
    assert table.players[3].owes_big_blind


@pytest.mark.parametrize("rng", [None, Random(3)])
def test_the_next_positions_are_those_that_are_dealt(rng):
    table = Table(NoLimit(1, 2), rng=rng)
    assert table.next_positions is None
    for name in "ABCDE":
        table.join(name)
    for _ in range(8):
        told = table.next_positions
        fold_round(table)
        assert (table.button, table.dealt) == (told.button, told.dealt)


def test_time_out_checks_when_it_can_and_else_folds():
    table = seated(players=3)
    hand = table.deal()
    table.time_out()
    table.act(Action.check_or_call())
    table.time_out()
    assert (hand.live, len(hand.board), hand.phase) == ((0, 1), 3, Phase.BETTING)
