"""Lists all that programs may rely on. `python -m tests.surface` records it in surface.txt.

A release keeps every line of the last one true, so lines are only ever added.
"""

import dataclasses
import enum
import inspect
import re
import tempfile
import warnings
from contextlib import closing
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import get_args

import typer

from sidepot.cli.app import build_app
from sidepot.web.table.app import create_app
from sidepot.web.table.config import Config
from sidepot.web.table.messages import Link, Message, NewTable, Question
from sidepot.web.table.store import Store

RECORD = Path(__file__).parent / "data" / "surface.txt"
PACKAGES = [
    "",
    ".events",
    ".words",
    ".compiled",
    ".odds",
    ".solver",
    ".history",
    ".replay",
    ".study",
    ".bots",
    ".rl",
    ".arena",
]
# Other classes are values that Sidepot returns. They may gain fields, and are read by name.
MADE_BY_CALLERS = {
    *("Spot", "Lock", "Solution", "Summary"),
    *("Card", "NoLimit", "PotLimit", "FixedLimit", "Rules", "Hand", "Table", "Tournament"),
    *("Narrator", "Range", "CallerBot", "RandomBot", "RegularBot"),
    *("VectorEnv", "AecEnv", "GymEnv", "PolicyBot"),
}


def parameters(path, function):
    """A line each, so that adding one changes no other line."""
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, each in enumerate(given):
        if not each.name.startswith("_"):
            position = "keyword" if each.kind is each.KEYWORD_ONLY else place
            is_plain = isinstance(each.default, int | float | str | None)
            default = (
                "" if each.default is each.empty else f"={each.default!r}" if is_plain else "=..."
            )
            star = "*" * (each.kind is each.VAR_POSITIONAL)
            yield f"{path}({position}: {star}{each.name}{default})"


def members(path, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("sidepot")]
    for name in sorted({name for base in ours for name in (*vars(base), *fields_of(base))}):
        is_wording = name == "cause" and issubclass(kind, Exception)  # of a private type
        if not name.startswith("_") and not is_wording:
            member = getattr(kind, name, None)
            yield f"{path}.{name}" + (
                f" = {member.value!r}" if isinstance(member, enum.Enum) else ""
            )
            if inspect.isroutine(member) and callable(member):
                yield from parameters(f"{path}.{name}", member)
    if kind.__name__ in MADE_BY_CALLERS:
        yield from parameters(path, kind)


def fields_of(kind):
    """Those of a dataclass, or those that the methods of another class set."""
    if dataclasses.is_dataclass(kind):
        return [each.name for each in dataclasses.fields(kind)]
    return re.findall(r"\bself\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(kind))


def names():
    for package in (import_module(f"sidepot{name}") for name in PACKAGES):
        for name in package.__all__:
            path, found = f"{package.__name__}.{name}", getattr(package, name)
            yield path
            if inspect.isclass(found):
                yield from members(path, found)
            elif inspect.isfunction(found):
                yield from parameters(path, found)


def commands():
    for name, command in typer.main.get_command(build_app([])).commands.items():
        yield f"sidepot {name}"
        for each in command.params:
            flags = [flag for flag in each.opts + each.secondary_opts if flag.startswith("-")]
            yield from (f"sidepot {name} {flag}" for flag in flags)


def routes():
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "db"))) as store:
        app = create_app(Config(), store)
    yield f"WebSocket {app.url_path_for('socket', table_id='{table_id}')}"
    with warnings.catch_warnings(action="ignore"):  # GET and HEAD share a name
        paths = app.openapi()["paths"]
    yield from (f"{method.upper()} {path}" for path in paths for method in sorted(paths[path]))


def messages():
    for form in get_args(Message):
        for kind in get_args(form.model_fields["type"].annotation):
            fields = [name for name in form.model_fields if name not in ("id", "type")]
            yield f"message {kind}"
            yield from (f"message {kind}.{name}" for name in fields)
    for path, form in ("tables", NewTable), ("who-wins", Question), ("qr", Link):
        yield from (f"POST /api/{path} {name}" for name in form.model_fields)


def answers():
    """The fields that the server sends, as the page's type checker knows them."""
    types = files("sidepot.web").joinpath("static/types.d.ts").read_text("utf-8")
    for name, body in re.findall(r"^interface (\w+) {\n(.*?)^}", types, re.MULTILINE | re.DOTALL):
        fields = re.findall(r"(\w+)\??:", re.sub(r"/\*.*\*/", "", body))
        yield from (f"answer {name}.{field}" for field in dict.fromkeys(fields))


def surface():
    return [*names(), *commands(), *routes(), *messages(), *answers()]


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in surface()), "utf-8")
