"""Recorded payouts beside the engine's: what they come to, and how they may differ."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Final

from sidepot.game.result import Result
from sidepot.history.records.record import Figure, Record, voice_of
from sidepot.language.phrase import Amount, Fact, Phrase, in_a_row

COLLECTS: Final = Phrase("{Who} should collect {due}, and the record says {recorded}.")
ENDS_WITH: Final = Phrase("{Who} should end with {due}, and the record says {recorded}.")
_UNEVEN: Final = Phrase(
    "The room takes its fees or gives the odd chip unevenly among the winners, and pays: {shares}."
)
_OLD_CHIP: Final = 5  # cents: until 2008 or so rooms split pots in nickels


def stacks_after(result: Result, payouts: Sequence[Figure]) -> tuple[Figure, ...]:
    """The stacks when the pots are paid like this, and not as the engine pays them."""
    ends = zip(result.stacks, result.payouts, payouts, strict=True)
    return tuple(stack - due + won for stack, due, won in ends)


def recorded_payouts(record: Record, result: Result) -> tuple[Figure, ...]:
    """What the seats of a sound record won, with the rake that PHH leaves unsaid taken off."""
    if record.payouts is not None:
        return record.payouts
    ends = record.finishing_stacks or result.stacks
    return tuple(
        won if end is None else won + end - due
        for won, end, due in zip(result.payouts, ends, result.stacks, strict=True)
    )


def is_uneven_split(record: Record, short: Sequence[Figure], result: Result) -> bool:
    """Whether the right winners share the right sum, and only fees and odd chips fall otherwise.

    Rooms charge some winners a tax of their own, and do not all give the odd chip by R21. Nobody
    may get more than a share of the pot before the rake.
    """
    if sum(short) or not any(short):
        return False
    paid = [won - chips for won, chips in zip(result.payouts, short, strict=True)]
    chip = _OLD_CHIP if record.decimals == 2 and not any(n % _OLD_CHIP for n in paid) else 1
    most_extra = [0] * len(short)
    for pot in result.pots:
        for award in pot.awards if len(pot.winners) > 1 else ():
            sharers = sum(other.run == award.run for other in pot.awards)
            before_rake = Fraction(pot.amount, len(result.boards) * sharers)
            most_extra[award.seat] += max(0, ceil(before_rake / chip) * chip - award.amount)
    shares = {seat for pot in result.pots if len(pot.winners) > 1 for seat in pot.winners}
    return all(
        not chips or (seat in shares and -chips <= most_extra[seat])
        for seat, chips in enumerate(short)
    )


def uneven_shares(record: Record, short: Sequence[Figure], paid: Sequence[Figure]) -> Fact:
    voice, gets = voice_of(record), Phrase("{who} ({sum})")
    shares = [
        gets(who=voice.who(seat), sum=voice.amount(int(paid[seat])))
        for seat, chips in enumerate(short)
        if chips
    ]
    return _UNEVEN(shares=in_a_row(shares, ", "))


def differences(
    record: Record, phrase: Phrase, due: Sequence[Figure], recorded: Sequence[Figure | None]
) -> Fact:
    def amount(figure: Figure) -> Amount:
        finer = 0 if isinstance(figure, int) else 2
        return Amount(round(figure * 10**finer), record.decimals + finer, record.currency)

    who = voice_of(record).who
    return in_a_row(
        [
            phrase(who=who(seat), due=amount(chips), recorded=amount(was))
            for seat, (chips, was) in enumerate(zip(due, recorded, strict=True))
            if was is not None and was != chips
        ]
    )
