"""The routes of the pre-flop ranges, the drills and the kept spots."""

from fastapi import APIRouter, Request, Response

from sidepot.web.common.processes import Process
from sidepot.web.common.responses import json_response
from sidepot.web.study import forms
from sidepot.web.study.forms import form_of
from sidepot.web.study.own_play import candidates
from sidepot.web.study.queries import filters_in
from sidepot.web.study.spots import keep_spot, kept_spots
from sidepot.web.study.stored import Stored


def practice_routes(stored: Stored, analyst: Process) -> APIRouter:
    router = APIRouter()

    @router.post("/preflop")
    async def browse(request: Request) -> Response:
        form = await form_of(request, forms.PreflopForm)
        return json_response(await analyst.run("web.study.preflop:browse", form))

    @router.post("/preflop/own")
    async def own_play(request: Request) -> Response:
        form, filters = await form_of(request, forms.OwnPlayForm), filters_in(request.query_params)
        found = await stored.run(candidates, stored.library, filters, form)
        path = stored.index.path
        return json_response(await analyst.run("web.study.own_play:played", path, found, form))

    @router.post("/drill")
    async def deal(request: Request) -> Response:
        form = await form_of(request, forms.DrillForm)
        return json_response(await analyst.run("web.study.drills:question", form))

    @router.post("/drill/answer")
    async def answer(request: Request) -> Response:
        form = await form_of(request, forms.DrillAnswerForm)
        return json_response(await analyst.run("web.study.drills:answer", form))

    @router.post("/drill/explore")
    async def explore(request: Request) -> Response:
        form = await form_of(request, forms.DrillAnswerForm)
        return json_response(await analyst.run("web.study.drills:explore", form))

    @router.post("/drill/form")
    async def solver_form(request: Request) -> Response:
        form = await form_of(request, forms.DrillForm)
        return json_response(await analyst.run("web.study.drills:form_fields", form))

    @router.get("/spots")
    async def spots() -> Response:
        return json_response(await stored.run(kept_spots))

    @router.post("/spots")
    async def keep(request: Request) -> Response:
        form = await form_of(request, forms.KeptSpotForm)
        return json_response(await stored.run(keep_spot, form.name, form.fields))

    return router
