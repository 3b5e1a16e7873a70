"""Names, seats and chips between hands."""

from itertools import count
from typing import Final

from sidepot.errors import TableError
from sidepot.game.table.table import Table
from sidepot.game.table.tournament import Tournament
from sidepot.rules.house import home_game_rules
from sidepot.web.config import MAX_MEMBERS, MAX_ON_TABLE
from sidepot.web.game.names import likeness, nickname
from sidepot.web.game.state import HostedGame, HostedState, Member
from sidepot.web.messages import NewTable
from sidepot.web.refusals import RefusedError
from sidepot.words.phrase import Phrase

_BOT_NAMES: Final = ("Fox", "Owl", "Lynx", "Bear", "Otter", "Raven", "Wolf", "Heron", "Moose")


def open_game(terms: NewTable, host: str) -> HostedGame:
    stakes = terms.in_structure(terms.structure)
    table = Table(
        Tournament(
            Tournament.rising(stakes),
            stack=terms.stack,
            seconds_per_level=60 * terms.level_minutes,
            buy_in=terms.buy_in,
        )
        if terms.tournament
        else stakes,
        seats=terms.seats,
        rules=home_game_rules(terms.tournament),
        showdown="manual",
    )
    game = HostedGame(table, HostedState(terms=terms, host=host, started=terms.against_bots))
    sit_down(game, introduce(game, host, terms.name), 0)
    for seat in range(1, terms.seats) if terms.against_bots else ():
        sit_down(game, spare_bot(game), seat)
    return game


def introduce(game: HostedGame, key: str, text: str) -> Member:
    """Give a browser its nickname. It can change until the ledger or the host has seen it."""
    name, members = nickname(text), game.state.members
    member = members.get(key)
    if member and member.name == name:
        return member
    booked = {account.name for account in game.table.ledger.accounts}
    if member and (member.name in booked or member.name in game.state.requests):
        raise RefusedError("name_fixed")
    if any(likeness(each.name) == likeness(name) for each in members.values() if each != member):
        raise TableError(f"{name!r} is taken", "name_taken")
    if member is None:
        return _enrol(game, key, name)
    game.note(Phrase("{old} is now {new}.", "{old} теперь {new}.")(old=member.name, new=name))
    member.name = name
    return member


def spare_bot(game: HostedGame) -> Member:
    """A bot that has left, or else a new one."""
    members = game.state.members.values()
    for member in members:
        if member.is_bot and game.seat_of(member) is None:
            return member
    taken = {likeness(member.name) for member in members}
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in _BOT_NAMES)
    name = next(name for name in names if likeness(name) not in taken)
    return _enrol(game, f"bot:{name}", name, is_bot=True)


def _enrol(game: HostedGame, key: str, name: str, is_bot: bool = False) -> Member:
    if len(game.state.members) >= MAX_MEMBERS:
        raise RefusedError("too_many_names", most=MAX_MEMBERS)
    member = Member(name=name, bank=game.state.terms.bank_seconds, is_bot=is_bot)
    game.state.members[key] = member
    return member


def join(game: HostedGame, member: Member, seat: int | None, is_host: bool) -> None:
    if game.seat_of(member) is not None:
        raise RefusedError("already_seated")
    if is_host or not (game.state.terms.approval or member.removed):
        sit_down(game, member, seat)
    elif member.name not in game.state.requests:
        # A trial on a copy refuses now what approval would refuse later.
        Table.from_json(game.table.to_json()).join(member.name, game.state.terms.stack, seat=seat)
        game.state.requests[member.name] = seat
        game.note(Phrase("{who} asks for a seat.", "{who} просит место.")(who=member.name))


def sit_down(game: HostedGame, member: Member, seat: int | None) -> None:
    stack = game.state.terms.stack
    game.table.join(member.name, stack, seat=seat)
    game.state.requests.pop(member.name, None)
    member.removed = member.timed_out = member.rebuying = False
    member.adjustment = 0
    sits = Phrase(
        "{who} sits down with {n} {n:chip|chips}.",
        "{who} садится за стол, в стеке {n} {n:фишка|фишки|фишек}.",
    )
    game.note(sits(who=member.name, n=stack))


def leave(game: HostedGame, member: Member) -> None:
    if member.name in game.state.requests:
        del game.state.requests[member.name]
        return
    seat, player = game.seat_and_player(member)
    if not player.leaving:
        game.table.leave(seat)
        game.note(Phrase("{who} leaves the table.", "{who} выходит из-за стола.")(who=member.name))


def sit_out(game: HostedGame, member: Member) -> None:
    seat, player = game.seat_and_player(member)
    if not player.sitting_out:
        game.table.sit_out(seat)
        game.note(Phrase("{who} sits out.", "{who} пропускает раздачи.")(who=member.name))


def sit_in(game: HostedGame, member: Member) -> None:
    seat, player = game.seat_and_player(member)
    if member.removed:
        raise RefusedError("removed")
    member.timed_out = False
    if player.sitting_out:
        game.table.sit_in(seat)
        game.note(Phrase("{who} is back.", "{who} возвращается в игру.")(who=member.name))


def rebuy(game: HostedGame, member: Member) -> None:
    seat, player = game.seat_and_player(member)
    if game.table.tournament:
        raise TableError("a tournament has no rebuys", "tournament")
    if player.stack >= game.state.terms.stack and not game.is_playing(seat):
        raise RefusedError("no_rebuy", most=game.state.terms.stack)
    member.rebuying = True


def room_for_chips(game: HostedGame) -> int:
    """Well inside the table's own limit, so a change that waits for a hand's end cannot fail."""
    return MAX_ON_TABLE - sum(
        player.stack + max(0, member.adjustment) for _, player, member in game.seated()
    )


def move_chips(game: HostedGame) -> None:
    """Make the rebuys and adjustments of all who are not in a hand."""
    table = game.table
    for seat, player, member in [] if table.tournament else game.seated():
        is_due = member.adjustment or member.rebuying or (member.is_bot and not player.stack)
        if not is_due or game.is_playing(seat):
            continue
        change = max(member.adjustment, -player.stack)
        stack = player.stack + change
        if change:
            (table.add_chips if change > 0 else table.remove_chips)(seat, abs(change))
            adjusted = Phrase(
                "The host changes a stack by {change:+}: {who} now has {stack}.",
                "Хозяин меняет стек: {who}, {change:+}. Теперь в стеке {stack}.",
            )
            game.note(adjusted(who=member.name, change=change, stack=stack))
        short = game.state.terms.stack - stack
        wants = member.rebuying or (member.is_bot and not stack)
        if wants and 0 < short <= room_for_chips(game):
            table.add_chips(seat, short)
            bought = Phrase(
                "{who} buys {n} more {n:chip|chips}.", "{who} докупает {n} {n:фишку|фишки|фишек}."
            )
            game.note(bought(who=member.name, n=short))
        member.adjustment, member.rebuying = 0, False
