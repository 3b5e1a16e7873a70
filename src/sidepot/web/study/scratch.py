"""Temporary folders for dropped files and exports. A server that is killed leaves its own."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Final

import psutil

_PREFIX: Final = "sidepot-study-"


def scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix=f"{_PREFIX}{os.getpid()}-")


def remove_abandoned() -> None:
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        owner = folder.name.removeprefix(_PREFIX).partition("-")[0]
        if owner.isdecimal() and len(owner) < 10 and not psutil.pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)
