"""A tournament at the browser table, from its schedule to playing again."""

import pytest

from tests.dealing import deck_for
from tests.web.guests import Guest, deal, finish, gather, next_to_act, shove

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def test_the_first_one_back_cannot_blind_the_others_out(serve):
    server = serve()
    ann, bob, cy, _ = guests = gather(server, "Ann", "Bob", "Cy", "Di", tournament=True)
    deal(guests)
    server.stop()
    server = serve()
    for guest in guests:
        guest.server = server

    def is_running():
        return server.rooms.loaded[ann.table_id].clock.is_running

    assert (bob.open(ann.table_id).table["waiting_for"], is_running()) == (
        ["Ann", "Cy", "Di"],
        False,
    )
    assert (ann.open(ann.table_id).table["waiting_for"], is_running()) == (["Cy", "Di"], False)
    assert (cy.open(ann.table_id).table["waiting_for"], is_running()) == ([], True)
    cy.socket.close()
    ann.wait(lambda table: table["waiting_for"]).do("pause").do("resume")
    assert not is_running()
    assert (ann.do("resume").table["waiting_for"], is_running()) == ([], True)
    assert bob.told()[-1] == "The host goes on without Di."


def best_first(players):
    """Whoever is dealt to earlier has the better hand."""
    return deck_for(["AsAh", "KsKh", "QsQh", "JsJh"][:players], "2c7d9h 3s 4d")


def all_in(guests, *players):
    deal(guests)
    while guest := next_to_act(guests):
        guest.move(*shove(guest.me["legal"]) if guest in players else ("fold", 0))
    finish(guests)


def pass_time(guest, seconds):
    guest.server.rooms.loaded[guest.table_id].clock.played.skip(seconds)
    return guest.do("chat", text="tick")


def test_the_schedule_is_seen_before_the_table_exists_and_set_until_it_begins(serve):
    server = serve()
    levels = [{"small_blind": n, "big_blind": 2 * n, "ante": 0} for n in (5, 10, 25)]
    terms = {"tournament": True, "seats": 4, "levels": levels, "break_every": 1, "buy_in": 10}
    preview = Guest(server).http("/api/schedule", terms).json
    assert [(each["starts_at"], each["break_after"]) for each in preview["levels"]] == [
        (0, 300),
        (900, 300),
        (1800, 0),
    ]
    assert [each["prizes"] for each in preview["prizes"]] == [[20], [30], [26, 14]]
    ann, bob = guests = gather(server, "Ann", "Bob", **terms)
    assert Guest(server).open(ann.table_id).table["tournament"]["schedule"] == preview["levels"]
    ann.do("set_terms", buy_in=50, stack=3000, payouts=[3, 1])
    assert (bob.stacks(), bob.me["status"]) == ({"Ann": 3000}, "invited")  # he had agreed to 10
    bob.do("join")
    assert (bob.stacks(), bob.table["tournament"]["prizes"]) == (
        {"Ann": 3000, "Bob": 3000},
        [75, 25],
    )
    deal(guests)
    assert ann.ask("set_terms", buy_in=1) == "begun"
    ann.do("set_terms", buy_in=50, title="Sunday")


def test_a_break_stops_the_deal_until_it_ends(serve):
    ann, bob = guests = gather(serve(), "Ann", "Bob", tournament=True, break_every=1)
    actor = deal(guests)
    clock = pass_time(ann, 500).table["tournament"]["clock"]
    assert (round(clock["left"]), clock["break_next"], clock["next"]["big_blind"]) == (
        100,
        True,
        20,
    )
    assert pass_time(ann, 150).table["tournament"]["clock"]["on_break"]
    actor.move("fold")
    assert (ann.sync().table["clock"]["kind"], round(ann.table["clock"]["seconds"])) == (
        "break",
        250,
    )
    assert ann.ask("deal", moment=ann.moment) == "stale"
    assert bob.ask("end_break") == "host_only"
    clock = ann.do("end_break").table["tournament"]["clock"]
    assert (clock["level"], clock["on_break"], round(clock["left"])) == (2, False, 600)
    assert deal(guests).table["big_blind"] == 20


def test_a_break_ends_by_itself(serve):
    terms = {"tournament": True, "level_minutes": 60, "break_every": 1}
    ann, _ = guests = gather(serve(speed=300), "Ann", "Bob", **terms)
    actor = deal(guests)
    pass_time(ann, 3600)
    actor.move("fold")
    assert ann.wait(lambda table: table["hands_dealt"] == 2).table["big_blind"] == 20


def test_late_entry_re_entry_results_and_playing_again(serve):
    def shuffle():
        return best_first(len(server.rooms.loaded[ann.table_id].game.table.next_positions.dealt))

    server = serve(shuffle=shuffle)
    terms = {"tournament": True, "seats": 4, "late_levels": 1, "reentries": 1}
    ann, cy, bob = guests = gather(server, "Ann", "Cy", "Bob", **terms)
    all_in(guests, cy, bob)
    assert bob.table["tournament"]["results"] == [
        {"place": 3, "name": "Bob", "prize": 0, "entries": 1, "bounties": 0}
    ]
    assert ("reenter" in bob.me["may"], bob.me["reentries_left"]) == (True, 1)
    di = Guest(server).open(ann.table_id).do("join", name="Di")
    assert di.table["tournament"]["results"][0]["place"] == 4
    tournament = bob.do("reenter").table["tournament"]
    assert (tournament["entries"], tournament["prizes"], tournament["results"]) == (
        5,
        [325, 175],
        [],
    )
    guests.append(di)
    pass_time(ann, 600)
    while not ann.table["tournament"]["is_over"]:
        all_in(guests, *guests)
    assert "Late entry is closed." in ann.told()
    results = ann.table["tournament"]["results"]
    assert sum(each["prize"] for each in results) == 500
    nets = {each["name"]: each["net"] for each in ann.get("ledger").json["accounts"]}
    assert nets == {each["name"]: each["prize"] - 100 * each["entries"] for each in results}

    payments = ann.get("ledger").json["payments"]
    table = ann.do("play_again").table
    assert (ann.stacks(), table["tournament"]["last_results"]) == ({"Ann": 1000}, results)
    assert [guest.do("join").me["seat"] for guest in (di, bob)] == [3, 2]
    assert ann.get("ledger").json["payments"] == payments != []
    assert ann.stacks() == {"Ann": 1000, "Bob": 1000, "Di": 1000}
    assert (table["tournament"]["number"], table["started"], table["hand"]) == (2, False, None)
    assert deal(guests).table["big_blind"] == 10
    ann.do("close_table")
    while not ann.sync().table["closed"]:
        next_to_act(guests).move("fold")
    ledger = ann.get("ledger").json
    assert ({each["name"]: each["net"] for each in ledger["accounts"]}, ledger["house"]) == (
        nets,
        0,
    )


def test_a_deal_by_icm_needs_everyone_left(serve):
    terms = {"tournament": True, "seats": 3, "payouts": [50, 30, 20], "buy_in": 1000}
    ann, bob, cy = guests = gather(
        serve(shuffle=lambda: best_first(3)), "Ann", "Bob", "Cy", **terms
    )
    assert ann.ask("offer_deal") == "no_deal"
    deal(guests).move("raise_to", 500)
    ann.move("call")
    bob.move("fold").do("offer_deal")
    assert bob.table["tournament"]["offer"] == {"by": "Bob", "shares": None, "accepted": []}
    assert bob.ask("accept_deal", moment=bob.moment) == "stale"
    finish(guests)
    # By ICM, stacks of 1,510, 990 and 500 are worth 1,157.6, 1,017.1 and 825.3.
    shares = cy.table["tournament"]["offer"]["shares"]
    assert [each["prize"] for each in shares] == [1158, 1017, 825]
    assert ann.ask("deal", moment=ann.moment) == "stale"
    for guest in ann, bob:
        guest.do("accept_deal", moment=guest.moment)
    assert cy.do("refuse_deal").table["tournament"]["offer"] is None
    assert ann.ask("offer_deal") == "no_deal"

    deal(guests)
    ann.do("offer_deal")
    finish(guests, lambda legal: ("fold", 0))
    shares = {each["name"]: each["prize"] for each in cy.table["tournament"]["offer"]["shares"]}
    assert ann.ask("accept_deal", moment="1.0") == "stale"
    for guest in guests:
        assert not guest.sync().table["tournament"]["is_over"]
        guest.do("accept_deal", moment=guest.moment)
    tournament = cy.table["tournament"]
    assert (tournament["is_over"], tournament["by_deal"], cy.table["clock"]) == (True, True, None)
    assert [(each["name"], each["prize"]) for each in tournament["results"]] == list(shares.items())
    assert cy.get("ledger").json["house"] == 0


def test_an_offer_that_nobody_answers_lapses(serve):
    ann, _ = guests = gather(serve(speed=300), "Ann", "Bob", tournament=True)
    actor = deal(guests)
    actor.do("offer_deal").move("fold")
    assert "The offer of a deal lapses." in ann.wait(lambda t: t["hands_dealt"] == 2).told()
