"""The small form of a solution. It keeps the flop and the turn, and what each river is worth."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from sidepot.game.layout import BOARD
from sidepot.odds.tables import BITS, renamed_combos
from sidepot.solver.cfr.boards import Board, Floats, matched
from sidepot.solver.cfr.game import RAREST, TwoPlayerGame
from sidepot.solver.cfr.passes import UNSEEN, Threads
from sidepot.solver.nodes import Choice, Ending, NextCard, Node

_TURN: Final = BOARD - 1


class WithoutRivers(TwoPlayerGame):
    """`storage` and `river_values` are filled in by whoever loads it."""

    river_values: NDArray[np.float32]

    @cached_property
    def _deals(self) -> dict[NextCard, int]:
        deals = _river_deals(self.root, len(self.boards[0].cards))
        return {deal: place for place, deal in enumerate(deals)}

    @property
    def values_shape(self) -> tuple[int, int, int]:
        return len(_turns(self)), len(self._deals), sum(self.layout.hands)

    def values(
        self, roots: Sequence[Node], board: Board, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        both = zip(roots, reaches, strict=True)
        return np.array([self._value(root, board, player, reach) for root, reach in both])

    def _value(self, node: Node, board: Board, player: int, reach: Floats) -> Floats:
        if isinstance(node, Ending):
            return node.payoffs[player].win * matched(reach)
        values = np.zeros_like(reach)
        if isinstance(node, Choice):
            for child, chance in zip(node.children, self.frequencies(node, board).T, strict=True):
                if node.player == player:
                    values += chance * self._value(child, board, player, reach)
                else:
                    values += self._value(child, board, player, reach * np.maximum(chance, RAREST))
        elif len(board.cards) == _TURN:
            both = self.river_values[board.number - _turns(self)[0].number, self._deals[node]]
            values[self.layout.combos[player]] = np.split(both, [self.layout.hands[0]])[player]
            values *= matched(reach)
        else:
            for turn in board.children.values():
                possible = BITS & turn.card_set == 0
                dealt = self._value(node.child, turn, player, reach * possible) * possible
                mirrored = [dealt[renamed_combos(suits)] for suits in board.symmetries]
                values += np.mean(mirrored, axis=0) * turn.copies / (UNSEEN - len(board.cards))
        return values


def averages_before_rivers(game: TwoPlayerGame) -> int:
    """How much of the stored strategy is the flop's and the turn's."""
    return int(game.layout.sides["averages"][_turns(game)[-1].number + 1, 0])


def river_values(game: TwoPlayerGame, threads: Threads) -> NDArray[np.float32]:
    """What each hand expects as the river comes: by turn, by line, and for both players' hands."""
    if isinstance(game, WithoutRivers):
        return game.river_values
    by_turn = []
    for turn in _turns(game):
        lines = dict(_reaches(game, game.root, game.boards[0], turn, game.weights))
        both = []
        for player in range(2):
            reaches = np.array([reach[1 - player] for reach in lines.values()])
            sums = game.values(list(lines), turn, player, reaches, threads)
            against = np.array([matched(reach) for reach in reaches])
            is_met = against > 1e-9 * reaches.sum(axis=1)[:, None]
            each = np.divide(sums, against, out=np.zeros_like(sums), where=is_met)
            both.append(each[:, game.layout.combos[player]])
        by_turn.append(np.hstack(both))
    return np.array(by_turn, np.float32)


def _turns(game: TwoPlayerGame) -> list[Board]:
    first = game.boards[0]
    return [first] if len(first.cards) == _TURN else list(first.children.values())


def _river_deals(node: Node, cards: int) -> Iterator[NextCard]:
    if isinstance(node, Choice):
        for child in node.children:
            yield from _river_deals(child, cards)
    elif isinstance(node, NextCard):
        yield from [node] if cards == _TURN else _river_deals(node.child, cards + 1)


def _reaches(
    game: TwoPlayerGame, node: Node, board: Board, turn: Board, reach: Floats
) -> Iterator[tuple[Node, Floats]]:
    """Both players' reach at each of `_river_deals`, on one turn."""
    if isinstance(node, Choice):
        for child, chance in zip(node.children, game.frequencies(node, board).T, strict=True):
            onward = reach.copy()
            onward[node.player] *= np.maximum(chance, RAREST)
            yield from _reaches(game, child, board, turn, onward)
    elif isinstance(node, NextCard) and board is turn:
        yield node, reach
    elif isinstance(node, NextCard):
        yield from _reaches(game, node.child, turn, turn, reach * (BITS & turn.card_set == 0))
