"""What rooms record that the rules do not ask for, each habit as one function.

A habit is tried only on a step of a room's record that cannot be played as it stands. It is given
the hand at that moment, changes nothing, and says what to play instead, or None if it is not that.
"""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias

from sidepot.game.events import DECISIONS, BoardDealt, Raised
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase, Street
from sidepot.history.records.record import Record, Step
from sidepot.history.referee.problem import about_seat
from sidepot.language.phrase import Fact, Phrase

_SHORT_RAISE: Final = Phrase(
    "{Who} makes it {to}, which adds only as much as the short all-in before it. The room allows "
    "that; by the rules the least is {least}. Nobody calls, so the money is the same."
)
_REOPENED: Final = Phrase(
    "{Who} raises after short all-ins that together make a full raise. The room allows that; by "
    "the rules only those since the player's own last turn count."
)
ROUNDED_FIGURES: Final = Phrase(
    "The room rounds large amounts. The stacks and the rules give the exact ones."
)


class RefusedStep(NamedTuple):
    hand: Hand
    record: Record
    at: int
    """The index of the step in question."""
    excess: int = 0
    forfeits: Sequence[int] = ()
    """These two are what habits have allowed so far in the hand."""

    @property
    def step(self) -> Step:
        return self.record.steps[self.at]


class Allowance(NamedTuple):
    step: Step | None = None
    """To be played in place of the recorded one."""
    excess: int = 0
    """How much more than by the rules the room takes from the player, only to hand it back."""
    forfeits: bool = False
    """The player gives up the pot at the showdown."""
    note: Fact | None = None
    reopens: bool = False
    """The player may raise, though R7 does not reopen the betting."""


Habit: TypeAlias = Callable[[RefusedStep], Allowance | None]


def rounded_bet(now: RefusedStep) -> Allowance | None:
    """Where a room rounds large amounts, a call, an all-in or the least raise is as it must be."""
    hand, step, said = now.hand, now.step, now.record._statement
    if not (said and said.margin):
        return None
    if _is_in_turn(now, "call"):
        due = hand.legal.call
    elif _is_in_turn(now, "raise_to"):
        due = hand.all_in_to(step.seat) if step.all_in else hand.legal.min_raise_to or 0
    else:
        return None
    if abs(step.amount - due) > said.margin:
        return None
    return Allowance(Step(step.kind, step.seat, due), note=ROUNDED_FIGURES)


def raise_cut_to_the_other_stack(now: RefusedStep) -> Allowance | None:
    """PokerNow cuts a raise down to the most that an opponent can put in, and calls it all-in."""
    hand, step, said = now.hand, now.step, now.record._statement
    if not (_is_in_turn(now, "raise_to") and said and said.trims_bets):
        return None
    if step.amount != max(hand.all_in_to(seat) for seat in hand.live if seat != step.seat):
        return None
    least = hand.legal.min_raise_to or 0
    if hand.price < step.amount < least:
        return Allowance(Step("raise_to", step.seat, least), step.amount - least)
    if step.amount - hand.bet_of(step.seat) == hand.legal.call:
        return Allowance(Step("call", step.seat, hand.legal.call))
    return Allowance(Step("raise_to", step.seat, step.amount))


def all_in_call_written_as_a_raise(now: RefusedStep) -> Allowance | None:
    """An all-in above a short blind may be called a raise, though it is not above the price."""
    hand, step = now.hand, now.step
    if _is_in_turn(now, "raise_to") and step.amount == hand.all_in_to(step.seat) <= hand.price:
        return Allowance(Step("call", step.seat, step.amount - hand.bet_of(step.seat)))
    return None


def raise_counted_from_a_short_blind(now: RefusedStep) -> Allowance | None:
    """The size of a raise may be counted from what was posted, and not from the price."""
    step = now.step
    if _is_in_turn(now, "raise_to") and step.by == step.amount - max(now.hand.bets) > 0:
        return Allowance(step._replace(by=0)) if step.by != step.amount - now.hand.price else None
    return None


def reraise_by_a_short_all_in(now: RefusedStep) -> Allowance | None:
    """When the first raise is a short all-in, PokerStars has taken a re-raise of the same size.

    R7 refuses it. It can stand as the least raise while nobody puts in more than that all-in.
    """
    hand, step, record = now.hand, now.step, now.record
    if not _is_in_turn(now, "raise_to") or record.site != "PokerStars" or step.all_in:
        return None
    raises = [event for event in hand.events if isinstance(event, Raised)]
    least, by = hand.legal.min_raise_to or 0, step.amount - hand.price
    if hand.street != Street.PREFLOP or len(raises) != 1 or step.by not in (0, by):
        return None
    if not (raises[0].all_in and raises[0].by <= by and step.amount < least):
        return None
    for later in record.steps[now.at + 1 :]:
        if later.kind in ("call", "raise_to") and hand.all_in_to(later.seat) > step.amount:
            return None
    note = about_seat(record, _SHORT_RAISE, step.seat, to=step.amount, least=least)
    return Allowance(Step("raise_to", step.seat, least), step.amount - least, note=note)


def raise_after_short_all_ins(now: RefusedStep) -> Allowance | None:
    """iPoker reopens the betting for everyone once short all-ins add up to a full raise.

    R7 counts only those that came after the player's own last turn.
    """
    hand, step, record = now.hand, now.step, now.record
    if not _is_in_turn(now, "raise_to") or record.site != "iPoker" or hand.legal.min_raise_to:
        return None
    full, short = hand.setup.structure.big_blind, 0
    for event in hand.events:
        if isinstance(event, BoardDealt):
            full, short = hand.setup.structure.big_blind, 0
        elif isinstance(event, Raised):
            full, short = (event.by, 0) if event.by >= full else (full, short + event.by)
    if short < full:
        return None
    return Allowance(step, note=about_seat(record, _REOPENED, step.seat), reopens=True)


def full_call_of_a_short_blind(now: RefusedStep) -> Allowance | None:
    """R9 spares the last player with chips the rest of the blind. Some rooms ask for it."""
    hand, step = now.hand, now.step
    if not _is_in_turn(now, "call") or hand.street != Street.PREFLOP:
        return None
    due, full = hand.legal.call, min(hand.setup.structure.big_blind, hand.all_in_to(step.seat))
    is_last = _with_chips(hand) == {step.seat}
    if is_last and 0 < due < step.amount == full - hand.bet_of(step.seat):
        return Allowance(Step("call", step.seat, due), step.amount - due)
    return None


def call_of_a_blind_that_is_covered(now: RefusedStep) -> Allowance | None:
    """The same, where the player's own blind covers the short one, and the rules ask nothing."""
    hand, step = now.hand, now.step
    if step.kind != "call" or now.excess or not _is_spared_a_turn(now):
        return None
    posted = hand.setup.stacks[step.seat] - hand.stacks[step.seat] - hand.setup.structure.ante
    total = posted + (hand.returned.amount if hand.returned else 0) + step.amount
    whole_stack = hand.setup.stacks[step.seat] - hand.setup.structure.ante
    if step.seat in _with_chips(hand) and total == min(hand.setup.structure.big_blind, whole_stack):
        return Allowance(excess=step.amount)
    return None


def check_with_nobody_left_to_bet(now: RefusedStep) -> Allowance | None:
    hand, step = now.hand, now.step
    is_alone = hand.is_betting_over and not hand.is_over and step.seat in _with_chips(hand)
    return Allowance() if step.kind == "check" and is_alone else None


def fold_at_the_showdown(now: RefusedStep) -> Allowance | None:
    """It is a muck."""
    hand, step = now.hand, now.step
    if step.kind == "fold" and hand.phase is Phase.SHOWDOWN and step.seat in hand.live:
        return Allowance(Step("muck", step.seat))
    return None


def fold_of_a_player_who_has_no_turn(now: RefusedStep) -> Allowance | None:
    """A player who is away is folded, even when a blind has put them all-in."""
    hand, seat = now.hand, now.step.seat
    if now.step.kind != "fold" or not _is_spared_a_turn(now):
        return None
    if hand.phase is Phase.BETTING:
        # The fold must come where the player's turn would have been.
        seats, decided = len(hand.stacks), _decided(hand)
        first = (decided[-1] if decided else hand.setup.last_blind_seat) + 1
        if (seat - first) % seats >= ((hand.to_act or 0) - first) % seats:
            return None
    return Allowance(forfeits=True)


HABITS: Final[tuple[Habit, ...]] = (
    rounded_bet,
    raise_cut_to_the_other_stack,
    all_in_call_written_as_a_raise,
    raise_counted_from_a_short_blind,
    reraise_by_a_short_all_in,
    raise_after_short_all_ins,
    full_call_of_a_short_blind,
    call_of_a_blind_that_is_covered,
    check_with_nobody_left_to_bet,
    fold_at_the_showdown,
    fold_of_a_player_who_has_no_turn,
)


def allowance_for(now: RefusedStep) -> Allowance | None:
    return next((found for habit in HABITS if (found := habit(now)) is not None), None)


def _is_in_turn(now: RefusedStep, kind: str) -> bool:
    hand = now.hand
    return now.step.kind == kind and hand.phase is Phase.BETTING and hand.to_act == now.step.seat


def _with_chips(hand: Hand) -> set[int]:
    return set(hand.live) - set(hand.all_in_seats)


def _decided(hand: Hand) -> list[int]:
    return [event.seat for event in hand.events if isinstance(event, DECISIONS)]


def _is_spared_a_turn(now: RefusedStep) -> bool:
    """Before the flop, the player has made no decision, and the rules will ask for none."""
    hand, seat = now.hand, now.step.seat
    return (
        hand.street == Street.PREFLOP
        and not hand.is_over
        and seat in hand.live
        and (hand.is_betting_over or seat in hand.all_in_seats)
        and seat not in (*_decided(hand), *now.forfeits)
    )
