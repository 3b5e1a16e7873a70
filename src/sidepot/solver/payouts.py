"""What the end of a hand pays for an order of the hands, as the rulebook has it."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeAlias

from sidepot.game.result import listed, stacks_of
from sidepot.rules.betting import end_betting
from sidepot.rules.pots import pay_pots
from sidepot.rules.state import MAX_SEATS, State
from sidepot.rules.streets import lay_boards
from sidepot.solver.nodes import Ending, Ranks

Worth: TypeAlias = Callable[[tuple[int, ...]], Sequence[float]]
"""From the seats' final stacks to their payoffs."""


def stacks_after(ending: State, seats: Sequence[int], ranks: Ranks) -> tuple[int, ...]:
    """Every seat's stack once the pots are paid, if `seats` have these ranks on each board."""
    state = ending.copy()
    if not state.betting_over:
        end_betting(state)
    lay_boards(state, len(ranks))
    for board, on_board in enumerate(ranks):
        for seat, rank in zip(seats, on_board, strict=True):
            state.rank[board * MAX_SEATS + seat] = rank
    pay_pots(state)
    return stacks_of(state)


class Payouts:
    """The endings of a tree that starts at `root`. By default a payoff is the change in a stack."""

    def __init__(self, root: State, worth: Worth | None = None) -> None:
        self.seats = listed(root.live)
        self.endings: dict[tuple[int, ...], Ending] = {}
        self._began, self._worth = stacks_of(root), worth
        self.payoffs = cache(self._payoffs)

    def ending(self, state: State, _history: object = None) -> Ending:
        """Lines that end with the same wagers share one."""
        key = state.live, *(state.paid[seat] for seat in self.seats)
        if key not in self.endings:
            live = sum((state.live >> seat & 1) << player for player, seat in enumerate(self.seats))
            self.endings[key] = Ending(state, live, partial(self._pay, state))
        return self.endings[key]

    def _pay(self, state: State, ranks: Ranks) -> tuple[float, ...]:
        return self.payoffs(stacks_after(state, self.seats, ranks))

    def _payoffs(self, stacks: tuple[int, ...]) -> tuple[float, ...]:
        if self._worth is None:
            return tuple([stacks[seat] - self._began[seat] for seat in self.seats])
        values = self._worth(stacks)
        return tuple([values[seat] for seat in self.seats])
