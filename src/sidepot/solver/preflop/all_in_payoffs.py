"""What each seat takes from an all-in, in chips or in prizes, as the rulebook pays it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Final, TypeAlias

import numpy as np

from sidepot.odds.icm import values_in_play
from sidepot.rules.betting import end_betting
from sidepot.rules.places import finish_together
from sidepot.rules.pots import pay_pots
from sidepot.rules.seats import stack_of
from sidepot.rules.state import State
from sidepot.solver.preflop.equilibrium import Claim, Payoff
from sidepot.solver.preflop.matchups import Array
from sidepot.solver.preflop.tree import Ending

Order: TypeAlias = tuple[int, ...]
"""The live seats, best hand first. Empty for a tie between two."""
Worth: TypeAlias = Callable[[Array], Array]
"""From rows of final stacks to rows of payoffs."""

TIES: Final = 0
"""The number of the extra table that the claims need."""
_EVERY_ORDER_UP_TO: Final = 4
_PRIZE_UNITS: Final = 10**12


def all_in_payoffs(endings: Sequence[Ending], worth: Worth) -> Iterator[Payoff]:
    """Ties are counted between two players. Among more, a tied pot goes to one of them by lot."""
    lives = [[s for s in range(state.seats) if state.live >> s & 1] for state, *_ in endings]
    orders = [_orders(live) for live in lives]
    stacks = [
        _stacks_after(state, order)
        for (state, *_), each in zip(endings, orders, strict=True)
        for order in each
    ]
    rows = iter(worth(np.array(stacks, float)).tolist())
    for (state, _, lines), live, each in zip(endings, lives, orders, strict=True):
        paid = {order: next(rows) for order in each}
        claims = [claim for seat in range(state.seats) for claim in _claims(seat, live, paid)]
        yield Payoff(lines, claims)


def prize_worth(began: Sequence[int], elsewhere: Sequence[float], prizes: Sequence[float]) -> Worth:
    """By ICM, with the stacks `elsewhere` in the tournament staying as they are."""
    players, unit = len(began) + len(elsewhere), prizes[0] / _PRIZE_UNITS
    places = [*prizes, *[0.0] * players][:players]
    in_units = [round(prize / unit) for prize in places]

    def worth(stacks: Array) -> Array:
        stacks = np.hstack([stacks, np.tile(np.array(elsewhere), (len(stacks), 1))])
        found, left = np.zeros_like(stacks), np.count_nonzero(stacks, axis=1)
        for count in set(left.tolist()):
            playing = (stacks > 0) & (left == count)[:, None]
            columns = list(stacks[playing].reshape(-1, count).T.copy())
            values = np.broadcast_arrays(*values_in_play(columns, places[:count]), columns[0])
            found[playing] = np.array(values[:-1]).T.ravel()
        for row in np.flatnonzero(left < players):
            out = {seat: stack for seat, stack in enumerate(began) if not stacks[row, seat]}
            for seat, (_, prize) in finish_together(out, int(left[row]), in_units).items():
                found[row, seat] = prize * unit
        return found[:, : len(began)]

    return worth


def _orders(live: list[int]) -> list[Order]:
    if len(live) <= _EVERY_ORDER_UP_TO:
        return [*permutations(live), *[()] * (len(live) == 2)]
    # One order for each seat and each set that it beats. Only tiny stacks make such a crowd.
    orders = [
        (*(other for other in live if other != seat and other not in beaten), seat, *beaten)
        for seat in live
        for size in range(len(live))
        for beaten in combinations([other for other in live if other != seat], size)
    ]
    return list(dict.fromkeys(orders))


def _stacks_after(ending: State, order: Order) -> list[int]:
    if not ending.betting_over:
        end_betting(ending)
    state = ending.copy()
    state.runs = 1
    for place, seat in enumerate(reversed(order)):
        state.rank[seat] = place
    pay_pots(state)
    return [stack_of(state, seat) for seat in range(state.seats)]


def _claims(seat: int, live: list[int], paid: dict[Order, list[float]]) -> Iterator[Claim]:
    everyone = sum(1 << each for each in live)
    payoffs = {order: row[seat] for order, row in paid.items() if order}
    if seat in live:
        by_beaten = _means(
            payoffs, lambda order: sum(1 << s for s in order[order.index(seat) + 1 :])
        )
        # Inclusion and exclusion turn "beats exactly these" into "beats at least these".
        for rival in live:
            for beaten in by_beaten:
                if beaten >> rival & 1:
                    by_beaten[beaten] -= by_beaten[beaten ^ 1 << rival]
        claims = [Claim(seat, amount, beaten) for beaten, amount in by_beaten.items()]
    else:
        by_winner = _means(payoffs, lambda order: order[0])
        usual = sum(by_winner.values()) / len(live)
        claims = [Claim(seat, usual)] + [
            Claim(seat, amount - usual, everyone ^ 1 << winner, holder=winner)
            for winner, amount in by_winner.items()
        ]
    if () in paid:
        holder = seat if seat in live else live[0]
        beyond_half = paid[()][seat] - sum(payoffs.values()) / 2
        claims.append(Claim(seat, beyond_half, everyone ^ 1 << holder, TIES, holder))
    return (claim for claim in claims if abs(claim.amount) > 1e-9 or not claim.rivals)


def _means(payoffs: dict[Order, float], key: Callable[[Order], int]) -> dict[int, float]:
    groups = defaultdict(list)
    for order, payoff in payoffs.items():
        groups[key(order)].append(payoff)
    return {name: sum(group) / len(group) for name, group in groups.items()}
