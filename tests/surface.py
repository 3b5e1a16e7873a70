"""Lists the product's names, arguments, flags, routes and messages, and finds them in the docs.

Programs may rely on those in data/surface.txt. To freeze another, document it, and copy its lines
there from `python -m tests.surface NAME`.
"""

import dataclasses
import enum
import inspect
import re
import sys
import tempfile
import warnings
from contextlib import closing
from functools import cache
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
ROOT = Path(__file__).parents[1]
DEALING = ("hand", "table", "director", "saves", "rules", "bots", "play")
# The pages that may show each package's names. The README may show any.
PACKAGES = {
    "sidepot": (*DEALING, "arena", "histories", "odds", "rl", "solver", "speed"),
    "sidepot.events": DEALING,
    "sidepot.words": DEALING,
    "sidepot.compiled": ("speed",),
    "sidepot.odds": ("odds", "tournaments"),
    "sidepot.solver": ("solver", "preflop", "tournaments"),
    "sidepot.strategy": ("strategy",),
    "sidepot.history": ("histories", "phh", "study", "decisions", "tournament-results"),
    "sidepot.replay": ("hand",),
    "sidepot.study": ("study", "review"),
    "sidepot.bots": ("bots", "opponents", "arena", "table"),
    "sidepot.rl": ("rl",),
    "sidepot.arena": ("arena",),
}
FOR_CONTRIBUTORS = ("architecture", "translating")
# Other classes are values that Sidepot returns. They may gain fields, and are read by name.
MADE_BY_CALLERS = {
    *("Spot", "Lock", "Solution", "Summary", "PreflopSpot", "PreflopSizes"),
    *("Card", "NoLimit", "PotLimit", "FixedLimit", "Rules", "Hand", "Table", "Tournament"),
    *("Director", "Narrator", "Range", "CallerBot", "RandomBot", "RegularBot"),
    *("VectorEnv", "AecEnv", "GymEnv", "PolicyBot", "Assumptions", "GivenRange"),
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
    ours = [base for base in kind.__mro__ if re.match(r"sidepot\.(?!native)", base.__module__)]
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
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            path, found = f"{package.__name__}.{name}", getattr(package, name)
            yield path
            if inspect.isclass(found):
                yield from members(path, found)
            elif inspect.isroutine(found):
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


@cache
def code_on(page):
    """A page's code blocks and the code in its sentences."""
    text = (ROOT / ("README.md" if page == "README" else f"docs/{page}.md")).read_text("utf-8")
    return "\n".join(found[2] for found in re.finditer(r"(```|`)(.+?)\1", text, re.DOTALL))


def on_one_page(words, pages):
    patterns = [rf"(?<![\w-]){re.escape(word)}(?![\w-])" for word in words]
    return any(all(re.search(it, code_on(page)) for it in patterns) for page in ("README", *pages))


def is_route_shown(path):
    """The docs write `/api/tables/ID/ledger`, `/stats`, with capitals for what varies."""
    last = re.sub(r"\\{\w+\\}", r"\\w+", re.escape(re.search(r"/[^/]*(/{\w+})*$", path)[0]))
    return bool(re.search(rf"{last}(?![\w/-])", code_on("protocol")))


def is_shown(line):
    """Whether the line's words are set as code on a page about its subject.

    A word is not told from its namesakes, so this cannot choose what to freeze.
    """
    kind, _, rest = line.partition(" ")
    if kind == "sidepot":
        pages = [it.stem for it in ROOT.glob("docs/*.md") if it.stem not in FOR_CONTRIBUTORS]
        return all(on_one_page([word], pages) for word in rest.split())
    if kind == "message":
        return on_one_page(rest.split("."), ["protocol"])
    if kind == "answer":
        return on_one_page(rest.split(".")[1:], ["protocol"])
    if rest.startswith("/"):
        path, *field = rest.split()
        return is_route_shown(path) and on_one_page(field, ["protocol"])
    path = re.match(r"[\w.]+", line)[0]
    package = max((it for it in PACKAGES if path.startswith(f"{it}.")), key=len)
    # An argument that can be given by its place comes with its function.
    keyword = re.findall(r"\(keyword: (\w+)", line)
    return on_one_page([path.rpartition(".")[2], *keyword], PACKAGES[package])


if __name__ == "__main__":
    for line in surface():
        if all(word in line for word in sys.argv[1:]) and is_shown(line):
            print(line)
