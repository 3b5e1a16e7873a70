"""What the study page asks for. Whatever changes something, or is heavy, is a POST."""

import re
from pathlib import Path as FilePath
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from starlette.requests import ClientDisconnect

from sidepot.history.files.parts import SUMMARY
from sidepot.history.files.summaries import shows_summary
from sidepot.history.formats.registry import format_of
from sidepot.language.phrase import Phrase, either, translations
from sidepot.rules.state import MAX_SEATS
from sidepot.study.filters import Filters
from sidepot.study.groups import GROUPINGS
from sidepot.study.index.origins import Origin
from sidepot.study.subsets import SITTING
from sidepot.web.common.form_errors import FormError
from sidepot.web.common.processes import Process
from sidepot.web.common.range_cells import range_cells
from sidepot.web.common.requests import body_of
from sidepot.web.common.responses import json_response
from sidepot.web.study import forms
from sidepot.web.study.forms import form_of
from sidepot.web.study.limits import FILE_SECONDS, MAX_FILE, MAX_FORM
from sidepot.web.study.payloads import (
    leaks_payload,
    names_payload,
    open_hand_payload,
)
from sidepot.web.study.queries import filters_in
from sidepot.web.study.reviews import Reviews
from sidepot.web.study.scratch import scratch_folder
from sidepot.web.study.stored import Stored
from sidepot.web.study.trainer import Trainer
from sidepot.words.amounts import prizes_told

_GROUPINGS: Final = (*GROUPINGS, SITTING)
_NAME_LENGTH: Final = 150
_NO_GROUPING: Final = Phrase("Hands are grouped by {names}.")
_TOO_LARGE: Final = Phrase(
    "A dropped file may have up to {size} GB. Give a larger one to `sidepot study` as a path."
)


async def _filters(request: Request) -> Filters:
    return filters_in(request.query_params)


Wanted = Annotated[Filters, Depends(_filters)]
GameType = Annotated[str, Query(alias="type")]
Label = Annotated[str, Query(max_length=300)]
Start = Annotated[int, Query(ge=0, le=2**40)]
Number = Annotated[int, Path(ge=0, le=2**40)]
Seat = Annotated[int, Path(ge=0, lt=MAX_SEATS)]


def api_routes(stored: Stored, reviews: Reviews, analyst: Process, reader: Process) -> APIRouter:
    router, library, trainer = APIRouter(), stored.library, Trainer(stored, reviews)

    @router.get("/about")
    async def about(filters: Wanted) -> Response:
        return json_response(await stored.run(library.about, filters) | names_payload())

    @router.get("/results")
    async def results(filters: Wanted, by: str = "position", game_type: GameType = "") -> Response:
        if by not in _GROUPINGS:
            raise FormError(_NO_GROUPING(names=either(_GROUPINGS)), "by")
        return json_response(await stored.run(library.results, filters, by, game_type))

    @router.get("/leaks")
    async def leaks(filters: Wanted) -> Response:
        return json_response(await stored.run(leaks_payload, library, filters))

    @router.get("/costs")
    async def costs(filters: Wanted, game_type: GameType = "") -> Response:
        # Read first, so that a run which has ended is never told without its last hands.
        state = {"is_running": reviews.is_running}
        return json_response(await stored.run(library.costs, filters, game_type) | state)

    @router.post("/reviews/start")
    async def start_reviewing(filters: Wanted) -> Response:
        await reviews.start(filters)
        return json_response({})

    @router.post("/reviews/stop")
    async def stop_reviewing() -> Response:
        reviews.stop()
        return json_response({})

    @router.get("/hands")
    async def hands(filters: Wanted, start: Start = 0, order: str = "", spot: str = "") -> Response:
        if spot:
            return json_response(await stored.run(library.mistakes, filters, spot, start))
        return json_response(await stored.run(library.hands, filters, start, order))

    @router.get("/hands/{number}")
    async def hand(
        number: Number, seat: Annotated[int | None, Query(ge=0, lt=MAX_SEATS)] = None
    ) -> Response:
        return json_response(await stored.run(open_hand_payload, library, number, seat))

    @router.post("/hands/{number}/{seat}/review")
    async def review(request: Request, number: Number, seat: Seat) -> Response:
        assumed = await form_of(request, forms.ReviewForm)
        read = {"prizes": translations(prizes_told(assumed.prizes))} if assumed.prizes else {}
        return json_response(await reviews.of(number, seat, assumed) | read)

    @router.post("/hands/{number}/{seat}/explore")
    async def explore(request: Request, number: Number, seat: Seat) -> Response:
        form = await form_of(request, forms.ExploreForm)
        job = await reviews.job(number, seat, form)
        found = await analyst.run("web.study.solving:explore", job, form.at, form.line)
        return json_response(found | {"by_prizes": bool(job.assumed.prizes)})

    @router.post("/hands/{number}/{seat}/form")
    async def solver_form(request: Request, number: Number, seat: Seat) -> Response:
        form = await form_of(request, forms.ExploreForm)
        job = await reviews.job(number, seat, form)
        return json_response(await analyst.run("web.study.solving:form_fields", job, form.at))

    @router.post("/hands/{number}/prizes")
    async def give_prizes(request: Request, number: Number) -> Response:
        await reviews.give_prizes(number, (await form_of(request, forms.PrizesForm)).prizes)
        return json_response({})

    @router.post("/trainer")
    async def deal(filters: Wanted, early: bool = False) -> Response:
        return json_response(await trainer.deal(filters, early))

    @router.post("/trainer/{number}/{at}")
    async def answer(request: Request, number: Number, at: Number) -> Response:
        form = await form_of(request, forms.AnswerForm)
        return json_response(await trainer.answer(number, at, form.option))

    @router.post("/files")
    async def add_file(
        request: Request,
        name: Label = "",
        batch: Label = "",
        pasted: bool = False,
        file: Label = "",
    ) -> Response:
        """The files of one drop have one name and one `batch`."""
        origin = Origin("paste" if pasted else "drop", name, batch)
        with scratch_folder() as folder:
            await _save(request, saved := FilePath(folder, _name_to_save(file)))
            job = stored.index.path, saved, origin
            added = await reader.run("web.study.adding:add_file", *job, seconds=FILE_SECONDS)
        return json_response(added)

    @router.post("/format")
    async def name_format(request: Request) -> Response:
        """Of the start of a pasted text."""
        text = (await body_of(request, MAX_FORM)).decode(errors="replace")
        summary = SUMMARY if shows_summary(text) else None
        return json_response({"format": format_of(text, "") or summary})

    @router.post("/range")
    async def read_range(request: Request) -> Response:
        return json_response(range_cells((await form_of(request, forms.RangeForm)).range))

    return router


def _name_to_save(name: str) -> str:
    """Ignition gives a buy-in only in the file's name. The format is told by the text alone."""
    return f"hands {re.sub(r'[^A-Za-z0-9 $.,-]', '_', name[-_NAME_LENGTH:])}_"


async def _save(request: Request, path: FilePath) -> None:
    declared = request.headers.get("content-length", "")
    size = int(declared) if declared.isdigit() else 0
    try:
        with path.open("wb") as file:
            async for piece in request.stream():
                if max(size, file.tell() + len(piece)) > MAX_FILE:
                    raise FormError(_TOO_LARGE(size=MAX_FILE >> 30), status=413)
                file.write(piece)
    except ClientDisconnect:
        raise FormError(Phrase("The file did not arrive whole.")) from None
