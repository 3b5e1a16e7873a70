"""A game of any number of players: one iteration, and what the strategies are worth."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import combinations
from math import prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sidepot.game.layout import BOARD
from sidepot.game.result import listed
from sidepot.odds.tables import BITS, free_of
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.passes import Threads, aligned_zeros
from sidepot.solver.cfr.schedule import averaging_share, discount
from sidepot.solver.estimate import Estimate
from sidepot.solver.game import Boards, Reader, Smaller, Terms
from sidepot.solver.multiway.hands import Hands
from sidepot.solver.multiway.kernels.walk import (
    EVALUATE,
    GAIN,
    LEARN,
    LOCKED,
    MET,
    TINY,
    VALUE,
)
from sidepot.solver.multiway.passes import Dealt, Pass, Rates, Singles
from sidepot.solver.multiway.payoffs import PayoffTerms
from sidepot.solver.multiway.program import Writer
from sidepot.solver.multiway.real_deals import Played, play_out, showdown_shares
from sidepot.solver.multiway.runouts import (
    Runout,
    all_runouts,
    cards_left,
    count_runouts,
    sample_runouts,
)
from sidepot.solver.multiway.sizing import Sizing
from sidepot.solver.nodes import Choice, Ending, NextCard, Node, Ranks, Stakes, checked_down

TREMBLE: Final = 1e-4
"""While learning, every action is taken at least this often, so that every line has regrets."""
LEAST_WEIGHT: Final = 0.003
"""Added to a hand's own reach in the average, so that its last visits do not decide it for good."""
QUICK_ITERATIONS: Final = 50
"""In the first so many, rivals do not block each other, which is three times as fast."""
_QUICK_FROM: Final = 40  # combos in all; with fewer, blocking decides too much and costs little

_HOLES_FOR_VALUES: Final = 400_000  # hands times players
_HANDS_FOR_THE_POT: Final = 1000


class MultiwayGame:
    """See `solver.game.Game`. With over three players, the rivals do not block each other."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.iterations = terms, 0
        self.weights = terms.weights * free_of(terms.boards)
        self._players = len(self.weights)
        self._hands = Hands(self.weights)
        self._sizing = Sizing(terms, self._hands)
        self._payoffs = PayoffTerms(terms.stakes, len(terms.boards))
        self._is_exact = self._players == 3
        starts_quick = self._is_exact and len(self._hands.held) >= _QUICK_FROM
        self._quick_iterations = QUICK_ITERATIONS if starts_quick else 0
        self._first_pass = cache(partial(self._pass, self._payoffs, [terms.root]))
        self._measured: dict[int, Floats] = {}
        self._last_played: tuple[object, Played] | None = None

    @property
    def smaller(self) -> Smaller | None:
        boards, known = self.terms.boards, vars(self).get("runouts")
        played, every = len(known) if known else self._sizing.boards[-1], count_runouts(boards)
        if self._players <= 3 and len(boards) == 1 and played == every:
            return None
        return Smaller(played, every, self._players <= 3)

    def estimate(self, threads: int) -> Estimate:
        sizing = self._sizing
        counts = sizing.work, len(sizing.offsets), sum(sizing.boards)
        return Estimate(sizing.memory(threads), *counts, quick_iterations=self._quick_iterations)

    @cached_property
    def runouts(self) -> list[Runout]:
        if self._sizing.is_sample:
            return sample_runouts(self.terms.boards, self.weights, self._sizing.counts)
        return all_runouts(self.terms.boards[0])

    def iterate(self, threads: Threads) -> None:
        exact = self._is_exact and self.iterations >= self._quick_iterations
        for player in range(self._players):
            self.learn(player, exact, threads)
        self.iterations += 1

    def learn(self, player: int, exact: bool, threads: Threads) -> None:
        """One pass: it adds to the player's regrets and average."""
        self._measured.clear()
        done = self.iterations
        rates = Rates(TREMBLE, discount(done), averaging_share(done), LEAST_WEIGHT)
        reaches = self._in_rows(self.weights)
        reaches[player] = 1
        storage = self._regrets, self._averages
        self._first_pass(player, exact).run(self._first, reaches, storage, LEARN, rates, threads)

    def value(self, player: int, best: bool, threads: Threads) -> float:
        if player not in self._measured:
            made = self._first_pass(player, self._is_exact)
            found = self._evaluate(made, self._first, player, self.weights, threads)
            self._measured[player] = found[0] @ self.weights[player]
        sums, stakes = self._measured[player], self.terms.stakes
        value = (sums[VALUE] + best * sums[GAIN]) / max(sums[MET], 1e-300)
        return float(stakes.bases[player] + stakes.spread * value)

    def error(self, threads: Threads) -> float:
        """The larger of two gaps from real deals, for the player with the largest.

        One is the mean gap in a hand's share of a showdown, in the pot that play builds. The other
        is the gap in a player's value, which three players on one board do not have.
        """
        if self.smaller is None:
            return 0.0
        has_gap = self._players > 3 or len(self.terms.boards) > 1
        root, boards = self.terms.root, self.terms.boards
        played = (
            self._played_from(root, boards, self.weights)
            if has_gap
            else self.played(_HANDS_FOR_THE_POT)
        )
        ending, errors = checked_down(root), []
        live = list(listed(ending.live))
        real, weights = showdown_shares(boards, self.weights, live)
        for player, sums, dealt in zip(live, real, weights, strict=True):
            found = self._showdown(ending.live, self._first, player, self.weights, threads)
            shares = found[VALUE] / np.where(found[MET] > 0, found[MET], np.inf)
            own = self.weights[player]
            gap = own @ np.abs(shares * dealt - sums) / max(own @ dealt, 1e-300)
            errors.append(gap * max(played.pot / ending.state.pot, 1))
            if has_gap:
                gap = abs(played.values[player] - self.value(player, False, threads))
                errors.append(gap / self.terms.stakes.pot[player])
        return float(max(errors))

    def played(self, hands: int) -> Played:
        """The average strategies, played out over real deals."""
        root = self.terms.root
        return play_out(root, self._first, self.weights, self.frequencies, hands, self._lines)

    def is_rough(self, boards: Boards) -> bool:
        is_sampled = len(self.runouts) < count_runouts(self.terms.boards)
        return self._players > 3 or (is_sampled and len(boards[0]) < BOARD)

    def real_values(self, root: Node, boards: Boards, reaches: Floats) -> Floats:
        return self._played_from(root, boards, reaches * free_of(boards)).values

    def real_shares(self, live: int, boards: Boards, reaches: Floats) -> Floats:
        players, shares = list(listed(live)), np.zeros(self._players)
        won, met = (reaches[players] * showdown_shares(boards, reaches, players)).sum(axis=2)
        shares[players] = won / np.maximum(met, 1e-300)
        return shares

    def _played_from(self, root: Node, boards: Boards, reaches: Floats) -> Played:
        """The last is kept, since the values, their error and the first point all ask for it."""
        key = self.iterations, root, boards, reaches.tobytes()
        if self._last_played is None or self._last_played[0] != key:
            dealt, hands = self._dealt[0][boards], _HOLES_FOR_VALUES // self._players
            played = play_out(root, dealt, reaches, self.frequencies, hands, self._lines)
            self._last_played = key, played
        return self._last_played[1]

    @property
    def _lines(self) -> int:
        return (len(self._sizing.offsets) + 1) * len(self.runouts)

    def holds(self, boards: Boards) -> bool:
        """After a sampled turn there are too few rivers to read it by, so it is solved again."""
        is_between = len(self.terms.boards[0]) < len(boards[0]) < BOARD
        if is_between and len(self.runouts) < count_runouts(self.terms.boards):
            return False
        return boards in self._dealt[0]

    def frequencies(self, node: Choice, boards: Boards) -> Floats:
        is_held = free_of(boards) & (self.weights[node.player] > 0)
        stored = self._by_combo(self._averages, node, boards) + TINY
        frequencies: Floats = stored / stored.sum(axis=1, keepdims=True) * is_held[:, None]
        return frequencies

    def regrets(self, node: Choice, boards: Boards) -> Floats:
        """By combo and action, in payoffs, where each rival's whole range weighs 1."""
        return self._by_combo(self._regrets, node, boards) * self.terms.stakes.spread

    def matched(self, player: int, reaches: Floats) -> Floats:
        alone = self._showdown(1 << player, Dealt(((),)), player, reaches, Threads())
        met: Floats = alone[MET]
        return met

    def values(
        self, roots: Sequence[Node], boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        made, stakes = self._pass(self._payoffs, roots, player, self._is_exact), self.terms.stakes
        found = self._evaluate(made, self._dealt[0][boards], player, reaches, threads)
        values: Floats = stakes.bases[player] * found[:, MET] + stakes.spread * found[:, VALUE]
        return values

    def shares(
        self, live: int, boards: Boards, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """Over all the later cards, even if the game plays fewer, and one board at a time."""
        later = list(combinations(cards_left(boards), BOARD - len(boards[0])))
        ends = [Dealt(((*board, *cards),)) for board in boards for cards in later]
        shares: Floats = self._showdown(live, Dealt(boards, 0, ends), player, reaches, threads)[
            VALUE
        ]
        return shares

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "counts.u32": np.array([len(self.runouts)], np.uint32),
            "runouts.u8": np.array(self.runouts, np.uint8).ravel(),
            "strategy.f32": self._averages,
        }

    def restore(self, read: Reader) -> None:
        """The later cards come from the file, since another processor might sample others."""
        boards, left = self.terms.boards, set(cards_left(self.terms.boards))
        count = int(read("counts.u32", 1, np.uint32)[0])
        if not 0 < count <= count_runouts(boards):
            raise ValueError("so many runouts cannot come")
        shape = count, BOARD - len(boards[0]), len(boards)
        cards = read("runouts.u8", prod(shape), np.uint8).reshape(shape)
        if any(len(left.intersection(each.flat)) != each.size for each in cards):
            raise ValueError("these cards cannot come")
        self.runouts = [tuple(map(tuple, each)) for each in cards.tolist()]
        self._averages = read("strategy.f32", self._dealt[1], np.float32)
        if not 0 <= self._averages.min(initial=0) <= self._averages.max(initial=0) <= 2 * LOCKED:
            raise ValueError("these are no frequencies")

    @cached_property
    def _dealt(self) -> tuple[dict[Boards, Dealt], int]:
        """The boards that the game plays, and the size of their storage."""
        first, floats = Dealt(self.terms.boards), self._sizing.floats
        known, size = {first.boards: first}, floats[0]
        for runout in self.runouts:
            dealt = first
            for street, cards in enumerate(runout, 1):
                boards = tuple([(*old, new) for old, new in zip(dealt.boards, cards, strict=True)])
                if boards not in known:
                    known[boards] = Dealt(boards, size)
                    dealt.children.append(known[boards])
                    size += floats[street]
                dealt = known[boards]
        return known, size

    @property
    def _first(self) -> Dealt:
        return self._dealt[0][self.terms.boards]

    @cached_property
    def _regrets(self) -> Singles:
        return self._new_storage()

    @cached_property
    def _averages(self) -> Singles:
        return self._new_storage()

    def _new_storage(self) -> Singles:
        """Zeros, but for the locked hands. Of two locks, the later holds."""
        storage = aligned_zeros(self._dealt[1], np.float32)
        for lock in self.terms.locks:
            for boards in self._dealt[0] if lock.node in self._sizing.offsets else ():
                if (combos := lock.combos(boards[0])) is not None:
                    is_locked = np.array(combos)[self._hands.combos[lock.node.player]]
                    self._block(storage, lock.node, boards)[is_locked] = lock.frequencies
                    self._block(storage, lock.node, boards)[is_locked] *= LOCKED
        return storage

    def _block(self, storage: Singles, node: Choice, boards: Boards) -> Singles:
        """A decision's stored numbers, by hand and action."""
        start = self._dealt[0][boards].start + self._sizing.offsets[node]
        shape = len(node.children), self._hands.sizes[node.player]
        rows = storage[start : start + prod(shape)].reshape(shape)
        return rows.T[: len(self._hands.combos[node.player])]

    def _by_combo(self, storage: Singles, node: Choice, boards: Boards) -> Floats:
        numbers = np.zeros((len(BITS), len(node.children)))
        if len(node.children) > 1:
            numbers[self._hands.combos[node.player]] = self._block(storage, node, boards)
        return numbers

    def _pass(self, payoffs: PayoffTerms, roots: Sequence[Node], player: int, exact: bool) -> Pass:
        writer = Writer(payoffs, self._sizing.offsets, self._hands.width, player, exact)
        return Pass(self._hands, writer.write(roots, self._players), player, exact)

    def _in_rows(self, reaches: Floats) -> Singles:
        parts = reaches / np.maximum(reaches.sum(axis=1, keepdims=True), 1e-300)
        return self._hands.in_rows(parts.astype(np.float32))

    def _evaluate(
        self, made: Pass, dealt: Dealt, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """What a pass finds with the average strategies, by root, kind and combo."""
        storage = self._averages, self._averages
        found = made.run(dealt, self._in_rows(reaches), storage, EVALUATE, Rates(), threads)
        combos, by_combo = self._hands.combos[player], np.zeros((len(found), 3, len(BITS)))
        by_combo[..., combos] = found[..., : len(combos)]
        by_combo *= np.delete(reaches.sum(axis=1), player).prod()
        return by_combo

    def _showdown(
        self, live: int, dealt: Dealt, player: int, reaches: Floats, threads: Threads
    ) -> Floats:
        """What a pass finds for a pot of 1 that is checked down on the boards that follow."""
        node: Node = Ending(
            checked_down(self.terms.root).state, live, partial(_divided, listed(live))
        )
        last = dealt
        while last.children:
            node, last = NextCard(node), last.children[0]
        stakes = Stakes((0,) * self._players, (1,) * self._players, 1, 1)
        made = self._pass(PayoffTerms(stakes, 1), [node], player, self._is_exact)
        found: Floats = self._evaluate(made, dealt, player, reaches, threads)[0]
        return found


def _divided(live: Sequence[int], ranks: Ranks) -> tuple[float, ...]:
    best = max(ranks[0][player] for player in live)
    wins = [player in live and rank == best for player, rank in enumerate(ranks[0])]
    return tuple([each / sum(wins) for each in wins])
