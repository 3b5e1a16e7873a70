"""`strong` in the arena: against `regular` in each kind of game, and against blind bots."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from sidepot import FixedLimit, Hand, NoLimit, PotLimit
from sidepot.arena import play_match
from sidepot.bots import StrongBot

GAMES = (
    (NoLimit, 2, 100, 40_000),
    (NoLimit, 6, 100, 120_000),
    (PotLimit, 2, 100, 60_000),
    (PotLimit, 6, 100, 120_000),
    (FixedLimit, 2, 100, 8_000),
    (FixedLimit, 6, 100, 60_000),
    (NoLimit, 2, 20, 16_000),
    (NoLimit, 6, 20, 60_000),
    (NoLimit, 9, 100, 90_000),
)
"""The structure, seats, big blinds and hands."""
BLIND_FILE = Path(__file__).with_name("blind_bots.py")
BLIND_BOTS = {
    f"{BLIND_FILE}:ThreeBet": 18_000,
    **{f"{BLIND_FILE}:{name}": 3000 for name in ("Barrel", "Small", "Overbet", "FlopOnly")},
    **dict.fromkeys(("caller", "raiser", "shover", "random"), 1200),
}
"""With the hands that each plays."""


def rate(won: Sequence[float], places: int = 0) -> str:
    """From the big blinds won in each hand."""
    won = list(map(float, won))
    margin = 196 * stdev(won) / len(won) ** 0.5
    return f"{100 * fmean(won):+.{places}f} ± {margin:.{places}f} bb/100 in {len(won):,} hands"


def first_bots_rate(bots: list[str], kind: type, seats: int, depth: int, hands: int) -> str:
    match = play_match(bots, kind(50, 100), seats=seats, stacks=100 * depth, hands=hands, seed=1)
    first = match.standings[0]
    game = f"{kind.name}, {seats} seats, {depth} bb"
    margin = first.interval[1] - first.bb_per_100
    names = " v. ".join(name.rpartition(":")[2] for name in bots)
    won = f"{first.bb_per_100:+7.0f} ± {margin:.0f} bb/100"
    return f"{names:20}{game:30}{won} in {match.hands:,} hands"


def thinking(seats: int) -> str:
    rng, decisions, start = Random(1), 0, time.process_time()
    bot = StrongBot(rng)
    for _ in range(1000):
        hand = Hand(NoLimit(50, 100), [10_000] * seats, rng=rng)
        while not hand.is_over:
            hand.act(bot.act(hand.view(hand.to_act)))
            decisions += 1
    each = 1000 * (time.process_time() - start) / decisions
    return f"{seats} strong at a table: {each:.1f} ms a decision, of {decisions:,}  reach 5 ms"


def measure() -> Iterator[str]:
    yield from map(thinking, (2, 6))
    for game in GAMES:
        yield first_bots_rate(["strong", "regular"], *game)
    for seats in (2, 6):
        for name, hands in BLIND_BOTS.items():
            yield first_bots_rate([name, "strong"], NoLimit, seats, 100, hands)
