import json
from random import Random

import pytest

from sidepot import (
    Action,
    AmountError,
    FixedLimit,
    IllegalActionError,
    NoLimit,
    Payment,
    Rules,
    SaveError,
    SetupError,
    Table,
    TableError,
    Tournament,
    events,
)
from sidepot.game.save import seal
from tests.dealing import act, check_down, deck_for

STAKES = NoLimit(50, 100)


def seated(seats, game=STAKES, button=1, stacks=None, **options):
    table = Table(game, seats=7, button=button, rng=Random(1), **options)
    for seat in seats:
        table.join(f"s{seat}", (stacks or {}).get(seat), seat=seat)
    return table


def next_hand(table, **options):
    """Deal and fold a hand. Returns its button, small blind, big blind and other posts, by seat."""
    hand = table.deal(**options)
    posts = [
        (e.kind, table.dealt[e.seat], e.amount) for e in hand.events if isinstance(e, events.Posted)
    ]
    blinds = {kind: seat for kind, seat, _ in posts}
    while table.in_play:
        table.act(Action.fold())
    extras = [post for post in posts if not post[0].endswith("blind")]
    return table.button, blinds.get("small_blind"), blinds["big_blind"], *extras


def test_the_button_and_the_blinds_go_round():
    table = seated([1, 2, 4])
    assert [next_hand(table) for _ in range(4)] == [(1, 2, 4), (2, 4, 1), (4, 1, 2), (1, 2, 4)]


@pytest.mark.parametrize(
    ("button", "leaver", "hands"),
    [
        ("dead", 3, [(2, None, 4), (3, 4, 5), (4, 5, 6)]),
        ("dead", 2, [(2, 3, 4), (3, 4, 5), (4, 5, 6)]),
        ("moving", 3, [(2, 4, 5), (4, 5, 6), (5, 6, 1)]),
        ("moving", 2, [(3, 4, 5), (4, 5, 6), (5, 6, 1)]),
    ],
)
def test_r22_when_a_blind_leaves(button, leaver, hands):
    table = seated(range(1, 7), rules=Rules(button=button))
    assert next_hand(table) == (1, 2, 3)
    table.leave(leaver)
    assert [next_hand(table) for _ in hands] == hands


@pytest.mark.parametrize("button", ["dead", "moving"])
@pytest.mark.parametrize(("leaver", "heads_up"), [(1, (3, 3, 2)), (2, (3, 3, 1)), (3, (2, 2, 1))])
def test_r3_going_heads_up(button, leaver, heads_up):
    table = seated([1, 2, 3], rules=Rules(button=button))
    next_hand(table)
    table.leave(leaver)
    assert next_hand(table) == heads_up


@pytest.mark.parametrize("button", ["dead", "moving"])
@pytest.mark.parametrize(("seat", "waits"), [(2, {"dead"}), (5, {"moving"})])
def test_a_third_player_joins_heads_up(button, seat, waits):
    table = seated([1, 3], rules=Rules(button=button))
    assert next_hand(table) == (1, 1, 3)
    table.join("third", seat=seat)
    if button in waits:
        assert next_hand(table) == (3, 3, 1)
    assert next_hand(table)[2] == seat
    assert len(table.dealt) == 3


@pytest.mark.parametrize("button", ["dead", "moving"])
def test_r23_a_newcomer_plays_at_once_except_between_the_button_and_the_small_blind(button):
    table = seated([1, 2, 4, 5], rules=Rules(button=button))
    next_hand(table)
    table.join("between", seat=3)
    table.join("behind", seat=6)
    assert (next_hand(table), table.dealt) == ((2, 4, 5), (4, 5, 6, 1, 2))
    assert (next_hand(table), table.dealt) == ((4, 5, 6), (5, 6, 1, 2, 3, 4))


def test_r23_a_newcomer_may_have_to_post_or_wait():
    table = seated([1, 2, 3, 4], rules=Rules(new_player_posts=True))
    next_hand(table)
    table.join("waits", seat=5, wait_for_big_blind=True)
    table.join("posts", seat=6)
    assert next_hand(table) == (2, 3, 4, ("post", 6, 100))
    assert 5 not in table.dealt
    assert next_hand(table) == (3, 4, 5)


@pytest.mark.parametrize("waits", [False, True])
def test_r23_missed_blinds_are_posted_or_waited_out(waits):
    table = seated([1, 2, 3, 4, 5])
    next_hand(table)
    table.sit_out(4)
    assert [next_hand(table), next_hand(table)] == [(2, 3, 5), (3, 5, 1)]
    table.sit_in(4, wait_for_big_blind=waits)
    assert next_hand(table) == (5, 1, 2, *([] if waits else [("post", 4, 100), ("dead", 4, 50)]))
    assert (4 in table.dealt) != waits
    assert [next_hand(table), next_hand(table)] == [(1, 2, 3), (2, 3, 4)]


def test_r23_missing_only_the_small_blind_costs_only_that():
    table = seated([1, 2, 3, 4, 5])
    next_hand(table)
    table.sit_out(3)
    assert next_hand(table) == (2, None, 4)
    table.sit_in(3)
    assert [next_hand(table), next_hand(table)] == [(3, 4, 5), (4, 5, 1, ("dead", 3, 50))]


def test_sitting_out_away_from_the_blinds_is_free():
    table = seated([1, 2, 3, 4, 5])
    next_hand(table)
    table.sit_out(1)
    next_hand(table)
    table.sit_in(1)
    assert next_hand(table) == (3, 4, 5)
    assert 1 in table.dealt


def test_the_ledger_follows_rebuys_rake_and_departures():
    table = seated([1, 2, 3], stacks={1: 1000, 2: 1000, 3: 300}, rules=Rules(rake_percent=5))
    act(table.deal(deck=deck_for(["KsKh", "QsQh", "AsAh"], "2c3d7c 4d 9h")), "a c c")
    assert [player and player.stack for player in table.players[1:4]] == [2185, 0, 0]
    assert not table.can_deal
    table.add_chips(2, 500)
    table.remove_chips(1, 185)
    table.leave(3)
    table.join("s3", 50)
    ledger = table.ledger
    assert [(a.name, a.bought_in, a.cashed_out, a.stack, a.net) for a in ledger.accounts] == [
        ("s1", 1000, 185, 2000, 1185),
        ("s2", 1500, 0, 500, -1000),
        ("s3", 350, 0, 50, -300),
    ]
    assert ledger.payments == (
        Payment("s2", "s1", 1000),
        Payment("s3", "s1", 185),
        Payment("s3", None, 115),
    )


def test_a_player_who_leaves_during_a_hand_is_folded_in_turn():
    table = seated([1, 2, 3])
    hand = table.deal()
    table.leave(2)
    table.join("late", seat=5)
    assert (table.to_act, table.players[2].leaving, table.view(5).cards) == (1, True, ())
    table.act(Action.raise_to(300), seat=1)
    assert (table.to_act, hand.live) == (3, (1, 2))
    table.act(Action.fold())
    assert (table.players[2], table.ledger.accounts[1].cashed_out) == (None, 9950)


def test_the_next_player_in_a_seat_cannot_see_the_last_ones_cards():
    table = seated([1, 2, 3])
    next_hand(table)
    assert None not in table.view(2).cards
    table.leave(2)
    table.join("next", seat=2)
    assert table.view(2) == table.view()


def tournament(**terms):
    return Tournament(Tournament.rising(NoLimit(10, 20, ante=1)), stack=1000, **terms)


def test_levels_by_hands():
    table = seated([1, 2, 3], tournament(hands_per_level=2))
    seen = [next_hand(table) and table.hand.setup.structure for _ in range(5)]
    assert [(each.big_blind, each.ante) for each in seen] == [
        (20, 1),
        (20, 1),
        (40, 2),
        (40, 2),
        (60, 3),
    ]


def test_levels_by_a_clock_that_is_passed_in():
    table = seated(
        [1, 2, 3],
        Tournament(
            [NoLimit(1, 2), NoLimit(2, 4), FixedLimit(3, 6)], stack=99, seconds_per_level=60
        ),
    )
    with pytest.raises(SetupError, match="now must be"):
        table.deal()
    times = [1000, 1059.9, 1060, 1000, 9999]
    assert [next_hand(table, now=now) and table.level for now in times] == [0, 0, 1, 1, 2]


def test_r23_an_absent_tournament_player_posts_and_is_folded():
    table = seated([1, 2, 3], tournament(hands_per_level=9))
    table.deal()
    table.leave(3)
    table.act(Action.check_or_call())
    table.act(Action.check_or_call())
    assert (table.to_act, table.hand.live) == (2, (0, 2))
    check_down(table.hand)
    assert table.players[3].stack == 979


@pytest.mark.parametrize(
    ("unequal", "finishes"),
    [
        (True, [(1, 200), (2, 120), (3, 80), (4, 0)]),  # the stacks come to differ
        (False, [(1, 200), (2, 67), (2, 67), (2, 66)]),
    ],
)
def test_r24_busting_together(unequal, finishes):
    terms = Tournament([NoLimit(10, 20)], stack=1000, hands_per_level=9, payouts=(50, 30, 20))
    table = seated([1, 2, 3, 4], terms)
    if unequal:
        # Seat 4 takes 20 from the big blind and 10 from the small.
        act(table.deal(), "60 f f f")
    order = [4, 1, 2, 3] if unequal else [3, 2, 4, 1]
    strength = dict(zip(order, ["AsAh", "KsKh", "QsQh", "JsJh"], strict=True))
    dealt = [3, 4, 1, 2] if unequal else [2, 3, 4, 1]
    hand = table.deal(deck=deck_for([strength[seat] for seat in dealt], "2c3d7c 4d 9h"))
    while not hand.is_over:
        hand.all_in() if hand.legal.max_raise_to else hand.call()
    assert [(table.players[seat].place, table.players[seat].prize) for seat in order] == finishes
    assert (table.is_over, table.can_deal, table.ledger.house) == (True, False, 0)


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        (lambda table: table.join("s1"), TableError),
        (lambda table: table.join(" "), TableError),
        (lambda table: table.join("new", seat=1), TableError),
        (lambda table: table.join("new", seat=7), SetupError),
        (lambda table: table.join("new", 10.5), AmountError),
        (lambda table: table.join("new", 10**12), TableError),
        (lambda table: table.leave(0), TableError),
        (lambda table: table.add_chips(1, 100), TableError),
        (lambda table: table.deal(), TableError),
        (lambda table: table.act(Action.fold(), seat=2), IllegalActionError),
        (lambda table: table.act(Action.fold(), seat=0), TableError),
        (lambda table: table.act("fold"), SetupError),
        (lambda table: table.change_stakes((1, 2)), SetupError),
    ],
)
def test_a_refused_request_changes_nothing(request_, error):
    table = seated([1, 2, 3])
    table.deal()
    before = table.to_json()
    with pytest.raises(error):
        request_(table)
    assert table.to_json() == before


def test_a_refused_deal_does_not_move_the_button():
    table = seated([1, 2, 3])
    before = table.to_json()
    with pytest.raises(SetupError):
        table.deal(straddles=5)
    assert table.to_json() == before


def test_a_tournament_takes_no_late_entry_and_sells_no_chips():
    table = seated([1, 2, 3], tournament(hands_per_level=9))
    table.leave(3)
    assert table.ledger.house == 200
    next_hand(table)
    for request in lambda: table.join("late"), lambda: table.add_chips(1, 5):
        with pytest.raises(TableError, match="tournament"):
            request()


@pytest.mark.parametrize("junk", [None, -5, "x", [], [{}]])
@pytest.mark.parametrize(
    "field", ["size", "players", "accounts", "house", "positions", "hand", "hands"]
)
def test_a_damaged_save_is_refused(field, junk):
    table = seated([1, 2, 3])
    table.deal()
    saved = json.loads(table.to_json())
    body = {name: saved[name] for name in saved.keys() - {"format", "version", "checksum"}}
    with pytest.raises(SaveError, match="damaged"):
        Table.from_json(seal("table", body | {field: junk}))


def test_absent_players_are_folded_when_only_the_hand_is_played():
    table = seated([1, 2, 3, 4], tournament(hands_per_level=9))
    table.sit_out(3)
    hand = table.deal()
    table.sit_out(4)
    assert hand.to_act == 3
    assert check_down(hand.copy()).result.folded == (2,)
    assert check_down(hand).result.folded == (1, 2)


def test_an_absent_player_who_is_all_in_for_a_blind_stays_in():
    table = Table(Tournament([NoLimit(50, 100)], stack=100, hands_per_level=9), seats=2, button=0)
    table.join("Anna")
    table.join("Boris")
    table.sit_out(1)
    hand = table.deal()
    hand.call()
    assert (hand.result.folded, len(hand.result.shown)) == ((), 2)


def test_a_straddle_is_named_by_the_tables_seat():
    assert next_hand(seated([1, 2, 3, 6]), straddles={6: 200}) == (1, 2, 3, ("straddle", 6, 200))
    with pytest.raises(SetupError, match="dealt in"):
        seated([1, 2, 3, 6]).deal(straddles={0: 200})


def test_a_save_survives_a_program_that_writes_whole_floats_as_integers():
    table = seated([1, 2], tournament(seconds_per_level=60.0))
    table.deal(now=5.0)
    rewritten = table.to_json().replace(".0,", ",")
    assert rewritten != table.to_json()
    assert Table.from_json(rewritten).view() == table.view()


@pytest.mark.parametrize("button", ["dead", "moving"])
def test_with_no_game_to_wait_for_everyone_is_dealt_in_without_posting(button):
    table = seated([1, 2], rules=Rules(button=button, new_player_posts=True))
    assert next_hand(table) == (1, 1, 2)
    table.leave(1)
    table.leave(2)
    for seat in 3, 4, 5, 6:
        table.join(f"s{seat}", seat=seat, wait_for_big_blind=True)
    assert (next_hand(table), table.dealt) == ((5, 6, 3), (6, 3, 4, 5))
