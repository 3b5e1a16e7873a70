"""Coming into a game: sitting down, coming back, rebuying, re-entering and playing again.

A page shows the price, and the player's own request agrees to it. Nobody is charged more than
that: one who owes more in blinds waits for the big blind, and one whose seat has become dearer is
invited to ask again.
"""

from sidepot.language.phrase import Phrase
from sidepot.rules.button import Posts
from sidepot.web.table.game import chips, waiting_list
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Member, SeatWish


def usual_seat(game: HostedGame, member: Member) -> int | None:
    """The one that they left, if it is free. Else the first that nobody is invited back to."""
    free = [seat for seat, player in enumerate(game.table.players) if player is None]
    left = chips.departure(game, member)
    if (own := left.seat if left else member.last_seat) in free:
        return own
    kept = {each.last_seat for each in game.state.members.values()}
    return min(free, key=lambda seat: seat in kept, default=None)


def owed(game: HostedGame, member: Member) -> Posts:
    """The missed blinds that coming in costs: where they sit, or else in their usual seat."""
    if game.seat_of(member) is not None:
        return game.table.owed(member.name)
    if not chips.departure(game, member):
        return Posts(0, 0)
    return game.table.owed(member.name, usual_seat(game, member))


def agreed_posts(game: HostedGame, member: Member, wait: bool) -> int:
    return 0 if wait else sum(owed(game, member))


def wish_of(
    game: HostedGame,
    member: Member,
    seat: int | None = None,
    stack: int | None = None,
    wait: bool = True,
) -> SeatWish:
    """A request for a seat, at the price that the member's page shows now."""
    terms = game.state.terms
    return SeatWish(
        seat=None if game.has_many_tables else seat,
        stack=chips.buy_in(game, member).chosen(stack, "stack"),
        posts=agreed_posts(game, member, wait),
        buy_in=terms.buy_in if terms.tournament else 0,
    )


def sit_down(game: HostedGame, member: Member, wish: SeatWish) -> None:
    take_seat(game, member, wish)
    member.posts, member.top_up, member.rebuy_to = wish.posts, 0, None
    member.timed_out = member.excused = member.straddles = False
    sits = Phrase("{who} sits down with {n} {n:chip|chips}.")
    game.of(member).note_here(sits(who=member.name, n=wish.stack))


def take_seat(game: HostedGame, member: Member, wish: SeatWish) -> None:
    seat = usual_seat(game, member) if wish.seat is None else wish.seat
    if game.director:
        game.director.join(member.name, seat=None if game.has_many_tables else seat)
        game.follow()
    else:
        is_newcomer = chips.is_newcomer(game, member)
        game.table.join(member.name, wish.stack, seat=seat, as_newcomer=is_newcomer)
    game.state.requests.pop(member.name, None)
    waiting_list.drop(game, member)
    member.removed = member.removal = member.turned_down = member.last_seat = None
    member.invited = False


def grant(game: HostedGame, member: Member, wish: SeatWish) -> None:
    """Seat one who has waited, as near to their wish as the table now allows."""
    terms, stacks = game.state.terms, chips.buy_in(game, member)
    stack = min(wish.stack or stacks.usual, stacks.most)
    if terms.tournament:
        stack, is_dearer = terms.stack, terms.buy_in > wish.buy_in
    else:
        # More of the chips that they left with cost nothing.
        is_dearer = stack < stacks.least and not stacks.returning
        stack = max(stack, stacks.least)
    if is_dearer:
        invite(game, member)
        return
    is_free = wish.seat is not None and game.table.players[wish.seat] is None
    seat = wish.seat if is_free else None
    sit_down(game, member, SeatWish(seat=seat, stack=stack, posts=wish.posts))


def invite(game: HostedGame, member: Member) -> None:
    game.state.requests.pop(member.name, None)
    member.invited, member.removed, member.removal, member.turned_down = True, None, None, None


def ask_again(game: HostedGame, host: Member) -> None:
    """Before a tournament's first hand, withdraw the people who have not agreed to its buy-in."""
    for member in game.state.members.values():
        member.removal = None
    for _, member in game.entrants():
        if member.removed or not (member.bot or member is host):
            seat = None if game.has_many_tables else game.seat_of(member)
            game.leave(member)
            if not member.removed:
                member.invited, member.last_seat = True, seat


def sit_in(game: HostedGame, member: Member, wait: bool) -> None:
    seat, player = game.seat_and_player(member)
    member.timed_out = member.excused = False
    member.posts = agreed_posts(game, member, wait)
    game.table.sit_in(seat)
    if player.sitting_out:
        game.note_here(Phrase("{who} is back.")(who=member.name))


def rebuy(game: HostedGame, member: Member, to: int | None, wait: bool) -> None:
    """One who had no chips comes back by buying them."""
    if stacks := chips.rebuy_range(game, member):
        member.rebuy_to = stacks.chosen(to, "to")
    if not game.seat_and_player(member)[1].stack:
        sit_in(game, member, wait)


def reenter(game: HostedGame, member: Member) -> None:
    game.tournament.reenter(member.name)
    game.follow()
    member.timed_out = member.excused = member.is_out = False
    game.note_quietly(Phrase("{who} enters again.")(who=member.name))


def add_on(game: HostedGame, member: Member) -> None:
    member.adds_on = True
    if game.is_playing(game.seat_and_player(member)[0]):
        game.note_here(Phrase("{who} will take the add-on after this hand.")(who=member.name))


def make_add_ons(game: HostedGame) -> None:
    """Those that wait, for all who are not in a hand."""
    for member in (each for each in game.state.members.values() if each.adds_on):
        own = game.of(member)
        if (seat := own.seat_of(member)) is not None and own.is_playing(seat):
            continue
        member.adds_on = False
        if game.tournament.can_add_on(member.name):
            game.tournament.add_on(member.name)
            takes = Phrase("{who} takes the add-on of {n} {n:chip|chips}.")
            own.note_here(takes(who=member.name, n=game.state.terms.add_on_chips))
        else:
            # A phone shows a note, and the player is counting on those chips.
            game.note(Phrase("It is too late for the add-on of {who}.")(who=member.name))


def wait_for_big_blinds(game: HostedGame) -> None:
    """However they came back, people who owe more than they agreed to post wait instead."""
    for seat, player, member in [] if game.director else game.seated():
        price = sum(game.table.owed(member.name))
        if not price or player.sitting_out:
            member.posts = 0
        elif player.stack and price > member.posts and not member.bot:
            member.posts = 0
            game.table.sit_in(seat, wait_for_big_blind=True)
