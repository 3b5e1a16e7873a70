"""All that can be done in a hand. Each move is checked in full before anything changes."""

from typing import Any, Final, NoReturn

from sidepot.cards import DECK, Cards, format_cards
from sidepot.cards.card import CARD_TYPES, parse_partly_known, repeated
from sidepot.checks import is_whole, quoted
from sidepot.errors import AmountError, CardError, SetupError
from sidepot.game.action import Action
from sidepot.game.dealer import Entry, Held
from sidepot.game.events import Called, Checked, Folded, Raised
from sidepot.game.layout import HOLE_CARDS, STREET_CARDS
from sidepot.game.legal import Phase
from sidepot.game.readings import Readings
from sidepot.game.refusals import RAISE_FAULTS, IllegalActionError, Reason, Refusal, allowed
from sidepot.game.setup import check_seat
from sidepot.rules import showdown
from sidepot.rules.betting import check_or_call, fold, raise_fault, raise_to
from sidepot.rules.chips import chips
from sidepot.rules.seats import bet_of

_FOLD: Final = ("fold",)
_CHECK: Final = ("check",)
_CALL: Final = ("call",)
_DECK: Final = frozenset(DECK)


class Moves(Readings):
    """The half of `Hand` that changes it.

    A player's move is made for the seat to act. Pass `seat=` to have a move out of turn refused.
    """

    # Each betting move first tests, as cheaply as it can, whether all is well (`is` lets a plain
    # integer through, but not True or 1.0). Only when in doubt does it take the full checks.

    __slots__ = ("_log", "_moves")

    _log: list[Entry]
    _moves: list[tuple[Any, ...]]  # what the caller did, which is what a save holds

    def fold(self, *, seat: int | None = None) -> None:
        state = self._state
        if (seat is not None and seat is not state.to_act) or not state.can_fold:
            self._expect(Phase.BETTING, seat)
            if not state.can_fold:
                self._refuse(Reason.FREE_CHECK)
        self._moves.append(_FOLD)
        self._log.append((Folded, state.to_act))
        fold(state)
        if state.to_act < 0:
            self._dealer.advance()

    def check(self, *, seat: int | None = None) -> None:
        state = self._state
        if (seat is not None and seat is not state.to_act) or state.call or state.to_act < 0:
            self._expect(Phase.BETTING, seat)
            if state.call:
                self._refuse(Reason.FACING_BET, state.call)
        self._moves.append(_CHECK)
        self._log.append((Checked, state.to_act))
        check_or_call(state)
        if state.to_act < 0:
            self._dealer.advance()

    def call(self, *, seat: int | None = None) -> None:
        state = self._state
        amount = state.call
        if (seat is not None and seat is not state.to_act) or not amount:
            self._expect(Phase.BETTING, seat)
            if not amount:
                self._refuse(Reason.NOTHING_TO_CALL)
        seat = state.to_act
        self._moves.append(_CALL)
        self._log.append((Called, seat, amount, amount == state.chips[seat] - state.paid[seat]))
        check_or_call(state)
        if state.to_act < 0:
            self._dealer.advance()

    def check_or_call(self, *, seat: int | None = None) -> None:
        if self._state.call:
            self.call(seat=seat)
        else:
            self.check(seat=seat)

    def raise_to(self, amount: int, *, seat: int | None = None) -> None:
        """Bet or raise, to a total of `amount` for this street."""
        state = self._state
        if (
            (seat is not None and seat is not state.to_act)
            or type(amount) is not int
            or not 0 < state.min_raise_to <= amount <= state.max_raise_to
        ):
            amount = self._check_raise(amount, seat)
        seat = state.to_act
        total = state.floor + amount
        added, all_in = total - state.paid[seat], total == state.chips[seat]
        self._moves.append(("raise_to", amount))
        self._log.append((Raised, seat, amount, total - state.price, added, all_in))
        raise_to(state, amount)
        if state.to_act < 0:
            self._dealer.advance()

    def all_in(self, *, seat: int | None = None) -> None:
        """Put in the whole stack, as a call or a raise. Refused where the rules allow only less."""
        self._expect(Phase.BETTING, seat)
        state = self._state
        stack = state.chips[state.to_act] - state.paid[state.to_act]  # R27: up to the cap
        if stack == state.call:
            self.call()
        else:
            self.raise_to(bet_of(state, state.to_act) + stack)

    def act(self, action: Action, *, seat: int | None = None) -> None:
        """Make the move that a bot returned."""
        match action:
            case Action("fold"):
                self.fold(seat=seat)
            case Action("check_or_call"):
                self.check_or_call(seat=seat)
            case Action("raise_to", amount):
                self.raise_to(amount, seat=seat)
            case _:
                raise SetupError(
                    "an action is Action.fold(), Action.check_or_call() or Action.raise_to(n), "
                    f"not {quoted(action)}"
                )

    def choose_runouts(self, runouts: int, *, seat: int | None = None) -> None:
        """Agree to run the board up to this many times (R26). 1 declines."""
        seat = self._expect(Phase.RUNOUTS, seat)
        most = self.legal.max_runouts
        if not is_whole(runouts) or not 1 <= runouts <= most:
            self._refuse(Reason.RUNOUTS, limit=most)
        self._moves.append(("choose_runouts", int(runouts)))
        self._dealer.choose_runouts(seat, int(runouts))
        self._dealer.advance()

    def show(self, cards: Cards | None = None, *, seat: int | None = None) -> None:
        """Show both cards at the showdown. Name them if they were dealt unknown."""
        seat = self._speaker(seat)
        held = self._holding(seat, () if cards is None else parse_partly_known(cards))
        if None in held:
            message = "a hand is shown with both its cards: name them, as in show('As Kd')"
            raise CardError(message, "unknown", format_cards(held))
        self._moves.append(("show", seat, held))
        self._dealer.hole[seat] = held
        self._dealer.show(seat)
        self._dealer.advance()

    def muck(self, *, seat: int | None = None) -> None:
        """Give up the hand at the showdown, unshown."""
        seat = self._speaker(seat)
        if self._dealer.mode != "recorded" and not self.legal.can_muck:
            self._refuse(Reason.MUST_SHOW)
        self._moves.append(("muck", seat))
        self._dealer.muck(seat)
        self._dealer.advance()

    def expose(self, seat: int, cards: Cards | None = None) -> None:
        """Turn up one or both of a seat's cards by choice, at any time, even after the end."""
        seat = check_seat(seat, self._state.seats)
        if self.phase is Phase.HOLE_CARDS:
            self._refuse(Reason.WRONG_PHASE, seat=seat)
        named = self._dealer.hole[seat] if cards is None else parse_partly_known(cards)
        self._dealer.hole[seat] = self._holding(seat, named)
        if set(named) - {None, *self._dealer.face_up.get(seat, ())}:
            self._moves.append(("expose", seat, named))
            self._dealer.expose(seat, (*named, None)[:HOLE_CARDS])

    def deal_hole(self, seat: int, cards: Cards = "????") -> None:
        """With `manual_deal`, give a seat its cards, together or one at a time."""
        dealer = self._dealer
        seat = check_seat(seat, self._state.seats)
        if not dealer.undealt:
            self._refuse(Reason.WRONG_PHASE, seat=seat)
        dealt = parse_partly_known(cards)
        count = len(dealer.hole[seat]) + len(dealt)
        if count > HOLE_CARDS or not dealt:
            self._refuse(Reason.HOLE_CARDS, count, HOLE_CARDS, seat)
        self._check_unseen(dealt)
        self._moves.append(("deal_hole", seat, dealt))
        dealer.deal_hole(seat, dealt)

    def _deal_holes(self, holes: list[Held]) -> bool:
        """Deal every seat its cards at once, as a record does. False if they need a closer look."""
        dealer = self._dealer
        cards = sum(holes, ())
        known = len(cards) - cards.count(None)
        if not (
            dealer.undealt == len(cards) == HOLE_CARDS * len(holes) == HOLE_CARDS * len(dealer.hole)
            and max(map(len, holes)) == HOLE_CARDS
            and len(set(cards).intersection(_DECK)) == known
            and CARD_TYPES.issuperset(map(type, cards))
        ):
            return False
        self._moves += [("deal_hole", *each) for each in enumerate(holes)]
        dealer.deal_holes(holes)
        return True

    def deal_board(self, cards: Cards) -> None:
        """With `manual_deal`, put out the flop, the turn or the river."""
        if self.phase is not Phase.BOARD:
            self._refuse(Reason.WRONG_PHASE)
        dealt = parse_partly_known(cards)
        due = STREET_CARDS[self._state.street]
        if len(dealt) != due:
            self._refuse(Reason.BOARD_CARDS, len(dealt), due)
        if None in dealt and self._dealer.mode != "recorded":
            message = "board cards lie face up: only showdown='recorded' takes unknown ones"
            raise CardError(message, "unknown", format_cards(dealt))
        self._check_unseen(dealt)
        self._moves.append(("deal_board", dealt))
        self._dealer.deal_board(dealt)
        self._dealer.advance()

    def settle(self) -> None:
        """End a `showdown="recorded"` hand: every known hand that was not mucked competes."""
        state, dealer = self._state, self._dealer
        contested = showdown.is_contested(state)
        due = self.phase is Phase.SHOWDOWN or (self.phase is Phase.BOARD and not contested)
        if dealer.mode != "recorded" or not due:
            self._refuse(Reason.WRONG_PHASE)
        dealer.rank_hands()
        if showdown.is_undecided(state):
            self._refuse(Reason.UNKNOWN_CARDS)
        self._moves.append(("settle",))
        for seat in self.live:
            cards = dealer.hole[seat]
            if None not in cards and (contested or dealer.face_up.get(seat) == cards):
                dealer.show(seat)
        dealer.pay()

    def _expect(self, phase: Phase, seat: int | None) -> int:
        """The seat to act, if the hand is in `phase` and it is `seat`'s turn."""
        turn = self.to_act
        if seat is not None:
            seat = check_seat(seat, self._state.seats)
        if turn is None or self.phase is not phase:
            self._refuse(Reason.WRONG_PHASE, seat=seat)
        if seat is not None and seat != turn:
            self._refuse(Reason.OUT_OF_TURN, seat=seat)
        return turn

    def _speaker(self, seat: int | None) -> int:
        """Who shows or mucks. A record may give them in any order once the betting is over."""
        if self._dealer.mode != "recorded":
            return self._expect(Phase.SHOWDOWN, seat)
        if not self._state.betting_over or self._dealer.is_over:
            self._refuse(Reason.WRONG_PHASE, seat=seat)
        if seat is None:
            raise SetupError("a recorded showdown has no order: say who it is, with seat=")
        seat = check_seat(seat, self._state.seats)
        if seat not in self.live:
            self._refuse(Reason.NO_HAND, seat=seat)
        return seat

    def _check_raise(self, amount: int, seat: int | None) -> int:
        self._expect(Phase.BETTING, seat)
        state = self._state
        try:
            amount = chips(amount, "a bet or raise")
        except AmountError as error:
            raise AmountError(f"{error}; {allowed(self.legal, self.phase)}") from None
        if not 0 < state.min_raise_to <= amount <= state.max_raise_to:
            code, at_fault, limit = raise_fault(state, amount)
            self._refuse(RAISE_FAULTS[code], at_fault, limit)
        return amount

    def _holding(self, seat: int, named: Held) -> Held:
        """The seat's cards, with unknown ones filled in from those that it turns up."""
        held = self._dealer.hole[seat]
        new = [card for card in named if card is not None and card not in held]
        if len(named) > HOLE_CARDS:
            self._refuse(Reason.HOLE_CARDS, len(named), HOLE_CARDS, seat)
        if len(new) > held.count(None):
            # The message may reach other players, so it does not say what the seat does hold.
            text = format_cards(new, " ")
            raise CardError(f"seat {seat} was not dealt {text}", "not_held", text)
        if not new:
            return held
        self._check_unseen(tuple(new))
        return tuple([new.pop(0) if card is None and new else card for card in held])

    def _check_unseen(self, cards: Held) -> None:
        """R1: no card appears twice."""
        dealer = self._dealer
        out = sum(dealer.hole + dealer.boards, ())
        for card in cards:
            if card is not None and card in out:
                raise repeated(card)

    def _refuse(
        self, reason: Reason, amount: int = 0, limit: int = 0, seat: int | None = None
    ) -> NoReturn:
        seat = self.to_act if seat is None else seat
        raise IllegalActionError(Refusal(reason, self.phase, self.legal, seat, amount, limit))
