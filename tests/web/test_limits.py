"""The stated limits, and that nobody holds up anybody else."""

import json
import socket
import threading
from contextlib import ExitStack, suppress

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from sidepot import Action
from sidepot.web.common.requests import MAX_MESSAGE
from sidepot.web.table.config import MAX_CHAT, MAX_MEMBERS, MAX_NAME, Limits, Rate
from tests.web.guests import Guest, deal, finish, gather, is_over
from tests.web.servers import until

MALFORMED = [
    "",
    "{",
    "[]",
    "null",
    b"\xff\xfe",
    "[" * 4000,
    '{"type": "shuffle", "id": "1"}',
    '{"type": "fold"}',
    '{"type": "chat", "id": "1", "text": "\\ud800"}',
    '{"type": "join", "id": "1", "seat": true}',
    '{"type": "join", "id": "1", "seat": -1}',
    '{"type": "leave", "id": "1", "name": "Bob"}',
    *(
        f'{{"type": "raise_to", "id": "1", "moment": "1.4", "amount": {amount}}}'
        for amount in ("20.5", '"20"', "NaN", "1e400", "9" * 3000)
    ),
]


def test_a_malformed_message_is_refused_and_the_game_goes_on(serve):
    guests = gather(serve(), "Ann", "Bob")
    actor = deal(guests)
    for text in MALFORMED:
        actor.socket.send(text)
        assert actor.hear()["code"] == "malformed", text
    assert actor.ask("join", seat=9) == "already_seated"
    finish(guests)


def test_sizes(serve):
    server = serve()
    (ann,) = gather(server, "Ann")
    ann.socket.send("x" * (MAX_MESSAGE + 1))
    assert ann.hear()["text"]["en"] == "A message is at most 4,096 bytes."
    assert ann.http("/api/tables", b" " * (MAX_MESSAGE + 1)).status == 413
    assert ann.ask("chat", text="я" * (MAX_CHAT + 1)) == ann.ask("chat", text=" \n") == "bad_chat"
    assert ann.do("chat", text="a\u202e\x1b\nb 👨‍👩‍👧").log[-1]["said"] == "a b 👨‍👩‍👧"
    bob = Guest(server).open(ann.table_id)
    for name in "", "  ", "\u200b", "\u3164", "x" * (MAX_NAME + 1):
        assert bob.ask("join", name=name) == "bad_name"
    bob.do("join", name="Я" * MAX_NAME)
    ann.socket.send("x" * 100_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        ann.sync()


def test_terms_that_make_no_game_are_refused_by_their_field(serve):
    guest, tournament = Guest(serve()), {"tournament": True}
    for field, terms in [
        ("name", {"name": " "}),
        ("seats", {"seats": 11}),
        ("big_blind", {"big_blind": 0}),
        ("small_blind", {"small_blind": 11}),
        ("stack", {"stack": 10**10}),
        ("stack", {"stack": 15, "ante": 5}),
        ("turn_seconds", {"turn_seconds": 1}),
        ("min_stack", {"min_stack": 1001}),
        ("min_stack", {"min_stack": 10}),
        ("max_stack", {"max_stack": 999}),
        ("title", {"title": "x" * 41}),
        ("chip_value", {"chip_value": "0"}),
        ("chip_value", {"chip_value": "1e3"}),
        ("late_levels", {"late_levels": 2}),
        ("straddles", tournament | {"straddles": True}),
        ("levels.1", tournament | {"levels": [{}, {"small_blind": 30, "big_blind": 20}]}),
        ("stack", tournament | {"levels": [{"big_blind": 1000}]}),
        ("payouts", tournament | {"payouts": [30, 70]}),
        ("payouts", tournament | {"payouts": [3, 2, 1], "seats": 2}),
        ("late_levels", tournament | {"reentries": 1}),
    ]:
        reply = guest.http("/api/tables", {"name": "Ann"} | terms)
        assert (reply.status, reply.json["field"]) == (400, field), terms
        assert set(reply.json["text"]) == {"en", "ru"}


def test_rates(serve):
    usual = Limits()
    server = serve(
        limits={"messages": usual.messages, "chat": usual.chat, "new_tables": Rate(2, 0)}
    )
    ann, bob = gather(server, "Ann", "Bob")
    sent = [ann.send("chat", text="hi") for _ in range(8)]
    answers = list(map(ann.answer, sent))
    assert (answers[:5], "too_fast" in answers) == (["done"] * 5, True)
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(300):
            bob.send("sit_out")
        while True:
            bob.hear()
    assert any(frame.get("code") == "too_fast" for frame in bob.frames)
    assert [ann.http("/api/tables", {"name": "Ann"}).status for _ in range(2)] == [201, 429]


@pytest.mark.parametrize(
    "limit", ["connections", "connections_per_address", "connections_per_table"]
)
def test_connections(serve, limit):
    server = serve(limits={limit: 2})
    ann, bob = gather(server, "Ann", "Bob")
    refused = Guest(server).dial(ann.table_id).hear()
    assert refused["text"]["en"].startswith("Too many connections: the limit is 2.")
    bob.socket.close()
    until(lambda: Guest(server).dial(ann.table_id).hear()["type"] == "welcome")


def test_connections_keep_within_the_systems_limit_on_open_files(serve):
    resource = pytest.importorskip("resource")
    server = serve(
        real=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 64))
    )
    assert "leaves room for 24 connections" in server.output
    ann = Guest(server, "Ann").create()
    guests = [Guest(server).dial(ann.table_id) for _ in range(24)]
    assert [guest.hear().get("code") for guest in guests] == [None] * 23 + ["too_many_connections"]


UNFINISHED = [
    b"",
    b"GET / HTTP/1.1\r\nHost: here",
    b"POST /api/who-wins HTTP/1.1\r\nHost: here\r\nContent-Length: 50\r\n\r\n{",
    b"HEAD / HTTP/1.1\r\nHost: here\r\n\r\nGET / HT",
]


@pytest.mark.parametrize("sent", UNFINISHED)
def test_a_request_that_is_never_finished_is_timed_out_and_a_websocket_is_not(serve, sent):
    server = serve(limits={"request_seconds": 0.3})
    (ann,) = gather(server, "Ann")
    with socket.create_connection(("127.0.0.1", server.port), timeout=4) as slow:
        slow.sendall(sent)
        with suppress(ConnectionResetError):
            while slow.recv(4096):
                pass
    ann.do("chat", text="still here")


def test_silent_sockets_cannot_use_up_the_open_files(serve):
    resource = pytest.importorskip("resource")
    server = serve(
        real=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    )
    (ann,) = gather(server, "Ann")
    with ExitStack() as opened:
        for number in range(300):
            silent = opened.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            with suppress(ConnectionError):
                silent.sendall(UNFINISHED[number % 3])
            if not number % 100:
                ann.sync()
        ann.sync()
        Guest(server).open(ann.table_id).do("join", name="Bob")
    server.stop()
    assert "Traceback" not in server.output


def test_watchers_cannot_crowd_out_a_player(serve):
    server = serve(limits={"connections_per_table": 1})
    ann = Guest(server, "Ann").create()
    assert Guest(server, cookie=ann.cookie).open(ann.table_id).me["seat"] == 0


def test_names_at_a_table(serve):
    server = serve()
    (ann,) = gather(server, "Ann")
    answers = []
    for number in range(MAX_MEMBERS):
        guest = Guest(server, cookie=f"sidepot={number:043}").open(ann.table_id)
        answers.append(guest.ask("set_name", name=f"Guest {number}"))
        guest.socket.close()
    assert answers == ["done"] * (MAX_MEMBERS - 1) + ["too_many_names"]


def test_tables_in_play_are_limited_and_idle_ones_leave_memory(serve):
    server = serve(limits={"tables": 2, "idle_seconds": 0.1})
    guests = gather(server, "Ann", "Bob")
    before = deal(guests).table["hand"]
    cy = Guest(server, "Cy").create()
    assert cy.http("/api/tables", {"name": "Di"}).json["code"] == "too_many_tables"
    for guest in guests:
        guest.socket.close()
    until(lambda: list(server.rooms.loaded) == [cy.table_id])
    assert guests[0].open(guests[0].table_id).table["hand"] == before
    assert cy.dial("nowhere").hear()["code"] == "no_table"


def test_a_page_that_stops_reading_is_dropped_and_holds_up_nobody(serve):
    server = serve()
    (ann,) = gather(server, "Ann", seats=10, against_bots=True)
    address = parse_uri(f"ws://127.0.0.1:{server.port}/api/tables/{ann.table_id}/socket")
    protocol = ClientProtocol(address, origin=server.url)
    request = protocol.connect()
    request.headers["Cookie"] = Guest(server).cookie
    # Small buffers on both sides, so that they fill soon.
    server._listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(request.serialize())
        ann.wait(lambda table: table["watching"])
        for _ in range(1000):
            if not ann.do("chat", text="я" * MAX_CHAT).table["watching"]:
                break
        assert not ann.table["watching"]


def test_a_bot_that_is_thinking_holds_up_nobody(serve):
    thinking, done = threading.Event(), threading.Event()

    class Ponderer:
        def act(self, view):
            thinking.set()
            done.wait(20)
            return Action.fold()

    server = serve(speed=100, bot=lambda level: Ponderer())
    ann = Guest(server, "Ann").create(against_bots=True, seats=2)
    if ann.wait(lambda table: table["hand"]).me.get("legal"):
        ann.move("call")
    assert thinking.wait(20)
    moment = ann.sync().moment
    guests = gather(server, "Bob", "Cy")
    deal(guests).move("fold")
    assert ann.do("chat", text="take your time").moment == moment
    done.set()
    ann.wait(is_over)


@pytest.mark.parametrize("fault", ["hangs", "raises", "cheats"])
def test_a_bot_without_a_legal_answer_checks_or_folds(serve, fault):
    class Broken:
        def act(self, view):
            if fault == "hangs":
                threading.Event().wait(0.5)
                return Action.check_or_call()
            return Action.raise_to(1) if fault == "cheats" else json.loads("")

    server = serve(speed=100, bot=lambda level: Broken(), limits={"thinking_seconds": 0.05})
    ann = Guest(server, "Ann").create(against_bots=True, seats=2)
    if ann.wait(lambda table: table["hand"]).me.get("legal"):
        ann.move("raise_to", 50)
    assert "Fox folds." in ann.wait(is_over).told()
