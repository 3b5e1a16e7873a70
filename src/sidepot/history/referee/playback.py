"""Playing a record's steps into a hand. The engine alone says what is legal."""

from typing import Final, cast

from sidepot.errors import CardError, SidepotError
from sidepot.game.events import DECISIONS
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase, Street
from sidepot.game.refusals import IllegalActionError, Reason
from sidepot.game.result import Result
from sidepot.game.setup import Setup
from sidepot.history.records.record import Record, Step, voice_of
from sidepot.history.referee.problem import Problem, about_seat
from sidepot.words.phrase import Fact, Phrase, in_a_row
from sidepot.words.refusals import awaited, explain_card_error, explain_refusal, offered

_POSTS: Final = Phrase(
    "{Who} should post {due} in all, and the record says {recorded}.",
    "{Who}: обязательные ставки должны составить {due}, а записано {recorded}.",
)
_CALLS: Final = Phrase(
    "{Who} should call {due}, and the record says {recorded}.",
    "{Who}: колл должен быть {due}, а записано {recorded}.",
)
_RAISES_BY: Final = Phrase(
    "{Who}: making it {to} adds {due} to the bet, and the record says {recorded}.",
    "{Who}: повышение до {to} добавляет к ставке {due}, а записано {recorded}.",
)
_NOT_ALL_IN: Final = Phrase(
    "{Who} has {left} left, and the record says all-in.",
    "{Who}: в стеке остаётся {left}, а записан олл-ин.",
)


class Playback:
    """One replay. `hand` is as far as it went, and `problem` says what stopped it."""

    __slots__ = ("_forfeits", "hand", "notes", "overcall", "problem", "record")

    def __init__(self, record: Record, setup: Setup) -> None:
        self.record = record
        self.hand = Hand._recorded(setup)
        self.overcall = 0
        """How much more than by the rules the room took from a player, only to hand it back."""
        self.notes: list[Fact] = []
        self._forfeits: list[int] = []
        self.problem = self._check_posts() or self._play() or self._finish()

    @property
    def result(self) -> Result:
        return cast(Result, self.hand.result)

    @property
    def uncalled(self) -> int:
        """As the room counts it."""
        returned = self.result.returned
        return self.overcall + (returned.amount if returned else 0)

    @property
    def uncalled_seat(self) -> int:
        returned = self.result.returned
        return returned.seat if returned else self.hand._state.active.bit_length() - 1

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
        start = seats if hand._deal_holes(holes) else 0
        for index, step in enumerate(record.steps[start:], start):
            kind, seat, amount, cards, _, _, _ = step
            try:
                if kind == "fold":
                    hand.fold(seat=seat)
                elif kind == "hole":
                    hand.deal_hole(seat, cards)
                elif kind == "check_or_call":
                    hand.check_or_call(seat=seat)
                elif kind == "check":
                    hand.check(seat=seat)
                elif kind == "raise_to" and record._statement is None:
                    hand.raise_to(amount, seat=seat)
                elif kind in ("call", "raise_to"):
                    if cause := self._bet(step):
                        return Problem("illegal", self._line(index), cause, index)
                elif kind == "board":
                    self._agree_on_runouts()
                    hand.deal_board(cards)
                elif kind == "show" or cards:
                    hand.expose(seat, cards or None)
                elif kind == "muck":
                    self._muck(seat)
            except SidepotError as error:
                if record._statement is None or not self._is_room_habit(step):
                    return Problem("illegal", self._line(index), self._why(step, error), index)
        return None

    def _bet(self, step: Step) -> Fact | None:
        """A call or a raise, with the figures that the room gives for it."""
        hand, state = self.hand, self.hand._state
        kind, seat, amount, _, _, by, all_in = step
        price, due, bet = state.price - state.floor, state.call, state.paid[seat] - state.floor
        if seat == state.to_act and kind == "raise_to":
            if (all_in or amount < state.min_raise_to or amount == price) and self._is_trim(step):
                all_in = False
                if price < amount < state.min_raise_to:
                    self.overcall, amount = amount - state.min_raise_to, state.min_raise_to
                elif amount - bet == due:
                    kind, amount = "call", due
            elif amount <= price and amount == state.chips[seat] - state.floor:
                kind, amount = "call", amount - bet  # above a short blind, but not above the price
            # Over a short blind, rooms count a raise from the price or from what was posted.
            elif by not in (0, amount - price) and by != amount - max(hand.bets):
                adds = amount - price
                return about_seat(self.record, _RAISES_BY, seat, to=amount, due=adds, recorded=by)
        if seat == state.to_act and kind == "call" and due not in (0, amount):
            if amount < due or not self._completes_short_blind(seat, bet + amount):
                return about_seat(self.record, _CALLS, seat, due=due, recorded=amount)
            self.overcall, all_in = amount - due, False
        if kind == "raise_to":
            hand.raise_to(amount, seat=seat)
        elif amount or due:
            hand.call(seat=seat)
        else:
            hand.check(seat=seat)
        if all_in and state.active >> seat & 1:
            return about_seat(self.record, _NOT_ALL_IN, seat, left=hand.stacks[seat])
        return None

    def _is_trim(self, step: Step) -> bool:
        """Whether the room cut the bet down to the most that an opponent can put in."""
        state, said = self.hand._state, self.record._statement
        most = max(state.chips[seat] for seat in self.hand.live if seat != step.seat)
        return bool(said and said.trims_bets) and step.amount == most - state.floor

    def _completes_short_blind(self, seat: int, total: int) -> bool:
        """R9 spares the last player with chips the rest of the blind. Some rooms ask for it."""
        state, blind = self.hand._state, self.hand.setup.structure.big_blind
        stack = self.hand.setup.stacks[seat] - state.floor
        alone = state.active == 1 << seat and state.street == Street.PREFLOP
        return alone and total == min(blind, stack)

    def _is_room_habit(self, step: Step) -> bool:
        """Rooms record some decisions that the rules do not ask for."""
        hand, state, seat = self.hand, self.hand._state, step.seat
        if step.kind not in ("fold", "check", "call") or hand.is_over or seat not in hand.live:
            return False
        if step.kind == "fold" and hand.phase is Phase.SHOWDOWN:
            self._muck(seat)
            return True
        has_chips = bool(state.active >> seat & 1)
        if has_chips and not state.betting_over:
            return False
        if step.kind == "check":
            return has_chips
        decided = [event.seat for event in hand.events if isinstance(event, DECISIONS)]
        if seat in decided or state.street != Street.PREFLOP or seat in self._forfeits:
            return False
        if step.kind == "fold":
            # A player who is away is folded even when a blind has put them all-in.
            self._forfeits.append(seat)
            first = (decided[-1] if decided else state.last_blind) + 1
            in_turn = (seat - first) % state.seats < (state.to_act - first) % state.seats
            return in_turn or state.to_act < 0
        total = state.paid[seat] + state.uncalled - hand.setup.structure.ante + step.amount
        if has_chips and not self.overcall and total == hand.setup.structure.big_blind:
            self.overcall = step.amount
            return True
        return False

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

    def _finish(self) -> Problem | None:
        hand, record = self.hand, self.record
        if hand.is_over:
            return None
        self._agree_on_runouts()
        try:
            for seat in self._forfeits:
                self._muck(seat)
            hand.settle()
        except IllegalActionError as error:
            voice = voice_of(record)
            now = awaited(hand.phase, hand.legal, voice)
            if error.refusal.reason is Reason.UNKNOWN_CARDS:
                return Problem("unfinished", record.line, explain_refusal(error.refusal, voice))
            if record._statement and record._statement.awards:
                paid = Phrase(
                    "The pot is paid before the hand is over: {now}.",
                    "Банк выплачен до конца раздачи: {now}.",
                )
                return Problem("illegal", record._statement.awards[0].line, paid(now=now))
            early = Phrase("The record stops early: {now}.", "Запись обрывается: {now}.")
            return Problem("unfinished", record.line, early(now=now))
        return None

    def _why(self, step: Step, error: SidepotError) -> Fact:
        hand, voice, seats = self.hand, voice_of(self.record), len(self.record.setup.stacks)
        if isinstance(error, CardError):
            return explain_card_error(error)
        if isinstance(error, IllegalActionError):
            said = [explain_refusal(error.refusal, voice)]
        elif step.seat not in range(seats):
            nobody = Phrase(
                "There is no player {number}: the hand has {seats}.",
                "Игрока {number} нет: в раздаче их {seats}.",
            )
            return nobody(number=step.seat + 1, seats=seats)
        else:
            no_bet = Phrase("{amount} cannot be bet.", "Поставить {amount} невозможно.")
            said = [no_bet(amount=voice.amount(step.amount))]
        if hand.phase is Phase.BETTING:
            said.append(offered(hand.legal, voice))
        return in_a_row(said)

    def _line(self, index: int) -> int:
        return self.record._line_of(index) if self.record._line_of else self.record.line
