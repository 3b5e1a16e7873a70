"""A judgement, which assumes ranges, and how a cost becomes a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Final

from sidepot.game.action import Action
from sidepot.odds.ranges import Range

if TYPE_CHECKING:
    from sidepot.odds.tables import Array

MIXED: Final = 0.1
"""An action that is taken this often is a part of the strategy."""
_MISTAKE: Final = 0.5, 0.1, 4
_BLUNDER: Final = 4, 0.3, 15
"""The least cost of each is a part of the pot after a call, held between two sums in big blinds."""


class Basis(StrEnum):
    """What a judgement rests on."""

    SOLVED = "solved"
    PREFLOP = "preflop"
    PUSH_FOLD = "push_fold"
    ESTIMATE = "estimate"


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    """A part of a mixed strategy, or within the judgement's error of the best."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that the player could do."""

    action: Action
    frequency: float
    """How often the strategy takes it with the player's cards."""
    value_bb: float
    """What it expects to win from here on. A fold is worth 0."""
    folds: float | None = None
    """Of a bet or raise after the flop: how often everyone folds to it."""


@dataclass(frozen=True, slots=True)
class Judgement:
    """What the options are worth against the ranges that it assumes."""

    basis: Basis
    options: tuple[Option, ...]
    played: Action | None
    """None where the decision is still to be made."""
    equity: float | None
    """Against the ranges. None before anyone has entered the pot."""
    error_bb: float
    """A smaller cost than this is not counted."""
    by_prizes: bool
    """Values are then worth by ICM, in average big blinds."""
    _pot_bb: float = field(repr=False)
    _weights: Mapping[int, "Array"] = field(repr=False, compare=False)

    @property
    def ranges(self) -> dict[int, Range]:
        """By seat: what each player who has entered the pot is taken to hold."""
        return {seat: Range.from_weights(each.tolist()) for seat, each in self._weights.items()}

    @property
    def seats(self) -> tuple[int, ...]:
        """Those that have a range."""
        return tuple(self._weights)

    @property
    def best(self) -> Option:
        """The strategy's usual action, unless another is worth clearly more."""
        sound = [option for option in self.options if self._shortfall(option) <= self.error_bb]
        return max(sound, key=lambda option: (option.frequency, option.value_bb))

    @property
    def chosen(self) -> Option | None:
        return next((option for option in self.options if option.action == self.played), None)

    @property
    def loss_bb(self) -> float | None:
        return self.loss_of(self.chosen) if self.chosen else None

    @property
    def verdict(self) -> Verdict | None:
        return self.verdict_of(self.chosen) if self.chosen else None

    def loss_of(self, option: Option) -> float:
        """Against `best`. It is 0 within the error, and for any part of a mixed strategy."""
        loss = self.best.value_bb - option.value_bb
        return 0.0 if option.frequency >= MIXED or loss <= self.error_bb else loss

    def verdict_of(self, option: Option) -> Verdict:
        if not (loss := self.loss_of(option)):
            return Verdict.BEST if option == self.best else Verdict.GOOD
        for verdict, (least, part, most) in (
            (Verdict.BLUNDER, _BLUNDER),
            (Verdict.MISTAKE, _MISTAKE),
        ):
            if loss >= max(least, min(part * self._pot_bb, most)):
                return verdict
        return Verdict.INACCURACY

    def _shortfall(self, option: Option) -> float:
        return max(other.value_bb for other in self.options) - option.value_bb
