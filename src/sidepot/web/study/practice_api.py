"""The routes that need no stored hand, and the one that lays the user's play over a range."""

from collections.abc import Awaitable, Callable
from typing import Final

from fastapi import APIRouter, Request, Response

from sidepot.web.common.processes import Process
from sidepot.web.common.responses import json_response
from sidepot.web.study import forms
from sidepot.web.study.forms import form_of
from sidepot.web.study.own_play import candidates
from sidepot.web.study.queries import filters_in
from sidepot.web.study.spots import keep_spot, kept_spots
from sidepot.web.study.stored import Stored

_WORKED_OUT: Final[dict[str, tuple[type[forms.Form], str]]] = {
    "/preflop": (forms.PreflopForm, "preflop:browse"),
    "/drill": (forms.DrillForm, "drills:question"),
    "/drill/answer": (forms.DrillAnswerForm, "drills:answer"),
    "/drill/explore": (forms.DrillAnswerForm, "drills:explore"),
    "/drill/form": (forms.DrillForm, "drills:form_fields"),
    "/solve": (forms.SolveForm, "solving:further"),
    "/solve/needs": (forms.SpotForm, "solving:needs"),
    "/equity": (forms.EquityForm, "equity:equities"),
}
"""By path: its form, and the function that answers it in another process."""


def practice_routes(stored: Stored, analyst: Process) -> APIRouter:
    router = APIRouter()

    def route(kind: type[forms.Form], work: str) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            form = await form_of(request, kind)
            return json_response(await analyst.run(f"web.study.{work}", form))

        return answer

    for path, (kind, work) in _WORKED_OUT.items():
        router.post(path)(route(kind, work))

    @router.post("/preflop/own")
    async def own_play(request: Request) -> Response:
        form, filters = await form_of(request, forms.OwnPlayForm), filters_in(request.query_params)
        found = await stored.run(candidates, stored.library, filters, form)
        path = stored.index.path
        return json_response(await analyst.run("web.study.own_play:played", path, found, form))

    @router.get("/spots")
    async def spots() -> Response:
        return json_response(await stored.run(kept_spots))

    @router.post("/spots")
    async def keep(request: Request) -> Response:
        form = await form_of(request, forms.KeptSpotForm)
        return json_response(await stored.run(keep_spot, form.name, form.fields))

    return router
