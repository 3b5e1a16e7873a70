"""What a release leaves behind keeps working: programs, and everything that users stored.

Release 1 wrote the files in data/format-1, and release 2 those in data/format-2. They are never
written again.
"""

import io
import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

from sidepot import Hand, PotLimit, Table, format_cards
from sidepot.study.filters import read_filters
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.system.home import data_folder
from tests.dealing import check_down
from tests.surface import RECORD, surface
from tests.web.guests import Guest, finish
from tests.web.servers import Server

FORMAT_1 = Path(__file__).parent / "data" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")


def test_the_public_surface_is_the_recorded_one():
    recorded, present = set(RECORD.read_text("utf-8").splitlines()), set(surface())
    assert sorted(recorded - present) == [], "programs rely on these"
    assert sorted(present - recorded) == [], "if these are meant: python -m tests.surface"


def test_a_hand():
    hand = Hand.from_json((FORMAT_1 / "hand.json").read_bytes())
    assert (hand.to_act, hand.pot, format_cards(hand.board)) == (2, 104, "2c3d7c")
    assert (check_down(hand).stacks, format_cards(hand.board)) == ((61, 99, 59, 99), "2c3d7c4d9h")


def test_a_cash_table_in_mid_hand():
    table = Table.from_json((FORMAT_1 / "table.json").read_bytes())
    assert (table.names, table.to_act) == (("Vera", "Dina", "Anna", "Борис"), 2)
    assert table.players[4].sitting_out
    check_down(table.hand)
    nets = {account.name: account.net for account in table.ledger.accounts}
    assert nets == {"Anna": -10, "Борис": -1, "Vera": 18, "Gleb": 3, "Dina": -10, "Egor": 0}
    table.deal()
    assert (table.hands_dealt, table.button) == (3, 2)


def test_a_tournament():
    table = Table.from_json((FORMAT_1 / "tournament.json").read_bytes())
    assert [(each.stack, each.place) for each in table.players] == [(30, None), (60, None), (0, 3)]
    assert table.deal(now=65).setup.structure == PotLimit(10, 20)
    assert table.ledger.house == 30


def test_a_game_in_the_terminal(sidepot, monkeypatch):
    (data_folder() / "games").mkdir(parents=True)
    shutil.copy(FORMAT_1 / "game.json", data_folder() / "games" / "play-1.json")
    monkeypatch.setattr(sys, "stdin", io.StringIO("c\n"))
    out = sidepot("play", "--resume").out
    assert "You have Q♠ J♠: a pair of queens" in out
    assert "Turn: J♣" in out


def test_a_servers_database(tmp_path):
    known = json.loads((FORMAT_1 / "guests.json").read_bytes())
    server = Server(Path(shutil.copy(FORMAT_1 / "tables.sqlite3", tmp_path)), speed=0.001)
    try:
        guests = [Guest(server, *each).open(known["table"]) for each in known["cookies"].items()]
        anna = guests[0]
        assert (anna.me["is_host"], anna.me["cards"]) == (True, ["7h", "3s"])
        assert (anna.stacks(), anna.table["hand"]["pot"]) == (known["stacks"], 40)
        assert "Хорошая рука" in json.dumps(anna.frames, ensure_ascii=False)
        assert anna.get("hands/1").status == 200
        finish(guests)
        assert anna.get("download/phh").text.count("variant") == 2
    finally:
        server.stop()


def test_a_servers_database_with_a_bomb_pot_and_a_tournament(tmp_path):
    server = Server(Path(shutil.copy(FORMAT_2 / "tables.sqlite3", tmp_path)), speed=0.001)
    try:
        for which, pot, hands in ("bomb pot", 3 * 20 + 20, 2), ("tournament", 20, 1):
            known = json.loads((FORMAT_2 / "guests.json").read_bytes())[which]
            guests = [Guest(server, *it).open(known["table"]) for it in known["cookies"].items()]
            anna = guests[0]
            assert {guest.name: guest.me["cards"] for guest in guests} == known["cards"]
            assert (anna.stacks(), anna.table["hand"]["pot"]) == (known["stacks"], pot)
            finish(guests)
            assert anna.get("download/phh").text.count("variant") == hands
    finally:
        server.stop()


def test_an_index_of_hands(tmp_path):
    with closing(Index(Path(shutil.copy(FORMAT_2 / "hands.sqlite3", tmp_path)))) as index:
        library, anna = Library(index), {"player": "Anna"}
        whole = library.results(read_filters(anna), "position")["whole"]
        assert (whole["hands"], whole["net"]) == (6, 3 - 40 + 105 - 1 + 200)
        steals = library.hands(read_filters(anna | {"did": "steal", "site": "alpha"}))["hands"]
        assert [hand["id"] for hand in steals] == ["106", "101"]
        assert index.audit(2).net[2] == -40
        loss = library.losses.find(2, 20)
        assert (loss.loss_bb, loss.streak) == (2.5, 1)
