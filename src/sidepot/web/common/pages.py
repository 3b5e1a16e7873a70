"""The page and its files. One page serves every address, and its script reads which."""

import hashlib
import html
import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template
from typing import Final

from fastapi import APIRouter, Request, Response

from sidepot.language.phrase import Fact, Phrase, translations
from sidepot.locales import languages, page_messages
from sidepot.web.common.cookie import give_token
from sidepot.web.common.responses import HEADERS

_PAGES: Final = "/", "/new", "/who-wins", "/t/{table_id}"
# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES: Final = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


def _read(folder: Traversable, path: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{path}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _TYPES:
            yield path + entry.name, entry.read_bytes()


def _catalogues() -> bytes:
    """A script with the translations that the pages use."""
    found = {lang: page_messages(lang) for lang in languages()}
    return f"export const CATALOGUES = {json.dumps(found, ensure_ascii=False)};\n".encode()


def _filled_in(page: bytes) -> bytes:
    """What is shown before any script has run is shown in every language."""

    def said(fact: Fact, between: str) -> str:
        return html.escape(between.join(translations(fact).values()), False).replace('"', "&quot;")

    about = said(Phrase("Texas Hold'em with friends"), " · ")
    no_script = said(Phrase("Sidepot needs JavaScript."), " ")
    return Template(page.decode()).substitute(about=about, no_script=no_script).encode()


def page_routes(page_file: str = "index.html", paths: Iterable[str] = _PAGES) -> APIRouter:
    router = APIRouter()
    found = dict(_read(files("sidepot.web").joinpath("static")))
    found |= {page_file: _filled_in(found[page_file]), "common/catalogues.js": _catalogues()}
    static = {
        name: (data, f'"{hashlib.sha256(data).hexdigest()[:16]}"') for name, data in found.items()
    }
    index, _ = static[page_file]

    @router.get("/static/{name:path}")
    async def file(request: Request, name: str) -> Response:
        if name not in static:
            return Response(None, 404, HEADERS)
        data, tag = static[name]
        headers = HEADERS | {"ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get("if-none-match") == tag:
            return Response(None, 304, headers)
        return Response(data, 200, headers, _TYPES[name.rpartition(".")[2]])

    async def page(request: Request) -> Response:
        response = Response(index, 200, HEADERS, _TYPES["html"])
        give_token(request, response)
        return response

    async def missing(request: Request) -> Response:
        return Response(index, 404, HEADERS, _TYPES["html"])

    for path in paths:
        router.add_api_route(path, page, methods=["GET", "HEAD"])
    # A chat may hand on a table's link with a slash at its end.
    router.add_route("/t/{table_id}/{rest:path}", page)
    router.add_route("/{path:path}", missing)
    return router
