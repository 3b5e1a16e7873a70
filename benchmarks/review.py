"""The review: how long it takes, and whether it ranks players by skill."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.matches import rate
from sidepot import Hand, NoLimit
from sidepot.bots import make_bot
from sidepot.spread import spread
from sidepot.study import find, review
from sidepot.study.reviews.many import Job, job_of, review_job
from sidepot.words.voice import Voice

RIVER_HANDS, RANKED_HANDS = 40, 500


def speed(folder: Path) -> Iterator[str]:
    seconds = []
    for found in islice(find(folder, street="river"), RIVER_HANDS + 1):
        start = time.process_time()
        review(found.audit.record).as_dict()
        seconds.append(time.process_time() - start)
    yield (
        f"A hand that reaches the river: median {median(seconds[1:]):.2f} CPU s, and at most "
        f"{max(seconds[1:]):.1f}, of {RIVER_HANDS}  reach 5 s  aim 1 s"
    )
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "sidepot", "review", folder, "--json", "--workers", "2"]
        start = time.perf_counter()
        done = subprocess.run(command, env=os.environ | {"SIDEPOT_HOME": home}, capture_output=True)
        minutes, count = (time.perf_counter() - start) / 60, done.stdout.count(b"\n")
    yield f"{count:,} GGPoker hands on two cores: {minutes:.1f} min  reach 20 min  aim 3 min"


def played_by(name: str) -> Iterator[Job]:
    """Against five `strong`, so that each meets the same field."""
    rng = Random(1)
    bot, field = make_bot(name, rng), make_bot("strong", rng)
    for number in range(RANKED_HANDS):
        hand, seat = Hand(NoLimit(50, 100), [10_000] * 6, rng=rng), number % 6
        while not hand.is_over:
            hand.act((bot if hand.to_act == seat else field).act(hand.view(hand.to_act)))
        yield job_of(hand, [seat], Voice())


def ranking(pluribus: Path) -> Iterator[str]:
    real = list(find(pluribus, player="Pluribus"))
    sample = Random(1).sample(real, RANKED_HANDS)
    players = {name: played_by(name) for name in ("random", "regular")}
    players["Pluribus"] = (job_of(each.audit.hand, each.seats, Voice()) for each in sample)
    for name, jobs in players.items():
        lost = [each["loss_bb"] for each in spread(review_job, jobs)]
        yield f"The mistakes of {name} cost {rate(lost, 1)}"


def measure() -> Iterator[str]:
    if not (histories := os.environ.get("SIDEPOT_HISTORIES")):
        yield "review: skipped, as SIDEPOT_HISTORIES is not set"
        return
    yield from speed(Path(histories, "ggpoker", "layorx"))
    yield from ranking(Path(histories, "phh", "pluribus"))
