"""Telling an error in a spot's file from one in the flags that change it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final

from sidepot.cli.solve.spot_flags import reading
from sidepot.errors import SidepotError
from sidepot.solver.spot_file import spot_from_dict

_DEFAULTS: Final = {"board": "2c7dKh", "ranges": ["random"] * 2, "pot": 100, "stack": 100}
"""For what a file leaves to the flags."""


@contextmanager
def naming_file(path: str | None, in_file: Mapping[str, Any]) -> Iterator[None]:
    """An error names the file if the file's values alone give the same error."""
    try:
        yield
    except SidepotError as error:
        if path and str(error) == _error_in(in_file):
            with reading(path):
                raise
        raise


def _error_in(values: Mapping[str, Any]) -> str | None:
    try:
        spot_from_dict({**_DEFAULTS, **values})
    except SidepotError as error:
        return str(error)
    return None
