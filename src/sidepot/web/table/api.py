"""What a page asks for over HTTP. The game itself goes over its WebSocket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Final
from urllib.parse import quote

import segno
from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from sidepot.web.common.cookie import key_of
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.requests import body_of, read
from sidepot.web.common.responses import HEADERS, json_response
from sidepot.web.table.access import Access
from sidepot.web.table.config import MAX_DOWNLOAD
from sidepot.web.table.downloads import Downloads
from sidepot.web.table.game import archive, learning
from sidepot.web.table.game.archive import Reader
from sidepot.web.table.game.evening import Evening
from sidepot.web.table.game.exports import Export, FileForm, events_of, file_stem
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.ledger import ledger_payload
from sidepot.web.table.game.lobby_payloads import lobby_payload
from sidepot.web.table.game.season import season_payload
from sidepot.web.table.game.state import Member
from sidepot.web.table.game.terms import terms_payload
from sidepot.web.table.game.tournament_payloads import preview
from sidepot.web.table.game.who_wins import who_wins
from sidepot.web.table.messages import LINK, NEW_TABLE, PREVIEW, QUESTION
from sidepot.web.table.rooms import Rooms
from sidepot.web.table.store import ALL_HANDS, Only

_LATEST: Final = 2**31
_PAGE_OF_HANDS: Final = 30

Last = Annotated[int, Query(ge=0, le=_LATEST)]
TableNumber = Annotated[int | None, Query(ge=1, le=_LATEST)]
Number = Annotated[int, Path(ge=0, le=_LATEST)]


def _member(game: HostedGame, request: Request) -> Member | None:
    return game.state.members.get(key_of(request))


def _hands_wanted(game: HostedGame, member: Member | None, table: int | None) -> Only:
    """Among many tables, a player's own unless they name a table."""
    if not game.has_many_tables:
        return ALL_HANDS
    return Only(table, member.name if table is None and member and member.has_played else None)


def api_routes(rooms: Rooms, access: Access) -> APIRouter:
    async def counted(request: Request) -> None:
        access.count(request)

    router = APIRouter(prefix="/api", dependencies=[Depends(counted)])
    downloads = Downloads(rooms.store)
    # A replay counts its all-in's chances. They queue for one thread, and leave the games be.
    archive_thread = ThreadPoolExecutor(1, "sidepot-archive")

    @router.get("/tables")
    async def your_tables(request: Request) -> Response:
        return json_response(await rooms.tables_of(key_of(request)))

    @router.post("/tables")
    async def create(request: Request) -> Response:
        access.check_origin(request)
        terms = read(NEW_TABLE, await body_of(request))
        access.count(request, "new_tables")
        return json_response({"id": await rooms.create(terms, key_of(request))}, 201)

    @router.post("/schedule")
    async def schedule(request: Request) -> Response:
        return json_response(preview(read(PREVIEW, await body_of(request))))

    @router.post("/who-wins")
    async def settle(request: Request) -> Response:
        return json_response(who_wins(read(QUESTION, await body_of(request))))

    @router.post("/qr")
    async def qr_code(request: Request) -> Response:
        # The link is in the body, since a seat's holds a secret and a proxy logs addresses.
        access.count(request, "codes")
        link = read(LINK, await body_of(request))
        code = await asyncio.to_thread(segno.make_qr, link.url)
        return json_response({"rows": ["".join(map(str, row)) for row in code.matrix]})

    @router.get("/tables/{table_id}/ledger")
    async def ledger(table_id: str) -> Response:
        async with rooms.game(table_id) as game:
            return json_response(ledger_payload(game))

    @router.get("/tables/{table_id}/season")
    async def season(request: Request, table_id: str, number: Last = 0) -> Response:
        async with rooms.game(table_id) as game:
            member = _member(game, request)
            return json_response(season_payload(game, member, number))

    @router.get("/tables/{table_id}/terms")
    async def terms(table_id: str) -> Response:
        async with rooms.game(table_id) as game:
            return json_response(terms_payload(game.state.terms))

    @router.get("/tables/{table_id}/lobby")
    async def tables(table_id: str) -> Response:
        async with rooms.game(table_id) as game:
            return json_response(lobby_payload(game))

    @router.get("/tables/{table_id}/rules")
    async def rules(request: Request, table_id: str) -> Response:
        async with rooms.game(table_id) as game:
            member = _member(game, request)
            return json_response(learning.rules_payload(game.of(member), member))

    @router.get("/tables/{table_id}/stats")
    async def stats(table_id: str) -> Response:
        async with rooms.visit(table_id) as room:
            async with room.lock:
                first, last = room.game.state.evening_from, room.game.hands_finished
                if room.evening is None or room.evening.first < first:
                    room.evening = Evening(max(first, last + 1 - MAX_DOWNLOAD))
                evening = room.evening
            await downloads.add_to(evening, table_id, last)
            return json_response(evening.payload())

    @router.get("/tables/{table_id}/hands")
    async def hands(
        request: Request, table_id: str, last: Last = _LATEST, table: TableNumber = None
    ) -> Response:
        async with rooms.game(table_id) as game:
            member = _member(game, request)
            reader, only = Reader.of(member), _hands_wanted(game, member, table)
        found = await rooms.store.hands(table_id, last, _PAGE_OF_HANDS, only)
        listing = archive_thread.submit(lambda: [archive.summary(hand, reader) for hand in found])
        return json_response(await asyncio.wrap_future(listing))

    @router.get("/tables/{table_id}/hands/{number}")
    async def replay(request: Request, table_id: str, number: Number) -> Response:
        async with rooms.game(table_id) as game:
            reader = Reader.of(_member(game, request))
        stored = await rooms.store.hand(table_id, number)
        steps = archive_thread.submit(archive.replay, stored, reader)
        return json_response(await asyncio.wrap_future(steps))

    @router.get("/tables/{table_id}/download/{form}")
    async def download(
        request: Request,
        table_id: str,
        form: FileForm,
        last: Last = _LATEST,
        table: TableNumber = None,
    ) -> Response:
        access.count(request, "downloads")
        async with rooms.game(table_id) as game:
            member = _member(game, request)
            reader, only = Reader.of(member), _hands_wanted(game, member, table)
            export = Export(table_id, reader, form, events_of(game))
            stem = file_stem(game)
        found = await rooms.store.hand_numbers(table_id, last, MAX_DOWNLOAD + 1, only)
        if not (numbers := sorted(found[:MAX_DOWNLOAD])):
            raise RefusedError("no_hand")
        ending = f"{numbers[0]}-{numbers[-1]}.{'phhs' if form == 'phh' else 'txt'}"
        # A client that knows only the first name can still save the file.
        names = f"filename=\"sidepot-{ending}\"; filename*=UTF-8''{quote(stem)}-{ending}"
        headers = HEADERS | {"Content-Disposition": f"attachment; {names}"}
        if len(found) > MAX_DOWNLOAD:
            headers["Sidepot-Earlier-Hand"] = str(found[-1])
        return StreamingResponse(downloads.file(export, numbers, only), 200, headers, "text/plain")

    return router
