"""What a release leaves behind keeps working: programs, and everything that users stored.

Each data/format-N holds files as release N writes them. Once it is out, they are never written
again.
"""

import io
import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sidepot import Director, Hand, PotLimit, SaveError, Table, View, format_cards
from sidepot.study.filters import read_filters
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.system.home import data_folder
from sidepot.words import Narrator
from tests.dealing import check_down
from tests.surface import RECORD, is_shown, surface
from tests.web.guests import Guest, finish
from tests.web.servers import Server

FORMAT_1 = Path(__file__).parent / "data" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")
FORMAT_3 = FORMAT_1.with_name("format-3")
FROZEN = RECORD.read_text("utf-8").splitlines()


def test_all_that_is_frozen_still_exists():
    assert sorted(set(FROZEN) - set(surface())) == [], "programs rely on these"


def test_all_that_is_frozen_is_shown_in_the_docs():
    assert [line for line in FROZEN if not is_shown(line)] == []


@pytest.mark.parametrize(
    "line",
    [
        "sidepot.Table.shuffle_seats",
        "sidepot.Table.act(keyword: quietly=False)",
        "sidepot.rl.sit_in",  # the docs show it for a table
        "sidepot solve --loc",  # they show --lock
        "GET /api/tables/{table_id}/decks",
        "POST /api/tables password",
        "message rebuy.twice",
        "answer Table.deck",
    ],
)
def test_what_the_docs_leave_out_cannot_be_frozen(line):
    assert not is_shown(line)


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


def test_a_cash_table_in_a_bomb_pot_after_a_player_has_left():
    table = Table.from_json((FORMAT_2 / "table.json").read_bytes())
    assert (table.hands_dealt, table.hand.pot, table.hand.setup.boards) == (3, 15, 2)
    assert (table.departed["Gleb"].stack, table.owed("Gleb").live) == (100, 2)
    assert [account.net for account in table.ledger.accounts] == [1, -1, 0, 0]
    table.hand.deal_street()
    table.hand.deal_street()
    assert list(map(len, table.hand.boards)) == [3, 3]


def test_a_tournament_with_breaks_and_a_re_entry():
    table = Table.from_json((FORMAT_2 / "tournament.json").read_bytes())
    assert [(each.stack, each.entries) for each in table.players[:3]] == [
        (100, 2),
        (210, 1),
        (90, 1),
    ]
    assert (table.prizes, table.reentries_left(0)) == ((40, 0, 0), 0)
    assert (table.clock(1070).on_break, table.clock(1070).left) == (True, 20)


def test_a_paused_director_with_bounties_an_add_on_and_news():
    director = Director.from_json((FORMAT_3 / "knockout.json").read_bytes())
    dina = director.player("Dina")
    assert (dina.stack, dina.bounties, dina.has_add_on) == (3 * 100 + 50, 2 * 5, True)
    assert (director.is_paused, director.clock(5000).left) == (True, 40)
    assert (director.prizes_left, director.ledger.house) == (6 * 20 + 10, 6 * 25 + 10 - 2 * 5)
    assert [director.player(name).place for name in ("Vera", "Gleb")] == [5, 5]
    told = Narrator().tell_all(director.table(1).news())
    assert {"The last move is taken back.", "Dina takes an add-on of 50."} < set(told)
    assert told[-1] == Narrator().tell(director.moves[-1])


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        (Hand, FORMAT_2 / "hand.json"),
        (View, FORMAT_2 / "view.json"),
        (Table, FORMAT_3 / "table.json"),
        (Director, FORMAT_3 / "director.json"),
    ],
)
def test_the_version_after_the_newest_fixture_is_refused(kind, file):
    """So a new version cannot come without its fixture."""
    saved = json.loads(file.read_bytes())
    with pytest.raises(SaveError, match="needs a newer Sidepot"):
        kind.from_json(json.dumps(saved | {"version": saved["version"] + 1}))


def test_a_run_of_many_flops_goes_on(sidepot, tmp_path):
    kept = Path(shutil.copy(FORMAT_2 / "flop-result.json", tmp_path / "9s8s5h.json"))
    spot = "QQ+", "JJ,AKs", "--pot", 60, "--stacks", 40, "--bets", "pot", "--raises", "none"
    out = sidepot("solve", *spot, "--flops", "9s8s5h", "--results", tmp_path, "--json").out
    assert json.loads(out)["flops"][0]["seconds"] == json.loads(kept.read_bytes())["seconds"]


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


def test_a_servers_database_with_an_invitation_to_play_again(tmp_path):
    known = json.loads((FORMAT_3 / "guests.json").read_bytes())
    server = Server(Path(shutil.copy(FORMAT_3 / "tables.sqlite3", tmp_path)), speed=0.001)

    def come_back(to):
        return [Guest(server, *it).open(known[to]["table"]) for it in known[to]["cookies"].items()]

    try:
        guests = come_back("cash")
        anna = guests[0]
        assert {guest.name: guest.me["cards"] for guest in guests} == known["cash"]["cards"]
        assert (anna.stacks(), anna.table["hand"]["pot"]) == (known["cash"]["stacks"], 5 + 10 + 30)
        finish(guests)
        assert anna.get("download/phh").text.count("variant") == 2

        anna, boris = come_back("tournament")
        results = anna.table["tournament"]["last_results"]
        assert [(each["name"], each["prize"]) for each in results] == [("Борис", 200), ("Anna", 0)]
        assert (boris.me["status"], boris.table["tournament"]["pool"]) == ("invited", 100)
        assert boris.do("join", name="Борис").table["tournament"]["pool"] == 200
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
