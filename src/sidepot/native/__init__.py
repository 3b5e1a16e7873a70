"""Runs a module's functions as C, where `tools.native` has compiled them from this very source.

The module is imported as usual, and then its functions are exchanged for the compiled ones.
"""

import os
import sys
from collections.abc import Sequence
from functools import update_wrapper
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import source_hash
from types import MemberDescriptorType, ModuleType
from typing import Any, Final

DEALER: Final = "game.hand"
MODULES: Final[dict[str, tuple[str, ...]]] = {
    DEALER: (
        *("rules.state", "rules.seats", "rules.opening", "rules.blinds", "rules.betting"),
        *("rules.streets", "rules.sizes", "rules.pots", "rules.rake", "rules.showdown"),
        *("rules.house", "rules.chips", "cards", "cards.card", "cards.deck", "cards.ranking"),
        *("game.dealer", "game.events", "game.journal", "game.layout", "game.legal"),
        *("game.result", "game.setup", "game.view", "base.checks"),
    ),
    "history.formats.pokerstars.reader": (
        *("history.formats.pokerstars.header", "history.formats.pokerstars.wording"),
        *("history.formats.draft", "history.formats.positions"),
        *("history.records.clock", "history.records.statement"),
    ),
    "history.formats.phh.reader": (
        *("history.formats.phh.actions", "history.formats.phh.fields"),
        *("history.formats.phh.stakes", "history.records.record", "cards.card"),
    ),
    "history.formats.draft": (
        *("history.formats.positions", "history.records.record", "history.records.statement"),
    ),
    "history.referee.playback": (),
    "history.seats": ("game.tallies", "history.records.clock"),
    "cards.ranking": ("cards.card",),
    "odds.known": ("cards.ranking",),
}
"""Each module that is compiled, with those from which it gets its own copies of what it calls."""

_running: set[str] = set()


def source_file(module: str) -> str:
    package = os.path.dirname(os.path.dirname(__file__))
    path = os.path.join(package, *module.split("."))
    return os.path.join(path, "__init__.py") if os.path.isdir(path) else path + ".py"


def extension_name(module: str) -> str:
    """It holds a digest of the source, so the build of any other source is never found."""
    source = b""
    for each in (module, *MODULES[module]):
        with open(source_file(each), "rb") as file:
            source += file.read()
    return f"_{module.replace('.', '_')}_{source_hash(source).hex()}"


def is_turned_off() -> bool:
    return os.environ.get("SIDEPOT_PLAIN", "") not in ("", "0")


def is_compiled(module: str = DEALER) -> bool:
    import_module(f"sidepot.{module}")
    return module in _running


def build_status() -> str:
    """For `--version`. One extension can fail to build, or be out of date, by itself."""
    built = list(map(is_compiled, MODULES))
    return "compiled" if all(built) else "partly compiled" if any(built) else "plain Python"


def on_fields(plain: type, fields: type) -> type:
    """The same class, with its slots kept in the extension type `fields`."""
    members = {k: v for k, v in vars(plain).items() if not isinstance(v, MemberDescriptorType)}
    del members["__weakref__"]  # `fields` has that too
    made: Any = type(plain.__name__, (fields,), members | {"__slots__": ()})
    made.__slots__ = members["__slots__"]  # pickle finds the fields by it
    return made  # type: ignore[no-any-return]


def _in_place_of(plain: Any, compiled: Any) -> Any:
    """`compiled`, with the name, docstring, signature and source of `plain`."""
    if isinstance(plain, property):
        return plain.getter(_in_place_of(plain.fget, compiled))
    if isinstance(plain, classmethod | staticmethod):
        return type(plain)(_in_place_of(plain.__func__, compiled))
    return update_wrapper(compiled, plain)


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        name = module.__name__.removeprefix("sidepot.")
        try:
            extension = import_module(f"{__name__}.{extension_name(name)}")
        except (ImportError, OSError):
            return
        vars(module).update(extension.CLASSES)
        for (owner, member), compiled in extension.FUNCTIONS.items():
            home = getattr(module, owner) if owner else module
            plain = vars(home)[member]
            exchanged = _in_place_of(plain, compiled)
            for alias in [alias for alias, value in vars(home).items() if value is plain]:
                setattr(home, alias, exchanged)
        _running.add(name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "sidepot" or module not in MODULES or name in sys.modules:  # a reload
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or type(spec.loader) is not SourceFileLoader:
            return None
        spec.loader = _Loader(name, spec.loader.path)
        return spec


def use_builds() -> None:
    if not is_turned_off():
        sys.meta_path.insert(0, _Finder())
