"""R23, R28: nobody escapes the blinds by leaving, by changing seats, or through bomb pots."""

from collections import Counter
from random import Random

import pytest

from sidepot import Action, NoLimit, Rules, Table, Tournament, events
from tests.game.test_table import next_hand, seated

BUTTONS = pytest.mark.parametrize("button", ["dead", "moving"])


def test_one_who_leaves_owes_what_one_who_sat_out_would():
    table = seated([0, 1, 2, 3, 4])
    assert next_hand(table) == (1, 2, 3)
    table.leave(4)
    assert table.owed("s4") == (0, 0)
    assert next_hand(table) == (2, 3, 0)
    table = Table.from_json(table.to_json())
    assert (table.departed["s4"].seat, table.departed["s4"].stack) == (4, 10_000)
    assert table.owed("s4") == (100, 50)
    assert [next_hand(table), next_hand(table)] == [(3, 0, 1), (0, 1, 2)]
    table.join("s4", seat=4)
    assert next_hand(table) == (1, 2, 3, ("post", 4, 100), ("dead", 4, 50))


def test_the_blinds_pass_a_leavers_seat_while_another_sits_in_it():
    table = seated([0, 1, 2, 3, 4])
    next_hand(table)
    table.leave(4)
    table.join("other", seat=4)
    assert next_hand(table) == (2, 3, 4)
    assert table.owed("s4") == (100, 50)
    table.leave(4)
    table.join("s4", seat=4)
    assert table.view(4).seat is None  # the cards dealt to that seat were another's


def test_only_moving_away_from_the_big_blind_costs():
    table = seated([1, 2, 3, 5])
    next_hand(table)
    table.leave(5)
    assert [table.owed("s5", seat) for seat in (4, 5, 6, 0)] == [(0, 0)] * 2 + [(100, 50)] * 2
    table.join("s5", seat=0, as_newcomer=True)
    assert table.owed("s5") == (0, 0)


def play(table, paid, dealt, **options):
    hand = table.deal(**options)
    dealt.update(table.names)
    for event in hand.events:
        if isinstance(event, events.Posted) and not hand.setup.bomb_pot:
            paid[table.names[event.seat]] += event.amount
    while table.in_play:
        table.act(Action.fold())


@BUTTONS
@pytest.mark.parametrize("trick", ["at once", "a hand later", "two hands later", "any seat"])
def test_leaving_before_each_blind_saves_nothing(button, trick):
    table = seated([0, 1, 3, 4, 6], rules=Rules(button=button))
    paid, dealt, rng, away = Counter(), Counter(), Random(1), None
    play(table, paid, dealt)
    for _ in range(200):
        seat = next((s for s, p in enumerate(table.players) if p and p.name == "s0"), None)
        if seat is not None and seat in table.next_positions[1:3]:
            table.leave(seat)
            away = {"a hand later": 1, "two hands later": 2}.get(trick, 0)
        if away == 0:
            free = [seat for seat, player in enumerate(table.players) if not player]
            table.join("s0", 10**6, seat=rng.choice(free) if trick == "any seat" else 0)
        away = away - 1 if away else None
        play(table, paid, dealt)
    # Five who all play pay 150 in five hands.
    assert dealt["s0"] > 50
    assert paid["s0"] / dealt["s0"] >= 29


@BUTTONS
def test_a_bomb_pot_every_orbit_spares_nobody_a_blind(button):
    table = seated([0, 1, 2, 3], rules=Rules(button=button))
    paid = Counter()
    for number in range(16):
        play(table, paid, Counter(), bomb_pot=0 if number % 4 else 200)
    assert set(paid.values()) == {3 * 150}


def test_chips_brought_back_are_no_second_buy_in():
    table = seated([0, 1, 2])
    next_hand(table)
    for extra, is_newcomer, bought in (0, False, 10_000), (500, False, 10_500), (0, True, None):
        stack = table.players[0].stack + extra
        table.leave(0)
        table.join("s0", stack, as_newcomer=is_newcomer)
        assert table.ledger.accounts[0].bought_in == (bought or 10_500 + stack)


def test_a_hand_does_no_work_for_guests_long_gone(monkeypatch):
    table = seated([0, 1, 2])
    for guest in range(30):
        seat = table.join(f"guest {guest}", seat=3)
        while f"guest {guest}" not in table.names:
            next_hand(table)
        table.leave(seat)
    for _ in range(4):
        next_hand(table)

    class Untouched(dict):
        def items(self):
            raise AssertionError("every departed guest was looked at")

        __iter__ = values = __getitem__ = items

    for each in table, Table.from_json(table.to_json()):
        assert {each.owed(f"guest {guest}") for guest in range(30)} == {(100, 50)}
        monkeypatch.setattr(each._state, "departed", Untouched(each.departed))
        next_hand(each)


def test_a_restart_keeps_the_order_of_the_accounts():
    table = Table(Tournament([NoLimit(1, 2)], stack=100, hands_per_level=5))
    for name, seat in ("Vera", 4), ("Anna", 0), ("Boris", 2):
        table.join(name, seat=seat)
    for each in table, Table.from_json(table.to_json()):
        each.restart()
        assert [account.name for account in each.ledger.accounts] == ["Vera", "Anna", "Boris"]


@pytest.mark.parametrize("waits", [(), ("s2",), ("s3",), ("s2", "s3", "s4")])
@pytest.mark.parametrize("back", [(2, 3), (2, 3, 4)])
def test_r23_nobody_pays_to_come_into_a_game_that_begins_afresh(back, waits):
    table = seated([1, 2, 3, 4, 5], rules=Rules(button="moving"))
    next_hand(table)
    for seat in back:
        table.sit_out(seat)
    for _ in range(4):
        next_hand(table)
    for seat in {4, 5} - set(back):
        table.leave(seat)
    for seat in back:
        assert any(table.owed(f"s{seat}"))
        table.sit_in(seat, wait_for_big_blind=f"s{seat}" in waits)
    _, _, _, *posts = next_hand(table)
    assert (posts, sorted(table.dealt)) == ([], [1, *back])
    assert not any(any(table.owed(f"s{seat}")) for seat in back)
