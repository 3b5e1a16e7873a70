"""Writing a file of past hands in the gaps between the games' work.

It takes seconds. On a thread it would fight the games for the interpreter's lock at each of their
sends, so it runs on their own loop, a hand at a time.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Final

from sidepot.web.game.archive import FileForm, written
from sidepot.web.store import Store

_READ_AT_ONCE: Final = 50


class Downloads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._writing = asyncio.Lock()

    async def file(
        self, table_id: str, numbers: range, name: str | None, form: FileForm
    ) -> AsyncIterator[str]:
        for start in range(0, len(numbers), _READ_AT_ONCE):
            some = numbers[start : start + _READ_AT_ONCE]
            for past in reversed(await self._store.hands(table_id, some[-1], len(some))):
                # However many downloads there are, they share half of the time.
                async with self._writing:
                    began = time.perf_counter()
                    text = written(past, name, form, numbers.index(past.number) + 1, table_id)
                    await asyncio.sleep(time.perf_counter() - began)
                yield text
