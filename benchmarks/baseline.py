"""This checkout against another, whose `src` folder `SIDEPOT_BASELINE` names.

Each piece of work runs in a process of its own, the two checkouts in turns, and the best counts.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.timing import Figure

RATE = "from benchmarks import hands, timing; print(*timing.rates({}, rounds=2))"
RATES = {
    "Hand from a Python loop": "hands.sidepot",
    "Copying a hand and acting": "hands.searches()[0]",
    "simulate, one thread": "lambda: hands.compiled(1)",
}
FIRST_USE = "import time; from sidepot import NoLimit; {}; print(time.process_time())"
FIRST_USES = {
    "equity": "from sidepot.odds import equity; equity(['AhKh', 'QsQd'])",
    "simulate": "from sidepot.compiled import simulate; "
    "simulate(NoLimit(1, 2), [200] * 6, hands=9)",
    "VectorEnv": "from sidepot.rl import VectorEnv; env = VectorEnv(4); env.reset(); "
    "env.step(env.random_actions())",
}


def printed(script: str, source: str, **settings: str) -> float:
    environment = os.environ | {"PYTHONPATH": source} | settings
    return float(subprocess.check_output([sys.executable, "-c", script], env=environment))


def without_cache(script: str, source: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        return printed(script, source, NUMBA_CACHE_DIR=empty)


def measure() -> Iterator[Figure | str]:
    if not (baseline := os.environ.get("SIDEPOT_BASELINE")):
        yield "baseline: skipped, as SIDEPOT_BASELINE is not set"
        return
    for name, work in RATES.items():
        found = [printed(RATE.format(work), source) for source in ("", baseline) * 3]
        yield Figure(name, max(found[::2]), "baseline", max(found[1::2]))
    for name, work in FIRST_USES.items():
        found = [without_cache(FIRST_USE.format(work), source) for source in ("", baseline) * 2]
        ours, theirs = min(found[::2]), min(found[1::2])
        yield (
            f"First use of {name}: {ours:.1f} CPU s, baseline {theirs:.1f}: "
            f"{1 - ours / theirs:.0%} less"
        )
