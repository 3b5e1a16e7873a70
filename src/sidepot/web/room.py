"""A game in memory, with its clock and those who are looking at it.

Every change takes the same path: lock, change, store, and only then tell anyone.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from typing import Any, Final

from pydantic_core import to_json

from sidepot.errors import SidepotError
from sidepot.game.action import Action
from sidepot.game.legal import Phase
from sidepot.game.table.table import Table
from sidepot.web.client import Client
from sidepot.web.config import Config
from sidepot.web.game import dealing, pictures, requests
from sidepot.web.game.archive import last_hand
from sidepot.web.game.dealing import Step
from sidepot.web.game.state import Game, Kept
from sidepot.web.messages import Deal, Message
from sidepot.web.refusals import RefusedError, refusal
from sidepot.web.stopwatch import Stopwatch
from sidepot.web.store import RECENT_LINES, Change, Saved, Store, logger
from sidepot.words.voice import Voice

LINE_KINDS: Final = ("hand", "chat", "note")
_RETRY_SECONDS: Final = 2


def saved_form(game: Game) -> Saved:
    return Saved(game.kept.model_dump_json(), game.table.to_json())


def game_from(saved: Saved) -> Game:
    return Game(Table.from_json(saved.save), Kept.model_validate_json(saved.game))


class Room:
    def __init__(
        self, table_id: str, saved: Saved, config: Config, store: Store, thinkers: Executor
    ) -> None:
        self.id = table_id
        self.game = game_from(saved)
        self.lock = asyncio.Lock()
        self.clients: set[Client] = set()
        self.lines: dict[str, deque[Any]] = {k: deque(maxlen=RECENT_LINES) for k in LINE_KINDS}
        self._saved, self._config, self._store, self._thinkers = saved, config, store, thinkers
        self._step: Step | None = None
        self._due: object = None  # the moment and the kind of step that `_waited` is timing
        self._waited = Stopwatch(config.speed)
        self._played = Stopwatch(config.speed, self.game.kept.played)
        self._alarm: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: str | None = None
        self._chances: tuple[str, dict[int, float] | None] = "", None

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks) or self.lock.locked()

    async def enter(self, client: Client) -> None:
        async with self.lock:
            # A crowd of watchers must not keep a player from their seat.
            most = self._config.limits.connections_per_table
            if len(self.clients) >= most and self._seat_of(client) is None:
                raise RefusedError("too_many_connections", most=most)
            lines = [line for kind in self.lines.values() for line in kind]
            lines.sort(key=lambda line: line["n"])
            client.send(to_json({"type": "welcome", "url": self._config.url, "log": lines}))
            self.clients.add(client)
            self._publish()

    async def exit(self, client: Client) -> None:
        async with self.lock:
            self.clients.discard(client)
            self._publish()

    async def receive(self, client: Client, message: Message) -> None:
        def change(game: Game) -> None:
            requests.handle(game, client.key, message, self._waited.seconds)
            if isinstance(message, Deal):
                self._deal(game)

        answer: dict[str, object] = {"type": "done"}
        async with self.lock:
            try:
                if not requests.is_repeat(self.game, client.key, message):
                    await self.commit(change)
            except SidepotError as error:
                table, seat = self.game.table, self._seat_of(client)
                you = None if seat is None else table.hand_seat(seat)
                answer = refusal(error, Voice(table.names, you))
            client.send(to_json(answer | {"id": message.id}))

    async def commit(self, change: Callable[[Game], None]) -> None:
        """With the lock held. If anything fails, the game is again what is stored."""
        game = self.game
        try:
            game.kept.played = self._played.seconds
            change(game)
            dealing.catch_up(game)
            saved, lines = saved_form(game), game.new_lines
            past = last_hand(game) if game.hand_ended else None
            await self._store.write(
                Change(
                    self.id,
                    saved,
                    [(line["kind"], line["n"], to_json(line).decode()) for line in lines],
                    (past.number, past.model_dump_json()) if past else None,
                )
            )
        except BaseException:
            self.game = game_from(self._saved)
            raise
        self._saved, game.new_lines, game.hand_ended = saved, [], False
        for line in lines:
            self.lines[line["kind"]].append(line)
        self._publish(lines)

    async def read_log(self) -> None:
        for kind, lines in self.lines.items():
            lines.extend(map(json.loads, await self._store.recent_lines(self.id, kind)))

    def _seat_of(self, client: Client) -> int | None:
        return self.game.seat_of(self.game.kept.members.get(client.key))

    def _publish(self, lines: list[dict[str, Any]] | None = None) -> None:
        self._wind_clock()
        if not self.clients:
            return
        game, step = self.game, self._step
        keys = {client.key for client in self.clients}
        table = pictures.table_picture(game, keys)
        table["chances"] = self._chances[1] if self._chances[0] == game.moment else None
        table["clock"] = step and step._asdict() | {"waited": round(self._waited.seconds, 2)}
        if table["tournament"] and table["tournament"]["rises_in"]:
            since = self._played.seconds - game.kept.played
            table["tournament"]["rises_in"] = max(0, table["tournament"]["rises_in"] - since)
        common = to_json({"type": "state", "table": table, "log": lines or []})[:-1]
        frames = {
            key: b'%b,"me":%b}' % (common, to_json(pictures.own_picture(game, key))) for key in keys
        }
        for client in self.clients:
            client.send(frames[client.key])

    def _wind_clock(self) -> None:
        """Time stands still while the game is paused or nobody is there."""
        game = self.game
        self._step = step = dealing.next_step(game)
        is_running = bool(self.clients) and not game.kept.paused
        # One who comes back from a timeout gets a whole turn.
        if (due := (game.moment, step)) != self._due:
            self._due, self._waited = due, Stopwatch(self._config.speed)
        self._waited.run(is_running)
        self._played.run(is_running and game.table.hands_dealt > 0)
        self._set_alarm(None)
        if step and is_running:
            self._set_alarm(step.seconds + step.bank - self._waited.seconds)
        if step and step.kind == "board" and self.clients and self._chances[0] != game.moment:
            self._chances = game.moment, None
            if dealing.is_runout(game.table.view()):
                self._start(self._count_chances(game.moment))

    def _set_alarm(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, due = None, self._due
        if seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(
                max(0, seconds) / self._config.speed, lambda: self._start(self._take_step(due))
            )

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _is_due(self, due: object) -> bool:
        return due == self._due and bool(self.clients) and not self.game.kept.paused

    async def _take_step(self, due: object) -> None:
        async with self.lock:
            step, moment = self._step, self.game.moment
            if step is None or not self._is_due(due) or self._thinking == moment:
                return
        action = await self._think(moment) if step.kind == "bot" else None
        changes: dict[str, Callable[[Game], None]] = {
            "bot": lambda game: dealing.bot_move(game, action),
            "timeout": dealing.time_out,
        }
        async with self.lock:
            try:
                if self._is_due(due):
                    await self.commit(changes.get(step.kind, self._deal))
            except SidepotError:
                self._set_alarm(_RETRY_SECONDS)

    def _deal(self, game: Game) -> None:
        if game.table.in_play:
            dealing.deal_board(game)
        else:
            dealing.deal(game, self._config.shuffle(), time.time())

    async def _think(self, moment: str) -> Action | None:
        """Off the event loop and without the lock, so a slow bot holds up only its own turn."""
        table = self.game.table
        view = table.view(table.to_act)
        if table.hand is None or view.phase is not Phase.BETTING:
            return None
        self._thinking, trial = moment, table.hand.copy()
        try:
            thought = asyncio.get_running_loop().run_in_executor(
                self._thinkers, self._config.bot().act, view
            )
            action = await asyncio.wait_for(thought, self._config.limits.thinking_seconds)
            trial.act(action)
        except Exception as error:
            logger.warning("A bot gave no legal move, so it checks or folds: %s", type(error))
            return None
        finally:
            self._thinking = None
        return action

    async def _count_chances(self, moment: str) -> None:
        async with self.lock:
            if self.game.moment != moment:
                return
            view, dealt = self.game.table.view(), self.game.table.dealt
        found = await asyncio.to_thread(pictures.chances, view, dealt)
        async with self.lock:
            if self.game.moment == moment:
                self._chances = moment, found
                self._publish()
