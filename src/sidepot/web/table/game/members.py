"""Who has a name at a table: people, and the bots that the host adds."""

from itertools import count
from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.config import MAX_MEMBERS
from sidepot.web.table.game.names import likeness, nickname
from sidepot.web.table.game.state import HostedGame, Member
from sidepot.web.table.messages import BotLevel

_BOT_NAMES: Final = Phrase("Fox Owl Lynx Bear Otter Raven Wolf Heron Moose")
_MIXED: Final[tuple[BotLevel, ...]] = ("strong", "regular", "expert")


def is_name_fixed(game: HostedGame, member: Member) -> bool:
    """A nickname can change until the ledger, a hand or the host has seen it."""
    if member.has_played or member.removed or member.name in game.state.requests:
        return True
    return any(account.name == member.name for account in game.table.ledger.accounts)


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


def spare_bot(game: HostedGame, level: BotLevel | None = None) -> Member:
    """A bot that has left, or else a new one. By default it plays at the table's level."""
    members, usual = game.state.members.values(), game.state.terms.bot_level
    seated = sum(bool(member.bot) for _, _, member in game.seated())
    level = level or (_MIXED[seated % len(_MIXED)] if usual == "mixed" else usual)
    bot = next((each for each in members if each.bot and game.seat_of(each) is None), None)
    if bot is None:
        animals = _BOT_NAMES.say(game.state.terms.lang).split()
        names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in animals)
        name = next(name for name in names if not namesake(game, name))
        bot = _enrol(game, f"bot:{name}", name)
    bot.bot = level
    return bot


def _enrol(game: HostedGame, key: str, name: str) -> Member:
    if len(game.state.members) >= MAX_MEMBERS:
        raise RefusedError("too_many_names", most=MAX_MEMBERS)
    member = game.state.members[key] = Member(name=name, bank=game.state.terms.bank_seconds)
    return member
