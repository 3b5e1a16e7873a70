"""Building a spot's betting tree. The rulebook says what may be done, and who is paid what."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Final

from sidepot.cards import Card
from sidepot.game.action import Action
from sidepot.game.result import listed, stacks_of
from sidepot.language.phrase import Phrase
from sidepot.odds.icm import exact_values
from sidepot.rules.pots import pay_pots
from sidepot.rules.sizes import nearest_legal, price_to_stay
from sidepot.rules.state import BETTING, DEALING, FIXED_LIMIT, FLOP, State
from sidepot.solver.errors import SpotError, TooLargeError
from sidepot.solver.lines import (
    CHECK_OR_CALL,
    FOLD,
    Line,
    Move,
    Step,
    action_name,
    legal_action,
    next_card,
    not_on_offer,
    out_of_place,
    percent_of_pot,
    read_line,
    state_after,
)
from sidepot.solver.locks import Lock, PlacedLock
from sidepot.solver.nodes import Choice, Deal, Ending, Node, Payoffs, Stakes
from sidepot.solver.sizes import Size
from sidepot.solver.spot import Spot

MAX_DECISIONS: Final = 50_000
MAX_DEPTH: Final = 150
_RANKS: Final = ((1, 2), (1, 1), (2, 1))  # the first player loses, ties and wins


class Tree:
    """A payoff is the change in a player's stack from the first decision on, or worth by ICM."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.state = spot, spot.state()
        self.seats = listed(self.state.live)
        self.decisions = 0
        self._stacks = stacks_of(self.state)
        self._endings: dict[tuple[int, ...], Ending] = {}
        self._worth = cache(self._worth_of)
        made = sum(isinstance(step, Action) and step.kind == "raise_to" for step in spot.after)
        self.root = self._node(self.state, made, spot.played, 0)
        self.stakes = self._stakes()
        self.locks = [self._place(lock) for lock in spot.locks]

    def _stakes(self) -> Stakes:
        taken = [self._worth(self._with_pot(seat)) for seat in self.seats]
        bases = taken[1][0], taken[0][1]
        pot = taken[0][0] - bases[0], taken[1][1] - bases[1]
        if min(pot) <= 1e-12 * max(bases):
            raise SpotError(Phrase("with these prizes the pot is worth nothing to a player"))
        pairs = [
            pair
            for ending in self._endings.values()
            for pair in zip(ending.payoffs[0], reversed(ending.payoffs[1]), strict=True)
        ]
        spread = max(abs(pair[player] - bases[player]) for pair in pairs for player in range(2))
        sums = [sum(pair) for pair in pairs]
        is_constant = max(sums) - min(sums) < 1e-9 * min(pot)
        return Stakes(bases, pot, max(spread, *pot), sums[0] if is_constant else None)

    def _node(self, state: State, made: int, played: Sequence[Step], depth: int) -> Node:
        """`made` counts this street's bets and raises. `played` is empty off the real line."""
        if state.phase == DEALING:
            child = self._node(state_after(state, None), 0, played[1:], depth)
            return Deal(child, child.deciders)
        if state.phase != BETTING:
            return self._ending(state)
        self.decisions += 1
        if self.decisions > MAX_DECISIONS or depth > MAX_DEPTH:
            raise _too_many(depth > MAX_DEPTH)
        player = self.seats.index(state.to_act)
        real = played[0] if played and isinstance(played[0], Action) else None
        actions = [FOLD, CHECK_OR_CALL] if state.call or real == FOLD else [CHECK_OR_CALL]
        actions += map(Action.raise_to, self._amounts(state, player, made, real))
        children, deciders = [], 1 << player
        for action in actions:
            rest = played[1:] if action == real else ()
            more = made + (action.kind == "raise_to")
            children.append(self._node(state_after(state, action), more, rest, depth + 1))
            deciders |= children[-1].deciders
        return Choice(player, actions, children, deciders)

    def _amounts(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        # More than the rival has is only handed back, so all such sizes are one.
        covering = state.chips[self.seats[1 - player]] - state.floor
        amounts = set()
        if state.min_raise_to and covering > price_to_stay(state):
            wanted = self.wanted(state, player, made, real)
            amounts = {nearest_legal(state, min(amount, covering)) for amount in wanted}
        if real and real.kind == "raise_to":
            amounts = {each for each in amounts if min(each, real.amount) < covering}
            amounts.add(real.amount)
        return sorted(amounts)

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        """The totals to offer beside the one really played. They need not be legal."""
        spot = self.spot
        if spot.max_raises is not None and made > spot.max_raises:
            return []
        sizes = (spot.raises if made else spot.bets)[state.street - FLOP][player]
        return [0] if state.limit == FIXED_LIMIT else [size.amount(state) for size in sizes]

    def _ending(self, state: State) -> Ending:
        key = state.live, *(state.paid[seat] for seat in self.seats)
        if key not in self._endings:
            is_fold = state.live != self.state.live
            worths = []
            for ranks in _RANKS[:1] if is_fold else _RANKS:
                paid = state.copy()
                paid.rank[self.seats[0]], paid.rank[self.seats[1]] = ranks
                pay_pots(paid)
                worths.append(self._worth(stacks_of(paid)))
            first, second = zip(*worths * (3 if is_fold else 1), strict=True)
            self._endings[key] = Ending((Payoffs(*first), Payoffs(*reversed(second))), is_fold)
        return self._endings[key]

    def _worth_of(self, stacks: tuple[int, ...]) -> tuple[float, ...]:
        if not self.spot.prizes:
            return tuple([stacks[seat] - self._stacks[seat] for seat in self.seats])
        values = exact_values([*stacks, *self.spot.other_stacks], self.spot.prizes)
        return tuple([values[seat] for seat in self.seats])

    def _with_pot(self, winner: int) -> tuple[int, ...]:
        stacks = list(self._stacks)
        stacks[winner] += self.state.pot
        return tuple(stacks)

    def follow(self, line: Line, any_card: bool = False) -> tuple[Node, State, list[Card | None]]:
        """Where a line leads, and its board. With `any_card`, cards may be left out."""
        node, state = self.root, self.state
        board: list[Card | None] = list(self.spot.board)
        for move in [*read_line(line), None]:
            while any_card and isinstance(node, Deal) and not isinstance(move, Card):
                board.append(None)
                state, node = state_after(state, None), node.child
            if move is None:
                break
            if isinstance(node, Choice):
                place = find_action(node, state, move)
                state, node = state_after(state, node.actions[place]), node.children[place]
            else:
                board.append(next_card(move, state, board))
                assert isinstance(node, Deal)
                state, node = state_after(state, None), node.child
        return node, state, board

    def _place(self, lock: Lock) -> PlacedLock:
        node, state, cards = self.follow(lock.at, any_card=True)
        if not isinstance(node, Choice):
            raise out_of_place(state)
        frequencies = [0.0] * len(node.actions)
        for text, part in lock.play:
            frequencies[find_action(node, state, read_line(text)[0])] += part
        return PlacedLock(node, tuple(cards), lock.choice(), frequencies)


def find_action(node: Choice, state: State, move: Move) -> int:
    """The place among a decision's actions of the one that a move means."""
    raises = [action for action in node.actions if action.kind == "raise_to"]
    found: list[Action] = []
    if move == "bet":
        found = raises
    elif isinstance(move, Size) and move.kind == "all-in":
        found = [action for action in raises if is_all_in(action, state)]
    else:
        with suppress(SpotError):
            found = [each for each in [legal_action(move, state)] if each in node.actions]
        if not found and isinstance(move, Size) and move.kind == "pot":  # as a label has it
            percent = round(100 * move.number)
            found = [action for action in raises if percent_of_pot(action, state) == percent]
    if len(found) != 1:
        raise not_on_offer(move, state, [action_name(action, state) for action in node.actions])
    return node.actions.index(found[0])


def is_all_in(action: Action, state: State) -> bool:
    """Whether a bet or raise is for the whole of the shorter stack."""
    return action.amount >= min(state.chips[seat] for seat in listed(state.live)) - state.floor


def _too_many(is_deep: bool) -> TooLargeError:
    if is_deep:
        deep = Phrase(
            "a line of this tree has over {most} decisions: cap the raises, or make them larger"
        )
        return TooLargeError(deep(most=MAX_DEPTH))
    wide = Phrase(
        "the betting tree has over {most} decisions before any card is dealt: cap the raises, or "
        "offer fewer sizes, above all for raises and on the river"
    )
    return TooLargeError(wide(most=MAX_DECISIONS))
