"""A bot that counts how often each opponent folds, and bluffs those who fold too much.

    sidepot arena examples/learner.py:Learner regular --against nit --game-hands 500

Until it has seen enough it plays as `regular`, so the difference is what it has learned.
"""

from collections import Counter

from sidepot import Action, events
from sidepot.bots import make_bot

ENOUGH = 10  # bets seen, before a rate is believed


class Learner:
    def __init__(self, rng):
        self.usual = make_bot("regular", rng)
        self.faced, self.folded = Counter(), Counter()  # by player, street and raises so far

    def meet(self, players):
        self.players = players

    def hand_over(self, view, players):
        for event, street, raises in decisions(view):
            if raises:
                self.faced[players[event.seat], street, raises] += 1
                self.folded[players[event.seat], street, raises] += isinstance(event, events.Folded)

    def act(self, view):
        action, legal = self.usual.act(view), view.legal
        gives_up = action == (Action.fold() if legal.call else Action.check_or_call())
        if not gives_up or not legal.min_raise_to:
            return action
        raises = 1 + sum(
            isinstance(event, events.Raised) and street == view.street
            for event, street, _ in decisions(view)
        )
        all_fold = 1
        for seat in set(view.live) - {view.seat}:
            spot = self.players[seat], view.street, raises
            all_fold *= self.folded[spot] / self.faced[spot] if self.faced[spot] >= ENOUGH else 0
        size = max(view.bets) + (view.pot + legal.call) // 2
        size = min(max(size, legal.min_raise_to), legal.max_raise_to)
        risk = size - view.bets[view.seat]
        return Action.raise_to(size) if all_fold * view.pot > (1 - all_fold) * risk else action


def decisions(view):
    """Each decision, with its street and the number of bets and raises before it there."""
    street = raises = 0
    for event in view.events:
        if isinstance(event, events.BoardDealt):
            street, raises = event.street, 0
        elif isinstance(event, events.Folded | events.Checked | events.Called | events.Raised):
            yield event, street, raises
            raises += isinstance(event, events.Raised)
