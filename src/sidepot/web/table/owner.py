"""The server's owner, who is known by a secret and never by an address.

A proxy's requests come from this computer too. The secret arrives after the `#` of a link, and then
stays in a cookie of its own.
"""

import re
import secrets
import tempfile
from pathlib import Path
from typing import Final

from fastapi import APIRouter, Request, Response
from fastapi.requests import HTTPConnection
from pydantic import TypeAdapter
from starlette.types import ASGIApp, Receive, Scope, Send

from sidepot.web.common.cookie import KNOWN_AS, keep_cookie, key_of
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.requests import Strict, body_of, read
from sidepot.web.common.responses import json_response
from sidepot.web.table.access import IS_OWNER, Access
from sidepot.web.table.config import OWNER_KEY
from sidepot.web.table.rooms import Rooms

_COOKIE: Final = "sidepot-owner"
_APART: Final = "apart"
"""After the secret, for a browser that keeps the names that it had."""
_IN_LINK: Final = re.compile(rb"#owner=([0-9a-f]{32})")


def link_file(database: Path) -> Path:
    return Path(f"{database.resolve()}-owner")


def read_secret(file: Path) -> str:
    """The one in the last link, so that the owner's browsers outlast a restart, or a new one."""
    found = _IN_LINK.search(file.read_bytes()) if file.exists() else None
    return found[1].decode() if found else secrets.token_hex(16)


def write_link(file: Path, url: str, secret: str) -> str:
    """A temporary file is readable by its owner alone."""
    link = f"{url}/#owner={secret}"
    with tempfile.NamedTemporaryFile(prefix=".sidepot-", dir=file.parent, delete=False) as draft:
        draft.write(f"{link}\n".encode())
    Path(draft.name).replace(file)
    return link


def _is_right(given: str, secret: str | None) -> bool:
    return secret is not None and secrets.compare_digest(ascii(given), ascii(secret))


class KnowsOwner:
    """Marks the owner's requests. Their browsers are one person, at whatever address."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            given, _, mark = HTTPConnection(scope).cookies.get(_COOKIE, "").partition(".")
            if _is_right(given, self._secret):
                scope[IS_OWNER] = True
                if mark != _APART:
                    scope[KNOWN_AS] = OWNER_KEY
        await self._app(scope, receive, send)


class _SignIn(Strict):
    secret: str


_SIGN_IN: Final = TypeAdapter(_SignIn)


def owner_routes(rooms: Rooms, access: Access) -> APIRouter:
    router, config = APIRouter(prefix="/api"), rooms.config

    @router.get("/owner")
    async def may_create(request: Request) -> Response:
        access.count(request)
        return json_response({"may_create": access.is_trusted(request)})

    @router.post("/owner")
    async def sign_in(request: Request) -> Response:
        access.check_origin(request)
        access.count(request)
        secret = read(_SIGN_IN, await body_of(request)).secret
        if not _is_right(secret, config.owner_secret):
            raise RefusedError("bad_owner_link")
        # At an address that lasts, a browser must not lose the tables that it has.
        key = key_of(request)
        is_passing = config.is_tunnelled and request.headers["origin"] == config.url
        is_apart = key != OWNER_KEY and not is_passing and await rooms.tables_of(key)
        response = json_response({"may_create": True})
        keep_cookie(request, response, _COOKIE, f"{secret}.{_APART}" if is_apart else secret)
        return response

    return router
