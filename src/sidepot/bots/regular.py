"""The default opponent."""

from random import Random

from sidepot.bots.bot import check_turn
from sidepot.bots.postflop import postflop_action
from sidepot.bots.preflop import preflop_action
from sidepot.bots.situation import Situation
from sidepot.game.action import Action
from sidepot.game.view import View


class RegularBot:
    """Tight and aggressive: ranges by position, then hand strength, draws and pot odds.

    It remembers nothing from hand to hand.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()

    def act(self, view: View) -> Action:
        check_turn(view)
        now = Situation.of(view)
        return (postflop_action if now.board else preflop_action)(now, self._rng)
