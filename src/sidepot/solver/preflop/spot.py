"""A table before the flop, and all that decides how it is played."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Final

from sidepot.base.checks import check_kind
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.setup import Setup, extra_posts, make_setup, new_state
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.icm import check_amounts, check_prizes, check_stacks
from sidepot.rules.house import Rules
from sidepot.rules.opening import open_hand
from sidepot.rules.state import State
from sidepot.rules.structures import Structure
from sidepot.solver.errors import SpotError
from sidepot.solver.from_hand import actions_before_flop
from sidepot.solver.locks import Lock
from sidepot.solver.preflop.choices import Choices
from sidepot.solver.preflop.lines import PreflopLine
from sidepot.solver.preflop.sizes import PreflopSizes

_LARGEST_BOUNTY: Final = 1000


@dataclass(frozen=True, init=False)
class PreflopSpot:
    """What `solve_preflop` solves.

    Args:
        structure: The stakes, or a hand's `setup`, which has its own stacks, rules and straddles.
        stacks: From the button's left, as in a `Hand`.
        rules: They give the rake.
        straddles: As in a `Hand`.
        prizes: Those still to be won, the winner's first. With them, it is solved by ICM.
        other_stacks: Those at the tournament's other tables.
        bounties: By seat: what knocking it out pays, in the prizes' units, or without prizes in
            chips.
        sizes: The raises on offer.
        played: The line really played. Its sizes take the place of the usual ones, and each of its
            decisions has every choice, however crowded the pot.
        added: More lines to make room for in that way. Each of their sizes joins the tree.
        locks: What some hands must do at some decisions.
    """

    setup: Setup
    prizes: tuple[float, ...]
    other_stacks: tuple[float, ...]
    bounties: tuple[float, ...]
    sizes: PreflopSizes
    played: tuple[Action, ...]
    added: tuple[tuple[Action, ...], ...]
    locks: tuple[Lock, ...]

    def __init__(
        self,
        structure: Structure | Setup,
        stacks: Iterable[int] = (),
        *,
        rules: Rules | str = "tda",
        straddles: int | Mapping[int, int] | None = None,
        prizes: Iterable[float] | None = None,
        other_stacks: Iterable[float] = (),
        bounties: Iterable[float] = (),
        sizes: PreflopSizes | None = None,
        played: PreflopLine = (),
        added: Iterable[PreflopLine] = (),
        locks: Iterable[Lock] = (),
    ) -> None:
        if not isinstance(structure, Setup):
            setup = make_setup(structure, stacks, rules, straddles=straddles)
        elif (stacks, rules, straddles) == ((), "tda", None):
            setup = structure
        else:
            raise SpotError("a hand's setup has its own stacks, rules and straddles")
        if setup.board or setup.bomb_pot:
            raise SpotError(Phrase("this hand has no betting round before the flop"))
        if setup.boards > 1:
            raise SpotError(Phrase("play before the flop is solved for one board only"))
        check_kind(sizes, PreflopSizes | None, "the sizes must be PreflopSizes")
        paid = () if prizes is None or _is_empty(prizes) else tuple(check_prizes(prizes))
        # A rake that is known only once the hand is over is no part of the game.
        self._set(setup=setup._replace(rake=None), prizes=paid, sizes=sizes or PreflopSizes())
        self._set(other_stacks=self._others(other_stacks), bounties=self._bounties(bounties))
        self._set(locks=_listed(locks, "the locks"))
        for lock in self.locks:
            check_kind(lock, Lock, "a lock must be a Lock")
        choices = Choices(self.setup, self.state(), self.sizes)
        self._set(played=choices.make_room(played))
        self._set(added=tuple(map(choices.add, _listed(added, "the added lines"))))
        for lock in self.locks:
            choices.place(lock)
        self._set(_choices=choices)

    @classmethod
    def from_hand(cls, hand: Hand | View, **options: Any) -> "PreflopSpot":
        """The hand's table, with its line before the flop as `played`."""
        check_kind(hand, Hand | View, "the hand must be a Hand or a View")
        return cls(hand.setup, **{"played": actions_before_flop(hand.events), **options})

    def replace(self, **changes: Any) -> "PreflopSpot":
        """This spot with some of its fields changed."""
        terms = {each.name: getattr(self, each.name) for each in fields(self)} | changes
        return PreflopSpot(terms.pop("setup"), **terms)

    def state(self) -> State:
        """The rulebook's, at the first decision."""
        state = new_state(self.setup)
        open_hand(state, extra_posts(self.setup))
        return state

    @property
    def choices(self) -> Choices:
        choices: Choices = vars(self)["_choices"]
        return choices

    def offered(self, line: Sequence[Action]) -> list[Action]:
        """The actions after a legal line. Nothing is solved."""
        return self.choices.offered(line)

    def _set(self, **values: object) -> None:
        vars(self).update(values)

    def _others(self, given: Iterable[float]) -> tuple[float, ...]:
        listed = _listed(given, "the other stacks")
        if listed and not self.prizes:
            raise SpotError(Phrase("the stacks at other tables matter only if there are prizes"))
        stacks = check_stacks([*self.setup.stacks, *listed])
        return tuple(stack for stack in stacks[len(self.setup.stacks) :] if stack)

    def _bounties(self, given: Iterable[float]) -> tuple[float, ...]:
        listed, seats = _listed(given, "the bounties"), len(self.setup.stacks)
        if listed and len(listed) != seats:
            uneven = Phrase("give a bounty for each of the {seats} seats, not {count}")
            raise SpotError(uneven(seats=seats, count=len(listed)))
        bounties = check_amounts(listed, Phrase("the bounties")) if listed else []
        at_stake = sum(self.prizes or self.setup.stacks)
        if max(bounties, default=0) > _LARGEST_BOUNTY * at_stake:
            large = Phrase("a bounty may be up to {most} times all the prizes, or all the chips")
            raise SpotError(large(most=_LARGEST_BOUNTY))
        return tuple(bounties) if any(bounties) else ()


def _is_empty(given: object) -> bool:
    return isinstance(given, tuple | list) and not given


def _listed(given: Any, what: str) -> tuple[Any, ...]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise SpotError(f"{what} must be a list, not {type(given).__name__}")
    return tuple(given)
