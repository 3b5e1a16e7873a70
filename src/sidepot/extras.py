"""The parts of Sidepot whose libraries are installed only on request."""

from importlib.util import find_spec
from typing import Final

from sidepot.errors import SidepotError
from sidepot.phrase import Phrase

_NO_EXTRA: Final = Phrase(
    'this needs the {extra} extra: in Sidepot\'s folder, run pip install ".[{extra}]"',
    'нужно дополнение {extra}: в папке Sidepot выполните pip install ".[{extra}]"',
)


class MissingExtraError(SidepotError, ImportError):
    """A part of Sidepot was used without the libraries that it needs."""


def require(extra: str, *modules: str) -> None:
    if any(find_spec(module) is None for module in modules):
        raise MissingExtraError(_NO_EXTRA(extra=extra))
