"""The answers to "Run it twice?". To the rules silence is a refusal, but it is told as silence."""

from typing import Literal

from sidepot.game import events
from sidepot.language.phrase import Fact, Phrase
from sidepot.web.table.game.hosted import HostedGame


def answers(game: HostedGame) -> list[dict[str, str]]:
    """So far in the last hand, in order."""
    hand = game.table.hand
    return [
        {"name": game.table.names[event.seat], "answer": _answer(game, event)}
        for event in (game.view.events if hand and hand.is_betting_over else ())
        if type(event) is events.RunoutsChosen
    ]


def silence(game: HostedGame, event: events.Event) -> Fact | None:
    """The log's line for this event, if it stands for a player who gave no answer."""
    if type(event) is not events.RunoutsChosen or _answer(game, event) != "silent":
        return None
    return Phrase("{who} gives no answer, so there is one board.")(who=game.table.names[event.seat])


def _answer(game: HostedGame, event: events.RunoutsChosen) -> Literal["once", "twice", "silent"]:
    # The first choice of one board ends the asking, so a hand has at most one.
    return "twice" if event.runouts > 1 else "once" if game.last.chose_once else "silent"
