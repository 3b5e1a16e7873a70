"""Where a user's files are kept."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """`SIDEPOT_HOME`, else the system's place for a user's data. It may not exist yet."""
    if chosen := os.environ.get("SIDEPOT_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  Path's raises without a home
    return _system_folder(platformdirs.user_data_path)


def cache_folder() -> Path:
    """For what can be made again. It may not exist yet."""
    return _system_folder(platformdirs.user_cache_path)


def _system_folder(find: Callable[..., Path]) -> Path:
    try:
        folder = find("sidepot", appauthor=False)
    except (KeyError, OSError, RuntimeError):
        folder = Path()
    # A user with no home folder is left with a bare "~".
    return folder if folder.is_absolute() else Path(".sidepot").absolute()
