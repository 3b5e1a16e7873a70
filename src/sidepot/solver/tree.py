"""Building a spot's betting tree. The rulebook says what may be done, and who is paid what."""

from contextlib import suppress

import numpy as np

from sidepot.cards import Card
from sidepot.game.action import Action
from sidepot.game.result import listed, stacks_of
from sidepot.language.phrase import Phrase
from sidepot.odds.tables import free_of
from sidepot.rules.sizes import nearest_legal, price_to_stay
from sidepot.rules.state import FIXED_LIMIT, FLOP, MAX_SEATS, NOBODY, State
from sidepot.solver.errors import SpotError, TooLargeError
from sidepot.solver.game import Terms
from sidepot.solver.growing import History, grow, raises_in
from sidepot.solver.lines import (
    CHECK_OR_CALL,
    FOLD,
    Line,
    Move,
    action_name,
    card_missing,
    legal_action,
    next_card,
    not_on_offer,
    out_of_place,
    percent_of_pot,
    read_line,
    state_after,
)
from sidepot.solver.locks import Lock, PlacedLock, one_move
from sidepot.solver.nodes import Choice, NextCard, Node, Stakes
from sidepot.solver.payouts import Payouts, worth_by_icm
from sidepot.solver.side_pots import pot_shifts
from sidepot.solver.sizes import Size
from sidepot.solver.spot import Spot
from sidepot.solver.stacks import covering_total, is_all_in, most_in_play


class Tree:
    """A payoff is the change in a player's stack from the first decision on, or worth by ICM."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.state = spot, spot.state()
        self.seats = listed(self.state.live)
        self._stacks = stacks_of(self.state)
        opened, worth = spot.opening_state(), None
        if spot.prizes:
            worth = worth_by_icm(opened.chips, spot.other_stacks, spot.prizes)
        shifts = pot_shifts(opened, spot.main_pots) if spot.main_pots else ()
        self._payouts = Payouts(self.state, worth, shifts)
        self._first_floor = opened.floor
        self._made = sum(isinstance(s, Action) and s.kind == "raise_to" for s in spot.after)
        self._played = [step for step in spot.played if isinstance(step, Action)]
        self.root = self._grown()
        self.stakes = self._stakes()
        self.locks = [self._place(lock) for lock in spot.locks]

    def terms(self, symmetry: bool = True, work: int | None = None) -> Terms:
        boards = self.spot.boards
        weights = np.array([hands.weights() for hands in self.spot.ranges]) * free_of(boards)
        return Terms(self.root, self.stakes, boards, weights, self.locks, symmetry, work)

    def origin(self, player: int) -> int:
        """What turns a payoff into a final stack. Worth by ICM needs nothing added."""
        return 0 if self.spot.prizes else self._stacks[self.seats[player]]

    def _grown(self) -> Node:
        try:
            return grow(self.state, self.offered, self._payouts.ending, keep_forced=True)
        except TooLargeError as error:
            if len(self.seats) == 2:
                raise
            crowded = Phrase("{why}; or limit how many play on (--max-players, --max-callers)")
            raise TooLargeError(crowded(why=error.cause)) from None

    def _stakes(self) -> Stakes:
        taken = [self._payouts.payoffs(self._with_pot(seat)) for seat in self.seats]
        bases = tuple(
            sum([*each[:player], *each[player + 1 :]]) / (len(taken) - 1)
            for player, each in enumerate(zip(*taken, strict=True))
        )
        pot = tuple(taken[player][player] - base for player, base in enumerate(bases))
        if min(pot) <= 1e-12 * max(bases):
            raise SpotError(Phrase("with these prizes the pot is worth nothing to a player"))
        endings, prizes = self._payouts.endings.values(), self.spot.prizes
        if len(self.seats) > 2 or self.spot.second_board:
            largest = prizes[0] if prizes else max(ending.state.pot for ending in endings)
            return Stakes(bases, pot, largest, None)
        # Regrets of 16 bits are stored in units of the spread, so here it is exact.
        pairs = {
            pair
            for ending in endings
            for pair in zip(ending.payoffs[0], reversed(ending.payoffs[1]), strict=True)
        }
        spread = max(abs(pair[player] - bases[player]) for pair in pairs for player in range(2))
        sums = [sum(pair) for pair in pairs]
        is_constant = max(sums) - min(sums) < 1e-9 * min(pot)
        return Stakes(bases, pot, max(spread, *pot), min(sums) if is_constant else None)

    def offered(self, state: State, history: History) -> list[Action]:
        """The actions at a decision, in the order of `Choice`."""
        made = raises_in(history, state) + self._made * (state.street == self.state.street)
        real = None
        if len(history) < len(self._played) and all(
            entry.action == action for entry, action in zip(history, self._played, strict=False)
        ):
            real = self._played[len(history)]
        if state.call and real is None and self._is_shut_out(state):
            return [FOLD]
        actions = [FOLD, CHECK_OR_CALL] if state.call or real == FOLD else [CHECK_OR_CALL]
        amounts = self._amounts(state, history, made, real)
        return [*actions, *map(Action.raise_to, amounts)]

    def _is_shut_out(self, state: State) -> bool:
        if self.spot.max_callers is None or state.paid[state.to_act] > state.floor:
            return False
        joined = sum(state.paid[seat] > state.floor for seat in listed(state.live))
        return joined > self.spot.max_callers

    def _amounts(self, state: State, history: History, made: int, real: Action | None) -> list[int]:
        # More than any rival has is only handed back, so all such sizes are one.
        covering, amounts = covering_total(state), set()
        if state.min_raise_to and covering > price_to_stay(state):
            player, donks = self.seats.index(state.to_act), self.spot.donks
            if donks is not None and not made and self._leads_into_bettor(state, history):
                sizes = donks[state.street - FLOP][player]
                wanted = self._totals(sizes, state, made) if sizes else []
            else:
                wanted = self.wanted(state, player, made, real)
            if self.spot.all_in_threshold:
                wanted = self._with_all_ins(wanted, state, self.spot.all_in_threshold)
            amounts = {nearest_legal(state, min(amount, covering)) for amount in wanted}
        if real and real.kind == "raise_to":
            amounts = {each for each in amounts if min(each, real.amount) < covering}
            amounts.add(real.amount)
        return sorted(amounts)

    def wanted(self, state: State, player: int, made: int, real: Action | None) -> list[int]:
        """The totals to offer beside the one really played. They need not be legal."""
        sizes = self.spot.raises if made else self.spot.bets
        return self._totals(sizes[state.street - FLOP][player], state, made)

    def _totals(self, sizes: tuple[Size, ...], state: State, made: int) -> list[int]:
        spot = self.spot
        if spot.max_raises is not None and made > spot.max_raises:
            return []
        if state.street > self.state.street and state.active.bit_count() > (
            spot.max_players or MAX_SEATS
        ):
            return []
        return [0] if state.limit == FIXED_LIMIT else [size.amount(state) for size in sizes]

    def _leads_into_bettor(self, state: State, history: History) -> bool:
        """Whether the last street's bettor is yet to act on this one, and has chips."""
        last = state.street - 1
        bettor = self.state.aggressor if last == self.state.street else NOBODY
        if last < self.state.street and self.spot.last_bettor is not None:
            bettor = self.seats[self.spot.last_bettor]
        for entry in history:
            if entry.street == last and entry.action.kind == "raise_to":
                bettor = entry.seat
        return bettor not in (NOBODY, state.to_act) and bool(state.waiting >> bettor & 1)

    def _with_all_ins(self, totals: list[int], state: State, threshold: float) -> list[int]:
        all_in, earlier = most_in_play(state), state.floor - self._first_floor
        if all_in > state.max_raise_to:  # the limit forbids it
            return totals
        return [
            all_in
            if (earlier + nearest_legal(state, total)) / (earlier + all_in) > threshold
            else total
            for total in totals
        ]

    def _with_pot(self, winner: int) -> tuple[int, ...]:
        stacks = list(self._stacks)
        stacks[winner] += self.state.pot
        return tuple(stacks)

    def follow(self, line: Line, any_card: bool = False) -> tuple[Node, State, list[Card | None]]:
        """Where a line leads, and the cards dealt. With `any_card`, some may be left out."""
        node, state, shown = self.root, self.state, self.spot.cards
        dealt: list[Card | None] = []
        for move in [*read_line(line), None]:
            while any_card and isinstance(node, NextCard) and not isinstance(move, Card):
                dealt.append(None)
                state, node = state_after(state, None), node.child
            if move is None:
                break
            if isinstance(node, Choice):
                place = find_action(node, state, move, self.spot.decimals)
                state, node = state_after(state, node.actions[place]), node.children[place]
            else:
                if len(dealt) % len(self.spot.boards) and not (any_card or isinstance(move, Card)):
                    raise card_missing()
                dealt.append(card := next_card(move, state, [*shown, *dealt]))
                assert isinstance(node, NextCard)
                street, state = state.street, state_after(state, card)
                node = node if state.street == street else node.child
        if len(dealt) % len(self.spot.boards) and not any_card:
            raise card_missing()
        return node, state, dealt

    def _place(self, lock: Lock) -> PlacedLock:
        node, state, cards = self.follow(lock.at, any_card=True)
        if not isinstance(node, Choice):
            raise out_of_place(state)
        if self.spot.second_board and any(card is not None for card in cards):
            raise SpotError(Phrase("with two boards, a lock's line can name no card"))
        frequencies = [0.0] * len(node.actions)
        for text, part in lock.play:
            move = one_move(read_line(text))
            frequencies[find_action(node, state, move, self.spot.decimals)] += part
        return PlacedLock(node, (*self.spot.board, *cards), lock.choice(), frequencies)


def find_action(node: Choice, state: State, move: Move, decimals: int = 0) -> int:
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
        names = [action_name(action, state, decimals) for action in node.actions]
        raise not_on_offer(move, state, names, decimals)
    return node.actions.index(found[0])
