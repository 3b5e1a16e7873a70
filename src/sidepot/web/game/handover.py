"""Passing a seat to another browser, and the host's role to another player."""

import hashlib
from typing import Final

from sidepot.web.game.state import HostedGame, Member
from sidepot.web.refusals import RefusedError
from sidepot.words.phrase import Phrase

HOST_AWAY_SECONDS: Final = 60


def link_seat(member: Member, secret: str) -> None:
    member.seat_link = _digest(secret)


def claim_seat(game: HostedGame, key: str, secret: str) -> None:
    """The browser with this key becomes the member who made the link, and theirs a watcher."""
    state, digest = game.state, _digest(secret)
    member = next((each for each in state.members.values() if each.seat_link == digest), None)
    if member is None:
        raise RefusedError("bad_link")
    if former := state.members.get(key):
        if former is member or game.is_host(key) or game.seat_of(former) is not None:
            raise RefusedError("already_here")
        # The name that this browser had stays taken, as the ledger and the chat may hold it.
        state.requests.pop(former.name, None)
        state.members[f"former:{former.name}"] = former
    old = game.key_of(member)
    state.members[key], member.seat_link = state.members.pop(old), ""
    state.host = key if state.host == old else state.host
    state.stand_in = key if state.stand_in == old else state.stand_in
    moves = Phrase("{who} moves to another device.", "{who} переходит на другое устройство.")
    game.note(moves(who=member.name))
    if state.stand_in and state.host == key:
        host_returns(game)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def make_host(game: HostedGame, giver: str, member: Member) -> None:
    if giver != game.state.host:
        raise RefusedError("host_only")  # a stand-in has the role on loan
    game.seat_and_player(member)
    if member.is_bot or member.removed:
        raise RefusedError("cannot_host")
    if (key := game.key_of(member)) != giver:
        game.state.host, game.state.stand_in = key, None
        game.note(Phrase("{who} is the host now.", "{who} теперь хозяин стола.")(who=member.name))


def may_stand_in(game: HostedGame, member: Member | None) -> bool:
    """Only one who has been dealt in, so that the table's link alone gives no powers."""
    if member is None or member.removed or game.seat_of(member) is None:
        return False
    return not game.seat_and_player(member)[1].is_new


def stand_in(game: HostedGame, member: Member, host_away: float) -> None:
    if not may_stand_in(game, member):
        raise RefusedError("cannot_stand_in")
    if host_away < HOST_AWAY_SECONDS:
        raise RefusedError("host_here")
    game.state.stand_in = game.key_of(member)
    stands = Phrase(
        "{who} stands in until the host is back.", "{who} замещает хозяина до его возвращения."
    )
    game.note(stands(who=member.name))


def host_returns(game: HostedGame) -> None:
    game.state.stand_in = None
    back = Phrase("{who} is the host again.", "{who} снова хозяин стола.")
    game.note(back(who=game.state.members[game.state.host].name))
