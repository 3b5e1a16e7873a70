"""Letting each bot's file import the modules beside it.

Two versions of a bot, each in its own folder, may both have a `model.py`. Python keeps one module
of a name, so without this both would play the first one's model, and nothing would show it.
"""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Final

_SET_ASIDE: Final[dict[str, dict[str, ModuleType]]] = {}
"""By bot's folder, the latest last: its modules that have made way for another folder's."""


def import_from(folder: str) -> None:
    """From now on, a name that several bots' folders have means the module in this one."""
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
