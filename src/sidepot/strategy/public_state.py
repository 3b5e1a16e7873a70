"""A decision as the whole table knows it: the boards, the betting and the ranges."""

from dataclasses import dataclass
from typing import NamedTuple

from sidepot.game.action import Action
from sidepot.game.hand import Hand, rulebook_state
from sidepot.language.phrase import Fact
from sidepot.odds.tables import Array
from sidepot.rules.state import BETTING, RIVER, State
from sidepot.solver.lines import CHECK_OR_CALL, state_after
from sidepot.solver.stacks import can_raise
from sidepot.strategy.options import Ground
from sidepot.strategy.runouts import Boards


class Settings(NamedTuple):
    """The assumptions that hold through a whole hand."""

    prizes: tuple[float, ...]
    other_stacks: tuple[float, ...]
    effort: int


class BeforeBet(NamedTuple):
    """How the last bettor stood before the bet. Arrays are by combo."""

    held: Array
    worth: Array
    """The stack that it could otherwise expect to end with, or that stack's worth in prizes."""


@dataclass(frozen=True, slots=True, eq=False)
class PublicState:
    """It is never changed, and is hashed by identity, so what follows from it can be cached."""

    hand: Hand
    """With every hole card face down."""
    settings: Settings
    ranges: Array
    """By seat and combo, the likeliest weighing 1."""
    line: tuple[Action, ...] = ()
    """Of this street."""
    entered: frozenset[int] = frozenset()
    """The seats that have checked, called or raised, or whose range is given."""
    given: frozenset[int] = frozenset()
    """The seats whose range the betting does not change."""
    bettor: int | None = None
    """The last to bet or raise on this street."""
    assumed: tuple[Fact, ...] = ()
    before_bet: BeforeBet | None = None
    """Where a bet between two players was just read. Solving may then add to its range."""
    flop_pot: int = 0
    """The pot before the first move after the flop, or 0 until that move."""

    @property
    def state(self) -> State:
        return rulebook_state(self.hand)

    @property
    def seat(self) -> int:
        return self.state.to_act

    @property
    def boards(self) -> Boards:
        return self.hand.boards

    @property
    def rivals(self) -> list[int]:
        """Those whose range says something: before the flop, not those who have yet to act."""
        hand = self.hand
        known = hand.live if hand.street else {*self.entered, *hand.all_in_seats}
        return [seat for seat in hand.live if seat in known and seat != self.seat]

    @property
    def is_unopened(self) -> bool:
        return not self.hand.street and all(action.kind == "fold" for action in self.line)

    @property
    def ground(self) -> Ground:
        players = len(self.hand.live)
        if not self.hand.street:
            return Ground.PREFLOP
        if players > 3 or len(self.boards) > 1:
            return Ground.CROWD
        return Ground.HEADS_UP if players == 2 else Ground.THREE_WAY

    @property
    def call_ends_betting(self) -> bool:
        after = state_after(self.state, CHECK_OR_CALL)
        is_last_round = bool(after.betting_over) or after.street == RIVER
        return self.state.call > 0 and after.phase != BETTING and is_last_round

    @property
    def is_fold_or_call(self) -> bool:
        """Whether all that is left to decide in the hand is this one call."""
        return not can_raise(self.state) and self.call_ends_betting
