"""Junk, and good messages out of order or from the wrong person, sent to a real server."""

import json
import logging
import os
from random import Random
from typing import get_args
from urllib.parse import quote

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from sidepot.web.common.processes import Process
from sidepot.web.table.config import MAX_STACK, Rate
from sidepot.web.table.messages import (
    HostOrder,
    MarkPaid,
    Message,
    Move,
    NewTable,
    Question,
    SetClock,
    SettleUp,
    Terms,
)
from tests.web.guests import Guest, deal, finish, gather, passive, shove

KINDS = {
    kind: form
    for form in get_args(Message)
    for kind in get_args(form.model_fields["type"].annotation)
}
# Shrinking against a live server would take minutes.
UNSHRUNK = Phase.explicit, Phase.generate
NOW = "the present moment"
TICKING = dict.fromkeys(["clock", "tournament", "chances"])
TOURNAMENT = {"tournament": True, "late_levels": 1, "reentries": 1}
CASH_GAME = {"straddles": True, "run_twice": True, "bomb_every": 2, "bomb_boards": 2}
CARDS = ["AsAh", "KsKh", "AdKd", "2c7d", "AsAs", "As", "A♠ 10♥", "????", "", None]
BOARDS = ["3c4d9hTcJs", "3c4d9h", "3c3c9hTcJs", "AsKsQsJsTs", ""]

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=3,
)
chips = st.sampled_from([1, 2, 10, 20, 100, 1000, MAX_STACK, 0])
FIELDS = {
    "name": st.sampled_from(["Di", "Ann", "Bob", "Cy", "Fox", "ann", "{who}", " "]),
    "text": st.text(max_size=5),
    "moment": st.sampled_from([NOW, NOW, NOW, "1.0", ""]),
    "amount": chips | st.sampled_from([-1, -100]),
    "secret": st.sampled_from(["0" * 32, "f" * 32]),
    "structure": st.sampled_from(["no-limit", "pot-limit", "fixed-limit"]),
    "seats": st.integers(2, 10),
    "players": st.sampled_from([None, 2, 11, 25]),
    **dict.fromkeys(["table", "count", "left"], st.sampled_from([None, 1, 2, 99])),
    **dict.fromkeys(["bounty", "add_on_chips", "add_on_price"], chips),
    "big_blind_ante": st.booleans(),
    "board": st.sampled_from(BOARDS),
    "hands": st.lists(st.sampled_from(CARDS), min_size=2, max_size=3, unique=True),
    "paid": st.lists(chips, min_size=2, max_size=3),
    "lang": st.sampled_from(["en", "ru"]),
    "terms": st.deferred(lambda: well_formed(Terms)),
    "debts": st.lists(st.integers(0, 2), max_size=2),
    "code": st.just("0000"),
    "chip_value": st.sampled_from(["", "0.05", "0,333", "0", "1e9", "NaN"]),
    "levels": st.lists(st.fixed_dictionaries({"big_blind": chips}), max_size=3),
    "payouts": st.lists(chips, max_size=3),
    **dict.fromkeys(["level", "bot_level"], st.sampled_from(["regular", "strong"])),
    "bot": st.sampled_from([None, None, "Fox", "my_bot.py:MyBot"]),
    **dict.fromkeys(["title", "currency"], st.text(max_size=9)),
    **dict.fromkeys(
        [
            "bomb_every",
            "bomb_blinds",
            "bomb_boards",
            "break_every",
            "break_minutes",
            "late_levels",
            "reentries",
        ],
        st.integers(0, 2),
    ),
    **dict.fromkeys(["min_stack", "max_stack", "to"], chips),
    **dict.fromkeys(["wait", "rabbit", "straddles", "run_twice"], st.booleans()),
    **dict.fromkeys(["seat", "number", "evening", "books"], st.integers(0, 9)),
    **dict.fromkeys(["turn_seconds", "bank_seconds", "level_minutes"], st.sampled_from([5, 240])),
    **dict.fromkeys(["small_blind", "big_blind", "ante", "stack", "buy_in"], chips),
    **dict.fromkeys(["on", "tournament", "approval", "against_bots", "learn"], st.booleans()),
}


OF_ONE_FORM = {
    SetClock: {"level": st.integers(1, 30)},
    SettleUp: {"paid": FIELDS["debts"]},
    MarkPaid: {"paid": st.booleans()},
}


def well_formed(form, **fixed):
    values = FIELDS | OF_ONE_FORM.get(form, {})
    fields = {name: each for name, each in form.model_fields.items() if name not in ("id", "type")}
    return st.fixed_dictionaries(
        {name: st.just(value) for name, value in fixed.items()}
        | {name: values[name] for name, each in fields.items() if each.is_required()},
        optional={name: values[name] for name, each in fields.items() if not each.is_required()},
    )


@st.composite
def spoiled(draw, good):
    """With one field missing, added or replaced by junk."""
    body = draw(good)
    name = draw(st.sampled_from([*body, "extra"]))
    rest = {key: value for key, value in body.items() if key != name}
    return rest | draw(st.fixed_dictionaries({}, optional={name: junk}))


def raw(good):
    return (junk | spoiled(good)).map(json.dumps).map(str.encode) | st.binary(max_size=20)


messages = st.sampled_from(sorted(KINDS.keys() - {"delete_table"})).flatmap(
    lambda kind: well_formed(KINDS[kind], type=kind)
)


@pytest.fixture
def server(serve, caplog):
    # Uvicorn's own logger may be set not to pass its records on.
    uvicorn = logging.getLogger("uvicorn.error")
    started = serve(limits={"new_tables": Rate(10**6, 0)})
    uvicorn.addHandler(caplog.handler)
    yield started
    started.stop()
    uvicorn.removeHandler(caplog.handler)
    assert [each.getMessage() for each in caplog.get_records("call") if each.exc_info] == []


def assert_chips_are_kept(host):
    ledger, table = host.get("ledger").json, host.sync().table
    assert sum(each["net"] for each in ledger["accounts"]) + ledger["house"] == 0
    hand = table["hand"]
    if hand and not hand["verdicts"]:
        before = [table["seats"][each["seat"]]["stack"] for each in hand["players"]]
        assert sum(each["stack"] for each in hand["players"]) + hand["pot"] == sum(before)


def test_anybody_sends_anything_at_any_moment(server):
    @settings(max_examples=6, phases=UNSHRUNK)
    @given(
        st.booleans(),
        st.lists(st.tuples(st.integers(0, 4), messages), min_size=20, max_size=20),
    )
    def evening(is_tournament, steps):
        terms = TOURNAMENT if is_tournament else CASH_GAME
        ann, bob, cy = gather(server, "Ann", "Bob", "Cy", stack=100, rabbit=True, **terms)
        guests = [ann, bob, cy, Guest(server).open(ann.table_id)]
        deal(guests)
        for who, message in steps:
            before = ann.sync().table
            to_act = before["hand"] and before["hand"]["to_act"]
            actors = [each for each in guests if each.sync().me["seat"] == to_act is not None]
            guest = [*guests, *actors, ann][who]
            now = {"moment": before["moment"]} if message.get("moment") == NOW else {}
            has_powers = guest.sync().me["is_host"]
            answer, form = guest.ask(**message | now), KINDS[message["type"]]
            if (issubclass(form, HostOrder) and not has_powers) or (
                form is Move and (guest not in actors or not now)
            ):
                assert answer != "done"
            if answer != "done":
                assert ann.sync().table | TICKING == before | TICKING
            assert_chips_are_kept(ann)
            # Left to chance, a hand would seldom get past its first street.
            for actor in actors:
                if legal := actor.sync().me.get("legal"):
                    assert actor.ask(passive(legal), moment=actor.moment) in ("done", "paused")
            assert ann.ask("deal", moment=ann.sync().moment) in (
                "done",
                "stale",
                "paused",
                "closed",
            )
        for guest in guests:
            guest.socket.close()

    evening()


def test_anybody_sends_anything_among_many_tables(server):
    @settings(max_examples=3, phases=UNSHRUNK)
    @given(st.lists(st.tuples(st.integers(0, 7), messages), min_size=20, max_size=20))
    def evening(steps):
        terms = TOURNAMENT | {"seats": 3, "players": 7, "stack": 100, "add_on_chips": 100}
        ann, *_ = guests = gather(server, "Ann", "Bob", "Cy", "Ed", "Flo", **terms)
        guests.append(Guest(server).open(ann.table_id))
        ann.do("start").do("deal", moment=ann.moment)
        for who, message in steps:
            before, guest = ann.get("lobby").json, [*guests, ann, ann][who].sync()
            now = {"moment": guest.moment} if message.get("moment") == NOW else {}
            answer, lobby = guest.ask(**message | now), ann.get("lobby").json
            assert answer == "done" or lobby == before
            names = [each["name"] for table in lobby["tables"] for each in table["players"]]
            assert len(names) == len(set(names))
            assert_chips_are_kept(ann)
            for actor in guests:
                if legal := actor.sync().me.get("legal"):
                    move, amount = shove(legal)
                    assert actor.ask(move, amount=amount, moment=actor.moment) in ("done", "paused")
            for table in lobby["tables"]:
                if ann.ask("watch", table=table["number"]) == "done":
                    ann.ask("deal", moment=ann.moment)
        for guest in guests:
            guest.socket.close()

    evening()


def test_junk_on_the_socket_gets_one_answer_and_the_hand_goes_on(server):
    guests = gather(server, "Ann", "Bob", seats=2)
    before = deal(guests).table["hand"]
    watcher = Guest(server).open(guests[0].table_id)

    @settings(max_examples=50, phases=UNSHRUNK)
    @given(raw(messages.map(lambda message: {"id": "mine"} | message)), st.booleans())
    @example(b'{"type": "chat", "id": "mine", "text": "\\ud800"}', True)
    @example(b'{"type": "chat", "id": "mine", "text": "%b"}' % (b"x" * 5000), False)
    def send(data, is_text):
        watcher.frames.clear()
        watcher.socket.send(data.decode("latin-1") if is_text else data)
        (answer,) = [each for each in watcher.sync().frames if each["type"] in ("done", "refused")]
        assert answer["id"] == "mine" or b'"id": "mine"' not in data
        assert watcher.table["hand"] == before

    send()
    finish(guests)
    assert sum(watcher.stacks().values()) == 2000


ODD = ["", "0", "1", "2", "-1", "1.5", "1e3", "9" * 30, "phh", "\0", "я", "%", "'", "x" * 3000]
ODD_VALUES = [*ODD, None, True, 1, -1, 10**30, 1e308, [], {}, [[]], {"0": {"x": ""}}, {"99": "AA"}]
AT_A_TABLE = ["ledger", "season", "terms", "lobby", "rules", "stats", "hands", "hands/{}"]
POSTED = {
    "owner": ["secret"],
    "qr": ["url"],
    "tables/ID/hint": ["moment"],
    "tables/ID/hands/{}/review": ["ranges", "rival"],
    "tables/ID/hands/{}/lesson": [],
    "range": ["range"],
}


def test_odd_requests_to_every_route_are_answered_or_refused(server, monkeypatch):
    async def run(process, name, *arguments):
        return {}

    monkeypatch.setattr(Process, "run", run)
    ann, *_ = guests = gather(server, "Ann", "Bob", chip_value="0.5")
    deal(guests)
    finish(guests, lambda legal: ("fold", 0))
    ann.do("settle_up", terms={"tournament": True, "seats": 2, "players": 4})
    ann.do("fill_seats").do("start").do("deal", moment=ann.moment)
    rng, people = Random(1), [*guests, Guest(server), Guest(server, cookie="sidepot=x")]
    routes = [*(f"tables/ID/{each}" for each in (*AT_A_TABLE, "download/{}")), "tables", *POSTED]
    for _ in range(int(os.environ.get("SIDEPOT_FUZZ_REQUESTS", 150))):
        route, odd = rng.choice(routes), [quote(each) for each in rng.choices(ODD, k=3)]
        path = route.replace("ID", rng.choice([ann.table_id] * 5 + odd[:1])).format(odd[1])
        query = f"{rng.choice(['last', 'table', 'number', 'other'])}={odd[2]}"
        body = {key: rng.choice(ODD_VALUES) for key in POSTED[route]} if route in POSTED else None
        reply = rng.choice(people).http(f"/api/{path}?{query}", body)
        assert reply.status < 500, (path, query, body)
        if reply.status not in (200, 404, 405):
            assert set(reply.json["text"]) == {"en", "ru"}


def is_refused(reply):
    return reply.status == 400 and set(reply.json["text"]) == {"en", "ru"}


def test_any_terms_make_a_table_that_deals_or_are_refused(server):
    host = Guest(server)

    @settings(max_examples=15, phases=UNSHRUNK)
    @given(well_formed(NewTable).map(json.dumps).map(str.encode) | raw(well_formed(NewTable)))
    @example(b'{"name": "A", "tournament": true, "big_blind": 1000000000, "ante": 1000000000}')
    @example(b'{"name": "A", "against_bots": true, "seats": 10, "stack": 1, "ante": 1}')
    def create(body):
        reply = host.http("/api/tables", body)
        assert host.http("/api/schedule", body).status in (200, reply.status)
        if not is_refused(reply):
            assert reply.status == 201, reply.text
            if not host.open(reply.json["id"]).table["started"]:
                host.do("add_bot", seat=1).do("start")
            assert host.do("deal", moment=host.moment).table["hand"]
            assert_chips_are_kept(host)
            host.socket.close()

    create()


def test_any_showdown_is_settled_to_the_chip_or_refused(server):
    guest = Guest(server)

    @settings(max_examples=50, phases=UNSHRUNK)
    @given(well_formed(Question).map(json.dumps).map(str.encode) | raw(well_formed(Question)))
    @example(b'{"board": "3c4d9hTcJs", "hands": ["AsAh", null, "KsKh"], "paid": [1, 10, 20]}')
    def ask(body):
        reply = guest.http("/api/who-wins", body)
        if not is_refused(reply):
            given_back = sum(each["payout"] + each["returned"] for each in reply.json["players"])
            assert given_back == sum(json.loads(body)["paid"])

    ask()
