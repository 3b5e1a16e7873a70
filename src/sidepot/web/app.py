"""The server's addresses: the page, its files, and what it asks for."""

import asyncio
import hashlib
import io
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Annotated, Final, Literal

import segno
from fastapi import APIRouter, Depends, FastAPI, Path, Query, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json

from sidepot.errors import SidepotError
from sidepot.web.config import MAX_DOWNLOAD, Config
from sidepot.web.door import Door, body_of, give_token, key_of
from sidepot.web.game import archive
from sidepot.web.game.archive import PastHand
from sidepot.web.game.pictures import ledger_picture
from sidepot.web.game.verdict import who_wins
from sidepot.web.line import attend
from sidepot.web.lobby import Lobby
from sidepot.web.messages import NEW_TABLE, QUESTION, read
from sidepot.web.refusals import RefusedError, refusal
from sidepot.web.store import Store

HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES: Final = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}
_LATEST: Final = 2**31
_PAGE_OF_HANDS: Final = 30

Last = Annotated[int, Query(ge=0, le=_LATEST)]


def create_app(config: Config, store: Store) -> FastAPI:
    lobby, door = Lobby(config, store), Door(config)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(lobby.sweep())
        yield
        sweeping.cancel()
        lobby.thinkers.shutdown(wait=False, cancel_futures=True)

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.lobby = lobby

    @app.exception_handler(SidepotError)
    async def refuse(request: Request, error: SidepotError) -> Response:
        return _json(refusal(error), getattr(error, "status", 400))

    @app.exception_handler(RequestValidationError)
    async def misread(request: Request, error: RequestValidationError) -> Response:
        return _json(refusal(RefusedError("malformed", why=error.errors()[0]["msg"])), 400)

    @app.websocket("/api/tables/{table_id}/socket")
    async def socket(socket: WebSocket, table_id: str) -> None:
        await attend(socket, table_id, lobby, door)

    app.include_router(_api(lobby, door))
    app.include_router(_pages())
    return app


def _json(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, HEADERS, "application/json")


def _pages() -> APIRouter:
    router = APIRouter()
    static = {
        file.name: (data := file.read_bytes(), f'"{hashlib.sha256(data).hexdigest()[:16]}"')
        for file in files("sidepot.web").joinpath("static").iterdir()
        if file.name.rpartition(".")[2] in _TYPES
    }

    @router.get("/static/{name}")
    async def file(request: Request, name: str) -> Response:
        if name not in static:
            return Response(None, 404, HEADERS)
        data, tag = static[name]
        headers = HEADERS | {"ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get("if-none-match") == tag:
            return Response(None, 304, headers)
        return Response(data, 200, headers, _TYPES[name.rpartition(".")[2]])

    @router.api_route("/{path:path}", methods=["GET", "HEAD"])
    async def page(request: Request, path: str) -> Response:
        is_known = path in ("", "new", "who-wins") or path.startswith("t/")
        response = Response(static["index.html"][0], 200 if is_known else 404, HEADERS, "text/html")
        if is_known:
            give_token(request, response)
        return response

    return router


def _api(lobby: Lobby, door: Door) -> APIRouter:
    async def counted(request: Request) -> None:
        door.count(request)

    router = APIRouter(prefix="/api", dependencies=[Depends(counted)])
    # Replays and downloads queue for one thread, and leave the rest of the time to the games.
    archivist = ThreadPoolExecutor(1, "sidepot-archive")

    async def past(
        request: Request, table_id: str, last: int, count: int
    ) -> tuple[list[PastHand], str | None]:
        """Some finished hands, the latest first, and the name of whoever asks."""
        async with lobby.visit(table_id) as room, room.lock:
            member = room.game.kept.members.get(key_of(request))
            name = member.name if member else None
        rows = await lobby.store.hands(table_id, last, count)
        return [PastHand.model_validate_json(row) for row in rows], name

    @router.post("/tables")
    async def create(request: Request) -> Response:
        door.check_origin(request)
        terms = read(NEW_TABLE, await body_of(request))
        door.count(request, "new_tables")
        return _json({"id": await lobby.create(terms, key_of(request))}, 201)

    @router.post("/who-wins")
    async def judge(request: Request) -> Response:
        return _json(who_wins(read(QUESTION, await body_of(request))))

    @router.get("/tables/{table_id}/ledger")
    async def ledger(table_id: str) -> Response:
        async with lobby.visit(table_id) as room, room.lock:
            return _json(ledger_picture(room.game))

    @router.get("/tables/{table_id}/hands")
    async def hands(request: Request, table_id: str, last: Last = _LATEST) -> Response:
        found, name = await past(request, table_id, last, _PAGE_OF_HANDS)
        listing = archivist.submit(lambda: [archive.summary(hand, name) for hand in found])
        return _json(await asyncio.wrap_future(listing))

    @router.get("/tables/{table_id}/hands/{number}")
    async def replay(
        request: Request, table_id: str, number: Annotated[int, Path(ge=0, le=_LATEST)]
    ) -> Response:
        found, name = await past(request, table_id, number, 1)
        if not found or found[0].number != number:
            raise RefusedError("no_hand")
        return _json(await asyncio.wrap_future(archivist.submit(archive.replay, found[0], name)))

    @router.get("/tables/{table_id}/download/{form}")
    async def download(
        request: Request, table_id: str, form: Literal["phh", "pokerstars"], last: Last = _LATEST
    ) -> Response:
        door.count(request, "downloads")
        found, name = await past(request, table_id, last, MAX_DOWNLOAD)
        if not found:
            raise RefusedError("no_hand")
        writing = archivist.submit(archive.download, found[::-1], name, form)
        file = f"sidepot-{found[-1].number}-{found[0].number}.{'phhs' if form == 'phh' else 'txt'}"
        headers = HEADERS | {"Content-Disposition": f'attachment; filename="{file}"'}
        return Response(await asyncio.wrap_future(writing), 200, headers, "text/plain")

    @router.get("/tables/{table_id}/qr")
    async def qr_code(request: Request, table_id: str) -> Response:
        async with lobby.visit(table_id):
            address = lobby.config.url or str(request.base_url).rstrip("/")[:300]
        picture = io.BytesIO()
        segno.make_qr(f"{address}/t/{table_id}").save(picture, "svg", scale=6, light="white")
        return Response(picture.getvalue(), 200, HEADERS, _TYPES["svg"])

    return router
