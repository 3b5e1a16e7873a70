"""Windows calls a write to a closed pipe an invalid argument."""

import errno
import io
import sys
from types import SimpleNamespace

import pytest

from sidepot.cli import main, terminal


@pytest.mark.parametrize(("system", "status"), [("win32", 141), ("linux", 2)])
def test_a_closed_pipe_on_windows(monkeypatch, capsys, system, status):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, bool(capsys.readouterr().err)) == (status, status == 2)
