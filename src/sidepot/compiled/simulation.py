"""Millions of hands between players who act at random."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.base.checks import quoted, whole
from sidepot.compiled.chance import CERTAIN, roll, shuffle_top, stream_for
from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.rulebook import as_records
from sidepot.compiled.showdown import DECK_BITS, cards_dealt, rank_live_hands
from sidepot.errors import SetupError
from sidepot.game.setup import make_setup, new_state
from sidepot.language.phrase import Phrase
from sidepot.rules.betting import check_or_call, fold, raise_to
from sidepot.rules.house import Rules
from sidepot.rules.opening import open_hand
from sidepot.rules.pots import pay_pots
from sidepot.rules.seats import first_from, stack_of
from sidepot.rules.state import BETTING, CONSENT, DEALING, SHOWDOWN, State
from sidepot.rules.streets import consent, open_street
from sidepot.rules.structures import Structure
from sidepot.system.parallel import MAX_HANDS, check_seed, check_threads, in_order

BATCH: Final = 2**14
"""Hands that share one random stream. Changing it changes what every seed gives."""
MAX_ACTIONS: Final = 100_000
"""In one hand. Deep stacks that nearly always raise could take hours, deaf to Ctrl-C."""
_ENDLESS: Final = Phrase(
    "a hand went on for more than {most} actions: lower the raise rate or the stacks"
)


@dataclass(frozen=True, slots=True)
class Simulation:
    """The totals of a simulation. All but `seconds` and `threads` follow from the seed."""

    hands: int
    actions: int
    showdowns: int
    net: tuple[int, ...]
    """By seat: chips won or lost over all the hands."""
    rake: int
    seed: int
    threads: int
    seconds: float
    """Spent playing, without compiling."""


def simulate(
    structure: Structure,
    stacks: Iterable[int],
    *,
    hands: int,
    rules: Rules | str = "tda",
    fold_rate: float = 0.15,
    raise_rate: float = 0.15,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Deal and play `hands` hands, each from the same stacks and with the same button.

    A player folds with the chance `fold_rate` (checking if that is free), raises the minimum with
    the chance `raise_rate` (calling if no raise is open), and otherwise checks or calls.
    `progress` is told the number of hands done so far.
    """
    setup = make_setup(structure, stacks, rules)
    hands = whole(hands, "hands", 1, MAX_HANDS)
    seed, threads = check_seed(seed), check_threads(threads)
    fold_below, raise_from = _thresholds(fold_rate, raise_rate)
    opening = new_state(setup)
    states = as_records(opening, 2)

    def play(batch: int, size: int | None = None) -> list[int]:
        size = min(BATCH, hands - batch * BATCH) if size is None else size
        sums = _play_batch(states.copy(), size, seed, batch, fold_below, raise_from)
        if sums[0] < 0:
            raise SetupError(_ENDLESS(most=MAX_ACTIONS))
        return [size, *sums.tolist()]

    totals = play(0, 0)  # compiles, before the clock starts
    start = perf_counter()
    for sums in in_order(play, range(-(-hands // BATCH)), threads):
        totals = [total + more for total, more in zip(totals, sums, strict=True)]
        if progress is not None:
            progress(totals[0])
    seconds = perf_counter() - start
    played, actions, showdowns, rake, *net = totals
    return Simulation(played, actions, showdowns, tuple(net), rake, seed, threads, seconds)


def _thresholds(fold_rate: float, raise_rate: float) -> tuple[int, int]:
    rates = fold_rate, raise_rate
    if not all(isinstance(rate, int | float) and rate >= 0 for rate in rates) or sum(rates) > 1:
        chances = Phrase(
            "the fold rate and the raise rate are chances from 0 to 1 that add up to at most 1, "
            "not {fold} and {raising}"
        )
        raise SetupError(chances(fold=quoted(fold_rate), raising=quoted(raise_rate)))
    return round(fold_rate * CERTAIN), CERTAIN - round(raise_rate * CERTAIN)


@kernel
def _play_batch(
    states: NDArray[Any], hands: int, seed: int, batch: int, fold_below: int, raise_from: int
) -> NDArray[np.int64]:
    """Play in `states[1]` from `states[0]`. Sums the actions, showdowns, rake and nets.

    The actions are -1 if a hand was too long.
    """
    opening, state = states[0], states[1]
    sums = np.zeros(3 + opening.seats, np.int64)
    deck = DECK_BITS.copy()
    stream = stream_for(seed, batch)
    for _ in range(hands):
        states[1] = opening
        stream = shuffle_top(deck, cards_dealt(state), stream)
        stream, actions = _bet(state, stream, fold_below, raise_from)
        if actions > MAX_ACTIONS:
            sums[0] = -1
            break
        sums[0] += actions
        if state.phase == SHOWDOWN:
            rank_live_hands(state, deck)
            sums[1] += 1
        pay_pots(state)
        for pot in range(state.pots):
            sums[2] += state.rake[pot]
        for seat in range(state.seats):
            sums[3 + seat] += stack_of(state, seat) - opening.chips[seat]
    return sums


@jitable
def _bet(
    state: State, stream: np.uint64, fold_below: int, raise_from: int
) -> tuple[np.uint64, int]:
    """Play from the blinds to the showdown or the last fold. Also returns how many acted."""
    open_hand(state, None)
    actions = 0
    while True:
        while state.phase == BETTING:
            stream, number = roll(stream)
            actions += 1
            if (number < fold_below) & (state.call > 0):
                fold(state)
            elif (number >= raise_from) & (state.min_raise_to > 0):
                if actions > MAX_ACTIONS:
                    return stream, actions
                raise_to(state, state.min_raise_to)
            else:
                check_or_call(state)
        if state.phase == DEALING:
            open_street(state)
        elif state.phase == CONSENT:
            consent(state, first_from(state.waiting, 0), state.runs)
        else:
            return stream, actions
