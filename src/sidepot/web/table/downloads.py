"""Going through many past hands, for a file or for statistics, in the gaps between moves.

It takes seconds. On a thread it would fight the games for the interpreter's lock at each of their
sends, so it runs on their own loop, a hand at a time.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Final, TypeVar

from sidepot.web.table.game.archive import PastHand, read_hand
from sidepot.web.table.game.evening import Evening
from sidepot.web.table.game.exports import Export
from sidepot.web.table.store import ALL_HANDS, Only, Store, logger

T = TypeVar("T")
_READ_AT_ONCE: Final = 50


class Downloads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._working = asyncio.Lock()

    def file(self, export: Export, numbers: Sequence[int], only: Only) -> AsyncIterator[str]:
        def text_of(past: PastHand) -> str:
            return export.text_of(past, numbers.index(past.number) + 1)

        return self._each(export.table_id, numbers, text_of, only)

    async def add_to(self, evening: Evening, table_id: str, last: int) -> None:
        """Bring its statistics up to this hand."""
        async for _ in self._each(table_id, range(evening.last + 1, last + 1), evening.add):
            pass

    async def _each(
        self,
        table_id: str,
        numbers: Sequence[int],
        work: Callable[[PastHand], T],
        only: Only = ALL_HANDS,
    ) -> AsyncIterator[T]:
        """The work's result for each of these hands in order, but for those that are damaged."""
        for start in range(0, len(numbers), _READ_AT_ONCE):
            some = numbers[start : start + _READ_AT_ONCE]
            found = await self._store.hands(table_id, some[-1], len(some), only)
            for stored in reversed([each for each in found if each.number in some]):
                # However many readers there are, they share half of the time.
                async with self._working:
                    began = time.perf_counter()
                    if (past := read_hand(stored)) is None:
                        logger.error("Hand %d of a table is damaged, and left out.", stored.number)
                        continue
                    result = work(past)
                    await asyncio.sleep(time.perf_counter() - began)
                yield result
