"""`Advice`: one table of a decision's actions, and all that it rests on."""

from functools import cached_property
from typing import Final

import numpy as np

from sidepot.base.checks import check_kind
from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.language.phrase import Fact, Phrase
from sidepot.odds.combos import CELL_OF_COMBO
from sidepot.odds.tables import BITS, Array
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.point import Point
from sidepot.strategy import rivals
from sidepot.strategy.assumptions import Rival
from sidepot.strategy.method import digest
from sidepot.strategy.options import Ground, Option
from sidepot.strategy.postflop import Solved, solution_state, solved_at
from sidepot.strategy.preflop import play_at
from sidepot.strategy.public_state import PublicState
from sidepot.strategy.showdown import equity_of, last_call

ERRORS: Final = {
    (Ground.PREFLOP, Street.PREFLOP): 0.04,
    (Ground.HEADS_UP, Street.FLOP): 0.09,
    (Ground.HEADS_UP, Street.TURN): 0.05,
    (Ground.HEADS_UP, Street.RIVER): 0.02,
    (Ground.THREE_WAY, Street.FLOP): 0.1,
    (Ground.THREE_WAY, Street.TURN): 0.08,
    (Ground.THREE_WAY, Street.RIVER): 0.05,
    (Ground.CROWD, Street.FLOP): 0.17,
    (Ground.CROWD, Street.TURN): 0.17,
    (Ground.CROWD, Street.RIVER): 0.08,
}
"""Of a loss, as a part of `at_stake`. `python -m benchmarks errors` measures them."""
_AFTER_RERAISE: Final = 0.08
"""Before the flop. A flop's value is then good to 3% of its pot, about three times this one."""
_LEAST_ERROR: Final = 0.01
_INDIFFERENT, _LEAST_MIXED = 0.02, 0.1
"""A last call is mixed, if the solution mixes it and its value is within this part of the pot."""

_ROUNDED: Final = Phrase("Every stack is taken to be {depth} big blinds.")
_FEWER_CALLS: Final = Phrase("In so large a game, fewer players may call and raise later on.")
_CHECKED_DOWN: Final = Phrase("With so many players, later streets are taken to be checked.")


def error_rate(public: PublicState) -> float:
    is_reraised = not public.hand.street and sum(bool(each.amount) for each in public.line) > 1
    return _AFTER_RERAISE if is_reraised else ERRORS[public.ground, public.hand.street]


def at_stake(public: PublicState, value: Array | float = 0) -> Array:
    """The pot, or a hand's value if that is more, in big blinds.

    Both are without what the seat must still call, so a larger bet does not add to it.
    """
    hand, blind = public.hand, public.hand.setup.structure.big_blind
    unmatched = sum(max(bet - hand.bet_of(public.seat), 0) for bet in hand.bets) / blind
    pot = max(hand.pot / blind - unmatched, min(hand.pot / blind, 2.5))
    return np.maximum(value - unmatched, pot)


class Advice:
    """Values and errors are in big blinds; with prizes, in an average big blind's worth by ICM."""

    options: tuple[Option, ...]
    """A fold if it is not free, the check or call, and bets or raises in rising order."""
    error: float
    """How far a finer solve may move the loss between two options. It takes the ranges as true."""
    assumed: tuple[Fact, ...]
    """Sentences."""
    needed: float | None = None
    """The equity at which a last call against one rival breaks even, after rake and prizes."""

    def __init__(
        self, public: PublicState, combo: int, played: Action | None, solved: Solved | None = None
    ) -> None:
        """With `solved`, everyone plays as in that solution, but holds the state's ranges."""
        self._asked, self._combo, self._played, self._solved = public, combo, played, solved
        self._public = public = solution_state(public, played, combo)
        self.ground, self.by_prizes = public.ground, bool(public.settings.prizes)
        self.is_last_call = public.call_ends_betting
        self.seats = public.hand.live
        """Those in the hand, in the order of the players of `point`."""
        self.assumed = public.assumed
        if public.is_fold_or_call:
            self._count_showdowns()
            return
        if self.ground is Ground.PREFLOP:
            self._solve_before_flop()
        else:
            self._solved = solved or solved_at(self._asked, played, combo)
            self.options = self._solved.options(combo, public.ranges)
            self.assumed += (_CHECKED_DOWN,) * self._solved.tree.is_checked_down
        best = max(option.value for option in self.options)
        self.error = error_rate(public) * float(at_stake(public, best))

    @property
    def digest(self) -> str:
        return digest()

    @property
    def ranges(self) -> dict[int, Array]:
        """By seat and combo, the likeliest weighing 1. A seat that has yet to act has none."""
        public = self._public
        return {seat: public.ranges[seat].copy() for seat in sorted([public.seat, *public.rivals])}

    @cached_property
    def equity(self) -> float | None:
        """Against the rivals' ranges. None before any has entered the pot."""
        return equity_of(self._public, self._combo) if self._public.rivals else None

    @cached_property
    def bluffs(self) -> float | None:
        """The part of the last bettor's range that is behind the seat's range, on this street."""
        return rivals.bluffs_in(self._public, BITS & BITS[self._combo] == 0)

    @cached_property
    def point(self) -> Point | None:
        """The solution, to walk on from. None before the flop."""
        if self.ground is Ground.PREFLOP:
            return None
        return solved_at(self._asked, self._played, self._combo).point()

    def against(self, rival: Rival) -> "Advice | None":
        """The same actions against another kind of rival, or None if that changes nothing.

        After the flop nothing is solved again: only the ranges change.
        """
        check_kind(rival, Rival, "the rival must be a Rival")
        public = rivals.against(self._public, rival)
        return Advice(public, self._combo, self._played, self._solved) if public else None

    def _count_showdowns(self) -> None:
        value, self.equity, error, self.needed = last_call(self._public, self._combo)
        self.error = max(error, _LEAST_ERROR)
        # A raise that nobody can answer is only handed back.
        call = self._played if self._played and self._played.amount else CHECK_OR_CALL
        calls = float(value > 0)
        if self._asked.before_bet and abs(value) <= _INDIFFERENT * at_stake(self._public):
            solved = solved_at(self._asked, self._played, self._combo)
            mixed = 1 - float(solved.frequencies(solved.root)[self._combo, 0])
            calls = mixed if _LEAST_MIXED <= mixed <= 1 - _LEAST_MIXED else calls
        self.options = Option(FOLD, 1 - calls, 0.0), Option(call, calls, value)

    def _solve_before_flop(self) -> None:
        play, cell = play_at(self._public, self._played), CELL_OF_COMBO[self._combo]
        often, values = play.frequencies[cell].tolist(), play.values[cell].tolist()
        self.options = tuple(map(Option, play.actions, often, values))
        if play.depth:
            self.assumed += (_ROUNDED(depth=play.depth),)
        self.assumed += (_FEWER_CALLS,) * play.is_cut
