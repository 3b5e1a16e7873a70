"""Breaks, late entry, re-entry, deals and playing again."""

import pytest

from sidepot import NoLimit, SetupError, Table, TableError, Tournament
from tests.dealing import deck_for

LEVELS = Tournament.rising(NoLimit(5, 10))[:5]


def tournament(players=3, **terms):
    table = Table(Tournament(LEVELS, stack=100, seconds_per_level=600, **terms), button=0)
    for seat in range(players):
        table.join(f"s{seat}")
    return table


def bust(table, *losers, winner=0, now=0):
    """These seats go all-in with hands that lose to the winner's, and the rest fold."""
    rags = ["7c2d", "8c3d", "7h2s", "8h3s", "9c2h"]
    holes = ["AsAh" if seat == winner else rags.pop() for seat in table.next_positions.dealt]
    hand = table.deal(now=now, deck=deck_for(holes, "AdKcKd Qs Jh"))
    while table.in_play:
        if table.to_act not in (winner, *losers):
            hand.fold()
        else:
            hand.all_in() if hand.legal.max_raise_to else hand.check_or_call()


def finishes(table):
    table = Table.from_json(table.to_json())
    return [(player.place, player.prize) for player in table.players if player]


def test_breaks_put_off_the_next_level():
    table = tournament(break_every=2, break_seconds=300)
    assert table.clock(10**6).left == 600
    bust(table, now=1000)
    clocks = [table.clock(1000 + seconds) for seconds in (599, 600, 1200, 1499, 1500, 2700, 3000)]
    assert [(each.level, each.on_break, each.left) for each in clocks] == [
        (0, False, 1),
        (1, False, 600),
        (1, True, 300),
        (1, True, 1),
        (2, False, 600),
        (3, True, 300),
        (4, False, None),
    ]
    with pytest.raises(TableError, match="on a break"):
        table.deal(now=2300)
    assert table.deal(now=2500).setup.structure == NoLimit(15, 30)


def test_a_late_entry_moves_those_who_are_out_down_and_raises_the_prizes():
    table = tournament(late_levels=1, payouts=(50, 30, 20))
    bust(table, 1)
    assert finishes(table) == [(None, 0), (3, 60), (None, 0)]
    table.join("late")
    assert finishes(table) == [(None, 0), (4, 0), (None, 0), (None, 0)]
    assert (table.prizes, table.ledger.house) == ((200, 120, 80, 0), 400)
    bust(table, now=600)
    assert not table.is_entry_open
    with pytest.raises(TableError):
        table.join("too late")


def test_an_entrant_who_is_not_dealt_in_yet_is_still_in():
    table = tournament(2, late_levels=1)
    hand = table.deal(now=0, deck=deck_for(["7c2d", "AsAh"], "AdKcKd Qs Jh"))
    table.join("late")
    hand.all_in()
    hand.call()
    assert (finishes(table), table.is_over) == ([(None, 0), (3, 0), (None, 0)], False)


def test_a_re_entry_gives_up_its_place_and_adds_to_the_pool():
    table = tournament(5, late_levels=2, reentries=1)
    bust(table, 3)
    bust(table, 1)
    assert [place for place, _ in finishes(table)] == [None, 4, None, 5, None]
    with pytest.raises(TableError):
        table.reenter(2)
    table.reenter(3)
    assert [place for place, _ in finishes(table)] == [None, 5, None, None, None]
    assert (table.players[3].stack, table.prizes[:2]) == (100, (390, 210))
    while not table.players[3].place:
        bust(table, 3)
    with pytest.raises(TableError):
        table.reenter(3)
    assert table.ledger.accounts[3].bought_in == 200


def test_a_deal_shares_what_is_left_and_places_go_by_chips():
    table = tournament(4, payouts=(40, 30, 20, 10))
    bust(table, 1)
    for shares in {0: 200, 2: 160}, {0: 150, 2: 100, 3: 100}:
        with pytest.raises(SetupError):
            table.split_prizes(shares)
    table.split_prizes({0: 150, 2: 100, 3: 110})
    # Seat 2 had posted the big blind.
    assert finishes(table) == [(1, 150), (4, 40), (3, 100), (2, 110)]
    assert (table.is_over, table.can_deal, table.ledger.house) == (True, False, 0)
    with pytest.raises(TableError):
        table.undo()


def test_playing_again_keeps_the_ledger_and_starts_the_levels_afresh():
    table = tournament()
    bust(table, 1)
    bust(table, 2, now=700)
    table.restart()
    table = Table.from_json(table.to_json())
    table.leave(2)
    assert [each.net for each in table.ledger.accounts] == [100, -200, -100]
    assert [player and player.stack for player in table.players[:3]] == [100, 100, None]
    assert table.deal(now=5000).setup.structure == NoLimit(5, 10)
    assert (table.hands_dealt, table.clock(5001).left) == (3, 599)


def test_a_tournament_that_is_restarted_early_is_refunded():
    table = tournament(payouts=(50, 30, 20))
    bust(table, 1)
    table.restart(Tournament(LEVELS, stack=500, hands_per_level=3, buy_in=7))
    assert {(each.bought_in, each.cashed_out) for each in table.ledger.accounts} == {(7, 0)}
    assert table.players[1].stack == 500


@pytest.mark.parametrize("terms", [{"break_every": 1}, {"reentries": 1}, {"late_levels": 5}])
def test_terms_that_contradict_each_other(terms):
    with pytest.raises(SetupError):
        Tournament(LEVELS, stack=100, hands_per_level=5, **terms)
