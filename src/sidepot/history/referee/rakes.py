"""How much rake a room took, and from which pot. The engine then takes it, and is compared."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Final

from sidepot.game.result import Result
from sidepot.history.records.money import LEAST_RAKE, MOST_RAKE, USUAL_RAKE
from sidepot.history.records.record import Figure, Record, voice_of
from sidepot.history.records.statement import Statement
from sidepot.language.phrase import Fact, Phrase

_HIGH_RAKE: Final = Phrase(
    "The winners are paid {short} less than the pot of {pot}. That is taken for the rake, "
    "though rooms seldom take over a tenth."
)


def rake_left_out(
    record: Record, statement: Statement, result: Result, uncalled: int, notes: list[Fact]
) -> int:
    """What the winnings fall short of the pots. 0 if no room would take that much."""
    pots = sum(pot.amount for pot in result.pots)
    short = pots - sum(award.amount for award in statement.awards)
    unsaid = uncalled - sum(each.amount for each in statement.returns)
    # A room's versions differ on paying an uncalled bet with the pot, so its usual way goes first.
    is_paid = statement.pays_uncalled or _has_award_of_uncalled(statement, result)
    usual, other = (short + unsaid, short) if is_paid else (short, short + unsaid)
    if statement.no_flop_no_drop and not result.boards[0]:
        return 0
    for rake in (usual, other):
        if 0 <= rake <= pots * USUAL_RAKE:
            return rake
    if usual == LEAST_RAKE:
        return usual
    if 0 <= usual <= pots * MOST_RAKE:
        notes.append(high_rake(record, usual, pots))
        return usual
    return 0


def _has_award_of_uncalled(statement: Statement, result: Result) -> bool:
    """Whether its owner is paid once more than the pots pay, and one such sum is the bet."""
    if not (returned := result.returned):
        return False
    said = [award.amount for award in statement.awards if award.seat == returned.seat]
    due = [award for pot in result.pots for award in pot.awards if award.seat == returned.seat]
    return len(said) > len(due) and returned.amount in said


def high_rake(record: Record, rake: int, pot: int) -> Fact:
    amount = voice_of(record).amount
    return _HIGH_RAKE(short=amount(rake), pot=amount(pot))


def rake_by_pot(record: Record, statement: Statement, result: Result) -> tuple[int, ...] | None:
    """None if the record fits the rake as R31 shares it, or fits no sharing of it at all."""
    if len(result.pots) == 1:
        return None
    if len(statement.pots) == len(result.pots):
        rake = [pot.amount - left for pot, left in zip(result.pots, statement.pots, strict=True)]
    else:
        payouts = list(record.payouts or result.payouts)
        if result.returned and sum(payouts) == sum(result.payouts) + result.returned.amount:
            payouts[result.returned.seat] -= result.returned.amount
        rake = _implied_by_payouts(payouts, result)
    fits = min(rake) >= 0 and sum(rake) == result.rake
    if statement.omits_rake:  # a whole pot that nobody is paid is a lost line, not a rake
        pots = zip(rake, result.pots, strict=True)
        fits &= all(taken < pot.amount or taken <= LEAST_RAKE for taken, pot in pots)
    return tuple(rake) if fits and rake != [pot.rake for pot in result.pots] else None


def _implied_by_payouts(payouts: Sequence[Figure], result: Result) -> list[int]:
    """From the main pot up: whoever wins nothing higher shows what a run of pots paid."""
    pots, left = result.pots, result.rake
    unexplained = [Fraction(won) for won in payouts]
    rake: list[int] = []
    for winners, alike in groupby(pots, lambda pot: pot.winners):
        run = list(alike)
        higher = pots[len(rake) + len(run) :]
        awards = [award for pot in run for award in pot.awards]
        done = set(winners) - {seat for pot in higher for seat in pot.winners}
        amount, paid = sum(pot.amount for pot in run), sum(award.amount for award in awards)
        taken = amount - paid
        if not higher:
            taken = left
        elif part := sum(award.amount for award in awards if award.seat in done):
            taken = amount - round(sum(unexplained[seat] for seat in done) * paid / part)
        taken = max(0, min(taken, left, amount))
        left -= taken
        for award in awards if paid else ():
            unexplained[award.seat] -= Fraction((amount - taken) * award.amount, paid)
        for pot in run:
            rake.append(round(Fraction(taken * pot.amount, amount or 1)))
            taken, amount = taken - rake[-1], amount - pot.amount
    return rake
