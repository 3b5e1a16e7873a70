"""What follows every change: telling the hand in the log, and doing what waited for its end."""

from functools import lru_cache
from typing import Final

from sidepot.game import events
from sidepot.language.phrase import printable, translations
from sidepot.replay.telling import narrate
from sidepot.rules.state import MAX_SEATS
from sidepot.web.common.refusals import Text
from sidepot.web.table.game import (
    chips,
    directing,
    entry,
    learning,
    runouts,
    tournaments,
    waiting_list,
)
from sidepot.web.table.game.allowed import can_enter
from sidepot.web.table.game.archive import StoredHand, last_hand
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.seating import settle_requests
from sidepot.words.events import tell
from sidepot.words.voice import Voice

_STYLES: Final = {"street": "street", "pot": "pot"}
_BETS: Final = (events.Posted, events.Folded, events.Checked, events.Called, events.Raised)
_NAME: Final = "\ufffc"  # Unicode's sign for something that is put in later


def catch_up(game: HostedGame) -> list[StoredHand]:
    """Gives the hands that have just ended, or of which more has been shown."""
    if game.is_within_hand:
        _tell_news(game)
        return []
    game.follow()
    # An order can end a hand at any table, as a player who is sat out is folded.
    past = []
    for each in game.everywhere():
        has_news = _tell_news(each) or (each is game and game.shows_more)
        if has_news and not each.table.in_play:
            if not each.last.settled:
                each.last.settled = True
                game.hands_ended.append(each.number)
                tournaments.after_hand(each)
            past.append(last_hand(each))
    if game.is_closed and game.director and not game.whole.is_over and game.entrants():
        tournaments.call_off(game)
    for _, member in game.entrants():
        member.seated_at = game.now
    settle_requests(game, can_enter(game))
    directing.tell_moves(game)
    waiting_list.offer_seats(game)
    chips.move_chips(game)
    entry.make_add_ons(game)
    entry.wait_for_big_blinds(game)
    if game.is_closed:
        chips.drop_adjustments(game)
    return past


def _tell_news(game: HostedGame) -> bool:
    """Whether this table's hand had any."""
    hand, last = game.table.hand, game.last
    if hand is None or last.told >= len(hand.events):
        return False
    _tell(game)
    learning.teach(game, last.told)
    last.told = len(hand.events)
    return True


def _tell(game: HostedGame) -> None:
    view, names, at = game.view, game.table.names, game.last.told
    while at < len(view.events) and isinstance(bet := view.events[at], _BETS):
        name = printable(names[bet.seat])
        said = {lang: text.replace(_NAME, name) for lang, text in _nameless(bet).items()}
        game.log("hand", text=said, style="")
        at += 1
    for line in narrate(view, Voice(names), at) if at < len(view.events) else ():
        text = runouts.silence(game, view.events[line.at]) or line.text
        game.note(text, "hand", _STYLES.get(line.kind, ""))


@lru_cache(4096)
def _nameless(bet: events.Event) -> Text:
    """All tables make the same few bets, so each is worded once."""
    told = tell(bet, Voice([_NAME] * MAX_SEATS))
    assert told
    return translations(told)
