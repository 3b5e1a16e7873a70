"""What follows every change: telling the hand in the log, and doing what waited for its end."""

from typing import Final

from sidepot.replay.telling import narrate
from sidepot.web.table.game import chips, entry, learning, runouts, tournaments
from sidepot.web.table.game.allowed import can_enter
from sidepot.web.table.game.archive import StoredHand, last_hand
from sidepot.web.table.game.seating import settle_requests
from sidepot.web.table.game.state import HostedGame
from sidepot.words.voice import Voice

_STYLES: Final = {"street": "street", "pot": "pot"}


def catch_up(game: HostedGame) -> StoredHand | None:
    """Gives the last hand, if it has just ended or more of it has been shown."""
    table, state = game.table, game.state
    hand = table.hand
    if hand is not None and state.told < len(hand.events):
        for line in narrate(game.view, Voice(table.names), state.told):
            text = runouts.silence(game, game.view.events[line.at]) or line.text
            game.note(text, "hand", _STYLES.get(line.kind, ""))
        learning.teach(game, state.told)
        state.told = len(hand.events)
        game.hand_ended = hand.is_over
        if hand.is_over and not state.settled:
            state.settled = True
            tournaments.after_hand(game)
    if game.is_within_hand:
        return None
    past = last_hand(game) if game.hand_ended else None
    if game.is_closed and table.tournament and not table.is_over and any(table.players):
        tournaments.call_off(game)
    for _, _, member in game.seated():
        member.seated_at = game.now
    settle_requests(game, can_enter(game))
    chips.move_chips(game)
    entry.wait_for_big_blinds(game)
    if game.is_closed:
        chips.drop_adjustments(game)
    return past
