"""A game in memory, and those who are looking at it.

Every change takes the same path: lock, change, store, and only then tell anyone. All the tables
of a tournament share that path, so a move from one to another is one write.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from functools import partial
from typing import Final, get_args

from pydantic_core import to_json

from sidepot.errors import SidepotError
from sidepot.game.action import Action
from sidepot.web.common import hand_payloads as payloads
from sidepot.web.common.refusals import RefusedError, refusal
from sidepot.web.common.responses import Json
from sidepot.web.table.audience import Audience
from sidepot.web.table.client import Client
from sidepot.web.table.clock import Clock, Due
from sidepot.web.table.config import Config
from sidepot.web.table.game import allowed, dealing, handover, learning, members, presence, requests
from sidepot.web.table.game.evening import Evening
from sidepot.web.table.game.frames import Frames
from sidepot.web.table.game.hosted import HostedGame, LineKind
from sidepot.web.table.game.log import catch_up
from sidepot.web.table.game.records import read_records, stored
from sidepot.web.table.game.state import Member
from sidepot.web.table.game.stored import Saved, after_change, restore
from sidepot.web.table.messages import Message
from sidepot.web.table.seated_bots import OwnBot, SeatedBot
from sidepot.web.table.store import RECENT_LINES, Change, Store
from sidepot.web.table.thinking import Thinkers
from sidepot.words.voice import Voice

_RETRY_SECONDS: Final = 2
_CATCH_UP_SECONDS: Final = 0.02
"""From one table's pages to the next, with news from elsewhere, so that moves come in between."""


class Room:
    def __init__(
        self, table_id: str, saved: Saved, config: Config, store: Store, thinkers: Thinkers
    ) -> None:
        self.game = restore(saved)
        self.game.own_bots = config.own_bots
        self.lock = asyncio.Lock()
        self.clock = Clock(
            config.speed,
            self.game.state.played,
            ring=lambda due: self._start(self._take_step(due)),
            refresh=lambda: self._start(self._refresh()),
        )
        self.evening: Evening | None = None
        self.is_deleted = False
        self._id, self._saved, self._people = table_id, saved, self.game.people
        self._config, self._store, self._thinkers = config, store, thinkers
        self._audience = Audience({"url": config.url, "bots": list(config.own_bots)})
        self._tasks: set[asyncio.Task[None]] = set()
        self._bots: dict[str, SeatedBot] = {}
        self._thinking: set[Due] = set()
        # By table.
        self._frames: dict[int, Frames] = {}
        self._chances: dict[int, tuple[str, dict[int, float] | None]] = {}  # with their moment
        self._behind: dict[int, None] = {}  # whose pages lack news, those that have waited first
        self._is_catching_up = False

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks) or self.lock.locked() or self.clock.is_running

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    async def read_log(self) -> None:
        for kind in get_args(LineKind):
            count = RECENT_LINES * (len(self.game.tables) if kind == "hand" else 1)
            self._audience.remember(await self._store.recent_lines(self._id, kind, count))

    async def read_records(self) -> None:
        self.game.records = read_records(await self._store.records(self._id))

    async def enter(self, client: Client) -> None:
        async with self.lock:
            if self.is_deleted:
                raise RefusedError("no_table")
            # A crowd of watchers must not keep a player from their seat, or the host out.
            game, terms = self.game, self.game.state.terms
            has_entered = game.entrant(game.state.members.get(client.key)) is not None
            most = self._config.limits.connections_per_table
            most += terms.most_players if game.has_many_tables else 0
            if not (has_entered or game.is_host(client.key)) and len(self._audience) >= most:
                raise RefusedError("too_many_connections", most=most)
            if self.game.state.stand_in and client.key == self.game.state.host:
                with suppress(SidepotError):  # the host has their powers in any case
                    await self._commit(handover.host_returns)
            self.game.now = time.time()
            if presence.is_another_evening(self.game):
                with suppress(SidepotError):  # nothing is dealt either while nothing can be stored
                    await self._commit(presence.end_evening)
            if members.bots_to_swap(self.game):
                with suppress(SidepotError):  # they play in any case
                    await self._commit(members.swap_bots)
            self._audience.add(client)
            self._attend_own_bots()
            self._publish(self.game, self._own_table(client))

    async def exit(self, client: Client) -> None:
        async with self.lock:
            self._audience.remove(client)
            self._publish(self.game, self._own_table(client))

    def _own_table(self, client: Client) -> list[int]:
        number = self.game.table_of(self.game.state.members.get(client.key))
        return [] if number is None else [number]

    async def _refresh(self) -> None:
        """An empty change, which stores the time and tells the pages."""
        async with self.lock:
            with suppress(SidepotError):
                await self._commit(lambda game: None)

    async def receive(self, client: Client, message: Message) -> None:
        def change(game: HostedGame) -> None:
            requests.handle(game, client.key, message, self.clock.waited(game.number))
            if message.type == "deal" and (step := dealing.next_step(game)):
                self._step(step, game)

        answer: dict[str, object] = {"type": "done"}
        async with self.lock:
            shown = self._audience.table_of(client)
            game = requests.addressed(self.game, client.key, message, shown)
            try:
                if message.type == "watch":
                    self._audience.watch(game, client.key, message.table)
                    self._publish(self.game, (), is_news=False)
                elif message.type == "delete_table":
                    await self._delete(client.key)
                elif not requests.is_repeat(game, client.key, message):
                    game.host_away = self.clock.host_away.seconds
                    requests.refuse_early(game, client.key, message)
                    await self._commit(change, game.number, client)
            except SidepotError as error:
                game = self.game.at(game.number)
                seat = game.seat_of(game.state.members.get(client.key))
                you = None if seat is None else game.table.hand_seat(seat)
                answer = refusal(error, Voice(game.table.names, you))
            client.send(to_json(answer | {"id": message.id}))
            for each in self._audience if self.is_deleted else ():
                each.dismiss(to_json(refusal(RefusedError("deleted")) | {"final": True}))

    async def _delete(self, key: str) -> None:
        if bar := allowed.bar(self.game, key, "delete_table"):
            raise RefusedError(bar)
        if self.game.records.has_debts:
            raise RefusedError("unpaid_debts")
        await self._store.delete(self._id)
        self.is_deleted = True
        self.close()
        self._publish(self.game, ())

    async def _commit(
        self,
        change: Callable[[HostedGame], None],
        table: int | None = None,
        sender: Client | None = None,
    ) -> None:
        """With the lock held. If anything fails, the game is again what is stored."""
        if self.is_deleted:
            raise RefusedError("deleted")
        game = self.game = self.game.at(table)
        played = self.clock.played.seconds
        try:
            game.begin_change()
            game.now, game.state.played = time.time(), played
            change(game)
            past = catch_up(game)
            saved = after_change(game, self._saved, sender.key if sender else None)
            lines, is_within_hand = game.new_lines, game.is_within_hand
            people = self._people if is_within_hand else game.people
            changed = None if people == self._people else people
            records = [stored(each) for each in game.new_records]
            await self._store.write(Change(self._id, saved, lines, past, changed, records))
        except BaseException:
            self.game, self._frames = restore(self._saved), {}
            self.game.online, self.game.left_at = game.online, game.left_at
            self.game.own_bots, self.game.records = game.own_bots, game.records
            self.game.attended_from = game.attended_from
            raise
        self._saved, self._people = saved, people
        for record in game.new_records:
            game.records.add(record)
        self.clock.played.skip(game.state.played - played)  # what was left of a break
        self._audience.remember(lines)
        if is_within_hand:
            self._publish_play(game)
            return
        for number in game.hands_ended:
            self._tell_bots(game.at(number))
        self._attend_own_bots()
        # What the dealer does at one table is seldom news at another.
        is_news = table is None or (sender is not None and game.play is None)
        is_news |= any("table" not in line for line in lines)
        touched = {game.number, *(line["table"] for line in lines if "table" in line)}
        if sender and (shown := self._audience.table_of(sender)) is not None:
            touched.add(shown)
        self._publish(game, touched, is_news)

    def _publish_play(self, game: HostedGame) -> None:
        self.clock.pass_turn(game)
        if self._audience.misses_turn(game):
            self._publish(game, [game.number], is_news=False)
        else:
            self._show(game)

    def _publish(self, game: HostedGame, touched: Collection[int], is_news: bool = True) -> None:
        """At once to the pages of the tables that were `touched`, and news to the others soon."""
        game.now = time.time()
        presence.attend(game, () if self.is_deleted else self._audience.keys)
        changed, tables = self.clock.wind(game), game.tables
        if self.is_deleted:
            return
        gained = self._audience.regroup(game)
        at_once = {*touched, *gained} if len(tables) > 1 else set(tables)
        self._frames.clear()
        self._behind |= dict.fromkeys(tables if is_news else changed)
        for number in at_once & tables.keys():
            self._show(game.at(number))
        self._plan_catching_up()

    def _show(self, game: HostedGame) -> None:
        number = game.number
        self._behind.pop(number, None)
        if not (clients := self._audience.at(number)):
            return
        moment, chances = self._chances.get(number, ("", None))
        if moment != (now := game.moment):
            self._chances[number] = moment, chances = now, None
            if game.table.hand and dealing.is_runout(game.view):
                self._start(self._count_chances(number, moment))
        if (frames := self._frames.get(number)) is None:
            frames = self._frames[number] = Frames(game, {client.key for client in clients})
        extras: Json = {"chances": chances, "clock": self.clock.payload(number)}
        played, lines = self.clock.played, self._audience.take_lines(number)
        common, own = frames.of_now(extras, lines, played.seconds, played.is_running)
        for client in clients:
            client.send(common, own[client.key])

    def _plan_catching_up(self) -> None:
        self._behind = {number: None for number in self._behind if self._audience.at(number)}
        if self._behind and not self._is_catching_up:
            self._is_catching_up = True
            loop = asyncio.get_running_loop()
            loop.call_later(_CATCH_UP_SECONDS, lambda: self._start(self._catch_up()))

    async def _catch_up(self) -> None:
        async with self.lock:
            self._is_catching_up = False
            if self._behind and not self.is_deleted:
                self._show(self.game.at(next(iter(self._behind))))
                self._plan_catching_up()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _take_step(self, due: Due) -> None:
        change: Callable[[HostedGame], None] = partial(self._step, due.step)
        if due.step.kind == "bot":
            async with self.lock:
                if not self.clock.is_due(due) or due in self._thinking:
                    return
                self._thinking.add(due)
                game = self.game.at(due.table)
                hand, names = game.hand.copy(), game.table.names
                bot = self._bot(game.named(names[hand.to_act or 0]))
                action = Action.check_or_call() if learning.is_guided(game) else None
            action = action or await self._thinkers.think(bot, hand, names)
            self._thinking.discard(due)
            change = partial(dealing.bot_move, action=action)
        async with self.lock:
            try:
                if self.clock.is_due(due):
                    await self._commit(change, due.table)
            except SidepotError:
                self.clock.ring_again(due, _RETRY_SECONDS)

    def _bot(self, member: Member) -> SeatedBot:
        assert member.bot
        config, bot = self._config, self._bots.get(member.name)
        own = member.own_bot if member.own_bot in config.own_bots else None
        if bot and not bot.is_closed and bot.kind == (own or member.bot):
            return bot
        if own:
            bot = OwnBot(own, config.own_bots[own], config.limits.thinking_seconds)
        else:
            level = "strong" if member.bot == "expert" else member.bot  # while no expert is free
            bot = SeatedBot(member.bot, partial(config.bot, level))
        self._bots[member.name] = bot
        return bot

    def _attend_own_bots(self) -> None:
        """Each has a process for as long as it has a seat."""
        for member in self.game.state.members.values() if self._config.own_bots else ():
            if not member.own_bot:
                continue
            if self.game.table_of(member) is None or self.game.is_closed:
                if gone := self._bots.pop(member.name, None):
                    gone.close()
            elif isinstance(bot := self._bot(member), OwnBot):
                self._thinkers.prepare(bot)

    def _tell_bots(self, game: HostedGame) -> None:
        names = game.table.names
        for seat, name in enumerate(names):
            if (member := game.named(name)).bot:
                self._bot(member).hand_over(game.hand, seat, names)

    def _step(self, step: dealing.Step, game: HostedGame) -> None:
        dealing.take_step(game, step, self._config.shuffle)

    async def _count_chances(self, table: int, moment: str) -> None:
        async with self.lock:
            if (game := self.game.at(table)).moment != moment:
                return
            hand, dealt = game.hand.copy(), game.table.dealt
        found = await asyncio.to_thread(payloads.chances, hand, dealt)
        async with self.lock:
            if (game := self.game.at(table)).moment == moment and not self.is_deleted:
                self._chances[table] = moment, found
                self._show(game)
