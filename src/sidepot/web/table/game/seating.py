"""Asking for a seat, sitting out and leaving."""

from sidepot.game.director.director import Director
from sidepot.game.table.table import Table
from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game import entry, waiting_list
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.members import introduce, spare_bot
from sidepot.web.table.game.state import HostedState, Learner, Member
from sidepot.web.table.game.terms import checked, table_of
from sidepot.web.table.messages import BotLevel, Join, NewTable


def open_game(asked: NewTable, host: str) -> HostedGame:
    terms = checked(asked)
    state = HostedState(terms=terms, host=host, started=terms.against_bots)
    game = HostedGame(table_of(terms), state)
    member = introduce(game, host, asked.name)
    entry.sit_down(game, member, entry.wish_of(game, member, seat=0))
    if asked.learn:
        state.learner = Learner(name=member.name, guided_hand=1)
    for _ in range(game.free_places if terms.against_bots else 0):
        add_bot(game)
    return game


def add_bot(
    game: HostedGame, seat: int | None = None, level: BotLevel | None = None, own: str | None = None
) -> None:
    bot = spare_bot(game, level, own)
    entry.sit_down(game, bot, entry.wish_of(game, bot, seat))


def needs_approval(game: HostedGame, key: str) -> bool:
    member = game.state.members.get(key)
    if game.is_host(key) or (member and member.invited):
        return False
    return game.state.terms.approval or bool(member and member.removed)


def join(game: HostedGame, key: str, asked: Join) -> None:
    member = game.state.members[key]
    wish = entry.wish_of(game, member, asked.seat, asked.stack, asked.wait)
    game.state.claims.pop(key, None)
    if not needs_approval(game, key):
        entry.sit_down(game, member, wish)
        return
    # A trial on a copy refuses now what approval would refuse later.
    if game.director is None:
        Table.from_json(game.table.to_json()).join(member.name, wish.stack, seat=wish.seat)
    elif wish.seat is not None:
        Director.from_json(game.director.to_json()).join(member.name, seat=wish.seat)
    game.state.requests[member.name], member.turned_down = wish, None
    game.note_quietly(Phrase("{who} asks for a seat.")(who=member.name))


def settle_requests(game: HostedGame, can_enter: bool) -> None:
    """No request is left waiting for an approval that is not needed, or cannot be given."""
    state = game.state
    for name, wish in list(state.requests.items()):
        member = game.named(name)
        is_closing = state.closed and not game.is_closed  # the host can still take that back
        if is_closing or (can_enter and needs_approval(game, game.key_of(member))):
            continue
        if can_enter and waiting_list.has_seat_for(game, member):
            entry.grant(game, member, wish)
        else:
            del state.requests[name]
            member.turned_down = "too_late"
            game.note(Phrase("There is no seat for {who}.")(who=name))


def leave(game: HostedGame, member: Member) -> None:
    if was_waiting := waiting_list.drop(game, member):
        game.note(Phrase("{who} leaves the waiting list.")(who=member.name))
    if game.state.requests.pop(member.name, None) or was_waiting:
        return
    leaves = Phrase("{who} leaves the table.")
    if game.director and game.whole.has_begun:
        leaves = Phrase("{who} leaves. Their chips stay, and pay the blinds.")
    elif game.is_playing(game.seat_and_player(member)[0]):
        leaves = Phrase("{who} leaves when this hand ends.")
    vacate(game, member)
    game.note_quietly(leaves(who=member.name))


def vacate(game: HostedGame, member: Member) -> None:
    game.leave(member)
    member.timed_out, member.seated_at = False, game.now


def sit_out(game: HostedGame, member: Member) -> None:
    game.table.sit_out(game.seat_and_player(member)[0])
    game.note_here(Phrase("{who} sits out.")(who=member.name))


def sit_out_absentee(game: HostedGame, member: Member) -> None:
    """By the host's order. The hand in play no longer waits for them."""
    seat, _ = game.seat_and_player(member)
    if game.is_online(member):
        raise RefusedError("not_absent", "name")
    member.timed_out = member.excused = True
    game.table.sit_out(seat)
    game.note(Phrase("The host sits out {who}, who is offline.")(who=member.name))
