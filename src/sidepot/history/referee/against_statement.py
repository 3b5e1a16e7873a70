"""Comparing a room's statement with the engine's result: uncalled bets, pots and winnings."""

from typing import Final, cast

from sidepot.game.events import Raised
from sidepot.history.records.record import PaymentKind, SidePayment, voice_of
from sidepot.history.records.statement import SeatAmount, Statement
from sidepot.history.referee.habits import ROUNDED_FIGURES
from sidepot.history.referee.payouts import (
    COLLECTS,
    ENDS_WITH,
    differences,
    is_uneven_split,
    stacks_after,
    uneven_shares,
)
from sidepot.history.referee.playback import Playback
from sidepot.history.referee.problem import Problem, about_seat
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.words.pots import pot_name

_RETURNS: Final = Phrase("{Who} should take back {due} uncalled, and the record says {recorded}.")
_POT: Final = Phrase("The pot should be {due}, and the record says {recorded}.")
_POTS: Final = Phrase(
    "After the rake the pots should come to {due}, and the record says {recorded}."
)
_CASH_OUT: Final = Phrase("{Who} cashes out for {recorded}, which is more than the pot of {due}.")
_FEES: Final = Phrase("The pot is {pot}, but winnings of {won} and fees of {rake} make {sum}.")
_POT_COUNT: Final = Phrase("The number of pots should be {due}, and the record has {recorded}.")
_ONE_POT: Final = Phrase(
    "After the rake the {pot} should be {due}, and the record says {recorded}."
)
_NO_SHARE: Final = Phrase("{Who} has no share of the {pot} on this board.")
_PUTS_IN: Final = Phrase("{Who} puts in {due} in all, and the record says {recorded}.")
_NEXT_STACK: Final = Phrase(
    "{Who} should start the next hand with {due}, and the record says {recorded}."
)
_ROUNDED: Final = Phrase(
    "The bets hold parts of a chip, and the room rounds the winnings to whole chips."
)


class StatementCheck:
    """`problem` is the first figure that is wrong. Without one, `payouts` are the room's own."""

    def __init__(self, played: Playback, statement: Statement, notes: list[Fact]) -> None:
        self._record, self._statement, self._result = played.record, statement, played.result
        self._hand = played.hand
        self._kept = SeatAmount(0, 0, 0)  # an uncalled bet that the room leaves in the pot
        self._uncalled = SeatAmount(played.uncalled_seat, played.uncalled, statement.line)
        self.payouts = self._result.payouts
        self.implied_payments: tuple[SidePayment, ...] = ()
        wrong_return = self._returns()
        self.wrong_pot = None if wrong_return else self._pots()
        if self.wrong_pot and (wrong_payout := self._payouts([], with_fees=False)):
            both = in_a_row([self.wrong_pot._cause, wrong_payout._cause])
            self.problem: Problem | None = Problem("mismatch", self.wrong_pot.line, both)
            return
        self.problem = (
            wrong_return
            or self.wrong_pot
            or self._payouts(notes)
            or self._cash_outs()
            or self._put_in()
            or self._stacks(statement.balances, ENDS_WITH)
            or self._stacks(statement.next_stacks, _NEXT_STACK)
        )

    def _returns(self) -> Problem | None:
        statement, (seat, due, *_) = self._statement, self._uncalled
        said, line = 0, statement.line
        for each in statement.returns:
            if each.amount and (each.seat != seat or not due):
                return self._wrong(_RETURNS, each.line, each.seat, due=0, recorded=each.amount)
            said, line = said + each.amount, each.line
        if said == due:
            return None
        # Converters, and rooms when it is an ante, pay an uncalled bet out with the pot.
        # Others hand back all the bet of a player to whom everyone folded.
        won = sum(award.amount for award in statement.awards) + self._stated_rake()
        walk = len(self._result.pots[0].eligible) == 1
        if (said < due or walk) and self._is_near(won, self._in_pots() + due - said):
            self._kept = SeatAmount(seat, due - said, line)
        elif statement.pays_uncalled and not said and not self._is_near(won, self._in_pots()):
            self._kept = SeatAmount(seat, due, line)
        elif statement.returns or not statement.omits_returns:
            return self._wrong(_RETURNS, line, seat, due=due, recorded=said)
        return None

    def _pots(self) -> Problem | None:
        statement, pots, line = self._statement, self._result.pots, self._statement.line
        due = self._in_pots() + self._kept.amount
        if statement.pot not in (None, due) and not self._is_pot(statement.pot or 0):
            return self._wrong(_POT, line, due=due, recorded=statement.pot or 0)
        said = statement.pots
        if not said:
            return None
        if self._kept.amount:
            # Which pot holds the uncalled bet is not known, but the pots must add up.
            left = due - self._stated_rake()
            return (
                None
                if sum(said) == left
                else self._wrong(_POTS, line, due=left, recorded=sum(said))
            )
        if len(said) != len(pots):
            if len(self._result.boards) > 1:
                return None  # OHH may list a pot once for each board
            return Problem("mismatch", line, _POT_COUNT(due=len(pots), recorded=len(said)))
        voice = voice_of(self._record)
        for number, (pot, left) in enumerate(zip(pots, said, strict=True)):
            if left != pot.amount - pot.rake:
                name, due_left = pot_name(number, len(pots)), voice.amount(pot.amount - pot.rake)
                cause = _ONE_POT(pot=name, due=due_left, recorded=voice.amount(left))
                return Problem("mismatch", line, cause)
        return None

    def _is_pot(self, said: int) -> bool:
        """A room that pays an uncalled bet with the pot may yet leave it out of the pot's size.

        If nobody calls at all, partypoker may count the whole bet as uncalled.
        """
        statement, in_pots, uncalled = self._statement, self._in_pots(), self._uncalled.amount
        ways = [in_pots + self._kept.amount, in_pots]
        if statement.pays_uncalled and uncalled and len(self._result.pots[0].eligible) == 1:
            raises = [event.to for event in self._hand.events if isinstance(event, Raised)]
            last_bet = [self._record.setup.structure.big_blind, *raises][-1]
            ways.append(in_pots + uncalled - last_bet)
        return any(abs(said - pot) <= statement.pot_margin + statement.margin for pot in ways)

    def _payouts(self, notes: list[Fact], with_fees: bool = True) -> Problem | None:
        record, result, statement = self._record, self._result, self._statement
        said = list(cast(tuple[int, ...], record.payouts))
        said[self._kept.seat] -= self._kept.amount
        for seat, kind, _ in record.side_payments:
            if kind == "cash_out" and not said[seat] and statement.omits_given_up:
                said[seat] = result.payouts[seat]
                self._pay_aside(seat, "given_up", -said[seat])
        if statement.rounds_payouts and self._is_rounded(said):
            for seat, due in enumerate(result.payouts):
                self._pay_aside(seat, "adjustment", said[seat] - due)
            said = list(result.payouts)
            notes.append(_ROUNDED)
        if tuple(said) != result.payouts and all(map(self._is_near, said, result.payouts)):
            said = list(result.payouts)
            notes.append(ROUNDED_FIGURES)
        self.payouts = tuple(said)
        if self.payouts != result.payouts:
            short = [due - was for due, was in zip(result.payouts, said, strict=True)]
            if not is_uneven_split(record, short, result):
                lines = [award.line for award in statement.awards if short[award.seat]]
                as_written = cast(tuple[int, ...], record.payouts)
                owed = [was + chips for was, chips in zip(as_written, short, strict=True)]
                cause = differences(record, COLLECTS, owed, as_written)
                if with_fees and sum(short) != 0 and result.rake:
                    cause = in_a_row([cause, self._fees(sum(said))])
                return Problem("mismatch", lines[0] if lines else statement.line, cause)
            notes.append(uneven_shares(record, short, said))
        if len(result.pots) > 1 or len(result.boards) > 1:
            return self._labels()
        return None

    def _pay_aside(self, seat: int, kind: PaymentKind, amount: int) -> None:
        if amount:
            self.implied_payments += (SidePayment(seat, kind, amount),)

    def _is_rounded(self, said: list[int]) -> bool:
        """Whether the winnings differ from those due, and only by each award's rounding."""
        chip, margins = 10**self._record.decimals, [0] * len(said)
        for award in self._statement.awards:
            margins[award.seat] += (chip - 1) * (award.amount % chip == 0)
        gaps = [abs(was - due) for was, due in zip(said, self._result.payouts, strict=True)]
        return any(gaps) and all(gap <= most for gap, most in zip(gaps, margins, strict=True))

    def _labels(self) -> Problem | None:
        """Each award that names its pot or its board must be one that the engine made."""
        pots = self._result.pots
        made = [award for pot in pots for award in pot.awards]
        has_pots = len(self._statement.pots) == len(pots) and not self._kept.amount
        for seat, amount, line, pot, run in self._statement.awards:
            pot = pot if has_pots else None
            fits = [each for each in made if each.seat == seat and pot in (None, each.pot)]
            if (
                amount
                and not any(run in (None, each.run) for each in fits)
                and (seat != self._kept.seat or not self._kept.amount)
            ):
                name = pot_name(pot or 0, 1 if pot is None else len(pots))
                who = voice_of(self._record).who(seat)
                return Problem("mismatch", line, _NO_SHARE(who=who, pot=name))
        return None

    def _put_in(self) -> Problem | None:
        for seat, said, line, _, _ in self._statement.put_in:
            due = self._result.paid[seat]
            whole = due + self._uncalled.amount * (seat == self._uncalled.seat)
            if not (self._is_near(said, due) or self._is_near(said, whole)):
                return self._wrong(_PUTS_IN, line, seat, due=due, recorded=said)
        return None

    def _stacks(self, stacks: list[SeatAmount], phrase: Phrase) -> Problem | None:
        for seat, stack, line, _, _ in stacks:
            due = int(stacks_after(self._result, self.payouts)[seat])
            payments = self._record.side_payments + self.implied_payments
            due += sum(each.amount for each in payments if each.seat == seat)
            if not self._is_near(stack, due):
                return self._wrong(phrase, line, seat, due=due, recorded=stack)
        return None

    def _cash_outs(self) -> Problem | None:
        for seat, kind, amount in self._record.side_payments:
            if kind == "cash_out" and amount > (pot := self._in_pots()):
                return self._wrong(_CASH_OUT, self._statement.line, seat, due=pot, recorded=amount)
        return None

    def _is_near(self, said: int, due: int) -> bool:
        return abs(said - due) <= self._statement.margin

    def _stated_rake(self) -> int:
        """It may be more than the engine could take from the pots."""
        stated = self._record.setup.rake
        return stated if isinstance(stated, int) and stated else self._result.rake

    def _in_pots(self) -> int:
        return sum(pot.amount for pot in self._result.pots)

    def _fees(self, won: int) -> Fact:
        amount, rake = voice_of(self._record).amount, self._result.rake
        pot = amount(self._in_pots())
        return _FEES(pot=pot, won=amount(won), rake=amount(rake), sum=amount(won + rake))

    def _wrong(self, phrase: Phrase, line: int, seat: int = 0, **amounts: int) -> Problem:
        return Problem("mismatch", line, about_seat(self._record, phrase, seat, **amounts))
