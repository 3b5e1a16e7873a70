"""Passing a name and its seat to another browser, and the host's powers to another player."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Final

from sidepot.language.phrase import Phrase, translations
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.config import MAX_CLAIMS, OWNER_KEY
from sidepot.web.table.game import waiting_list
from sidepot.web.table.game.hosted import HostedGame, Line
from sidepot.web.table.game.members import namesake
from sidepot.web.table.game.names import nickname
from sidepot.web.table.game.state import Claim, Member

HOST_AWAY_SECONDS: Final = 60


def link_seat(member: Member, secret: str) -> None:
    member.seat_link = _digest(secret)


def claim_seat(game: HostedGame, key: str, secret: str) -> None:
    """The browser with this key becomes the member who made the link, and theirs a watcher."""
    members, digest = game.state.members, _digest(secret)
    member = next((each for each in members.values() if each.seat_link == digest), None)
    if member is None:
        raise RefusedError("bad_link")
    if members.get(key) is member:
        raise RefusedError("already_here")
    game.note(Phrase("{who} moves to another device.")(who=member.name))
    _move(game, member, key)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def is_claiming(game: HostedGame, key: str) -> bool:
    claim = game.state.claims.get(key)
    return claim is not None and claim.status == "claiming"


def reclaim(game: HostedGame, key: str, text: str) -> None:
    """Ask the host for a name whose browser is lost."""
    state, member = game.state, namesake(game, nickname(text))
    if member is None or member.bot or member is state.members.get(key):
        raise RefusedError("no_such_name", "name")
    if key == state.former_host and member is state.members[state.host]:
        # A stand-in cannot take the table from its host.
        back = Phrase("{who} goes back to an earlier device.")
        game.note(back(who=member.name))
        _move_blind(game, member, key)
        state.former_host = None
    elif key == OWNER_KEY and game.key_of(member) == state.host and not game.is_online(member):
        # At a new address there may be nobody who could agree.
        game.note(Phrase("The server's owner takes the name {who}.")(who=member.name))
        _move_blind(game, member, key)
    elif not is_claiming(game, key) or state.claims[key].name != member.name:
        codes, code = {claim.code for claim in state.claims.values()}, ""
        while not code or code in codes:
            code = f"{secrets.randbelow(10_000):04}"
        _remember(game, key, Claim(name=member.name, code=code))


def answer_claim(game: HostedGame, host: Member, name: str, code: str, granted: bool) -> None:
    state, wanted = game.state, Claim(name=name, code=code)
    key = next((key for key, claim in state.claims.items() if claim == wanted), None)
    if key is None:
        raise RefusedError("stale")
    if not granted:
        state.claims[key].status = "claim_declined"
        game.note(Phrase("The host does not give the name {who} to another device.")(who=name))
        return
    member = game.named(name)
    if member is not host and game.key_of(member) == state.host:
        if host.is_cohost and game.is_online(member):
            raise RefusedError("host_only")
        state.former_host = state.former_host or state.host
    restored = Phrase(
        "The host gives the name and seat of {who} to another device, which sees no earlier cards."
    )
    game.note(restored(who=name))
    if host is not state.members[state.host] or state.former_host:  # only the host names a co-host
        set_cohost(game, member, False)
    _move_blind(game, member, key)


def _move_blind(game: HostedGame, member: Member, key: str) -> None:
    """Without the old browser's consent, so the new one may not see what that one was dealt."""
    _remember(game, game.key_of(member), Claim(name=member.name, status="replaced"))
    member.knows_from = game.state.hands + 1
    _move(game, member, key)


def _remember(game: HostedGame, key: str, claim: Claim) -> None:
    claims = game.state.claims
    claims.pop(key, None)
    if len(claims) >= MAX_CLAIMS:
        del claims[next(iter(claims))]
    claims[key] = claim


def _move(game: HostedGame, member: Member, key: str) -> None:
    state, old = game.state, game.key_of(member)
    if former := state.members.get(key):
        if game.is_host(key) or game.entrant(former):
            raise RefusedError("stale")
        # The name that this browser had stays taken, as the ledger and the chat may hold it.
        state.requests.pop(former.name, None)
        waiting_list.drop(game, former)
    keys = {old: key} | ({key: f"former:{former.name}"} if former else {})
    state.members = {keys.get(was, was): each for was, each in state.members.items()}
    state.claims.pop(key, None)
    member.seat_link = ""
    state.host = key if state.host == old else state.host
    state.stand_in = key if state.stand_in == old else state.stand_in
    if state.stand_in and state.host == key:
        host_returns(game)


def make_host(game: HostedGame, member: Member) -> None:
    if game.entrant(member) is None:
        raise RefusedError("not_seated")
    if member.bot or member.removed:
        raise RefusedError("cannot_host", "name")
    if (key := game.key_of(member)) != game.state.host:
        game.state.host, game.state.stand_in, member.is_cohost = key, None, False
        game.note(Phrase("{who} is the host now.")(who=member.name))


def may_stand_in(game: HostedGame, member: Member | None) -> bool:
    """One who has been dealt in, so that the link alone gives no powers over friends' games.

    Until a friend has been, it is enough to have sat down or to have asked for a seat.
    """
    if member is None or member.removed:
        return False
    if member.has_played:
        return True
    state = game.state
    friends = (each for key, each in state.members.items() if key != state.host and not each.bot)
    has_sat = any(account.name == member.name for account in game.whole.ledger.accounts)
    is_coming = has_sat or member.invited or member.name in state.requests
    return is_coming and not any(each.has_played and not each.removed for each in friends)


def stand_in(game: HostedGame, member: Member) -> None:
    game.state.stand_in = game.key_of(member)
    game.note(Phrase("{who} stands in until the host is back.")(who=member.name))


def host_returns(game: HostedGame) -> None:
    game.state.stand_in = None
    game.note(Phrase("{who} is the host again.")(who=game.state.members[game.state.host].name))


def set_cohost(game: HostedGame, member: Member, on: bool) -> None:
    """A co-host has the host's powers whether or not the host is there."""
    key = game.key_of(member)
    if on and (key not in game.people or member.removed or key == game.state.host):
        raise RefusedError("cannot_host", "name")
    if on != member.is_cohost:
        member.is_cohost = on
        told = Phrase("The host makes {who} a co-host.")
        game.note((told if on else Phrase("{who} is no longer a co-host."))(who=member.name))


def sign_as_cohost(cohost: Member, lines: Sequence[Line]) -> None:
    """The log tells an order as the host's, so its first line says whose it was."""
    by = translations(Phrase("(Co-host: {who})")(who=cohost.name))
    for line in lines[:1]:
        line["text"] = {lang: f"{text} {by[lang]}" for lang, text in line["text"].items()}
