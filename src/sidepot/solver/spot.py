"""`Spot`: a moment after the flop, and the play that is open to those still in the hand."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Final, Literal

from sidepot.base.checks import check_kind, whole
from sidepot.cards import Card, Cards, format_cards, parse_cards
from sidepot.cards.ranking import card_set
from sidepot.errors import RangeError
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.game.setup import make_setup
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.fitting import check_fit
from sidepot.odds.icm import check_prizes, check_stacks
from sidepot.odds.ranges import Range
from sidepot.rules.chips import chips
from sidepot.rules.house import Rules, house_rules
from sidepot.rules.state import BETTING, MAX_SEATS, State
from sidepot.rules.structures import NoLimit, Structure
from sidepot.solver.errors import SpotError
from sidepot.solver.from_hand import terms_of_hand
from sidepot.solver.lines import Line, Step, play_line
from sidepot.solver.locks import Lock
from sidepot.solver.side_pots import street_opened
from sidepot.solver.sizes import Sizes, read_player, read_sizes, read_threshold
from sidepot.solver.usual_sizes import usual_sizes

MAX_LOCKS: Final = 200
MAX_DECIMALS: Final = 9
ORDINALS: Final = (
    Phrase("first", context="of a player"),
    Phrase("second", context="of a player"),
    Phrase("third", context="of a player"),
    Phrase("fourth", context="of a player"),
    Phrase("fifth", context="of a player"),
    Phrase("sixth", context="of a player"),
    Phrase("seventh", context="of a player"),
    Phrase("eighth", context="of a player"),
    Phrase("ninth", context="of a player"),
    Phrase("tenth", context="of a player"),
)


@dataclass(frozen=True, init=False)
class Spot:
    """What is to be solved.

    Args:
        board: Three, four or five cards.
        ranges: Of the two to ten players in the hand, in the order in which they act on a street.
        pot: The chips in the middle as the street begins.
        stacks: The chips behind as the street begins: one figure for all, or one for each seat.
            A stack of 0 is all-in.
        structure: `NoLimit`, `PotLimit` or `FixedLimit`. Its blinds only set the size of bets.
        rules: The house rules, of which the rake and the cap on bets matter.
        bets: Sizes such as `[0.33, "75%", "300 chips", "2e", "all-in"]`: for everyone, or by street
            (`{"turn": ...}`), or by player (`{"first": ..., "second": ...}`), or by both.
        raises: The same for raises, which may also be multiples of the bet: `"2.5x"`.
        donks: The same for bets into the last street's bettor, who is yet to act. By default they
            are the bets.
        last_bettor: Who bet or raised last on the street before the board's, if anyone did: a
            place among the ranges, from 0, or `"first"`, `"second"` and so on.
        all_in_threshold: A bet or raise is all-in instead if, with the bets since the board's
            street began, it puts in more than this part of the effective stack.
        max_raises: How many raises may follow a street's first bet.
        after: This street's actions so far. The ranges are those that are left after them. A
            seat that folds in them has a stack and no range.
        played: What was really played from here. Its sizes are added to the tree.
        prizes: In a tournament, the prizes left. Payoffs are then worth by ICM, and not chips.
        other_stacks: The chips of the tournament's other players.
        locks: Strategies that are fixed.
        main_pots: For each stack of 0, how much of the pot that player can win; by default all.
        second_board: The other board of a hand with two, each of which plays for half of a pot.
        max_players: On later streets, more players with chips than this only check.
        max_callers: Once so many have joined a bet, those yet to put in chips only fold.
        decimals: How many of an amount's last digits the command shows as decimals.
    """

    board: tuple[Card, ...]
    ranges: tuple[Range, ...]
    pot: int
    stacks: tuple[int, ...]
    structure: Structure
    rules: Rules
    bets: Sizes
    raises: Sizes
    donks: Sizes | None
    last_bettor: int | None
    all_in_threshold: float | None
    max_raises: int | None
    after: tuple[Step, ...]
    played: tuple[Step, ...]
    prizes: tuple[float, ...]
    other_stacks: tuple[float, ...]
    locks: tuple[Lock, ...]
    main_pots: tuple[int, ...]
    second_board: tuple[Card, ...]
    max_players: int | None
    max_callers: int | None
    decimals: int

    def __init__(
        self,
        board: Cards,
        ranges: Sequence[Range | str],
        pot: int,
        stacks: int | Iterable[int],
        *,
        structure: Structure = NoLimit(0, 1),  # noqa: B008  it is frozen
        rules: Rules | str = "tda",
        bets: Any = None,
        raises: Any = None,
        donks: Any = None,
        last_bettor: int | str | None = None,
        all_in_threshold: float | str | None = None,
        max_raises: int | None = None,
        after: Line = (),
        played: Line = (),
        prizes: Iterable[float] = (),
        other_stacks: Iterable[float] = (),
        locks: Iterable[Lock] = (),
        main_pots: Iterable[int] = (),
        second_board: Cards = (),
        max_players: int | None = None,
        max_callers: int | None = None,
        decimals: int = 0,
    ) -> None:
        cards, second = _check_boards(board, second_board)
        hands = _check_ranges(ranges, (*cards, *second))
        behind = stacks if isinstance(stacks, Iterable) else [stacks] * len(hands)
        behind = tuple(chips(stack, Phrase("a stack")) for stack in behind)
        usual = usual_sizes(len(cards), len(hands), bool(second))
        if max_raises is not None:
            max_raises = whole(max_raises, Phrase("the cap on raises"), 0, 1000)
        if max_players is not None:
            max_players = whole(max_players, Phrase("the most players who bet"), 1, MAX_SEATS)
        if max_callers is not None:
            max_callers = whole(max_callers, Phrase("the most callers"), 1, MAX_SEATS)
        if all_in_threshold is not None:
            all_in_threshold = read_threshold(all_in_threshold)
        vars(self).update(
            board=cards,
            second_board=second,
            ranges=hands,
            pot=(pot := chips(pot, Phrase("the pot"), 1)),
            stacks=behind,
            main_pots=_check_main_pots(main_pots, behind.count(0), pot),
            decimals=whole(decimals, "decimals", 0, MAX_DECIMALS),
            structure=structure,
            rules=house_rules(rules).replace(runouts=1),  # running it twice changes no value
            bets=_check_bets(read_sizes(usual.bets if bets is None else bets, len(hands))),
            raises=read_sizes(usual.raises if raises is None else raises, len(hands)),
            donks=None if donks is None else _check_bets(read_sizes(donks, len(hands))),
            last_bettor=None if last_bettor is None else read_player(last_bettor, len(hands)),
            all_in_threshold=all_in_threshold,
            max_raises=usual.max_raises if max_raises is None and raises is None else max_raises,
            max_players=usual.max_players if max_players is None and bets is None else max_players,
            max_callers=usual.max_callers if max_callers is None and bets is None else max_callers,
            prizes=tuple(check_prizes(prizes)) if prizes else (),
            other_stacks=tuple(check_stacks(other_stacks)) if other_stacks else (),
            locks=tuple(locks),
        )
        if self.other_stacks and not self.prizes:
            raise SpotError(
                Phrase("other players' stacks matter only in a tournament: give its prizes too")
            )
        for lock in self.locks:
            check_kind(lock, Lock, "a lock must be a Lock")
        whole(len(self.locks), Phrase("the number of locks"), 0, MAX_LOCKS)
        steps, state = play_line(after, self.opening_state(), self.cards, decimals)
        if state.phase != BETTING or state.street != self.street:
            raise SpotError(
                Phrase(
                    "a spot needs two players with chips, and one of them to act on the board's "
                    "street"
                )
            )
        if state.live.bit_count() != len(hands):
            unequal = Phrase(
                "a spot needs a range for each player in the hand, and none for one who has "
                "folded: here {live} are in the hand, and there are {n} ranges"
            )
            raise SpotError(unequal(live=state.live.bit_count(), n=len(hands)))
        vars(self).update(after=steps, played=play_line(played, state, self.cards, decimals)[0])

    @classmethod
    def from_hand(
        cls,
        hand: Hand | View,
        ranges: Sequence[Range | str],
        *,
        since: Street | Literal["now"] | None = None,
        **options: Any,
    ) -> "Spot":
        """A moment of a hand. No hole card is looked at, and `played` leads to the present.

        The spot starts with the street `since` (by default the last one with betting), or later if
        more players were in the hand then than there are ranges. `ranges` are those at that start,
        the lowest seat's first. `options` are those of `Spot`.
        """
        terms, folded = terms_of_hand(hand, since, len(read_ranges(ranges)))
        if options.get("prizes"):
            options["other_stacks"] = [*folded, *options.get("other_stacks", ())]
        return cls(ranges=ranges, **(terms | options))

    def replace(self, **changes: Any) -> "Spot":
        return Spot(**({each.name: getattr(self, each.name) for each in fields(self)} | changes))

    @property
    def street(self) -> Street:
        return Street(len(self.board) - 2)

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        return (self.board, self.second_board) if self.second_board else (self.board,)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those of both boards."""
        return self.board + self.second_board

    def hand(self, **options: Any) -> Hand:
        """A `Hand` at this spot. `options` are those of `Hand`, such as `rng` or `deck`."""
        if self.second_board or self.main_pots:
            raise SpotError("a Hand cannot start with two boards, or with a player all-in")
        hand = Hand(
            self.structure, self.stacks, rules=self.rules, board=self.board, pot=self.pot, **options
        )
        for action in self.after:
            assert isinstance(action, Action)
            hand.act(action)
        return hand

    def opening_state(self) -> State:
        """The rulebook's state as the street begins."""
        return self._opened.copy()

    def state(self) -> State:
        """The rulebook's state at the first decision."""
        return play_line(self.after, self.opening_state(), self.cards)[1]

    @cached_property
    def _opened(self) -> State:
        dealt_in = [stack or 1 for stack in self.stacks]
        setup = make_setup(self.structure, dealt_in, self.rules, board=self.board, pot=self.pot)
        setup = setup._replace(stacks=self.stacks, boards=len(self.boards))
        return street_opened(setup, self.main_pots)


def _check_boards(board: Cards, second_board: Cards) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    cards, second = parse_cards(board), parse_cards(second_board)
    if not 3 <= len(cards) <= 5:
        raise SpotError(Phrase("the board must have 3, 4 or 5 cards, not {n}")(n=len(cards)))
    if second and len(second) != len(cards):
        raise SpotError(Phrase("the two boards must have the same number of cards"))
    for card in set(cards) & set(second):
        raise SpotError(Phrase("{card} is already on the board")(card=repr(card)))
    return cards, second


def _check_main_pots(given: Iterable[int], all_in: int, pot: int) -> tuple[int, ...]:
    amounts = tuple(whole(each, Phrase("a main pot"), 1, pot) for each in given)
    if amounts and len(amounts) != all_in:
        count = Phrase(
            "give a main pot for each stack of 0: there are {all_in} such stacks, not {n}"
        )
        raise SpotError(count(all_in=all_in, n=len(amounts)))
    return amounts or (pot,) * all_in


def read_ranges(given: Sequence[Range | str]) -> tuple[Range, ...]:
    is_list = isinstance(given, Sequence) and not isinstance(given, str | Mapping)
    if not is_list or not 2 <= len(given) <= MAX_SEATS:
        raise SpotError(
            Phrase(
                "a spot has from two ranges to ten, starting with that of the player who acts first"
            )
        )
    return tuple(map(Range, given))


def never_together() -> SpotError:
    return SpotError(
        Phrase("the ranges cannot be dealt together: some of their hands always share a card")
    )


def _check_ranges(given: Sequence[Range | str], board: Sequence[Card]) -> tuple[Range, ...]:
    ranges, dealt = read_ranges(given), card_set(board)
    for hands, player in zip(ranges, ORDINALS, strict=False):
        if all(card_set(hole) & dealt for hole in hands):
            emptied = Phrase("the board {board} leaves no hand in the {player} player's range")
            raise SpotError(emptied(board=format_cards(board, " "), player=player))
    try:
        check_fit(ranges, dealt)
    except RangeError:
        raise never_together() from None
    return ranges


def _check_bets(bets: Sizes) -> Sizes:
    for size in (size for street in bets for player in street for size in player):
        if size.kind == "bet":
            first = Phrase("{size} is a multiple of the bet, so it can only be a raise")
            raise SpotError(first(size=size.written()))
    return bets
