"""The index and the stored reviews, which one thread reads for every request."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.study.reviews.store import ReviewStore, usual_path

T = TypeVar("T")


class Stored:
    def __init__(self, index: Index) -> None:
        self._thread = ThreadPoolExecutor(1, "sidepot-index")
        self.index, self.library = index, Library(index)
        self.reviews = ReviewStore(usual_path())

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, *arguments))

    def close(self) -> None:
        self._thread.submit(self.reviews.close)
        self._thread.shutdown()
