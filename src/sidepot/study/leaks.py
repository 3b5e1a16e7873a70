"""Leaks: rates that lie outside the band of sound play, ranked by what they cost."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

from sidepot.game.tallies import CHANCE, TAKEN, Count, Tally
from sidepot.history.seats import POSITIONS, Seat
from sidepot.language.phrase import Fact, Percent, Phrase, in_a_row
from sidepot.study.bands import JUDGED, LEAST_PLAYERS, LEAST_STACK, Band, Place, band_in
from sidepot.study.costs import Mistake
from sidepot.study.filters import Filters, Subset, read_filters
from sidepot.words.positions import position_word

FALSE_ALARMS: Final = 0.05
"""The most often that a player whose true rates are sound is told of any leak."""
MARGIN: Final = 0.02
"""A rate that lies no further than this outside its band does not matter."""
LEAST_CHANCES: Final = 20
COMPARABLE: Final = {"game": "plain", "players": f"{LEAST_PLAYERS}+", "stack": f"{LEAST_STACK}+"}
"""The filters that leave the hands for which bands are known."""
COMPARED: Final = read_filters(COMPARABLE).conditions
_SEATING: Final = ("game", "time", "players", "position", "stack_bb")
"""The fields of a `Seat` that are settled before the cards are dealt."""


class _Habit(NamedTuple):
    """What a statistic counts, in the terms of a review's decisions."""

    name: Phrase
    kinds: tuple[str, ...]
    moves: tuple[str, ...]
    """Those that take the chance."""
    street: str | None = None


_ENTERING: Final = "unopened", "limped", "facing_open", "facing_3bet", "facing_4bet"
_STAYING: Final = "call", "raise"
_HABITS: Final = {
    "vpip": _Habit(Phrase("Enters the pot"), _ENTERING, _STAYING),
    "pfr": _Habit(Phrase("Raises before the flop"), _ENTERING, ("raise",)),
    "three_bet": _Habit(
        Phrase("3-bets", context="what a player does"), ("facing_open",), ("raise",)
    ),
    "went_to_showdown": _Habit(
        Phrase("Goes to showdown"), ("facing_bet", "facing_raise"), _STAYING
    ),
    "open_raise": _Habit(Phrase("Opens with a raise"), ("unopened",), ("raise",)),
    "limp": _Habit(Phrase("Limps"), ("unopened",), ("call",)),
    "steal": _Habit(Phrase("Steals the blinds"), ("unopened",), ("raise",)),
    "fold_to_steal": _Habit(Phrase("Folds to a steal"), ("facing_open",), ("fold",)),
    "fold_to_three_bet": _Habit(Phrase("Folds to a 3-bet"), ("facing_3bet",), ("fold",)),
    "four_bet": _Habit(Phrase("4-bets"), ("facing_3bet",), ("raise",)),
    "continuation_bet": _Habit(
        Phrase("Makes a continuation bet"), ("continuation",), ("bet",), "flop"
    ),
    "fold_to_continuation_bet": _Habit(
        Phrase("Folds to a continuation bet"), ("facing_bet",), ("fold",), "flop"
    ),
    "check_raise": _Habit(Phrase("Check-raises"), ("facing_bet",), ("raise",)),
}
_LEAK: Final = Phrase(
    "{habit} {how}{where}: {rate} of {n} {n:chance|chances}, where sound play has {sound}."
)


class SeatMistake(NamedTuple):
    """A mistake, with the `position` and `flags` of the seat that made it."""

    position: int
    flags: int
    mistake: Mistake


def skewing_filters(filters: Filters) -> list[str]:
    """The names of those that choose hands by their cards, their play or their result.

    Such hands have other rates than all hands, and the bands are those of all.
    """
    names = [
        name
        for name, text in filters.texts
        if any(each.field not in _SEATING for each in read_filters({name: text}).conditions)
    ]
    is_ranked = filters.limit and filters.order and filters.order.field not in _SEATING
    return [*names, "sort", "limit"] if is_ranked else names


def is_skewing(subset: Subset) -> bool:
    return subset.condition.field not in _SEATING


class Comparison(NamedTuple):
    """One of a player's rates beside the band of sound play in the same seats."""

    stat: str
    position: str | None
    """None for all of them together."""
    own: Count
    band: Band
    is_leak: bool = False
    loss_bb: float = 0
    """What the reviews found lost by going the way that is too common."""

    @property
    def rate(self) -> float:
        return self.own.rate or 0

    @property
    def nearest(self) -> float:
        """The sound rate that is closest to the player's."""
        return min(max(self.rate, self.band.low), self.band.high)

    @property
    def is_more(self) -> bool:
        return self.rate > self.nearest

    @property
    def p_value(self) -> float:
        """Of so far a rate, if the true one is at the margin: a G-test, corrected as Yates's."""
        times, chances = self.own
        edge = self.nearest + (MARGIN if self.is_more else -MARGIN)
        excess = abs(self.rate - self.nearest) * chances - MARGIN * chances - 0.5
        if excess <= 0:
            return 1
        times_seen = times - (0.5 if self.is_more else -0.5)
        cells = (times_seen, edge * chances), (chances - times_seen, (1 - edge) * chances)
        half_g = sum(seen * math.log(seen / due) for seen, due in cells)
        return math.erfc(math.sqrt(max(0, half_g)))

    @property
    def filters(self) -> dict[str, str]:
        """They find the hands in which the player went the way that is too common."""
        wanted = {"did" if self.is_more else "missed": self.stat, "position": self.position}
        return {name: text for name, text in wanted.items() if text} | COMPARABLE

    def is_shown_by(self, made: SeatMistake) -> bool:
        habit, mistake = _HABITS[self.stat], made.mistake
        return (
            self.position in (None, POSITIONS[made.position])
            and bool(made.flags & CHANCE[self.stat] and mistake.move)
            and bool(made.flags & TAKEN[self.stat]) == self.is_more == (mistake.move in habit.moves)
            and mistake.kind in habit.kinds
            and habit.street in (None, mistake.street)
        )

    @property
    def sound(self) -> Fact:
        """The band in words."""
        low, high = (Percent(each, 0) for each in self.band)
        if self.band.low:
            return Phrase("{low} to {high}", context="a band of rates")(low=low, high=high)
        return Phrase("up to {high}")(high=Percent(max(self.band.high, 0.01), 0))

    @property
    def sentence(self) -> Fact:
        told = _LEAK(
            habit=_HABITS[self.stat].name,
            how=Phrase("too often") if self.is_more else Phrase("too seldom"),
            where=Phrase(" from {at}")(at=position_word(self.position)) if self.position else "",
            rate=Percent(self.rate, 0),
            n=self.own.chances,
            sound=self.sound,
        )
        cost = Phrase("By the reviews it cost {loss:,.1f} bb.")(loss=float(self.loss_bb))
        return in_a_row([told, cost]) if round(self.loss_bb, 1) else told

    def to_json(self) -> dict[str, Any]:
        return {
            "stat": self.stat,
            "position": self.position,
            "times": self.own.times,
            "chances": self.own.chances,
            "rate": round(self.rate, 4),
            "band": [round(each, 4) for each in self.band],
            "reference": round(self.nearest, 4),
            "p_value": float(f"{self.p_value:.3g}"),
            "loss_bb": round(self.loss_bb, 3),
        }


class Habits:
    """One player's hands for which bands are known, and the mistakes in them."""

    def __init__(
        self, tallies: Mapping[Place, Tally] | None = None, mistakes: Iterable[SeatMistake] = ()
    ) -> None:
        self._tallies: dict[Place, Tally] = defaultdict(Tally, tallies or {})
        self._mistakes = list(mistakes)

    def add(self, seat: Seat, mistakes: Iterable[Mistake] = ()) -> None:
        if all(each.test(getattr(seat, each.field)) for each in COMPARED):
            self._tallies[seat.players, seat.position].add(seat.flags, seat.bets, seat.calls)
            self._mistakes += (SeatMistake(seat.position, seat.flags, each) for each in mistakes)

    @property
    def hands(self) -> int:
        return sum(tally.hands for tally in self._tallies.values())

    def comparisons(self) -> list[Comparison]:
        """Each rate with enough chances, in all and by position. The surest leak is first."""
        tested = []
        for stat in JUDGED:
            counts = {place: tally.count(stat) for place, tally in self._tallies.items()}
            counts = {place: count for place, count in counts.items() if count.chances}
            positions = sorted({position for _, position in counts})
            tested.append(_compared(stat, None, counts))
            for position in positions if len(positions) > 1 else ():
                there = {place: count for place, count in counts.items() if place[1] == position}
                tested.append(_compared(stat, POSITIONS[position], there))
        ranked = sorted(filter(None, tested), key=lambda each: each.p_value)
        # Holm's rule: among many rates, some will stray far by chance.
        for place, each in enumerate(ranked):
            if each.p_value > FALSE_ALARMS / (len(ranked) - place):
                break
            lost = sum(made.mistake.loss_bb for made in self._mistakes if each.is_shown_by(made))
            ranked[place] = each._replace(is_leak=True, loss_bb=lost)
        return ranked

    def leaks(self) -> list[Comparison]:
        """The costliest first, and then the one that touches the most decisions."""
        return sorted(
            (each for each in self.comparisons() if each.is_leak),
            key=lambda each: (-each.loss_bb, -abs(each.rate - each.nearest) * each.own.chances),
        )


def _compared(stat: str, position: str | None, counts: Mapping[Place, Count]) -> Comparison | None:
    """Each seat's band counts by the chances that the player had there."""
    own = Count(sum(c.times for c in counts.values()), sum(c.chances for c in counts.values()))
    if own.chances < LEAST_CHANCES:
        return None
    low = high = 0.0
    for place, count in counts.items():
        band, part = band_in(place, stat), count.chances / own.chances
        low, high = low + part * band.low, high + part * band.high
    return Comparison(stat, position, own, Band(low, high))
