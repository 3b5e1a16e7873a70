"""Bots from users' files. A file is trusted code: loading it runs it."""

import sys
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from inspect import signature
from pathlib import Path
from random import Random
from traceback import extract_tb
from types import ModuleType
from typing import Any

from sidepot.bots.bot import Bot
from sidepot.bots.neighbours import import_from
from sidepot.errors import SetupError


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
            raise SetupError(f"name the file and its bot, as in my_bot.py:MyBot, not {text!r}")
        try:
            path = Path(file).expanduser().resolve()
            return cls(str(path), path.read_bytes(), name)
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise SetupError(f"{file} cannot be read: {reason}") from None

    def __call__(self, rng: Random | None) -> Bot:
        """A new bot. It is given `rng` if it has a parameter of that name."""
        label = f"{Path(self.path).name}:{self.name}"
        import_from(str(Path(self.path).parent))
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
            raise SetupError(f"{label} cannot start: {self._describe(error)}") from error
        if self.name not in names:
            own = [name for name, value in names.items() if _is_bot(value)]
            hint = f": it has {', '.join(own)}" if own else ""
            raise SetupError(f"{Path(self.path).name} has nothing called {self.name}{hint}")
        if not _is_bot(bot):
            raise SetupError(f"{label} is not a bot: it has no method act(view)")
        return bot  # type: ignore[no-any-return]

    def _describe(self, error: BaseException) -> str:
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == self.path]
        return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


@cache
def _run(path: str, source: bytes) -> ModuleType:
    """Once in each process, so a file can load its weights at the top."""
    module = ModuleType("sidepot_bot_" + sha256(ascii(path).encode() + source).hexdigest()[:12])
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    is_utf16 = source.startswith((b"\xff\xfe", b"\xfe\xff"))
    exec(compile(source.decode("utf-16") if is_utf16 else source, path, "exec"), vars(module))
    return module


def _is_bot(value: object) -> bool:
    return callable(getattr(value, "act", None))


def _takes_rng(maker: Callable[..., Any]) -> bool:
    try:
        return "rng" in signature(maker).parameters
    except ValueError:  # it is written in C, or inherits from what is
        return False
