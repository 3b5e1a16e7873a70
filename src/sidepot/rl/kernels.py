"""The compiled side of `VectorEnv`. Each table has a random stream of its own."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from sidepot.compiled.chance import roll, shuffle_top, stream_for
from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.rulebook import STATE
from sidepot.compiled.showdown import DECK_BITS, cards_dealt, rank_live_hands
from sidepot.game.layout import BOARD, HOLE_CARDS
from sidepot.rl.menu import BARRED, FOLD, offer
from sidepot.rl.observation import (
    CALLED,
    CHECKED,
    FOLDED,
    RAISED,
    RING,
    TRAIL_SIZE,
    encode,
    remember,
)
from sidepot.rules.betting import check_or_call, fold, raise_to
from sidepot.rules.opening import open_hand
from sidepot.rules.pots import pay_pots
from sidepot.rules.seats import stack_of
from sidepot.rules.state import BETTING, DEALING, MAX_SEATS, SHOWDOWN, State
from sidepot.rules.streets import open_street


def _prefetch(_: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        word, pointer = ir.IntType(32), cgutils.voidptr_t
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.gep(builder.bitcast(data, pointer), [values[1]])
        builder.call(
            hint, [address, word(0), word(3), word(1)]
        )  # for reading, high locality, data cache
        return context.get_dummy_value()

    return types.void(array, types.int64), generate


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
"""Fetch the cache line at a byte offset of an array, since thousands of tables do not fit in the
nearer caches. An offset past the end does no harm."""

Array = NDArray[Any]

TABLE: Final = np.dtype(
    [
        ("stream", np.uint64),
        ("button", np.int64),
        ("deck", np.uint8, (len(DECK_BITS),)),
        ("stacks", np.int64, (MAX_SEATS,)),  # as the hand began, from the button's left
        ("trail", np.int64, (TRAIL_SIZE,)),
    ],
    align=True,
)
"""What a dealer keeps beside the rulebook's state."""

_LINE: Final = 64
_LEAD: Final = 2  # how many tables ahead to prefetch
_FIELDS: Final[Any] = STATE.fields
_BETTING_BYTES: Final = _FIELDS["rank"][1] + _LINE
_WON: Final = _FIELDS["won"][1]

for _shared in (offer, remember, encode):
    jitable(_shared)


@kernel
def seed_tables(tables: Array, seats: int, seed: int) -> None:
    for number in range(len(tables)):
        table = tables[number]
        table.stream, drawn = roll(stream_for(seed, number))
        table.button = drawn * seats >> 32
        for card in range(len(table.deck)):
            table.deck[card] = card


@kernel
def first_illegal(states: Array, sizes: Array, actions: Array, amounts: Array) -> int:
    """The first table whose action is not on offer, or -1."""
    for number in range(len(actions)):
        if len(amounts) and amounts[number]:
            state = states[number]
            if not 0 < state.min_raise_to <= amounts[number] <= state.max_raise_to:
                return number
        elif not 0 <= actions[number] < sizes.shape[1] or sizes[number, actions[number]] == BARRED:
            return number
    return -1


@kernel
def pick_at_random(sizes: Array, actions: Array, seed: int, turn: int) -> None:
    stream = stream_for(seed, -1 - turn)  # tables take the streams from 0 up
    for number in range(len(actions)):
        allowed = 0
        for action in range(sizes.shape[1]):
            allowed += sizes[number, action] != BARRED
        stream, drawn = roll(stream)
        to_pass, choice = drawn * allowed >> 32, 0
        for action in range(sizes.shape[1]):
            to_pass -= sizes[number, action] != BARRED
            choice += to_pass >= 0
        actions[number] = choice


@kernel
def advance(start: int, stop: int, game: Any, kept: Any, moves: Any, out: Any) -> None:
    """Move each table from `start` to `stop` on to its next decision. With no actions, deal."""
    _advance(start, stop, game, kept, moves, out, DECK_BITS.copy())


@jitable
def _advance(
    start: int, stop: int, game: Any, kept: Any, moves: Any, out: Any, cards: Array
) -> None:
    """Kept out of the kernel, where taking an array's row would update a reference count."""
    opening, spread, fractions = game
    states, tables, sizes = kept
    actions, amounts = moves
    observations, masks, to_act, rewards, done = out
    for number in range(start, stop):
        state, table = states[number], tables[number]
        for offset in range(0, _BETTING_BYTES, _LINE):
            prefetch(states, (number + _LEAD) * states.itemsize + offset)
        prefetch(states, (number + _LEAD) * states.itemsize + _WON)
        for offset in range(0, tables.itemsize, _LINE):
            prefetch(tables, (number + _LEAD) * tables.itemsize + offset)
        _clear(rewards[number])
        is_over = False
        if len(actions):
            action, amount = actions[number], amounts[number] if len(amounts) else 0
            _move(state, table, action, amount or sizes[number, action])
            is_over = state.phase != BETTING
            if is_over:
                _settle(state, table, cards, rewards[number])
        done[number] = is_over
        # Where the blinds leave nobody a decision, there is nothing to learn: deal again.
        is_due = is_over or not len(actions)
        while is_due:
            states[number] = opening[0]
            _deal(state, table, opening[0], spread)
            is_due = state.phase != BETTING
        to_act[number] = _chair(state, table, state.to_act)
        _show(state, table, fractions, sizes[number], observations[number], masks[number])


@jitable
def _clear(row: Array) -> None:
    for place in range(len(row)):
        row[place] = 0


@jitable
def _chair(state: State, table: Any, seat: int) -> int:
    chair: int = table.button + 1 + seat
    return chair if chair < state.seats else chair - state.seats


@jitable
def _move(state: State, table: Any, action: int, amount: int) -> None:
    seat, street = state.to_act, state.street
    if amount:
        remember(table.trail, seat, street, RAISED, state.floor + amount - state.paid[seat])
        raise_to(state, amount)
    elif action == FOLD:
        remember(table.trail, seat, street, FOLDED, 0)
        fold(state)
    else:
        remember(table.trail, seat, street, CALLED if state.call else CHECKED, state.call)
        check_or_call(state)
    while state.phase == DEALING:
        open_street(state)


@jitable
def _settle(state: State, table: Any, cards: Array, rewards: Array) -> None:
    if state.phase == SHOWDOWN:
        for place in range(cards_dealt(state)):
            cards[place] = DECK_BITS[table.deck[place]]
        rank_live_hands(state, cards)
    pay_pots(state)
    unit = 1 / state.big_blind
    for seat in range(state.seats):
        rewards[_chair(state, table, seat)] = (stack_of(state, seat) - table.stacks[seat]) * unit


@jitable
def _deal(state: State, table: Any, opening: State, spread: int) -> None:
    table.button = _chair(state, table, 0)
    stream = table.stream
    for seat in range(state.seats):
        stack = opening.chips[_chair(state, table, seat)]
        if spread:
            stream, high = roll(stream)
            stream, low = roll(stream)  # one roll is too few bits for the largest stacks
            stack += (high << 31 | low >> 1) % (spread + 1)
        state.chips[seat] = table.stacks[seat] = stack
    table.stream = shuffle_top(table.deck, cards_dealt(state), stream)
    for place in range(RING):
        table.trail[place] = 0
    open_hand(state, None)


@jitable
def _show(
    state: State, table: Any, fractions: Array, sizes: Array, observation: Array, mask: Array
) -> None:
    offer(state, fractions, sizes)
    for action in range(len(mask)):
        mask[action] = sizes[action] != BARRED
    _clear(observation)
    deck, first = table.deck, BOARD + HOLE_CARDS * state.to_act
    encode(observation, state, state.to_act, deck[first], deck[first + 1], deck, table.trail)
