"""Comparing the engine's result with the recorded one."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Final, cast

from sidepot.game.hand import Hand
from sidepot.game.result import Result
from sidepot.history.records.record import Figure, Record, voice_of
from sidepot.words.phrase import Amount, Fact, Phrase, in_a_row

MOST_RAKE: Final = Fraction(1, 5)
"""The largest part of a pot that is believed to be a rake which the record leaves out."""
_USUAL_RAKE: Final = Fraction(1, 10)
_ROUNDING: Final = Fraction(1, 100)  # a third of a chip is written as 0.33

_ENDS_WITH: Final = Phrase(
    "{Who} should end with {due}, and the record says {recorded}.",
    "{Who}: в конце должно остаться {due}, а записано {recorded}.",
)
COLLECTS: Final = Phrase(
    "{Who} should collect {due}, and the record says {recorded}.",
    "{Who}: выигрыш должен быть {due}, а записано {recorded}.",
)
_MISSING_POST: Final = Phrase(
    "The winnings exceed the pot by {extra}: the record seems to lack a newcomer's blind.",
    "Выигрыш больше банка на {extra}: похоже, в записи нет блайнда, поставленного новым игроком.",
)
_HIGH_RAKE: Final = Phrase(
    "The winners are paid {short} less than the pot of {pot}. That is taken for the rake, "
    "though rooms seldom take over a tenth.",
    "Победителям выплачено на {short} меньше банка в {pot}. Разница принята за рейк, "
    "хотя румы редко берут больше десятой части.",
)
_SPLIT_CHIP: Final = Phrase(
    "The record splits a chip. By the rules it goes whole to the first winner left of the button.",
    "В записи фишка поделена на части. По правилам её целиком получает первый победитель "
    "слева от баттона.",
)
_UNEVEN: Final = Phrase(
    "The room takes its fees or gives the odd chip unevenly among the winners, and pays: {shares}.",
    "Рум неравномерно делит между победителями комиссию или лишнюю фишку и платит: {shares}.",
)
_OLD_CHIP: Final = 5  # cents: until 2008 or so rooms split pots in nickels


def compare_results(record: Record, hand: Hand, notes: list[Fact]) -> Fact | None:
    """What is wrong with the recorded result, if anything. Allowances are added to `notes`."""
    if record.winnings is None and record.finishing_stacks in (None, hand.stacks):
        return None
    result = cast(Result, hand.result)
    # PHH has no field for the rake. It shows only as winnings that fall short of the pot.
    unraked = record.setup.rake is None and not record.setup.rules.rake_percent
    may_be_raked = unraked and bool(record.site or record.winnings)
    shortfalls: list[list[Figure]] = []
    for recorded, due, phrase in (
        (record.winnings, result.payouts, COLLECTS),
        (record.finishing_stacks, result.stacks, _ENDS_WITH),
    ):
        if recorded is None:
            continue
        short = [
            0 if was is None else chips - was for chips, was in zip(due, recorded, strict=True)
        ]
        if _is_split_chip(short, result):
            notes += [] if _SPLIT_CHIP in notes else [_SPLIT_CHIP]
        elif record.setup.rake is not None and is_uneven_split(record, short, result):
            notes += (
                []
                if shortfalls
                else [uneven_shares(record, short, recorded_payouts(record, result))]
            )
        elif _is_missing_post(record, short, result):
            notes.append(_MISSING_POST(extra=voice_of(record).amount(-int(sum(short)))))
        elif any(short) and not (may_be_raked and _is_rake(short, result)):
            return differences(record, phrase, due, recorded)
        elif sum(short) > (pot := sum(result.payouts)) * _USUAL_RAKE and short not in shortfalls:
            amount = voice_of(record).amount
            notes.append(_HIGH_RAKE(short=amount(round(sum(short))), pot=amount(pot)))
        shortfalls.append(short)
    if len(shortfalls) == 2 and shortfalls[0] != shortfalls[1] and not record.unknown_stacks:
        due_stacks = [
            stack - short for stack, short in zip(result.stacks, shortfalls[0], strict=True)
        ]
        return differences(record, _ENDS_WITH, due_stacks, record.finishing_stacks or ())
    return None


def recorded_payouts(record: Record, result: Result) -> tuple[Figure, ...]:
    """What the seats of a sound record won, with the rake that PHH leaves unsaid taken off."""
    if record.winnings is not None:
        return record.winnings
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
    voice, gets = voice_of(record), Phrase("{who} ({sum})", "{who} ({sum})")
    shares = [
        gets(who=voice.who(seat), sum=voice.amount(int(paid[seat])))
        for seat, chips in enumerate(short)
        if chips
    ]
    return _UNEVEN(shares=in_a_row(shares, ", "))


def _is_split_chip(short: Sequence[Figure], result: Result) -> bool:
    """Whether the record shares the odd chips evenly, and is otherwise right."""
    if not any(short):
        return False
    left = [Fraction(chips) for chips in short]
    for pot in result.pots:
        for _, on_board in groupby(pot.awards, lambda award: award.run):
            awards = list(on_board)
            even_share = Fraction(sum(award.odd_chips for award in awards), len(awards))
            for award in awards:
                left[award.seat] -= award.odd_chips - even_share
    return all(abs(chips) <= _ROUNDING for chips in left)


def _is_missing_post(record: Record, short: Sequence[Figure], result: Result) -> bool:
    """PHH has no place for a newcomer's blind, so converters of site histories drop it."""
    return (
        bool(record.site)
        and record.finishing_stacks is None
        and 0 < -sum(short) <= record.setup.structure.big_blind
        and all(
            chips == 0 or (chips < 0 < won)
            for chips, won in zip(short, result.payouts, strict=True)
        )
    )


def _is_rake(short: Sequence[Figure], result: Result) -> bool:
    return all(
        0 <= chips <= won * MOST_RAKE for chips, won in zip(short, result.payouts, strict=True)
    )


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
