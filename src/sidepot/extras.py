"""The parts of Sidepot whose libraries are installed only on request."""

from importlib.util import find_spec

from sidepot.errors import SidepotError


class MissingExtraError(SidepotError, ImportError):
    """A part of Sidepot was used without the libraries that it needs."""

    extra: str


def require(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        error = MissingExtraError(
            f"this needs the {extra} extra ({', '.join(missing)}): "
            f'in Sidepot\'s folder, run pip install ".[{extra}]"'
        )
        error.extra = extra
        raise error
