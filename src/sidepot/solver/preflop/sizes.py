"""The moves that a tree before the flop offers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeAlias

from sidepot.base.checks import check_kind, whole
from sidepot.game.action import Action
from sidepot.language.phrase import Phrase
from sidepot.rules.sizes import nearest_legal, pot_sized
from sidepot.rules.state import FIXED_LIMIT, MAX_SEATS, State
from sidepot.solver.growing import History
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.sizes import Size, read_sizes
from sidepot.solver.stacks import most_in_play

Raise: TypeAlias = Literal["opens", "isolations", "three_bets", "squeezes", "four_bets"]
Given: TypeAlias = str | float | Size | Iterable[str | float | Size] | None

RAISES: Final[tuple[Raise, ...]] = "opens", "isolations", "three_bets", "squeezes", "four_bets"
MAX_ALL_IN: Final = 4
"""In push or fold, once so many have gone all-in by choice, the rest fold."""
_MAX_RAISES: Final = 5
_COMMITTED: Final = 0.35
"""A wager of more of the stack than this is as good as all-in."""
_LARGEST_SHOVE: Final = 8  # pots
_DEEP: Final = 45  # big blinds
_SHORT: Final = 28
_CHEAP_CALL: Final = 0.2  # of the pot after it


@dataclass(frozen=True, init=False)
class PreflopSizes:
    """The raises on offer, by what they answer. Where none are given, they fit the table.

    A size is as after the flop: `"2.5x"`, `"75%"`, `"300 chips"` or `"all-in"`, alone or in a list.

    Args:
        opens: The first raise, if nobody has limped.
        isolations: The first raise, after a limp.
        three_bets: The second raise, if nobody has called the first.
        squeezes: The second raise, after a call.
        four_bets: The third raise. Later ones are all-in, unless the stacks are very deep.
        limps: Whether the first to enter may call. By default only the small blind may, and in
            a raked game only heads-up.
        max_players: Once so many have entered the pot, only a squeeze or a cheap call from a
            blind is on offer to the rest.
        push_fold: Offer only all-in and fold.
    """

    opens: tuple[Size, ...] | None
    isolations: tuple[Size, ...] | None
    three_bets: tuple[Size, ...] | None
    squeezes: tuple[Size, ...] | None
    four_bets: tuple[Size, ...] | None
    limps: bool | None
    max_players: int
    push_fold: bool

    def __init__(
        self,
        *,
        opens: Given = None,
        isolations: Given = None,
        three_bets: Given = None,
        squeezes: Given = None,
        four_bets: Given = None,
        limps: bool | None = None,
        max_players: int = 3,
        push_fold: bool = False,
    ) -> None:
        check_kind(limps, bool | None, "limps must be True, False or None")
        check_kind(push_fold, bool, "push_fold must be True or False")
        lists = opens, isolations, three_bets, squeezes, four_bets
        for name, given in zip(RAISES, lists, strict=True):
            vars(self)[name] = None if given is None else _read(given)
        most = whole(max_players, Phrase("the most players in a pot"), 2, MAX_SEATS)
        vars(self).update(limps=limps, max_players=most, push_fold=push_fold)

    def written(self) -> dict[str, Any]:
        """The keywords that make these sizes again, fit for JSON."""
        return {
            name: [size.written() for size in value] if isinstance(value, tuple) else value
            for name, value in vars(self).items()
        }

    def offered(self, state: State, history: History, in_full: bool = False) -> list[Action]:
        """`in_full` lifts the limits that keep crowded pots few."""
        if self.push_fold:
            return _all_in_or_fold(state, history, in_full)
        entered = callers = raises = 0
        for seat, action, _, _ in history:
            if action.kind != "fold":
                entered |= 1 << seat
                raises, callers = (raises + 1, 0) if action.amount else (raises, callers + 1)
        seat, stake = state.to_act, most_in_play(state)
        crowd = (entered & state.live).bit_count()
        may_call = may_raise = True
        if not entered:
            may_call = self._may_limp(state, stake)
        elif entered >> seat & 1:
            if not in_full and entered.bit_count() > self.max_players + 1:  # only on a given line
                may_call = callers + 1 < self.max_players
                may_raise = raises < 2 or crowd == 2
        elif not in_full:
            is_all_in = state.price - state.floor > _COMMITTED * stake
            is_cheap = state.paid[seat] > state.floor and state.call <= _CHEAP_CALL * (
                state.pot + state.call
            )
            has_room = crowd < self.max_players
            may_call = is_cheap or (has_room and (raises < 2 or is_all_in))
            may_raise = has_room or (raises < 2 and crowd == self.max_players) or not state.call
        actions = [FOLD] * (state.call > 0) + [CHECK_OR_CALL] * (may_call or not state.call)
        if may_raise and state.min_raise_to and stake > state.price - state.floor:
            kind = _kind(raises, callers)
            sizes = None if kind is None else getattr(self, kind)
            if state.limit == FIXED_LIMIT:
                totals = [state.min_raise_to] * (raises < _MAX_RAISES and sizes != ())
            elif sizes is not None:
                totals = [min(size.amount(state), stake) for size in sizes]
            else:
                totals = _usual_raises(state, entered, raises, callers, stake, in_full)
            actions += map(Action.raise_to, sorted({nearest_legal(state, each) for each in totals}))
        return actions

    def _may_limp(self, state: State, stake: int) -> bool:
        if not state.min_raise_to or stake <= state.price - state.floor:
            return True  # nothing but a call would enter the pot
        if self.limps is not None:
            return self.limps
        is_raked = state.rake_rate and state.rake_cap
        has_posted = state.paid[state.to_act] > state.floor
        return state.seats == 2 or (has_posted and not is_raked)


def _read(given: Any) -> tuple[Size, ...]:
    check_kind(given, str | int | float | Iterable, "sizes must be a size or a list of sizes")
    is_listed = isinstance(given, tuple) and not isinstance(given, Size)
    return read_sizes(list(given) if is_listed else given)[0][0]


def _all_in_or_fold(state: State, history: History, in_full: bool) -> list[Action]:
    is_crowded = not in_full and sum(each.action.kind != "fold" for each in history) >= MAX_ALL_IN
    if is_crowded or not (state.call or state.max_raise_to):
        return [FOLD if state.call else CHECK_OR_CALL]
    return [FOLD, Action.raise_to(state.max_raise_to) if state.max_raise_to else CHECK_OR_CALL]


def _kind(raises: int, callers: int) -> Raise | None:
    return RAISES[2 * raises + (callers > 0)] if raises < 2 else RAISES[4] if raises == 2 else None


def _usual_raises(
    state: State, entered: int, raises: int, callers: int, stake: int, in_full: bool
) -> list[int]:
    """One size, and all-in where that is not far more than the pot."""
    seat, price = state.to_act, state.price - state.floor
    rivals = entered & state.active & ~(1 << seat)
    total = _usual_total(state, rivals, raises, callers, stake)
    if state.max_raise_to < stake:  # the pot limits it
        return [total if total <= _COMMITTED * stake else stake] * (raises < _MAX_RAISES)
    crowd = rivals.bit_count()
    if total > _COMMITTED * stake or raises + 1 >= _MAX_RAISES:
        return [stake]
    if stake - price > _LARGEST_SHOVE * (state.pot + state.call):
        return [total]
    is_rare = not in_full and crowd + raises > 3 and crowd > 1
    return [stake] if is_rare and (crowd > 2 or raises > 2) else [total, stake]


def _usual_total(state: State, rivals: int, raises: int, callers: int, stake: int) -> int:
    """Raises are larger out of position, for each caller, and when deep."""
    seat, price = state.to_act, state.price - state.floor
    blind = max(state.big_blind, price if not raises else 0)
    if not rivals:  # the blinds are the likely callers
        rivals = state.active ^ 1 << seat
    depth = min(stake, max(state.chips[s] for s in range(state.seats) if rivals >> s & 1)) / blind
    is_last, is_deep = rivals < 1 << seat, depth > _DEEP
    if not raises and not callers:
        is_between_blinds = state.live.bit_count() == 2 and not is_last
        times = (2.5 if is_deep else 2.2 if depth > _SHORT else 2) + 0.5 * is_between_blinds
        times += 0.3 * (is_between_blinds and not is_deep and depth > _SHORT)
    elif not raises:
        times = (2.5 if is_deep else 2) + callers + 0.5 * (not is_last)
    elif raises == 1:
        times = (3 if is_deep else 2.5) + callers * (1 if is_deep else 0.7)
        times += 0 if is_last else 1.4 if is_deep else 0.8
    else:
        return _rounded(state, pot_sized(state, 0.5 if is_last else 0.7))
    return _rounded(state, times * max(price, blind))


def _rounded(state: State, total: float) -> int:
    """As people bet: in halves of a big blind, once the total is large."""
    step = state.big_blind // 2 if total > 4 * state.big_blind and state.big_blind % 2 == 0 else 1
    return int(total / step + 0.5) * step
