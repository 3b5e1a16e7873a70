"""All that is agreed before the cards are dealt, checked once."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Final, NamedTuple, TypeAlias

from sidepot.checks import is_whole, quoted, whole
from sidepot.errors import SetupError
from sidepot.rules.blinds import blind_seats, straddle_size
from sidepot.rules.chips import MAX_CHIPS, chips
from sidepot.rules.house import Rules, house_rules
from sidepot.rules.state import MAX_RUNS, MAX_SEATS, NOBODY, State
from sidepot.rules.streets import lay_boards
from sidepot.rules.structures import Structure

Posts: TypeAlias = tuple[tuple[int, int], ...]
"""Pairs of a seat and an amount."""


class Setup(NamedTuple):
    """How a hand began. `Hand(**setup.arguments())` begins another the same way."""

    structure: Structure
    stacks: tuple[int, ...]
    rules: Rules
    dead_small_blind: bool = False
    straddles: Posts = ()
    posts: Posts = ()
    dead_posts: Posts = ()
    reverse_blinds: bool = False
    cap: int | None = None
    bomb_pot: int = 0
    boards: int = 1
    house_money: int = 0
    rake: int | tuple[int, ...] | None = None

    @property
    def button(self) -> int:
        return len(self.stacks) - 1

    @property
    def small_blind_seat(self) -> int | None:
        seat = blind_seats(len(self.stacks), self.dead_small_blind, self.reverse_blinds)[0]
        return None if seat == NOBODY else seat

    @property
    def big_blind_seat(self) -> int:
        return blind_seats(len(self.stacks), self.dead_small_blind, self.reverse_blinds)[1]

    @property
    def _most_boards(self) -> int:
        """The boards that the deck must have cards for."""
        return self.boards if self.boards > 1 else self.rules.runouts

    def arguments(self) -> dict[str, Any]:
        """These terms as keyword arguments of `Hand`."""
        return self._asdict() | {
            "straddles": dict(self.straddles),
            "posts": dict(self.posts),
            "dead_posts": dict(self.dead_posts),
        }


POSTS: Final = ("straddles", "posts", "dead_posts")
TERMS: Final = Setup._fields[Setup._fields.index("reverse_blinds") :]
"""The terms that few tables have. A hand without them pays for one comparison."""
_USUAL: Final = tuple(Setup._field_defaults[name] for name in TERMS)
_NO_EXTRAS: Final = ((), (), (), *_USUAL)


def new_state(setup: Setup) -> State:
    """The rulebook's state before any chip is posted."""
    structure, stacks, rules, dead_small_blind = setup[:4]
    terms: tuple[Any, ...] = (
        structure._limit,
        structure.small_blind,
        structure.big_blind,
        structure.ante,
        structure.big_blind_ante,
        *structure.bet_sizes,
        *rules._terms,
        len(stacks),
        dead_small_blind,
        list(stacks),
    )
    state = State(*terms)
    if setup[4:] != _NO_EXTRAS:
        state.reverse_blinds, state.bomb_pot = setup.reverse_blinds, setup.bomb_pot
        if setup.boards > 1:
            lay_boards(state, setup.boards)
    return state


def make_setup(
    structure: Structure,
    stacks: Iterable[int],
    rules: Rules | str,
    dead_small_blind: bool = False,
    straddles: int | Mapping[int, int] | None = None,
    posts: Mapping[int, int] | None = None,
    dead_posts: Mapping[int, int] | None = None,
    terms: tuple[Any, ...] = _USUAL,
) -> Setup:
    """`terms` has a value for each of `TERMS`."""
    if not isinstance(structure, Structure):
        raise SetupError(
            "the structure must be NoLimit, PotLimit or FixedLimit, such as NoLimit(1, 2), "
            f"not {quoted(structure)}"
        )
    if not isinstance(dead_small_blind, bool):
        raise SetupError(f"dead_small_blind must be True or False, not {quoted(dead_small_blind)}")
    # Made for every hand, so it skips the named tuple's own, slower, constructor.
    given = structure, _stacks(stacks), house_rules(rules), dead_small_blind
    setup = tuple.__new__(Setup, given + _NO_EXTRAS)
    if terms != _USUAL:
        setup = _with_terms(setup, *terms)
    if straddles is None and posts is None and dead_posts is None:
        return setup
    setup = setup._replace(
        straddles=_straddles(setup, straddles),
        posts=_posts(setup, posts, "posts"),
        dead_posts=_posts(setup, dead_posts, "dead_posts"),
    )
    _check_posts(setup)
    return setup


def check_seat(seat: int, seats: int) -> int:
    if type(seat) is int and 0 <= seat < seats:
        return seat
    if not is_whole(seat) or not 0 <= seat < seats:
        raise SetupError(f"there is no seat {quoted(seat)}: seats count from 0 to {seats - 1}")
    return int(seat)


def _stacks(given: Iterable[int]) -> tuple[int, ...]:
    if not hasattr(given, "__iter__") or isinstance(given, (str, bytes, dict, set)):
        raise SetupError(f"stacks must list each seat's chips, as [200, 200], not {quoted(given)}")
    stacks = tuple(islice(given, 1000))
    if not 2 <= len(stacks) <= MAX_SEATS:
        more = " or more" * (len(stacks) == 1000)
        raise SetupError(f"a hand needs 2 to {MAX_SEATS} players, not {len(stacks)}{more}")
    for stack in stacks:
        if type(stack) is not int or not 0 < stack <= MAX_CHIPS:
            return tuple(chips(stack, "a stack", 1) for stack in stacks)
    return stacks


def _with_terms(
    setup: Setup,
    reverse_blinds: bool,
    cap: int | None,
    bomb_pot: int,
    boards: int,
    house_money: int,
    rake: int | Sequence[int] | None,
) -> Setup:
    if not isinstance(reverse_blinds, bool):
        raise SetupError(f"reverse_blinds must be True or False, not {quoted(reverse_blinds)}")
    if reverse_blinds and (len(setup.stacks) > 2 or setup.dead_small_blind):
        raise SetupError("reverse_blinds is for two players, who both post a blind")
    boards = whole(boards, "boards", 1, MAX_RUNS)
    bomb_pot = chips(bomb_pot, "bomb_pot")
    if bomb_pot and setup.structure.big_blind_ante:
        raise SetupError("a bomb pot has no big blind to pay the structure's big_blind_ante")
    if cap is not None:
        cap = chips(cap, "the cap", max(setup.structure.big_blind, bomb_pot) + 1)
    if isinstance(rake, list | tuple):
        if not 1 <= len(rake) <= MAX_SEATS:
            raise SetupError(f"rake must list 1 to {MAX_SEATS} pots, not {len(rake)}")
        rake = tuple([chips(amount, "the rake of a pot") for amount in rake])
    elif rake is not None:
        rake = chips(rake, "the rake")  # type: ignore[arg-type]
    house_money = chips(house_money, "house_money")
    return Setup(*setup[:7], reverse_blinds, cap, bomb_pot, boards, house_money, rake)


def _posts(setup: Setup, given: Mapping[int, int] | None, what: str) -> Posts:
    if given is None:
        return ()
    if not isinstance(given, Mapping):
        raise SetupError(f"{what} must map seats to amounts, as {{3: 2}}, not {quoted(given)}")
    return tuple(
        sorted(
            (check_seat(seat, len(setup.stacks)), chips(amount, f"each of {what}", 1))
            for seat, amount in given.items()
        )
    )


def _straddles(setup: Setup, given: int | Mapping[int, int] | None) -> Posts:
    big = setup.big_blind_seat
    if given is None or isinstance(given, Mapping):
        # They are posted clockwise from the big blind's left, round to the blinds themselves.
        return tuple(sorted(_posts(setup, given, "straddles"), key=lambda post: post[0] <= big))
    most = 0 if len(setup.stacks) == 2 else setup.button - big
    if not is_whole(given) or not 0 <= given <= most:
        raise SetupError(f"straddles must be from 0 to {most} at this table, not {quoted(given)}")
    blind = setup.structure.big_blind
    sizes = {big + number: straddle_size(blind, number) for number in range(1, given + 1)}
    return _posts(setup, sizes, "straddles")


def _check_posts(setup: Setup) -> None:
    blind = last = setup.structure.big_blind
    if setup.bomb_pot and (setup.straddles or setup.posts):
        raise SetupError("a bomb pot has no blinds, and so no straddles or live posts")
    taken = {setup.big_blind_seat, *dict(setup.straddles)}
    for seat, amount in setup.posts:
        if seat in taken or (seat == setup.small_blind_seat and amount != blind):
            raise SetupError("a seat that posts a blind or a straddle cannot post another")
    for _, amount in setup.straddles:
        if amount <= last:
            raise SetupError("each straddle must be above the big blind and the straddle before")
        last = amount
    if any(amount > blind for _, amount in setup.posts):
        raise SetupError("a live post is at most the big blind: put the rest in dead_posts")
    if setup.cap is not None and setup.cap <= last:
        raise SetupError(f"the cap must be above the last straddle of {last}, not {setup.cap}")
