"""The three betting structures, with their stakes."""

from dataclasses import dataclass
from typing import ClassVar, Final, TypeAlias

from sidepot.errors import SetupError
from sidepot.language.phrase import Phrase
from sidepot.rules.chips import chips
from sidepot.rules.state import FIXED_LIMIT, NO_LIMIT, POT_LIMIT

_set = object.__setattr__
_SMALL_BLIND: Final = Phrase("the small blind")
_BIG_BLIND: Final = Phrase("the big blind")
_ANTE: Final = Phrase("the ante")
_BIG_BLIND_ANTE: Final = Phrase("the big-blind ante")
_SMALL_BET: Final = Phrase("the small bet")
_BIG_BET: Final = Phrase("the big bet")


@dataclass(frozen=True, slots=True, init=False)
class _Stakes:
    """The stakes that `NoLimit`, `PotLimit` and `FixedLimit` share."""

    name: ClassVar[str]
    _limit: ClassVar[int]

    small_blind: int
    big_blind: int
    ante: int
    """Paid by every player (R16)."""
    big_blind_ante: int
    """Paid by the big blind for the whole table (R17)."""

    def __init__(self, small_blind: int, big_blind: int, ante: int, big_blind_ante: int) -> None:
        _set(self, "small_blind", chips(small_blind, _SMALL_BLIND))
        _set(self, "big_blind", chips(big_blind, _BIG_BLIND, 1))
        _set(self, "ante", chips(ante, _ANTE))
        _set(self, "big_blind_ante", chips(big_blind_ante, _BIG_BLIND_ANTE))
        if small_blind > big_blind:
            upside_down = Phrase("the small blind ({small}) must be at most the big blind ({big})")
            raise SetupError(upside_down(small=str(small_blind), big=str(big_blind)))


@dataclass(frozen=True, slots=True, init=False)
class _BigBet(_Stakes):
    min_bet: int

    def __init__(
        self,
        small_blind: int,
        big_blind: int,
        *,
        ante: int = 0,
        big_blind_ante: int = 0,
        min_bet: int | None = None,
    ) -> None:
        _Stakes.__init__(self, small_blind, big_blind, ante, big_blind_ante)
        _set(self, "min_bet", self.big_blind if min_bet is None else chips(min_bet, "min_bet", 1))

    @property
    def bet_sizes(self) -> tuple[int, int]:
        """The smallest bet before the turn, and from the turn on."""
        return self.min_bet, self.min_bet


class NoLimit(_BigBet):
    """No-limit: any bet from the big blind, or `min_bet`, to the whole stack."""

    __slots__ = ()
    name = "no-limit"
    _limit = NO_LIMIT


class PotLimit(_BigBet):
    """Pot-limit: any bet from the big blind, or `min_bet`, to the size of the pot."""

    __slots__ = ()
    name = "pot-limit"
    _limit = POT_LIMIT


@dataclass(frozen=True, slots=True, init=False)
class FixedLimit(_Stakes):
    """Fixed-limit. It takes the blinds, so `FixedLimit(1, 2)` bets 2 and then 4."""

    name = "fixed-limit"
    _limit = FIXED_LIMIT

    small_bet: int
    big_bet: int

    def __init__(
        self,
        small_blind: int,
        big_blind: int,
        *,
        ante: int = 0,
        big_blind_ante: int = 0,
        small_bet: int | None = None,
        big_bet: int | None = None,
    ) -> None:
        _Stakes.__init__(self, small_blind, big_blind, ante, big_blind_ante)
        small_bet = chips(big_blind if small_bet is None else small_bet, _SMALL_BET, 1)
        big_bet = chips(2 * small_bet if big_bet is None else big_bet, _BIG_BET, 1)
        _set(self, "small_bet", small_bet)
        _set(self, "big_bet", big_bet)

    @property
    def bet_sizes(self) -> tuple[int, int]:
        return self.small_bet, self.big_bet


Structure: TypeAlias = NoLimit | PotLimit | FixedLimit
STRUCTURES: Final[dict[str, type[Structure]]] = {
    NoLimit.name: NoLimit,
    PotLimit.name: PotLimit,
    FixedLimit.name: FixedLimit,
}
