"""Work over local processes. `tests/arena/test_workers.py` tries the same on Ray."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, islice
from multiprocessing import active_children
from pathlib import Path
from threading import current_thread

import psutil
import pytest

from sidepot.spread import LostPieceError, spread, spread_unordered, worker
from sidepot.spread.supervisor import Supervisor
from tests.web.servers import until


def invert(number):
    return 1 / number


def wait_for_a_file(folder, name):
    while name and not (folder / name).exists():
        time.sleep(0.01)
    return name.upper()


def die_on_three(number):
    return os._exit(1) if number == 3 else number


def test_results_and_an_error_come_in_their_turn():
    results = spread(invert, [4, 2, 0, 1], workers=2)
    assert list(islice(results, 2)) == [0.25, 0.5]
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert active_children() == []


def test_endless_pieces_stop_when_the_results_are_closed():
    results = spread(abs, count(), workers=2, fork=True)
    assert list(islice(results, 100)) == list(range(100))
    results.close()
    assert active_children() == []


@pytest.mark.parametrize("workers", [1, 2])
def test_a_result_does_not_wait_for_an_earlier_piece(tmp_path, workers):
    pieces = ["slow", ""] if workers > 1 else ["", "slow"]
    results = spread_unordered(partial(wait_for_a_file, tmp_path), pieces, workers)
    assert next(results) == ("", "")
    (tmp_path / "slow").touch()
    assert list(results) == [("slow", "SLOW")]


def test_a_piece_that_kills_every_worker_is_named():
    with pytest.raises(LostPieceError, match="died 4 times") as caught:
        list(spread(die_on_three, range(5), workers=2))
    assert caught.value.piece == 3


def start_a_child_and_hang(_):
    subprocess.Popen([sys.executable, "-c", "import time; print(flush=True); time.sleep(100)"])
    time.sleep(100)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_nothing_outlives_a_killed_parent():
    code = f"from {__name__} import *; list(spread(start_a_child_and_hang, 'ab', 2))"
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]) as run:
        assert run.stdout.read(2) == b"\n\n"
        run.kill()
        run.communicate(timeout=30)  # the pipe closes when the last of them has gone


def hang_without_groups(_):
    """As on Windows, with a launcher that starts the real program."""
    worker._HAS_GROUPS = False
    program = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    launcher = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {program!r}])"
    started = subprocess.Popen([sys.executable, "-c", launcher], stdout=subprocess.PIPE)
    return int(started.stdout.readline())


@pytest.mark.parametrize("end", [worker.Worker.close, lambda each: each._connection.close()])
def test_nothing_outlives_a_worker_where_there_are_no_process_groups(monkeypatch, end):
    monkeypatch.setattr(worker, "_HAS_GROUPS", False)
    running = worker.Worker(hang_without_groups)
    program = psutil.Process(running.call(None))
    end(running)
    with suppress(psutil.NoSuchProcess):
        until(lambda: program.status() == psutil.STATUS_ZOMBIE)
    running.close()


def test_closing_leaves_a_busy_worker_to_its_own_thread(monkeypatch):
    """Ctrl-C while a thread starts hides it from the executor, which then does not wait for it."""
    shutdown, close, closers = ThreadPoolExecutor.shutdown, worker.Worker.close, []

    def close_slowly(each):
        closers.append(current_thread())
        time.sleep(0.1)
        close(each)

    monkeypatch.setattr(ThreadPoolExecutor, "shutdown", lambda self, **_: shutdown(self, False))
    monkeypatch.setattr(worker.Worker, "close", close_slowly)
    others = len(active_children())
    supervisor = Supervisor(time.sleep, 2)
    jobs = [supervisor.submit(60) for _ in range(2)]
    until(lambda: len(active_children()) == others + 2)
    supervisor.close()
    assert all(isinstance(job.exception(20), worker.WorkerDiedError) for job in jobs)
    assert len(closers) == 2
    assert current_thread() not in closers
