"""A judgement, which assumes ranges, and how a cost becomes a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from typing import TYPE_CHECKING, Final, NamedTuple

from sidepot.game.action import Action
from sidepot.language.phrase import Fact
from sidepot.odds.ranges import Range
from sidepot.strategy import Ground, Rival

if TYPE_CHECKING:
    from sidepot.odds.tables import Array

MIXED: Final = 0.1
"""An action that is taken this often is a part of the strategy."""
_LEAST_CHANGE: Final = 0.005
_BET_ERROR: Final = 0.06
"""Of the highest value. A bet's rests on the reply to its size, which no kind of rival changes."""
_FLAT_CALL_ERROR: Final = 1 / 3
"""Of a further raise's value, for a call of a re-raise before the flop. Sound players mix these."""
_FEWER_FOLDS: Final = 1 / 3
"""A missed bluff is charged only if it gains against a rival who folds this much less often."""
_BLUFF_SHARE: Final = 0.7
"""Of an even share. A hand with less equity bets as a bluff."""
_CALL_ERROR, _CALL_ERROR_IN_CROWD = 0.1, 0.5
"""Of its price: how far a finer solve raises the value of a call that is near a fold's."""
_LEAST_PART: Final = 0.1
"""Of the best value. A play that gives up less does not hang on a read."""


class Basis(StrEnum):
    """The solver that a judgement rests on."""

    SOLVED = "solved"
    PREFLOP = "preflop"


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    """Within the error of the highest value, against the usual rival or another."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_LEAST_COSTS: Final = {Verdict.BLUNDER: (4, 0.3, 15), Verdict.MISTAKE: (0.5, 0.1, 4)}
"""Each is a part of the pot after a call, held between two sums in big blinds."""


class Measure(StrEnum):
    """What tells one kind of rival from another."""

    BLUFFS = "bluffs"
    """The part of the last bettor's range that is bluffs."""
    WIDTH = "width"
    """The part of all hands that a rival plays this way, before the flop."""
    EQUITY = "equity"
    """The hand's equity against the rivals' ranges."""


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that the player could do."""

    action: Action
    frequency: float
    """How often the strategy takes it with the player's cards."""
    value_bb: float
    """What it expects to win from here on. A fold is worth 0."""
    folds: float | None = None
    """Of a bet or raise: how often everyone folds to it."""


class Read(NamedTuple):
    """The same decision against another kind of rival."""

    rival: Rival
    values: Mapping[Action, float]
    measure: Measure
    assumed: float | None
    """The measure in the judgement's own ranges."""
    actual: float | None
    """The measure with this kind of rival."""

    def shortfall(self, option: Option) -> float:
        return max(self.values.values()) - self.values[option.action]


class TurningPoint(NamedTuple):
    """Where, on the way to another kind of rival, `option` catches up with the best action."""

    read: Read
    option: Option
    at: float | None
    """In the read's measure. None if it comes only within the error, or that hardly moves."""


@dataclass(frozen=True, slots=True)
class Judgement:
    """What the options are worth against the ranges that it assumes."""

    ground: Ground
    options: tuple[Option, ...]
    played: Action | None
    """None where the decision is still to be made."""
    equity: float | None
    """Against the ranges. None before anyone has entered the pot."""
    error_bb: float
    """Values that are this near to the highest cannot be told from it."""
    by_prizes: bool
    """Values are then worth by ICM, in average big blinds."""
    is_last_call: bool
    """No betting can follow a call."""
    needed: float | None
    """The equity at which a call breaks even in chips, after the rake, if no more go in."""
    assumed: tuple[Fact, ...]
    _pot_bb: float = field(repr=False)
    _weights: Mapping[int, "Array"] = field(repr=False, compare=False)
    reads: tuple[Read, ...] = ()
    """The other reasonable rivals, where they were tried."""
    faces_reraise: bool = False
    """Before the flop."""
    price_bb: float = 0
    needed_by_prizes: float | None = None
    """As `needed`, but by ICM. It is known only for a last call against one rival."""

    @property
    def basis(self) -> Basis:
        return Basis.PREFLOP if self.ground is Ground.PREFLOP else Basis.SOLVED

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
        """The likeliest of the actions that are within the error, and no worse than a fold."""
        # Where a check is free no fold is listed, but giving up is still worth 0.
        fold = next((each.value_bb for each in self.options if each.action.kind == "fold"), 0)
        floor = max(self._highest - self.error_bb, fold)
        sound = [option for option in self.options if option.value_bb >= floor]
        return max(sound, key=lambda option: (option.frequency, option.value_bb))

    @property
    def call(self) -> Option:
        """The check or call. A raise that nobody can answer stands in its place."""
        return next(option for option in self.options if option.action.kind != "fold")

    @property
    def chosen(self) -> Option | None:
        return next((option for option in self.options if option.action == self.played), None)

    @property
    def loss_bb(self) -> float | None:
        return self.loss_of(self.chosen) if self.chosen else None

    @property
    def verdict(self) -> Verdict | None:
        return self.verdict_of(self.chosen) if self.chosen else None

    @property
    def hangs_on_read(self) -> bool:
        """Whether the play is costly against the assumed ranges, but not against some rival."""
        chosen = self.chosen
        if chosen is None or self.loss_of(chosen):
            return False
        # Just beyond the error any change of the ranges excuses it, which tells of no read.
        least = self.error_of(chosen) + _LEAST_COSTS[Verdict.MISTAKE][0]
        return self.assumed_loss_of(chosen) >= max(least, _LEAST_PART * self.best.value_bb)

    def error_of(self, option: Option) -> float:
        """How far below the highest value it may be, and cost nothing."""
        if option.action.amount:
            return max(self.error_bb, _BET_ERROR * self._highest)
        if self.is_flat_call(option):
            return max(self.error_bb, _FLAT_CALL_ERROR * self._highest)
        error = self.error_bb + (self._highest - max(map(self._if_called_more, self.options)))
        if option.value_bb < 0 and (self.faces_reraise or self.ground is not Ground.PREFLOP):
            # The strategy's error goes by the pot, and would excuse any cheap call in a large one.
            part = _CALL_ERROR if len(self.seats) <= 2 else _CALL_ERROR_IN_CROWD
            return min(error, self._highest + part * self.price_bb)
        return error

    def _if_called_more(self, option: Option) -> float:
        """Its value, but a bluff's is against a rival who folds less often."""
        is_weak = self.equity is not None and self.equity * len(self.seats) < _BLUFF_SHARE
        if not (is_weak and option.folds):
            return option.value_bb
        # The pot that a fold gives up, less what the bluff is worth when it is called.
        swing = (self._pot_bb - self.price_bb - option.value_bb) / max(1 - option.folds, 0.01)
        return option.value_bb - _FEWER_FOLDS * option.folds * max(swing, 0)

    def is_flat_call(self, option: Option) -> bool:
        """Whether it calls a re-raise before the flop, where raising again is worth more."""
        is_call = self.faces_reraise and option.action.kind == "check_or_call"
        return is_call and 0 < option.value_bb < self._highest

    def assumed_loss_of(self, option: Option) -> float:
        """Against `best`, on the judgement's own ranges. It is 0 within the error."""
        is_near = self._highest - option.value_bb <= self.error_of(option)
        return 0.0 if is_near else self.best.value_bb - option.value_bb

    def loss_of(self, option: Option) -> float:
        """The least that it loses against any reasonable rival."""
        others = [self._least_shortfall(option, read) for read in self.reads]
        if any(shortfall <= self.error_of(option) for shortfall in others):
            return 0.0
        return min([self.assumed_loss_of(option), *others])

    def verdict_of(self, option: Option) -> Verdict:
        if not (loss := self.loss_of(option)):
            return Verdict.BEST if option == self.best else Verdict.GOOD
        return verdict_of_loss(loss, self._pot_bb)

    def least_cost(self, verdict: Verdict) -> float:
        """Of a mistake or a blunder in this pot."""
        return _least_cost(verdict, self._pot_bb)

    @property
    def turning_point(self) -> TurningPoint | None:
        """For a rival who excuses the play, or else for one against whom `best` loses."""
        best, chosen = self.best, self.chosen
        if chosen and self.loss_of(chosen):
            return None
        if chosen and self.assumed_loss_of(chosen):
            error = self.error_of(chosen)
            excusing = [read for read in self.reads if read.shortfall(chosen) <= error] or [
                read for read in self.reads if self._least_shortfall(chosen, read) <= error
            ]
            turns = [(read, chosen) for read in excusing]
        else:
            turns = [
                (read, other)
                for read in self.reads
                for other in [max(self.options, key=lambda option: read.values[option.action])]
                if other.action.kind != best.action.kind
                and read.shortfall(best) > self.error_of(best)
            ]
        if chosen and self.assumed_loss_of(chosen) and not self.hangs_on_read:
            return TurningPoint(*turns[0], None)  # too little is at stake for a figure
        points = [_turning_point(read, best, option) for read, option in turns]
        # Bluffs are the plainest read that a player can have.
        return min(
            points,
            key=lambda each: (each.at is None, each.read.measure is not Measure.BLUFFS),
            default=None,
        )

    def _least_shortfall(self, option: Option, read: Read) -> float:
        """Against that rival, or any on the way to him: a call may be right only in between."""
        leads = [
            (each.value_bb - option.value_bb, read.values[each.action] - read.values[option.action])
            for each in self.options
        ]
        # Values change evenly on the way, so the least lies where two of them cross, or at its end.
        crossings = [
            (a - b) / (a - b - (end_a - end_b))
            for (a, end_a), (b, end_b) in combinations(leads, 2)
            if (a - b) * (end_a - end_b) < 0
        ]
        return min(max(a + (end - a) * part for a, end in leads) for part in (1, *crossings))

    @property
    def _highest(self) -> float:
        return max(option.value_bb for option in self.options)


def verdict_of_loss(loss_bb: float, pot_bb: float) -> Verdict:
    """Of a sure loss. The pot is as it would be after a call."""
    reached = (verdict for verdict in _LEAST_COSTS if loss_bb >= _least_cost(verdict, pot_bb))
    return next(reached, Verdict.INACCURACY)


def _least_cost(verdict: Verdict, pot_bb: float) -> float:
    least, part, most = _LEAST_COSTS[verdict]
    return max(least, min(part * pot_bb, most))


def _turning_point(read: Read, best: Option, option: Option) -> TurningPoint:
    """Values are taken to change evenly from one rival to the other."""
    behind = max(best.value_bb - option.value_bb, 0)
    ahead = read.values[option.action] - read.values[best.action]
    start, end = read.assumed, read.actual
    if ahead <= 0 or start is None or end is None or abs(end - start) < _LEAST_CHANGE:
        return TurningPoint(read, option, None)
    if read.measure is Measure.EQUITY and (best.action.amount or option.action.amount):
        return TurningPoint(read, option, None)  # a bet turns on folds too, and not on equity alone
    return TurningPoint(read, option, start + (end - start) * behind / (behind + ahead))
