"""The nodes of a betting tree. It has no cards: one tree serves every turn and river.

Players are numbered from 0 in the order of the seats that are in the hand at the tree's root.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple, TypeAlias

from sidepot.game.action import Action
from sidepot.rules.state import State

Ranks: TypeAlias = Sequence[Sequence[int]]
"""By board and then by player. A higher hand wins, and a folded player's rank does not matter."""

_LOSE_TIE_WIN: Final = ((1, 2), (1, 1), (2, 1))


class Payoffs(NamedTuple):
    """What a player ends with, by how two hands compare. After a fold all three are the same."""

    lose: float
    tie: float
    win: float


@dataclass(eq=False)
class Ending:
    """The betting is over. Lines that end with the same wagers may share one."""

    state: State
    live: int
    """A bit for each player who has not folded."""
    pay: Callable[[Ranks], tuple[float, ...]]
    """Every player's payoff, for an order of the hands."""
    deciders: int = 0

    @property
    def is_fold(self) -> bool:
        """Whether one player is left."""
        return self.live.bit_count() == 1

    @cached_property
    def payoffs(self) -> tuple[Payoffs, Payoffs]:
        """By player, in a tree of two players and one board."""
        orders = _LOSE_TIE_WIN[:1] if self.is_fold else _LOSE_TIE_WIN
        paid = [self.pay([ranks]) for ranks in orders] * (3 // len(orders))
        first, second = zip(*paid, strict=True)
        return Payoffs(*first), Payoffs(*reversed(second))


@dataclass(slots=True, eq=False)
class NextCard:
    """The next card comes, on each board."""

    child: "Node"
    deciders: int = 0


@dataclass(slots=True, eq=False)
class Choice:
    """A player decides. The actions are in the order of fold, check or call, and rising bets."""

    player: int
    actions: list[Action]
    children: list["Node"]
    deciders: int
    """A bit for each player who has a decision here or further on."""


Node: TypeAlias = Ending | NextCard | Choice


class Stakes(NamedTuple):
    """What is played for in a tree."""

    bases: tuple[float, ...]
    """Each player's payoff if another took the pot as it stands."""
    pot: tuple[float, ...]
    """How much more each would have for taking it."""
    spread: float
    """No payoff is further than this from its base."""
    total: float | None
    """What two players' payoffs on one board add up to, if it is always the same."""


def choices_under(root: Node) -> Iterator[tuple[int, Choice]]:
    """Every decision, depth first, with the number of cards dealt on the way to it."""
    waiting: list[tuple[int, Node]] = [(0, root)]
    while waiting:
        dealt, node = waiting.pop()
        if isinstance(node, Choice):
            yield dealt, node
            waiting += [(dealt, child) for child in reversed(node.children) if child.deciders]
        elif isinstance(node, NextCard):
            waiting.append((dealt + 1, node.child))


def checked_down(node: Node) -> Ending:
    """Where checks and calls lead."""
    while not isinstance(node, Ending):
        if isinstance(node, NextCard):
            node = node.child
        else:
            node = node.children[node.actions[0].kind == "fold" and len(node.children) > 1]
    return node
