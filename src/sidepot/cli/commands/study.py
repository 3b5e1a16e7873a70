"""`sidepot study`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from sidepot.cli.display.progress import progress_bar
from sidepot.cli.histories.verdicts import STATUS, problem_line
from sidepot.cli.histories.work import Encoding, reading
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Lang, Workers, argument, flag, number_flag
from sidepot.errors import SetupError
from sidepot.language.phrase import Language, Phrase
from sidepot.system.extras import require
from sidepot.system.home import data_folder

if TYPE_CHECKING:
    from sidepot.study.index.store import Index

HELP: Final = help_text(
    Phrase("Study your hands in the browser: results, leaks, reviews, the solver and a trainer.")
)
_PATHS: Final = Phrase("Files, folders or zips to add. Folders are then watched for new hands.")
_INDEX: Final = Phrase("Where the hands are kept. By default, in your data folder.")
_PORT: Final = Phrase("By default 8001, or else a free one.")
_AGAIN: Final = Phrase("This version reads some hands better. Files to read again: {n}.")
_WATCHING: Final = Phrase("New hands in {folder} are added as they end.")
_OPEN: Final = Phrase(
    "The study page is at {url}\nHands are kept in {file}. Ctrl+C stops the server."
)


def command(
    paths: Annotated[list[str] | None, argument("[PATH]", _PATHS)] = None,
    index: Annotated[Path | None, flag("--index", _INDEX, "FILE")] = None,
    port: Annotated[int | None, number_flag("--port", _PORT, 0, 65535)] = None,
    no_browser: Annotated[bool, flag("--no-browser", Phrase("Do not open the browser."))] = False,
    add_only: Annotated[bool, flag("--add-only", Phrase("Add the hands and exit."))] = False,
    workers: Workers = None,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken = language(lang)
    if not add_only:
        require("web", "fastapi", "uvicorn", "websockets", "segno", "ifaddr")
    with _opened(index or data_folder() / "hands.sqlite3") as opened:
        _bring_up_to_date(opened, spoken)
        _read_again(opened, workers, spoken)
        folders = [] if add_only else [path for path in paths or () if os.path.isdir(path)]  # noqa: PTH112
        status, is_usable = (
            _add(opened, paths, folders, workers, encoding, spoken) if paths else (0, True)
        )
        # An empty folder is worth watching.
        if add_only or not (is_usable or folders):
            raise typer.Exit(status)
        _watch(opened, folders, encoding, spoken)
        from sidepot.teaching.warming import warming_up
        from sidepot.web.study import server

        with server.listen(port) as listener, warming_up():
            running = server.Server(opened, workers)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            print(_OPEN(url=url, file=str(opened.path)).say(spoken), flush=True)
            if not no_browser:
                _open_browser(url)
            running.run_until_stopped(listener)


@contextmanager
def _opened(path: Path) -> Iterator["Index"]:
    from sidepot.study.index.database import with_advice
    from sidepot.study.index.store import Index
    from sidepot.system.databases import DamagedError

    try:
        with closing(Index(path)) as index:
            yield index
    except DamagedError as error:
        raise with_advice(error, path) from None


def _add(
    index: "Index",
    paths: list[str],
    watched: list[str],
    workers: int | None,
    encoding: str | None,
    lang: Language,
) -> tuple[int, bool]:
    """The exit status that the files earn, and whether anything in them can be used."""
    from sidepot.study.index.importing import import_files
    from sidepot.study.index.watching import is_being_written

    waits = partial(is_being_written, folders=watched)
    with reading(Phrase("Adding").say(lang), paths) as (_, advance):
        imported = import_files(index, paths, workers, encoding, advance, waits=waits)
    problems = [(audit, audit.problem) for audit in imported.problems if audit.problem]
    for audit, problem in problems:
        print(problem_line(audit, problem, lang), file=sys.stderr)
    if imported.faulty > len(problems):
        print(Phrase("`sidepot check` lists all the problems.").say(lang), file=sys.stderr)
    print(imported.summary.say(lang), flush=True)
    status = max((STATUS[kind] for kind in imported.faults), default=0)
    return status, not status or imported.last is not None or bool(
        imported.unchanged or imported.summaries
    )


def _watch(index: "Index", folders: list[str], encoding: str | None, lang: Language) -> None:
    from sidepot.study.index.personal import Personal
    from sidepot.study.index.watching import watch

    personal = Personal(index)
    for folder in folders:
        try:
            watch(personal, folder, encoding)
        except SetupError as error:
            print(error.cause.say(lang), file=sys.stderr)
    for folder in personal.all("folder"):
        print(_WATCHING(folder=folder).say(lang), flush=True)


def _bring_up_to_date(index: "Index", lang: Language) -> None:
    from sidepot.study.index.upgrading import add_rakes, hands_without_rake

    if hands := hands_without_rake(index):
        with progress_bar(Phrase("Upgrading").say(lang), hands) as bar:
            add_rakes(index, bar.update)


def _read_again(index: "Index", workers: int | None, lang: Language) -> None:
    from sidepot.study.index.importing import Imported, import_files, outdated_files

    for encoding, files in outdated_files(index).items():
        print(_AGAIN(n=len(files)).say(lang), flush=True)
        with reading(Phrase("Adding").say(lang), files) as (_, advance):
            again = import_files(index, files, workers, encoding, advance, again=True)
        # The files' problems were told when they were added.
        print(Imported(again.added, again.updated).summary.say(lang), flush=True)


def _open_browser(url: str) -> None:
    """Without a desktop, a browser would take over the terminal."""
    import webbrowser
    from threading import Thread

    has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if has_desktop and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
