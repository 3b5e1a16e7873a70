"""How hands' results add up to winnings, for `sidepot stats` and the study page alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

from sidepot.game.tallies import SHOWDOWN

Amount: TypeAlias = Any
"""A number, or a NumPy column of them. Only arithmetic is used, so NumPy is not imported."""

_SUMS: Final = "net", "showdown_net", "luck", "net_bb", "showdown_net_bb", "luck_bb"


@dataclass(slots=True)
class Winnings:
    """In money, and with each hand counted in its own big blinds."""

    scale: int = 1
    """The nets, but for the adjusted one, count so many to a whole unit. Integers add exactly."""
    net: Amount = 0
    showdown_net: Amount = 0
    luck: Amount = 0
    """What all-ins brought above their expected value."""
    net_bb: Amount = 0
    showdown_net_bb: Amount = 0
    luck_bb: Amount = 0

    def add(self, net: Amount, net_bb: Amount, luck: Amount, blind: Amount, street: Amount) -> None:
        """One hand, or a row for each hand. The luck and the big blind are in whole units."""
        is_showdown = street == SHOWDOWN
        self.net += net
        self.showdown_net += net * is_showdown
        self.luck += luck
        self.net_bb += net_bb
        self.showdown_net_bb += net_bb * is_showdown
        self.luck_bb += luck / blind

    def summed(self, add_up: Callable[[Amount], Amount]) -> "Winnings":
        """Of columns: `add_up` gives one's total, say, or its running sums."""
        return Winnings(self.scale, **{name: add_up(getattr(self, name)) for name in _SUMS})

    @property
    def non_showdown_net(self) -> Amount:
        return self.net - self.showdown_net

    @property
    def non_showdown_net_bb(self) -> Amount:
        return self.net_bb - self.showdown_net_bb

    @property
    def adjusted_net(self) -> Amount:
        """The net if every all-in had paid its expected value."""
        return self.net / self.scale - self.luck

    @property
    def adjusted_net_bb(self) -> Amount:
        return self.net_bb - self.luck_bb
