"""Dealing a player's own mistakes again."""

import time

from sidepot.errors import SidepotError
from sidepot.language.phrase import translations
from sidepot.study.filters import Filters
from sidepot.study.index.losses import Loss
from sidepot.study.reviews.many import Job
from sidepot.study.reviews.wording import told_prizes_left
from sidepot.web.common.responses import Json
from sidepot.web.study.forms import ReviewForm
from sidepot.web.study.payloads import replay_payload, seat_in
from sidepot.web.study.refusals import no_decision
from sidepot.web.study.reviews import Reviews
from sidepot.web.study.stored import Stored


class Trainer:
    def __init__(self, stored: Stored, reviews: Reviews) -> None:
        self._stored, self._reviews, self._losses = stored, reviews, stored.library.losses
        self._answered: dict[tuple[int, int], float] = {}
        """By hand and decision, when it was last answered in this run."""
        self._answers: dict[tuple[int, int], Json] = {}
        """Those given since it was last dealt. Only the first answer to a deal counts."""

    async def deal(self, filters: Filters, early: bool) -> Json:
        """The costliest that is new, or else the longest due. `early` takes one that is not due."""
        stored = self._stored
        losses = await stored.run(lambda: self._losses.among(stored.library.select(filters)))
        due = [loss for loss in losses if loss.due <= time.time()]
        counts = {"due": len(due), "resting": len(losses) - len(due)}
        for loss in sorted(due or (losses if early else ()), key=self._turn):
            # A newer Sidepot may judge it otherwise.
            if decision := await self._mistake(loss.hand, loss.seat, loss.at):
                found = await stored.run(seat_in, stored.index, loss.hand, loss.seat)
                hand = await stored.run(replay_payload, loss.hand, *found)
                job = await self._reviews.job(loss.hand, loss.seat, ReviewForm())
                self._answers.pop((loss.hand, loss.at), None)
                return counts | {"question": _question(hand, decision, job)}
        return counts | {"question": None}

    async def answer(self, number: int, at: int, option: int) -> Json:
        try:
            loss = await self._stored.run(self._losses.find, number, at)
            chosen = (await self._mistake(number, loss.seat, at))["options"][option]
        except LookupError:
            raise no_decision() from None
        if (key := (number, at)) not in self._answers:
            now = self._answered[key] = time.time()
            self._answers[key] = dict(chosen)
            try:
                await self._stored.run(self._losses.answer, loss, not chosen["loss_bb"], now)
            except SidepotError:
                del self._answers[key]
                raise
        return self._answers[key]

    def _turn(self, loss: Loss) -> tuple[float, float]:
        """Practice leaves `due` as it is, so it goes round by the time of the last answer."""
        return self._answered.get((loss.hand, loss.at), 0), loss.due

    async def _mistake(self, number: int, seat: int, at: int) -> Json:
        decisions = (await self._reviews.of(number, seat))["decisions"]
        return next((each for each in decisions if each["at"] == at and each["loss_bb"]), {})


def _question(hand: Json, decision: Json, job: Job) -> Json:
    """Nothing that came after the decision is in it."""
    replay, facts = hand["replay"], decision["text"]["facts"]
    if decision["facts"]["shown_equity"] is not None:
        facts = facts[:-1]
    prizes = told_prizes_left(job.assumed.prizes, job.assumed.other_stacks, job.voice)
    steps = [step for step in replay["steps"] if step["events"] <= decision["at"]]
    return {
        "replay": replay | {"steps": steps},
        "money": hand["money"],
        "stakes": hand["summary"]["stakes"],
        "unit": hand["summary"]["unit"],
        "at": decision["at"],
        "facts": [*facts, *map(translations, prizes)],
        "options": [{key: each[key] for key in ("kind", "label")} for each in decision["options"]],
    }
