"""Feeding the encoder from a `Hand`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.game import events
from sidepot.game.hand import Hand, rulebook_state
from sidepot.rl.menu import BARRED
from sidepot.rl.observation import (
    CALLED,
    CHECKED,
    FOLDED,
    OBSERVATION_SIZE,
    RAISED,
    TRAIL_SIZE,
    encode,
    remember,
)

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]


class HandEncoder:
    """Encodes one hand as it goes on, and reads each of its events once."""

    __slots__ = ("_read", "_street", "_trail", "hand")

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self._trail = [0] * TRAIL_SIZE
        self._read = self._street = 0

    def observation(self, seat: int) -> Observation:
        hand, trail = self.hand, self._trail
        happened = hand.events
        for event in happened[self._read :]:
            if type(event) is events.Raised:
                remember(trail, event.seat, self._street, RAISED, event.amount)
            elif type(event) is events.Called:
                remember(trail, event.seat, self._street, CALLED, event.amount)
            elif type(event) is events.Checked:
                remember(trail, event.seat, self._street, CHECKED, 0)
            elif type(event) is events.Folded:
                remember(trail, event.seat, self._street, FOLDED, 0)
            elif type(event) is events.BoardDealt:
                self._street = int(event.street)
        self._read = len(happened)
        out = np.zeros(OBSERVATION_SIZE, np.float32)
        hole: Any = hand.hole_cards[seat]
        encode(out.data, rulebook_state(hand), seat, hole[0], hole[1], hand.board, trail)
        return out


def mask_of(sizes: list[int]) -> Mask:
    return np.array([size != BARRED for size in sizes], np.int8)
