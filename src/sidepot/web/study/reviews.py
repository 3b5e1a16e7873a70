"""Getting indexed hands reviewed: one that is open, or all that pass the filters."""

import asyncio
import logging
from collections.abc import Iterator
from typing import Final

from sidepot.history.tournaments.prizes import Seating, seating_of
from sidepot.language.phrase import Phrase
from sidepot.strategy import Rival
from sidepot.study.filters import Filters
from sidepot.study.reviews.many import Job, recorded_job
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.common.processes import Process
from sidepot.web.common.responses import Json
from sidepot.web.common.reviews import assumed_in
from sidepot.web.study.forms import ReviewForm
from sidepot.web.study.payloads import seat_in, seating_to_ask
from sidepot.web.study.stored import Stored

_NO_TOURNAMENT: Final = Phrase("Prizes cannot be given for this hand.")


class Reviews:
    def __init__(self, stored: Stored, process: Process, workers: int) -> None:
        self._stored, self._process, self._workers = stored, process, workers
        self._tournaments = stored.library.tournaments
        self._run: asyncio.Task[None] | None = None

    async def job(self, number: int, seat: int, assumed: ReviewForm) -> Job:
        return (await self._stored.run(self._job, number, seat, assumed))[0]

    def _job(
        self, number: int, seat: int, assumed: ReviewForm
    ) -> tuple[Job, Seating | None, tuple[float, ...]]:
        """With the hand's place in its tournament, and the prizes that the index knows there."""
        audit, _ = seat_in(self._stored.index, number, seat)
        seating = seating_of(audit.record) if audit.record else None
        given = assumed_in(assumed.ranges, assumed.prizes, assumed.rival)
        prizes = self._tournaments.prizes_at(seating)
        return recorded_job(audit, [seat], given.with_own_prizes(prizes)), seating, prizes

    async def of(
        self,
        number: int,
        seat: int,
        assumed: ReviewForm = ReviewForm(),  # noqa: B008  it is frozen
        process: Process | None = None,
    ) -> Json:
        """Only a review under Sidepot's own assumptions counts towards the player's losses."""
        stored = self._stored
        job, seating, prizes = await stored.run(self._job, number, seat, assumed)
        if (review := await stored.run(stored.reviews.get, job.key)) is None:
            review = await (process or self._process).run("study.reviews.many:review_job", job)
            await stored.run(stored.reviews.put, job.key, review)
        if not (assumed.ranges or assumed.prizes) and job.assumed.rival is Rival.USUAL:
            await stored.run(stored.library.losses.keep, number, seat, review["decisions"])
            if seating:
                await stored.run(self._tournaments.note_review, number, seating, prizes)
        return review

    async def give_prizes(self, number: int, prizes: tuple[float, ...]) -> None:
        """For this hand's tournament. Its reviews are then done again."""
        stored = self._stored
        audit, _ = await stored.run(seat_in, stored.index, number, None)
        if not (seating := seating_to_ask(audit)):
            raise FormError(_NO_TOURNAMENT)
        with about("prizes"):
            await stored.run(
                self._tournaments.give_prizes, stored.library.personal, seating, prizes
            )
        if not self.is_running:
            await self.redo_stale()

    @property
    def is_running(self) -> bool:
        return bool(self._run and not self._run.done())

    async def start(self, filters: Filters) -> None:
        """The largest results come first, as most is at stake there. This ends an earlier run."""
        wanted = await self._stored.run(self._wanted, filters)
        self.stop()
        self._run = asyncio.create_task(self._review_all(wanted))

    async def redo_stale(self) -> None:
        """Those that were done before the strategy or their prizes changed."""
        if stale := await self._stored.run(self._stored.library.losses.stale):
            self.stop()
            self._run = asyncio.create_task(self._review_all(iter(stale)))

    def stop(self) -> None:
        if self._run:
            self._run.cancel()
        self._run = None

    def _wanted(self, filters: Filters) -> Iterator[tuple[int, int]]:
        library = self._stored.library
        chosen = library.losses.to_review(library.select(filters))
        chosen = chosen.lowest(-abs(chosen["net_bb"]))
        return zip(map(int, chosen["hand"]), map(int, chosen["seat"]), strict=True)

    async def _review_all(self, wanted: Iterator[tuple[int, int]]) -> None:
        async def work(process: Process) -> None:
            for number, seat in wanted:
                try:
                    await self.of(number, seat, process=process)
                except Exception as error:  # one hand must not end the run
                    logging.getLogger("sidepot").warning("Hand %d: %s", number, error)

        processes = [Process(gives_way=True) for _ in range(self._workers)]
        try:
            await asyncio.gather(*map(work, processes))
        finally:
            for process in processes:
                process.close()
