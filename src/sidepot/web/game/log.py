"""Telling a hand in the log as it goes."""

from collections.abc import Iterator

from sidepot.game import events
from sidepot.game.view import View
from sidepot.web.game.allowed import can_enter
from sidepot.web.game.chips import move_chips
from sidepot.web.game.seating import settle_requests
from sidepot.web.game.state import HostedGame
from sidepot.words.events import tell
from sidepot.words.phrase import Fact, Ordinal, Phrase
from sidepot.words.pots import explain_pot
from sidepot.words.voice import Voice


def catch_up(game: HostedGame) -> None:
    """After any change: log what happened in the hand, and do what waited for its end."""
    table, state = game.table, game.state
    hand = table.hand
    if hand is not None and state.told < len(hand.events):
        for fact, style in narrate(hand.view(), state.told, Voice(table.names)):
            game.note(fact, "hand", style)
        state.told = len(hand.events)
        game.hand_ended = hand.is_over
        if hand.is_over and not state.settled:
            state.settled, state.deck = True, ""
            _announce_finishes(game)
    settle_requests(game, can_enter(game))
    move_chips(game)


def narrate(view: View, start: int, voice: Voice) -> Iterator[tuple[Fact, str]]:
    """The events from `start` on as sentences, each with its style in the log."""
    for event in view.events[start:]:
        if isinstance(event, events.Ended) and view.result:
            for pot in range(len(view.result.pots)):
                yield explain_pot(view.result, pot, voice), "pot"
        elif not isinstance(event, events.Awarded) and (told := tell(event, voice)):
            yield told, "street" if isinstance(event, events.BoardDealt) else ""


def _announce_finishes(game: HostedGame) -> None:
    out = [p for p in game.table.players if p and p.place and p.name in game.table.names]
    for player in sorted(out, key=lambda player: -(player.place or 0)):
        finish = Phrase("{who} finishes {place}.", "{who} занимает {place:е} место.")
        if player.place == 1:
            finish = Phrase("{who} wins the tournament.", "{who} выигрывает турнир.")
        game.note(finish(who=player.name, place=Ordinal(player.place or 0)))
