"""Why a move or a card was refused, for the player who tried it."""

from typing import Final

from sidepot.errors import CardError, CardFault, SidepotError, TableError, TableFault
from sidepot.game.legal import Legal, Phase
from sidepot.game.refusals import IllegalActionError, Reason, Refusal
from sidepot.language.phrase import Fact, Phrase, Verbatim, either
from sidepot.words.voice import Voice

BAD_AMOUNT: Final = Phrase("An amount is a whole number of chips, up to a trillion.")
_CANNOT_RAISE: Final = Phrase("{Who} cannot raise: {why}.")
_RAISE_BARS: Final = {
    Reason.TOO_FEW_CHIPS: Phrase("the call takes the whole stack"),
    Reason.CAPPED: Phrase("the betting is capped at {most} {most:bet|bets}"),
    Reason.NOT_REOPENED: Phrase(
        "the all-in of {amount} more was less than a full raise of {limit}"
    ),
    Reason.UNDER_HALF_BET: Phrase(
        "the all-in of {amount} more was less than half a bet of {limit}"
    ),
    Reason.NOBODY_TO_RAISE: Phrase("no opponent has the chips to answer"),
}
_REFUSALS: Final = {
    Reason.WRONG_PHASE: Phrase("That cannot be done now: {now}."),
    Reason.OUT_OF_TURN: Phrase("{Who} cannot act out of turn: {now}."),
    Reason.FACING_BET: Phrase("{Who} cannot check: there is {amount} to call."),
    Reason.NOTHING_TO_CALL: Phrase("There is nothing to call: a check is free."),
    Reason.FREE_CHECK: Phrase("These rules allow no fold when a check is free."),
    Reason.BELOW_MINIMUM: Phrase(
        "{amount} is too little: the smallest bet or raise is to {limit}."
    ),
    Reason.ABOVE_STACK: Phrase("{amount} is too much: all-in is {limit}."),
    Reason.ABOVE_POT: Phrase("{amount} is too much: the pot limit allows at most {limit}."),
    Reason.FIXED_SIZE: Phrase(
        "In fixed-limit the bet or raise is to exactly {limit}, not {amount}."
    ),
    Reason.MUST_SHOW: Phrase("After an all-in every hand is shown."),
    Reason.NO_HAND: Phrase("{Who} {who:has|have} already given up the hand."),
    Reason.HOLE_CARDS: Phrase("A player has {most} hole cards, not {count}."),
    Reason.BOARD_CARDS: Phrase("This street has {most} {most:card|cards}, not {count}."),
    Reason.RUNOUTS: Phrase("The board can be run from 1 to {most} times."),
    Reason.UNKNOWN_CARDS: Phrase("The cards that would decide the pot are not known."),
    Reason.NOTHING_TO_UNDO: Phrase("There is no move to take back."),
}
_AWAITED: Final = {
    Phase.HOLE_CARDS: Phrase("the hole cards are not all dealt"),
    Phase.BETTING: Phrase("{who} {who:is|are} to act"),
    Phase.RUNOUTS: Phrase("the players are choosing the number of boards"),
    Phase.BOARD: Phrase("the betting is closed and board cards are due"),
    Phase.SHOWDOWN: Phrase("the hand is at the showdown"),
    Phase.OVER: Phrase("the hand is over"),
}
_CARD_FAULTS: Final[dict[CardFault, Phrase]] = {
    "unreadable": Phrase('"{text}" is not a card. Write a rank and a suit, such as As, 10h or K♦.'),
    "mixed_alphabets": Phrase(
        '"{text}" mixes Latin and Cyrillic letters. Latin T is a ten, and Cyrillic Т an ace.'
    ),
    "repeated": Phrase("{text} appears twice, and a deck has one."),
    "not_held": Phrase("This player was not dealt {text}."),
    "unknown": Phrase("Every card must be known here."),
    "count": Phrase('"{text}" is the wrong number of cards.'),
}

_TABLE_FAULTS: Final[dict[TableFault, Phrase]] = {
    "bad_name": Phrase("A name has 1 to 40 characters."),
    "name_taken": Phrase("That name is taken."),
    "full": Phrase("The table is full."),
    "seat_taken": Phrase("That seat is taken."),
    "empty_seat": Phrase("Nobody sits there."),
    "not_seated": Phrase("This player is not at the table."),
    "too_many_chips": Phrase("That is too many chips."),
    "too_few": Phrase("A hand needs two players with chips."),
    "in_play": Phrase("That must wait for the end of the hand."),
    "no_hand": Phrase("There is no hand to play."),
    "not_dealt_in": Phrase("This player was not dealt into the hand."),
    "moved_on": Phrase("Players or stacks have changed since the hand ended."),
    "cash_game": Phrase("That is for a tournament."),
    "on_break": Phrase("The tournament is on a break."),
    "tournament": Phrase("A tournament does not allow that."),
}


def explain_error(error: Exception, voice: Voice) -> Fact:
    """Any error of Sidepot's, in a player's words."""
    if isinstance(error, IllegalActionError):
        return explain_refusal(error.refusal, voice)
    if isinstance(error, CardError):
        return explain_card_error(error)
    if isinstance(error, TableError):
        return _TABLE_FAULTS[error.fault]
    return error.cause if isinstance(error, SidepotError) else Verbatim(str(error))


def explain_refusal(refusal: Refusal, voice: Voice) -> Fact:
    facts = {
        "who": voice.who(refusal.seat or 0),
        "amount": voice.amount(refusal.amount),
        "limit": voice.amount(refusal.limit),
        "count": refusal.amount,
        "most": refusal.limit,
        "now": awaited(refusal.phase, refusal.legal, voice),
    }
    if refusal.reason in _RAISE_BARS:
        return _CANNOT_RAISE(why=_RAISE_BARS[refusal.reason](**facts), **facts)
    return _REFUSALS[refusal.reason](**facts)


def explain_card_error(error: CardError) -> Fact:
    return _CARD_FAULTS[error.fault](text=error.text)


def awaited(phase: Phase, legal: Legal, voice: Voice) -> Fact:
    """What the hand is waiting for."""
    return _AWAITED[phase](who=voice.who(legal.seat or 0))


def offered(legal: Legal, voice: Voice) -> Fact:
    """What the seat to bet may do."""
    least, most = legal.min_raise_to, legal.max_raise_to
    moves: list[Fact] = [Phrase("fold", context="after 'you may'")] if legal.can_fold else []
    if legal.call:
        moves.append(Phrase("call {amount}")(amount=voice.amount(legal.call)))
    else:
        moves.append(Phrase("check", context="after 'you may'"))
    if least and most:
        move = Phrase("make it {least} to {most}")
        if least == most:
            move = Phrase("make it {least}")
        moves.append(move(least=voice.amount(least), most=voice.amount(most)))
    return Phrase("{Who} may {moves}.")(who=voice.who(legal.seat or 0), moves=either(moves))
