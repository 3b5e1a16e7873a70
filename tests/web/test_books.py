"""The ledger in the players' own units, the evening's statistics, and "Your tables"."""

import time
from fractions import Fraction

import pytest

from sidepot.game.table.ledger import Account, Ledger
from sidepot.web.table import rooms
from sidepot.web.table.game.ledger import in_cents
from tests.dealing import deck_for
from tests.web.guests import Guest, deal, finish, gather

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def test_the_ledger_settles_in_the_players_own_units(serve):
    ann, bob = guests = gather(serve(), "Ann", "Bob", seats=2, chip_value="2,5", currency="€")
    books = ann.table["books"]
    assert deal(guests).table["books"] == books
    assert bob.move("fold").table["books"] != books
    assert ann.get("ledger").json["money"] == {
        "currency": "€",
        "chip_value": "2.5",
        "nets": [{"name": "Ann", "amount": "12.50"}, {"name": "Bob", "amount": "-12.50"}],
        "payments": [{"payer": "Bob", "payee": "Ann", "amount": "12.50"}],
    }


def test_rounded_nets_still_sum_to_zero():
    accounts = Account("A", 0, 5), Account("B", 0, 5), Account("C", 0, 5), Account("D", 15)
    # Exactly, they are 0.5, 0.5, 0.5 and -1.5 cents.
    cents = in_cents(Ledger(accounts, 0), Fraction("0.001"))
    assert ([each.net for each in cents.accounts], cents.house) == ([1, 1, 0, -2], 0)


def test_the_evenings_statistics_and_chart(serve, monkeypatch):
    server = serve(shuffle=lambda: deck_for(["AsAh", "KsKh"], "2c7d9h 3s 4d"))
    ann, bob = guests = gather(server, "Ann", "Bob", seats=2)
    assert ann.get("stats").json["players"] == []
    deal(guests).move("raise_to", 30)
    finish(guests)  # Ann's aces call it down
    assert ann.get("stats").json["last"] == 1
    deal(guests).move("fold")
    deal(guests)
    stats = bob.get("stats").json
    fields = "name", "hands", "hands_won", "net", "biggest_pot", "vpip", "pfr", "won_at_showdown"
    assert [[each[field] for field in fields] for each in stats["players"]] == [
        ["Ann", 2, 1, 25, 60, 0.5, 0, 1],
        ["Bob", 2, 1, -25, 10, 1, 1, 0],
    ]
    assert stats["chart"]["hands"] == [0, 1, 2]
    assert stats["chart"]["lines"][0] == {
        "name": "Ann",
        "stacks": [1000, 1030, 1025],
        "nets": [0, 30, 25],
    }

    bob.move("fold")
    tomorrow = time.time() + 20 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    deal(guests).move("fold")
    stats = bob.get("stats").json
    assert (stats["first"], stats["last"], stats["players"][0]["hands"]) == (4, 4, 1)


def test_the_chart_keeps_the_stack_of_one_who_sits_out(serve):
    ann, _, cy = guests = gather(serve(), "Ann", "Bob", "Cy", seats=3)
    for _ in range(2):
        deal(guests)
        cy.do("sit_out")
        finish(guests, lambda legal: ("fold", 0))
    lines = {line["name"]: line["stacks"] for line in ann.get("stats").json["chart"]["lines"]}
    assert lines["Cy"] == [1000, 1000, 1000]


def test_games_against_bots_never_push_out_one_with_friends(serve, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_LISTED_ALONE", 2)
    server = serve()
    ann, bob = guests = gather(server, "Ann", "Bob", seats=2, title="Friday")
    deal(guests).move("fold")
    friends = ann.table_id
    latest = [ann.create(against_bots=True).table_id for _ in range(3)][:0:-1]
    assert [each["id"] for each in ann.http("/api/tables").json] == [*latest, friends]
    (listed,) = bob.http("/api/tables").json
    wanted = {"title": "Friday", "name": "Bob", "players": ["Ann"], "net": -5, "hands_dealt": 1}
    assert listed | wanted | {"status": "playing", "is_host": False} == listed
    assert Guest(server).http("/api/tables").json == []
