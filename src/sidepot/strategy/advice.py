"""`Advice`: one table of a decision's actions, and all that it rests on."""

from functools import cached_property
from typing import Final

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
from sidepot.strategy.moment import Moment
from sidepot.strategy.options import Ground, Option
from sidepot.strategy.postflop import Solved, solved_at
from sidepot.strategy.preflop import play_at
from sidepot.strategy.showdown import equity_of, last_call

ERRORS: Final = {
    (Ground.PREFLOP, Street.PREFLOP): 0.04,
    (Ground.HEADS_UP, Street.FLOP): 0.09,
    (Ground.HEADS_UP, Street.TURN): 0.05,
    (Ground.HEADS_UP, Street.RIVER): 0.02,
    (Ground.THREE_WAY, Street.FLOP): 0.1,
    (Ground.THREE_WAY, Street.TURN): 0.07,
    (Ground.THREE_WAY, Street.RIVER): 0.03,
    (Ground.CROWD, Street.FLOP): 0.17,
    (Ground.CROWD, Street.TURN): 0.17,
    (Ground.CROWD, Street.RIVER): 0.05,
}
"""Of a loss, as a part of `pot_at_stake`. `python -m benchmarks errors` measures them."""
_LEAST_ERROR: Final = 0.01

_ROUNDED: Final = Phrase("Every stack is taken to be {depth} big blinds.")
_FEWER_CALLS: Final = Phrase("In so large a game, fewer players may call and raise later on.")
_CHECKED_DOWN: Final = Phrase("With so many players, later streets are taken to be checked.")


def pot_at_stake(moment: Moment) -> float:
    """In big blinds, without what the seat must still call: a larger bet does not add to it."""
    hand = moment.hand
    unmatched = sum(max(bet - hand.bet_of(moment.seat), 0) for bet in hand.bets)
    blind = hand.setup.structure.big_blind
    return max((hand.pot - unmatched) / blind, min(hand.pot / blind, 2.5))


class Advice:
    """Values and errors are in big blinds; with prizes, in an average big blind's worth by ICM."""

    options: tuple[Option, ...]
    """A fold if it is not free, the check or call, and bets or raises in rising order."""
    error: float
    """How far a finer solve may move the loss between two options. It takes the ranges as true."""
    assumed: tuple[Fact, ...]
    """Sentences."""

    def __init__(
        self, moment: Moment, combo: int, played: Action | None, solved: Solved | None = None
    ) -> None:
        """With `solved`, everyone plays as in that solution, but holds the moment's ranges."""
        self._moment, self._combo, self._played, self._solved = moment, combo, played, solved
        self.ground, self.by_prizes = moment.ground, bool(moment.stakes.prizes)
        self.is_last_call = moment.call_ends_betting
        self.seats = moment.hand.live
        """Those in the hand, in the order of the players of `point`."""
        self.assumed = moment.assumed
        self.error = ERRORS[self.ground, moment.hand.street] * pot_at_stake(moment)
        if moment.is_fold_or_call:
            self._count_showdowns()
        elif self.ground is Ground.PREFLOP:
            self._solve_before_flop()
        else:
            self._solved = solved or solved_at(moment, played, combo)
            self.options = self._solved.options(combo, moment.ranges)
            self.assumed += (_CHECKED_DOWN,) * self._solved.tree.is_checked_down

    @property
    def digest(self) -> str:
        return digest()

    @property
    def ranges(self) -> dict[int, Array]:
        """By seat and combo, the likeliest weighing 1. A seat that has yet to act has none."""
        moment = self._moment
        return {seat: moment.ranges[seat].copy() for seat in sorted([moment.seat, *moment.rivals])}

    @cached_property
    def equity(self) -> float | None:
        """Against the rivals' ranges. None before any has entered the pot."""
        return equity_of(self._moment, self._combo) if self._moment.rivals else None

    @cached_property
    def bluffs(self) -> float | None:
        """The part of the last bettor's range that is behind the seat's range, on this street."""
        return rivals.bluffs_in(self._moment, BITS & BITS[self._combo] == 0)

    @cached_property
    def point(self) -> Point | None:
        """The solution, to walk on from. None before the flop."""
        if self.ground is Ground.PREFLOP:
            return None
        return solved_at(self._moment, self._played, self._combo).point()

    def against(self, rival: Rival) -> "Advice | None":
        """The same actions against another kind of rival, or None if that changes nothing.

        After the flop nothing is solved again: only the ranges change.
        """
        moment = rivals.against(self._moment, rival)
        return Advice(moment, self._combo, self._played, self._solved) if moment else None

    def _count_showdowns(self) -> None:
        value, self.equity, error = last_call(self._moment, self._combo)
        self.error = max(error, _LEAST_ERROR)
        # A raise that nobody can answer is only handed back.
        call = self._played if self._played and self._played.amount else CHECK_OR_CALL
        self.options = Option(FOLD, float(value <= 0), 0.0), Option(call, float(value > 0), value)

    def _solve_before_flop(self) -> None:
        play, cell = play_at(self._moment, self._played), CELL_OF_COMBO[self._combo]
        often, values = play.frequencies[cell].tolist(), play.values[cell].tolist()
        self.options = tuple(map(Option, play.actions, often, values))
        if play.depth:
            self.assumed += (_ROUNDED(depth=play.depth),)
        self.assumed += (_FEWER_CALLS,) * play.is_cut
