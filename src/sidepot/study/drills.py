"""Dealing a decision of a wanted kind, by a line that sound players take."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

import numpy as np

from sidepot.cards import DECK, Card
from sidepot.errors import SetupError
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase, Street
from sidepot.game.setup import Setup
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import CELL_OF_COMBO, COMBOS
from sidepot.odds.tables import Array
from sidepot.solver import PreflopPoint, PreflopSolution
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.strategy import Assumptions, NoAdvice, play_of, ranges_of
from sidepot.study.reviews.facts import KINDS, kind_of
from sidepot.words.positions import position_names

_RAISES_BEFORE: Final = {
    "unopened": 0,
    "limped": 0,
    "facing_open": 1,
    "facing_3bet": 2,
    "facing_4bet": 4,
}
"""The kinds of spot before the flop, with the most raises that lead to each."""
_LATER_KINDS: Final = tuple(kind for kind in KINDS if kind not in _RAISES_BEFORE)
_RAISES_IN: Final = {"limped": 0, "raised": 1, "3bet": 2, "4bet": 3}
_RAREST_LINE, _RAREST_MOVE = 2e-4, 0.01
_PLAIN_FOLDS: Final = 1 / 3
"""Before the flop, a hand that always folds is dealt only this often."""
_TRIES: Final = 8
_NO_SUCH_SPOT: Final = Phrase(
    "Sound players hardly ever come to such a spot at this table. Choose another, or try again."
)


class Wanted(NamedTuple):
    """An empty text stands for any."""

    street: Street = Street.PREFLOP
    kind: str = ""
    """One of the review's `KINDS`."""
    position: str = ""
    pot: str = ""
    """After the flop: `limped`, `raised`, `3bet` or `4bet`."""
    players: int = 2
    """Who see the flop."""


class _Goal(NamedTuple):
    street: Street
    seat: int
    kind: str

    def is_met(self, hand: Hand) -> bool:
        is_turn = (hand.street, hand.to_act) == (self.street, self.seat)
        return is_turn and kind_of(hand.view(self.seat)) == self.kind


def assumptions_at(solution: PreflopSolution) -> Assumptions:
    return Assumptions(solution.spot.prizes, solution.spot.other_stacks)


def deal_drill(solution: PreflopSolution, wanted: Wanted, rng: Random) -> Hand:
    """A hand at the solution's table, in which only the cards of the seat to act are known."""
    if not wanted.street:
        return _before_flop(solution, wanted, rng)
    setup = solution.spot.setup
    flops = [
        point
        for point in _points(solution.at(), _RAISES_IN.get(wanted.pot, 3))
        if point.sees_flop
        and point.state.live.bit_count() == wanted.players
        and _RAISES_IN.get(wanted.pot) in (None, _raises(point.line))
    ]
    kinds, tries = [wanted.kind] if wanted.kind else _LATER_KINDS, 0
    # Each line comes first as often as it is played.
    for point in sorted(flops, key=lambda each: rng.expovariate(each.chance)):
        board = rng.sample(DECK, 5)
        hand = _replayed(setup, point.line, board)
        goals = [
            goal
            for seat in hand.live
            if wanted.position in ("", position_names(setup)[seat])
            for kind in kinds
            if _may_reach(hand, goal := _Goal(wanted.street, seat, kind), board)
        ]
        for _ in range(2 if goals else 0):
            if found := _after_flop(solution, point, rng.choice(goals), rng):
                return found
            tries += 1
        if tries >= _TRIES:
            break
    raise SetupError(_NO_SUCH_SPOT)


def _before_flop(solution: PreflopSolution, wanted: Wanted, rng: Random) -> Hand:
    setup = solution.spot.setup
    points = [
        point
        for point in _points(solution.at(), _RAISES_BEFORE.get(wanted.kind, 3))
        if point.seat is not None
        and len(point.actions) > 1
        and wanted.position in ("", position_names(setup)[point.seat])
        and wanted.kind in ("", kind_of(_replayed(setup, point.line).view(point.seat)))
    ]
    if not points:
        raise SetupError(_NO_SUCH_SPOT)
    [point] = rng.choices(points, [each.chance for each in points])
    always_folds = (point.frequencies[:, 0] > 1 - _RAREST_MOVE) & (point.actions[0] == FOLD)
    weights = point.weights() * np.where(always_folds, _PLAIN_FOLDS, 1)
    [cards] = rng.choices(COMBOS, weights[list(CELL_OF_COMBO)].tolist())
    return _replayed(setup, point.line, (), {point.state.to_act: cards})


def _points(point: PreflopPoint, most_raises: int) -> Iterator[PreflopPoint]:
    """All from here on that are not rare."""
    yield point
    for action, share in zip(point.actions, point.overall if point.actions else (), strict=True):
        is_usual = share >= _RAREST_MOVE and point.chance * share >= _RAREST_LINE
        if is_usual and _raises([*point.line, action]) <= most_raises:
            yield from _points(point.after(action), most_raises)


def _after_flop(
    solution: PreflopSolution, start: PreflopPoint, goal: _Goal, rng: Random
) -> Hand | None:
    """Each move is drawn from the strategy's, among those that keep the goal within reach."""
    setup, assumptions = solution.spot.setup, assumptions_at(solution)
    line, board = list(start.line), rng.sample(DECK, 5)
    hand = _replayed(setup, line, board)
    while not goal.is_met(hand):
        assert hand.to_act is not None
        view = hand.view(hand.to_act)
        play, ranges = play_of(view, assumptions), ranges_of(view, assumptions)
        if isinstance(play, NoAdvice) or isinstance(ranges, NoAdvice):
            return None
        held = _unblocked(ranges[hand.to_act], hand.board)
        shares = {
            action: share
            for action, often in play.items()
            if (share := float(held @ often / held.sum())) >= _RAREST_MOVE
            and _may_reach(_after(hand, action, board), goal, board)
        }
        if not shares:
            return None
        line += rng.choices(list(shares), list(shares.values()))
        hand = _after(hand, line[-1], board)
    if isinstance(ranges := ranges_of(hand.view(goal.seat), assumptions), NoAdvice):
        return None
    # The strategy's ranges keep a little of every hand, to be safe against any rival.
    brought = start.weights(goal.seat)[list(CELL_OF_COMBO)]
    held = _unblocked(ranges[goal.seat], hand.board) * (brought >= _RAREST_MOVE * brought.max())
    if not held.any():
        return None
    [cards] = rng.choices(COMBOS, held.tolist())
    return _replayed(setup, line, board, {goal.seat: cards})


def _may_reach(hand: Hand, goal: _Goal, board: Sequence[Card]) -> bool:
    """By checks, calls and the smallest raises. A kind rests only on the last two streets."""
    if hand.phase is not Phase.BETTING or hand.street > goal.street or goal.seat not in hand.live:
        return False
    if goal.is_met(hand):
        return True
    raises = 0
    for event in hand.events:
        raises = 0 if type(event) is events.BoardDealt else raises + (type(event) is events.Raised)
    moves, least = [CHECK_OR_CALL], hand.legal.min_raise_to
    if least and raises < 2 - (goal.street - hand.street):
        moves.append(Action.raise_to(least))
    return any(_may_reach(_after(hand, move, board), goal, board) for move in moves)


def _replayed(
    setup: Setup,
    line: Iterable[Action],
    board: Sequence[Card] = (),
    holes: dict[int, tuple[Card, Card]] | None = None,
) -> Hand:
    hand = Hand(setup.structure, setup.stacks, rules=setup.rules, manual_deal=True)
    hand.deal_holes([(holes or {}).get(seat, "????") for seat in range(len(setup.stacks))])
    for action in line:
        hand = _after(hand, action, board)
    return hand


def _after(hand: Hand, action: Action, board: Sequence[Card]) -> Hand:
    """With the next street dealt, if there is betting on it."""
    hand = hand.copy()
    hand.act(action)
    dealt = len(hand.board)
    if hand.phase is not Phase.BETTING and not hand.is_betting_over and dealt < len(board):
        hand.deal_board(board[dealt : max(3, dealt + 1)])
    return hand


def _unblocked(weights: Array, board: Sequence[Card | None]) -> Array:
    return np.where([set(board).isdisjoint(hole) for hole in COMBOS], weights, 0)


def _raises(line: Iterable[Action]) -> int:
    return sum(action.kind == "raise_to" for action in line)
