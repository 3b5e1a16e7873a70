"""Playing batches on Ray, which plays one again if its worker dies."""

import os
import secrets
import site
import socket
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ipaddress import ip_address
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final
from urllib.parse import urlsplit

from sidepot.arena.batch import Batch, play_batch
from sidepot.arena.plan import Plan
from sidepot.arena.workers import AHEAD, ATTEMPTS, Batches, WorkerError, keeps_dying
from sidepot.errors import SidepotError
from sidepot.words.phrase import Phrase, WordedSetupError
from sidepot.words.system import cause_of

_NO_REPORTS: Final = {"RAY_USAGE_STATS_ENABLED": "0"}
# Without this Ray swaps a loopback address for the one that leads to a public name server.
_LOOPBACK: Final = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
_HOMES: Final = ("HOME", "USERPROFILE")
_QUIET: Final[dict[str, Any]] = {"logging_level": "ERROR", "log_to_driver": False}
_PATIENCE: Final = 5  # seconds

_BAD_ADDRESS: Final = Phrase(
    'a Ray address is local, auto, HOST:PORT or ray://HOST:PORT, not "{address}"',
    "адрес Ray — это local, auto, HOST:PORT или ray://HOST:PORT, а не «{address}»",
)
_SILENT: Final = Phrase(
    "no Ray answers at {address}: {why}", "Ray по адресу {address} не отвечает: {why}"
)
_UNUSABLE: Final = Phrase(
    "Ray at {address} cannot be used: {why}", "Ray по адресу {address} недоступен: {why}"
)
_FAILED: Final = Phrase(
    "Ray failed; each node needs this Sidepot: {why}",
    "ошибка Ray; на каждом узле нужен этот же Sidepot: {why}",
)


def on_ray(plan: Plan, address: str, workers: int | None) -> Batches:
    # Bots get the real home folder back: see `_start`.
    home = {name: os.environ[name] for name in _HOMES if address == "local" and name in os.environ}
    with connected(address, workers) as ray:
        task = ray.remote(max_retries=ATTEMPTS - 1)(_play)
        shared = ray.put(plan)
        numbers = iter(range(plan.batches))
        under_way: deque[Any] = deque()
        try:
            for number in range(plan.batches):
                if number % 100 == 0:  # a cluster can grow
                    cores = max(1, int(ray.cluster_resources().get("CPU", 1)))
                room = max(0, (workers or AHEAD * cores) - len(under_way))
                under_way += [task.remote(shared, each, home) for each in islice(numbers, room)]
                yield _result(ray, under_way[0], plan, number)
                under_way.popleft()
        finally:
            for reference in under_way:
                ray.cancel(reference, force=True)


@contextmanager
def connected(address: str, workers: int | None = None) -> Iterator[Any]:
    """The `ray` module, connected. A connection that the caller has made is used as it is."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield sys.modules["ray"]
        return
    is_local = address == "local"
    settings = _NO_REPORTS.copy()
    if is_local or (address != "auto" and _reach(address)):
        settings |= _LOOPBACK
    if is_local:
        settings["RAY_AUTH_TOKEN"] = os.getenv("RAY_AUTH_TOKEN") or secrets.token_hex(32)
        settings["RAY_worker_niceness"] = "0"  # or on a busy machine they would hardly run
    with _environment(settings), TemporaryDirectory() as folder:
        import ray

        try:
            try:
                if is_local:
                    _start(ray, workers, folder)
                else:
                    ray.init(address, **_QUIET)
            except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
                raise WorkerError(_UNUSABLE(address=address, why=_last_line(error))) from None
            yield ray
        finally:
            ray.shutdown()


def _start(ray: Any, workers: int | None, home: str) -> None:
    """Start a Ray that speaks to nothing beyond this machine's loopback."""
    # Even with reports off, Ray asks three clouds' metadata services where it is running, unless
    # it finds this file in the home folder. So its processes get a home of their own.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    # Ray reads `_LOOPBACK` as it is imported, which the caller may have done already.
    constants = ray._private.ray_constants
    before, constants.ENABLE_RAY_CLUSTER = constants.ENABLE_RAY_CLUSTER, False
    try:
        with _environment(dict.fromkeys(_HOMES, home) | {"PYTHONUSERBASE": site.getuserbase()}):
            ray.init(
                "local",
                num_cpus=workers,
                include_dashboard=False,
                _node_ip_address="127.0.0.1",
                **_QUIET,
            )
    finally:
        constants.ENABLE_RAY_CLUSTER = before


def _reach(address: str) -> bool:
    """Whether the address is this machine's loopback. Ray would try a dead one for minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise WordedSetupError(_BAD_ADDRESS(address=address[:80]))
    try:
        with socket.create_connection((host, port), _PATIENCE) as connection:
            return ip_address(connection.getpeername()[0]).is_loopback
    except (OSError, UnicodeError) as error:
        raise WorkerError(_SILENT(address=address, why=cause_of(error))) from None


@contextmanager
def _environment(settings: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings.keys() - before.keys():
            os.environ.pop(name, None)
        os.environ.update(before)


def _play(plan: Plan, number: int, home: Mapping[str, str]) -> Batch | SidepotError:
    os.environ.update(home)
    return play_batch(plan, number)


def _result(ray: Any, reference: Any, plan: Plan, number: int) -> Batch | SidepotError:
    try:
        result: Batch | SidepotError = ray.get(reference)
    except ray.exceptions.WorkerCrashedError:
        return keeps_dying(plan, number)
    except ray.exceptions.RayError as error:
        return WorkerError(_FAILED(why=_last_line(error)))
    return result


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]
