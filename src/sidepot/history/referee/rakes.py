"""Which pot a room took its rake from. The engine then takes it, and the result is compared."""

from fractions import Fraction

from sidepot.game.hand import Hand
from sidepot.game.result import Result
from sidepot.history.records.record import Record
from sidepot.history.records.statement import Statement


def rake_by_pot(record: Record, statement: Statement, hand: Hand) -> tuple[int, ...] | None:
    """None if the record fits the rake as R31 shares it, or fits no sharing of it at all."""
    if hand._state.pots == 1 or (result := hand.result) is None:
        return None
    if len(statement.pots) == len(result.pots):
        rake = [pot.amount - left for pot, left in zip(result.pots, statement.pots, strict=True)]
    else:
        rake = _implied_by_payouts(record, result)
    fits = min(rake) >= 0 and sum(rake) == result.rake
    return tuple(rake) if fits and rake != [pot.rake for pot in result.pots] else None


def _implied_by_payouts(record: Record, result: Result) -> list[int]:
    """From the main pot up: whoever wins nothing higher shows what a pot paid."""
    short = [Fraction(due - was) for due, was in zip(result.payouts, record.payouts or ())]  # noqa: B905
    rake = [pot.rake for pot in result.pots]
    for number, pot in enumerate(result.pots[:-1]):
        later = {seat for higher in result.pots[number + 1 :] for seat in higher.winners}
        done = set(pot.winners) - later
        if part := sum(award.amount for award in pot.awards if award.seat in done):
            paid = pot.amount - pot.rake
            more = round(sum(short[seat] for seat in done) * paid / part)
            more = max(-rake[number], min(more, sum(rake[number + 1 :])))
            rake[number] += more
            owed = more
            for higher in range(len(rake) - 1, number, -1):
                rake[higher], owed = max(0, rake[higher] - owed), max(0, owed - rake[higher])
            for award in pot.awards:
                short[award.seat] -= Fraction(more * award.amount, paid)
    return rake
