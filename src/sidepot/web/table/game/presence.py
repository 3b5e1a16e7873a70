"""Who is at the table now. No hand is dealt to an empty room, or played out in one."""

from collections.abc import Collection, Iterable
from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.table.config import EVENING_GAP
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Member
from sidepot.web.table.game.tournaments import break_left

OFFLINE_SECONDS: Final = 120
"""For this long a cash player is still dealt in, since a phone that locks drops its connection."""


def attend(game: HostedGame, online: Collection[str]) -> None:
    """These browsers are connected now."""
    if not game.online:
        game.attended_from = game.now
    gone = {key: game.now for key in game.online if key in game.state.members and key not in online}
    game.online, game.left_at = online, {**game.left_at, **gone} if online else {}


def waiting_for(game: HostedGame) -> list[Member]:
    """The people for whom the clock stands still, so that the first one back cannot win unopposed.

    That is while half or more are missing. In a tournament those are the offline among the people
    left. In a cash hand they are those who have not been back since the room was last empty.
    """
    state = game.state
    if all(member.bot or key in game.online for key, member in state.members.items()):
        return []  # the usual case, and this is asked after every move
    if not state.started or state.closed or game.whole.is_over or is_on_break(game):
        return []
    keys = {member.name: key for key, member in state.members.items()}
    dealt_in = game.table.names if game.table.in_play else ()
    expected = [
        member
        for player, member in game.entrants()
        if player.stack and not (member.bot or member.removed or member.excused or player.leaving)
        if (
            member.timed_out or not player.sitting_out
            if game.director
            else member.name in dealt_in and not member.timed_out
        )
    ]
    missing = [
        member
        for member in expected
        if keys[member.name] not in game.online
        if game.director or keys[member.name] not in game.left_at
    ]
    return missing if 2 * len(missing) >= len(expected) else []


def is_on_break(game: HostedGame) -> bool:
    return break_left(game) > 0 and not game.has_hand_in_play


def can_deal(game: HostedGame) -> bool:
    """Whether two players have chips, wherever they sit."""
    if len(game.tables) > 1:
        return not game.whole.is_over
    return game.table.can_deal


def has_players(game: HostedGame) -> bool:
    """Bots finish a tournament alone, but a cash game needs players who are here."""
    if game.director:
        players = (player for table in game.tables.values() for player in table.players if player)
        return can_deal(game) and any(each.stack and not each.sitting_out for each in players)
    ready = [each for _, player, each in game.seated() if player.stack and not player.sitting_out]
    return can_deal(game) and _is_game(game, ready)


def _is_game(game: HostedGame, players: Iterable[Member]) -> bool:
    """Whether two of these are here, and one of them is a person."""
    here = [member for member in players if game.is_online(member)]
    return len(here) >= 2 and not all(member.bot for member in here)


def absent(game: HostedGame) -> list[tuple[int, Member]]:
    """The cash players who are not dealt the next hand as they are offline, with their seats."""
    seated = [] if game.director else game.seated()
    offline = [
        (seat, member)
        for seat, player, member in seated
        if player.stack and not player.sitting_out and not game.is_online(member)
    ]
    gone = [
        (seat, member)
        for seat, member in offline
        if game.now - game.left_at.get(game.key_of(member), 0) > OFFLINE_SECONDS
    ]
    if len(gone) == len(offline) or not (positions := game.table.next_positions):
        return gone
    # Those who are here may be waiting for the big blind, and then make no game for the others.
    dealt = (member for seat, _, member in seated if seat in positions.dealt)
    return gone if _is_game(game, dealt) else offline


def sit_out_absent(game: HostedGame) -> None:
    while found := absent(game):  # without them the blinds fall elsewhere, and others are dealt in
        for seat, member in found:
            game.table.sit_out(seat)
            game.note_quietly(Phrase("{who} is offline and sits out.")(who=member.name))


def is_another_evening(game: HostedGame) -> bool:
    """Whether people are still in a game with friends that nobody has touched for hours."""
    people = [(player, member) for player, member in game.entrants() if not member.bot]
    if not game.state.started or game.state.closed or game.whole.is_over or len(game.people) < 2:
        return False
    # Version 1 did not record when a player was last seated.
    return any(
        0 < member.seated_at < game.now - EVENING_GAP
        for player, member in people
        if game.director or not player.sitting_out
    )


def end_evening(game: HostedGame) -> None:
    """Opening the table on another day, perhaps to read the ledger, is no wish to play.

    In a cash game everyone sits out. A tournament waits again for those whom it went on without.
    """
    if game.director:
        for player, member in game.entrants():
            if not member.bot:
                member.excused, member.timed_out = False, player.sitting_out
        return
    game.state.queue = []
    for seat, _, member in game.seated():
        if not member.bot:
            game.table.sit_out(seat)
    game.note(
        Phrase("Nobody has played for hours, so everyone sits out until they choose to play.")
    )
