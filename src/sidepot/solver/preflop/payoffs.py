"""What each ending pays. The rulebook pays the pots, for each way in which they can be won."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from sidepot.game.result import listed
from sidepot.rules.betting import end_betting
from sidepot.rules.rake import take_rake
from sidepot.rules.seats import several
from sidepot.rules.state import FIXED_LIMIT, State
from sidepot.rules.streets import open_street
from sidepot.solver.payouts import stacks_after
from sidepot.solver.preflop.cfr.arrays import NONE, Pots
from sidepot.solver.preflop.flat_tree import FlatTree
from sidepot.solver.preflop.matchups import Array
from sidepot.solver.preflop.prizes import Worth

Winners: TypeAlias = tuple[int, ...]
"""A seat for each contested pot, main pot first."""

_NO_KNOCKOUTS: Final[tuple[tuple[int, int], ...]] = ()


class FlopEndings(NamedTuple):
    """The endings after which so many players still bet, as `flop_values.shares` takes them."""

    rows: Array
    """By flop and player: the row of its last move."""
    other_rows: Array
    """The same for the other seats."""
    gap_rows: Array
    depths: Array
    rake: tuple[Array, Array]
    limit: Array
    raked: Array
    """The part of the pot that the rake leaves if nobody bets."""


class _Flop(NamedTuple):
    seats: tuple[int, ...]
    depths: list[float]
    rake_part: float
    rake_cap: float
    limit: float
    raked: float


class _Risk(NamedTuple):
    """Two players who may put their stacks in after the flop. Each pair of results is by winner."""

    settlement: int
    seats: tuple[int, int]
    checked: tuple[int, int]
    all_in: tuple[int, int]


class PreflopPayoffs:
    """Two players may tie. Among more, a tied pot goes to one of them by lot."""

    def __init__(self, tree: FlatTree, worth: Worth, bounties: Sequence[float]) -> None:
        self._worth, self._bounties = worth, bounties
        self._results: dict[tuple[tuple[int, ...], tuple[tuple[int, int], ...]], int] = {}
        self._groups: list[tuple[int, ...]] = []
        self._winners: list[Winners] = []
        self._outcomes, self._result_of = [0], list[int]()
        self._flops: dict[int, _Flop] = {}
        self._ties: dict[int, int] = {}
        self._risks: list[_Risk] = []
        for state in tree.settlements:
            self._settle(state)
        settlement = np.array(tree.settlement_of)
        gap_rows, self.gap_count, self.flops = self._gather_flops(tree, settlement)
        self.pots = self._pots(settlement, gap_rows)

    def _settle(self, ending: State) -> None:
        number, state = len(self._groups), ending.copy()
        if not state.betting_over:
            end_betting(state)
        if several(state.live):
            open_street(state)  # the rake may wait for a flop
        groups = tuple(filter(several, state.eligible[: state.pots]))
        self._groups.append(groups)
        first = len(self._winners)
        for winners, seats, ranks in _ways_to_win(groups):
            stacks = stacks_after(state, seats, [ranks])
            knockouts = _knockouts(stacks, groups, winners) if self._bounties else _NO_KNOCKOUTS
            self._winners.append(winners)
            self._result_of.append(self._result(stacks, knockouts))
        self._outcomes.append(len(self._winners))
        if several(state.active) and groups[-1] == state.active:
            self._flops[number] = _flop(state)
            if not self._worth.is_linear:
                self._add_risks(number, state, first)
        elif state.live.bit_count() == 2 and not self._worth.is_linear:
            self._ties[number] = self._result(stacks_after(state, listed(state.live), [(1, 1)]))

    def _result(
        self, stacks: tuple[int, ...], knockouts: tuple[tuple[int, int], ...] = _NO_KNOCKOUTS
    ) -> int:
        return self._results.setdefault((stacks, knockouts), len(self._results))

    def _add_risks(self, settlement: int, state: State, first: int) -> None:
        groups, seats = self._groups[settlement], listed(state.active)
        scoops = {seat: self._winners.index((seat,) * len(groups), first) for seat in seats}
        checked = {seat: stacks_after(state, [seat], [(1,)]) for seat in seats}
        for pair in combinations(seats, 2):
            stake, all_in = min(_behind(state, seat) for seat in pair), []
            if state.limit == FIXED_LIMIT:  # a bet on each street
                stake = min(stake, state.small_bet + 2 * state.big_bet)
            for winner, loser in pair, pair[::-1]:
                stacks = list(checked[winner])
                stacks[winner] += stake
                stacks[loser] -= stake
                out = _knockouts(stacks, groups, (winner,) * len(groups)) if self._bounties else ()
                all_in.append(self._result(tuple(stacks), out))
            one, other = (self._result_of[scoops[seat]] for seat in pair)
            self._risks.append(_Risk(settlement, pair, (one, other), (all_in[0], all_in[1])))

    def _pots(self, settlement: Array, gap_rows: Array) -> Pots:
        gains, outcomes = self._gains(), np.array(self._outcomes)
        most = max(map(len, self._groups)) + 1
        eligible = np.array([(*each, *[0] * (most - len(each))) for each in self._groups])
        winners = np.array([(*each, *[NONE] * (most - len(each))) for each in self._winners])
        payoffs = gains[self._result_of]
        tie_bonus = np.zeros((len(eligible), gains.shape[1]), np.float32)
        if self._ties:
            first = outcomes[list(self._ties)]
            halves = (payoffs[first] + payoffs[first + 1]) / 2
            tie_bonus[list(self._ties)] = gains[list(self._ties.values())] - halves
        if self._risks:
            payoffs += self._risk_premiums(gains, eligible, winners, outcomes)
        folds_matter = not self._worth.is_chips
        ways = eligible, outcomes, winners, payoffs, tie_bonus
        return Pots(settlement, *ways, gap_rows, self._trios(settlement), folds_matter)

    def _trios(self, settlement: Array) -> Array:
        has_trio = [
            any(
                group.bit_count() == 3
                for group in (groups[:-1] if number in self._flops else groups)
            )
            for number, groups in enumerate(self._groups)
        ]
        by_ending = np.array(has_trio)[settlement]
        return np.where(by_ending, np.cumsum(by_ending) - 1, NONE)

    def _gains(self) -> Array:
        stacks = np.array([stacks for stacks, _ in self._results])
        collected = np.zeros(stacks.shape)
        if self._bounties:
            for row, (_, knockouts) in enumerate(self._results):
                for winner, loser in knockouts:
                    collected[row, winner] += self._bounties[loser]
        return self._worth.gains(stacks, collected)

    def _risk_premiums(
        self, gains: Array, eligible: Array, winners: Array, outcomes: Array
    ) -> Array:
        """By outcome and seat: what it is worth that stacks may go in after the flop.

        They go in as often as a bet of the whole stack must be called to make a bluff break even,
        for the player who has more to lose. In chips that gamble is worth nothing. The premium
        falls on whoever takes the pot, since a hand that gives up runs no risk.
        """
        settlement, seats, checked, all_in = map(np.array, zip(*self._risks, strict=True))
        without = gains[checked[:, ::-1], seats]
        pot = np.maximum(gains[checked, seats] - without, 0)
        loss = np.maximum(without - gains[all_in[:, ::-1], seats], 0)
        often = (pot / (pot + loss + 1e-300)).min(axis=1)
        gamble = often[:, None] * (gains[all_in] - gains[checked]).mean(axis=1)
        premiums = np.zeros((len(eligible), gains.shape[1]))
        np.add.at(premiums, settlement, gamble / np.bincount(settlement)[settlement, None])

        of_outcome = np.repeat(np.arange(len(eligible)), np.diff(outcomes))
        last, everyone = np.count_nonzero(eligible, axis=1)[of_outcome] - 1, range(gains.shape[1])
        is_betting = eligible[of_outcome, last, None] >> np.array(everyone) & 1
        takes_it = winners[np.arange(len(winners)), last, None] == np.array(everyone)
        parts = np.where(is_betting, takes_it * is_betting.sum(axis=1, keepdims=True), 1)
        return np.asarray(premiums[of_outcome] * parts)

    def _gather_flops(
        self, tree: FlatTree, settlement: Array
    ) -> tuple[Array, int, list[FlopEndings]]:
        """Each ending's first row of gaps, the number of rows, and the flops by their players."""
        players = np.zeros(len(self._groups), np.int64)
        players[list(self._flops)] = [len(flop.seats) for flop in self._flops.values()]
        counts = players[settlement]
        gap_rows, found = np.where(counts > 0, np.cumsum(counts) - counts, NONE), []
        for count in sorted(set(players.tolist()) - {0}):
            numbers, endings = np.flatnonzero(players == count), np.flatnonzero(counts == count)
            columns = zip(*(self._flops[number] for number in numbers.tolist()), strict=True)
            places = np.searchsorted(numbers, settlement[endings])
            seats, depths, part, cap, limit, raked = (np.array(each)[places] for each in columns)
            moves = tree.nodes.last_moves[np.array(tree.ending_nodes)[endings]]
            is_in = (seats[:, :, None] == np.arange(moves.shape[1])).any(axis=1)
            rows, others = (moves[each].reshape(len(moves), -1) for each in (is_in, ~is_in))
            gaps = gap_rows[endings, None] + np.arange(count)
            found.append(FlopEndings(rows, others, gaps, depths, (part, cap), limit, raked))
        return gap_rows, int(counts.sum()), found


@cache
def _ways_to_win(groups: tuple[int, ...]) -> list[tuple[Winners, Winners, range]]:
    """Each with its seats, and ranks for them that bring it about."""
    ways = [(winners, tuple(dict.fromkeys(winners))) for winners in _winners(groups, ())]
    return [(winners, seats, range(len(seats), 0, -1)) for winners, seats in ways]


def _winners(groups: tuple[int, ...], so_far: Winners) -> Iterator[Winners]:
    if len(so_far) == len(groups):
        yield so_far
        return
    group = groups[len(so_far)]
    for seat in so_far[-1:] if so_far and group >> so_far[-1] & 1 else listed(group):
        yield from _winners(groups, (*so_far, seat))


def _knockouts(
    stacks: Sequence[int], groups: tuple[int, ...], winners: Winners
) -> tuple[tuple[int, int], ...]:
    """Pairs of a winner and a loser. A player is knocked out by whoever wins its last chip."""
    takers = {
        seat: winner
        for group, winner in zip(groups, winners, strict=True)
        for seat in listed(group)
        if not stacks[seat] and seat != winner
    }
    return tuple((winner, loser) for loser, winner in takers.items())


def _behind(state: State, seat: int) -> int:
    return state.chips[seat] - state.paid[seat]


def _flop(state: State) -> _Flop:
    """With a player all-in, only the side pot is bet for, and it is taken to pay no more rake."""
    seats, pot = listed(state.active), state.pot
    depths = [_behind(state, seat) / pot for seat in seats]
    limit = state.small_bet / pot if state.limit == FIXED_LIMIT else 0
    if state.live != state.active or not state.rake_rate:
        return _Flop(seats, depths, 0, 0, limit, 1)
    raked = state.copy()
    take_rake(raked)
    left = max(pot - raked.rake[0], 1) / pot
    return _Flop(seats, depths, state.rake_rate / 10_000, state.rake_cap / pot, limit, left)
