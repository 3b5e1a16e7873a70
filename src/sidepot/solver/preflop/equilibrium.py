"""Discounted CFR (arXiv 1809.04040) over a pre-flop tree, with a vector of 169 cells for a range.

A player's own cards are taken out of every other range.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy import float32

import sidepot.compiled.bits  # noqa: F401  the kernels call int.bit_length()
from sidepot.compiled.jit import jitable, kernel
from sidepot.solver.preflop.matchups import CELLS, MIDDLING, SHARES, Array, matchups, meetings
from sidepot.solver.preflop.tree import Tree

_NONE: Final = -1
_NEVER: Final = float32(1e-7)
_FORGIVEN: Final = float32(0.85)
"""What is kept of a negative regret. The paper's half converges more slowly here."""
_TINY: Final = float32(1e-30)


class Claim(NamedTuple):
    """One term of a seat's payoff: `amount` times the chance that it beats all of `rivals`."""

    seat: int
    amount: float
    rivals: int = 0
    table: int = _NONE
    """If given, this extra table is read for the one rival, in place of that chance."""
    holder: int = _NONE
    """If given, it is this seat's cards that meet the rivals'."""


class Payoff(NamedTuple):
    """Claims that are paid where the seats' lines meet."""

    lines: Sequence[int]
    claims: Sequence[Claim]


class _Game(NamedTuple):
    decisions: Array
    """The seat, its first move's line, and the number of moves."""
    decision_lines: Array
    payoff_lines: Array
    claims: Array
    """The payoff, seat, table, rivals and holder."""
    amounts: Array
    slips: Array
    """By line: the chance that any hand takes its last move by mistake."""
    tables: Array
    """By the opponent's cell: the meetings, and those times the equity and each extra table."""
    tables_used: Array
    """By line."""
    together: Array
    looseness: Array


class _Pass(NamedTuple):
    """By line and cell."""

    reach: Array
    seen: Array
    """The line's range as an opponent meets it: its chance, then each table's mean over it."""
    is_played: Array
    worth: Array
    """Counterfactual: times the chance that the others play to here."""


class Equilibrium:
    """Arrays are by line and cell, and speak of the last move of the line."""

    def __init__(
        self,
        tree: Tree,
        payoffs: Iterable[Payoff],
        extra_tables: Sequence[Array] = (),
        slips: Array | None = None,
    ) -> None:
        self.iterations = 0
        self._game = _flatten(tree, list(payoffs), extra_tables, slips)
        self._seats = range(self._game.payoff_lines.shape[1])
        shape = tree.lines, CELLS
        self._regrets, self._played, self._worth, self._met, self._shares = np.zeros(
            (5, *shape), float32
        )
        seen = np.zeros((tree.lines, 2 + len(extra_tables), CELLS), float32)
        self._pass = _Pass(
            np.ones(shape, float32), seen, np.ones(tree.lines, np.bool_), np.zeros(shape, float32)
        )

    def iterate(self, iterations: int) -> None:
        """The seats take turns to learn, which converges faster than learning all at once."""
        game, now, sums = self._game, self._pass, (self._played, self._worth, self._met)
        self._play(self._regrets)
        for step in range(self.iterations + 1, self.iterations + iterations + 1):
            for seat in self._seats:
                _collect(game, seat, now)
                _learn(game, seat, self._shares, now, self._regrets, *sums, step)
                _spread(game, seat, self._regrets, self._shares, now)
            self.iterations = step

    def average(self) -> tuple[Array, Array]:
        """The average strategy's chance of each move, and of each line."""
        self._play(self._played)
        return self._shares.copy(), self._pass.reach.copy()

    def mean_values(self) -> Array:
        """Each move's value, over the iterations. It is known even where the average never goes."""
        return np.asarray(self._worth / np.maximum(self._met, _TINY))

    def best_response(self) -> tuple[Array, Array, Array]:
        """Against the average: each move's value, and each seat's value and most to gain."""
        self._play(self._played)
        for seat in self._seats:
            _collect(self._game, seat, self._pass)
        seats = len(self._seats)
        best, values = self._pass.worth.copy(), self.mean_values()
        _respond(self._game, self._shares, self._pass, best, values)
        worth = self._pass.worth[:seats].astype(float)
        return values, worth @ SHARES, np.maximum(best[:seats] - worth, 0) @ SHARES

    def _play(self, weights: Array) -> None:
        for seat in self._seats:
            _spread(self._game, seat, weights, self._shares, self._pass)


def _flatten(
    tree: Tree, payoffs: list[Payoff], extra_tables: Sequence[Array], slips: Array | None
) -> _Game:
    seats = len(payoffs[0].lines)
    decisions = [(each.state.to_act, each.first, len(each.moves)) for each in tree.decisions]
    claims = np.array(
        [
            (number, claim.seat, claim.table, claim.rivals, claim.holder)
            for number, payoff in enumerate(payoffs)
            for claim in payoff.claims
        ]
    )
    payoff_lines = np.array([payoff.lines for payoff in payoffs])
    used = np.ones(tree.lines, np.int64)
    are_rivals = claims[:, 3, None] >> np.arange(seats) & 1 > 0
    needed = np.broadcast_to(3 + claims[:, 2, None], are_rivals.shape)
    np.maximum.at(used, payoff_lines[claims[:, 0]][are_rivals], needed[are_rivals])
    tables = np.stack([np.ones((CELLS, CELLS)), matchups().equity, *extra_tables]) * meetings()
    return _Game(
        np.array(decisions, np.int64).reshape(-1, 3),
        np.array([each.lines for each in tree.decisions], np.int64).reshape(-1, seats),
        payoff_lines,
        claims,
        np.array([claim.amount for payoff in payoffs for claim in payoff.claims], float32),
        np.zeros(tree.lines, float32) if slips is None else slips.astype(float32),
        np.ascontiguousarray(tables.transpose(2, 0, 1).reshape(CELLS, -1), float32),
        used,
        matchups().together,
        matchups().looseness,
    )


@kernel
def _spread(game: _Game, seat: int, weights: Array, shares: Array, now: _Pass) -> None:
    """The seat plays each move in proportion to its positive weight."""
    total = np.empty(CELLS, float32)
    _see(game, now, seat)
    now.worth[seat] = 0
    for number, (actor, first, count) in enumerate(game.decisions):
        if actor != seat:
            continue
        before = now.reach[game.decision_lines[number, seat]]
        total[:] = 0
        for line in range(first, first + count):
            for cell in range(CELLS):
                shares[line, cell] = max(weights[line, cell], _TINY)
                total[cell] += shares[line, cell]
        for line in range(first, first + count):
            for cell in range(CELLS):
                share = shares[line, cell] / total[cell]
                shares[line, cell] = share = share if share > _NEVER else float32(0)
                reach = before[cell] * (share + game.slips[line])
                now.reach[line, cell] = reach if reach > _NEVER else float32(0)
            _see(game, now, line)
            now.worth[line] = 0


@jitable
def _see(game: _Game, now: _Pass, line: int) -> None:
    """Most lines hold few cells, so the tables' rows are added one by one."""
    used = game.tables_used[line]
    seen = now.seen[line]
    now.is_played[line] = False
    for cell in range(CELLS):
        reach = now.reach[line, cell]
        if reach:
            if not now.is_played[line]:
                now.is_played[line] = True
                seen[:] = 0
            for table in range(used):
                row, sums = game.tables[cell, table * CELLS :], seen[table]
                for hero in range(CELLS):
                    sums[hero] += reach * row[hero]
    if now.is_played[line]:
        for table in range(1, used):
            for hero in range(CELLS):
                seen[table, hero] /= seen[0, hero] + _TINY


@jitable
def _others_reach(game: _Game, now: _Pass, lines: Array, seat: int, chance: Array) -> bool:
    """Put in `chance` how often the other seats play their lines. False if they never do."""
    for other in range(len(lines)):
        if other != seat and not now.is_played[lines[other]]:
            return False
    chance[:] = _fit_together(now, lines, seat)
    for other in range(len(lines)):
        if other != seat and lines[other] != other:
            theirs = now.seen[lines[other], 0]
            for cell in range(CELLS):
                chance[cell] *= theirs[cell]
    return True


@jitable
def _fit_together(now: _Pass, lines: Array, seat: int) -> float32:
    """How much likelier the other seats' lines are together than apart, taken pair by pair.

    Those who fold hold few aces, which leaves more for those who have not.
    """
    factor = float32(1)
    for one in range(len(lines)):
        for other in range(one):
            if seat not in (one, other) and lines[one] != one and lines[other] != other:
                first = second = both = _TINY
                for cell in range(CELLS):
                    weight = SHARES[cell] * now.reach[lines[one], cell]
                    first += weight
                    second += SHARES[cell] * now.reach[lines[other], cell]
                    both += weight * now.seen[lines[other], 0, cell]
                factor *= both / first / second
    return factor


@kernel
def _collect(game: _Game, seat: int, now: _Pass) -> None:
    """Add the seat's payoffs to the worth of its lines."""
    met, chance = np.empty(CELLS, float32), np.empty(CELLS, float32)
    last, is_met = -1, False
    for number in range(len(game.claims)):
        if game.claims[number, 1] != seat:
            continue
        payoff, _, table, rivals, holder = game.claims[number]
        lines = game.payoff_lines[payoff]
        if payoff != last:
            last, is_met = payoff, _others_reach(game, now, lines, seat, met)
        if not is_met:
            continue
        found, scale = chance, float32(1)
        if table == _NONE:
            if rivals.bit_count() > 1:  # or a crowded pot would pay out more than it holds
                group = rivals | 1 << (seat if holder == _NONE else holder)
                scale /= _winners(game, now, lines, group, chance)
            _beat_all(game, now, lines, rivals, chance)
        else:
            found = now.seen[lines[rivals.bit_length() - 1], 2 + table]
        if holder not in (_NONE, seat):
            chance[:] = _mean_over(now, lines, holder, rivals, found)
            found = chance
        worth, amount = now.worth[lines[seat]], game.amounts[number] * scale
        for cell in range(CELLS):
            worth[cell] += amount * met[cell] * found[cell]


@jitable
def _beat_all(game: _Game, now: _Pass, lines: Array, rivals: int, chance: Array) -> None:
    """A hand that beats one rival has likely improved, so it beats the next more often."""
    loose = float32(0)
    for rival in range(len(lines)):
        if rivals >> rival & 1:
            above = now.seen[lines[rival], 1, MIDDLING] - game.looseness[0]
            loose += above / (game.looseness[1] - game.looseness[0]) / float32(rivals.bit_count())
    loose = min(max(loose, float32(-0.5)), float32(1.1))
    chance[:] = 1
    while rivals:
        rival = rivals.bit_length() - 1
        rivals ^= 1 << rival
        equity = now.seen[lines[rival], 1]
        for cell in range(CELLS):
            both = chance[cell] * equity[cell]
            spread = both * (float32(1) - chance[cell]) * (float32(1) - equity[cell])
            together = game.together[0, cell] + loose * (
                game.together[1, cell] - game.together[0, cell]
            )
            chance[cell] = both + together * np.sqrt(abs(spread))


@jitable
def _winners(game: _Game, now: _Pass, lines: Array, group: int, chance: Array) -> float32:
    """The sum of the group's chances of having its best hand, which ought to be 1."""
    total = float32(0)
    for seat in range(len(lines)):
        if group >> seat & 1:
            if not now.is_played[lines[seat]]:
                return float32(1)
            _beat_all(game, now, lines, group ^ 1 << seat, chance)
            total += _mean_over(now, lines, seat, group ^ 1 << seat, chance)
    return float32(max(float(total), 0.5))


@jitable
def _mean_over(now: _Pass, lines: Array, seat: int, rivals: int, chance: Array) -> float32:
    """The mean of `chance` over the seat's range, as it is when the rivals are on their lines."""
    total, weights = float32(0), _TINY
    for cell in range(CELLS):
        weight = now.reach[lines[seat], cell] * SHARES[cell]
        if weight:
            for rival in range(len(lines)):
                if rivals >> rival & 1:
                    weight *= now.seen[lines[rival], 0, cell]
            total += weight * chance[cell]
            weights += weight
    return float32(total / weights)


@kernel
def _learn(
    game: _Game,
    seat: int,
    shares: Array,
    now: _Pass,
    regrets: Array,
    played: Array,
    worth_sums: Array,
    met_sums: Array,
    step: int,
) -> None:
    met, mean = np.empty(CELLS, float32), np.empty(CELLS, float32)
    kept, weight = float32(step / (step + 1)), float32(step) ** 4
    for number in range(len(game.decisions) - 1, -1, -1):
        actor, first, count = game.decisions[number]
        if actor != seat:
            continue
        before = game.decision_lines[number, seat]
        for line in range(first, first + count):
            for cell in range(CELLS):  # a hand that never comes here still learns a strategy
                played[line, cell] += (
                    weight * (now.reach[before, cell] + _NEVER) * shares[line, cell]
                )
        if not _others_reach(game, now, game.decision_lines[number], seat, met):
            continue
        _pass_back(now.worth, shares, first, count, before, mean)
        for line in range(first, first + count):
            for cell in range(CELLS):
                regret = regrets[line, cell] + now.worth[line, cell] - mean[cell]
                regrets[line, cell] = regret * (kept if regret > 0 else _FORGIVEN)
            for cell in range(CELLS):
                worth_sums[line, cell] += weight * now.worth[line, cell]
                met_sums[line, cell] += weight * met[cell]


@jitable
def _pass_back(
    worth: Array, shares: Array, first: int, count: int, before: int, mean: Array
) -> None:
    mean[:] = 0
    for line in range(first, first + count):
        for cell in range(CELLS):
            mean[cell] += shares[line, cell] * worth[line, cell]
    for cell in range(CELLS):
        worth[before, cell] += mean[cell]


@kernel
def _respond(game: _Game, shares: Array, now: _Pass, best: Array, values: Array) -> None:
    met, mean = np.empty(CELLS, float32), np.empty(CELLS, float32)
    for number in range(len(game.decisions) - 1, -1, -1):
        seat, first, count = game.decisions[number]
        before = game.decision_lines[number, seat]
        if _others_reach(game, now, game.decision_lines[number], seat, met):
            _pass_back(now.worth, shares, first, count, before, mean)
            for cell in range(CELLS):
                most = best[first, cell]
                for line in range(first, first + count):
                    most = max(most, best[line, cell])
                    if met[cell]:
                        values[line, cell] = now.worth[line, cell] / met[cell]
                best[before, cell] += most
