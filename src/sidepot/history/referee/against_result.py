"""Comparing the engine's result with payouts and finishing stacks, which is all that PHH has."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Final, cast

from sidepot.game.hand import Hand
from sidepot.game.result import Result
from sidepot.history.records.money import LEAST_RAKE, MOST_RAKE, USUAL_RAKE
from sidepot.history.records.record import Figure, Record, voice_of
from sidepot.history.referee.payouts import (
    COLLECTS,
    ENDS_WITH,
    differences,
    is_uneven_split,
    recorded_payouts,
    uneven_shares,
)
from sidepot.history.referee.rakes import high_rake
from sidepot.language.phrase import Fact, Phrase, in_a_row

_ROUNDING: Final = Fraction(1, 100)  # a third of a chip is written as 0.33

_MISSING_POST: Final = Phrase(
    "The winnings exceed the pot by {extra}: the record seems to lack a newcomer's blind."
)
_UNSAID_RAKE: Final = Phrase("If that is a rake, give the hand a `venue` or its `winnings`.")
_SPLIT_CHIP: Final = Phrase(
    "The record splits a chip. By the rules it goes whole to the first winner left of the button."
)


def check_result(record: Record, hand: Hand, notes: list[Fact]) -> Fact | None:
    """What is wrong with the recorded result, if anything. Allowances are added to `notes`."""
    if record.payouts is None and record.finishing_stacks in (None, hand.stacks):
        return None
    result = cast(Result, hand.result)
    # PHH has no field for the rake. It shows only as winnings that fall short of the pot.
    unraked = record.setup.rake is None and not record.setup.rules.rake_percent
    may_be_raked = unraked and bool(record.site or record.payouts)
    pot = sum(result.payouts)
    shortfalls: list[list[Figure]] = []
    for recorded, due, phrase in (
        (record.payouts, result.payouts, COLLECTS),
        (record.finishing_stacks, result.stacks, ENDS_WITH),
    ):
        if recorded is None:
            continue
        short = [
            0 if was is None else chips - was for chips, was in zip(due, recorded, strict=True)
        ]
        if _is_split_chip(short, result):
            if _SPLIT_CHIP not in notes:
                notes.append(_SPLIT_CHIP)
        elif record.setup.rake is not None and is_uneven_split(record, short, result):
            if not shortfalls:
                notes.append(uneven_shares(record, short, recorded_payouts(record, result)))
        elif _is_missing_post(record, short, result):
            notes.append(_MISSING_POST(extra=voice_of(record).amount(-int(sum(short)))))
        elif may_be_raked and _is_rake_of_main_pot(short, result):
            notes.append(high_rake(record, round(sum(short)), result.pots[0].amount))
        elif any(short) and not _is_rake(short, result):
            return differences(record, phrase, due, recorded)
        elif any(short) and not may_be_raked:
            wrong = differences(record, phrase, due, recorded)
            return in_a_row([wrong, _UNSAID_RAKE]) if unraked else wrong
        elif LEAST_RAKE < sum(short) > pot * USUAL_RAKE and short not in shortfalls:
            notes.append(high_rake(record, round(sum(short)), pot))
        shortfalls.append(short)
    if len(shortfalls) == 2 and shortfalls[0] != shortfalls[1] and not record.unknown_stacks:
        due_stacks = [
            stack - short for stack, short in zip(result.stacks, shortfalls[0], strict=True)
        ]
        return differences(record, ENDS_WITH, due_stacks, record.finishing_stacks or ())
    return None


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


def _is_rake_of_main_pot(short: Sequence[Figure], result: Result) -> bool:
    """R25 takes the whole rake from the main pot, of which it may be a large part."""
    main, rake = result.pots[0], sum(short)
    shares = [short[seat] for seat in main.winners]
    return (
        0 < rake < main.amount
        and rake <= sum(result.payouts) * USUAL_RAKE
        and not _is_rake(short, result)
        and not any(chips for seat, chips in enumerate(short) if seat not in main.winners)
        and max(shares) - min(shares) <= 1
    )


def _is_rake(short: Sequence[Figure], result: Result) -> bool:
    return all(
        0 <= chips <= won * MOST_RAKE for chips, won in zip(short, result.payouts, strict=True)
    )
