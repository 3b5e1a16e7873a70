"""Crashes, full disks, second tabs and messages that come twice."""

import json
import shutil
import signal
import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from sidepot.web.table.database import VERSION
from sidepot.web.table.store import Store
from tests.web.guests import Guest, deal, finish, gather, next_to_act, passive
from tests.web.servers import Server, until


def situation(guests):
    return [(guest.sync().table["hand"], guest.moment, guest.me) for guest in guests]


def come_back(guests, server):
    for guest in guests:
        guest.server = server
        guest.open(guest.table_id)


def test_a_restart_resumes_the_same_hand_and_deals_the_same_board(serve, tmp_path):
    server = serve(real=True)
    guests = gather(server, "Ann", "Bob", "Cy")
    deal(guests).move("raise_to", 35)
    guests[1].do("chat", text="brb")
    before, log = situation(guests), guests[0].log
    server.stop()
    with closing(sqlite3.connect(server.database)) as db:
        deck = json.loads(db.execute("SELECT save FROM tables").fetchone()[0])["hand"]["deck"][12:]
    come_back(guests, serve())
    assert situation(guests) == before
    assert guests[0].log == log
    finish(guests)
    assert guests[0].table["hand"]["board"] == [deck[2 * n : 2 * n + 2] for n in (1, 2, 3, 5, 7)]


def test_a_kill_at_any_moment_loses_nothing_that_anyone_saw(serve):
    server = serve(real=True)
    guests = gather(server, "Ann", "Bob", "Cy", stack=10_000)
    # From before the action is read until after it is acknowledged.
    for delay in 0, 0.001, 0.002, 0.004, 0.02:
        guest = deal(guests)
        guest.move(passive(guest.me["legal"]))
        guest = deal(guests)
        guest.send(passive(guest.me["legal"]), moment=guest.moment)
        time.sleep(delay)
        server.stop()
        for guest in guests:
            with suppress(ConnectionClosed):
                while True:
                    guest.hear()
        seen = [(guest.table, guest.me, guest.log) for guest in guests]
        server = serve(real=True)
        come_back(guests, server)
        for guest, (table, me, log) in zip(guests, seen, strict=True):
            # The store may be one action ahead: the one that was not yet acknowledged.
            assert log[-1] in guest.log
            if guest.moment == table["moment"]:
                assert guest.table["hand"] == table["hand"]
            if guest.table["hands_dealt"] == table["hands_dealt"]:
                assert guest.me["cards"] == me["cards"]
        hand = guests[0].table["hand"]
        assert hand["pot"] + sum(each["stack"] for each in hand["players"]) == 30_000


def everything(guests):
    """All that the guests see, but for the time."""
    seen = []
    for guest in guests:
        table = guest.sync().table | {
            "clock": guest.table["clock"] and guest.table["clock"]["kind"]
        }
        if tournament := table["tournament"]:
            table["tournament"] = tournament | {"clock": tournament["clock"]["level"]}
        seen.append((table | {"chances": None}, guest.me, guest.log, guest.get("ledger").json))
    return seen


def test_a_kill_loses_nothing_of_the_home_games(serve):
    server = serve(real=True)
    games = {"straddles": True, "run_twice": True, "rabbit": True, "bomb_boards": 2}
    # Each table is stopped by a pause, so that the real server's dealer does not move it on.
    twice = gather(server, "Ann", "Bob", "Cy", **games)
    for guest in twice:
        guest.do("set_straddle", on=True).do("set_top_up", to=1000)
    deal(twice).move("raise_to", 1000)
    for move in "call", "fold", "run_twice":
        next_to_act(twice).move(move)
    twice[0].do("bomb_pot", on=True)
    twice.append(Guest(server).open(twice[0].table_id).do("reclaim", name="Bob"))

    bomb = gather(server, "Ann", "Bob", "Cy", **games)
    bomb[0].do("bomb_pot", on=True)
    deal(bomb).move("fold")
    next_to_act(bomb).move("fold")
    bomb[0].do("pause").do("rabbit", number=1).do("remove", name="Cy")

    offer = gather(server, "Ann", "Bob", tournament=True)
    deal(offer).do("offer_deal").move("fold").do("accept_deal", moment="1.0")

    tables = twice, bomb, offer
    for guests in tables:
        guests[0].do("pause")
    before = list(map(everything, tables))
    server.stop()
    server = serve(real=True)
    for guests in tables:
        come_back(guests, server)
    assert list(map(everything, tables)) == before
    twice[0].do("resume")
    finish(twice[:3])
    assert len(twice[0].table["hand"]["boards"]) == 2
    (last,) = [guest for guest in offer if "accept_deal" in guest.me["may"]]
    assert last.do("accept_deal", moment="1.0").table["tournament"]["by_deal"]


def on_the_store(server, sql):
    server.store._thread.submit(server.store._db.execute, sql).result()


def test_an_action_is_not_acknowledged_or_shown_before_it_is_stored(serve):
    server = serve()
    guests = gather(server, "Ann", "Bob")
    actor = deal(guests)
    (other,) = set(guests) - {actor}
    moment, disk = other.sync().moment, threading.Event()
    server.store._thread.submit(disk.wait, 20)
    sent = actor.send("call", moment=moment)
    until(lambda: server.rooms.loaded[actor.table_id].game.moment != moment)
    assert other.sync().moment == moment
    with pytest.raises(TimeoutError):
        actor.socket.recv(0.1)
    disk.set()
    assert actor.answer(sent) == "done"
    assert other.sync().moment != moment


def test_a_failed_write_refuses_the_action_and_the_game_stays_as_stored(serve):
    server = serve()
    guests = gather(server, "Ann", "Bob")
    neighbour = Guest(server, "Cy").create()
    actor = deal(guests)
    before, told = situation(guests), actor.told()
    # The last of a change's writes fails, so the earlier ones must be undone.
    on_the_store(
        server,
        "CREATE TRIGGER full BEFORE INSERT ON hands BEGIN SELECT RAISE(ABORT, 'disk full'); END",
    )
    assert actor.ask("fold", moment=actor.moment) == "not_stored"
    neighbour.do("chat", text="all well here")
    on_the_store(server, "PRAGMA query_only = ON")
    assert actor.ask("chat", text="hello") == "not_stored"
    assert actor.http("/api/tables", {"name": "Di"}).json["code"] == "not_stored"
    come_back(guests, server)
    assert (situation(guests), actor.told()) == (before, told)
    server.stop()
    come_back(guests, serve())
    assert (situation(guests), actor.told()) == (before, told)
    actor.move("call")


def test_the_dealer_tries_again_after_a_failed_write(serve, caplog):
    server = serve(speed=100)
    ann, _ = gather(server, "Ann", "Bob")
    failing = "CREATE TRIGGER full BEFORE INSERT ON log WHEN new.kind = 'hand' "
    on_the_store(server, failing + "BEGIN SELECT RAISE(ABORT, 'disk full'); END")
    ann.do("start")
    until(lambda: "disk full" in caplog.text)
    assert ann.sync().table["hand"] is None
    on_the_store(server, "DROP TRIGGER full")
    ann.wait(lambda table: table["hands_dealt"] == 1)


def test_a_second_tab_and_a_dropped_connection_keep_the_seat(serve):
    server = serve()
    guests = gather(server, "Ann", "Bob")
    actor = deal(guests)
    (other,) = set(guests) - {actor}
    tab = Guest(server, cookie=actor.cookie).open(actor.table_id)
    assert tab.me == actor.me
    for each in actor, tab:
        each.socket.close()
    other.wait(lambda table: not table["seats"][actor.me["seat"]]["online"])
    assert actor.open(actor.table_id).me == tab.me
    actor.move("call")


def test_a_double_click_or_a_stale_message_never_acts_twice(serve):
    server = serve()
    ann, bob = guests = gather(server, "Ann", "Bob")
    actor = deal(guests)
    tab = Guest(server, cookie=actor.cookie).open(actor.table_id)
    moment = actor.moment
    clicks = [
        (each, each.send("raise_to", moment=moment, amount=20)) for each in (actor, tab, actor)
    ]
    assert sorted(each.answer(sent) for each, sent in clicks) == ["done", "stale", "stale"]
    next_to_act(guests).move("raise_to", 500)
    assert actor.ask("call", moment=moment) == "stale"
    actor.move("fold")

    stack = ann.stacks()["Bob"]
    gift = {"type": "adjust_stack", "id": "once", "name": "Bob", "amount": 7}
    assert [ann.ask(**gift), ann.ask(**gift)] == ["done", "done"]
    server.stop()
    come_back(guests, serve())
    assert ann.ask(**gift) == "done"
    assert bob.stacks()["Bob"] == stack + 7


def test_a_damaged_table_is_refused_alone(serve):
    server = serve()
    ann, bob = (Guest(server, name).create() for name in ("Ann", "Bob"))
    damage = "UPDATE tables SET save = replace(save, '1000', '9000') WHERE save LIKE '%\"Ann\"%'"
    on_the_store(server, damage)
    server.stop()
    ann.server = bob.server = serve()
    assert ann.dial(ann.table_id).hear()["code"] == "damaged"
    assert bob.open(bob.table_id).stacks() == {"Bob": 1000}


@pytest.mark.parametrize(
    "damage",
    [
        "hand = substr(hand, 1, 50)",
        "hand = replace(hand, 'fold', 'call')",
        "hand = CAST(x'ff' || hand AS TEXT)",
        "hand = json_set(hand, '$.names', json_array('Ann'))",
        "hand = json_set(hand, '$.dealt', json_array(0, 99))",
        "hand = json_set(hand, '$.dealt_at', 1e30)",
        "hand = json_set(hand, '$.number', 3)",
    ],
)
def test_a_damaged_hand_does_not_hurt_its_neighbours(serve, damage):
    server = serve()
    ann, _ = guests = gather(server, "Ann", "Bob")
    for _ in range(3):
        deal(guests).move("fold")
    on_the_store(server, f"UPDATE hands SET {damage} WHERE number = 2")
    listed = [(each["number"], each["damaged"]) for each in ann.get("hands").json]
    assert listed == [(3, False), (2, True), (1, False)]
    assert [ann.get(f"hands/{n}").json.get("code") for n in (1, 2, 3)] == [
        None,
        "damaged_hand",
        None,
    ]
    assert ann.get("download/phh").text.count("variant") == 2
    assert ann.get("download/pokerstars").text.count("PokerStars Hand") == 2


def test_a_damaged_line_of_the_log_does_not_close_the_table(serve):
    server = serve()
    ann, _ = gather(server, "Ann", "Bob")
    on_the_store(server, "UPDATE log SET line = x'ff' WHERE n = 1")
    server.stop()
    come_back([ann], serve())
    assert ann.told() == ["Bob sits down with 1,000 chips."]


def situation_in(file, guests):
    """What the guests find on a server that has only this one file."""
    server = Server(file, speed=0.001)
    try:
        come_back(guests, server)
        return situation(guests)
    finally:
        server.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_everything_in_its_one_file(serve, tmp_path, stop):
    server = serve(real=True, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    guests = gather(server, "Ann", "Bob")
    deal(guests).move("raise_to", 35)
    before = situation(guests)
    server.process.send_signal(getattr(signal, stop))
    assert (server.process.communicate(timeout=20)[0], server.process.returncode) == (
        "",
        -getattr(signal, stop),
    )
    copy = shutil.copy(server.database, tmp_path / "copy.sqlite3")
    assert situation_in(copy, guests) == before


def test_a_backup_is_made_while_the_server_runs(serve, sidepot, tmp_path):
    server, copy = serve(real=True), tmp_path / "backups" / "copy.sqlite3"
    guests = gather(server, "Ann", "Bob")
    deal(guests).move("raise_to", 35)
    before = situation(guests)

    def back_up(database=server.database):
        return sidepot("serve", "--database", database, "--backup", copy)

    assert "copy.sqlite3 cannot be used: No such file" in back_up().err
    copy.parent.mkdir()
    assert "none cannot be used: No such file" in back_up(tmp_path / "none").err
    assert back_up().status == 0
    assert list(copy.parent.iterdir()) == [copy]
    assert sys.platform == "win32" or copy.stat().st_mode & 0o777 == 0o600
    assert "give the backup a new name" in back_up().err
    deal(guests).move("fold")
    assert situation_in(copy, guests) == before


def test_a_flush_goes_through_the_drives_cache(serve):
    db = serve().store._db
    settings = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")]
    assert settings == [1, 2]


@pytest.mark.parametrize(
    ("is_ours", "sql", "why"),
    [
        (True, f"PRAGMA user_version = {VERSION + 1}", "a newer database needs a newer Sidepot"),
        (False, "CREATE TABLE recipes (name)", "another program's database"),
        (False, None, "not a database"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_left_alone(sidepot, tmp_path, is_ours, sql, why):
    file = tmp_path / "tables.sqlite3"
    if is_ours:
        Store(file).close()
    if sql:
        with closing(sqlite3.connect(file)) as db:
            db.execute(sql)
    else:
        file.write_text("a shopping list\n" * 20)
    before = file.read_bytes()
    run = sidepot("serve", "--port", 0, "--database", file)
    assert run.status == 2
    assert why in run.err
    assert file.read_bytes() == before


def test_a_second_server_cannot_share_the_database(serve, sidepot):
    run = sidepot("serve", "--port", 0, "--database", serve(real=True).database)
    assert run.status == 2
    assert "is another sidepot serve running?" in run.err
