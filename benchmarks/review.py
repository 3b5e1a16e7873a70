"""The review: its speed, its invariants, and whether it ranks players by skill."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.matches import rate
from benchmarks.review_checks import faults_of, list_faults, random_hand
from benchmarks.review_players import Played, at_pluribuss_table, by_bot, by_solution, sampled
from sidepot.history import Record
from sidepot.spread import spread
from sidepot.study import find, review
from sidepot.study.reviews.totals import Totals

RIVER_HANDS, RANKED_HANDS, SOLVED_HANDS, CHECKED_HANDS = 40, 2000, 20, 500


def speed(folder: Path) -> Iterator[str]:
    seconds = []
    for found in islice(find(folder, street="river"), RIVER_HANDS + 1):
        start = time.process_time()
        review(found.audit.record).as_dict()
        seconds.append(time.process_time() - start)
    yield (
        f"A hand that reaches the river: median {median(seconds[1:]):.2f} CPU s, and at most "
        f"{max(seconds[1:]):.1f}, of {RIVER_HANDS}  reach 15 s  aim 5 s"
    )
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "sidepot", "review", folder, "--json", "--workers", "2"]
        start = time.perf_counter()
        done = subprocess.run(command, env=os.environ | {"SIDEPOT_HOME": home}, capture_output=True)
        minutes, count = (time.perf_counter() - start) / 60, done.stdout.count(b"\n")
    yield f"{count:,} GGPoker hands on two cores: {minutes:.1f} min  reach 8 min  aim 3 min"


def _checked(task: Record | int) -> tuple[dict[str, Any], list[str]]:
    """Of a record, or of the random hand with this seed."""
    hand, prizes = (task, ()) if isinstance(task, Record) else random_hand(Random(task))
    found = review(hand, prizes=prizes)
    return found.as_dict(), [fault for each in found.decisions for fault in faults_of(each, prizes)]


def invariants(name: str, tasks: Iterable[Record | int], workers: int | None = None) -> str:
    totals, faults = Totals(top=1000), []
    for found, more in spread(_checked, tasks, workers):
        totals.add(found)
        faults += more
    kinds = Counter(fault.partition(":")[0] for fault in [*faults, *list_faults(totals)])
    return (
        f"{totals.all.decisions:,} {name} decisions, and {totals.not_judged} not judged: "
        f"{kinds.total()} break an invariant {dict(kinds) or ''}"
    )


def _loss(played: Played) -> float:
    return review(played.hand, played.seat).loss_bb


def lost_by(hands: Sequence[Played]) -> str:
    drawn = list(sampled(hands))
    losses = spread(_loss, [played for played, _ in drawn])
    lost = [loss / chance for loss, (_, chance) in zip(losses, drawn, strict=True)]
    return f"{rate(lost + [0] * (len(hands) - len(lost)), 1)}, of which {len(lost)} were reviewed"


def ranking(pluribus: Path, hands: int = RANKED_HANDS) -> Iterator[str]:
    players = {"regular": by_bot("regular", hands)}
    players["Pluribus"], players["its rivals"] = at_pluribuss_table(pluribus, hands)
    for name, played in players.items():
        yield f"The mistakes of {name} cost {lost_by(list(played))}"


def heads_up(each_flop: int = SOLVED_HANDS) -> Iterator[str]:
    hands = list(by_solution(each_flop))
    for name, other in ("a full solution", 1), ("the careless player", 0):
        lost = spread(_loss, [Played(hand, seat ^ other) for hand, seat in hands])
        yield f"Heads-up, the mistakes of {name} cost {rate(list(lost), 1)} that saw a flop"


def measure() -> Iterator[str]:
    yield invariants("random", range(CHECKED_HANDS))
    yield from heads_up()
    if not (histories := os.environ.get("SIDEPOT_HISTORIES")):
        yield "review: real hands are skipped, as SIDEPOT_HISTORIES is not set"
        return
    real = Path(histories, "ggpoker", "layorx")
    records = (each.audit.record for each in find(real, street="flop"))
    yield invariants("real", islice(records, CHECKED_HANDS))
    yield from speed(real)
    yield from ranking(Path(histories, "phh", "pluribus"))
