"""How many hands each way of measuring needs for the same interval, and what each costs."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Figure, rates
from sidepot.arena import play_match

EXAMPLES = Path(__file__).parents[1] / "examples"
LEARNER = f"{EXAMPLES / 'learner.py'}:Learner"

match = partial(play_match, seed=1)


def dealing() -> Iterator[str]:
    for bot, field, seats in [
        ("caller", "regular", 6),
        ("random", "regular", 6),
        ("regular", "caller", 6),
        ("regular", "regular", 6),
        ("caller", "regular", 2),
    ]:
        terms = {"bots": [bot, field], "seats": seats, "hands": 7200}
        plain, duplicate = (
            match(dealing=how, **terms).standings[0].margin for how in ("plain", "duplicate")
        )
        yield (
            f"{bot} against {seats - 1} {field}: duplicates need {(duplicate / plain) ** 2:.2f} of "
            f"plain dealing's hands; the default is {match(**terms).dealing}"
        )


def aivat() -> Iterator[str]:
    for rival in ("regular", "random"):
        terms = {"bots": ["strong", rival], "hands": 4800}
        usual, less = (match(aivat=asked, **terms).standings[0] for asked in (False, True))
        part = (less.margin / usual.margin) ** 2
        yield (
            f"strong against {rival}: {usual.bb_per_100:+.1f} ± {usual.margin:.1f}, with AIVAT "
            f"{less.bb_per_100:+.1f} ± {less.margin:.1f}: {part:.2f} of the hands  "
            f"reach 0.33 {'met' if part <= 1 / 3 else 'MISSED'}"
        )


def learning() -> Iterator[str]:
    for field, game_hands in [("nit", 10), ("nit", 100), ("nit", 500), ("regular", 500)]:
        done = match([LEARNER, "regular"], against=[field], hands=10_000, game_hands=game_hands)
        gain = done.difference
        apart = sum(each.margin**2 for each in done.standings[:2]) ** 0.5
        yield (
            f"the learner less regular, against {field} in games of {game_hands}: "
            f"{gain.bb_per_100:+.1f} ± {gain.margin:.1f}; unpaired ± {apart:.1f}"
        )


def speed() -> Iterator[Figure]:
    def work(bot: str, **terms: object):
        return lambda: match([bot, "regular"], hands=2400, workers=1, **terms).hands

    works = {"with a time limit": work("regular", time_limit=10)}
    if shutil.which("node"):
        works["a program"] = work(f"run:node '{EXAMPLES / 'pairs.mjs'}'")
    usual, *others = rates(work("regular"), *works.values(), rounds=2)
    for name, rate in zip(works, others, strict=True):
        yield Figure(f"Arena hands, {name}", rate, "in process", usual)


def measure() -> Iterator[object]:
    for part in (dealing, aivat, learning, speed):
        yield from part()
