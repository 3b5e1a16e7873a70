"""Playing a record's steps into a hand. The engine alone says what is legal."""

from collections.abc import Iterable
from typing import Final, cast

from sidepot.errors import CardError, SidepotError
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.refusals import IllegalActionError, Reason
from sidepot.game.result import Result
from sidepot.game.setup import Setup
from sidepot.history.records.record import Record, Step, voice_of
from sidepot.history.referee.habits import RefusedStep, allowance_for
from sidepot.history.referee.problem import Problem, about_seat
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.words.refusals import awaited, explain_card_error, explain_refusal, offered

_POSTS: Final = Phrase("{Who} should post {due} in all, and the record says {recorded}.")
_CALLS: Final = Phrase("{Who} should call {due}, and the record says {recorded}.")
_RAISES_BY: Final = Phrase(
    "{Who}: making it {to} adds {due} to the bet, and the record says {recorded}."
)
_NOT_ALL_IN: Final = Phrase("{Who} has {left} left, and the record says all-in.")


_NONE_SHOWN: Final = Phrase(
    "No cards are given for the showdown, so those who win nothing are taken to have mucked."
)


class Playback:
    """One replay. `hand` is as far as it went, and `problem` says what stopped it."""

    __slots__ = ("_excess", "_excess_seat", "_forfeits", "hand", "notes", "problem", "record")

    def __init__(self, record: Record, setup: Setup) -> None:
        self.record = record
        self.hand = Hand.for_record(setup)
        self.notes: list[Fact] = []
        self._excess = self._excess_seat = 0
        self._forfeits: list[int] = []
        self.problem = self._check_posts() or self._play() or self._finish()

    @property
    def result(self) -> Result:
        return cast(Result, self.hand.result)

    @property
    def uncalled(self) -> int:
        """As the room counts it, which a habit can make more or less than the rules do."""
        returned = self.hand.returned
        return self._excess + (returned.amount if returned else 0)

    @property
    def uncalled_seat(self) -> int:
        returned = self.hand.returned
        return returned.seat if returned else self._excess_seat

    def _check_posts(self) -> Problem | None:
        if self.record._statement is None:
            return None
        before, after = self.hand.setup.stacks, self.hand.stacks
        for seat, amount, line, _, _ in self.record._statement.posts:
            if amount != (due := before[seat] - after[seat]):
                cause = about_seat(self.record, _POSTS, seat, due=due, recorded=amount)
                return Problem("illegal", line, cause)
        return None

    def _play(self) -> Problem | None:
        record, hand = self.record, self.hand
        seats = len(record.setup.stacks)
        deals = enumerate(record.steps[:seats])
        holes = [each.cards for seat, each in deals if each.kind == "hole" and each.seat == seat]
        start = 0
        if len(holes) == seats:
            try:
                hand.deal_holes(holes)
                start = seats
            except SidepotError:
                pass  # the steps, one by one, then find the line at fault
        steps = enumerate(record.steps[start:], start)
        while refused := self._take(steps):
            index, cause = refused
            if remains := self._allow(index, cause):
                return Problem("illegal", self._line(index), remains, index)
        return None

    def _take(self, steps: Iterable[tuple[int, Step]]) -> tuple[int, Fact] | None:
        """Play steps until one is refused, which changes nothing. Returns its index and why."""
        hand = self.hand
        for index, step in steps:
            kind, seat, amount, cards, _, by, all_in = step
            try:
                if kind == "fold":
                    hand.fold(seat=seat)
                elif kind == "check_or_call":
                    hand.check_or_call(seat=seat)
                elif kind == "check":
                    hand.check(seat=seat)
                elif kind == "call":
                    if cause := self._call(step):
                        return index, cause
                elif kind == "raise_to":
                    if (by or all_in) and (cause := self._misstated_raise(step)):
                        return index, cause
                    hand.raise_to(amount, seat=seat)
                elif kind == "hole":
                    hand.deal_hole(seat, cards)
                elif kind == "board":
                    if hand.phase is Phase.RUNOUTS:
                        self._agree_on_runouts()
                    hand.deal_board(cards)
                elif kind == "show" or cards:
                    hand.expose(seat, cards or None)
                elif kind == "muck":
                    self._muck(seat)
            except SidepotError as error:
                return index, self._why(step, error)
        return None

    def _allow(self, index: int, cause: Fact) -> Fact | None:
        """Play a refused step as one of the rooms' habits has it. Else the cause stands."""
        now = RefusedStep(self.hand, self.record, index, self._excess, self._forfeits)
        if self.record._statement is None or (allowed := allowance_for(now)) is None:
            return cause
        if allowed.excess:
            self._excess, self._excess_seat = allowed.excess, now.step.seat
        if allowed.forfeits:
            self._forfeits.append(now.step.seat)
        if allowed.reopens:
            self.hand.reopen_betting()
        if allowed.note:
            self.notes.append(allowed.note)
        refused = self._take([(index, allowed.step)]) if allowed.step else None
        return refused[1] if refused else None

    def _call(self, step: Step) -> Fact | None:
        hand, seat, amount = self.hand, step.seat, step.amount
        legal = hand.legal
        if seat == legal.seat and legal.call:
            if amount != legal.call:
                return about_seat(self.record, _CALLS, seat, due=legal.call, recorded=amount)
            if step.all_in and (cause := self._not_all_in(seat, hand.bet_of(seat) + amount)):
                return cause
        if amount or legal.call:
            hand.call(seat=seat)
        else:
            hand.check(seat=seat)
        return None

    def _misstated_raise(self, step: Step) -> Fact | None:
        """Rooms also say how far a raise lifts the bet, and whether it takes the whole stack."""
        hand, seat, to = self.hand, step.seat, step.amount
        if seat != hand.to_act:
            return None
        if step.by not in (0, adds := to - hand.price):
            return about_seat(self.record, _RAISES_BY, seat, to=to, due=adds, recorded=step.by)
        return self._not_all_in(seat, to) if step.all_in else None

    def _not_all_in(self, seat: int, total: int) -> Fact | None:
        left = self.hand.all_in_to(seat) - total
        return about_seat(self.record, _NOT_ALL_IN, seat, left=left) if left > 0 else None

    def _agree_on_runouts(self) -> None:
        hand = self.hand
        while hand.phase is Phase.RUNOUTS:
            hand.choose_runouts(min(self.record.runouts, hand.legal.max_runouts))

    def _muck(self, seat: int) -> None:
        # Throwing away a hand that has already won, or has been given up, changes nothing.
        hand = self.hand
        spent = hand.is_over or hand.live == (seat,) or seat not in hand.live
        if not spent or not 0 <= seat < len(hand.setup.stacks):
            hand.muck(seat=seat)

    def _muck_unshown_losers(self) -> None:
        """In a format that has no line for a muck, and gives no cards at all for the showdown."""
        hand, said, won = self.hand, self.record._statement, self.record.payouts
        if not (said and said.omits_mucks and won and hand.phase is Phase.SHOWDOWN):
            return
        if all(None in hand.hole_cards[seat] for seat in hand.live) and any(won):
            for seat in hand.live:
                if not won[seat]:
                    self._muck(seat)
            self.notes.append(_NONE_SHOWN)

    def _finish(self) -> Problem | None:
        hand, record = self.hand, self.record
        if hand.is_over:
            return None
        self._agree_on_runouts()
        try:
            for seat in self._forfeits:
                self._muck(seat)
            self._muck_unshown_losers()
            hand.settle()
        except IllegalActionError as error:
            voice = voice_of(record)
            now = awaited(hand.phase, hand.legal, voice)
            if error.refusal.reason is Reason.UNKNOWN_CARDS:
                return Problem("unfinished", record.line, explain_refusal(error.refusal, voice))
            if record._statement and record._statement.awards:
                paid = Phrase("The pot is paid before the hand is over: {now}.")
                return Problem("illegal", record._statement.awards[0].line, paid(now=now))
            early = Phrase("The record stops early: {now}.")
            return Problem("unfinished", record.line, early(now=now))
        return None

    def _why(self, step: Step, error: SidepotError) -> Fact:
        hand, voice, seats = self.hand, voice_of(self.record), len(self.record.setup.stacks)
        if isinstance(error, CardError):
            return explain_card_error(error)
        if isinstance(error, IllegalActionError):
            said = [explain_refusal(error.refusal, voice)]
        elif step.seat not in range(seats):
            nobody = Phrase("There is no player {number}: the hand has {seats}.")
            return nobody(number=step.seat + 1, seats=seats)
        else:
            said = [Phrase("{amount} cannot be bet.")(amount=voice.amount(step.amount))]
        if hand.phase is Phase.BETTING:
            said.append(offered(hand.legal, voice))
        return in_a_row(said)

    def _line(self, index: int) -> int:
        return self.record._line_of(index) if self.record._line_of else self.record.line
