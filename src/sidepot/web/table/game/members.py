"""Who has a name at a table: people, and the bots that the host adds."""

from itertools import count
from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.config import MAX_MEMBERS, MAX_NAME
from sidepot.web.table.game import waiting_list
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.names import likeness, nickname
from sidepot.web.table.game.state import Member
from sidepot.web.table.messages import BotLevel

_BOT_NAMES: Final = Phrase("Fox Owl Lynx Bear Otter Raven Wolf Heron Moose")
_MIXED: Final[tuple[BotLevel, ...]] = ("strong", "regular", "expert")


def is_name_fixed(game: HostedGame, member: Member) -> bool:
    """A nickname can change until the ledger, a hand or the host has seen it."""
    if member.has_played or member.removed or member.name in game.state.requests:
        return True
    if waiting_list.place_of(game, member) is not None:
        return True
    return any(account.name == member.name for account in game.whole.ledger.accounts)


def namesake(game: HostedGame, name: str) -> Member | None:
    wanted = likeness(name)
    return next((m for m in game.state.members.values() if likeness(m.name) == wanted), None)


def introduce(game: HostedGame, key: str, text: str) -> Member:
    """Give a browser its nickname."""
    name, member = nickname(text), game.state.members.get(key)
    if member and member.name == name:
        return member
    if member and is_name_fixed(game, member):
        raise RefusedError("removed" if member.removed else "name_fixed", "name")
    if (other := namesake(game, name)) and other is not member:
        raise RefusedError("name_taken", "name")
    game.state.claims.pop(key, None)
    if member is None:
        return _enrol(game, key, name)
    game.note(Phrase("{old} is now {new}.")(old=member.name, new=name))
    member.name = name
    return member


def spare_bot(game: HostedGame, level: BotLevel | None = None, own: str | None = None) -> Member:
    """A bot that has left, or else a new one. By default it plays at the table's level.

    `own` names one of the server's own bots instead.
    """
    if own is not None and own not in game.own_bots:
        raise RefusedError("no_such_bot", "bot")
    members, usual = game.state.members.values(), game.state.terms.bot_level
    playing = {member.name for _, member in game.entrants() if member.bot}
    level = level or (_MIXED[len(playing) % len(_MIXED)] if usual == "mixed" else usual)
    alike = (each for each in members if each.bot and each.own_bot == own)
    bot = next((each for each in alike if each.name not in playing), None)
    if bot is None:
        stems = [own] if own else _BOT_NAMES.say(game.state.terms.lang).split()
        names = (_numbered(stem, n) for n in count(1) for stem in stems)
        taken = {likeness(member.name) for member in members}
        name = next(name for name in names if likeness(name) not in taken)
        bot = _enrol(game, f"bot:{name}", name)
    bot.bot, bot.own_bot, bot.is_replaced = level, own, False
    return bot


def _numbered(name: str, number: int) -> str:
    ending = f" {number}" if number > 1 else ""
    return name[: MAX_NAME - len(ending)].rstrip() + ending


def bots_to_swap(game: HostedGame) -> list[Member]:
    """The seated bots that the server has lost or regained by a restart."""
    own = (member for _, member in game.entrants() if member.own_bot)
    return [each for each in own if each.is_replaced == (each.own_bot in game.own_bots)]


def swap_bots(game: HostedGame) -> None:
    for member in bots_to_swap(game):
        member.is_replaced = not member.is_replaced
        told = Phrase("{who} is on the server again, and plays for itself.")
        if member.is_replaced:
            told = Phrase("{who} is no longer on the server, so a built-in bot plays its chips.")
        game.note(told(who=member.name))


def _enrol(game: HostedGame, key: str, name: str) -> Member:
    most = MAX_MEMBERS + (2 * game.state.terms.most_players if game.has_many_tables else 0)
    if len(game.state.members) >= most:
        raise RefusedError("too_many_names", most=most)
    member = game.state.members[key] = Member(name=name, bank=game.state.terms.bank_seconds)
    return member
