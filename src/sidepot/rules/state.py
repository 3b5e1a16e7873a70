"""The flat state that the rules work on.

Seats count from the button's left. A set of seats is an integer with a bit for each. Wagers are
kept as totals for the whole hand, so nothing is swept between streets: a seat's bet on this
street is what it has `paid` above the `floor`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Final, cast

MAX_SEATS: Final = 10
MAX_RUNS: Final = 3
NOBODY: Final = -1

NO_LIMIT, POT_LIMIT, FIXED_LIMIT = range(3)
PREFLOP, FLOP, TURN, RIVER = range(4)

# What the hand needs next.
BETTING, CONSENT, DEALING, SHOWDOWN, PAYOUT = range(5)

# Why the seat to act may not raise.
TOO_FEW_CHIPS, CAPPED, NOT_REOPENED, UNDER_HALF_BET, NOBODY_TO_RAISE = range(1, 6)
# Why not to that amount.
BELOW_MINIMUM, ABOVE_STACK, ABOVE_POT, FIXED_SIZE = range(6, 10)


def _integers(length: int) -> list[int]:
    return field(default_factory=([0] * length).copy, metadata={"length": length})


@dataclass(slots=True)
class State:
    """One hand. It knows no cards: at the showdown it is told each hand's rank."""

    # The stakes.
    limit: int
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    small_bet: int  # the smallest bet before the turn
    big_bet: int  # and from the turn on

    # The house rules.
    open_fold: int
    call_posted_blind: int
    max_bets: int
    uncap_heads_up: int
    uncallable_raise: int
    trim_antes: int
    ante_first: int
    straddle_sets_raise: int
    all_in_face_up: int
    rake_rate: int  # in hundredths of a percent
    rake_cap: int
    no_flop_no_drop: int
    max_runs: int

    # The players.
    seats: int = 0
    dead_small_blind: int = 0
    chips: list[int] = _integers(MAX_SEATS)  # the starting stack, less dead money paid
    paid: list[int] = _integers(MAX_SEATS)  # put in so far, for others to match
    reserve: list[int] = _integers(MAX_SEATS)  # the part of a stack above the table's cap
    reverse_blinds: int = 0  # heads-up, the button is the big blind
    bomb_pot: int = 0  # what everyone posts instead of the blinds and the pre-flop round
    boards: int = 1  # dealt side by side
    cap: int = 0  # the most that a seat may put in; 0 when there is none
    given_pot: int = 0  # what lies in the pot before anyone posts
    shortest_stack: int = 0  # the least of `chips`
    live: int = 0  # not folded
    active: int = 0  # live and not all-in

    # The chips in the middle.
    pot: int = 0  # all of them, bets included
    dead: int = 0  # the part that nobody has to match
    missing_blinds: int = 0  # what short or dead blinds did not post

    # The betting round.
    phase: int = BETTING
    street: int = PREFLOP
    last_to_speak: int = 0  # if nobody raises: the last blind, and after the flop the button
    floor: int = 0  # the price when the street began
    price: int = 0  # the total that a seat must have paid to stay in
    full_raise: int = 0  # the size of a full bet or raise
    next_raise: int = 0  # the total that the smallest full raise reaches
    reopening: int = 0  # how much more a seat must face to raise after acting
    bets_left: int = 0  # before the cap; negative when there is none
    waiting: int = 0  # who still has a decision to make
    acted: int = 0  # who had spoken on this street by the last raise
    aggressor: int = NOBODY

    # What the seat to act may do. Raises are totals for this street, or 0 when barred.
    to_act: int = NOBODY
    call: int = 0
    can_fold: int = 0
    min_raise_to: int = 0
    max_raise_to: int = 0
    raise_bar: int = 0  # why, when they are barred

    # After the betting.
    betting_over: int = 0
    last_street_bet: int = PREFLOP
    uncalled: int = 0
    uncalled_seat: int = NOBODY
    runs: int = 1
    run: int = 0
    shown: int = 0
    mucked: int = 0
    rank: list[int] = _integers(MAX_RUNS * MAX_SEATS)  # by run, then seat; 0 when unknown

    # The pots, main pot first.
    pots: int = 0
    amount: list[int] = _integers(MAX_SEATS)
    eligible: list[int] = _integers(MAX_SEATS)
    claimants: list[int] = _integers(MAX_SEATS)  # eligible, and have not given it up
    rake: list[int] = _integers(MAX_SEATS)
    winners: list[int] = _integers(MAX_RUNS * MAX_SEATS)  # by run, then pot
    won: list[int] = _integers(MAX_SEATS)  # by seat

    def copy(self) -> "State":
        return _copy(self)


def _copier() -> Callable[[State], State]:
    """Written out field by field, as `dataclass` writes `__init__`: a loop takes twice as long."""
    lines = [
        f"twin.{each.name} = state.{each.name}" + (".copy()" if each.metadata else "")
        for each in fields(State)
    ]
    scope: dict[str, Any] = {"new": object.__new__, "State": State}
    exec(f"def copy(state): twin = new(State); {'; '.join(lines)}; return twin", scope)
    return cast(Callable[[State], State], scope["copy"])


_copy: Final = _copier()
