"""What the end of a hand pays for an order of the hands, as the rulebook has it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Final, TypeAlias

import numpy as np

from sidepot.game.result import listed, stacks_of
from sidepot.odds.icm import exact_values
from sidepot.rules.betting import end_betting
from sidepot.rules.places import finish_together
from sidepot.rules.pots import pay_pots
from sidepot.rules.state import MAX_SEATS, State
from sidepot.rules.streets import lay_boards
from sidepot.solver.field import Field
from sidepot.solver.nodes import Ending, Ranks

StackValues: TypeAlias = Callable[[tuple[int, ...]], Sequence[float]]
"""From the seats' final stacks to their payoffs."""

_PRIZE_UNITS: Final = 10**12
_MOST_EXACT_PLAYERS: Final = 12


def stacks_after(
    ending: State, seats: Sequence[int], ranks: Ranks, shifts: Sequence[int] = ()
) -> tuple[int, ...]:
    """Every seat's stack once the pots are paid, if `seats` have these ranks on each board.

    `shifts` are those of `side_pots.pot_shifts`.
    """
    state = ending.copy()
    if not state.betting_over:
        end_betting(state)
    for pot, shift in enumerate(shifts):
        state.amount[pot] += shift
    lay_boards(state, len(ranks))
    for board, on_board in enumerate(ranks):
        for player, seat in enumerate(seats):
            state.rank[board * MAX_SEATS + seat] = on_board[player]
    pay_pots(state)
    return stacks_of(state)


def last_prizes(
    began: Mapping[int, int], survivors: int, prizes: Sequence[float]
) -> dict[int, float]:
    """The prize of each seat that goes out in one hand, from the chips that it began with."""
    unit = prizes[0] / _PRIZE_UNITS
    places = finish_together(began, survivors, [round(prize / unit) for prize in prizes])
    return {seat: prize * unit for seat, (_, prize) in places.items()}


def worth_by_icm(
    began: Sequence[int], elsewhere: Sequence[float], prizes: Sequence[float]
) -> StackValues:
    """The stacks `elsewhere` in the tournament stay as they are."""
    is_exact = len(began) + len(elsewhere) <= _MOST_EXACT_PLAYERS

    def worth(stacks: tuple[int, ...]) -> list[float]:
        everyone = [*stacks, *elsewhere]
        if is_exact:
            values = list(exact_values(everyone, prizes))
        else:
            field = _field(tuple(began), tuple(elsewhere), tuple(prizes))
            values = field.values(np.array([stacks], float))[0].tolist()
        out = {seat: began[seat] for seat, stack in enumerate(stacks) if not stack}
        if len(out) > 1 or (out and not is_exact):
            for seat, prize in last_prizes(out, sum(map(bool, everyone)), prizes).items():
                values[seat] = prize
        return values

    return worth


@lru_cache(maxsize=4)
def _field(table: tuple[int, ...], others: tuple[float, ...], prizes: tuple[float, ...]) -> Field:
    players = len(table) + len(others)
    return Field(table, others, [*prizes, *[0.0] * players][:players])


class Payouts:
    """The endings of a tree that starts at `root`. By default a payoff is the change in a stack."""

    def __init__(
        self, root: State, worth: StackValues | None = None, shifts: Sequence[int] = ()
    ) -> None:
        self.seats = listed(root.live)
        self.endings: dict[tuple[int, ...], Ending] = {}
        self._began, self._worth, self._shifts = stacks_of(root), worth, shifts
        self.payoffs = cache(self._payoffs)

    def ending(self, state: State, _history: object = None) -> Ending:
        """Lines that end with the same wagers share one."""
        key = state.live, *state.paid
        if key not in self.endings:
            live = sum((state.live >> seat & 1) << player for player, seat in enumerate(self.seats))
            self.endings[key] = Ending(state, live, partial(self._pay, state))
        return self.endings[key]

    def _pay(self, state: State, ranks: Ranks) -> tuple[float, ...]:
        return self.payoffs(stacks_after(state, self.seats, ranks, self._shifts))

    def _payoffs(self, stacks: tuple[int, ...]) -> tuple[float, ...]:
        if self._worth is None:
            return tuple([stacks[seat] - self._began[seat] for seat in self.seats])
        values = self._worth(stacks)
        return tuple([values[seat] for seat in self.seats])
