"""Building a spot's betting tree. The rulebook says what may be done, and who is paid what."""

from collections.abc import Sequence
from contextlib import suppress

from sidepot.cards import Card
from sidepot.game.action import Action
from sidepot.game.result import listed, stacks_of
from sidepot.language.phrase import Phrase
from sidepot.odds.icm import exact_values
from sidepot.rules.sizes import nearest_legal, price_to_stay
from sidepot.rules.state import FIXED_LIMIT, FLOP, State
from sidepot.solver.errors import SpotError
from sidepot.solver.growing import History, grow, raises_in
from sidepot.solver.lines import (
    CHECK_OR_CALL,
    FOLD,
    Line,
    Move,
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
from sidepot.solver.nodes import Choice, Deal, Node, Stakes
from sidepot.solver.payouts import Payouts
from sidepot.solver.sizes import Size
from sidepot.solver.spot import Spot


class Tree:
    """A payoff is the change in a player's stack from the first decision on, or worth by ICM."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.state = spot, spot.state()
        self.seats = listed(self.state.live)
        self._stacks = stacks_of(self.state)
        self._payouts = Payouts(self.state, self._worth if spot.prizes else None)
        self._made = sum(
            isinstance(step, Action) and step.kind == "raise_to" for step in spot.after
        )
        self._played = [step for step in spot.played if isinstance(step, Action)]
        self.root = grow(self.state, self._offered, self._payouts.ending, keep_forced=True)
        self.stakes = self._stakes()
        self.locks = [self._place(lock) for lock in spot.locks]

    def _stakes(self) -> Stakes:
        taken = [self._payouts.payoffs(self._with_pot(seat)) for seat in self.seats]
        bases = taken[1][0], taken[0][1]
        pot = taken[0][0] - bases[0], taken[1][1] - bases[1]
        if min(pot) <= 1e-12 * max(bases):
            raise SpotError(Phrase("with these prizes the pot is worth nothing to a player"))
        pairs = [
            pair
            for ending in self._payouts.endings.values()
            for pair in zip(ending.payoffs[0], reversed(ending.payoffs[1]), strict=True)
        ]
        spread = max(abs(pair[player] - bases[player]) for pair in pairs for player in range(2))
        sums = [sum(pair) for pair in pairs]
        is_constant = max(sums) - min(sums) < 1e-9 * min(pot)
        return Stakes(bases, pot, max(spread, *pot), sums[0] if is_constant else None)

    def _offered(self, state: State, history: History) -> list[Action]:
        made = raises_in(history, state) + self._made * (state.street == self.state.street)
        real = None
        if len(history) < len(self._played) and all(
            entry.action == action for entry, action in zip(history, self._played, strict=False)
        ):
            real = self._played[len(history)]
        actions = [FOLD, CHECK_OR_CALL] if state.call or real == FOLD else [CHECK_OR_CALL]
        amounts = self._amounts(state, self.seats.index(state.to_act), made, real)
        return [*actions, *map(Action.raise_to, amounts)]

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

    def _worth(self, stacks: tuple[int, ...]) -> Sequence[float]:
        return exact_values([*stacks, *self.spot.other_stacks], self.spot.prizes)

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
