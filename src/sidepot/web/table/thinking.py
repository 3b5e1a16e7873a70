"""Asking bots for their moves on other threads, so that a slow one holds up only its own turn.

An expert solves for a second or so. That is done in another process, and only when one is free.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Final

from sidepot.bots import Bot
from sidepot.bots.asking import ask_for_action, play_turn, sees_results, show_result
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.spread.supervisor import Supervisor
from sidepot.web.table.config import Config
from sidepot.web.table.messages import BotLevel
from sidepot.web.table.store import logger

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
        self._experts = Supervisor(_Expert(config.bot), config.limits.experts, low_priority=True)

    def close(self) -> None:
        self._experts.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def think(self, bot: SeatedBot, hand: Hand, names: Sequence[str]) -> Action | None:
        """A legal bet for the seat to act, if the bot gives one in time. `hand` is a copy."""
        if hand.phase is not Phase.BETTING:
            return None
        limits = self._config.limits
        if bot.level == "expert" and self._experts.load < self._experts.size:
            solving = self._experts.submit(hand.view(hand.to_act), _STUCK_SECONDS)
            if action := await _answer(solving, limits.expert_seconds, hand.copy()):
                return action
        return await _answer(self._threads.submit(bot.play, hand, names), limits.thinking_seconds)


async def _answer(
    thought: Future[Action], seconds: float, trial: Hand | None = None
) -> Action | None:
    """Given a `trial`, the move must be legal in it."""
    try:
        action = await asyncio.wait_for(asyncio.wrap_future(thought), seconds)
        if trial:
            trial.act(action)
    except Exception as error:
        logger.warning("A bot gave no legal move in time: %s", type(error).__name__)
        return None
    return action


class _Expert:
    """In its own process, where it serves every table, and sees only its seat's view."""

    def __init__(self, make: Callable[[str], Bot]) -> None:
        self._make = make
        self._bot: Bot | None = None

    def __call__(self, view: View) -> Action:
        self._bot = self._bot or self._make("expert")
        return ask_for_action(self._bot, view)
