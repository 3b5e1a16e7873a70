"""The review: its speed, its invariants, and whether it ranks players by skill."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.matches import rate
from benchmarks.review_checks import faults_of, list_faults, random_hand
from sidepot import Hand, NoLimit
from sidepot.bots import make_bot
from sidepot.history import Record
from sidepot.spread import spread
from sidepot.study import find, review
from sidepot.study.reviews.many import Job, job_of, review_job
from sidepot.study.reviews.totals import Totals
from sidepot.words.voice import Voice

RIVER_HANDS, RANKED_HANDS, CHECKED_HANDS = 40, 2000, 500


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


def played_by(name: str, hands: int) -> Iterator[Job]:
    """Against five `strong`, so that each meets the same field."""
    rng = Random(1)
    bot, field = make_bot(name, rng), make_bot("strong", rng)
    for number in range(hands):
        hand, seat = Hand(NoLimit(50, 100), [10_000] * 6, rng=rng), number % 6
        while not hand.is_over:
            hand.act((bot if hand.to_act == seat else field).act(hand.view(hand.to_act)))
        yield job_of(hand, [seat], Voice())


def ranking(pluribus: Path, hands: int = RANKED_HANDS) -> Iterator[str]:
    real = list(find(pluribus, player="Pluribus"))
    sample = Random(1).sample(real, hands)
    players = {"random": played_by("random", hands // 10), "regular": played_by("regular", hands)}
    players["Pluribus"] = (job_of(each.audit.hand, each.seats, Voice()) for each in sample)
    for name, jobs in players.items():
        lost = [each["loss_bb"] for each in spread(review_job, jobs)]
        yield f"The mistakes of {name} cost {rate(lost, 1)}"


def measure() -> Iterator[str]:
    yield invariants("random", range(CHECKED_HANDS))
    if not (histories := os.environ.get("SIDEPOT_HISTORIES")):
        yield "review: real hands are skipped, as SIDEPOT_HISTORIES is not set"
        return
    real = Path(histories, "ggpoker", "layorx")
    records = (each.audit.record for each in find(real, street="flop"))
    yield invariants("real", islice(records, CHECKED_HANDS))
    yield from speed(real)
    yield from ranking(Path(histories, "phh", "pluribus"))
