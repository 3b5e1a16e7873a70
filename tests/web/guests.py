"""Guests who speak to a server as a page does, and ways to have them play."""

import itertools
import json
from http.client import HTTPConnection
from typing import NamedTuple

from websockets.sync.client import connect

from tests.web.servers import PATIENCE

_IDS = itertools.count()


class Reply(NamedTuple):
    status: int
    text: str
    headers: object

    @property
    def json(self):
        return json.loads(self.text)


class Guest:
    """One browser: a cookie, and a socket once it opens a table."""

    def __init__(self, server, name=None, cookie=None):
        self.server, self.name, self.cookie = server, name, cookie
        self.cookie = cookie or self.http("/").headers["Set-Cookie"].split(";")[0]
        self.socket = self.table_id = self.table = self.me = None
        self.frames, self.log = [], []

    @property
    def moment(self):
        return self.table["moment"]

    def http(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        usual = {"Cookie": self.cookie or "", "Origin": self.server.url}
        connection.request("GET" if body is None else "POST", path, data, usual | headers)
        response = connection.getresponse()
        reply = Reply(response.status, response.read().decode(), response.headers)
        connection.close()
        return reply

    def get(self, what):
        return self.http(f"/api/tables/{self.table_id}/{what}")

    def create(self, **terms):
        reply = self.http("/api/tables", {"name": self.name, "turn_seconds": 0} | terms)
        assert reply.status == 201, reply.text
        return self.open(reply.json["id"])

    def dial(self, table_id, **options):
        self.table_id = table_id
        usual = {"origin": self.server.url, "additional_headers": {"Cookie": self.cookie}}
        address = f"ws://127.0.0.1:{self.server.port}/api/tables/{table_id}/socket"
        self.socket = connect(
            address, proxy=None, max_queue=None, close_timeout=1, **usual | options
        ).__enter__()
        return self

    def open(self, table_id):
        self.table = None
        return self.dial(table_id).wait(lambda table: True)

    def hear(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.frames.append(frame)
        if frame["type"] == "welcome":
            self.log = list(frame["log"])
        elif frame["type"] == "state":
            self.table, self.me = frame["table"], frame["me"]
            self.log += frame["log"]
        return frame

    def wait(self, is_so):
        while self.table is None or not is_so(self.table):
            frame = self.hear()
            assert not frame.get("final"), frame
        return self

    def reach(self, moment):
        return self.wait(lambda table: table["moment"] == moment)

    def sync(self):
        """Read all that has been sent so far."""
        self.socket.send("ping")
        while self.hear()["type"] != "pong":
            pass
        return self

    def send(self, type, **fields):
        message = {"type": type, "id": f"m{next(_IDS)}"} | fields
        self.socket.send(json.dumps(message))
        return message["id"]

    def answer(self, id):
        """`done`, or the refusal's code."""
        while (frame := self.hear())["type"] not in ("done", "refused") or frame["id"] != id:
            pass
        return frame.get("code", "done")

    def ask(self, type, **fields):
        return self.answer(self.send(type, **fields))

    def do(self, type, **fields):
        assert self.ask(type, **fields) == "done", self.frames[-1]
        return self

    def move(self, type, amount=0):
        self.sync().wait(lambda table: "legal" in self.me)
        return self.do(type, moment=self.moment, amount=amount)

    def told(self):
        return [line["text"]["en"] for line in self.sync().log if "text" in line]

    def stacks(self):
        return {seat["name"]: seat["stack"] for seat in self.sync().table["seats"] if seat}


def gather(server, *names, **terms):
    """A table with these players seated in order. The first is its host."""
    host = Guest(server, names[0]).create(**terms)
    others = [Guest(server, name).open(host.table_id).do("join", name=name) for name in names[1:]]
    return [guest.sync() for guest in (host, *others)]


def is_over(table):
    return bool(table["hand"] and table["hand"]["verdicts"])


def is_stranger(guest):
    me = guest.me
    has_nothing = (me["name"], me["seat"], me["is_host"], me.get("cards")) == (
        None,
        None,
        False,
        None,
    )
    return has_nothing and set(me["may"]) <= {"set_name", "join", "reclaim"}


def next_to_act(guests):
    """Whose turn it is, or None once the hand is over. The host hurries the dealer."""
    host = guests[0].sync()
    while not is_over(host.table) and (
        not host.table["hand"] or host.table["hand"]["to_act"] is None
    ):
        assert host.ask("deal", moment=host.moment) in ("done", "stale")
    if is_over(host.table):
        return None
    (guest,) = [each for each in guests if each.me["seat"] == host.table["hand"]["to_act"]]
    return guest.sync()


def deal(guests):
    """Begin the next hand now."""
    host = guests[0].sync()
    if not host.table["started"]:
        host.do("start")
    if not host.table["hand"] or is_over(host.table):
        assert host.ask("deal", moment=host.moment) in ("done", "stale")
    return next_to_act(guests)


def passive(legal):
    if legal["max_runouts"]:
        return "run_twice"
    return "show" if legal["can_show"] else "check" if legal["can_check"] else "call"


def shove(legal):
    return ("raise_to", most) if (most := legal["max_raise_to"]) else (passive(legal), 0)


def random_move(legal, rng):
    if legal["can_show"]:
        return rng.choice(["show", "muck"]), 0
    luck = rng.random()
    if legal["max_runouts"]:
        return "run_twice" if luck < 0.8 else "run_once", 0
    if legal["min_raise_to"] and luck < 0.2:
        return "raise_to", legal["max_raise_to" if luck < 0.04 else "min_raise_to"]
    return "fold" if legal["call"] and luck > 0.75 else passive(legal), 0


def finish(guests, choose=lambda legal: (passive(legal), 0)):
    while guest := next_to_act(guests):
        guest.move(*choose(guest.me["legal"]))
    for each in guests:
        each.sync()
