"""Reading and replaying the 10,000 Pluribus hands, as whole processes."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Figure, process, rates

POKERKIT = """
import pathlib, sys
from pokerkit import HandHistory
for file in pathlib.Path(sys.argv[1]).glob("*.phhs"):
    with file.open("rb") as source:
        for history in HandHistory.load_all(source):
            for state in history:
                pass
"""


def measure() -> Iterator[Figure | str]:
    if not (histories := os.environ.get("SIDEPOT_HISTORIES")):
        yield "check: skipped, as SIDEPOT_HISTORIES is not set"
        return
    folder = str(Path(histories, "phh", "pluribus"))
    ours, both, peer = rates(
        process(sys.executable, "-m", "sidepot", "check", folder, "--workers", "1", items=10_000),
        process(sys.executable, "-m", "sidepot", "check", folder, items=10_000),
        process(sys.executable, "-c", POKERKIT, folder, items=10_000),
        seconds=2,
        rounds=2,
    )
    yield Figure("check, the Pluribus hands", ours, "PokerKit", peer, 10, 20)
    yield Figure("the same on all cores", both, "PokerKit", peer)
