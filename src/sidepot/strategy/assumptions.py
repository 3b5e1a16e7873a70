"""What advice assumes, beyond what a seat can see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from sidepot.base.checks import check_kind, whole
from sidepot.errors import SetupError
from sidepot.game.legal import Street
from sidepot.language.phrase import Phrase
from sidepot.odds.icm import check_prizes, check_stacks
from sidepot.odds.ranges import Range
from sidepot.rules.state import MAX_SEATS

MAX_EFFORT: Final = 8


class Rival(StrEnum):
    """How the other players differ from the ranges that are read for them."""

    USUAL = "usual"
    BLUFFS_LESS = "bluffs_less"
    """The last bettor has half as many bluffs for each value bet, and fewer as the pot grows."""
    BLUFFS_MORE = "bluffs_more"
    """Twice as many."""
    WIDER = "wider"
    TIGHTER = "tighter"


@dataclass(frozen=True, init=False)
class GivenRange:
    """What a seat holds at every decision from a street on, whatever the betting says."""

    seat: int
    hands: str
    since: Street

    def __init__(self, seat: int, hands: Range | str, since: Street = Street.PREFLOP) -> None:
        check_kind(since, Street, "a range is given from a Street on")
        seat = whole(seat, "a range's seat", 0, MAX_SEATS - 1)
        vars(self).update(seat=seat, hands=str(Range(hands)), since=since)


@dataclass(frozen=True, init=False)
class Assumptions:
    """The rake is not here: it is that of the hand's rules.

    Args:
        prizes: Those left in a tournament. Values are then worth by ICM.
        other_stacks: The chips at its other tables.
        rival: The kind of player to play against.
        ranges: Ranges to take in place of those that are read.
        effort: From 1 to 8. More solves a finer game for longer.
    """

    prizes: tuple[float, ...]
    other_stacks: tuple[float, ...]
    rival: Rival
    ranges: tuple[GivenRange, ...]
    effort: int

    def __init__(
        self,
        prizes: Iterable[float] = (),
        other_stacks: Iterable[float] = (),
        rival: Rival = Rival.USUAL,
        ranges: Iterable[GivenRange] = (),
        effort: int = 1,
    ) -> None:
        for listed in prizes, other_stacks, ranges:
            if isinstance(listed, Mapping) or not isinstance(listed, Iterable):
                kind = type(listed).__name__
                raise SetupError(f"prizes, other stacks and ranges are lists, not {kind}")
        paid, others, given = tuple(prizes), tuple(other_stacks), tuple(ranges)
        if others and not paid:
            raise SetupError(Phrase("the stacks at other tables matter only if there are prizes"))
        check_kind(rival, Rival, "the rival must be a Rival")
        for each in given:
            check_kind(each, GivenRange, "a range must be a GivenRange")
        vars(self).update(
            prizes=tuple(check_prizes(paid)) if paid else (),
            other_stacks=tuple(filter(None, check_stacks(others))) if others else (),
            rival=rival,
            ranges=tuple(sorted(given, key=lambda each: each.since)),
            effort=whole(effort, "the effort", 1, MAX_EFFORT),
        )
