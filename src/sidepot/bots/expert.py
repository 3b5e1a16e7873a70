"""`ExpertBot`. Numba and the solvers are loaded at its first decision."""

from collections.abc import Sequence

from sidepot.bots.bot import Probabilities
from sidepot.bots.strong.bot import StrongBot
from sidepot.cards.card import Cards
from sidepot.game.view import View


class ExpertBot(StrongBot):
    """Plays the strategy itself. Where that has no advice, it plays like `strong`."""

    def probabilities(self, view: View, holdings: Sequence[Cards]) -> Probabilities:
        from sidepot.odds.combos import combo_of
        from sidepot.odds.known import two_cards
        from sidepot.strategy import NoAdvice, play_of

        play = play_of(view)
        if isinstance(play, NoAdvice):
            return super().probabilities(view, holdings)
        combos = [combo_of(*two_cards(holding)) for holding in holdings]
        return {action: often[combos].tolist() for action, often in play.items()}
