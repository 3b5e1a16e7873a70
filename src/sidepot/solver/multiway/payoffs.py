"""An ending's payoffs as terms that the sweeps can sum. The rulebook says what each order pays.

A term is the factors of one lane. Payoffs count from the player's base, in parts of the spread.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Final, TypeAlias

from sidepot.game.result import listed
from sidepot.solver.nodes import Ending, Stakes

Term: TypeAlias = tuple[float, ...]

_LOW, _LEVEL, _HIGH = range(3)
_ALWAYS: Final = (0.0, 0.0, 1.0)


class PayoffTerms:
    """The terms of a game's endings. `exact` ones are for `sweep_pairs`, and so for three players.

    With two boards each order is taken to hold on both, and each board's sweep counts half.
    """

    def __init__(self, stakes: Stakes, boards: int) -> None:
        self._stakes, self._boards, self._players = stakes, boards, len(stakes.bases)
        self._paid = cache(self._pay)
        self.terms = cache(self._terms)
        self.fixed = cache(self._fixed)

    def constant(self, player: int, payoff: float, exact: bool) -> Term:
        """The same payoff for every deal."""
        if exact:
            return payoff, payoff, payoff, *_ALWAYS, self._rivals(player)[0]
        return *[0.0] * self._players, payoff

    def _fixed(self, ending: Ending, player: int) -> float | None:
        """A player's payoff, unless the cards matter, as with prizes they do even after a fold."""
        if ending.live >> player & 1 and not ending.is_fold:
            return None
        rising = range(1, self._players + 1)
        orders = rising, rising[::-1], [1] * self._players
        payoffs = {self._payoff(ending, player, ranks) for ranks in orders}
        return payoffs.pop() if len(payoffs) == 1 else None

    def _terms(self, ending: Ending, player: int, exact: bool) -> list[Term]:
        return self._by_pairs(ending, player) if exact else self._by_pots(ending, player)

    def _by_pairs(self, ending: Ending, player: int) -> list[Term]:
        """Given how the rivals compare, the payoff steps as the own hand passes each of theirs."""
        first, second = sorted(self._rivals(player), key=lambda rival: not ending.live >> rival & 1)
        terms: dict[tuple[float, ...], list[float]] = {}

        def payoffs(high: int, low: int, low_rank: int) -> list[float]:
            """From an own hand below both rivals' to one above both."""
            orders = [{player: own, high: 4, low: low_rank} for own in range(1, 6)]
            return [self._payoff(ending, player, [each[0], each[1], each[2]]) for each in orders]

        def add(swept: int, partner: int, *steps: float) -> None:
            if size := max(steps, key=abs):
                key = *(step / size for step in steps), swept
                terms.setdefault(key, [0.0] * 3)[partner] += size

        for high, low in (first, second), (second, first):
            below, with_low, between, with_high, above = payoffs(high, low, 2)
            # The part that is always paid joins a term that is needed anyway.
            goes_low = high == second and between == with_high == above
            add(low, _HIGH, between - with_low, with_low - below, below if goes_low else 0)
            add(high, _LOW, above - with_high, with_high - between, 0 if goes_low else below)
        *_, below, level, above = payoffs(first, second, 4)
        add(first, _LEVEL, above - level, level - below, below)
        return [(*sizes, *key) for key, sizes in terms.items()]

    def _by_pots(self, ending: Ending, player: int) -> list[Term]:
        """For each pot: 1 for each rival who contests it, with its size in the player's place.

        Last comes what is always paid. Odd chips are left out. With prizes it matters which rival
        wins, and that is taken to be either end of those who beat the player, as often.
        """

        def losing_to(winners: list[int]) -> float:
            total = 0.0
            for rising in winners, winners[::-1]:
                ranks = [1 + (each == player) for each in range(self._players)]
                for rank, winner in enumerate(rising, 3):
                    ranks[winner] = rank
                total += self._payoff(ending, player, ranks)
            return total / 2

        # A rival who is all-in for less leaves the player the side pots.
        left = {each: losing_to([each]) for each in listed(ending.live) if each != player}
        rivals = sorted(left, key=left.__getitem__, reverse=True)
        if not ending.live >> player & 1:
            return [self.constant(player, sum(left.values()) / len(left), exact=False)]
        starts = [
            at for at, each in enumerate(rivals) if not at or left[each] < left[rivals[at - 1]]
        ]
        terms = []
        for start, end in pairwise([*starts, len(rivals)]):
            factors = [float(each in rivals[start:]) for each in range(self._players)]
            lost = losing_to(rivals[:end])
            factors[player] = losing_to(rivals[:start]) - lost
            terms.append((*factors, lost if end == len(rivals) else 0.0))
        return terms

    def _rivals(self, player: int) -> list[int]:
        return [each for each in range(self._players) if each != player]

    def _payoff(self, ending: Ending, player: int, ranks: Sequence[int]) -> float:
        live = listed(ending.live)
        rising = sorted({ranks[each] for each in live})
        places = [1 + rising.index(rank) if each in live else 0 for each, rank in enumerate(ranks)]
        payoff = self._paid(ending, tuple(places))[player]
        return (payoff - self._stakes.bases[player]) / self._stakes.spread

    def _pay(self, ending: Ending, ranks: tuple[int, ...]) -> tuple[float, ...]:
        return ending.pay([ranks] * self._boards)
