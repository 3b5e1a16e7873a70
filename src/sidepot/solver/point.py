"""Reading a solution: one point of its tree, with the cards that have come."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.cards import Card, Cards, format_cards
from sidepot.drawing.grid import draw_grid
from sidepot.game.action import Action
from sidepot.game.result import stacks_of
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO, COMBOS, combo_of
from sidepot.odds.known import two_cards
from sidepot.odds.ranges import Range
from sidepot.odds.tables import free_of
from sidepot.rules.state import State
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.game import RAREST
from sidepot.solver.errors import SpotError
from sidepot.solver.game import Game, real_dealer_of
from sidepot.solver.lines import (
    Line,
    Move,
    Step,
    action_name,
    amount_text,
    card_missing,
    next_card,
    out_of_place,
    read_line,
    state_after,
)
from sidepot.solver.nodes import Choice, Ending, NextCard, Node
from sidepot.solver.picture import draw_strategy
from sidepot.solver.solving_on import SolvingOn
from sidepot.solver.tree import Tree, find_action

LEAST_REACHED: Final = 0.001
"""A line that is played less often than this is not reached."""
_LEAST_COMING: Final = 1e-4
"""A hand that comes less often has learnt nothing here, and hardly counts in any value."""
LEAST_TELLING: Final = 0.01
"""A move that is made less often than this tells nothing of a range that is to be solved again."""
_LEAST_MATCHED: Final = 1e-5  # of the rivals' ranges; below it, rounding would swamp a value


@dataclass(frozen=True, eq=False, repr=False)
class Point:
    """A decision, a wait for a card, or the end of the hand.

    Player 0 acts first on each street. Arrays have a row for each of a player's `hands()`: those of
    the spot's range that the board leaves. A value is NaN if the rivals can hold nothing against
    that hand. Where `player` is left out, it is the one to act.
    """

    line: tuple[Step, ...]
    boards: tuple[tuple[Card, ...], ...]
    state: State
    """The rulebook's."""
    chance: float
    """How often the solution plays this line, when these cards come."""
    solved_again_after: int | None
    """So many steps into the line, play was last solved again because it is not reached."""
    _tree: Tree
    _node: Node
    _game: Game
    _solving_on: SolvingOn
    _reach: Floats  # by player and combo
    _rare_reach: Floats  # the same, with every action at least `RAREST`
    _told_reach: Floats  # the same, without the moves that tell nothing
    _own_chance: float  # as `chance`, since play was last solved again
    _own_start: Floats  # `_rare_reach` where `_game` starts
    _last_to_act: int = 0

    @classmethod
    def first(cls, tree: Tree, game: Game, threads: int) -> "Point":
        weights, solving_on = game.terms.weights, SolvingOn(threads)
        place = (), tree.spot.boards, tree.state, 1.0, None, tree, tree.root, game, solving_on
        return cls(*place, weights, weights, weights, 1.0, weights)

    def __repr__(self) -> str:
        waiting = "over" if self.is_over else "a card to come"
        turn = waiting if self.player is None else f"player {self.player} to act"
        pot = amount_text(self.pot, self._tree.spot.decimals)
        return f"<Point on {format_cards(self.board)}, {turn}, pot {pot}>"

    def _repr_svg_(self) -> str:
        decimals = self._tree.spot.decimals
        pot = amount_text(self.pot, decimals)
        if self.player is None:
            state = "The hand is over" if self.is_over else "A card comes next"
            return draw_grid(f"{state}, pot {pot}", {}, [], self.boards)
        title = f"Player {self.player} to act, pot {pot}"
        if not self.is_reached:
            title += " (not reached)" if self.solved_again_after is None else " (solved again)"
        cells = np.array(CELL_OF_COMBO)
        weights = np.zeros((len(CELL_NAMES), len(self.actions)))
        reach = self.weights() if self.weights().any() else self.chances()
        np.add.at(weights, cells[self.combos()], reach[:, None] * self.frequencies)
        weights /= np.bincount(cells, free_of(self.boards)).clip(1)[:, None]
        names = {each: action_name(each, self.state, decimals) for each in self.actions}
        return draw_strategy(title, names, self.overall, weights, self.boards)

    def after(self, line: Line, *, solve_again: bool = False) -> "Point":
        """With `solve_again`, wherever the line is not reached, play is solved again from there.

        It is solved for the ranges as they stand, but a move that is made under once in a hundred
        times leaves its player's range as it was.
        """
        point, moves = self, iter(read_line(line))
        for move in moves:
            if isinstance(point._node, Choice):
                point = point._after_action(point._node, move)
            else:
                point = point._after_cards([move, *islice(moves, len(self.boards) - 1)])
            if solve_again and point._own_chance < LEAST_REACHED and point.player is not None:
                point = point._solved_again()
        return point

    @property
    def is_reached(self) -> bool:
        """If not, and unless it was solved again, what is read here is not sound play."""
        return self.chance >= LEAST_REACHED

    @property
    def board(self) -> tuple[Card, ...]:
        return self.boards[0]

    @property
    def live(self) -> tuple[int, ...]:
        """The players who have not folded."""
        seats = enumerate(self._tree.seats)
        return tuple([player for player, seat in seats if self.state.live >> seat & 1])

    @property
    def player(self) -> int | None:
        return self._node.player if isinstance(self._node, Choice) else None

    @property
    def needs_card(self) -> bool:
        return isinstance(self._node, NextCard)

    @property
    def is_over(self) -> bool:
        return isinstance(self._node, Ending)

    @property
    def actions(self) -> tuple[Action, ...]:
        """A fold if there is one, the check or call, and then bets or raises in rising order."""
        return tuple(self._node.actions) if isinstance(self._node, Choice) else ()

    @property
    def pot(self) -> int:
        return self.state.pot

    @property
    def stacks(self) -> tuple[int, ...]:
        stacks = stacks_of(self.state)
        return tuple([stacks[seat] for seat in self._tree.seats])

    def combos(self, player: int | None = None) -> NDArray[np.int64]:
        """The places of `hands()` in `odds.combos.COMBOS`."""
        return np.flatnonzero(self._rare_reach[self._who(player)])

    def hands(self, player: int | None = None) -> tuple[tuple[Card, Card], ...]:
        return tuple([COMBOS[combo] for combo in self.combos(player)])

    def weights(self, player: int | None = None) -> Floats:
        """Each hand's weight in the spot's range, times how often it plays so."""
        weights: Floats = self._reach[self._who(player), self.combos(player)]
        return weights

    def chances(self, player: int | None = None) -> Floats:
        """How likely each hand is here, allowing for the rivals' cards."""
        player = self._who(player)
        joint = (self._rare_reach[player] * self._matched(player))[self.combos(player)]
        chances: Floats = joint / max(joint.sum(), 1e-300)
        return chances

    def range(self, player: int | None = None) -> Range:
        """The hands that come here, the likeliest weighing 1. An unplayed line has them all."""
        player = self._who(player)
        reach = self._reach[player] if self._reach[player].any() else self._rare_reach[player]
        return Range.from_weights((reach / (reach.max() or 1)).tolist())

    @property
    def frequencies(self) -> Floats:
        """By hand and action. A hand that hardly ever comes here takes what is worth most."""
        frequencies, combos = self._frequencies[self.combos()], self.combos()
        come = self._rare_reach[self._choice.player, combos]
        strays = come < _LEAST_COMING * self._own_start[self._choice.player, combos]
        if strays.any():
            strays &= ~np.isnan(self._values).any(axis=1) & ~self._locked[combos]
            frequencies[strays] = np.eye(len(self.actions))[self._values[strays].argmax(axis=1)]
        return frequencies

    @property
    def overall(self) -> Floats:
        """How often each action is taken, over the whole range."""
        return self.chances() @ self._frequencies[self.combos()]

    @property
    def values(self) -> Floats:
        """What each hand expects from each action, counted as `Solution.ev` is."""
        return self._values.copy()

    def ev(self, player: int | None = None) -> Floats:
        """What each hand expects from here on, playing as the solution does."""
        if self._who(player) == self.player:
            ev: Floats = (self.frequencies * self.values).sum(axis=1)
            return ev
        return self._worth([self._node], self._who(player)).ravel()

    def equity(self, player: int | None = None) -> Floats:
        """Each hand's share of the showdowns against the rivals' ranges here.

        With two players left or more, one who has folded has none.
        """
        player, live = self._who(player), self.live
        if len(live) == 1:  # what might have been, had the last to fold stayed in
            live = (*live, self._last_to_act)
        if player not in live:
            return np.zeros(len(self.combos(player)))
        with closing(self._solving_on.threads()) as threads:
            seats = sum(1 << each for each in live)
            sums = self._game.shares(seats, self.boards, player, self._shares, threads)
        equity: Floats = self._per_hand(sums, player).clip(0, 1)
        return equity

    def real_means(self, player: int) -> tuple[float, float] | None:
        """A whole range's equity and value over real deals, where its hands' figures are rough."""
        if self._real_means is None:
            return None
        shares, values = self._real_means
        return float(shares[player]), float(values[player] + self._put_in(player))

    def row(self, cards: Cards, player: int | None = None) -> int:
        """The row of two hole cards in the arrays."""
        hole = two_cards(cards)
        rows = np.flatnonzero(self.combos(player) == combo_of(*hole))
        if not len(rows):
            missing = Phrase("{hand} is not in this player's range on this board")
            raise SpotError(missing(hand=format_cards(hole)))
        return int(rows[0])

    def strategy(self, cards: Cards) -> dict[Action, float]:
        """One hand's frequencies."""
        return dict(zip(self.actions, self.frequencies[self.row(cards)].tolist(), strict=True))

    def action_values(self, cards: Cards) -> dict[Action, float]:
        """One hand's values."""
        return dict(zip(self.actions, self.values[self.row(cards)].tolist(), strict=True))

    @property
    def _choice(self) -> Choice:
        if not isinstance(self._node, Choice):
            raise out_of_place(self.state)
        return self._node

    def _who(self, player: int | None) -> int:
        if player is not None and player not in range(len(self._reach)):
            raise SpotError(f"the player must be from 0 to {len(self._reach) - 1}, not {player!r}")
        return self._choice.player if player is None else player

    @cached_property
    def _frequencies(self) -> Floats:
        return self._game.frequencies(self._choice, self.boards)

    @cached_property
    def _values(self) -> Floats:
        node = self._choice
        return self._worth(node.children, node.player).T

    @cached_property
    def _real_means(self) -> tuple[Floats, Floats] | None:
        if not (dealer := real_dealer_of(self._game, self.boards)):
            return None
        live, reaches = sum(1 << each for each in self.live), self._rare_reach
        shares = dealer.real_shares(live, self.boards, reaches)
        return shares, dealer.real_values(self._node, self.boards, reaches)

    @cached_property
    def _locked(self) -> NDArray[np.bool_]:
        here = [lock.combos(self.board) for lock in self._tree.locks if lock.node is self._node]
        locked: NDArray[np.bool_] = np.any([[False] * len(COMBOS), *filter(None, here)], axis=0)
        return locked

    @cached_property
    def _shares(self) -> Floats:
        """Each player's reach as a part of their own, so that products of many stay in range."""
        shares: Floats = self._rare_reach / self._rare_reach.sum(axis=1)[:, None]
        return shares

    @cached_property
    def _matched(self) -> Callable[[int], Floats]:
        game, shares = self._game, self._shares
        return cache(lambda player: np.maximum(game.matched(player, shares), 0))

    def _after_action(self, node: Choice, move: Move) -> "Point":
        place = find_action(node, self.state, move, self._tree.spot.decimals)
        action, taking = node.actions[place], self._frequencies[:, place]
        chance = float(self.overall[place])
        reach, rare, told = self._reach.copy(), self._rare_reach.copy(), self._told_reach.copy()
        reach[node.player] *= taking
        rare[node.player] *= np.maximum(taking, RAREST)
        if chance >= LEAST_TELLING:
            told[node.player] *= np.maximum(taking, RAREST)
        return replace(
            self,
            line=(*self.line, action),
            state=state_after(self.state, action),
            chance=self.chance * chance,
            _node=node.children[place],
            _reach=reach,
            _rare_reach=rare,
            _told_reach=told,
            _own_chance=self._own_chance * chance,
            _last_to_act=node.player,
        )

    def _after_cards(self, moves: list[Move]) -> "Point":
        """A card on each board."""
        cards = [card for board in self.boards for card in board]
        for move in moves:
            if move is not moves[0] and not isinstance(move, Card):
                raise card_missing()
            cards.append(next_card(move, self.state, cards))
        if len(moves) < len(self.boards):
            raise card_missing()
        assert isinstance(self._node, NextCard)
        dealt = cards[-len(moves) :]
        boards = tuple([(*board, card) for board, card in zip(self.boards, dealt, strict=True)])
        left, node, game = free_of(boards), self._node.child, self._game
        rare = self._rare_reach * left
        held = np.sign(rare)
        if not held.any(axis=1).all() or held[0] @ game.matched(0, held) < _LEAST_MATCHED:
            always = Phrase("{card} cannot come: with these ranges, a player always holds it")
            raise SpotError(always(card=format_cards(dealt, " ")))
        line, start = (*self.line, *dealt), self._own_start
        if not game.holds(boards):
            game, start = self._solving_on.game(game, node, boards, rare), rare
        return replace(
            self,
            line=line,
            boards=boards,
            state=state_after(self.state, None),
            _node=node,
            _game=game,
            _reach=self._reach * left,
            _rare_reach=rare,
            _told_reach=self._told_reach * left,
            _own_start=start,
        )

    def _solved_again(self) -> "Point":
        weights = self._told_reach / self._told_reach.max(axis=1)[:, None]
        return replace(
            self,
            solved_again_after=len(self.line),
            _game=self._solving_on.game(self._game, self._node, self.boards, weights),
            _reach=weights,
            _rare_reach=weights,
            _told_reach=weights,
            _own_chance=1.0,
            _own_start=weights,
        )

    def _worth(self, roots: list[Node], player: int) -> Floats:
        with closing(self._solving_on.threads()) as threads:
            sums = self._game.values(roots, self.boards, player, self._shares, threads)
        return self._per_hand(sums, player) + self._put_in(player)

    def _put_in(self, player: int) -> int:
        """Payoffs in chips count from the spot's start, and a value counts from here."""
        if self._tree.spot.prizes:
            return 0
        return stacks_of(self._tree.state)[self._tree.seats[player]] - self.stacks[player]

    def _per_hand(self, sums: Floats, player: int) -> Floats:
        """From sums over the rivals' reach to means."""
        combos = self.combos(player)
        against = self._matched(player)[combos]
        against[against <= _LEAST_MATCHED] = np.nan
        means: Floats = sums[..., combos] / against
        return means
