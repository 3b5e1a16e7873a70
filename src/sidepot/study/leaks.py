"""Leaks: rates that differ from the reference's by more than chance allows."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from sidepot.game.tallies import STATS, Count, Tally
from sidepot.history.seats import POSITIONS, Seat
from sidepot.language.phrase import Fact, Percent, Phrase
from sidepot.study.filters import Filters, Subset, read_filters
from sidepot.study.reference import Place, reference
from sidepot.words.positions import position_word

FALSE_ALARMS: Final = 0.05
"""The most often that a player who plays just as the reference does is told of any leak."""
LEAST_CHANCES: Final = 20
LEAST_STACK: Final = 40
"""In big blinds. A shorter stack calls for other play than the reference's."""
COMPARABLE: Final = {"game": "plain", "stack": f"{LEAST_STACK}+"}
"""The filters that leave the hands which are set beside the reference's."""
COMPARED: Final = read_filters(COMPARABLE).conditions
_SEATING: Final = ("game", "time", "players", "position", "stack_bb")
"""The fields of a `Seat` that are settled before the cards are dealt."""
# A showdown is won by the cards, and the other rates are the player's own choices.
_JUDGED: Final = tuple(stat for stat in STATS if stat != "won_at_showdown")

HABITS: Final = {
    "vpip": Phrase("Enters the pot"),
    "pfr": Phrase("Raises before the flop"),
    "three_bet": Phrase("3-bets", context="what a player does"),
    "went_to_showdown": Phrase("Goes to showdown"),
    "won_at_showdown": Phrase("Wins at showdown"),
    "open_raise": Phrase("Opens with a raise"),
    "limp": Phrase("Limps"),
    "steal": Phrase("Steals the blinds"),
    "fold_to_steal": Phrase("Folds to a steal"),
    "fold_to_three_bet": Phrase("Folds to a 3-bet"),
    "four_bet": Phrase("4-bets"),
    "continuation_bet": Phrase("Makes a continuation bet"),
    "fold_to_continuation_bet": Phrase("Folds to a continuation bet"),
    "check_raise": Phrase("Check-raises"),
}
_LEAK: Final = Phrase(
    "{habit} {how}{where}: {rate} of {n} {n:chance|chances}, where {bot} has {usual}."
)


def skewing_filters(filters: Filters) -> list[str]:
    """The names of those that choose hands by their cards, their play or their result.

    Such hands have other rates than all hands, and the reference has only those of all.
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
    """One of a player's rates beside the reference's in the same seats."""

    stat: str
    position: str | None
    """None for all of them together."""
    own: Count
    usual: float
    p_value: float
    is_leak: bool = False

    @property
    def excess(self) -> float:
        """How many more times the player did it than the reference would have."""
        return self.own.times - self.usual * self.own.chances

    @property
    def filters(self) -> dict[str, str]:
        """They find the hands in which the player went the way that is too common."""
        wanted = {"did" if self.excess > 0 else "missed": self.stat, "position": self.position}
        return {name: text for name, text in wanted.items() if text} | COMPARABLE

    @property
    def sentence(self) -> Fact:
        is_more = self.excess > 0
        return _LEAK(
            habit=HABITS[self.stat],
            how=Phrase("too often") if is_more else Phrase("too seldom"),
            where=Phrase(" from {at}")(at=position_word(self.position)) if self.position else "",
            rate=Percent(self.own.rate or 0, 0),
            n=self.own.chances,
            bot=reference().bot,
            usual=Percent(self.usual, 0),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "stat": self.stat,
            "position": self.position,
            "times": self.own.times,
            "chances": self.own.chances,
            "rate": round(self.own.rate or 0, 4),
            "reference": round(self.usual, 4),
            "p_value": float(f"{self.p_value:.3g}"),
        }


class Habits:
    """One player's hands that can be set beside the reference's."""

    def __init__(self, tallies: Mapping[Place, Tally] | None = None) -> None:
        self._tallies: dict[Place, Tally] = defaultdict(Tally, tallies or {})

    def add(self, seat: Seat) -> None:
        if all(each.test(getattr(seat, each.field)) for each in COMPARED):
            self._tallies[seat.players, seat.position].add(seat.flags, seat.bets, seat.calls)

    @property
    def hands(self) -> int:
        return sum(tally.hands for tally in self._tallies.values())

    def comparisons(self) -> list[Comparison]:
        """Each rate with enough chances, in all and by position. The surest leak is first."""
        tested = []
        for stat in _JUDGED:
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
            ranked[place] = each._replace(is_leak=True)
        return ranked

    def leaks(self) -> list[Comparison]:
        """The one that touches the most decisions first."""
        found = [each for each in self.comparisons() if each.is_leak]
        return sorted(found, key=lambda each: -abs(each.excess))


def _compared(stat: str, position: str | None, counts: Mapping[Place, Count]) -> Comparison | None:
    times = chances = 0
    expected = spread = 0.0
    for place, own in counts.items():
        theirs = reference().count_in(place, stat)
        times, chances = times + own.times, chances + own.chances
        expected += own.chances * theirs.times / theirs.chances
        spread += own.chances**2 / theirs.chances
    if chances < LEAST_CHANCES:
        return None
    # The reference is a sample too. Weighted to this player's seats, it is worth so many chances.
    worth = chances**2 / spread
    usual = expected / chances
    p_value = _p_value(times, chances, usual * worth, worth)
    return Comparison(stat, position, Count(times, chances), usual, p_value)


def _p_value(times: float, chances: float, other_times: float, other_chances: float) -> float:
    """That two samples differ so much with one rate behind both: a G-test, corrected as Yates's."""
    pooled = (times + other_times) / (chances + other_chances)
    excess = max(0, abs(times - pooled * chances) - 0.5)
    if not excess:
        return 1
    excess = math.copysign(excess, times - pooled * chances)
    cells = [
        (size * share + side * sign * excess, size * share)
        for size, side in ((chances, 1), (other_chances, -1))
        for share, sign in ((pooled, 1), (1 - pooled, -1))
    ]
    g = 2 * sum(seen * math.log(seen / due) for seen, due in cells if seen > 0)
    return math.erfc(math.sqrt(max(0, g) / 2))
