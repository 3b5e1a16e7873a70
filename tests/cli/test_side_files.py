"""A finished result is printed although a file that was asked for cannot be written."""

import errno
import json

import pytest

RIVER = "solve AA,33 QQ --board Ks9d4c7h2s --pot 100 --stacks 100 --iterations 20"
FLOPS = "solve AA QQ --flops Ks9d4c --pot 100 --stacks 10 --bets none --iterations 2 --workers 1"
ARENA = "arena folder raiser --hands 10 --workers 1"


@pytest.fixture(autouse=True)
def _full_disk(monkeypatch, tmp_path):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("command", "files", "key"),
    [
        (RIVER, "--save a.solution", "ev"),
        (RIVER, "--csv a.csv", "ev"),
        (RIVER, "--save a.solution --csv a.csv", "ev"),
        (FLOPS, "--csv a.csv", "mean"),
        (FLOPS, "--results runs", "mean"),
        (ARENA, "--phh a.phhs", "hands"),
        (ARENA, "--plot a.svg", "hands"),
    ],
)
def test_the_result_is_printed_and_each_file_is_named(sidepot, tmp_path, command, files, key):
    expected = json.loads(sidepot(*command.split(), "--json").out)[key]
    status, out, error = sidepot(*command.split(), "--json", *files.split())
    assert (status, json.loads(out)[key]) == (2, expected)
    assert "cannot be written: No space left" in error
    assert all(name in error for name in files.split()[1::2])
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
