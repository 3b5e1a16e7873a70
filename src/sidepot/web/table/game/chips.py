"""A cash game's chips between hands: buy-ins, rebuys, top-ups and the host's changes."""

from typing import NamedTuple

from sidepot.errors import TableError
from sidepot.game.table.player import Departure
from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.config import EVENING_GAP, MAX_ON_TABLE
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Member


class Stacks(NamedTuple):
    """The stacks that a player may choose from."""

    least: int
    most: int
    usual: int
    returning: bool = False

    def chosen(self, stack: int | None, field: str) -> int:
        if stack is not None and not self.least <= stack <= self.most:
            raise RefusedError("bad_stack", field, least=self.least, most=self.most)
        return stack or self.usual


def buy_in(game: HostedGame, member: Member | None) -> Stacks:
    """Nobody takes chips off the table by leaving, or is made to buy more."""
    terms, left = game.state.terms, departure(game, member)
    if left and left.stack:
        return Stacks(left.stack, max(left.stack, terms.most_stack), left.stack, returning=True)
    return Stacks(terms.least_stack, terms.most_stack, terms.stack)


def departure(game: HostedGame, member: Member | None) -> Departure | None:
    """The seat, stack and debts of one who left this evening."""
    if member is None or is_newcomer(game, member):
        return None
    return game.table.departed.get(member.name)


def is_newcomer(game: HostedGame, member: Member) -> bool:
    """Whether they have not had a seat this evening."""
    return game.now - member.seated_at > EVENING_GAP


def rebuy_range(game: HostedGame, member: Member) -> Stacks | None:
    """None for a stack that is full. During a hand that is not known yet."""
    terms, (seat, player) = game.state.terms, game.seat_and_player(member)
    stack = 0 if game.is_playing(seat) else player.stack
    if stack >= terms.most_stack:
        return None
    usual = terms.stack if stack < terms.stack else terms.most_stack
    return Stacks(max(terms.least_stack, stack + 1), terms.most_stack, usual)


def set_top_up(game: HostedGame, member: Member, to: int) -> None:
    member.top_up = to and buy_in(game, None).chosen(to, "to")


def adjust(game: HostedGame, member: Member, amount: int) -> None:
    seat, player = game.seat_and_player(member)
    if not -(player.stack + member.adjustment) <= amount <= max(0, _room_for_chips(game)):
        raise TableError("the stack would be out of range", "too_many_chips")
    member.adjustment += amount
    if amount and game.is_playing(seat):
        queued = Phrase("The host will change a stack after this hand: {who}, {change:+}.")
        game.note(queued(who=member.name, change=amount))


def move_chips(game: HostedGame) -> None:
    """Make the changes that wait for all who are not in a hand."""
    table, terms = game.table, game.state.terms
    for seat, player, member in [] if game.director else game.seated():
        if game.is_playing(seat):
            continue
        stack = player.stack
        if change := max(member.adjustment, -stack):
            (table.add_chips if change > 0 else table.remove_chips)(seat, abs(change))
            stack += change
            adjusted = Phrase("The host changes a stack by {change:+}: {who} now has {stack}.")
            game.note(adjusted(who=member.name, change=change, stack=stack))
        asked = terms.stack if member.bot and not stack else member.rebuy_to or 0
        member.adjustment, member.rebuy_to = 0, None
        short = min(max(asked, member.top_up), terms.most_stack) - stack
        if 0 < short <= _room_for_chips(game):
            table.add_chips(seat, short)
            bought = Phrase("{who} buys {n} more {n:chip|chips}.")
            # Notes are kept for ever, and a top-up can follow every hand.
            game.note(bought(who=member.name, n=short), "note" if asked else "hand")


def drop_adjustments(game: HostedGame) -> None:
    """A ledger that is closed or settled is final, so nothing waits for a player who has left."""
    for member in game.state.members.values():
        if member.adjustment:
            dropped = Phrase(
                "A change of stack is dropped, as the table is closed: {who}, {change:+}."
            )
            game.note(dropped(who=member.name, change=member.adjustment))
            member.adjustment = 0


def _room_for_chips(game: HostedGame) -> int:
    """Well inside the table's own limit, so a change that waits for a hand's end cannot fail."""
    promised = sum(max(0, member.adjustment) for member in game.state.members.values())
    return MAX_ON_TABLE - promised - sum(player.stack for player in game.table.players if player)
