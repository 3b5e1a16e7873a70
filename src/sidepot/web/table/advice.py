"""Reviews and hints. They solve, so one other process works them out, in the order asked."""

from typing import Final, TypeAlias

from fastapi import APIRouter, Request, Response

from sidepot.game.view import View
from sidepot.web.common.cookie import key_of
from sidepot.web.common.processes import Process
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.requests import body_of, read
from sidepot.web.common.responses import Json, json_response
from sidepot.web.table.access import Access
from sidepot.web.table.api import Number
from sidepot.web.table.game import learning
from sidepot.web.table.game.archive import Reader, read_hand
from sidepot.web.table.game.learning import AtStake
from sidepot.web.table.messages import HINT_REQUEST, REVIEW_REQUEST, TYPED_RANGE
from sidepot.web.table.rooms import Rooms
from sidepot.words.voice import Voice

_KEPT_ANSWERS: Final = 200
Prizes: TypeAlias = dict[int, tuple[int, ...]]
"""For hands that were stored without theirs, by the number of the table's tournament."""


def advice_routes(rooms: Rooms, access: Access, adviser: Process) -> APIRouter:
    router = APIRouter(prefix="/api")
    answers: dict[str, Json] = {}

    async def answer(
        request: Request, name: str, view: View, voice: Voice, at_stake: AtStake, *more: object
    ) -> Json:
        """Only a seat's view goes to the process, so no advice can rest on a hidden card."""
        places = len(view.stacks) + len(at_stake.other_stacks)
        left = tuple(prize for prize in at_stake.prizes[:places] if prize)
        others = at_stake.other_stacks if left else ()
        more = voice, at_stake._replace(prizes=left, other_stacks=others), *more
        question = repr((name, view.to_json(), more))
        if question not in answers:
            access.count(request, "advice")
            answers[question] = await adviser.run(f"web.table.game.advising:{name}", view, *more)
            if len(answers) > _KEPT_ANSWERS:
                del answers[next(iter(answers))]
        return answers[question]

    async def body(request: Request) -> bytes:
        access.check_origin(request)
        access.count(request)
        return await body_of(request)

    async def reviewer(
        request: Request, table_id: str, number: int
    ) -> tuple[Reader | None, Prizes, bool]:
        """With whether it is the guided hand."""
        async with rooms.game(table_id) as game:
            member = game.state.members.get(key_of(request))
            if not learning.may_review(game, member):
                raise RefusedError("no_advice")
            prizes = {game.state.tournaments: game.whole.prizes}
            return Reader.of(member), prizes, learning.is_guided(game, number)

    async def about_hand(
        request: Request, table_id: str, number: int, name: str, *more: object
    ) -> Response:
        reader, prizes, is_guided = await reviewer(request, table_id, number)
        if (past := read_hand(await rooms.store.hand(table_id, number))) is None:
            raise RefusedError("damaged_hand", number=number)
        if (view := past.view(reader)).seat is None:
            raise RefusedError("not_your_hand")
        voice, paid = Voice(past.names, view.seat), past.prizes or prizes.get(past.tournament, ())
        at_stake = AtStake(paid, past.other_stacks, past.has_bounties)
        found = await answer(request, name, view, voice, at_stake, *more, is_guided)
        await reviewer(request, table_id, number)  # a hand may have begun meanwhile
        return json_response(found)

    @router.post("/tables/{table_id}/hands/{number}/review")
    async def review(request: Request, table_id: str, number: Number) -> Response:
        assumed = read(REVIEW_REQUEST, await body(request))
        return await about_hand(request, table_id, number, "review", assumed.ranges, assumed.rival)

    @router.post("/tables/{table_id}/hands/{number}/lesson")
    async def lesson(request: Request, table_id: str, number: Number) -> Response:
        await body(request)
        return await about_hand(request, table_id, number, "lesson")

    @router.post("/tables/{table_id}/hint")
    async def hint(request: Request, table_id: str) -> Response:
        asked = read(HINT_REQUEST, await body(request))
        async with rooms.game(table_id) as game:
            member = game.state.members.get(key_of(request))
            own = game.of(member)
            seen = learning.view_for_hint(own, member, asked.moment)
            at_stake = AtStake(own.whole.prizes, tuple(own.last.other_stacks))
            is_guided = learning.is_guided(own)
        return json_response(await answer(request, "hint", *seen, at_stake, is_guided))

    @router.post("/range")
    async def cells(request: Request) -> Response:
        """A range that is typed for a review, as its grid draws it."""
        access.check_owner(request)
        typed = read(TYPED_RANGE, await body(request))
        return json_response(await adviser.run("web.common.range_cells:range_cells", typed.range))

    return router
