"""A game whose passes run on a card. It is read and saved as any other."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from math import inf
from threading import RLock, get_ident
from time import monotonic
from typing import Final
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.passes import STILL, Rates, Storage, Threads, aligned_zeros
from sidepot.solver.cfr.steps import TRAIN
from sidepot.solver.cuda.device import Device
from sidepot.solver.cuda.passes import Passes, Plan
from sidepot.solver.estimate import check_free_memory
from sidepot.solver.game import Terms

# The card may fall only so far behind, or Ctrl-C and the progress shown would wait for it.
_WORK_AHEAD: Final = 2_000_000_000
_PASSES_AHEAD: Final = 40
_IDLE: Final = 2  # seconds after which another thread's game counts as finished

_holders: WeakSet["CardGame"] = WeakSet()
_lock = RLock()  # so that no game is moved while another thread starts a pass over it


def make_room(card: Device, size: int) -> None:
    """If the card is too full, move games that are not being played to the machine's memory."""
    if card.free_memory() >= size:
        return
    gc.collect()  # a solution that was dropped may still be there
    with _lock:
        if card.free_memory() + sum(game.plan.size for game in _holders) >= size:
            for game in list(_holders):
                if card.free_memory() < size:
                    game.leave_card_if_idle()


class CardGame(TwoPlayerGame):
    """The card is not opened until the game is played."""

    def __init__(self, terms: Terms, open_card: Callable[[], Device]) -> None:
        super().__init__(terms)
        self._open_card, self._ahead = open_card, 0
        self._on_card: Passes | None = None
        self._moved: Storage | None = None
        self._user, self._used_at = 0, -inf

    @cached_property
    def plan(self) -> Plan:
        return Plan(self)

    @cached_property
    def storage(self) -> Storage:
        """A copy of the average strategy, which is all that reading needs."""
        with _lock:
            if self._moved:
                return self._moved
            with self._using() as passes:
                averages = self._copy(passes.averages, self.layout.averages_size)
        return Storage(np.empty(0, np.uint16), averages)

    def whole_storage(self) -> Storage:
        """A copy with the regrets, from which the processor could go on."""
        with self._using() as passes:
            regrets = self._copy(passes.regrets, self.layout.regrets_size)
            return Storage(regrets, self._copy(passes.averages, self.layout.averages_size))

    def train(self, player: int, rates: Rates, threads: Threads) -> None:
        vars(self).pop("storage", None)
        with self._using() as passes:
            passes.run(player, TRAIN, rates)
            self._ahead += 1
            if self._ahead >= _PASSES_AHEAD or self._ahead * self.layout.regrets_size > _WORK_AHEAD:
                self._card.wait()
                self._ahead = 0

    def evaluate(self, player: int, mode: int, threads: Threads) -> NDArray[np.float32]:
        if self._moved:
            return super().evaluate(player, mode, threads)
        with self._using() as passes:
            passes.run(player, mode, STILL)
            return passes.values(player)[None]

    def leave_card_if_idle(self) -> None:
        """It comes back if it is trained again."""
        if self._user == get_ident() or monotonic() > self._used_at + _IDLE:
            vars(self).pop("storage", None)
            check_free_memory(2 * (self.layout.regrets_size + self.layout.averages_size))
            self._moved, self._on_card = self.whole_storage(), None
            _holders.discard(self)

    @cached_property
    def _card(self) -> Device:
        return self._open_card()

    @contextmanager
    def _using(self) -> Iterator[Passes]:
        with _lock:
            if self._on_card is None:
                self._on_card, self._moved = self._loaded(), None
                _holders.add(self)
            yield self._on_card
            self._user, self._used_at = get_ident(), monotonic()

    def _loaded(self) -> Passes:
        make_room(self._card, self.plan.size)
        passes, (places, locked) = Passes(self, self.plan, self._card), self._locked
        if self._moved:
            self._card.write(passes.regrets, self._moved.regrets)
            self._card.write(passes.averages, self._moved.averages)
        elif len(places):  # the kernel leaves a locked hand's regrets as they are
            first = int(places.min())
            regrets = np.zeros(places.max() + 1 - first, np.uint16)
            regrets.put(places - first, locked)
            self._card.write(passes.regrets + 2 * first, regrets)
        return passes

    def _copy(self, address: int, count: int) -> NDArray[np.uint16]:
        array = aligned_zeros(count, np.uint16)
        self._card.read(address, array)
        return array
