"""Loading a package's public names when they are first used, so a program pays only for those."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any


def lazy_names(
    package: dict[str, Any], homes: Sequence[str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """`__getattr__` and `__dir__` for a package's globals. `homes` are searched in order."""

    def find(name: str) -> object:
        for home in homes if name in package["__all__"] else ():
            module = import_module(f"{package['__name__']}.{home}")
            if found := module if home == name else getattr(module, name, None):
                package[name] = found
                return found
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    return find, lambda: list(package["__all__"])
