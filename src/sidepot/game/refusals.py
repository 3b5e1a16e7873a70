"""Why an action was refused: a code with amounts for programs, and a sentence for their authors."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from sidepot.errors import SidepotError
from sidepot.game.legal import Legal, Phase
from sidepot.rules import state as codes


class Reason(StrEnum):
    WRONG_PHASE = "wrong_phase"
    OUT_OF_TURN = "out_of_turn"
    FACING_BET = "facing_bet"
    NOTHING_TO_CALL = "nothing_to_call"
    FREE_CHECK = "free_check"
    TOO_FEW_CHIPS = "too_few_chips"
    CAPPED = "capped"
    NOT_REOPENED = "not_reopened"
    UNDER_HALF_BET = "under_half_bet"
    NOBODY_TO_RAISE = "nobody_to_raise"
    BELOW_MINIMUM = "below_minimum"
    ABOVE_STACK = "above_stack"
    ABOVE_POT = "above_pot"
    FIXED_SIZE = "fixed_size"
    MUST_SHOW = "must_show"
    NO_HAND = "no_hand"
    HOLE_CARDS = "hole_cards"
    BOARD_CARDS = "board_cards"
    RUNOUTS = "runouts"
    UNKNOWN_CARDS = "unknown_cards"
    NOTHING_TO_UNDO = "nothing_to_undo"


RAISE_FAULTS: Final = {
    codes.TOO_FEW_CHIPS: Reason.TOO_FEW_CHIPS,
    codes.CAPPED: Reason.CAPPED,
    codes.NOT_REOPENED: Reason.NOT_REOPENED,
    codes.UNDER_HALF_BET: Reason.UNDER_HALF_BET,
    codes.NOBODY_TO_RAISE: Reason.NOBODY_TO_RAISE,
    codes.BELOW_MINIMUM: Reason.BELOW_MINIMUM,
    codes.ABOVE_STACK: Reason.ABOVE_STACK,
    codes.ABOVE_POT: Reason.ABOVE_POT,
    codes.FIXED_SIZE: Reason.FIXED_SIZE,
}

_CAUSES: Final = {
    Reason.WRONG_PHASE: "that cannot be done now",
    Reason.OUT_OF_TURN: "it is not seat {seat}'s turn",
    Reason.FACING_BET: "there is a bet to answer, so a check is not free",
    Reason.NOTHING_TO_CALL: "there is nothing to call",
    Reason.FREE_CHECK: "these rules allow no fold when a check is free",
    Reason.TOO_FEW_CHIPS: "the stack does not exceed the bet",
    Reason.CAPPED: "the betting is capped at {limit} bets",
    Reason.NOT_REOPENED: "the all-in of {amount} more was less than a full raise of {limit}",
    Reason.UNDER_HALF_BET: "the all-in of {amount} more was less than half a bet of {limit}",
    Reason.NOBODY_TO_RAISE: "no opponent has the chips to answer a raise",
    Reason.BELOW_MINIMUM: "{amount} is below the minimum of {limit}",
    Reason.ABOVE_STACK: "{amount} is more than the {limit} that the seat has",
    Reason.ABOVE_POT: "{amount} is above the pot limit of {limit}",
    Reason.FIXED_SIZE: "{amount} is not the fixed size of {limit}",
    Reason.MUST_SHOW: "no hand may be mucked after an all-in",
    Reason.NO_HAND: "seat {seat} has folded or mucked",
    Reason.HOLE_CARDS: "seat {seat} would hold {amount} cards, and a player gets {limit}",
    Reason.BOARD_CARDS: "the number of cards for this street is {limit}, not {amount}",
    Reason.RUNOUTS: "the board cannot be run that many times",
    Reason.UNKNOWN_CARDS: "a pot cannot be awarded while the cards that contest it are unknown",
    Reason.NOTHING_TO_UNDO: "there is no move to take back",
}

_AWAITED: Final = {
    Phase.HOLE_CARDS: "the hand is waiting for deal_hole()",
    Phase.BOARD: "the hand is waiting for deal_board(), or if it is paced, deal_street()",
    Phase.SHOWDOWN: "the hand is waiting for show(), muck() or settle()",
    Phase.OVER: "the hand is over",
}


@dataclass(frozen=True, slots=True)
class Refusal:
    """The facts of a refused action. `amount` is what was at fault, `limit` what it missed."""

    reason: Reason
    phase: Phase
    legal: Legal
    seat: int | None = None
    amount: int = 0
    limit: int = 0


class IllegalActionError(SidepotError):
    """The rules do not allow this now. `refusal.legal` is what they do allow."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        refusal = self.refusal
        cause = _CAUSES[refusal.reason].format(
            seat=refusal.seat, amount=refusal.amount, limit=refusal.limit
        )
        return f"{cause}; {allowed(refusal.legal, refusal.phase)}"


def allowed(legal: Legal, phase: Phase) -> str:
    if legal.seat is None:
        return _AWAITED[phase]
    least, most = legal.min_raise_to, legal.max_raise_to
    offers = {
        "fold": legal.can_fold,
        "check": legal.can_check,
        f"call {legal.call}": legal.call,
        f"raise to {least}" if least == most else f"raise to between {least} and {most}": least,
        "show": legal.can_show,
        "muck": legal.can_muck,
        f"choose 1 to {legal.max_runouts} runouts": legal.max_runouts,
    }
    *others, last = (offer for offer, is_open in offers.items() if is_open)
    return f"seat {legal.seat} may {', '.join(others)}{' or ' if others else ''}{last}"
