"""A real `sidepot serve` on loopback, and tables of six clients to load it with."""

import asyncio
import gc
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any

import psutil
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

try:
    from uvloop import run
except ImportError:
    from asyncio import run

SEATS = 6


class LoadedTable:
    def __init__(self, number: int, port: int) -> None:
        self.rng = Random(number)
        self.cookies = [f"sidepot={secrets.token_urlsafe(32)}" for _ in range(SEATS)]
        self.sockets: list[ClientConnection] = []
        self.readers: list[asyncio.Task[None]] = []
        self.latest = [b""] * SEATS
        self.states = [0] * SEATS
        self.heard_at = [0.0] * SEATS
        self.distances = [0] * SEATS
        self.answer: dict[str, Any] | None = None
        self.news = asyncio.Event()
        self.sent = 0
        # Each table comes from an address of its own, as a proxy would report it.
        self.headers = {"X-Forwarded-For": f"10.0.{number // 250}.{number % 250 + 1}"}
        usual = {"Cookie": self.cookies[0], "Origin": f"http://127.0.0.1:{port}"}
        http = HTTPConnection("127.0.0.1", port)
        terms = json.dumps({"name": "Player 1", "stack": 100_000, "turn_seconds": 600})
        http.request("POST", "/api/tables", terms, self.headers | usual)
        self.id = json.load(http.getresponse())["id"]
        http.close()

    def dial(self, port: int, seat: int) -> connect:
        return connect(
            f"ws://127.0.0.1:{port}/api/tables/{self.id}/socket",
            origin=f"http://127.0.0.1:{port}",
            additional_headers=self.headers | {"Cookie": self.cookies[seat]},
            proxy=None,
            ping_interval=None,
        )

    async def fill(self, port: int) -> None:
        for seat in range(SEATS):
            self.sockets.append(await self.dial(port, seat))
            self.readers.append(asyncio.create_task(self.read(seat)))
            if seat:
                await self.ask(seat, {"type": "join", "name": f"Player {seat + 1}"})
        await self.ask(0, {"type": "start"})

    async def read(self, seat: int) -> None:
        with suppress(Exception):
            while frame := await self.sockets[seat].recv(decode=False):
                if frame.startswith(b'{"type":"state"'):
                    self.latest[seat], self.heard_at[seat] = frame, time.perf_counter()
                    self.states[seat] += 1
                elif not frame.startswith(b'{"type":"welcome"'):
                    self.answer = from_json(frame)
                self.news.set()

    async def until(self, is_so: Any) -> None:
        async with asyncio.timeout(30):
            while not is_so():
                self.news.clear()
                await self.news.wait()

    def lag(self) -> list[int]:
        """Each client hears every state since it came, so the counts keep their distances."""
        return [self.states[0] - count for count in self.states]

    async def ask(self, seat: int, message: dict[str, Any]) -> bool:
        self.answer = None
        self.sent += 1
        await self.sockets[seat].send(json.dumps(message | {"id": str(self.sent)}))
        await self.until(lambda: self.answer)
        # The dealer's own clock may beat the host to the next card.
        assert self.answer.get("code") in (None, "stale"), self.answer
        return self.answer["type"] == "done"

    def next_action(self) -> tuple[int, dict[str, Any]]:
        table = from_json(self.latest[0])["table"]
        seat = table["hand"] and table["hand"]["to_act"]
        if seat is None:
            return 0, {"type": "deal", "moment": table["moment"]}
        legal, luck = from_json(self.latest[seat])["me"]["legal"], self.rng.random()
        move = "show" if legal["can_show"] else "call" if legal["call"] else "check"
        if legal["min_raise_to"] and luck < 0.15:
            move = "raise_to"
        elif legal["call"] and luck > 0.6:
            move = "fold"
        return seat, {"type": move, "moment": table["moment"], "amount": legal["min_raise_to"] or 0}

    async def play(self, rate: float, seconds: float, delays: list[float]) -> None:
        start = time.perf_counter()
        due = start + self.rng.random() / rate
        while max(due, time.perf_counter()) < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await self.until(lambda: self.lag() == self.distances)
            seat, action = self.next_action()
            sent_at = time.perf_counter()
            if await self.ask(seat, action):
                await self.until(lambda: self.lag() == self.distances)
                delays.append(max(self.heard_at) - sent_at)
                due += 1 / rate

    async def survived(self, port: int) -> bool:
        """Whether a restarted server has the last state that the host saw, or has gone on."""
        seen = from_json(self.latest[0])
        async with self.dial(port, 0) as socket:
            await socket.recv()
            found = from_json(await socket.recv())
        was, now = ([*map(int, each["table"]["moment"].split("."))] for each in (seen, found))
        for each in seen, found:
            del each["me"]["may"]  # with the others offline, the host may also go on without them
        is_same = (found["table"]["hand"], found["me"]) == (seen["table"]["hand"], seen["me"])
        return is_same or now > was


@contextmanager
def server(database: Path, source: str = "") -> Iterator[tuple[psutil.Process, int]]:
    """`source` is the folder of another Sidepot's package, to run in place of this one."""
    # Getting ready for hints would take a core from the clients.
    env = os.environ | {"SIDEPOT_NO_WARM_UP": "1"} | ({"PYTHONPATH": source} if source else {})
    command = [sys.executable, "-m", "sidepot", "serve", "--port", "0", "--database", str(database)]
    command += [] if source else ["--trust-guests"]  # the clients come as through a proxy
    limit_files(4096)
    # The server starts with what an ordinary shell would give it.
    usual = None if sys.platform == "win32" else lambda: limit_files(1024)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", preexec_fn=usual, env=env
    ) as process:
        try:
            port = int(re.findall(r"\d+", process.stdout.readline())[-1])
            yield psutil.Process(process.pid), port
        finally:
            process.kill()


def limit_files(soft: int) -> None:
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft if hard < 0 else min(soft, hard), hard))


async def fill(tables: list[LoadedTable], port: int) -> None:
    for first in range(0, len(tables), 20):
        await asyncio.gather(*(table.fill(port) for table in tables[first : first + 20]))
    gc.freeze()  # the clients' own collections are not the server's delay
    await asyncio.sleep(1.5)
    for table in tables:
        table.distances = table.lag()


async def play(tables: list[LoadedTable], rate: float, seconds: float) -> list[float]:
    """Each action's delay in milliseconds, sorted."""
    delays: list[float] = []
    await asyncio.gather(*(table.play(rate, seconds, delays) for table in tables))
    return sorted(1000 * delay for delay in delays)


def quantile(delays: list[float], part: float) -> float:
    return delays[int(part * len(delays))]


def with_database(trial: Callable[[Path], Coroutine[None, None, list[str]]]) -> list[str]:
    # Not the system's temporary folder, which may be in memory and flush for free.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        return run(trial(Path(folder, "tables.sqlite3")))
