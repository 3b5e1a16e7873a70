"""`Hand`: one hand of Hold'em. Each move is checked in full before anything changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Final, NamedTuple, NoReturn, get_args

from sidepot.base.checks import check_kind, is_whole, quoted, whole
from sidepot.base.maybe_none import MaybeNone
from sidepot.cards import DECK, Card, Cards, format_cards, parse_cards
from sidepot.cards.card import CARD_TYPES, parse_partly_known, refuse_repeats, repeated
from sidepot.cards.deck import shuffle
from sidepot.errors import AmountError, CardError, SaveError, SetupError
from sidepot.game import events, save
from sidepot.game.action import Action
from sidepot.game.dealer import Dealer, Entry, Held, ShowdownMode
from sidepot.game.events import BetReturned, Called, Checked, Event, Folded, Raised
from sidepot.game.hand_save import Move, SavedHand, hand_from_json, hand_to_json
from sidepot.game.hidden_hands import WeightedHands, draw_hidden_hands
from sidepot.game.journal import events_from
from sidepot.game.layout import BOARD, HOLE_CARDS, STREET_CARDS, fill_deck, hole_cards
from sidepot.game.legal import STREETS, Legal, Phase, Street
from sidepot.game.picture import draw_table
from sidepot.game.refusals import RAISE_FAULTS, IllegalActionError, Reason, Refusal, allowed
from sidepot.game.result import Pot, Result, listed, pots_in_play, stacks_of
from sidepot.game.setup import Setup, check_seat, make_setup
from sidepot.game.view import Dealt, View, bets_of, build_view, visible_cards
from sidepot.language.phrase import Phrase, Verbatim
from sidepot.rules import showdown
from sidepot.rules.betting import check_or_call, fold, raise_fault, raise_to, reopen_betting
from sidepot.rules.chips import chips
from sidepot.rules.house import Rules
from sidepot.rules.seats import bet_of
from sidepot.rules.state import State
from sidepot.rules.structures import Structure

_SHOWDOWNS: Final = get_args(ShowdownMode)
_PLAIN_MOVES: Final = frozenset(
    {"fold", "check", "call", "raise_to", "choose_runouts", "expose", "settle", "void"}
    | {"deal_hole", "deal_board", "deal_street", "reopen_betting"}
)
_FOLD_MOVE: Final = ("fold",)
_CHECK_MOVE: Final = ("check",)
_CALL_MOVE: Final = ("call",)
_DECK: Final = frozenset(DECK)
_new = tuple.__new__


class Listener(NamedTuple):
    """Whoever must keep in step with a hand, as its table does."""

    after_move: Callable[[], None]
    """Called when a move has been made or taken back."""
    before_undo: Callable[[], int]
    """Gives the step that an undo is to go back to, or -1 for none. It may raise to refuse."""


class Hand:
    """One hand of Hold'em, from the blinds to the payout.

    Seats count from 0, starting left of the button; heads-up, seat 0 is the big blind.
    A player's move is made for the seat to act. Pass `seat=` to have a move out of turn refused.

    Args:
        structure: `NoLimit`, `PotLimit` or `FixedLimit`, with the blinds and antes.
        stacks: The chips of each of 2 to 10 seats.
        rules: A `Rules`, or the name of a preset.
        rng: Shuffles the deck. Without it the operating system does.
        deck: The deck from the top, burn cards included, instead of a shuffle.
        manual_deal: The caller supplies the cards, with `deal_hole()` and `deal_board()`.
        paced: The hand has its own deck, and waits for `deal_street()` to put out board cards.
        showdown: `show_all` and `muck_losers` play themselves. With `manual` each seat calls
            `show()` or `muck()` in turn; with `recorded` they come in any order until `settle()`.
        dead_small_blind: Nobody posts the small blind, and seat 0 is the big blind.
        straddles: How many seats straddle, each doubling; or the amounts by seat.
        posts: Live blinds of new and returning players, by seat.
        dead_posts: Dead money, such as a missed small blind, by seat.
        reverse_blinds: Heads-up, the button posts the big blind.
        cap: The most that a player can bet in the hand. Reaching it counts as all-in.
        bomb_pot: Everyone posts this instead of the blinds, and the betting starts on the flop.
        boards: 2 or 3 are dealt side by side, and each plays for a share of every pot.
        house_money: Chips that the house adds to the main pot.
        rake: Replaces the house rules' rake: one figure for the hand, or one for each pot.
        board: With `pot`, the hand starts on this flop, turn or river, and nobody posts.
        pot: The chips that are in the middle by then. `stacks` are what is left behind.
    """

    __slots__ = (
        "__weakref__",
        "_dealer",
        "_events",
        "_events_read",
        "_listener",
        "_log",
        "_moves",
        "_state",
        "is_over",
    )  # fmt: skip

    is_over: bool  # read at every decision, and a property would be slower
    _dealer: Dealer
    _state: State  # the dealer's, like the log: a move reaches both without a lookup
    _log: list[Entry]
    _moves: list[Move]  # what the caller did, which is what a save holds
    _events: tuple[Event, ...]
    _events_read: int
    _listener: Listener | None

    def __init__(
        self,
        structure: Structure,
        stacks: Iterable[int],
        *,
        rules: Rules | str = "tda",
        rng: Random | None = None,
        deck: Cards | None = None,
        manual_deal: bool = False,
        paced: bool = False,
        showdown: ShowdownMode = "show_all",
        dead_small_blind: bool = False,
        straddles: int | Mapping[int, int] | None = None,
        posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
        reverse_blinds: bool = False,
        cap: int | None = None,
        bomb_pot: int = 0,
        boards: int = 1,
        house_money: int = 0,
        rake: int | Sequence[int] | None = None,
        board: Cards = (),
        pot: int = 0,
    ) -> None:
        setup = make_setup(
            structure,
            stacks,
            rules,
            dead_small_blind,
            straddles,
            posts,
            dead_posts,
            reverse_blinds=reverse_blinds,
            cap=cap,
            bomb_pot=bomb_pot,
            boards=boards,
            house_money=house_money,
            rake=rake,
            board=board,
            pot=pot,
        )
        if showdown not in _SHOWDOWNS:
            raise SetupError(f"showdown must be one of {', '.join(_SHOWDOWNS)}, not {showdown!r}")
        if (rng is not None) + (deck is not None) + bool(manual_deal) > 1:
            raise SetupError("the cards come from one of rng, deck and manual_deal, not several")
        cards = None if manual_deal else _deck_for(setup, deck, rng)
        self._listener = None
        self._begin(Dealer(setup, cards, showdown, bool(paced)))

    @classmethod
    def for_record(cls, setup: Setup) -> "Hand":
        """A hand on another's `setup`, with `manual_deal` and a recorded showdown."""
        return cls._dealt_by(Dealer(setup, None, "recorded"))

    @classmethod
    def _dealt_by(cls, dealer: Dealer) -> "Hand":
        hand = object.__new__(cls)
        hand._listener = None
        hand._begin(dealer)
        return hand

    def _begin(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._state = dealer.state
        self._log = dealer.log
        self.is_over = dealer.is_over
        self._moves = []
        self._events = ()
        self._events_read = 0

    def __repr__(self) -> str:
        turn = "" if self.to_act is None else f", seat {self.to_act} to act"
        return (
            f"<Hand {self.setup.structure.name}, {self.street.name.lower()}, {self.phase}{turn}, "
            f"pot {self.pot}, stacks {list(self.stacks)}>"
        )

    def _repr_svg_(self) -> str:
        return draw_table(replace(self.view(), hole_cards=self.hole_cards))

    # Reading.

    @property
    def is_void(self) -> bool:
        return self._dealer.is_over and not self._state.pots

    @property
    def legal(self) -> Legal:
        """What the seat to act may do."""
        state = self._state
        if state.to_act < 0:
            return self._dealer.legal
        call = state.call
        # Read at every decision, so it skips the named tuple's own, slower, constructor.
        return _new(
            Legal,
            (
                state.to_act,
                bool(state.can_fold),
                not call,
                call,
                state.min_raise_to or None,
                state.max_raise_to or None,
                False,
                False,
                0,
            ),
        )

    @property
    def to_act(self) -> int | MaybeNone:
        """The seat whose decision the hand is waiting for."""
        seat = self._state.to_act
        return seat if seat >= 0 else self._dealer.legal.seat

    @property
    def phase(self) -> Phase:
        return Phase.BETTING if self._state.to_act >= 0 else self._dealer.phase

    @property
    def street(self) -> Street:
        return STREETS[self._state.street]

    @property
    def setup(self) -> Setup:
        return self._dealer.setup

    @property
    def stacks(self) -> tuple[int, ...]:
        """By seat: the chips behind, and the winnings once the hand is over."""
        return stacks_of(self._state)

    @property
    def bets(self) -> tuple[int, ...]:
        """By seat: the chips put in on this street."""
        return bets_of(self._state)

    @property
    def price(self) -> int:
        """The bet to match on this street. A short blind does not lower it (R9)."""
        state = self._state
        return 0 if state.betting_over else state.price - state.floor

    def bet_of(self, seat: int) -> int:
        """One seat's part of `bets`."""
        return bet_of(self._state, check_seat(seat, self._state.seats))

    def all_in_to(self, seat: int) -> int:
        """The total for this street that would put the seat all-in, or at the cap."""
        state = self._state
        return max(0, state.chips[check_seat(seat, state.seats)] - state.floor)

    @property
    def pot(self) -> int:
        """Every chip in the middle, bets included; 0 once they are paid out."""
        return 0 if self._dealer.is_over else self._state.pot

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and side pots, without the bets of this street."""
        dealer = self._dealer
        return dealer.result().pots if dealer.is_over else pots_in_play(self._state)

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have neither folded nor mucked."""
        return listed(self._state.live & ~self._state.mucked)

    @property
    def all_in_seats(self) -> tuple[int, ...]:
        return listed(self._state.live & ~self._state.active)

    @property
    def is_betting_over(self) -> bool:
        """Whether no more chips can go in, though cards may be still to come."""
        return bool(self._state.betting_over)

    @property
    def last_betting_street(self) -> Street:
        """The street on which the betting ended; until then, the present one."""
        state = self._state
        return STREETS[state.last_street_bet if state.betting_over else state.street]

    @property
    def returned(self) -> BetReturned | None:
        """The bet that nobody matched, once the betting is over."""
        state = self._state
        return BetReturned(state.uncalled_seat, state.uncalled) if state.uncalled else None

    @property
    def is_beaten(self) -> bool:
        """Whether the seat that is to show or muck loses to the hands already shown."""
        legal = self.legal
        return legal.can_muck and showdown.is_beaten(self._state, legal.seat or 0)

    @property
    def board(self) -> Dealt:
        return self._dealer.boards[0]

    @property
    def boards(self) -> tuple[tuple[Card | None, ...], ...]:
        """More than one when the board is run again, or the hand is played on several."""
        return tuple(self._dealer.boards)

    @property
    def hole_cards(self) -> tuple[tuple[Card | None, ...], ...]:
        """Every seat's cards. A player is given a `view()` instead."""
        return tuple(self._dealer.hole)

    @property
    def cards_to_come(self) -> tuple[tuple[Card, ...], ...] | None:
        """For each board, the cards that the deck has for it. None with `manual_deal`."""
        deck = self._dealer.deck
        return None if deck is None else self._dealer.cards_to_come(deck)

    @property
    def step(self) -> int:
        """How many moves have been made, which is how many can be taken back."""
        return len(self._moves)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, hidden cards included."""
        logged = len(self._dealer.log)
        if self._events_read < logged:
            self._events += tuple(events_from(self._dealer, self._events_read))
            self._events_read = logged
        return self._events

    @property
    def result(self) -> Result | MaybeNone:
        """None until the hand is over."""
        return self._dealer.result() if self._dealer.is_over else None

    @property
    def payouts(self) -> tuple[int, ...]:
        """By seat: what was collected from the pots. Quicker to read than the whole `result`."""
        return tuple(self._state.won[: self._state.seats])

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know, or without a seat, what a spectator may."""
        if seat is not None:
            seat = check_seat(seat, self._state.seats)
        return build_view(self._dealer, seat, self.phase, self.legal, self.events)

    # Betting. Each move first tests, as cheaply as it can, whether all is well (`is` lets a plain
    # integer through, but not True or 1.0). Only when in doubt does it take the full checks.

    def fold(self, *, seat: int | None = None) -> None:
        state = self._state
        if (seat is not None and seat is not state.to_act) or not state.can_fold:
            self._expect(Phase.BETTING, seat)
            if not state.can_fold:
                self._refuse(Reason.FREE_CHECK)
        self._moves.append(_FOLD_MOVE)
        self._log.append((Folded, state.to_act))
        fold(state)
        if state.to_act < 0 or self._listener is not None:
            self._go_on()

    def check(self, *, seat: int | None = None) -> None:
        state = self._state
        if (seat is not None and seat is not state.to_act) or state.call or state.to_act < 0:
            self._expect(Phase.BETTING, seat)
            if state.call:
                self._refuse(Reason.FACING_BET, state.call)
        self._moves.append(_CHECK_MOVE)
        self._log.append((Checked, state.to_act))
        check_or_call(state)
        if state.to_act < 0 or self._listener is not None:
            self._go_on()

    def call(self, *, seat: int | None = None) -> None:
        state = self._state
        amount = state.call
        if (seat is not None and seat is not state.to_act) or not amount:
            self._expect(Phase.BETTING, seat)
            if not amount:
                self._refuse(Reason.NOTHING_TO_CALL)
        seat = state.to_act
        self._moves.append(_CALL_MOVE)
        self._log.append((Called, seat, amount, amount == state.chips[seat] - state.paid[seat]))
        check_or_call(state)
        if state.to_act < 0 or self._listener is not None:
            self._go_on()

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
        if state.to_act < 0 or self._listener is not None:
            self._go_on()

    def all_in(self, *, seat: int | None = None) -> None:
        """Put in the whole stack, as a call or a raise. Refused where the rules allow only less."""
        self._expect(Phase.BETTING, seat)
        state = self._state
        total = self.all_in_to(state.to_act)
        if total == bet_of(state, state.to_act) + state.call:
            self.call()
        else:
            self.raise_to(total)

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

    # After the betting.

    def choose_runouts(self, runouts: int, *, seat: int | None = None) -> None:
        """Agree to run the board up to this many times (R26). 1 declines."""
        seat = self._expect(Phase.RUNOUTS, seat)
        most = self.legal.max_runouts
        if not is_whole(runouts) or not 1 <= runouts <= most:
            self._refuse(Reason.RUNOUTS, limit=most)
        self._moves.append(("choose_runouts", int(runouts)))
        self._dealer.choose_runouts(seat, int(runouts))
        self._go_on()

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
        self._go_on()

    def muck(self, *, seat: int | None = None) -> None:
        """Give up the hand at the showdown, unshown."""
        seat = self._speaker(seat)
        if self._dealer.mode != "recorded" and not self.legal.can_muck:
            self._refuse(Reason.MUST_SHOW)
        self._moves.append(("muck", seat))
        self._dealer.muck(seat)
        self._go_on()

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

    def reopen_betting(self) -> None:
        """In a record, let the seat to act raise though R7 bars it, as some rooms do."""
        if self._dealer.mode != "recorded":
            self._refuse(Reason.WRONG_PHASE)
        self._expect(Phase.BETTING, None)
        self._moves.append(("reopen_betting",))
        reopen_betting(self._state)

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
        self._moved()

    # Dealing.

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
        self._moved()

    def deal_holes(self, holes: Sequence[Cards]) -> None:
        """`deal_hole()` for each seat in turn."""
        dealer = self._dealer
        if dealer.undealt == HOLE_CARDS * len(dealer.hole) and _are_plain(holes, self.setup):
            dealt: list[Any] = list(holes)
            self._moves += [("deal_hole", *each) for each in enumerate(dealt)]
            dealer.deal_holes(dealt)
            self._moved()
            return
        for hand in self.copy(), self:  # the copy first, so that a refusal changes nothing
            for seat, cards in enumerate(holes):
                hand.deal_hole(seat, cards)

    def deal_board(self, cards: Cards) -> None:
        """With `manual_deal`, put out the flop, the turn or the river."""
        if self.phase is not Phase.BOARD or self._dealer.deck is not None:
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
        self._go_on()

    def deal_street(self) -> None:
        """With `paced`, put out the next board cards from the hand's own deck."""
        if self.phase is not Phase.BOARD or self._dealer.deck is None:
            self._refuse(Reason.WRONG_PHASE)
        self._moves.append(("deal_street",))
        self._dealer.deal_street()
        self._go_on()

    # Going back.

    def undo(self) -> None:
        """Take back the last move, and all that the dealer did after it. The deck is the same."""
        step = self.step - 1 if self._listener is None else self._listener.before_undo()
        if step < 0:
            self._refuse(Reason.NOTHING_TO_UNDO)
        earlier = self.at(step)
        self._begin(earlier._dealer)
        self._moves = earlier._moves
        self._moved()

    def at(self, step: int) -> "Hand":
        """An independent hand as this one stood after `step` moves."""
        step, dealer = whole(step, "step", 0, self.step), self._dealer
        hand = Hand._dealt_by(Dealer(dealer.setup, dealer.deck, dealer.mode, dealer.paced))
        hand._repeat(self._moves[:step])
        return self._of_own_class(hand)

    def moments(self) -> Iterator["Hand"]:
        """Independent hands as this one stood: once dealt, and after each move and each street."""
        dealer = self._dealer
        hand = Hand._dealt_by(Dealer(dealer.setup, dealer.deck, dealer.mode, paced=True))
        for step, moves in enumerate([[], *([move] for move in self._moves)]):
            hand._repeat(moves)
            if hand.phase is not Phase.HOLE_CARDS or step == self.step:
                yield self._of_own_class(hand.copy())
            while hand.phase is Phase.BOARD and not dealer.paced:
                hand.deal_street()
                yield self._of_own_class(hand.copy())

    def void(self) -> None:
        """Call off a misdeal (R33). The hand is over, and every chip is back where it began."""
        if self.is_over:
            self._refuse(Reason.WRONG_PHASE)
        self._moves.append(("void",))
        self._dealer.void()
        self._state = self._dealer.state
        self._moved()

    # Copying and saving.

    def copy(self) -> "Hand":
        """An independent hand at the same moment, with the same deck. It belongs to no table."""
        twin = object.__new__(type(self))
        twin._dealer = dealer = self._dealer.copy()
        twin._state = dealer.state
        twin._log = dealer.log
        twin.is_over = self.is_over
        twin._moves = self._moves.copy()
        twin._events = self._events
        twin._events_read = self._events_read
        twin._listener = None
        if type(self) is not Hand:
            _share_added_attributes(self, twin)
        return twin

    __copy__ = copy

    def _of_own_class(self, hand: "Hand") -> "Hand":
        """Moves are played again on a plain `Hand`, since a subclass has already seen them."""
        if type(self) is Hand:
            return hand
        twin = self.copy()
        twin._begin(hand._dealer)
        twin._moves = hand._moves
        return twin

    def __setstate__(self, pickled: tuple[dict[str, Any] | None, dict[str, Any]]) -> None:
        attributes, slots = pickled
        for name, value in ((attributes or {}) | slots).items():
            object.__setattr__(self, name, value)
        self._state = self._dealer.state  # the compiled build pickles it as two

    def redeal(self, seat: int | None = None, *, rng: Random | None = None) -> "Hand":
        """A copy in which every card that `seat`, or a spectator, cannot see is dealt afresh.

        The copy deals the rest by itself. It can be made at any time before the showdown.
        """
        deck = self._dealer.deck
        if deck is None or self._dealer.paced or self._dealer.mode == "recorded":
            return self._of_own_class(Hand.from_view(self.view(seat), rng=rng))
        if seat is not None:
            seat = check_seat(seat, self._state.seats)
        if self._dealer.is_over or self.phase is Phase.SHOWDOWN:
            self._refuse(Reason.WRONG_PHASE, seat=seat)
        seen = {card for cards in visible_cards(self._dealer, seat) for card in cards}
        seen.update(*self.boards)
        deck = fill_deck([card if card in seen else None for card in deck], rng, self.setup.board)
        twin = self.copy()
        twin._dealer.deck = deck
        twin._dealer.hole = hole_cards(deck, self._state.seats)
        twin._events, twin._events_read = (), 0
        return twin

    @classmethod
    def from_view(
        cls,
        view: View,
        *,
        rng: Random | None = None,
        ranges: Mapping[int, WeightedHands] | None = None,
    ) -> "Hand":
        """A hand that agrees with all that `view` shows, with the other cards dealt at random.

        `ranges` gives seats an `odds.Range`, from which their hidden cards are drawn.
        """
        check_kind(view, View, "from_view takes a hand.view(seat)")
        shows_begun = view.phase is Phase.SHOWDOWN and len(view.board) == BOARD
        if view.is_over or shows_begun or any(type(e) is events.Mucked for e in view.events):
            raise IllegalActionError(Refusal(Reason.WRONG_PHASE, view.phase, view.legal, view.seat))
        setup = view.setup
        holes = view.hole_cards if ranges is None else draw_hidden_hands(view, ranges, rng)
        slots = [(*cards, None, None)[place] for place in (0, 1) for cards in holes]
        for event in view.events:
            if isinstance(event, events.BoardDealt) and event.street > setup.street:
                slots += None, *event.cards
        slots += [None] * (setup.cards_needed - len(slots))
        hand = cls(**setup.arguments(), deck=fill_deck(slots, rng, setup.board))
        for event in view.events:
            _play_event(hand, event)
        return hand

    def to_json(self) -> str:
        """The hand at this moment, hidden cards and deck included, for `from_json()`."""
        dealer = self._dealer
        paced = dealer.paced and dealer.deck is not None
        return hand_to_json(SavedHand(dealer.setup, dealer.mode, dealer.deck, paced, self._moves))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Hand":
        """Resume a saved hand exactly. Its moves are played again, so the rules check each one."""
        arguments, moves = hand_from_json(text)
        with save.reporting_damage():
            hand = cls(**arguments)
            hand._repeat(moves)
        return hand

    def _repeat(self, moves: Iterable[Move]) -> None:
        for name, *arguments in moves:
            if name in ("show", "muck"):
                getattr(self, name)(*arguments[1:], seat=arguments[0])
            elif name in _PLAIN_MOVES:
                getattr(self, name)(*arguments)
            else:
                raise SaveError(Phrase("there is no move called {name}")(name=quoted(name)))

    def _go_on(self) -> None:
        """Let the dealer do what follows a move."""
        self._dealer.advance()
        self._moved()

    def _moved(self) -> None:
        self.is_over = self._dealer.is_over
        if self._listener is not None:
            self._listener.after_move()

    # Checking a move.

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
            amount = chips(amount, Phrase("a bet or raise"))
        except AmountError as error:
            english = f"{error}; {allowed(self.legal, self.phase)}"
            raise AmountError(Verbatim(english, error.cause)) from None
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


def set_listener(hand: Hand, listener: Listener | None) -> None:
    hand._listener = listener


def rulebook_state(hand: Hand) -> State:
    """For code that calls the rulebook itself. It holds until the next move: change only a copy."""
    return hand._state


def _share_added_attributes(hand: Hand, twin: Hand) -> None:
    """Those of a subclass, as `copy.copy` shares any object's."""
    pickled: Any = object.__getstate__(hand)
    attributes, slots = pickled
    if attributes:
        vars(twin).update(attributes)
    for name in slots.keys() - Hand.__slots__:
        object.__setattr__(twin, name, slots[name])


def _play_event(hand: Hand, event: Event) -> None:
    """Make the move that a player made in this event, in a hand that deals by itself."""
    match event:
        case Folded():
            hand.fold()
        case Checked() | Called():
            hand.check_or_call()
        case Raised(to=amount):
            hand.raise_to(amount)
        case events.RunoutsChosen(runouts=runouts):
            hand.choose_runouts(runouts)
        case events.Showed(seat, cards):
            hand.expose(seat, cards)


def _deck_for(setup: Setup, given: Cards | None, rng: Random | None) -> list[Card]:
    needed = setup.cards_needed
    if given is None:
        return fill_deck([None] * needed, rng, setup.board) if setup.board else shuffle(needed, rng)
    cards = list(parse_cards(given))[:needed]
    if len(cards) < needed:
        short = Phrase("this hand needs a deck of {needed} cards, not {count}")
        raise SetupError(short(needed=needed, count=len(cards)))
    if setup.board:
        refuse_repeats((*setup.board, *cards))
    return cards


def _are_plain(holes: Sequence[Any], setup: Setup) -> bool:
    """Whether each seat gets a tuple of two cards, known or not, and no card comes twice."""
    if len(holes) != len(setup.stacks) or setup.board or set(map(type, holes)) != {tuple}:
        return False
    cards = sum(holes, ())
    return (
        set(map(len, holes)) == {HOLE_CARDS}
        and CARD_TYPES.issuperset(map(type, cards))
        and len(_DECK.intersection(cards)) == len(cards) - cards.count(None)
    )
