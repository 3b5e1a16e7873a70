"""What tournament chips are worth in prizes, by the Independent Chip Model.

This is Malmuth and Harville's form: of those not yet placed, each takes the best place left with a
chance in proportion to the stack. Exact values are plain Python. Only sampling loads NumPy.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from math import comb
from numbers import Real
from typing import Any, Final

from sidepot.base.checks import quoted, whole
from sidepot.errors import SetupError
from sidepot.language.phrase import Fact, Phrase
from sidepot.system.parallel import check_seed

MAX_PLAYERS: Final = 10_000
MAX_AMOUNT: Final = 10**18
MAX_SAMPLES: Final = 10**8
_MAX_STEPS: Final = 16 * 2**16
"""Enough for any 16 players, and for more where few places are paid."""
_DEFAULT_DRAWS: Final = 2 * 10**7
"""Players times samples: about a second's work."""
_DRAWS_AT_ONCE: Final = 2**18


@dataclass(frozen=True, slots=True)
class IcmValues:
    """Each player's expected prize, in the prizes' units."""

    equities: tuple[float, ...]
    errors: tuple[float, ...]
    """Standard errors, which are 0 when the values are exact."""
    exact: bool = True
    samples: int = 0
    seed: int | None = None


def icm_values(
    stacks: Iterable[float],
    prizes: Iterable[float],
    *,
    samples: int | None = None,
    seed: int | None = None,
) -> IcmValues:
    """What each stack is worth. `prizes` are those still to be won, the winner's first.

    Players with no chips share the last places. Prizes beyond the number of players are ignored.
    The values are exact where that is quick, which it always is for 16 players. Otherwise, or if
    a number of `samples` is given, they are sampled.
    """
    chips, paid = check_stacks(stacks), check_prizes(prizes)
    if samples is None and steps_to_count(sum(map(bool, chips)), paid, _MAX_STEPS) <= _MAX_STEPS:
        return IcmValues(exact_values(chips, paid), (0.0,) * len(chips))
    samples = min(10**6, _DEFAULT_DRAWS // len(chips)) if samples is None else samples
    samples, seed = whole(samples, "samples", 100, MAX_SAMPLES), check_seed(seed)
    playing, places, rest = _split(chips, paid)
    values, errors = _sample(playing, places, samples, seed)
    return IcmValues(_merge(chips, values, rest), _merge(chips, errors, 0.0), False, samples, seed)


def exact_values(stacks: Sequence[float], prizes: Sequence[float]) -> tuple[float, ...]:
    """The exact values of `icm_values`, for arguments that are known to be good."""
    playing, places, rest = _split(stacks, prizes)
    return _merge(stacks, values_in_play(playing, places), rest)


def check_stacks(stacks: Iterable[float]) -> list[float]:
    chips = check_amounts(stacks, Phrase("the stacks"))
    if not any(chips):
        raise SetupError(Phrase("nobody has any chips"))
    return chips


def check_prizes(prizes: Iterable[float]) -> list[float]:
    paid = check_amounts(prizes, Phrase("the prizes"))
    for place, (better, worse) in enumerate(pairwise(paid), 2):
        if worse > better:
            rising = Phrase(
                "the prizes go from first place down, but place {place} pays more than {before}"
            )
            raise SetupError(rising(place=place, before=place - 1))
    if not paid[0]:
        raise SetupError(Phrase("there is no prize to win"))
    return paid


def check_amounts(given: Iterable[float], what: Fact) -> list[float]:
    is_list = hasattr(given, "__iter__") and not isinstance(given, str | bytes | dict | set)
    amounts = list(islice(given, MAX_PLAYERS + 1)) if is_list else []
    if not 1 <= len(amounts) <= MAX_PLAYERS:
        count = Phrase("{what} must be a list of 1 to {most} numbers")
        raise SetupError(count(what=what, most=MAX_PLAYERS))
    for amount in amounts:
        is_number = isinstance(amount, Real) and not isinstance(amount, bool)
        if not is_number or not (amount == 0 or 1 / MAX_AMOUNT <= amount <= MAX_AMOUNT):
            size = Phrase("{what} must be numbers from 0 to 10^18, not {given}")
            raise SetupError(size(what=what, given=quoted(amount)))
    return [float(amount) for amount in amounts]


def _split(
    stacks: Sequence[float], prizes: Sequence[float]
) -> tuple[list[float], list[float], float]:
    """The stacks in play, a prize for each of their places, and the prize of an empty stack."""
    playing = [stack for stack in stacks if stack]
    places = [*prizes, *[0.0] * len(stacks)][: len(stacks)]
    last = places[len(playing) :]
    return playing, places[: len(playing)], sum(last) / len(last) if last else 0.0


def _merge(stacks: Sequence[float], values: Iterable[float], rest: float) -> tuple[float, ...]:
    found = iter(values)
    return tuple(next(found) if stack else rest for stack in stacks)


def steps_to_count(players: int, prizes: Sequence[float], most: int) -> int:
    """The work of exact values, counted no further than just past `most`."""
    least = prizes[players - 1] if players <= len(prizes) else 0
    steps = 0
    for placed in range(sum(prize > least for prize in prizes)):
        steps += comb(players, placed) * players
        if steps > most:
            break
    return steps


def values_in_play(stacks: Sequence[Any], prizes: Sequence[float]) -> list[Any]:
    """For stacks above 0, with a prize for each place. A stack may be an array of many cases.

    Place by place, it finds the chance of each set of players having taken the better places.
    """
    least = prizes[-1]  # every player wins at least this
    extras = [prize - least for prize in prizes if prize > least]
    values = [float(least)] * len(stacks)
    chances = {0: 1.0}
    for place, extra in enumerate(extras, 1):
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            left = [player for player in range(len(stacks)) if not placed >> player & 1]
            per_chip = chance / sum([stacks[player] for player in left])
            for player in left:
                next_up = per_chip * stacks[player]
                values[player] += next_up * extra
                if place < len(extras):
                    following[placed | 1 << player] += next_up
        chances = following
    return values


def _sample(
    stacks: Sequence[float], prizes: Sequence[float], samples: int, seed: int
) -> tuple[list[float], list[float]]:
    """Draw finishing orders, and score them in two unbiased ways. The steadier one is kept.

    One pays each player the prize drawn, which suits flat prizes. The other pays, for each place
    that the player was still waiting for, the prize times the chance of taking it.
    """
    import numpy as np

    rng = np.random.default_rng(seed)
    chips, extras = np.array(stacks), np.array(prizes) - prizes[-1]
    # Equal stacks are worth the same, so each is given their mean.
    by_size = np.argsort(chips, kind="stable")
    _, starts, equals = np.unique(chips[by_size], return_index=True, return_counts=True)
    chips = chips[by_size]
    sums, squares = np.zeros((2, 2, len(starts)))
    at_once = max(1, _DRAWS_AT_ONCE // len(chips))
    for done in range(0, samples, at_once):
        # Sorting exponential times, each divided by its stack, gives the model's order.
        times = rng.standard_exponential((min(at_once, samples - done), len(chips))) / chips
        order = np.argsort(times)
        placed = chips[order]
        left = np.cumsum(placed[:, ::-1], axis=1)[:, ::-1]
        for way, by_place in enumerate((extras, placed * np.cumsum(extras / left, axis=1))):
            np.put_along_axis(times, order, by_place, axis=1)
            scores = np.add.reduceat(times, starts, axis=1) / equals
            sums[way] += scores.sum(axis=0)
            squares[way] += (scores**2).sum(axis=0)
    means = sums / samples
    errors = np.sqrt(np.maximum(squares / samples - means**2, 0) / (samples - 1))
    way = int(errors.max(axis=1).argmin())
    found = np.empty((2, len(chips)))
    found[:, by_size] = np.repeat([means[way] + prizes[-1], errors[way]], equals, axis=1)
    return found[0].tolist(), found[1].tolist()
