"""R3, R22, R23: where the button and the blinds fall from hand to hand, and who is dealt in.

Here a seat is a place at the table, numbered clockwise. It keeps its number from hand to hand.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple


class Positions(NamedTuple):
    """Under the dead button, `button` and `small_blind` may be seats that are not dealt in."""

    button: int
    small_blind: int
    big_blind: int
    dealt: tuple[int, ...]
    """Clockwise from the button's left."""


class Lineup(NamedTuple):
    """The seats before a hand. `ready` has at least two, and the other sets are parts of it."""

    size: int
    ready: Set[int]
    """Those with chips who are not sitting out."""
    stayed: Set[int]
    """Those who were dealt the last hand."""
    owing: Set[int]
    """Those who must post to come in."""
    waiting: Set[int]
    """Those who chose to wait for the big blind."""


def between(size: int, start: int, end: int) -> set[int]:
    """The seats after `start` and before `end`, clockwise."""
    return {(start + step) % size for step in range(1, (end - start) % size or size)}


def first_positions(lineup: Lineup, button: int) -> Positions:
    """Everyone is dealt in. If the button's seat is not ready, it passes to the next that is."""
    ready = lineup.ready
    button = _after(button - 1, ready)
    small = button if len(ready) == 2 else _after(button, ready)
    return _positions(button, small, _after(small, ready), ready)


def next_positions(lineup: Lineup, last: Positions, moving: bool) -> Positions:
    button, small, big, dealt = _moved_on(lineup, last, moving)
    if begins_afresh(lineup, last, moving):  # around the big blind
        dealt = lineup.ready
        small = _before(big, dealt)
        button = _before(small, dealt)
    if len(dealt) == 2:
        # R3: the button posts the small blind, and nobody takes the big blind twice running.
        big = _after(last.big_blind, dealt)
        button = small = _after(big, dealt)
    return _positions(button, small, big, dealt)


def begins_afresh(lineup: Lineup, last: Positions, moving: bool) -> bool:
    """R23: there is no game to wait for, so everyone is dealt in and nobody posts to come in."""
    *_, dealt = _moved_on(lineup, last, moving)
    return len(dealt) < 2 or (moving and len(lineup.stayed) < 2)


def _moved_on(lineup: Lineup, last: Positions, moving: bool) -> tuple[int, int, int, Set[int]]:
    """The button, the blinds and the seats that are dealt in, if the game goes on."""
    size, ready, stayed, owing, waiting = lineup
    if moving and len(stayed) >= 2:
        # R22: the button moves to the next player, with the blinds behind it.
        button = _after(last.button, stayed)
        small = _after(button, stayed)
        big = _after(small, ready)
    else:
        # R22: the big blind moves to the next player, and the others follow where it has been.
        button, small, big = last.small_blind, last.big_blind, _after(last.big_blind, ready)

    # R23: nobody comes in between the button and the small blind, or posts on either.
    held_back = between(size, button, small) | (owing & {button, small}) | waiting
    return button, small, big, (ready - held_back) | {big}


class Debt(NamedTuple):
    """R23: the blinds that a player has missed."""

    small_blind: bool = False
    big_blind: bool = False


class Posts(NamedTuple):
    """R23: what a debt costs. The big blind counts as a bet, and the small blind does not."""

    live: int
    dead: int


def blinds_missed(size: int, positions: Positions, seat: int, is_absent: bool) -> Debt:
    """R23: what a hand costs a player who has played before, and is not dealt in.

    Missing the big blind costs both. The small blind alone is not held against a player who was
    there to post it, and had to wait.
    """
    button, small, big, _ = positions
    if seat == big or seat in between(size, small, big):  # another may sit where a leaver sat
        return Debt(small_blind=True, big_blind=True)
    passed_by_small = button != small and (seat == small or seat in between(size, button, small))
    return Debt(small_blind=passed_by_small and is_absent)


def debt_on_return(size: int, last: Positions, left: int, taken: int, debt: Debt) -> Debt:
    """R23: what a player owes who left one seat with this debt, and sits down in another.

    Moving further from the big blind counts as missing it.
    """
    was_away, is_away = ((seat - last.big_blind - 1) % size for seat in (left, taken))
    return Debt(small_blind=True, big_blind=True) if is_away > was_away else debt


def price_of(debt: Debt, small_blind: int, big_blind: int) -> Posts:
    return Posts(live=big_blind * debt.big_blind, dead=small_blind * debt.small_blind)


def entry_posts(
    positions: Positions, debts: Mapping[int, Debt], small_blind: int, big_blind: int
) -> tuple[dict[int, int], dict[int, int]]:
    """R23: by seat, the live and the dead chips that it costs to come in.

    A player whose turn it is to post a blind pays only that.
    """
    blinds = positions.small_blind, positions.big_blind
    due = {
        seat: price_of(debts[seat], small_blind, big_blind)
        for seat in positions.dealt
        if seat in debts and seat not in blinds
    }
    live = {seat: posts.live for seat, posts in due.items() if posts.live}
    return live, {seat: posts.dead for seat, posts in due.items() if posts.dead}


def _after(seat: int, seats: Set[int]) -> int:
    return min(seats, key=lambda other: (other <= seat, other))


def _before(seat: int, seats: Set[int]) -> int:
    return max(seats, key=lambda other: (other < seat, other))


def _positions(button: int, small: int, big: int, dealt: Set[int]) -> Positions:
    order = sorted(dealt, key=lambda seat: (seat <= button, seat))
    return Positions(button, small, big, tuple(order))
