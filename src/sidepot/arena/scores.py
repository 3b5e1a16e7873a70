"""Sums of results, and the rates and intervals that follow from them."""

from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Final, Literal

from sidepot.game.tallies import Tally

_NORMAL: Final = NormalDist().inv_cdf(0.975)
_FEW_DEGREES: Final = (12.7062, 4.3027, 3.1824, 2.7764)


@dataclass(slots=True)
class Samples:
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def __iadd__(self, other: "Samples") -> "Samples":
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        return self

    @property
    def variance(self) -> float:
        return max(0, (self.squares - self.total**2 / self.count) / (self.count - 1))


@dataclass(slots=True)
class Score:
    """One bot's sums, in chips."""

    sets: Samples = field(default_factory=Samples)
    """A sample for each duplicate set, with all-ins paid by equity."""
    hands: Samples = field(default_factory=Samples)
    """A sample for each hand, as the cards fell."""
    tally: Tally = field(default_factory=Tally)
    faults: int = 0

    def __iadd__(self, other: "Score") -> "Score":
        self.sets += other.sets
        self.hands += other.hands
        self.tally += other.tally
        self.faults += other.faults
        return self


@dataclass(frozen=True, slots=True)
class Standing:
    """How one bot did. Rates are in big blinds for 100 hands in one seat."""

    name: str
    seats: int
    bb_per_100: float
    margin: float | None
    """Half the width of the 95% interval; None after a single set."""
    raw_bb_per_100: float
    """With all-ins paid as the cards fell."""
    variance_saved: float | None
    """The part of the variance of as many independent, unadjusted hands that is gone."""
    vpip: float | None
    pfr: float | None
    aggression: float | None
    faults: int
    """Decisions at which it threw or acted illegally, and was checked or folded."""

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.margin is None:
            return None
        return self.bb_per_100 - self.margin, self.bb_per_100 + self.margin


def standing_of(name: str, seats: int, score: Score, big_blind: int) -> Standing:
    sets, hands, tally = score.sets, score.hands, score.tally
    units = hands.count * seats * big_blind
    margin = saved = None
    if sets.count > 1:
        spread = sets.variance * sets.count  # the variance of the total
        margin = 100 * student_t(sets.count - 1) * sqrt(spread) / units
        saved = 1 - spread / (hands.variance * hands.count) if hands.variance else None
    rates = 100 * sets.total / units, margin, 100 * hands.total / units
    return Standing(
        name, seats, *rates, saved, tally.vpip, tally.pfr, tally.aggression, score.faults
    )


def student_t(degrees: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's expansion, to within 0.001."""
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    z = _NORMAL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / degrees**power for power, term in enumerate(terms))


@dataclass(frozen=True, slots=True)
class Fault:
    """A bot threw or acted illegally."""

    bot: str
    hand_number: int
    """In the match, from 1."""
    seat: int
    kind: Literal["exception", "illegal"]
    message: str
    traceback: str
    phh: str
    """The hand up to that decision."""
    save: str
    """The same for `Hand.from_json`, whose `view(seat)` is what the bot was given."""


@dataclass(frozen=True, slots=True)
class Match:
    """A match, or as much of it as has been played. All of it follows from the seed."""

    hands: int
    sets: int
    seats: int
    seed: int
    standings: tuple[Standing, ...]
    """In the order in which the bots were named."""
    first_faults: tuple[Fault, ...]
    """The first of each bot that had any."""
