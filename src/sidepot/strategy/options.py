"""The plain parts of an answer."""

from dataclasses import dataclass
from enum import StrEnum

from sidepot.game.action import Action
from sidepot.language.phrase import Fact


class Ground(StrEnum):
    """The kind of solution that advice rests on."""

    PREFLOP = "preflop"
    HEADS_UP = "heads_up"
    THREE_WAY = "three_way"
    CROWD = "crowd"
    """Four players or more, or two boards."""


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that the player could do."""

    action: Action
    frequency: float
    """How often the solution takes it with the player's cards."""
    value: float
    """The big blinds that it expects from here on. A fold is worth 0."""
    folds: float | None = None
    """Of a bet or raise after the flop: how often everyone folds to it."""


@dataclass(frozen=True, slots=True)
class NoAdvice:
    why: Fact
