"""Thousands of tables, stepped together."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sidepot.base.checks import whole
from sidepot.compiled.rulebook import STATE, as_records
from sidepot.game.fixed_stacks import DEFAULT_STRUCTURE
from sidepot.game.setup import new_state
from sidepot.rl.kernels import TABLE, advance, first_illegal, pick_at_random, seed_tables
from sidepot.rl.menu import DEFAULT_FRACTIONS, ActionError, action_names, refusal
from sidepot.rl.observation import OBSERVATION_SIZE
from sidepot.rl.terms import make_terms
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure
from sidepot.system.parallel import check_seed, check_threads

MAX_TABLES: Final = 2**20
_TABLES_A_THREAD: Final = 1024  # with fewer, waking a thread costs more than it saves
_NONE: Final = np.zeros(0, np.int64)


class TimeStep(NamedTuple):
    """A row for each table. The arrays are new at each step, and the caller's to keep."""

    observations: NDArray[np.float32]
    """What the seat to act sees."""
    masks: NDArray[np.bool_]
    """By action: whether it is allowed."""
    to_act: NDArray[np.int64]
    rewards: NDArray[np.float32]
    """By seat: the big blinds won or lost in the hand that has just ended, and otherwise 0."""
    done: NDArray[np.bool_]
    """Whether a hand has just ended. The observation is then the first of the next hand."""


class VectorEnv:
    """Tables that deal hand after hand, and each wait for one decision.

    Seats stay put, the button moves, and every hand starts from fresh stacks.

    Args:
        tables: How many.
        structure: `NoLimit`, `PotLimit` or `FixedLimit`, with the blinds and antes.
        seats: 2 to 10; six unless `stacks` lists them.
        stacks: One stack for all, or each seat's. By default, 100 big blinds.
        stack_range: Instead, each seat draws a stack between these two for each hand.
        fractions: The parts of the pot that a bet or raise can be, smallest first.
        rules: A `Rules`, or the name of a preset.
        seed: The same seed and actions give the same hands, on any number of threads.
        threads: By default, one a core.
    """

    def __init__(
        self,
        tables: int,
        structure: Structure = DEFAULT_STRUCTURE,
        *,
        seats: int | None = None,
        stacks: int | Iterable[int] | None = None,
        stack_range: tuple[int, int] | None = None,
        fractions: Iterable[float] = DEFAULT_FRACTIONS,
        rules: Rules | str = "tda",
        seed: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.tables: Final = whole(tables, "tables", 1, MAX_TABLES)
        self._terms = terms = make_terms(structure, seats, stacks, stack_range, fractions, rules)
        self.seats: Final = terms.seats
        self.action_names: Final = action_names(terms.fractions)
        """By number."""
        threads = max(1, min(check_threads(threads), self.tables // _TABLES_A_THREAD))
        self._shares = list(pairwise(self.tables * part // threads for part in range(threads + 1)))
        self._opening = as_records(new_state(terms.setup))
        self._fractions = np.array(terms.fractions, np.float64)
        self._states = np.zeros(self.tables, STATE)
        self._tables = np.zeros(self.tables, TABLE)
        self._sizes = np.zeros((self.tables, len(self.action_names)), np.int64)
        self._reseed(seed)

    def reset(self, seed: int | None = None) -> TimeStep:
        """Deal a new hand at every table. Without `seed`, the shuffles carry on."""
        if seed is not None:
            self._reseed(seed)
        return self._advance(_NONE, _NONE)

    def step(self, actions: ArrayLike, amounts: ArrayLike | None = None) -> TimeStep:
        """Make a move at every table. If one is not allowed, no table moves.

        Where `amounts` is not 0, the seat raises to exactly that, in chips, whatever its action.
        """
        self._check_dealt()
        chosen = self._column(actions, "actions")
        exact = _NONE if amounts is None else self._column(amounts, "amounts")
        if (table := first_illegal(self._states, self._sizes, chosen, exact)) >= 0:
            amount = int(exact[table]) if len(exact) else 0
            raise ActionError(f"table {table}: {self._fault(table, chosen, amount)}", table)
        return self._advance(chosen, exact)

    def random_actions(self) -> NDArray[np.int64]:
        """An even choice among each table's allowed actions. It leaves the shuffles alone."""
        self._check_dealt()
        actions = np.empty(self.tables, np.int64)
        pick_at_random(self._sizes, actions, self.seed, self._picks)
        self._picks += 1
        return actions

    @property
    def raise_sizes(self) -> NDArray[np.int64]:
        """By table and action: the chips that it raises to, or 0."""
        return np.maximum(self._sizes, 0)

    @property
    def min_raise_to(self) -> NDArray[np.int64]:
        """By table, in chips; 0 where no raise is open."""
        return self._states["min_raise_to"].copy()

    @property
    def max_raise_to(self) -> NDArray[np.int64]:
        return self._states["max_raise_to"].copy()

    @property
    def buttons(self) -> NDArray[np.int64]:
        """By table: the seat that has the button."""
        return self._tables["button"].copy()

    def _reseed(self, seed: int | None) -> None:
        self.seed = check_seed(seed)
        self._picks, self._is_dealt = 0, False
        seed_tables(self._tables, self.seats, self.seed)

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise ActionError("no hand has been dealt: call reset() first")

    def _column(self, given: ArrayLike, name: str) -> NDArray[np.int64]:
        wanted = f"{name} must be {self.tables} integers, one for each table"
        try:
            numbers = np.asarray(given)
        except ValueError:
            raise ActionError(f"{wanted}, not rows that differ in length") from None
        if numbers.shape != (self.tables,) or numbers.dtype.kind not in "iu":
            raise ActionError(f"{wanted}, not an array of {numbers.dtype}, shape {numbers.shape}")
        # Always a copy: kernels check no bounds, so what was checked must not change under them.
        return numbers.astype(np.int64)

    def _fault(self, table: int, actions: NDArray[np.int64], amount: int) -> str:
        if not amount:
            return refusal(int(actions[table]), self._sizes[table].tolist(), self._terms.fractions)
        least, most = self.min_raise_to[table], self.max_raise_to[table]
        allowed = f"use {least} to {most}" if least else "no raise is open"
        return f"a raise to {amount} is not allowed: {allowed}"

    def _advance(self, actions: NDArray[np.int64], amounts: NDArray[np.int64]) -> TimeStep:
        count = self.tables
        step = TimeStep(
            np.empty((count, OBSERVATION_SIZE), np.float32),
            np.empty(self._sizes.shape, np.bool_),
            np.empty(count, np.int64),
            np.empty((count, self.seats), np.float32),
            np.empty(count, np.bool_),
        )
        game = self._opening, self._terms.spread, self._fractions
        work = game, (self._states, self._tables, self._sizes), (actions, amounts), tuple(step)
        own, *others = self._shares
        if others:
            pool = _pool(os.getpid(), len(others))
            under_way = [pool.submit(advance, *share, *work) for share in others]
            try:
                advance(*own, *work)
            finally:
                wait(under_way)
            for each in under_way:
                each.result()
        else:
            advance(*own, *work)
        self._is_dealt = True
        return step


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """Threads do not survive a fork, so each process has its own."""
    return ThreadPoolExecutor(threads, "sidepot")
