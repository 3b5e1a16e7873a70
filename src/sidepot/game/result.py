"""Pots, and the lasting result of a hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from sidepot.cards import Card, Ranking, rank_hand
from sidepot.game.events import Awarded, BetReturned
from sidepot.game.layout import BOARD
from sidepot.rules.pots import gather_pots, run_share, runs_of, share
from sidepot.rules.seats import stack_of
from sidepot.rules.state import MAX_SEATS, State


@dataclass(frozen=True, slots=True)
class Pot:
    """A pot. Until the hand is over it has no winners, rake or awards."""

    amount: int
    """Before the rake, and without uncalled bets."""
    eligible: tuple[int, ...]
    winners: tuple[int, ...] = ()
    rake: int = 0
    awards: tuple[Awarded, ...] = ()
    """Each winner's share on each board, with its odd chips."""


@dataclass(frozen=True, slots=True)
class ShownHand:
    seat: int
    cards: tuple[Card, ...]
    rankings: tuple[Ranking, ...]
    """One for each board."""

    @property
    def ranking(self) -> Ranking:
        """The hand on the first board, which is usually the only one."""
        return self.rankings[0]

    @property
    def best_five(self) -> tuple[Card, ...]:
        return self.ranking.best_five


@dataclass(frozen=True, slots=True)
class Result:
    """Where every chip went. It holds no card that was not turned up."""

    pots: tuple[Pot, ...]
    """The main pot first."""
    shown: tuple[ShownHand, ...]
    boards: tuple[tuple[Card | None, ...], ...]
    returned: BetReturned | None
    paid: tuple[int, ...]
    """By seat: all that was put in, dead money included, less an uncalled bet."""
    wagers: tuple[int, ...]
    """By seat: the part of `paid` that others had to match, which is all but dead money."""
    payouts: tuple[int, ...]
    """By seat: what was collected from the pots, after the rake."""
    stacks: tuple[int, ...]
    folded: tuple[int, ...]
    mucked: tuple[int, ...]

    @property
    def is_void(self) -> bool:
        """Whether the hand was called off (R33). Then it has no pots."""
        return not self.pots

    @property
    def rake(self) -> int:
        return sum(pot.rake for pot in self.pots)

    @property
    def net(self) -> tuple[int, ...]:
        """By seat: chips won or lost."""
        return tuple(won - paid for won, paid in zip(self.payouts, self.paid, strict=True))


def listed(seats: int) -> tuple[int, ...]:
    return tuple([seat for seat in range(seats.bit_length()) if seats >> seat & 1])


def stacks_of(state: State) -> tuple[int, ...]:
    return tuple([stack_of(state, seat) for seat in range(state.seats)])


def pots_in_play(state: State) -> tuple[Pot, ...]:
    """The pots of a hand that is not over, without the bets of this street."""
    if not state.betting_over:
        state = state.copy()
        gather_pots(state, state.floor)
    return tuple(
        Pot(state.amount[pot], listed(state.eligible[pot]))
        for pot in range(state.pots)
        if state.amount[pot]
    )


def build_result(
    state: State,
    starting_stacks: Sequence[int],
    hole: Sequence[tuple[Card | None, ...]],
    boards: Sequence[tuple[Card | None, ...]],
) -> Result:
    shown = []
    if all(len(board) == BOARD and None not in board for board in boards):
        for seat in listed(state.shown & ~state.mucked):
            # The board goes first, so that a hole card counts as playing only when it is needed.
            rankings = tuple(rank_hand(board + hole[seat]) for board in boards)
            shown.append(ShownHand(seat, cast(tuple[Card, ...], hole[seat]), rankings))
    stacks = stacks_of(state)
    return Result(
        pots=tuple(_paid_pot(state, pot) for pot in range(state.pots)),
        shown=tuple(shown),
        boards=tuple(boards),
        returned=BetReturned(state.uncalled_seat, state.uncalled) if state.uncalled else None,
        paid=tuple(
            start - stacks[seat] + state.won[seat] for seat, start in enumerate(starting_stacks)
        ),
        wagers=tuple(state.paid[: state.seats]),
        payouts=tuple(state.won[: state.seats]),
        stacks=stacks,
        folded=listed((1 << state.seats) - 1 & ~state.live),
        mucked=listed(state.mucked),
    )


def awards_of(state: State, pot: int) -> list[Awarded]:
    awards = []
    for run in range(runs_of(state, pot)):
        amount = run_share(state, pot, run)
        winners = listed(state.winners[run * MAX_SEATS + pot])
        shares = [share(amount, len(winners), place) for place in range(len(winners))]
        for seat, won in zip(winners, shares, strict=True):
            awards.append(Awarded(seat, won, pot, run, odd_chips=won - shares[-1]))
    return awards


def _paid_pot(state: State, pot: int) -> Pot:
    awards = awards_of(state, pot)
    return Pot(
        amount=state.amount[pot],
        eligible=listed(state.eligible[pot]),
        winners=tuple(sorted({award.seat for award in awards})),
        rake=state.rake[pot],
        awards=tuple(awards),
    )
