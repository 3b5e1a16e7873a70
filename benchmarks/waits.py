"""What a user waits for: small jobs as whole commands, and the first advice after an install."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

HAND = Path(__file__).parents[1] / "tests" / "study" / "data" / "advice" / "three-way-set.phh"
COMMANDS = (
    "--help",
    "showdown --board Kd8c5s3h2d 8s8d KsQh KcJh --paid 20,50,100",
    "icm --stacks 50,30,20 --prizes 70,30",
    "equity AhKh QsQd",
    "equity AhKh random",
    "equity AhKh QQ+,AKs --board 2c7dJh",
    "check HAND",
    "replay HAND",
    "stats HAND",
    "play --watch --hands 1",
    "push-fold --stacks 12,8,20 --prizes 65,35",
    "preflop",
    "solve 22-TT,A2s+,KQ 88+,AJ+,KQs --board Ks9d4c7h --pot 60 --stacks 170",
    "review HAND --player Me",
)
ADVICE = """
import time
from sidepot.study import judge
from sidepot.teaching.warming import decisions_to_warm
for view in decisions_to_warm():
    start = time.perf_counter()
    judge(view)
    print(f"{time.perf_counter() - start:.1f}", end=" ")
"""


def run(*arguments: str, **environment: str) -> tuple[float, str]:
    """With a new data folder, so that no review is kept."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        output = subprocess.check_output(
            [sys.executable, *arguments],
            env=os.environ | environment | {"SIDEPOT_HOME": home},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        return time.perf_counter() - start, output


def measure() -> Iterator[str]:
    yield f"{min(run('-c', '')[0] for _ in range(3)):6.2f} s  Python itself"
    for command in COMMANDS:
        words = [str(HAND) if word == "HAND" else word for word in command.split()]
        _, *seconds = (run("-m", "sidepot", *words)[0] for _ in range(4))  # the first may compile
        yield f"{median(seconds):6.2f} s  sidepot {command}"
    yield "Seconds for advice first in, against a raise, on a heads-up flop and on a three-way one:"
    with tempfile.TemporaryDirectory() as cache:
        for name in "with nothing compiled", "once it is compiled":
            yield f"  {run('-c', ADVICE, NUMBA_CACHE_DIR=cache, OPENBLAS_NUM_THREADS='1')[1]}{name}"
