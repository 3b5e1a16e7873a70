"""The rules that every player is told at the table, in the teaching mode's sentences."""

from typing import Final

from sidepot.game.legal import Phase
from sidepot.language.phrase import translations
from sidepot.teaching.lessons import lessons_from
from sidepot.web.common.refusals import Text
from sidepot.web.table.game.hosted import HostedGame
from sidepot.words.voice import Voice

_UNUSUAL: Final = ("bomb-pot", "straddle")


def hand_rule(game: HostedGame) -> Text | None:
    """What a bomb pot or a straddle is, if the hand in play has one."""
    if not game.table.in_play or not (game.hand.setup.bomb_pot or game.hand.setup.straddles):
        return None
    lessons = lessons_from(game.view, 0, Voice(game.table.names))
    return next((translations(each.text) for each in lessons if each.topic in _UNUSUAL), None)


def raise_rule(game: HostedGame) -> Text | None:
    """Why the player to act cannot raise, or cannot raise all-in."""
    hand, seat = game.hand, game.hand.to_act
    if seat is None or hand.phase is not Phase.BETTING:
        return None
    legal = game.view.legal
    if legal.max_raise_to == hand.all_in_to(seat) or legal.call == game.view.stacks[seat]:
        return None
    view = hand.view(seat)
    *_, last = lessons_from(view, len(view.events), Voice(game.table.names, seat))
    return translations(last.text)
