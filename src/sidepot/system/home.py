"""Where a user's games are kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """`SIDEPOT_HOME`, else the system's place for a user's data. It may not exist yet."""
    if chosen := os.environ.get("SIDEPOT_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  Path's raises without a home
    try:
        folder = platformdirs.user_data_path("sidepot", appauthor=False)
    except (KeyError, OSError, RuntimeError):
        folder = Path()
    # A user with no home folder is left with a bare "~".
    return folder if folder.is_absolute() else Path(".sidepot").absolute()
