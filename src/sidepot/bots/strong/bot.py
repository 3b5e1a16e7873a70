"""`StrongBot`. NumPy and the strategy are loaded at its first decision."""

from collections.abc import Sequence
from random import Random

from sidepot.bots.bot import Probabilities, check_turn
from sidepot.cards.card import Cards
from sidepot.game.action import Action
from sidepot.game.view import View


class StrongBot:
    """Plays a solved strategy before the flop, and its whole range against the others' after it.

    It remembers nothing from hand to hand.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()

    def act(self, view: View) -> Action:
        from sidepot.bots.strong.reading import own_holding

        holding = own_holding(view)
        check_turn(view)
        chances = self.probabilities(view, [holding])
        return self._rng.choices(list(chances), [each[0] for each in chances.values()])[0]

    def probabilities(self, view: View, holdings: Sequence[Cards]) -> Probabilities:
        from sidepot.bots.strong.reading import probabilities

        return probabilities(view, holdings)
