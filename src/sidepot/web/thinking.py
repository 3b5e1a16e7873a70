"""Asking bots for their moves on other threads, so that a slow one holds up only its own turn.

An expert solves for a second or so. That is done in another process, and only when one is free.
"""

import asyncio
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from sidepot.bots import Bot
from sidepot.bots.asking import ask_for_action, play_turn, sees_results, show_result
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.spread.worker import Worker
from sidepot.web.config import Config
from sidepot.web.messages import BotLevel
from sidepot.web.store import logger

T = TypeVar("T")
_UNSEEN_HANDS: Final = 100
# An expert's first decision may compile the solver.
_STUCK_SECONDS: Final = 300


class SeatedBot:
    """One bot at one table, kept from hand to hand so that it can remember them."""

    def __init__(self, level: BotLevel, make: Callable[[str], Bot]) -> None:
        self.level, self._make = level, make
        self._bot: Bot | None = None
        self._unseen: deque[tuple[Hand, int, Sequence[str]]] = deque(maxlen=_UNSEEN_HANDS)

    def hand_over(self, hand: Hand, seat: int, names: Sequence[str]) -> None:
        """The bot is told before its next move, on the thread that asks for it."""
        if self._bot is None or sees_results(self._bot):
            self._unseen.append((hand.copy(), seat, names))

    def play(self, hand: Hand, names: Sequence[str]) -> Action:
        self._bot = self._bot or self._make("strong" if self.level == "expert" else self.level)
        while self._unseen:
            show_result(self._bot, *self._unseen.popleft())
        return play_turn(self._bot, hand, names)


class Thinkers:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._threads = ThreadPoolExecutor(32, "sidepot-bot")
        self._experts: set[Worker] = set()
        # None stands for a process that is not started yet.
        self._free: deque[Worker | None] = deque([None] * config.limits.experts)

    def close(self) -> None:
        self._free.clear()
        for expert in list(self._experts):
            expert.kill()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def think(self, bot: SeatedBot, hand: Hand, names: Sequence[str]) -> Action | None:
        """A legal bet for the seat to act, if the bot gives one in time. `hand` is a copy."""
        if hand.phase is not Phase.BETTING:
            return None
        limits = self._config.limits
        if bot.level == "expert" and self._free:
            expert, trial = self._free.pop(), hand.copy()
            if action := await self._ask(lambda: self._solve(expert, trial), limits.expert_seconds):
                return action
        return await self._ask(lambda: bot.play(hand, names), limits.thinking_seconds)

    async def _ask(self, question: Callable[[], T], seconds: float) -> T | None:
        try:
            # Shielded, since a question that never ran would not give its process back.
            thought = asyncio.shield(asyncio.wrap_future(self._threads.submit(question)))
            return await asyncio.wait_for(thought, seconds)
        except Exception as error:
            logger.warning("A bot gave no legal move in time: %s", type(error).__name__)
            return None

    def _solve(self, expert: Worker | None, hand: Hand) -> Action:
        try:
            expert = expert or Worker(_Expert(self._config.bot))
            self._experts.add(expert)
            action: Action = expert.call(hand.view(hand.to_act), _STUCK_SECONDS)
            hand.act(action)
        except Exception:
            if expert:
                expert.close()
                self._experts.discard(expert)
            expert = None
            raise
        finally:
            self._free.append(expert)
        return action


class _Expert:
    """In its own process, where it serves every table, and sees only its seat's view."""

    def __init__(self, make: Callable[[str], Bot]) -> None:
        self._make = make
        self._bot: Bot | None = None

    def __call__(self, view: View) -> Action:
        if self._bot is None:
            if hasattr(os, "nice"):
                os.nice(10)  # the games come first
            self._bot = self._make("expert")
        return ask_for_action(self._bot, view)
