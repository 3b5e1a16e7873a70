"""The terms of a single-table tournament."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from typing import Final

from sidepot.checks import is_whole, quoted, whole
from sidepot.errors import SetupError
from sidepot.rules.chips import MAX_CHIPS, chips
from sidepot.rules.places import prizes_for
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import Structure

_GROWTH: Final = (1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 1000)


@dataclass(frozen=True)
class Tournament:
    """A freeze-out. Give either `hands_per_level` or `seconds_per_level`.

    Args:
        levels: The stakes of each level. The last one lasts to the end.
        stack: The chips that everyone starts with.
        buy_in: What each player puts into the prize pool.
        payouts: Each paid place's share of the pool, such as `(50, 30, 20)`. By default the winner
            takes all among up to three players, 65 and 35 among up to six, and else 50, 30 and 20.
    """

    levels: Sequence[Structure]
    _: KW_ONLY
    stack: int
    hands_per_level: int | None = None
    seconds_per_level: float | None = None
    buy_in: int = 100
    payouts: Sequence[int] = ()

    def __post_init__(self) -> None:
        levels, hands, seconds = self.levels, self.hands_per_level, self.seconds_per_level
        if not isinstance(levels, Sequence) or {isinstance(s, Structure) for s in levels} != {True}:
            raise SetupError("levels must list each level's stakes, as [NoLimit(10, 20), ...]")
        if (hands is None) == (seconds is None):
            raise SetupError("give either hands_per_level or seconds_per_level")
        if hands is not None and (not is_whole(hands) or hands < 1):
            raise SetupError(f"hands_per_level must be 1 or more, not {quoted(hands)}")
        if seconds is not None and not (is_time(seconds) and seconds >= 1):
            raise SetupError(f"seconds_per_level must be 1 or more, not {quoted(seconds)}")
        if not isinstance(self.payouts, Sequence):
            raise SetupError("payouts must list each paid place's share, as (50, 30, 20)")
        checked = {
            "levels": tuple(levels),
            "stack": chips(self.stack, "the starting stack", 1),
            "hands_per_level": hands and int(hands),
            "buy_in": chips(self.buy_in, "the buy-in"),
            "payouts": tuple(chips(weight, "each of payouts", 1) for weight in self.payouts),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @staticmethod
    def rising(first: Structure) -> tuple[Structure, ...]:
        """Up to twenty levels: the first one's stakes times 1, 2, 3, 4, 6, 8, 10, 15..."""
        if not isinstance(first, Structure):
            raise SetupError(f"give the first stakes, as NoLimit(10, 20), not {quoted(first)}")
        stakes = asdict(first)
        return tuple(
            type(first)(**{name: amount * times for name, amount in stakes.items()})
            for times in _GROWTH
            if max(stakes.values()) * times <= MAX_CHIPS
        )

    def _level_at(self, hands_played: int, seconds: float) -> int:
        """The index of the level that a hand is dealt at."""
        if self.seconds_per_level:
            passed = seconds // self.seconds_per_level
        else:
            passed = hands_played // (self.hands_per_level or 1)
        return int(min(passed, len(self.levels) - 1))

    def prizes(self, entrants: int) -> list[int]:
        """The prize of each place."""
        entrants = whole(entrants, "entrants", 1, MAX_SEATS)
        usual = (1,) if entrants <= 3 else (65, 35) if entrants <= 6 else (50, 30, 20)
        return prizes_for(self.buy_in * entrants, self.payouts or usual, entrants)


def is_time(seconds: object) -> bool:
    return isinstance(seconds, int | float) and abs(seconds) < 1e18 and math.isfinite(seconds)
