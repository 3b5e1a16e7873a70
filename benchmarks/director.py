"""What a tournament of many tables costs as its field grows, by CPU time."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median

from sidepot import Director, NoLimit, Tournament
from sidepot.bots import RandomBot

LEVELS = Tournament.rising(NoLimit(10, 20, big_blind_ante=20))
TERMS = Tournament(LEVELS, stack=1000, hands_per_level=5)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def entered(players: int, seed: int) -> Director:
    director = Director(TERMS, seats=9, rng=Random(seed))
    for number in range(players):
        director.join(f"Player {number}")
    return director


def whole_tournament(players: int, seed: int) -> tuple[float, float]:
    """Its seconds, and those of each hand."""
    start, hands = time.process_time(), 0
    director, bot = entered(players, seed), RandomBot(Random(seed))
    while not director.is_over:
        for table in director.deal():
            hands += 1
            while table.in_play:
                table.act(bot.act(table.view(table.to_act)))
    spent = time.process_time() - start
    return spent, spent / hands


def measure() -> Iterator[str]:
    for players in 200, 2000, 5000:
        runs = [whole_tournament(players, seed) for seed in range(3)]
        whole, hand = map(median, zip(*runs, strict=True))
        director = entered(players, 0)
        director.deal()
        saved, apart = (
            median(seconds(partial(director.to_json, tables=tables)) for _ in range(3))
            for tables in (True, False)
        )
        yield (
            f"{players:,} players: a tournament {whole:.2f} s, a hand {1000 * hand:.2f} ms, "
            f"to_json() {1000 * saved:.0f} ms, to_json(tables=False) {1000 * apart:.1f} ms"
        )
