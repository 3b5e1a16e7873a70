"""A guess at what each seat will win from a spot. A wrong guess costs precision, and no more."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.arena.aivat.deals import Floats
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Street

# Fitted by least squares to 6,000 hands of `strong` against `regular`, and rounded.
_BAD_CALLS_FOLDED: Final = 0.75
_POTS_BET_EACH_STREET: Final = 0.5
_LATER_BETS_WON: Final = 0.65
_AVERAGE_HAND: Final = 0.18


class Spot(NamedTuple):
    """By seat, but for the number of streets that are still to be bet."""

    paid: Floats
    bets: Floats
    stacks: Floats
    live: NDArray[np.bool_]
    known: NDArray[np.bool_]
    streets: int

    @classmethod
    def of(cls, hand: Hand, known: NDArray[np.bool_]) -> "Spot":
        stacks, bets = np.array(hand.stacks, float), np.array(hand.bets, float)
        live = np.array([seat in hand.live for seat in range(len(known))])
        paid = np.array(hand.setup.stacks) - stacks
        return cls(paid, bets, stacks, live, known, len(Street) - hand.street)

    @property
    def calls(self) -> Floats:
        calls: Floats = np.minimum(self.bets.max() - self.bets, self.stacks) * self.live
        return calls

    def after(self, seat: int, action: Action) -> "Spot":
        """The hand itself cannot try the action, since it would deal on and settle."""
        live, added = self.live.copy(), np.zeros(len(self.live))
        if action.kind == "fold":
            live[seat] = False
        elif action.kind == "raise_to":
            added[seat] = action.amount - self.bets[seat]
        else:
            added[seat] = self.calls[seat]
        return self._replace(
            paid=self.paid + added, bets=self.bets + added, stacks=self.stacks - added, live=live
        )


def worth(spot: Spot, shares: Floats) -> Floats:
    """For each row of seats' equities: their net chips if everyone called and checked down.

    Between two players, one whose cards are certain also folds bad calls, and wins more with a
    very good hand. A range has its good and bad hands averaged already.
    """
    calls = spot.calls
    pot = (spot.paid + calls).sum()
    net: Floats = shares * pot - spot.paid - calls
    if len(pair := np.flatnonzero(spot.live)) == 2:
        later = min((spot.stacks - calls)[pair].min(), _POTS_BET_EACH_STREET * pot * spot.streets)
        for seat, rival in pair, pair[::-1]:
            if not spot.known[seat]:
                share = shares[:, seat]
                gain = _BAD_CALLS_FOLDED * np.maximum(0, calls[seat] - share * pot)
                gain += _LATER_BETS_WON * later * (share**4 - _AVERAGE_HAND)
                net[:, seat] += gain
                net[:, rival] -= gain
    return net
