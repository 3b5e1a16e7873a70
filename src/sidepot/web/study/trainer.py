"""Dealing a player's own mistakes again."""

import time

from sidepot.study.filters import Filters
from sidepot.web.game.payloads import Json
from sidepot.web.study.payloads import hand_payload, seat_in
from sidepot.web.study.refusals import NO_DECISION, StudyError
from sidepot.web.study.reviews import Reviews
from sidepot.web.study.stored import Stored


class Trainer:
    def __init__(self, stored: Stored, reviews: Reviews) -> None:
        self._stored, self._reviews, self._losses = stored, reviews, stored.library.losses

    async def deal(self, filters: Filters, early: bool) -> Json:
        """The costliest that is new, or else the longest due. `early` takes one that is not due."""
        stored = self._stored
        losses = await stored.run(lambda: self._losses.among(stored.library.select(filters)))
        due = [loss for loss in losses if loss.due <= time.time()]
        counts = {"due": len(due), "resting": len(losses) - len(due)}
        for loss in sorted(losses if early else due, key=lambda loss: loss.due):
            # A newer Sidepot may judge it otherwise.
            if decision := await self._mistake(loss.hand, loss.seat, loss.at):
                found = await stored.run(seat_in, stored.index, loss.hand, loss.seat)
                hand = await stored.run(hand_payload, loss.hand, *found)
                return counts | {"question": _question(hand, decision)}
        return counts | {"question": None}

    async def answer(self, number: int, at: int, option: int) -> Json:
        try:
            loss = await self._stored.run(self._losses.find, number, at)
            chosen = (await self._mistake(number, loss.seat, at))["options"][option]
        except LookupError:
            raise StudyError(NO_DECISION, status=404) from None
        await self._stored.run(self._losses.answer, loss, not chosen["loss_bb"], time.time())
        return dict(chosen)

    async def _mistake(self, number: int, seat: int, at: int) -> Json:
        decisions = (await self._reviews.of(number, seat))["decisions"]
        return next((each for each in decisions if each["at"] == at and each["loss_bb"]), {})


def _question(hand: Json, decision: Json) -> Json:
    """Nothing that came after the decision is in it."""
    replay, facts = hand["replay"], decision["text"]["facts"]
    steps = [step for step in replay["steps"] if step["events"] <= decision["at"]]
    return {
        "replay": replay | {"steps": steps},
        "decimals": hand["decimals"],
        "stakes": hand["summary"]["stakes"],
        "unit": hand["summary"]["unit"],
        "at": decision["at"],
        "facts": facts if decision["facts"]["shown_equity"] is None else facts[:-1],
        "options": [{key: each[key] for key in ("kind", "label")} for each in decision["options"]],
    }
