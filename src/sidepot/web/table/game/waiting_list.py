"""A full cash table's waiting list.

Free seats are held for those who have waited longest. Nobody is seated from it: one for whom a
seat is held sees the price, and joins as anyone does.
"""

from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.common.responses import Json
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Member, Waiting

HELD_SECONDS: Final = 120


def place_of(game: HostedGame, member: Member | None) -> int | None:
    """Counted from 0."""
    for at, each in enumerate(game.state.queue):
        if member and each.name == member.name:
            return at
    return None


def has_seat_for(game: HostedGame, member: Member | None) -> bool:
    """Whether a seat is free, and not held for somebody else."""
    place = place_of(game, member)
    return game.free_places > (len(game.state.queue) if place is None else place)


def add(game: HostedGame, member: Member) -> None:
    game.state.queue.append(Waiting(name=member.name))
    member.turned_down = None
    game.note(Phrase("{who} joins the waiting list.")(who=member.name))


def drop(game: HostedGame, member: Member) -> bool:
    """Whether they were on it."""
    if (place := place_of(game, member)) is not None:
        del game.state.queue[place]
    return place is not None


def offer_seats(game: HostedGame) -> None:
    """After every change, and when an offer's time is up."""
    state = game.state
    if game.is_closed:
        state.queue = []
    for waiting in list(state.queue):
        member = game.named(waiting.name)
        if not has_seat_for(game, member):
            waiting.offered_at = None
        elif waiting.offered_at is None:
            waiting.offered_at = game.now
            game.note(Phrase("A seat is held for {who}.")(who=member.name))
        elif member.name in state.requests:  # they have answered, and the host has not
            waiting.offered_at = game.now
        elif _seconds_left(game, waiting) == 0:
            drop(game, member)
            member.turned_down = "lapsed"
            lapsed = Phrase("{who} does not take the seat in time, and leaves the waiting list.")
            game.note(lapsed(who=member.name))


def _seconds_left(game: HostedGame, waiting: Waiting) -> float | None:
    """An offer starts afresh when people come back to an empty room, as after a restart."""
    if waiting.offered_at is None or waiting.name in game.state.requests or not game.online:
        return None
    return max(0, max(waiting.offered_at, game.attended_from) + HELD_SECONDS - game.now)


def next_lapse(game: HostedGame) -> float | None:
    """In seconds from now."""
    times = (_seconds_left(game, each) for each in game.state.queue)
    return min((left for left in times if left is not None), default=None)


def payload(game: HostedGame) -> list[Json]:
    return [
        {"name": each.name, "held": each.offered_at is not None, "left": _seconds_left(game, each)}
        for each in game.state.queue
    ]
