"""The study server's parts, put together behind their guard."""

import asyncio
import os
import socket
from contextlib import closing, suppress
from typing import Final

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from sidepot.errors import SetupError, SidepotError
from sidepot.language.phrase import Phrase
from sidepot.study.index.database import with_advice
from sidepot.study.index.store import Index
from sidepot.system.databases import DamagedError
from sidepot.system.parallel import local_workers
from sidepot.web.common import serving
from sidepot.web.common.form_errors import form_refusal
from sidepot.web.common.pages import page_routes
from sidepot.web.common.processes import Process
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.requests import check_origin
from sidepot.web.common.responses import json_response
from sidepot.web.study.api import api_routes
from sidepot.web.study.forms import DrillForm, TableForm
from sidepot.web.study.keeping_api import keeping_routes
from sidepot.web.study.practice_api import practice_routes
from sidepot.web.study.reviews import Reviews
from sidepot.web.study.scratch import remove_abandoned
from sidepot.web.study.stored import Stored
from sidepot.web.study.tournaments import tournament_routes
from sidepot.web.study.watcher import Watcher

USUAL_PORT: Final = 8001
_OWN_NAMES: Final = "127.0.0.1", "localhost"
_PAGES: Final = (
    *("/", "/hands", "/hands/{number}", "/leaks", "/trainer", "/add", "/tournaments"),
    *("/solve", "/equity", "/preflop", "/drills"),
)
_ERRORS: Final = SidepotError, RequestValidationError, OSError
_TAKEN: Final = Phrase("cannot listen on port {port}: try another --port")


def listen(port: int | None) -> socket.socket:
    for each in (USUAL_PORT, 0) if port is None else (port,):
        with suppress(SetupError):
            return serving.listen(_OWN_NAMES[0], each)
    raise SetupError(_TAKEN(port=str(port or 0)))


class Server(serving.Server):
    def __init__(self, index: Index, workers: int | None = None) -> None:
        self._stored, self._analyst, self._reader = Stored(index), Process(), Process()
        self._reviews = Reviews(self._stored, self._analyst, local_workers(workers))
        self._watcher = Watcher(self._stored)
        self._preparing: asyncio.Task[None] | None = None
        app = FastAPI(openapi_url=None, exception_handlers=dict.fromkeys(_ERRORS, self._refuse))
        for routes in (
            api_routes(self._stored, self._reviews, self._analyst, self._reader),
            practice_routes(self._stored, self._analyst),
            tournament_routes(self._stored),
            keeping_routes(self._stored, self._watcher, self._reader),
        ):
            app.include_router(routes, prefix="/api", dependencies=[Depends(_guard)])
        app.include_router(page_routes("study.html", _PAGES))
        super().__init__(app, ws="none")

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        remove_abandoned()
        self._watcher.start()
        if not os.environ.get("SIDEPOT_NO_WARM_UP"):
            self._preparing = asyncio.create_task(self._prepare())
        with suppress(SidepotError):  # the page says what is wrong with the index
            await self._reviews.redo_stale()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The work goes first, so that no request is left waiting for it."""
        if self._preparing:
            self._preparing.cancel()
        self._reviews.stop()
        self._watcher.stop()
        self._analyst.close()
        self._reader.close()
        with closing(self._stored):
            await super().shutdown(sockets)

    async def _prepare(self) -> None:
        """A drill at the usual table loads and solves what a first request would wait for."""
        drill = DrillForm(table=TableForm(seats=("",) * 6, stacks=100), seed=0)
        with suppress(SidepotError):  # a request that needs it will say what is wrong
            await self._analyst.run("web.study.drills:question", drill)

    async def _refuse(self, request: Request, error: Exception) -> Response:
        if isinstance(error, RequestValidationError):
            error = RefusedError("malformed", why=error.errors()[0]["msg"])
        elif isinstance(error, DamagedError):
            error = with_advice(error, self._stored.index.path)
        status = getattr(error, "status", 500 if isinstance(error, OSError) else 400)
        return json_response(form_refusal(error), status)


async def _guard(request: Request) -> None:
    """Another site may send a browser here, or even point a name of its own at this address."""
    name = request.headers.get("host", "").lower().partition(":")[0]
    site = request.headers.get("sec-fetch-site", "none")
    if name not in _OWN_NAMES or site not in ("same-origin", "none"):
        raise RefusedError("wrong_origin")
    if request.method != "GET" or "origin" in request.headers:
        check_origin(request)
