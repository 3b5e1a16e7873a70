"""From a room's seats, button and posts to a `Setup`.

This only says which post is which. Whether each was the right amount is for the engine.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple, get_args

from sidepot.game.setup import Setup, make_setup
from sidepot.history.records.entry import UnreadableError
from sidepot.history.records.money import common_ante
from sidepot.language.phrase import Phrase
from sidepot.rules.blinds import blind_seats
from sidepot.rules.house import PRESETS, Rules
from sidepot.rules.state import NOBODY
from sidepot.rules.structures import STRUCTURES, FixedLimit, NoLimit

ROOM_RULES: Final = PRESETS["online"].replace(straddle_min_raise="big_blind")
UNCAPPED_RULES: Final = ROOM_RULES.replace(uncap="heads_up")
"""For tournaments, which lift the fixed-limit cap for the last two, and for unknown rooms."""

PostKind = Literal["ante", "small", "big", "both", "live", "dead", "straddle", "bomb_pot"]
POST_KINDS: Final = frozenset(get_args(PostKind))
_structure = lru_cache(maxsize=256)(lambda name, *blinds, **more: STRUCTURES[name](*blinds, **more))


class Player(NamedTuple):
    number: int
    """Of the seat at the table."""
    name: str
    stack: int


class Post(NamedTuple):
    who: int
    """The player's place in the record's own list."""
    kind: PostKind
    amount: int
    line: int


@dataclass(slots=True)
class TableTerms:
    """The terms that a record states. A blind of 0 is to be taken from the posts."""

    structure: str = NoLimit.name
    small_blind: int = 0
    big_blind: int = 0
    big_bet: int = 0
    button: int | None = None
    """A seat number, which may be empty."""
    rules: Rules = ROOM_RULES
    cap: int | None = None
    is_bomb_pot: bool = False
    small_blinds_play: bool = False
    """A small blind that is posted from outside the blinds is live. At most rooms it is dead."""
    boards: int = 1
    house_money: int = 0
    rake: int = 0
    players: list[Player] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)


class Positions(NamedTuple):
    order: list[int]
    """The players who are dealt in, from the button's left."""
    dead_small_blind: bool = False
    reverse_blinds: bool = False
    wrong_button: bool = False


def round_the_table(table: TableTerms, dealt: Sequence[int]) -> list[int]:
    """Clockwise, from the button's left if it is known."""
    numbers, button = [player.number for player in table.players], table.button or 0
    return sorted(dealt, key=lambda who: (numbers[who] <= button, numbers[who]))


def positions_of(table: TableTerms, dealt: Sequence[int], flop_opener: int | None) -> Positions:
    players, button, ring = table.players, table.button, round_the_table(table, dealt)
    if table.is_bomb_pot:
        first = table.posts[0].who
        return Positions(_from(ring, first) if button is None and first in ring else ring)
    smalls = [post.who for post in table.posts if post.kind == "small"]
    bigs = [post.who for post in table.posts if post.kind in ("big", "both")]
    # An ante can take a whole stack, and then its owner posts no blind.
    broke = [p.who for p in table.posts if p.kind == "ante" and p.amount >= players[p.who].stack]
    small, big = smalls + broke, bigs + broke
    on_button = button == players[ring[-1]].number

    if len(ring) == 2:
        if not on_button and (smalls or bigs):
            poster = smalls[0] if smalls else bigs[0]
            last = bool(smalls) and flop_opener != poster
            ring = _from(ring, poster)[:: -1 if last else 1]
        if ring[1] in small and ring[0] not in smalls[:1]:
            return Positions(ring)
        if ring[0] in smalls or (ring[0] in broke and ring[1] in bigs):
            return Positions(ring, reverse_blinds=True)
        if ring[1] in bigs and ring[0] not in bigs:
            return Positions(ring[::-1], dead_small_blind=True, wrong_button=True)
        return Positions(ring, dead_small_blind=True)

    if button is not None:
        if ring[0] in small and ring[1] in big:
            return Positions(ring)
        if ring[0] in big:
            return Positions(ring, dead_small_blind=True)
    for who in smalls + broke:
        if _from(ring, who)[1] in big:
            return Positions(_from(ring, who), wrong_button=on_button)
    if bigs and not smalls:
        return Positions(_from(ring, bigs[0]), dead_small_blind=True, wrong_button=on_button)
    return Positions(_from(ring, smalls[0]) if smalls and button is None else ring)


def with_first_to_act(positions: Positions, players: list[int]) -> Positions:
    """With these players seated just after the big blind."""
    order, dead_small_blind, reverse_blinds, wrong_button = positions
    seats = blind_seats(len(order), dead_small_blind, reverse_blinds)
    blinds = [order[seat] for seat in seats if seat != NOBODY]
    rest = [who for who in order if who not in blinds]
    return Positions([*blinds, *players, *rest], dead_small_blind, wrong_button=wrong_button)


def setup_of(table: TableTerms, positions: Positions) -> tuple[Setup, list[int]]:
    """The setup, and by seat the live chips that the record says were posted."""
    order = positions.order
    stacks = [table.players[who].stack for who in order]
    small_seat, big_seat = blind_seats(
        len(order), positions.dead_small_blind, positions.reverse_blinds
    )
    seats = {who: seat for seat, who in enumerate(order)}
    live, antes, left = [0] * len(order), [0] * len(order), stacks.copy()
    for post in table.posts:
        left[seats[post.who]] -= post.amount
    small, big = _blinds(
        table, [(seats[p.who], p) for p in table.posts], small_seat, big_seat, left
    )

    straddles: dict[int, int] = {}
    posts: dict[int, int] = {}
    dead: dict[int, int] = {}
    for who, kind, amount, _ in table.posts:
        seat = seats[who]
        if kind == "small" and seat != small_seat and table.small_blinds_play:
            kind = "live"
        if kind == "ante":
            antes[seat] += amount
        elif kind == "dead" or (kind == "small" and (seat != small_seat or live[seat])):
            dead[seat] = dead.get(seat, 0) + amount
        else:
            if kind == "both" and amount > big:
                dead[seat], amount = dead.get(seat, 0) + amount - big, big
            live[seat] = amount
            # Converters write a straddle as a further, larger big blind.
            third_blind = kind == "big" and seat != big_seat and amount >= 2 * big
            if third_blind or (kind == "straddle" and amount > big):
                straddles[seat] = amount
                posts.pop(seat, None)
            elif kind not in ("small", "bomb_pot") and seat != big_seat and amount:
                posts[seat] = big if seat == small_seat else min(amount, big)

    ante, big_blind_ante, bomb_pot, rules = 0, 0, max(live) * table.is_bomb_pot, table.rules
    payers = [seat for seat, paid in enumerate(antes) if paid]
    if table.is_bomb_pot and not bomb_pot:
        bomb_pot = max(antes)
    elif payers == [big_seat]:
        big_blind_ante = antes[big_seat]
        if live[big_seat] < big:
            rules = rules.replace(ante_first=True)
    elif len(payers) == 1:
        dead[payers[0]] = dead.get(payers[0], 0) + antes[payers[0]]
    elif payers:
        others = [paid for seat, paid in enumerate(antes) if seat != big_seat]
        ante = max(*others, common_ante(antes, stacks))
        big_blind_ante = max(0, antes[big_seat] - ante)

    more: dict[str, Any] = {"ante": ante, "big_blind_ante": big_blind_ante}
    if table.structure == FixedLimit.name:
        more["big_bet"] = table.big_bet or None
    structure = _structure(table.structure, small, big, **more)
    extras = straddles or None, posts or None, dead or None
    setup = make_setup(
        structure,
        stacks,
        rules,
        positions.dead_small_blind,
        *extras,
        reverse_blinds=positions.reverse_blinds,
        cap=table.cap,
        bomb_pot=bomb_pot,
        boards=table.boards,
        house_money=table.house_money,
        rake=table.rake,
    )
    return setup, live


def _blinds(
    table: TableTerms,
    posts: Sequence[tuple[int, Post]],
    small_seat: int,
    big_seat: int,
    left: Sequence[int],
) -> tuple[int, int]:
    """The blinds as stated, or else as posted by a player who could cover them."""
    small, big = table.small_blind, table.big_blind
    if small and big:
        return small, big
    posted = {(seat, post.kind): post.amount for seat, post in reversed(posts)}
    posted_small = posted.get((small_seat, "small"), 0)
    big = big or max(posted.get((big_seat, "big"), 0), posted_small)
    if not big:
        raise UnreadableError(Phrase("Nobody posts a blind."))
    if not small:
        short = (small_seat, "small") not in posted or not left[small_seat]
        small = max(posted_small, big // 2) if short else posted_small
    return min(small, big), big


def _from(ring: list[int], first: int) -> list[int]:
    at = ring.index(first)
    return ring[at:] + ring[:at]
