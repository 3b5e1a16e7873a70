"""What a spot will take to solve, before any of it is allocated."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import psutil

from sidepot.language.phrase import Fact, Phrase
from sidepot.solver.errors import TooLargeError

_CONTAINER_LIMIT: Final = Path("/sys/fs/cgroup/memory.max")


@dataclass(frozen=True, slots=True)
class Estimate:
    memory: int
    """Bytes, for the strategies and the working space."""
    work: int
    """Hands times actions, over every decision and board. An iteration's time goes with it."""
    decisions: int
    """In the betting tree, which every board shares."""
    boards: int
    """After those that differ only by interchangeable suits are merged."""
    card_memory: int = 0
    """Bytes on the card, if one solves it. `memory` is then for reading the result."""
    quick_iterations: int = 0
    """So many of the first iterations take a rougher method, which is over three times as fast."""


def free_memory() -> int:
    """What the machine has free, or what is left under this process's or its container's limit."""
    process, free = psutil.Process(), [psutil.virtual_memory().available]
    if sys.platform == "linux":
        used, limit = process.memory_info(), process.rlimit(psutil.RLIMIT_AS)[0]
        if limit != psutil.RLIM_INFINITY:
            free.append(limit - used.vms)
        with suppress(OSError, ValueError):  # without a limit, it holds "max"
            free.append(int(_CONTAINER_LIMIT.read_text()) - used.rss)
    return max(int(min(free)), 0)


def check_memory(estimate: Estimate, limit: int | None) -> None:
    """Without a limit, what is free."""
    if limit is None:
        limit = free_memory()
    if estimate.memory > limit:
        large = Phrase(
            "this tree needs {needed} of memory, and there is {limit}. It has {decisions} "
            "{decisions:decision|decisions} on {boards} {boards:board|boards}. Cap the raises, "
            "offer fewer sizes (those of the river and of raises cost most), narrow the ranges, or "
            "start a street later"
        )
        sizes = {"needed": in_bytes(estimate.memory), "limit": in_bytes(limit)}
        raise TooLargeError(large(**sizes, decisions=estimate.decisions, boards=estimate.boards))


def check_card_memory(estimate: Estimate, room: int) -> None:
    if estimate.card_memory > room:
        large = Phrase(
            "this tree needs {needed} of the card's memory, and there is {limit}. Cap the raises, "
            "offer fewer sizes, narrow the ranges, or solve on the processor"
        )
        raise TooLargeError(large(needed=in_bytes(estimate.card_memory), limit=in_bytes(room)))


def check_free_memory(size: int) -> None:
    if size > (free := free_memory()):
        large = Phrase("this solution needs {needed} of memory, and there is {free}")
        raise TooLargeError(large(needed=in_bytes(size), free=in_bytes(free)))


def in_bytes(count: int) -> Fact:
    if count >= 10**9:
        return Phrase("{n:,.1f} GB")(n=count / 10**9)
    return Phrase("{n:.1f} MB")(n=count / 10**6)
