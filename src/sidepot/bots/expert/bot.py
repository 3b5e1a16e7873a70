"""`ExpertBot`. Numba and the solver are loaded at its first decision after the flop."""

from collections.abc import Sequence
from typing import Final

from sidepot.bots.bot import Probabilities
from sidepot.bots.strong.bot import StrongBot
from sidepot.cards.card import Cards
from sidepot.game.view import View

_RARE: Final = 0.1
"""In a short solve, a smaller frequency is mostly what is left of the first iterations."""


class ExpertBot(StrongBot):
    """Solves each street that it plays against one opponent, and elsewhere plays like `strong`."""

    def probabilities(self, view: View, holdings: Sequence[Cards]) -> Probabilities:
        from sidepot.bots.strong import reading as strong
        from sidepot.bots.strong.moment import move_of

        moment = strong.decision_in(view)
        if not moment.is_heads_up:
            return strong.probabilities(view, holdings)
        from sidepot.bots.expert.reading import read

        solved = read(view).solved
        assert solved is not None
        shares = solved.point.frequencies[solved.rows()].T
        shares[shares < _RARE] = 0
        moves = map(move_of, solved.point.actions)
        return strong.by_action(
            dict(zip(moves, shares / shares.sum(axis=0), strict=True)), holdings
        )
