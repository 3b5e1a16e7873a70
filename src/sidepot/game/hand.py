"""`Hand`: how one begins, and how it is copied, redealt, saved and resumed."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Final, get_args

from sidepot.cards import Card, Cards, format_cards, parse_cards
from sidepot.cards.deck import shuffle
from sidepot.checks import check_kind
from sidepot.errors import SaveError, SetupError
from sidepot.game import events, save
from sidepot.game.dealer import Dealer, ShowdownMode
from sidepot.game.layout import BOARD, cards_needed, fill_deck, hole_cards
from sidepot.game.legal import Phase
from sidepot.game.moves import Moves
from sidepot.game.refusals import IllegalActionError, Reason, Refusal
from sidepot.game.setup import Setup, check_seat, make_setup
from sidepot.game.view import View, visible_cards
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure

_SHOWDOWNS: Final = get_args(ShowdownMode)
_PLAIN_MOVES: Final = frozenset(
    "fold check call raise_to choose_runouts expose deal_hole deal_board settle".split()  # noqa: SIM905
)


class Hand(Moves):
    """One hand of Hold'em, from the blinds to the payout.

    Seats count from 0, starting left of the button; heads-up, seat 0 is the big blind.

    Args:
        structure: `NoLimit`, `PotLimit` or `FixedLimit`, with the blinds and antes.
        stacks: The chips of each of 2 to 10 seats.
        rules: A `Rules`, or the name of a preset.
        rng: Shuffles the deck. Without it the operating system does.
        deck: The deck from the top, burn cards included, instead of a shuffle.
        manual_deal: The caller supplies the cards, with `deal_hole()` and `deal_board()`.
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
    """

    __slots__ = ()

    def __init__(
        self,
        structure: Structure,
        stacks: Iterable[int],
        *,
        rules: Rules | str = "tda",
        rng: Random | None = None,
        deck: Cards | None = None,
        manual_deal: bool = False,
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
    ) -> None:
        terms = reverse_blinds, cap, bomb_pot, boards, house_money, rake
        setup = make_setup(
            structure, stacks, rules, dead_small_blind, straddles, posts, dead_posts, terms
        )
        if showdown not in _SHOWDOWNS:
            raise SetupError(f"showdown must be one of {', '.join(_SHOWDOWNS)}, not {showdown!r}")
        if (rng is not None) + (deck is not None) + bool(manual_deal) > 1:
            raise SetupError("the cards come from one of rng, deck and manual_deal, not several")
        needed = cards_needed(len(setup.stacks), setup._most_boards)
        cards: list[Card] | None = None
        if deck is not None:
            cards = list(parse_cards(deck))[:needed]
            if len(cards) < needed:
                raise SetupError(f"this hand needs a deck of {needed} cards, not {len(cards)}")
        elif not manual_deal:
            cards = shuffle(needed, rng)
        self._begin(Dealer(setup, cards, showdown))

    @classmethod
    def _recorded(cls, setup: Setup) -> "Hand":
        """A hand for a record to be played into, from a setup that is already checked."""
        hand = object.__new__(cls)
        hand._begin(Dealer(setup, None, "recorded"))
        return hand

    def _begin(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._state = dealer.state
        self._log = dealer.log
        self._moves = []
        self._events = ()
        self._events_read = 0

    def __repr__(self) -> str:
        turn = "" if self.to_act is None else f", seat {self.to_act} to act"
        return (
            f"<Hand {self.setup.structure.name}, {self.street.name.lower()}, {self.phase}{turn}, "
            f"pot {self.pot}, stacks {list(self.stacks)}>"
        )

    def copy(self) -> "Hand":
        """An independent hand at the same moment, with its own copy of the deck."""
        twin = object.__new__(type(self))
        twin._dealer = dealer = self._dealer.copy()
        twin._state = dealer.state
        twin._log = dealer.log
        twin._moves = self._moves.copy()
        twin._events = self._events
        twin._events_read = self._events_read
        return twin

    __copy__ = copy

    def redeal(self, seat: int | None = None, *, rng: Random | None = None) -> "Hand":
        """A copy in which every card that `seat`, or a spectator, cannot see is dealt afresh.

        The copy deals the rest by itself. It can be made at any time before the showdown.
        """
        deck = self._dealer.deck
        if deck is None or self._dealer.mode == "recorded":
            return Hand.from_view(self.view(seat), rng=rng)
        if seat is not None:
            seat = check_seat(seat, self._state.seats)
        if self._dealer.is_over or self.phase is Phase.SHOWDOWN:
            self._refuse(Reason.WRONG_PHASE, seat=seat)
        seen = {card for cards in visible_cards(self._dealer, seat) for card in cards}
        seen.update(*self.boards)
        deck = fill_deck([card if card in seen else None for card in deck], rng)
        twin = self.copy()
        twin._dealer.deck = deck
        twin._dealer.hole = hole_cards(deck, self._state.seats)
        twin._events, twin._events_read = (), 0
        return twin

    @classmethod
    def from_view(cls, view: View, *, rng: Random | None = None) -> "Hand":
        """A hand that agrees with all that `view` shows, with the other cards dealt at random."""
        check_kind(view, View, "from_view takes a hand.view(seat)")
        shows_begun = view.phase is Phase.SHOWDOWN and len(view.board) == BOARD
        if view.is_over or shows_begun or any(type(e) is events.Mucked for e in view.events):
            raise IllegalActionError(Refusal(Reason.WRONG_PHASE, view.phase, view.legal, view.seat))
        slots = [(*cards, None, None)[place] for place in (0, 1) for cards in view.hole_cards]
        for event in view.events:
            if isinstance(event, events.BoardDealt):
                slots += None, *event.cards
        setup = view.setup
        slots += [None] * (cards_needed(len(setup.stacks), setup._most_boards) - len(slots))
        hand = cls(**setup.arguments(), deck=fill_deck(slots, rng))
        for event in view.events:
            match event:
                case events.Folded():
                    hand.fold()
                case events.Checked() | events.Called():
                    hand.check_or_call()
                case events.Raised(to=amount):
                    hand.raise_to(amount)
                case events.RunoutsChosen(runouts=runouts):
                    hand.choose_runouts(runouts)
                case events.Showed(seat, cards):
                    hand.expose(seat, cards)
        return hand

    def to_json(self) -> str:
        """The hand at this moment, hidden cards and deck included, for `from_json()`."""
        dealer = self._dealer
        moves = [
            [format_cards(part) if isinstance(part, tuple) else part for part in move]
            for move in self._moves
        ]
        deck = None if dealer.deck is None else format_cards(dealer.deck)
        body = {"showdown": dealer.mode, "deck": deck, "moves": moves}
        return save.seal("hand", save.setup_to_json(dealer.setup) | body)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Hand":
        """Resume a saved hand exactly. Its moves are played again, so the rules check each one."""
        saved = save.unseal("hand", text)
        with save.reporting_damage():
            hand = cls(
                **save.setup_from_json(saved),
                showdown=saved["showdown"],
                deck=saved["deck"],
                manual_deal=saved["deck"] is None,
            )
            for name, *arguments in saved["moves"]:
                hand._repeat(name, arguments)
        return hand

    def _repeat(self, name: str, arguments: list[Any]) -> None:
        if name in ("show", "muck"):
            getattr(self, name)(*arguments[1:], seat=arguments[0])
        elif name in _PLAIN_MOVES:
            getattr(self, name)(*arguments)
        else:
            raise SaveError(f"there is no move called {name!r}")
