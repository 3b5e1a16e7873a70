"""The server's parts, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError

from sidepot.errors import SidepotError
from sidepot.web.common.form_errors import FormError, form_refusal
from sidepot.web.common.pages import page_routes
from sidepot.web.common.processes import Process
from sidepot.web.common.refusals import RefusedError, refusal
from sidepot.web.common.responses import json_response
from sidepot.web.table.access import Access, BehindTunnel
from sidepot.web.table.advice import advice_routes
from sidepot.web.table.api import api_routes
from sidepot.web.table.config import Config
from sidepot.web.table.connection import attend
from sidepot.web.table.owner import KnowsOwner, owner_routes
from sidepot.web.table.rooms import Rooms
from sidepot.web.table.store import Store


def create_app(config: Config, store: Store) -> FastAPI:
    rooms, access, adviser = Rooms(config, store), Access(config), Process(gives_way=True)
    is_unprepared = config.prepares_advice

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(rooms.sweep())
        yield
        sweeping.cancel()
        rooms.thinkers.close()
        adviser.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.rooms = rooms
    if config.owner_secret:
        app.add_middleware(KnowsOwner, config.owner_secret)
    if config.is_tunnelled:
        app.add_middleware(BehindTunnel)

    @app.exception_handler(SidepotError)
    async def refuse(request: Request, error: SidepotError) -> Response:
        return json_response(refusal(error), getattr(error, "status", 400))

    @app.exception_handler(FormError)
    async def cannot_advise(request: Request, error: FormError) -> Response:
        return json_response(form_refusal(error), error.status)

    @app.exception_handler(RequestValidationError)
    async def misread(request: Request, error: RequestValidationError) -> Response:
        return json_response(refusal(RefusedError("malformed", why=error.errors()[0]["msg"])), 400)

    @app.websocket("/api/tables/{table_id}/socket")
    async def socket(socket: WebSocket, table_id: str) -> None:
        nonlocal is_unprepared
        if is_unprepared and access.is_trusted(socket):
            is_unprepared = False
            adviser.prepare("web.table.game.advising:prepare")
        await attend(socket, table_id, rooms, access)

    app.include_router(api_routes(rooms, access))
    app.include_router(advice_routes(rooms, access, adviser))
    app.include_router(owner_routes(rooms, access))
    app.include_router(page_routes())
    return app
