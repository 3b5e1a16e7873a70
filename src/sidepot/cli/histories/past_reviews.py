"""Finding what `sidepot review` and the study page have found already. It reviews nothing."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from sidepot.cli.terminal import complain
from sidepot.history.referee.audit import Audit
from sidepot.history.seats import NO_CARDS, seats_of
from sidepot.language.phrase import Language
from sidepot.study.costs import Mistake, move_in
from sidepot.study.filters import Filters
from sidepot.study.reviews.store import ReviewStore, usual_path

Keys: TypeAlias = dict[int, list[bytes]]
"""By seat, those under which its review may be stored."""


class PastReviews:
    def __init__(self, filters: Filters, lang: Language, is_wanted: bool) -> None:
        self._store = ReviewStore(usual_path(), lambda why: complain(why.say(lang)))
        has_any = is_wanted and usual_path().exists()
        self.keys_of: Callable[[Audit], Keys] = partial(_keys_of, filters if has_any else None)
        """For a worker to call."""

    def mistakes(self, keys: Keys, seat: int) -> list[Mistake] | None:
        """None if the seat has no review."""
        for review in filter(None, map(self._store.get, keys.get(seat, ()))):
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
        return {}
    from sidepot.study.reviews.many import recorded_job

    seats = seats_of(audit)
    own = [] if filters.players else [seat for seat in seats if seat.is_hero]
    seats = filters.passing(own or seats)
    if not (known := [seat.seat for seat in seats if seat.combo != NO_CARDS]):
        return {}
    job = recorded_job(audit, [seat.seat for seat in seats])
    together = [job.key] if len(seats) > 1 else []
    return {
        seat.seat: [job._replace(views=(view,)).key, *together]
        for seat, view in zip(seats, job.views, strict=True)
        if seat.seat in known
    }
