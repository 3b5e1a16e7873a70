"""The routes by which the user keeps their hands: names, folders, imports, notes and exports."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path as FilePath
from typing import Annotated, Final, Literal

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field
from starlette.background import BackgroundTask

from sidepot.language.phrase import Phrase
from sidepot.study.folders import usual_folders
from sidepot.study.index.notes import Note, note_of
from sidepot.study.index.origins import imports_in
from sidepot.study.index.removing import remove_hands, remove_import, restore_hands, restore_import
from sidepot.study.index.watching import watch
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.common.processes import Process
from sidepot.web.common.responses import HEADERS, json_response
from sidepot.web.study.api import Number, Seat
from sidepot.web.study.forms import Form, form_of
from sidepot.web.study.limits import FILE_SECONDS, MAX_NOTE
from sidepot.web.study.payloads import seat_in
from sidepot.web.study.scratch import scratch_folder
from sidepot.web.study.stored import Stored
from sidepot.web.study.watcher import Watcher

Name = Annotated[str, Field(max_length=1000)]
_TOO_LONG: Final = Phrase("A note may have up to {n} characters, with its tags.")
_NO_IMPORT: Final = Phrase("There is no such import.")


class NameForm(Form):
    site: Name
    name: Name


class NamesForm(Form):
    site: Name
    names: Annotated[tuple[Annotated[Name, Field(min_length=1)], ...], Field(max_length=100)]


class FolderForm(Form):
    path: Annotated[str, Field(min_length=1, max_length=4000, pattern=r"^[^\x00]*$")]


class NoteForm(Form):
    text: str = ""
    tags: str = ""
    player: Name = ""

    @property
    def note(self) -> Note | None:
        if len(self.text) + len(self.tags) > MAX_NOTE:
            raise FormError(_TOO_LONG(n=MAX_NOTE), "text")
        return note_of(self.text, self.tags.split(","))


def keeping_routes(stored: Stored, watcher: Watcher, reader: Process) -> APIRouter:
    router, index, library = APIRouter(), stored.index, stored.library
    personal = library.personal

    async def done(work: Callable[..., object], *arguments: object) -> Response:
        await stored.run(work, *arguments)
        return json_response({})

    async def import_of(number: int) -> dict[str, object]:
        for each in await stored.run(imports_in, index):
            if each["number"] == number:
                return each
        raise FormError(_NO_IMPORT, status=404)

    @router.get("/news")
    async def news() -> Response:
        revision = await stored.run(lambda: index.revision)
        return json_response({"revision": revision, "trouble": watcher.trouble})

    @router.get("/names")
    async def names() -> Response:
        return json_response(await stored.run(lambda: library.ownership.rooms()))

    @router.post("/names")
    async def choose_names(request: Request) -> Response:
        form = await form_of(request, NamesForm)
        return await done(library.choose_names, form.site, form.names)

    @router.post("/names/remove")
    async def remove_name(request: Request) -> Response:
        form = await form_of(request, NameForm)
        return await done(library.remove_name, form.site, form.name)

    @router.get("/folders")
    async def folders() -> Response:
        paths = await stored.run(personal.all, "folder")
        usual = await asyncio.to_thread(usual_folders)
        watched = [
            {
                "path": path,
                "is_there": FilePath(path).is_dir(),
                "problems": watcher.problems_in(path),
            }
            for path in paths
        ]
        offered = [
            {"path": path, "site": site} for path, site in usual.items() if path not in paths
        ]
        return json_response({"watched": watched, "offered": offered})

    @router.post("/folders")
    async def watch_folder(request: Request) -> Response:
        form = await form_of(request, FolderForm)
        with about("path"):
            # Windows copies a path with quotes around it.
            return await done(watch, personal, form.path.strip().strip('"'))

    @router.post("/folders/remove")
    async def stop_watching(request: Request) -> Response:
        return await done(personal.put, "folder", (await form_of(request, FolderForm)).path, None)

    @router.get("/imports")
    async def imports() -> Response:
        return json_response(await stored.run(library.imports))

    @router.post("/imports/{number}/remove")
    async def remove(number: Number) -> Response:
        found = await import_of(number)
        async with watcher.reading:
            await stored.run(remove_import, index, number)
            if found["name"] in await stored.run(personal.all, "folder"):
                await stored.run(personal.put, "folder", found["name"], None)
        return json_response({})

    @router.post("/imports/{number}/restore")
    async def restore(number: Number) -> Response:
        await import_of(number)
        return await done(restore_import, index, number)

    @router.post("/hands/{number}/remove")
    async def remove_hand(number: Number) -> Response:
        await stored.run(seat_in, index, number, None)
        return await done(remove_hands, index, [number])

    @router.post("/hands/{number}/restore")
    async def restore_hand(number: Number) -> Response:
        return await done(restore_hands, index, [number])

    @router.post("/hands/{number}/{seat}/claim")
    async def claim(number: Number, seat: Seat) -> Response:
        _, found = await stored.run(seat_in, index, number, seat)
        return await done(library.claim, number, found.game.site, found.player)

    @router.post("/hands/{number}/note")
    async def note_hand(request: Request, number: Number) -> Response:
        form = await form_of(request, NoteForm)
        await stored.run(seat_in, index, number, None)
        return await done(library.notes.put_on_hand, number, form.note)

    @router.post("/players/note")
    async def note_player(request: Request) -> Response:
        form = await form_of(request, NoteForm)
        return await done(library.notes.put_on_player, form.player, form.note)

    @router.post("/export/{form}")
    async def export(request: Request, form: Annotated[Literal["csv", "zip"], Path()]) -> Response:
        with ExitStack() as kept:
            folder = kept.enter_context(scratch_folder())
            file = FilePath(folder, f"hands.{form}")
            job = "web.study.exports:export", index.path, dict(request.query_params), file
            await reader.run(*job, seconds=FILE_SECONDS)
            afterwards = BackgroundTask(kept.pop_all().close)
        return FileResponse(file, headers=HEADERS, filename=file.name, background=afterwards)

    return router
