"""How each seat played a hand, counted from its events. docs/study.md defines each statistic."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from sidepot.game import events
from sidepot.game.legal import Street

STATS: Final = (
    "vpip",
    "pfr",
    "three_bet",
    "went_to_showdown",
    "won_at_showdown",
    "open_raise",
    "limp",
    "steal",
    "fold_to_steal",
    "fold_to_three_bet",
    "four_bet",
    "continuation_bet",
    "fold_to_continuation_bet",
    "check_raise",
)
"""In one hand a player has a chance of each or not, and takes it or not. The order is stored."""
CHANCE: Final = {stat: 1 << 2 * place for place, stat in enumerate(STATS)}
TAKEN: Final = {stat: chance << 1 for stat, chance in CHANCE.items()}
"""With `CHANCE`, the bits of a seat's `flags`."""
SHOWDOWN: Final = Street.RIVER + 1
"""Counts as the street after the river."""

(
    _VPIP,
    _PFR,
    _THREE_BET,
    _WENT_TO_SHOWDOWN,
    _WON_AT_SHOWDOWN,
    _OPEN_RAISE,
    _LIMP,
    _STEAL,
    _FOLD_TO_STEAL,
    _FOLD_TO_THREE_BET,
    _FOUR_BET,
    _CONTINUATION_BET,
    _FOLD_TO_CONTINUATION_BET,
    _CHECK_RAISE,
) = CHANCE.values()
# The chances that each move takes.
_TAKES: Final[dict[type, int]] = {
    events.Folded: _FOLD_TO_STEAL | _FOLD_TO_THREE_BET | _FOLD_TO_CONTINUATION_BET,
    events.Checked: 0,
    events.Called: _VPIP | _LIMP,
    events.Raised: (
        _VPIP | _PFR | _THREE_BET | _OPEN_RAISE | _STEAL | _FOUR_BET | _CONTINUATION_BET
    )
    | _CHECK_RAISE,
}


class Count(NamedTuple):
    times: int
    chances: int

    @property
    def rate(self) -> float | None:
        """From 0 to 1. None where there was no chance."""
        return self.times / self.chances if self.chances else None


@dataclass(slots=True)
class Tally:
    """One player's counts, over one hand or, with `+=`, over many."""

    hands_by_flags: dict[int, int] = field(default_factory=dict)
    bets: int = 0
    """Bets and raises after the flop."""
    calls: int = 0
    """Calls after the flop."""

    def add(self, flags: int, bets: int, calls: int, hands: int = 1) -> None:
        self.hands_by_flags[flags] = self.hands_by_flags.get(flags, 0) + hands
        self.bets += bets
        self.calls += calls

    def __iadd__(self, other: "Tally") -> "Tally":
        for flags, hands in other.hands_by_flags.items():
            self.hands_by_flags[flags] = self.hands_by_flags.get(flags, 0) + hands
        self.bets += other.bets
        self.calls += other.calls
        return self

    def count(self, stat: str) -> Count:
        """Of one of `STATS`."""
        chance, taken = CHANCE[stat], TAKEN[stat]
        times = chances = 0
        for flags, hands in self.hands_by_flags.items():
            if flags & chance:
                chances += hands
                times += hands if flags & taken else 0
        return Count(times, chances)

    @property
    def hands(self) -> int:
        return sum(self.hands_by_flags.values())

    @property
    def vpip(self) -> float | None:
        return self.count("vpip").rate

    @property
    def pfr(self) -> float | None:
        return self.count("pfr").rate

    @property
    def three_bet(self) -> float | None:
        return self.count("three_bet").rate

    @property
    def aggression(self) -> float | None:
        """Bets and raises for each call, after the flop."""
        return self.bets / self.calls if self.calls else None

    @property
    def went_to_showdown(self) -> float | None:
        return self.count("went_to_showdown").rate

    @property
    def won_at_showdown(self) -> float | None:
        return self.count("won_at_showdown").rate


class Play(NamedTuple):
    """How a hand was played. The lists are by seat."""

    flags: list[int]
    bets: list[int]
    calls: list[int]
    streets: list[int]
    """The last that the seat was in the hand for, or `SHOWDOWN`."""
    raises: int
    """Before the flop."""


def tally_hand(happened: Iterable[events.Event], seats: int) -> list[Tally]:
    """By seat, the counts of one hand. A spectator's events are enough."""
    play = play_of(happened, seats)
    by_seat = zip(play.flags, play.bets, play.calls, strict=True)
    return [Tally({flags: 1}, bets, calls) for flags, bets, calls in by_seat]


def play_of(happened: Iterable[events.Event], seats: int) -> Play:
    flags, bets, calls, streets = [0] * seats, [0] * seats, [0] * seats, [0] * seats
    live, checked = set(range(seats)), set[int]()
    preflop, street, street_bets = _Preflop(seats), 0, 0
    is_continuation = False
    for event in happened:
        kind = type(event)
        if (takes := _TAKES.get(kind)) is not None:
            seat: int = event.seat  # type: ignore[union-attr]
            if not street:
                chances = preflop.chances_at(seat, kind)
            else:
                chances = _CHECK_RAISE if seat in checked else 0
                if is_continuation:
                    chances |= _FOLD_TO_CONTINUATION_BET
                elif street == Street.FLOP and not street_bets and seat == preflop.last_raiser:
                    chances |= _CONTINUATION_BET
                if kind is events.Raised:
                    bets[seat] += 1
                    street_bets += 1
                    is_continuation = bool(chances & _CONTINUATION_BET)
                calls[seat] += kind is events.Called
                # Only the first answer after a check can be a check-raise.
                (checked.add if kind is events.Checked else checked.discard)(seat)
            flags[seat] |= chances | (chances & takes) << 1
            if kind is events.Folded:
                live.discard(seat)
        elif type(event) is events.Posted:
            preflop.post(event)
        elif type(event) is events.BoardDealt and event.street > street:
            street, street_bets, is_continuation = int(event.street), 0, False
            checked.clear()
            for seat in live:
                flags[seat] |= _WENT_TO_SHOWDOWN
                streets[seat] = street
        elif type(event) is events.Awarded and street and len(live) > 1:
            flags[event.seat] |= _WON_AT_SHOWDOWN << 1
            for seat in live:
                flags[seat] |= _WENT_TO_SHOWDOWN << 1 | _WON_AT_SHOWDOWN
                streets[seat] = SHOWDOWN
    return Play(flags, bets, calls, streets, preflop.raises)


class _Preflop:
    """Follows the betting before the flop, to say which chances each decision offers."""

    __slots__ = "blinds", "is_steal", "is_unopened", "last_raiser", "opener", "raises", "stealers"

    def __init__(self, seats: int) -> None:
        self.stealers = {seats - 2, seats - 1}
        self.blinds: set[int] = set()
        self.is_unopened, self.is_steal = True, False
        self.raises, self.opener, self.last_raiser = 0, -1, -1

    def post(self, posted: events.Posted) -> None:
        if posted.kind == "small_blind":
            self.blinds.add(posted.seat)
            self.stealers.add(posted.seat)
        elif posted.kind == "big_blind":
            self.blinds.add(posted.seat)
            self.stealers.discard(posted.seat)
        elif posted.kind == "straddle":
            self.is_unopened = False

    def chances_at(self, seat: int, move: type) -> int:
        """Before this move, which is then followed."""
        chances = _VPIP | _PFR
        if self.is_unopened:
            chances |= _OPEN_RAISE | _LIMP | (_STEAL if seat in self.stealers else 0)
        elif self.raises == 1:
            chances |= _THREE_BET | (_FOLD_TO_STEAL if self.is_steal and seat in self.blinds else 0)
        elif self.raises == 2:
            chances |= _FOUR_BET | (_FOLD_TO_THREE_BET if seat == self.opener else 0)
        if move is not events.Folded:
            self.is_unopened = False
            self.is_steal = move is events.Raised and bool(chances & _STEAL)
        if move is events.Raised:
            self.opener = self.opener if self.raises else seat
            self.raises += 1
            self.last_raiser = seat
        return chances
