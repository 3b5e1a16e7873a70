"""Reading a solution: one point of its tree, with the cards that have come."""

from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.cards import Card, Cards, format_cards
from sidepot.cards.ranking import CARD_BITS
from sidepot.game.action import Action
from sidepot.game.result import stacks_of
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import COMBOS, combo_of
from sidepot.odds.known import two_cards
from sidepot.odds.ranges import Range
from sidepot.rules.state import State
from sidepot.solver.cfr.boards import (
    COMBO_SETS,
    SAME_SUITS,
    Board,
    Floats,
    Suits,
    matched,
    renamed,
    renamed_combos,
)
from sidepot.solver.cfr.game import RAREST, Game
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.errors import SpotError
from sidepot.solver.lines import Line, Move, Step, next_card, out_of_place, read_line, state_after
from sidepot.solver.nodes import Choice, Deal, Ending, Node
from sidepot.solver.tree import Tree, find_action

_LEAST_MATCHED: Final = 1e-5  # of the rival's range; below it, rounding would swamp a value


@dataclass(frozen=True, eq=False, repr=False)
class Point:
    """A decision, a wait for a card, or the end of the hand.

    Player 0 acts first on each street. Arrays have a row for each of a player's `hands()`: those of
    the spot's range that the board leaves. A value is NaN if the rival can hold nothing against
    that hand. Where `player` is left out, it is the one to act.
    """

    line: tuple[Step, ...]
    board: tuple[Card, ...]
    state: State
    """The rulebook's."""
    _tree: Tree
    _node: Node
    _game: Game
    _stored: Board  # the board that stands for this one in the game
    _suits: Suits  # and the renaming that leads to it
    _reach: Floats  # by player and combo
    _rare_reach: Floats  # the same, with every action at least `RAREST`
    _threads: int

    @classmethod
    def first(cls, tree: Tree, game: Game, threads: int) -> "Point":
        stored = game, game.boards[0], SAME_SUITS, game.weights, game.weights
        return cls((), tree.spot.board, tree.state, tree, tree.root, *stored, threads)

    def __repr__(self) -> str:
        return f"<Point on {format_cards(self.board)} after {len(self.line)} steps>"

    def after(self, line: Line) -> "Point":
        point = self
        for move in read_line(line):
            point = point._next(move)
        return point

    @property
    def player(self) -> int | None:
        return self._node.player if isinstance(self._node, Choice) else None

    @property
    def needs_card(self) -> bool:
        return isinstance(self._node, Deal)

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
    def stacks(self) -> tuple[int, int]:
        stacks = stacks_of(self.state)
        return stacks[self._tree.seats[0]], stacks[self._tree.seats[1]]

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
        """How likely each hand is here, allowing for the rival's cards."""
        player = self._who(player)
        joint = (self._rare_reach[player] * self._matched[player])[self.combos(player)]
        chances: Floats = joint / max(joint.sum(), 1e-300)
        return chances

    def range(self, player: int | None = None) -> Range:
        """The hands that come here, the likeliest weighing 1. An unplayed line has them all."""
        player = self._who(player)
        reach = self._reach[player] if self._reach[player].any() else self._rare_reach[player]
        return Range.from_weights((reach / (reach.max() or 1)).tolist())

    @property
    def frequencies(self) -> Floats:
        """By hand and action."""
        return self._frequencies[self.combos()]

    @property
    def overall(self) -> Floats:
        """How often each action is taken, over the whole range."""
        return self.chances() @ self.frequencies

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
        """Each hand's share of the showdowns against the rival's range here."""
        player = self._who(player)
        with closing(Threads(self._threads)) as threads:
            sums = self._game.shares(self._stored, player, self._stored_reach(1 - player), threads)
        equity: Floats = self._per_hand(sums, player).clip(0, 1)
        return equity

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
        if player not in (None, 0, 1):
            raise SpotError(f"the player must be 0 or 1, not {player!r}")
        return self._choice.player if player is None else player

    @cached_property
    def _frequencies(self) -> Floats:
        return self._game.frequencies(self._choice, self._stored)[renamed_combos(self._suits)]

    @cached_property
    def _values(self) -> Floats:
        node = self._choice
        return self._worth(node.children, node.player).T

    @cached_property
    def _matched(self) -> Floats:
        return np.maximum([matched(self._rare_reach[1]), matched(self._rare_reach[0])], 0)

    def _next(self, move: Move) -> "Point":
        reach, rare_reach = self._reach.copy(), self._rare_reach.copy()
        if isinstance(self._node, Choice):
            place = find_action(self._node, self.state, move)
            action = self._node.actions[place]
            reach[self._node.player] *= self._frequencies[:, place]
            rare_reach[self._node.player] *= np.maximum(self._frequencies[:, place], RAREST)
            return self._moved(action, self._node.children[place], reach, rare_reach)
        card = next_card(move, self.state, self.board)
        assert isinstance(self._node, Deal)
        blocked = COMBO_SETS & CARD_BITS[card] != 0
        reach[:, blocked] = rare_reach[:, blocked] = 0
        if not (rare_reach[0] > 0) @ matched(np.sign(rare_reach[1])):
            held = Phrase("{card} cannot come: with these ranges, a player always holds it")
            raise SpotError(held(card=repr(card)))
        point = self._moved(card, self._node.child, reach, rare_reach)
        board = (*self.board, card)
        if own_game := self._game.river(self._node.child, board, rare_reach):
            game, stored, suits = own_game, own_game.boards[0], SAME_SUITS
        else:
            stored, onward = self._stored.after(renamed(card, self._suits))
            game, suits = self._game, tuple([onward[suit] for suit in self._suits])
        return replace(point, board=board, _game=game, _stored=stored, _suits=suits)

    def _moved(self, step: Step, node: Node, reach: Floats, rare_reach: Floats) -> "Point":
        line, state = (*self.line, step), state_after(self.state, step)
        return replace(
            self, line=line, state=state, _node=node, _reach=reach, _rare_reach=rare_reach
        )

    def _worth(self, roots: list[Node], player: int) -> Floats:
        """Payoffs count from the spot's start, and a value counts from here."""
        reaches = np.tile(self._stored_reach(1 - player), (len(roots), 1))
        with closing(Threads(self._threads)) as threads:
            sums = self._game.values(roots, self._stored, player, reaches, threads)
        values = self._per_hand(sums, player)
        if not self._tree.spot.prizes:
            values += stacks_of(self._tree.state)[self._tree.seats[player]] - self.stacks[player]
        return values

    def _stored_reach(self, player: int) -> Floats:
        reach = np.empty(len(COMBOS))
        reach[renamed_combos(self._suits)] = self._rare_reach[player]
        return reach

    def _per_hand(self, sums: Floats, player: int) -> Floats:
        """From sums over the rival's reach on the stored board, to means on this one."""
        combos = self.combos(player)
        against = self._matched[player, combos]
        against[against <= _LEAST_MATCHED * self._rare_reach[1 - player].sum()] = np.nan
        means: Floats = sums[..., renamed_combos(self._suits)[combos]] / against
        return means
