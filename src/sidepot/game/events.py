"""Everything that happens in a hand, as frozen values."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from sidepot.cards import Card
from sidepot.game.legal import Street

PostKind = Literal[
    "ante", "small_blind", "big_blind", "big_blind_ante", "straddle", "post", "dead", "bomb_pot"
]


@dataclass(frozen=True, slots=True)
class Posted:
    """A forced bet, at the size that the stack covered."""

    seat: int
    kind: PostKind
    amount: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class HouseMoneyAdded:
    """The house put chips of its own into the pot."""

    amount: int


@dataclass(frozen=True, slots=True)
class StartingPot:
    """The hand starts after the flop, with this much in the pot from the earlier streets."""

    amount: int


@dataclass(frozen=True, slots=True)
class HoleDealt:
    """A card is None when it is unknown, or hidden from the view that holds the event."""

    seat: int
    cards: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class Folded:
    seat: int


@dataclass(frozen=True, slots=True)
class Checked:
    seat: int


@dataclass(frozen=True, slots=True)
class Called:
    seat: int
    amount: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class Raised:
    """A bet or raise `to` a total for the street, `by` above the last, for `amount` more chips."""

    seat: int
    to: int
    by: int
    amount: int
    all_in: bool

    @property
    def is_bet(self) -> bool:
        """Whether it opens the betting on its street."""
        return self.by == self.to


@dataclass(frozen=True, slots=True)
class BetReturned:
    """The part of a bet that nobody matched went back."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class RunoutsChosen:
    """The seat agreed to run the board up to this many times."""

    seat: int
    runouts: int


@dataclass(frozen=True, slots=True)
class Burned:
    """The top card was put aside unseen."""


@dataclass(frozen=True, slots=True)
class BoardDealt:
    """The new cards of a street. `run` is above 0 on a second or third board."""

    street: Street
    cards: tuple[Card | None, ...]
    run: int


@dataclass(frozen=True, slots=True)
class Showed:
    """Hole cards were turned up. One that stays down is None."""

    seat: int
    cards: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class Mucked:
    seat: int


@dataclass(frozen=True, slots=True)
class Raked:
    amount: int


@dataclass(frozen=True, slots=True)
class Awarded:
    """A seat's share of one pot on one board. Pot 0 is the main pot."""

    seat: int
    amount: int
    pot: int
    run: int
    odd_chips: int
    """The part of `amount` that could not be divided evenly: 0 or 1."""


@dataclass(frozen=True, slots=True)
class Voided:
    """The hand was called off, and every chip went back."""


@dataclass(frozen=True, slots=True)
class Ended:
    stacks: tuple[int, ...]


Event: TypeAlias = (
    Posted
    | HouseMoneyAdded
    | StartingPot
    | HoleDealt
    | Folded
    | Checked
    | Called
    | Raised
    | BetReturned
    | RunoutsChosen
    | Burned
    | BoardDealt
    | Showed
    | Mucked
    | Raked
    | Awarded
    | Voided
    | Ended
)

DECISIONS: Final = (Folded, Checked, Called, Raised)
"""What a player can do on a turn."""
