"""Sitting down, sitting out and leaving."""

from sidepot.game.table.table import Table
from sidepot.phrase import Phrase
from sidepot.rules.button import Posts
from sidepot.web.game import chips
from sidepot.web.game.members import introduce, spare_bot
from sidepot.web.game.state import HostedGame, HostedState, Learner, Member, SeatWish
from sidepot.web.game.terms import checked, table_of
from sidepot.web.messages import NewTable


def open_game(asked: NewTable, host: str) -> HostedGame:
    terms = checked(asked)
    state = HostedState(terms=terms, host=host, started=terms.against_bots)
    game = HostedGame(table_of(terms), state)
    sit_down(game, member := introduce(game, host, asked.name), SeatWish(seat=0))
    if asked.learn:
        state.learner = Learner(name=member.name, guided_hand=1)
    for seat in range(1, terms.seats) if terms.against_bots else ():
        sit_down(game, spare_bot(game), SeatWish(seat=seat))
    return game


def needs_approval(game: HostedGame, key: str) -> bool:
    member = game.state.members.get(key)
    return not game.is_host(key) and (game.state.terms.approval or bool(member and member.removed))


def join(game: HostedGame, key: str, wish: SeatWish) -> None:
    member = game.state.members[key]
    game.state.claims.pop(key, None)
    if not needs_approval(game, key):
        sit_down(game, member, wish)
        return
    # A trial on a copy refuses now what approval would refuse later.
    stack = chips.buy_in(game, member).chosen(wish.stack, "stack")
    Table.from_json(game.table.to_json()).join(member.name, stack, seat=wish.seat)
    game.state.requests[member.name], member.turned_down = wish, None
    game.note(Phrase("{who} asks for a seat.", "{who} просит место.")(who=member.name))


def usual_seat(game: HostedGame, member: Member) -> int | None:
    """The one that they left, if it is free, or else the first that is."""
    free = [seat for seat, player in enumerate(game.table.players) if player is None]
    left = chips.departure(game, member)
    return left.seat if left and left.seat in free else next(iter(free), None)


def owed(game: HostedGame, member: Member, seat: int | None = None) -> Posts:
    """What coming in costs: where they sit, or else in this seat or their usual one."""
    if game.seat_of(member) is None and not chips.departure(game, member):
        return Posts(0, 0)
    return game.table.owed(member.name, usual_seat(game, member) if seat is None else seat)


def sit_down(game: HostedGame, member: Member, wish: SeatWish) -> None:
    stack = chips.buy_in(game, member).chosen(wish.stack, "stack")
    seat, left = (
        usual_seat(game, member) if wish.seat is None else wish.seat,
        chips.departure(game, member),
    )
    # A page shows the price of the usual seat. Another that costs more is not charged unannounced.
    price = owed(game, member, seat)
    waits = any(price) and (wish.wait or price > owed(game, member))
    game.table.join(
        member.name,
        stack,
        seat=seat,
        wait_for_big_blind=waits,
        as_newcomer=not left,
    )
    game.state.requests.pop(member.name, None)
    member.removed = member.turned_down = member.rebuy_to = None
    member.timed_out = member.straddles = False
    member.top_up = 0
    sits = Phrase(
        "{who} sits down with {n} {n:chip|chips}.",
        "{who} садится за стол, в стеке {n} {n:фишка|фишки|фишек}.",
    )
    game.note(sits(who=member.name, n=stack))


def grant(game: HostedGame, member: Member, wish: SeatWish) -> None:
    """Seat one who has waited, as near to their wish as the table now allows."""
    stacks = chips.buy_in(game, member)
    is_free = wish.seat is not None and game.table.players[wish.seat] is None
    stack = min(max(wish.stack or stacks.usual, stacks.least), stacks.most)
    sit_down(
        game, member, SeatWish(seat=wish.seat if is_free else None, stack=stack, wait=wish.wait)
    )


def settle_requests(game: HostedGame, can_enter: bool) -> None:
    """No request is left waiting for an approval that is not needed, or cannot be given."""
    state = game.state
    for name, wish in list(state.requests.items()):
        member = game.named(name)
        if can_enter and needs_approval(game, game.key_of(member)):
            continue
        if can_enter and None in game.table.players:
            grant(game, member, wish)
        else:
            del state.requests[name]
            member.turned_down = "too_late"
            lapses = Phrase("There is no seat for {who}.", "Свободного места нет: {who}.")
            game.note(lapses(who=name))


def leave(game: HostedGame, member: Member) -> None:
    if game.state.requests.pop(member.name, None):
        return
    vacate(game, member)
    game.note(Phrase("{who} leaves the table.", "{who} выходит из-за стола.")(who=member.name))


def vacate(game: HostedGame, member: Member) -> None:
    game.table.leave(game.seat_and_player(member)[0])
    member.timed_out, member.seated_at = False, game.now


def sit_out(game: HostedGame, member: Member) -> None:
    game.table.sit_out(game.seat_and_player(member)[0])
    game.note(Phrase("{who} sits out.", "{who} пропускает раздачи.")(who=member.name))


def sit_in(game: HostedGame, member: Member, wait: bool) -> None:
    seat, player = game.seat_and_player(member)
    member.timed_out = member.excused = False
    game.table.sit_in(seat, wait_for_big_blind=wait and any(owed(game, member)))
    if player.sitting_out:
        game.note(Phrase("{who} is back.", "{who} возвращается в игру.")(who=member.name))
