"""A game's time, which stands still during a pause, and while its players are away."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sidepot.web.table.game import presence, waiting_list
from sidepot.web.table.game.dealing import Step, next_step
from sidepot.web.table.game.handover import HOST_AWAY_SECONDS
from sidepot.web.table.game.hosted import HostedGame


class Stopwatch:
    def __init__(self, speed: float, seconds: float = 0) -> None:
        self._speed = speed
        self._before = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        if self._since is None:
            return self._before
        return self._before + (time.monotonic() - self._since) * self._speed

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def skip(self, seconds: float) -> None:
        self._before += seconds

    def run(self, running: bool) -> None:
        self._before = self.seconds
        self._since = time.monotonic() if running else None


class Due(NamedTuple):
    """What the clock is timing at a table."""

    table: int
    moment: str
    step: Step


@dataclass
class Wait:
    due: Due | None
    waited: Stopwatch
    alarm: asyncio.TimerHandle | None = None

    def silence(self) -> None:
        if self.alarm:
            self.alarm.cancel()


class Clock:
    """`ring` takes a step that is due. `refresh` tells the pages what time alone has changed."""

    def __init__(
        self, speed: float, played: float, ring: Callable[[Due], None], refresh: Callable[[], None]
    ) -> None:
        self.waits: dict[int, Wait] = {}
        """By the table's number."""
        self.is_running = False
        self.played = Stopwatch(speed, played)
        self.host_away = Stopwatch(speed)
        self._speed, self._ring, self._refresh = speed, ring, refresh
        self._next_refresh: asyncio.TimerHandle | None = None

    def wind(self, game: HostedGame) -> list[int]:
        """After every change to the game, or to who is looking at it.

        Gives the tables that now wait for something else.
        """
        online, whole = game.online, game.whole
        for number in self.waits.keys() - game.tables.keys():
            self.waits.pop(number).silence()
        changed = [each.number for each in game.everywhere() if self._follow(each)]
        # People put their phones away during a break.
        is_break = all(wait.due and wait.due.step.kind == "break" for wait in self.waits.values())
        is_attended = bool(online) and not presence.waiting_for(game)
        self.is_running = (is_break or is_attended) and not game.state.paused
        self.played.run(self.is_running and whole.has_begun and not whole.is_over)
        if any(map(game.is_host, online)):
            self.host_away = Stopwatch(self._speed)
        else:
            self.host_away.run(bool(online))
        for wait in self.waits.values():
            self._time(wait)
        game.host_away = self.host_away.seconds
        self._plan_refresh(game)
        return changed

    def pass_turn(self, game: HostedGame) -> None:
        """Enough after a play within a hand, which neither starts nor stops the time."""
        self._follow(game)
        self._time(self.waits[game.number])

    def waited(self, table: int) -> float:
        return self.waits[table].waited.seconds

    def _follow(self, game: HostedGame) -> bool:
        # One who comes back from a timeout has a new step, and so a whole turn.
        step, wait = next_step(game), self.waits.get(game.number)
        due = step and Due(game.number, game.moment, step)
        if wait is None:
            self.waits[game.number] = Wait(due, Stopwatch(self._speed))
        elif due == wait.due:
            return False
        else:
            wait.due, wait.waited = due, Stopwatch(self._speed)
        return True

    def _time(self, wait: Wait) -> None:
        wait.waited.run(self.is_running)
        step = wait.due and wait.due.step
        self._set_alarm(wait, step.seconds + step.bank - wait.waited.seconds if step else 0)

    def _plan_refresh(self, game: HostedGame) -> None:
        """For when a level ends, an offered seat lapses, or a player can stand in for the host."""
        lapse = waiting_list.next_lapse(game)
        waits = [] if lapse is None else [lapse * self._speed]  # it goes by the real time
        if self.host_away.is_running and game.host_away < HOST_AWAY_SECONDS:
            waits.append(HOST_AWAY_SECONDS - game.host_away)
        if self.played.is_running and game.director:
            left = game.whole.clock(self.played.seconds).left
            waits += [] if left is None else [left]
        if self._next_refresh:
            self._next_refresh.cancel()
        if waits:
            delay = min(waits) / self._speed + 0.01  # a timer may ring a little early
            self._next_refresh = asyncio.get_running_loop().call_later(delay, self._refresh)

    def ring_again(self, due: Due, seconds: float) -> None:
        if self.is_due(due):
            self._set_alarm(self.waits[due.table], seconds)

    def _set_alarm(self, wait: Wait, seconds: float) -> None:
        wait.silence()
        if wait.due and self.is_running:
            delay = max(0, seconds) / self._speed
            wait.alarm = asyncio.get_running_loop().call_later(delay, self._ring, wait.due)

    def is_due(self, due: Due) -> bool:
        wait = self.waits.get(due.table)
        return self.is_running and wait is not None and due == wait.due

    def payload(self, table: int) -> dict[str, object] | None:
        wait = self.waits[table]
        if wait.due is None:
            return None
        (kind, seconds, bank), waited = wait.due.step, round(wait.waited.seconds, 2)
        return {"kind": kind, "seconds": seconds, "bank": bank, "waited": waited}
