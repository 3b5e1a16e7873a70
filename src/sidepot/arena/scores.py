"""Sums of results, and the rates and intervals that follow from them."""

from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Final, Literal

from sidepot.bots.asking import FaultKind
from sidepot.game.tallies import Tally
from sidepot.language.phrase import Fact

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

    @property
    def variance_of_total(self) -> float:
        return self.variance * self.count

    @property
    def margin(self) -> float | None:
        """Half the width of the total's 95% interval."""
        return student_t(self.count - 1) * sqrt(self.variance_of_total) if self.count > 1 else None


@dataclass(slots=True)
class Score:
    """One bot's sums, in chips."""

    sets: Samples = field(default_factory=Samples)
    """A sample for each set, less the luck of all-ins or all that AIVAT finds."""
    hands: Samples = field(default_factory=Samples)
    """A sample for each hand, as the cards fell."""
    adjusted_hands: Samples = field(default_factory=Samples)
    """A sample for each hand, less the same luck as `sets`."""
    tally: Tally = field(default_factory=Tally)
    faults: int = 0
    gives_probabilities: bool = False

    def __iadd__(self, other: "Score") -> "Score":
        self.sets += other.sets
        self.hands += other.hands
        self.adjusted_hands += other.adjusted_hands
        self.tally += other.tally
        self.faults += other.faults
        self.gives_probabilities |= other.gives_probabilities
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
    """How often it failed to answer, and was checked or folded."""

    @property
    def interval(self) -> tuple[float, float] | None:
        return _interval(self.bb_per_100, self.margin)


def standing_of(name: str, seats: int, score: Score, big_blind: int) -> Standing:
    sets, hands, tally = score.sets, score.hands, score.tally
    units = hands.count * seats * big_blind
    margin = saved = None
    if sets.margin is not None:
        margin = 100 * sets.margin / units
        saved = 1 - sets.variance_of_total / hands.variance_of_total if hands.variance else None
    rates = 100 * sets.total / units, margin, 100 * hands.total / units
    return Standing(
        name, seats, *rates, saved, tally.vpip, tally.pfr, tally.aggression, score.faults
    )


@dataclass(frozen=True, slots=True)
class Difference:
    """By how much the first bot of a comparison does better than the second."""

    bb_per_100: float
    margin: float | None

    @property
    def interval(self) -> tuple[float, float] | None:
        return _interval(self.bb_per_100, self.margin)


def difference_of(sets: Samples, hands: int, big_blind: int) -> Difference:
    scale = 100 / (hands * big_blind)
    return Difference(scale * sets.total, None if sets.margin is None else scale * sets.margin)


def _interval(middle: float, margin: float | None) -> tuple[float, float] | None:
    return None if margin is None else (middle - margin, middle + margin)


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
    """A bot gave no usable answer."""

    bot: str
    hand_number: int
    """In the match, from 1."""
    seat: int
    kind: FaultKind
    message: str
    traceback: str
    phh: str
    """The hand up to that decision."""
    save: str
    """The same for `Hand.from_json`, whose `view(seat)` is what the bot was given."""
    cause: Fact = field(repr=False, compare=False)
    """The message in any language."""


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
    dealing: Literal["duplicate", "plain"] = "duplicate"
    game_hands: int | None = None
    difference: Difference | None = None
    """Of a comparison, in which `hands` counts those of each of the two bots."""
    aivat: tuple[str, ...] | None = None
    """With AIVAT, the bots that gave it their probabilities."""
