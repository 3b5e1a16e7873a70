"""Between PHH's two lists of forced bets and a `Setup`. Here all amounts are in minor units."""

from functools import lru_cache
from typing import NamedTuple

from sidepot.game.setup import Setup, make_setup
from sidepot.history.records.entry import UnreadableError
from sidepot.history.records.money import common_ante
from sidepot.language.phrase import Phrase
from sidepot.rules.blinds import blind_seats
from sidepot.rules.house import Rules
from sidepot.rules.state import NOBODY
from sidepot.rules.structures import STRUCTURES, FixedLimit


class Stakes(NamedTuple):
    """The forced bets as PHH has them: heads-up, `antes` and `blinds` run backwards."""

    structure: str
    antes: tuple[int, ...]
    blinds: tuple[int, ...]
    bet_sizes: tuple[int, ...]
    # What the two lists cannot always tell.
    dead_small_blind: int | None = None
    ante: int | None = None


def bet_fields(structure: str) -> tuple[str, ...]:
    """PHH's names for the bet sizes, which are the structures' own."""
    return ("small_bet", "big_bet") if structure == FixedLimit.name else ("min_bet",)


@lru_cache(maxsize=256)
def setup_of(stakes: Stakes, stacks: tuple[int, ...], rules: Rules) -> Setup:
    order = -1 if len(stacks) == 2 else 1
    antes, blinds = stakes.antes[::order], stakes.blinds[::order]
    dead_small = stakes.dead_small_blind is not None or (order == 1 and blinds[0] > 0 >= blinds[1])
    small_seat, big_seat = blind_seats(len(stacks), dead_small)

    big = blinds[big_seat]
    if big < stakes.bet_sizes[0] and big + antes[big_seat] >= stacks[big_seat]:
        big = stakes.bet_sizes[0]  # a short blind was written as it was posted
    if small_seat != NOBODY:
        small = blinds[small_seat]
    else:
        small = big // 2 if stakes.dead_small_blind is None else stakes.dead_small_blind
    if not 0 <= small <= big or not big:
        no_blinds = Phrase(
            "blinds_or_straddles must start with the small blind and then the big blind, "
            "heads-up too."
        )
        raise UnreadableError(no_blinds)

    ante = common_ante(antes, stacks) if stakes.ante is None else stakes.ante
    dead = [max(0, paid - ante) for paid in antes]
    straddles, posts = {}, {}
    for seat, blind in enumerate(blinds):
        if blind > big and seat != big_seat:
            straddles[seat] = blind
        elif blind and seat not in (small_seat, big_seat):
            posts[seat] = min(abs(blind), big)
            dead[seat] += abs(blind) - posts[seat]

    structure = STRUCTURES[stakes.structure](
        small,
        big,
        ante=ante,
        big_blind_ante=dead[big_seat],
        **dict(zip(bet_fields(stakes.structure), stakes.bet_sizes, strict=True)),
    )
    dead_posts = {seat: paid for seat, paid in enumerate(dead) if paid and seat != big_seat}
    return make_setup(structure, stacks, rules, dead_small, straddles, posts, dead_posts)


def stakes_of(setup: Setup) -> Stakes:
    structure = setup.structure
    seats = len(setup.stacks)
    antes, blinds = [structure.ante] * seats, [0] * seats
    antes[setup.big_blind_seat] += structure.big_blind_ante
    blinds[setup.big_blind_seat] = structure.big_blind
    if setup.small_blind_seat is not None:
        blinds[setup.small_blind_seat] = structure.small_blind
    for seat, amount in setup.straddles:
        blinds[seat] = amount
    for seat, amount in setup.posts:
        blinds[seat] = -amount
    for seat, amount in setup.dead_posts:
        antes[seat] += amount
    if setup.bomb_pot:
        antes, blinds = [ante + setup.bomb_pot for ante in antes], [0] * seats
    order = -1 if seats == 2 else 1
    plain = min(antes) == structure.ante and all(map(int.__lt__, antes, setup.stacks))
    return Stakes(
        structure.name,
        tuple(antes[::order]),
        tuple(blinds[::order]),
        structure.bet_sizes[: len(bet_fields(structure.name))],
        structure.small_blind if setup.dead_small_blind else None,
        None if plain or not any(antes) else structure.ante,
    )
