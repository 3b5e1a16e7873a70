"""Real processes whose pipes close, whose disk is full, and whose user or system ends them."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sidepot.history import to_phhs
from tests.dealing import act, rigged

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, /proc and sh")
SIDEPOT = [sys.executable, "-m", "sidepot"]


def hands_in(folder, count):
    file = folder / "hands.phhs"
    [hand] = to_phhs([act(rigged(["AsAh", "KsKh"]), "6 f")])
    file.write_text("".join(hand.replace("[1]", f"[{n}]", 1) for n in range(1, count + 1)))
    return file


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """A file that takes two workers some seconds."""
    return hands_in(tmp_path_factory.mktemp("streams"), 60_000)


@pytest.fixture
def some(tmp_path):
    """Their text is more than a pipe or a buffer holds."""
    return hands_in(tmp_path, 2000)


def in_a_shell(line, redirection):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *SIDEPOT, *line.split()],
        capture_output=True,
        text=True,
        timeout=60,
    )
    return done.returncode, done.stderr


@pytest.mark.parametrize(
    ("line", "status"),
    [
        *[(line, 141) for line in ("replay {}", "convert {} --to phh", "play --watch")],
        *[(line, 141) for line in ("--help", "play --help", "--version")],
        ("check absent", 2),
    ],
)
def test_a_closed_pipe_is_no_broken_rule(some, line, status):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*SIDEPOT, *line.format(some).split()]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=buffered, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.parametrize("line", ["showdown AsAh fold --json", "convert {} --to phh"])
def test_a_full_disk_is_named(some, line):
    status, said = in_a_shell(line.format(some), ">/dev/full")
    assert (status, said.count("\n")) == (2, 1)
    assert "No space left" in said


def test_streams_that_are_closed_from_the_start():
    assert in_a_shell("play --hands 1", "<&- >&- 2>&-") == (0, "")


def with_workers(many):
    if not Path("/proc/thread-self/children").exists():
        pytest.skip("this kernel does not list a process's children")
    command = [*SIDEPOT, "check", many, "--workers", "2", "--json"]
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, usual)
    while run.poll() is None:
        if len(workers := [pid for pid in descendants(run.pid) if is_working(pid)]) == 2:
            return run, workers
        time.sleep(0.01)
    pytest.fail("no workers were started")


def descendants(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return children + [pid for child in children for pid in descendants(child)]


def is_working(pid):
    """A worker has a second thread, which watches its parent."""
    return len(list(Path(f"/proc/{pid}/task").iterdir())) > 1


def test_ctrl_c_again_and_again(many):
    run, _ = with_workers(many)
    for _ in range(10):
        run.send_signal(signal.SIGINT)
        time.sleep(0.01)
    try:
        assert (run.communicate(timeout=30)[1], run.returncode) in [("", 130), ("", -signal.SIGINT)]
    finally:
        run.kill()


def test_a_killed_workers_hands_are_read_again(many):
    run, workers = with_workers(many)
    os.kill(workers[0], signal.SIGKILL)
    out, error = run.communicate(timeout=120)
    assert (json.loads(out)["ok"], error, run.returncode) == (60_000, "", 0)


def test_a_replaced_file_stays_private_and_arena_asks_first(sidepot, tmp_path):
    file = tmp_path / "kept.phhs"
    file.write_text("precious")
    file.chmod(0o600)
    match = "arena", "folder", "folder", "--hands", 2, "--workers", 1, "--phh", file
    assert (sidepot(*match).status, file.read_text()) == (2, "precious")
    assert (sidepot(*match, "--force").status, file.stat().st_mode & 0o777) == (0, 0o600)
    told = sidepot("replay", file, file, "--json").out.splitlines()
    assert [json.loads(line)["file"] for line in told] == [str(file)] * 4


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_arena_leaves_no_worker_and_no_part_file(tmp_path, name):
    bot, folder = tmp_path / "stuck.py", tmp_path / "out"
    bot.write_text(
        "class Bot:\n    def act(self, view):\n        print(flush=True)\n        while True: pass"
    )
    folder.mkdir()
    command = [*SIDEPOT, "arena", f"{bot}:Bot", "caller", "--workers", "2"]
    with subprocess.Popen([*command, "--phh", folder / "a.phhs"], stderr=subprocess.PIPE) as run:
        assert b"\n" in iter(run.stderr.readline, b"")
        run.send_signal(getattr(signal, name))
        run.communicate(timeout=30)  # the pipe closes when the last worker has gone
    assert (run.returncode, list(folder.iterdir())) == (-getattr(signal, name), [])
