"""Tables before the flop, drawn at random from all that we deal."""

from math import exp, log
from random import Random
from typing import Final

from sidepot.rules.house import house_rules
from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.preflop.spot import PreflopSpot

BLIND: Final = 100
_SHOVES_BELOW: Final = 40  # big blinds


def draw_table(rng: Random, seats: int, *, rake: bool) -> PreflopSpot:
    kind = rng.choices((NoLimit, PotLimit, FixedLimit), (76, 12, 12))[0]
    ante, big_ante = rng.choices(
        ((0, 0), (rng.randint(5, 25), 0), (0, BLIND), (rng.randint(25, 100), 0)), (66, 16, 15, 3)
    )[0]
    small = rng.choices((BLIND // 2, rng.randint(0, BLIND)), (9, 1))[0]
    least, most = rng.choices(((100, 100), (8, 200), (2, 500)), (3, 4, 3))[0]
    depth, spread = exp(rng.uniform(log(least), log(most))), rng.choice((0, 0, 0.3, 0.9))
    stacks = [
        round(BLIND * min(500, max(1, depth * rng.lognormvariate(0, spread)))) for _ in range(seats)
    ]
    rules = house_rules("online" if seats == 2 else "tda")
    if rake:
        rules = rules.replace(rake_percent=rng.randint(3, 7), rake_cap=rng.randint(30, 500))
    return PreflopSpot(
        kind(small, BLIND, ante=ante, big_blind_ante=big_ante),
        stacks,
        rules=rules,
        straddles=int(seats > 3 and depth > 10 and rng.random() < 0.08),
        sizes=_draw_sizes(rng, seats, kind is NoLimit, depth),
    )


def _draw_sizes(rng: Random, seats: int, may_shove: bool, depth: float) -> PreflopSizes:
    def drawn(usual: float, is_deep: bool) -> list[float | str] | None:
        if rng.random() < 0.4:
            return None
        part = round(usual * rng.lognormvariate(0, rng.choice((0.1, 0.2, 0.5))), 2)
        return [part, "all-in"] if may_shove and not is_deep else [part]

    is_deep = depth > _SHOVES_BELOW
    return PreflopSizes(
        opens=drawn(0.6, depth > _SHOVES_BELOW / 2),
        isolations=drawn(1.2, is_deep),
        three_bets=drawn(1.1, is_deep),
        squeezes=drawn(1.2, is_deep),
        four_bets=drawn(0.6, False),
        limps=True if seats < 5 and rng.random() < 0.3 else None,
    )
