"""The same totals on one worker, on several and on a real local Ray, with workers killed."""

import json
import platform
import socket
import subprocess
import sys
from importlib.util import find_spec

import pytest

from sidepot import SetupError
from sidepot.arena import BotError, WorkerError, play_match
from sidepot.spread.cluster import connected
from tests.web.servers import until

needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")


def play(bots, lives=0, **options):
    for life in range(lives):
        bots.with_name(f"life{life}").touch()
    texts = []
    players = [f"{bots}:Mortal", f"{bots}:Careless", "regular"]
    match = play_match(players, hands=1500, seed=3, phh=texts.append, **options)
    assert list(bots.parent.glob("life*")) == []  # each was a worker's death
    return match, texts


def test_processes(bots):
    assert play(bots, lives=2, workers=2) == play(bots, workers=1)


def test_a_fault_is_the_same_on_any_workers(bots):
    faults = []
    for workers in (1, 2):
        with pytest.raises(BotError) as caught:
            play_match([f"{bots}:Thrower", "caller"], seed=1, workers=workers)
        faults.append(caught.value.fault)
    assert faults[0] == faults[1]


def test_a_bot_that_always_kills_its_worker(tmp_path):
    file = tmp_path / "killer.py"
    file.write_text("import os\nclass Bot:\n    def act(self, view):\n        os._exit(1)\n")
    with pytest.raises(WorkerError, match="4 workers died in hands 1 to 240 with seed 1"):
        play_match([f"{file}:Bot", "caller"], seed=1, workers=2)


def test_workers_that_cannot_start(monkeypatch):
    def refuse(_):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    with pytest.raises(WorkerError, match="2 workers cannot be run: Too many open files"):
        play_match(["caller", "caller"], workers=2)


@needs_ray
def test_ray(bots, capsys):
    expected = play(bots, workers=1)
    with connected("local", 2) as ray:
        address = ray.get_runtime_context().gcs_address
        assert address.startswith("127.0.0.1:")
        assert not ray._private.worker.get_dashboard_url()
        assert play(bots, lives=2, ray=address) == expected

        driver = ray._private.worker.global_worker
        ray._private.utils.push_error_to_driver(driver, "node_removed", "A node is lost")
        until(lambda: "A node is lost" in capsys.readouterr().err)

        names = f"{bots}:Mortal", f"{bots}:Careless", "regular"
        options = "--hands", "1500", "--seed", "3", "--json", "--ray", address
        output = subprocess.check_output(
            [sys.executable, "-m", "sidepot", "arena", *names, *options]
        )
    rates = [bot["bb_per_100"] for bot in json.loads(output)["bots"]]
    assert rates == [standing.bb_per_100 for standing in expected[0].standings]


@needs_ray
@pytest.mark.parametrize(("its_ray", "its_python"), [("2.39.0", "3.11.7"), ("2.50.1", "3.10.4")])
def test_a_ray_of_another_version_is_named_beside_ours(sidepot, monkeypatch, its_ray, its_python):
    import ray

    def init(*_, **__):
        cluster = {"ray_version": its_ray, "python_version": its_python}
        ray._private.utils.check_version_info(cluster, "this node")

    monkeypatch.setattr(ray, "init", init)
    status, _, error = sidepot("arena", "caller", "caller", "--ray", "auto")
    assert (status, error.count("\n")) == (2, 1)
    assert f"it runs Ray {its_ray} on Python {its_python}" in error
    assert f"has Ray {ray.__version__} on Python {platform.python_version()}" in error


@needs_ray
def test_a_wrong_address_is_refused_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(WorkerError, match="no Ray answers"):
            play_match(["caller", "caller"], ray=f"127.0.0.1:{unused.getsockname()[1]}")
    with pytest.raises(SetupError, match="HOST:PORT"):
        play_match(["caller", "caller"], ray="127.0.0.1")


def test_a_missing_extra_is_named_in_a_line(sidepot, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    status, _, error = sidepot("arena", "caller", "caller", "--ray", "local")
    assert (status, error.count("\n")) == (2, 1)
    assert '-m pip install "ray[client]>=' in error
