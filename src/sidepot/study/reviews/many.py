"""Reviewing many hands on all cores or a cluster, going on from what a store already has."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from hashlib import sha256
from typing import Any, Final, NamedTuple, cast

from sidepot import __version__
from sidepot.game.hand import Hand
from sidepot.game.view import View
from sidepot.history.records.record import Record, voice_of
from sidepot.history.referee.audit import Audit
from sidepot.locales import languages
from sidepot.spread import spread_unordered
from sidepot.strategy import digest
from sidepot.study.reviews.assuming import Assumed
from sidepot.study.reviews.reviewing import review_views
from sidepot.study.reviews.store import ReviewStore
from sidepot.words.voice import Voice

# Raise this when the same strategy would be graded or worded differently within one release.
_METHOD: Final = 10


def method() -> str:
    """A digest of all that judges. A review that was stored under another one is stale."""
    return sha256(ascii((__version__, _METHOD, digest())).encode()).hexdigest()[:16]


class Job(NamedTuple):
    """All that one hand's review depends on. It is small, to be sent between processes."""

    id: str
    views: tuple[str, ...]
    """Each reviewed seat's last view, as JSON."""
    voice: Voice
    assumed: Assumed

    @property
    def key(self) -> bytes:
        return sha256(ascii((method(), languages(), *self)).encode()).digest()


def recorded_job(
    audit: Audit,
    seats: Iterable[int],
    assumed: Assumed = Assumed(),  # noqa: B008  it is frozen
) -> Job:
    hand, voice = cast(Hand, audit.hand), voice_of(cast(Record, audit.record))
    views = tuple(hand.view(seat).to_json() for seat in seats)
    return Job(audit.id, views, voice, assumed.with_record(audit))


def review_job(job: Job) -> dict[str, Any]:
    """The review's JSON, with its texts in every language."""
    views = [View.from_json(view) for view in job.views]
    return review_views(job.id, views, job.voice, job.assumed).as_dict(None)


def review_all(
    jobs: Sequence[Job],
    store: ReviewStore,
    workers: int | None = None,
    ray: str | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> Generator[dict[str, Any], None, None]:
    """In the jobs' order. Each is stored as soon as it is done; `progress` is told how many are."""
    missing = {key: job for job in jobs if (key := job.key) not in store}
    unstored: dict[bytes, dict[str, Any]] = {}
    with closing(spread_unordered(review_job, list(missing.values()), workers, ray)) as coming:
        for job in jobs:
            key = job.key
            while key in missing:
                progress(len(jobs) - len(missing))
                done, review = next(coming)
                del missing[done.key]
                if not store.put(done.key, review):
                    unstored[done.key] = review
            if (found := unstored.pop(key, None) or store.get(key)) is None:
                store.put(key, found := review_job(job))  # the stored one was damaged
            yield found
