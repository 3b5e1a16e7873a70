"""Asking bots for their moves on other threads, so that a slow one holds up only its own turn."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.web.config import Config
from sidepot.web.store import logger


class Thinkers:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._threads = ThreadPoolExecutor(32, "sidepot-bot")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def think(self, hand: Hand) -> Action | None:
        """A legal bet for the seat to act, if the bot gives one in time. `hand` is a copy."""
        if hand.phase is not Phase.BETTING:
            return None
        try:
            thought = self._threads.submit(self._config.bot().act, hand.view(hand.to_act))
            action = await asyncio.wait_for(
                asyncio.wrap_future(thought), self._config.limits.thinking_seconds
            )
            hand.act(action)
        except Exception as error:
            logger.warning("A bot gave no legal move, so it checks or folds: %s", type(error))
            return None
        return action
