"""Finding what `sidepot review` and the study page have found already. It reviews nothing."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sidepot.cli.histories.tournament_prizes import PrizesInFiles
from sidepot.cli.terminal import complain
from sidepot.history.referee.audit import Audit
from sidepot.history.seats import NO_CARDS
from sidepot.history.tournaments.prizes import Seating, seating_of
from sidepot.language.phrase import Language
from sidepot.study.costs import Mistake, move_in
from sidepot.study.filters import Filters
from sidepot.study.finding import passing_seats
from sidepot.study.reviews.store import ReviewStore, usual_path

if TYPE_CHECKING:
    from sidepot.study.reviews.many import Job


class Keys(NamedTuple):
    jobs: "dict[int, list[Job]]"
    """By seat, those under whose keys its review may be stored, but for the prizes."""
    seating: Seating | None = None


class PastReviews:
    def __init__(
        self, filters: Filters, prizes: PrizesInFiles, lang: Language, is_wanted: bool
    ) -> None:
        self._prizes = prizes
        self._store = ReviewStore(usual_path(), lambda why: complain(why.say(lang)))
        has_any = is_wanted and usual_path().exists()
        self.keys_of: Callable[[Audit], Keys] = partial(_keys_of, filters if has_any else None)
        """For a worker to call."""

    def mistakes(self, keys: Keys, seat: int) -> list[Mistake] | None:
        """None if the seat has no review."""
        jobs = keys.jobs.get(seat, [])
        prizes = self._prizes.at(keys.seating) if jobs else ()
        paid = (job._replace(assumed=job.assumed.with_own_prizes(prizes)) for job in jobs)
        for review in filter(None, (self._store.get(job.key) for job in paid)):
            return [
                Mistake(
                    review["hand"], each["street"], each["kind"], move_in(each), each["loss_bb"]
                )
                for each in review["decisions"]
                if each["seat"] == seat and each["loss_bb"]
            ]
        return None

    def close(self) -> None:
        self._store.close()


def _keys_of(filters: Filters | None, audit: Audit) -> Keys:
    """A seat was reviewed alone, or with all that `review` takes under these filters."""
    if filters is None:
        return Keys({})
    from sidepot.study.reviews.many import recorded_job

    seats = passing_seats(audit, filters)
    if not (known := [seat.seat for seat in seats if seat.combo != NO_CARDS]):
        return Keys({})
    job = recorded_job(audit, [seat.seat for seat in seats])
    together = [job] if len(seats) > 1 else []
    jobs = {
        seat.seat: [job._replace(views=(view,)), *together]
        for seat, view in zip(seats, job.views, strict=True)
        if seat.seat in known
    }
    return Keys(jobs, seating_of(audit.record) if audit.record else None)
