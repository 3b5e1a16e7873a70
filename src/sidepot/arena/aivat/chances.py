"""Asking a bot for its probabilities, and refusing those that cannot be true."""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

import numpy as np

from sidepot.arena.aivat.deals import Floats, Integers
from sidepot.bots.asking import BotFailedError, guarded, introduce
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import COMBOS

Chances: TypeAlias = dict[Action, Floats]
"""For each action, its probability with each of the 1,326 combos."""

_TOLERANCE: Final = 1e-3
_MALFORMED: Final = Phrase(
    "its probabilities must give each action {n} numbers, which sum to 1 for each holding"
)
_IMPOSSIBLE: Final = Phrase("it chose {action}, which its probabilities rule out")


def ask_for_chances(bot: Any, view: View, players: Sequence[str], combos: Integers) -> Chances:
    """Only `combos` are asked about."""
    introduce(bot, players)
    answer = guarded(bot.probabilities, view, [COMBOS[combo] for combo in combos.tolist()])
    try:
        given = np.array(list(answer.values()), float).reshape(len(answer), len(combos))
        is_sound = all(map(_is_action, answer)) and given.min() >= 0
    except (AttributeError, TypeError, ValueError):
        is_sound = False
    if not is_sound or not np.all(abs(given.sum(axis=0) - 1) <= _TOLERANCE):
        raise BotFailedError("unreadable", _MALFORMED(n=len(combos)))
    chances = np.zeros((len(given), len(COMBOS)))
    chances[:, combos] = given / given.sum(axis=0)
    return dict(zip(answer, chances, strict=True))


def check_taken(hand: Hand, action: Action, chances: Chances, combo: int) -> None:
    if action not in chances or not chances[action][combo]:
        hand.undo()  # a fault shows the hand as the bot saw it
        raise BotFailedError("illegal", _IMPOSSIBLE(action=repr(action)))


def _is_action(key: object) -> bool:
    return isinstance(key, Action) and isinstance(key.amount, int | np.integer)
