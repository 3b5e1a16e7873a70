"""What a bot is."""

from typing import Protocol

from sidepot.game.action import Action
from sidepot.game.view import View


class Bot(Protocol):
    def act(self, view: View) -> Action:
        """Called when the view's seat is to bet. `view.legal` says what it may do."""
