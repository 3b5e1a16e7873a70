"""Requests, removals, changed terms, and closing a table."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.guests import Guest, deal, finish, gather

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def asking(host, *names):
    return [Guest(host.server).open(host.table_id).do("join", name=name) for name in names]


def test_no_request_is_left_waiting(serve):
    server = serve()
    ann = Guest(server, "Ann").create(approval=True, seats=3)
    bob, cy, di, ed = asking(ann, "Bob", "Cy", "Di", "Ed")
    assert (bob.me["status"], "leave" in bob.me["may"], "join" in bob.me["may"]) == (
        "asking",
        True,
        False,
    )
    ann.do("decline", name="Bob").do("set_approval", on=False)
    assert [each.sync().me["status"] for each in (bob, cy, di, ed)] == [
        "declined",
        None,
        None,
        "too_late",
    ]
    assert (list(ann.stacks()), ann.table["requests"]) == (["Ann", "Cy", "Di"], [])
    assert ed.me["cannot_join"]["en"] == "The table is full."

    ann = Guest(server, "Ann").create(approval=True, tournament=True)
    bob, cy = asking(ann, "Bob", "Cy")
    deal([ann.do("approve", name="Bob"), bob.sync()])
    assert (cy.sync().me["status"], cy.table["requests"]) == ("too_late", [])
    assert "join" not in cy.me["may"]


def test_a_watcher_is_removed_and_a_removal_is_undone(serve):
    server = serve()
    ann, bob = gather(server, "Ann", "Bob")
    cy = Guest(server).open(ann.table_id).do("set_name", name="Cy")
    ann.do("remove", name="Cy").do("remove", name="Bob")
    for guest in bob, cy:
        assert guest.ask("chat", text="hi") == guest.ask("set_name", name="New") == "removed"
        assert (guest.me["status"], guest.me["needs_approval"]) == ("removed", True)
        assert set(guest.me["may"]) == {"join", "link_seat"}
    ann.do("readmit", name="Cy").do("readmit", name="Bob")
    assert [guest.do("chat", text="hi").me["seat"] for guest in (bob, cy)] == [1, None]
    assert ann.ask("readmit", name="Bob") == "not_removed"


def test_changes_that_wait_are_shown_and_outlast_leaving(serve):
    ann, bob, cy = guests = gather(serve(), "Ann", "Bob", "Cy", seats=3)
    deal(guests)
    ann.do("adjust_stack", name="Cy", amount=500).do("change_stakes", small_blind=10, big_blind=20)
    table = bob.do("rebuy").table
    assert table["next_stakes"] == {
        "small_blind": 10,
        "big_blind": 20,
        "ante": 0,
        "big_blind_ante": 0,
    }
    assert (table["big_blind"], table["terms"]["big_blind"]) == (10, 20)
    assert (table["seats"][1]["rebuy_to"], table["seats"][2]["pending"]) == (1000, 500)
    assert bob.do("cancel_rebuy").table["seats"][1]["rebuy_to"] is None
    cy.do("leave")
    finish(guests, lambda legal: ("fold", 0))
    assert (ann.table["next_stakes"], ann.table["people"][2]["pending"]) == (None, 500)
    assert cy.do("join").stacks()["Cy"] == 1500


def test_the_host_changes_only_the_terms_given_and_in_the_open(serve):
    ann, bob = gather(serve(), "Ann", "Bob", title="Friday")
    ann.do("set_terms", max_stack=2000, chip_value="0,050", title="Friday")
    assert bob.told()[-2:] == [
        "The host changes the largest buy-in: 2,000.",
        "The host changes the value of a chip: 0.05.",
    ]
    assert (bob.table["terms"]["title"], bob.table["terms"]["turn_seconds"]) == ("Friday", 0)
    assert ann.ask("set_terms", stack=3000) == "bad_range"
    assert ann.ask("change_stakes", big_blind=1000) == "short_stack"


def test_the_log_writes_numbers_as_each_language_does(serve):
    ann, bob = guests = gather(serve(), "Ann", "Bob", seats=2, currency="EUR")
    assert ann.ask("set_terms", chip_value="1.500") == "malformed"
    assert ann.do("set_terms", chip_value="1,500").table["terms"]["chip_value"] == "1500"
    ann.do("set_terms", chip_value="2000.4")
    deal(guests)
    finish(guests, lambda legal: ("fold", 0))
    ann.do("settle_up", terms={"tournament": True, "stack": 10**6})
    ann.do("set_terms", levels=[{"small_blind": 10_000, "big_blind": 20_000}])
    for lang, numbers in {
        "en": ["2000.4.", "10,002.00 EUR", "10,000/20,000"],
        "ru": ["2000,4.", "10 002,00 EUR", "10 000/20 000"],
    }.items():
        told = " ".join(line["text"][lang] for line in bob.sync().log)
        assert [each for each in numbers if each not in told] == []


def test_a_closed_table_finishes_its_hand_and_keeps_its_books(serve):
    ann, bob = guests = gather(serve(), "Ann", "Bob", seats=2)
    deal(guests)
    assert (ann.do("close_table").table["closing"], ann.table["closed"]) == (True, False)
    bob.move("fold")
    assert (bob.table["closed"], bob.table["clock"]) == (True, None)
    assert bob.ask("rebuy") == ann.ask("deal", moment=bob.moment) == "closed"
    assert bob.do("chat", text="good night").get("ledger").json["payments"][0]["amount"] == 5
    ann.do("reopen_table")
    assert deal(guests) is ann


def test_a_deleted_table_leaves_nothing_in_the_file(serve):
    server = serve()
    ann, bob = guests = gather(server, "Annabel", "Bob")
    other = Guest(server, "Cyril").create()
    deal(guests).move("fold")
    bob.do("chat", text="between ourselves")
    ann.do("delete_table")
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        while True:
            bob.hear()
    assert (bob.frames[-1]["code"], bob.frames[-1]["final"]) == ("deleted", True)
    assert bob.get("hands").status == 404
    assert bob.http("/api/tables").json == []
    other.do("chat", text="all well here")
    stored = b"".join(file.read_bytes() for file in server.database.parent.glob("tables.*"))
    assert [word in stored for word in (b"Annabel", b"ourselves", b"Cyril")] == [False, False, True]
