"""The nodes of a betting tree. It has no cards: one tree serves every turn and river."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sidepot.game.action import Action


class Payoffs(NamedTuple):
    """What a player ends with, by how the hands compare. After a fold all three are the same."""

    lose: float
    tie: float
    win: float


@dataclass(slots=True, eq=False)
class Ending:
    payoffs: tuple[Payoffs, Payoffs]
    is_fold: bool = False
    deciders: int = 0


@dataclass(slots=True, eq=False)
class Deal:
    """The next card comes."""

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


Node: TypeAlias = Ending | Deal | Choice


class Stakes(NamedTuple):
    """What is played for in a tree."""

    bases: tuple[float, float]
    """Each player's payoff if the other took the pot as it stands."""
    pot: tuple[float, float]
    """How much more each would have for taking it."""
    spread: float
    """No payoff is further than this from its base."""
    total: float | None
    """What the two payoffs always add up to, unless the rake or other players take a part."""


def choices_under(root: Node) -> Iterator[tuple[int, Choice]]:
    """Every decision, depth first, with the number of cards dealt on the way to it."""
    waiting: list[tuple[int, Node]] = [(0, root)]
    while waiting:
        dealt, node = waiting.pop()
        if isinstance(node, Choice):
            yield dealt, node
            waiting += [(dealt, child) for child in reversed(node.children) if child.deciders]
        elif isinstance(node, Deal):
            waiting.append((dealt + 1, node.child))
