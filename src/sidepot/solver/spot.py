"""`Spot`: a moment after the flop with two players left, and the play that is open to them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from random import Random
from typing import Any, Final, Literal

from sidepot.base.checks import check_kind, whole
from sidepot.cards import Card, Cards, format_cards, parse_cards
from sidepot.game.action import Action
from sidepot.game.hand import Hand, rulebook_state
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.icm import check_prizes, check_stacks
from sidepot.odds.ranges import Range
from sidepot.rules.chips import chips
from sidepot.rules.house import Rules, house_rules
from sidepot.rules.state import BETTING, State
from sidepot.rules.structures import NoLimit, Structure
from sidepot.solver.errors import SpotError
from sidepot.solver.from_hand import terms_of_hand
from sidepot.solver.lines import Line, Step, play_line
from sidepot.solver.locks import Lock
from sidepot.solver.sizes import Sizes, read_sizes

MAX_ICM_PLAYERS: Final = 12
MAX_LOCKS: Final = 200
# Two sizes on the street in question and one later keep a flop's tree within a few gigabytes.
USUAL_BETS: Final = {
    3: {"flop": (0.33, 0.75), "turn": 0.75, "river": 0.75},
    4: {"turn": (0.33, 0.75), "river": (0.5, 1.0)},
    5: {"river": (0.33, 0.75, 1.5)},
}
USUAL_RAISES: Final = {3: 1.0, 4: 0.6, 5: (0.6, "all-in")}


@dataclass(frozen=True, init=False)
class Spot:
    """What is to be solved.

    Args:
        board: Three, four or five cards.
        ranges: The range of the player who acts first on each street, and then the other's.
        pot: The chips in the middle as the street begins.
        stacks: The chips behind as the street begins: one figure for both, or one for each seat.
        structure: `NoLimit`, `PotLimit` or `FixedLimit`. Its blinds only set the size of bets.
        rules: The house rules, of which the rake and the cap on bets matter.
        bets: Sizes such as `[0.33, "75%", "300 chips", "all-in"]`: for everyone, or by street
            (`{"turn": ...}`), or by player (`{"first": ..., "second": ...}`), or by both.
        raises: The same for raises, which may also be multiples of the bet: `"2.5x"`.
        max_raises: How many raises may follow a street's first bet.
        after: This street's actions so far. The ranges are those that are left after them. With
            more than two stacks, all but two seats must have folded.
        played: What was really played from here. Its sizes are added to the tree.
        prizes: In a tournament, the prizes left. Payoffs are then worth by ICM, and not chips.
        other_stacks: The chips of the tournament's other players.
        locks: Strategies that are fixed.
    """

    board: tuple[Card, ...]
    ranges: tuple[Range, Range]
    pot: int
    stacks: tuple[int, ...]
    structure: Structure
    rules: Rules
    bets: Sizes
    raises: Sizes
    max_raises: int | None
    after: tuple[Step, ...]
    played: tuple[Step, ...]
    prizes: tuple[float, ...]
    other_stacks: tuple[float, ...]
    locks: tuple[Lock, ...]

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
        max_raises: int | None = None,
        after: Line = (),
        played: Line = (),
        prizes: Iterable[float] = (),
        other_stacks: Iterable[float] = (),
        locks: Iterable[Lock] = (),
    ) -> None:
        cards = _check_board(board)
        behind = stacks if isinstance(stacks, Iterable) else (stacks, stacks)
        if max_raises is not None:
            max_raises = whole(max_raises, Phrase("the cap on raises"), 0, 1000)
        vars(self).update(
            board=cards,
            ranges=_check_ranges(ranges, cards),
            pot=chips(pot, Phrase("the pot"), 1),
            stacks=tuple(chips(stack, Phrase("a stack"), 1) for stack in behind),
            structure=structure,
            rules=house_rules(rules).replace(runouts=1),  # running it twice changes no value
            bets=_check_bets(read_sizes(USUAL_BETS[len(cards)] if bets is None else bets)),
            raises=read_sizes(USUAL_RAISES[len(cards)] if raises is None else raises),
            max_raises=max_raises,
            prizes=tuple(check_prizes(prizes)) if prizes else (),
            other_stacks=tuple(check_stacks(other_stacks)) if other_stacks else (),
            locks=tuple(locks),
        )
        self._check_tournament()
        for lock in self.locks:
            check_kind(lock, Lock, "a lock must be a Lock")
        whole(len(self.locks), Phrase("the number of locks"), 0, MAX_LOCKS)
        steps, state = play_line(after, self.opening_state(), cards)
        if state.phase != BETTING or state.live.bit_count() != 2 or state.street != self.street:
            raise SpotError(
                Phrase(
                    "a spot needs exactly two players in the hand, and one of them to act on the "
                    "board's street"
                )
            )
        vars(self).update(after=steps, played=play_line(played, state, cards)[0])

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
        more than two players were in the hand then. `ranges` are those at that start, the lower
        seat's first. `options` are those of `Spot`.
        """
        terms, folded = terms_of_hand(hand, since)
        if options.get("prizes"):
            options["other_stacks"] = [*folded, *options.get("other_stacks", ())]
        return cls(ranges=ranges, **(terms | options))

    def replace(self, **changes: Any) -> "Spot":
        return Spot(**({each.name: getattr(self, each.name) for each in fields(self)} | changes))

    @property
    def street(self) -> Street:
        return Street(len(self.board) - 2)

    def hand(self, **options: Any) -> Hand:
        """A `Hand` at this spot. `options` are those of `Hand`, such as `rng` or `deck`."""
        hand = self._opening(**options)
        for action in self.after:
            assert isinstance(action, Action)
            hand.act(action)
        return hand

    def opening_state(self) -> State:
        """The rulebook's state as the street begins."""
        return rulebook_state(self._opening(rng=Random(0)))

    def state(self) -> State:
        """The rulebook's state at the first decision."""
        return play_line(self.after, self.opening_state(), self.board)[1]

    def _opening(self, **options: Any) -> Hand:
        return Hand(
            self.structure, self.stacks, rules=self.rules, board=self.board, pot=self.pot, **options
        )

    def _check_tournament(self) -> None:
        if self.other_stacks and not self.prizes:
            raise SpotError(
                Phrase("other players' stacks matter only in a tournament: give its prizes too")
            )
        if self.prizes and len(self.stacks) + len(self.other_stacks) > MAX_ICM_PLAYERS:
            many = Phrase("a spot by ICM can have up to {most} players left in the tournament")
            raise SpotError(many(most=MAX_ICM_PLAYERS))


def _check_board(board: Cards) -> tuple[Card, ...]:
    cards = parse_cards(board)
    if not 3 <= len(cards) <= 5:
        raise SpotError(Phrase("the board must have 3, 4 or 5 cards, not {n}")(n=len(cards)))
    return cards


def two_ranges(given: Sequence[Range | str]) -> tuple[Range, Range]:
    if isinstance(given, str | Mapping) or not isinstance(given, Sequence) or len(given) != 2:
        raise SpotError(
            Phrase("a spot has two ranges, starting with that of the player who acts first")
        )
    return Range(given[0]), Range(given[1])


def never_together() -> SpotError:
    return SpotError(
        Phrase("the two ranges cannot be dealt together: every pair of their hands shares a card")
    )


def _check_ranges(given: Sequence[Range | str], board: Sequence[Card]) -> tuple[Range, Range]:
    ranges = two_ranges(given)
    dealt = set(board)
    possible = [[hole for hole in each if dealt.isdisjoint(hole)] for each in ranges]
    whose = Phrase("first", context="of a player"), Phrase("second", context="of a player")
    for holes, player in zip(possible, whose, strict=True):
        if not holes:
            emptied = Phrase("the board {board} leaves no hand in the {player} player's range")
            raise SpotError(emptied(board=format_cards(board, " "), player=player))
    if not any(len({*first, *second}) == 4 for first in possible[0] for second in possible[1]):
        raise never_together()
    return ranges


def _check_bets(bets: Sizes) -> Sizes:
    for size in (size for street in bets for player in street for size in player):
        if size.kind == "bet":
            first = Phrase("{size} is a multiple of the bet, so it can only be a raise")
            raise SpotError(first(size=size.written()))
    return bets
