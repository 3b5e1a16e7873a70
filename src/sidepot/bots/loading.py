"""Bots from users' files. A file is trusted code: loading it runs it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from inspect import signature
from pathlib import Path
from random import Random
from traceback import extract_tb
from types import ModuleType
from typing import Any, Final

from sidepot.bots.bot import Bot
from sidepot.errors import SetupError
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.words.system import cause_of

_NO_NAME: Final = Phrase("name the file and its bot, as in my_bot.py:MyBot, not {text}")
NO_START: Final = Phrase("{bot} cannot start: {why}")
_ABSENT: Final = Phrase("{file} has nothing called {name}{hint}")

_SET_ASIDE: Final[dict[str, dict[str, ModuleType]]] = {}
"""By bot's folder, the latest last: its modules that have made way for another folder's."""


@dataclass(frozen=True, slots=True)
class BotFile:
    """A bot's file as it was read, which another process or machine can run."""

    path: str
    source: bytes
    name: str

    @classmethod
    def read(cls, text: str) -> "BotFile":
        """From `my_bot.py:MyBot`."""
        file, _, name = text.rpartition(":")
        if not file or not name.isidentifier():
            raise SetupError(_NO_NAME(text=repr(text)))
        try:
            path = Path(file).expanduser().resolve()
            return cls(str(path), path.read_bytes(), name)
        except (OSError, ValueError, RuntimeError) as error:
            raise SetupError(
                Phrase("{file} cannot be read: {why}")(file=file, why=cause_of(error))
            ) from None

    @property
    def label(self) -> str:
        """Without its folder."""
        return f"{Path(self.path).name}:{self.name}"

    def __call__(self, rng: Random | None) -> Bot:
        """A new bot. It is given `rng` if it has a parameter of that name."""
        _import_from(str(Path(self.path).parent))
        try:
            names = vars(_run(self.path, self.source))
            found = names.get(self.name)
            if isinstance(found, type) or (callable(found) and not _is_bot(found)):
                bot = found(rng=rng or Random()) if _takes_rng(found) else found()
            else:
                bot = deepcopy(found)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise SetupError(NO_START(bot=self.label, why=self._describe(error))) from error
        if self.name not in names:
            own = [name for name, value in names.items() if _is_bot(value)]
            hint = Phrase(": it has {names}")(names=", ".join(own)) if own else ""
            raise SetupError(_ABSENT(file=Path(self.path).name, name=self.name, hint=hint))
        if not _is_bot(bot):
            raise SetupError(
                Phrase("{bot} is not a bot: it has no method act(view)")(bot=self.label)
            )
        return bot  # type: ignore[no-any-return]

    def _describe(self, error: BaseException) -> Fact:
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == self.path]
        where = Phrase(" (line {n})")(n=str(lines[-1])) if lines else ""
        is_unreadable = isinstance(error, SyntaxError) and not lines
        hint = Phrase(". Is it Python source, saved as UTF-8?") if is_unreadable else ""
        return in_a_row([f"{type(error).__name__}: {error}", where, hint], "")


@cache
def _run(path: str, source: bytes) -> ModuleType:
    """Once in each process, so a file can load its weights at the top."""
    name = "sidepot_bot_" + sha256(ascii(path).encode() + source).hexdigest()[:12]
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, path)))
    module.__file__ = path
    sys.modules[name] = module  # dataclasses and pickle look for it there
    exec(compile(source, path, "exec"), vars(module))
    return module


def _is_bot(value: object) -> bool:
    return callable(getattr(value, "act", None))


def _takes_rng(maker: Callable[..., Any]) -> bool:
    try:
        return "rng" in signature(maker).parameters
    except ValueError:  # it is written in C, or inherits from what is
        return False


def _import_from(folder: str) -> None:
    """Let a bot's file import the modules in its folder.

    Two bots may each have a `model.py`. Python keeps one module of a name, so without this both
    would silently play the first one's model.
    """
    if folder not in sys.path:
        sys.path.append(folder)
    if folder == next(reversed(_SET_ASIDE), None):
        return
    own = _SET_ASIDE.pop(folder, {})
    for other, theirs in _SET_ASIDE.items():
        if shared := _names_in(folder) & _names_in(other):
            for name, module in sys.modules.copy().items():
                top = name.partition(".")[0]
                if top in shared and _source_of(module).startswith(str(Path(other, top))):
                    theirs[name] = sys.modules.pop(name)
            if other in sys.path[: sys.path.index(folder)]:
                sys.path.remove(folder)
                sys.path.insert(sys.path.index(other), folder)
    sys.modules.update(own)
    _SET_ASIDE[folder] = {}


@cache
def _names_in(folder: str) -> set[str]:
    with suppress(OSError):
        return {path.name.partition(".")[0] for path in Path(folder).iterdir()}
    return set()  # a Ray node need not have the folder


def _source_of(module: ModuleType) -> str:
    """A package without an `__init__.py` has only a folder."""
    return getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
