"""A sound, finished hand with the money as it was paid. Writers start from this."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from hashlib import blake2b
from typing import NamedTuple, cast

from sidepot.errors import HistoryError
from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.result import Result
from sidepot.game.view import View
from sidepot.history.records.from_hand import record_of
from sidepot.history.records.record import Figure, Record
from sidepot.history.referee.audit import Audit, audit
from sidepot.words.phrase import printable


class Share(NamedTuple):
    seat: int
    amount: Figure
    pot: int
    run: int


class Settled:
    def __init__(self, source: Record | Hand | View | Audit) -> None:
        if not isinstance(source, Audit):
            source = audit(source if isinstance(source, Record) else record_of(source))
        if source.problem or source.record is None or source.hand is None:
            why = source.problem.message if source.problem else "It was not played."
            raise HistoryError(f"only a finished hand that keeps the rules can be written. {why}")
        self.record, self.hand, self.side_payments = (
            source.record,
            source.hand,
            source.side_payments,
        )
        self.result = result = cast(Result, source.hand.result)
        payouts = cast(tuple[Figure, ...], source.payouts)
        self.is_exact = sum(payouts) <= sum(result.payouts) and all(
            100 % Fraction(won).denominator == 0 for won in payouts
        )
        """False if no format can hold the recorded winnings, and those of the rules are used."""
        self.payouts = payouts if self.is_exact else result.payouts
        self.shares = _shares(result, self.payouts)
        self.names = _names(self.record)

    @property
    def stacks(self) -> list[int]:
        """An unknown stack is given as more than was ever bet."""
        setup, unknown = self.hand.setup, self.record.unknown_stacks
        if not unknown:
            return list(setup.stacks)
        bets = sum(event.to for event in self.hand.events if isinstance(event, events.Raised))
        enough = bets + max(self.result.paid) + 100 * setup.structure.big_blind
        return [enough if seat in unknown else n for seat, n in enumerate(setup.stacks)]

    @property
    def seat_numbers(self) -> list[int]:
        count, given = len(self.names), self.record.details.get("seats")
        if (
            isinstance(given, list)
            and len(given) == count
            and all(type(number) is int and 0 < number < 100 for number in given)
        ):
            turns = sum(given[seat - 1] >= given[seat] for seat in range(count))
            if turns == 1:  # they go once round the table
                return given
        return list(range(1, count + 1))

    @property
    def table_size(self) -> int:
        last, given = max(self.seat_numbers), self.record.details.get("seat_count")
        if type(given) is int and last <= given < 100:
            return given
        return max(last, 6 if last <= 6 else 9)

    def pot_paid(self, pot: int) -> Figure:
        """After the rake."""
        return sum(share.amount for share in self.shares if share.pot == pot)

    def cash_out(self, seat: int) -> Figure | None:
        """All that a player who cashed out ends up with, in place of the pots."""
        kinds = ("cash_out", "given_up")
        paid = [n for who, kind, n in self.side_payments if who == seat and kind in kinds]
        return self.payouts[seat] + sum(paid) if paid else None

    def stable_number(self) -> str:
        """The same for the same hand, and of 17 digits, which no room's own numbers have."""
        record = self.record
        place = [str(record.details.get(name, "")) for name in ("table", "year", "day", "time")]
        facts: list[object] = [record.site, record.id, place, self.names, self.stacks]
        if not record.id or not any(place):
            facts += [[action[:4] for action in record.actions]]
        digest = blake2b(ascii(facts).encode(), digest_size=8).digest()
        return str(10**16 + int.from_bytes(digest) % (9 * 10**16))


def as_dealt(found: Audit) -> Record:
    """A room's sound record in the engine's own steps, without the room's habits."""
    record, hand = cast(Record, found.record), cast(Hand, found.hand)
    result, payouts = cast(Result, hand.result), cast(tuple[Figure, ...], found.payouts)
    ends = zip(result.stacks, result.payouts, payouts, strict=True)
    return replace(
        record,
        setup=hand.setup,
        actions=record_of(hand).actions,
        finishing_stacks=tuple(stack - due + won for stack, due, won in ends),
        winnings=payouts,
        side_payments=found.side_payments,
        statement=None,
        line_of=None,
    )


def _shares(result: Result, payouts: Sequence[Figure]) -> list[Share]:
    """The engine's awards, with what the record pays otherwise put on a pot that can bear it."""
    shares = [Share(a.seat, a.amount, a.pot, a.run) for pot in result.pots for a in pot.awards]
    room: list[Figure] = [pot.rake for pot in result.pots]
    more = [won - due for won, due in zip(payouts, result.payouts, strict=True)]
    for seat in sorted(filter(more.__getitem__, range(len(more))), key=more.__getitem__):
        own = [at for at, share in enumerate(shares) if share.seat == seat]
        if more[seat] > 0:
            at = max(own, key=lambda at: room[shares[at].pot])
        else:
            gainers = {each.pot for each in shares if more[each.seat] > 0}
            at = max(own, key=lambda at: (shares[at].pot in gainers, shares[at].amount))
        room[shares[at].pot] -= more[seat]
        shares[at] = shares[at]._replace(amount=shares[at].amount + more[seat])
    return shares


def _names(record: Record) -> list[str]:
    """Each on one line, and no two alike."""
    names: list[str] = []
    for seat in range(len(record.setup.stacks)):
        name = printable(record.names[seat]).strip() if record.names else ""
        name = name or f"Player {seat + 1}"
        while name in names:
            name += f"-{seat + 1}"
        names.append(name)
    return names
