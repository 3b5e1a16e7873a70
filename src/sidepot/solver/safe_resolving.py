"""Safe re-solving, after Burch, Johanson and Bowling, "Solving imperfect information games using
decomposition" (2014).

A best reply to an assumed range can be exploited by a rival who holds another. So more of the
rival's hands may enter the game, and each does if it gains more there than it could elsewhere.
"""

from typing import NamedTuple

import numpy as np

from sidepot.solver.cfr.boards import Floats, matched
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.cfr.schedule import averaging_share, discount
from sidepot.solver.game import Terms


class Gadget(NamedTuple):
    """The choice of whether to enter. Arrays are by combo."""

    player: int
    weights: Floats
    """What may be added to the player's range, whose own combos are the only ones that can be."""
    payoffs: Floats
    """Of staying out."""


class SafeGame(TwoPlayerGame):
    def __init__(self, terms: Terms, rivers: int, gadget: Gadget) -> None:
        super().__init__(terms, rivers)
        self._gadget = gadget
        self._regrets = np.zeros((2, len(gadget.weights)))  # of staying out, and of entering
        self._entering = np.zeros_like(gadget.weights)
        self.entered = np.zeros_like(gadget.weights)
        """How often each combo enters, by the average strategy."""

    def learn(self, player: int, threads: Threads) -> None:
        gadget, done = self._gadget, self.iterations
        if player != gadget.player:
            self.entered += averaging_share(done) * (self._entering - self.entered)
            reach = self.weights[gadget.player] + gadget.weights * self._entering
            combos = self.layout.combos[gadget.player]
            self._passes[player].set_reaches(reach[None, combos] / reach.sum())
        super().learn(player, threads)
        if player == gadget.player:
            rival = self.weights[1 - player]
            values = self._read(self._passes[player].values(), player, rival[None])[0]
            gains = values - gadget.payoffs * matched(rival)
            latest = gains * [-self._entering, 1 - self._entering]
            self._regrets = np.maximum(self._regrets * discount(done) + latest, 0)
            self._entering = self._regrets[1] / np.maximum(self._regrets.sum(axis=0), 1e-300)
