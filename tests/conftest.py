import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from sidepot.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["SIDEPOT_NO_WARM_UP"] = "1"  # or every game and server would start a process


@pytest.fixture(scope="session")
def histories():
    """The folder of real hand histories."""
    folder = os.environ.get("SIDEPOT_HISTORIES")
    if not folder:
        pytest.skip("SIDEPOT_HISTORIES does not name a folder of real hand histories")
    assert Path(folder).is_dir(), f"SIDEPOT_HISTORIES is {folder}, which is not a folder"
    return Path(folder)


@pytest.fixture(autouse=True)
def _plain_user(monkeypatch, tmp_path):
    """An English-speaking user with a data folder of their own."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("SIDEPOT_HOME", str(tmp_path / "home"))


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def sidepot(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run
