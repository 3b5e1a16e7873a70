"""The host removes a person, and undoes it."""

from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game import allowed, chips, entry, seating
from sidepot.web.table.game.state import HostedGame, Member, Removal, SeatWish


def remove(game: HostedGame, host: Member, member: Member) -> None:
    # A stand-in can clear the seat of an absent host, but cannot bar them.
    is_barred = member is not host and game.key_of(member) != game.state.host
    seat = game.seat_of(member)
    player = None if seat is None else game.table.players[seat]
    if seat is None and (member.bot or not is_barred):
        raise RefusedError("not_seated", "name")
    if member is host:
        seating.leave(game, member)
        return
    if member.removed:
        return
    game.state.requests.pop(member.name, None)
    if is_barred:
        # One who was leaving anyway has no seat to be given back.
        had_seat = member.invited or (player and not player.leaving)
        member.removed = "player" if had_seat else "watcher"
        member.turned_down, member.invited = None, False
        game.state.claims.pop(game.key_of(member), None)
    if seat is not None and player and not player.leaving:
        if is_barred:
            member.removal = Removal(
                seat=seat,
                stack=player.stack,
                sitting_out=player.sitting_out,
                timed_out=member.timed_out,
            )
        seating.vacate(game, member)
    game.note(Phrase("The host removes {who}.")(who=member.name))


def readmit(game: HostedGame, member: Member) -> None:
    """All is as before, unless the game has gone on without their seat. Then they are invited."""
    if not member.removed:
        raise RefusedError("not_removed", "name")
    had_seat, before = member.removed == "player", member.removal
    member.removed = member.removal = member.turned_down = None
    if before and game.seat_of(member) is None and _is_seat_as_left(game, member, before):
        left = chips.departure(game, member)  # the hand that they were in may have ended since
        stack = left.stack if left else before.stack
        entry.take_seat(game, member, SeatWish(seat=before.seat, stack=stack))
    back = Phrase("The host lets {who} back in.")
    if (seat := game.seat_of(member)) is None:
        if had_seat:
            member.invited = not member.bot
            back = Phrase("The host undoes a removal: {who} can take a seat again.")
    elif before:
        member.timed_out = before.timed_out
        game.table.stay(seat)
        (game.table.sit_out if before.sitting_out else game.table.sit_in)(seat)
    elif not game.table.tournament:
        back = Phrase("The host undoes a removal, but {who} still leaves after this hand.")
    game.note(back(who=member.name))


def _is_seat_as_left(game: HostedGame, member: Member, before: Removal) -> bool:
    table = game.table
    if table.players[before.seat] or chips.is_newcomer(game, member):
        return False
    if table.tournament:
        return allowed.can_enter(game) and before.stack == table.tournament.stack
    return bool(before.stack or chips.departure(game, member))
