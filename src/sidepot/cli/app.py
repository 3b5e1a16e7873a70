"""The `sidepot` command: finding the subcommand, and turning errors into exit statuses."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated, Final

import typer

from sidepot import __version__
from sidepot.cli import commands
from sidepot.cli.language import help_text, language_of
from sidepot.cli.terminal import (
    BROKEN_PIPE,
    INTERRUPTED,
    UNUSABLE,
    clean_shutdown,
    complain,
    finish_output,
    is_broken_pipe,
    prepare_streams,
)
from sidepot.cli.usage import Command, Group
from sidepot.errors import SidepotError
from sidepot.language.phrase import Language, Phrase, Verbatim
from sidepot.native import build_status
from sidepot.words.system import cause_of

_ABOUT: Final = Phrase(
    "A Texas Hold'em dealer that plays by the book and says why each chip went where it went."
)
_VERSION: Final = Phrase("Print the version.")


def main(arguments: Sequence[str] | None = None) -> None:
    # Typer expands *.txt on Windows only when it reads the command line itself.
    given = None if arguments is None else list(arguments)
    arguments = sys.argv[1:] if arguments is None else arguments
    # Our products are small, and BLAS's threads spin on the cores that workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    try:
        with clean_shutdown():
            try:
                build_app(arguments)(given, prog_name="sidepot")
            finally:
                finish_output()
    except (SidepotError, OSError, MemoryError) as error:
        if is_broken_pipe(error):
            sys.exit(BROKEN_PIPE)
        complain(_wording(error, language_of(arguments)))
        sys.exit(UNUSABLE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _wording(error: SidepotError | OSError | MemoryError, lang: Language) -> str:
    if isinstance(error, SidepotError):
        return Verbatim(str(error), cause_of(error)).say(lang)
    if isinstance(error, MemoryError):
        return Phrase("there is not enough memory for this").say(lang)
    file = f" ({error.filename})" if error.filename else ""
    return Phrase("the system reports an error: {why}")(why=cause_of(error)).say(lang) + file


def build_app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        cls=Group,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=help_text(_ABOUT))(_sidepot)
    names = [module.name.replace("_", "-") for module in iter_modules(commands.__path__)]
    if "--version" in arguments[:1]:
        return app
    for name in [name for name in names if name in arguments[:1]] or names:
        module = import_module(f"{commands.__name__}.{name.replace('-', '_')}")
        app.command(name, cls=Command, help=module.HELP)(module.command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"sidepot {__version__} ({build_status()})", flush=True)
        raise typer.Exit


def _sidepot(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help=help_text(_VERSION)),
    ] = False,
) -> None:
    pass
