"""Stored games of every version open whole.

Each release wrote its own folder in data/. Its known.json has what that release showed, and how it
`then` finished each hand.
"""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from sidepot.web.table.database import VERSION
from sidepot.web.table.game.state import HostedState, Member
from sidepot.web.table.game.stored import GAME_KEYS, MEMBER_KEYS
from tests.web.guests import Guest, deal, finish

DATA = Path(__file__).parent / "data"
KNOWN = {
    name: known | {"folder": file.parent}
    for file in sorted(DATA.glob("release-*/known.json"))
    for name, known in json.loads(file.read_bytes()).items()
}


@pytest.fixture
def come_back(serve, tmp_path, monkeypatch):
    def open_table(known):
        if not (tmp_path / "tables.sqlite3").exists():
            shutil.copy(known["folder"] / "tables.sqlite3", tmp_path)
        if "time" in known:  # it is still the same evening
            monkeypatch.setattr(time, "time", lambda: known["time"])
        server = serve()
        return [Guest(server, *each).open(known["id"]) for each in known["cookies"].items()]

    return open_table


@pytest.mark.parametrize("which", KNOWN)
def test_a_hand_of_an_earlier_release_goes_on_as_it_would_have(come_back, which):
    known = KNOWN[which]
    guests = come_back(known)
    assert len(guests[0].log) == known["log"]
    # It is stored in the new form now, and must open from that too.
    guests[0].do("chat", text="upgraded").server.stop()
    ann, *_ = guests = come_back(known)
    hand = ann.table["hand"]
    assert (ann.moment, hand["board"], hand["pot"]) == (
        known["moment"],
        known["board"],
        known["pot"],
    )
    assert {guest.name: guest.me.get("cards") for guest in guests} == known["cards"]
    finish(guests)
    nets = [each["net"] for each in ann.get("ledger").json["accounts"]]
    assert {"board": ann.table["hand"]["board"], "stacks": ann.stacks(), "nets": nets} == known[
        "then"
    ]
    number = ann.table["hands_dealt"]
    replay = Guest(ann.server).open(ann.table_id).get(f"hands/{number}").json
    assert replay["steps"][-1]["hand"] == ann.table["hand"]
    assert ann.get("download/phh").text.count("variant") == ann.get("stats").json["last"] == number
    assert [each["id"] for each in ann.http("/api/tables").json] == [known["id"]]


@pytest.mark.parametrize("which", ["turn", "cash"])
def test_an_evening_of_an_earlier_release_is_settled_up(come_back, which):
    ann, *_ = guests = come_back(KNOWN[which])
    finish(guests)
    (evening,) = ann.do("settle_up").get("season").json["evenings"]
    nets = [each["net"] for each in evening["results"]]
    assert list(filter(None, nets)) == sorted(filter(None, KNOWN[which]["then"]["nets"]))[::-1]
    assert evening["debts"]


def test_what_waited_in_release_1_still_waits(come_back):
    ann, _, _, di, ed = guests = come_back(KNOWN["turn"])
    assert ann.table["next_stakes"] == {
        "small_blind": 10,
        "big_blind": 20,
        "ante": 1,
        "big_blind_ante": 0,
    }
    assert (ann.table["terms"]["big_blind"], ed.me["status"], di.me["may_stand_in"]) == (
        20,
        "asking",
        True,
    )
    assert ann.do("approve", name="Ed").table["seats"][5]["name"] == "Ed"
    finish(guests)
    assert deal(guests).table["big_blind"] == 20

    ann.server.stop()
    ann, _ = come_back(KNOWN["between"])
    assert ann.table["seats"][4]["bot_level"] == "regular"
    phone = Guest(ann.server).open(ann.table_id).do("claim_seat", secret="5e" * 16)
    assert phone.me["name"] == "Bob"


@pytest.mark.parametrize(("which", "paid"), [("cash", 1500), ("tournament", 50)])
def test_a_request_of_release_2_is_granted_at_its_price(come_back, which, paid):
    ann, *_ = come_back(KNOWN[which])
    account = ann.do("approve", name="Ed").get("ledger").json["accounts"][-1]
    assert (account["name"], account["bought_in"]) == ("Ed", paid)


def test_a_removal_of_release_2_is_undone_by_an_invitation(come_back):
    ann, _, _, di, _ = come_back(KNOWN["cash"])
    ann.do("readmit", name="Di")
    assert di.sync().me["status"] == "invited"
    assert di.me["buy_in"]["returning"]


def test_a_season_of_release_3_keeps_its_debts_and_its_waiting_list(come_back):
    ann, bob, _ = come_back(known := KNOWN["season"])
    season = ann.get("season").json
    assert [[d["payer"], d["payee"], d["amount"]] for d in season["unpaid"]] == known["unpaid"]
    assert [each["buy_in"] for each in season["evenings"][0]["tournaments"]] == [50]
    assert ([each["name"] for each in ann.table["queue"]], bob.me["is_host"]) == (["Cy"], True)


def test_a_tournament_of_release_3_goes_on_at_each_of_its_tables(come_back):
    folder = DATA / "release-3"
    known = json.loads((folder / "club.json").read_bytes())
    guests = come_back(known | {"folder": folder})
    assert known["seen"] == {
        each.name: [each.me["table"], each.moment, each.me["cards"], each.table["hand"]["pot"]]
        for each in guests
    }
    called = [each.move("call") for each in guests if "legal" in each.me]
    assert [each.table["hand"]["pot"] for each in called] == [60, 60]


def test_a_damaged_table_does_not_stop_the_upgrade(come_back, tmp_path):
    shutil.copy(DATA / "release-1" / "tables.sqlite3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db, db:
        db.execute(
            "UPDATE tables SET game = substr(game, 1, 99) WHERE id = ?", [KNOWN["turn"]["id"]]
        )
    ann, _ = come_back(KNOWN["all-in"])
    assert ann.dial(KNOWN["turn"]["id"]).hear()["code"] == "damaged"
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (VERSION,)


def test_all_that_a_game_remembers_has_a_stored_key():
    assert set(GAME_KEYS) == set(HostedState.model_fields)
    assert set(MEMBER_KEYS) == set(Member.model_fields)
