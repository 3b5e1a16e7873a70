"""The numbered actions: fold, check or call, each pot fraction, and the largest raise.

`offer` is plain Python that Numba also compiles, so every environment offers the same amounts.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from numbers import Real
from typing import Any, Final

from sidepot.base.checks import is_whole, quoted
from sidepot.errors import SetupError, SidepotError
from sidepot.game.action import Action
from sidepot.rules.sizes import part_of_pot, pot_limit, price_to_stay
from sidepot.rules.state import State

FOLD: Final = 0
CHECK_OR_CALL: Final = 1
FIRST_RAISE: Final = 2
BARRED: Final = -1
"""The size of an action that is not allowed."""

DEFAULT_FRACTIONS: Final = (0.5, 1.0)
_MAX_FRACTIONS: Final = 100
_MAX_FRACTION: Final = 1000


class ActionError(SidepotError):
    """An action is not on offer. In a vector environment, `table` says where."""

    def __init__(self, message: str, table: int | None = None) -> None:
        super().__init__(message)
        self.table = table


def check_fractions(fractions: Iterable[float]) -> tuple[float, ...]:
    listed = list(fractions) if isinstance(fractions, Iterable) else [None]
    if len(listed) <= _MAX_FRACTIONS and all(
        isinstance(part, float | Real) and 0 < float(part) <= _MAX_FRACTION for part in listed
    ):
        parts = tuple(map(float, listed))
        if all(less < more for less, more in pairwise(parts)):
            return parts
    raise SetupError(
        f"fractions lists up to {_MAX_FRACTIONS} parts of the pot, rising from above 0 to at most "
        f"{_MAX_FRACTION}, such as (0.5, 1), not {quoted(fractions)}"
    )


def action_names(fractions: Sequence[float]) -> tuple[str, ...]:
    return "fold", "check_or_call", *(f"{part:g}_pot" for part in fractions), "all_in"


def offer(state: State, fractions: Any, sizes: Any) -> None:
    """Fill `sizes` with the total that each action raises to, 0 for no raise, or `BARRED`."""
    least, most = state.min_raise_to, state.max_raise_to
    sizes[FOLD] = 0 if state.can_fold else BARRED
    sizes[CHECK_OR_CALL] = 0
    price, pot, limit = price_to_stay(state), state.pot + state.call, pot_limit(state)
    for place in range(len(fractions)):
        size = part_of_pot(price, pot, limit, fractions[place])
        is_allowed = (least <= size) & (size < most)
        sizes[FIRST_RAISE + place] = size if is_allowed else BARRED
        least = size + 1 if is_allowed else least
    sizes[FIRST_RAISE + len(fractions)] = most if most else BARRED


def sizes_at(state: State, fractions: Sequence[float]) -> list[int]:
    sizes = [BARRED] * (FIRST_RAISE + len(fractions) + 1)
    if state.to_act >= 0:
        offer(state, fractions, sizes)
    return sizes


def action_for(choice: Any, sizes: Sequence[int], fractions: Sequence[float]) -> Action:
    """The move that a number stands for. An `Action` is left for the hand to judge."""
    if isinstance(choice, Action):
        return choice
    number = _plain(choice)
    if not is_whole(number) or not 0 <= number < len(sizes) or sizes[number] == BARRED:
        raise ActionError(refusal(number, sizes, fractions))
    if number < FIRST_RAISE:
        return Action.fold() if number == FOLD else Action.check_or_call()
    return Action.raise_to(sizes[number])


def nearest_allowed(choice: Any, sizes: Sequence[int]) -> int | None:
    """What replaces an illegal action: the next larger raise, or else a check or call."""
    number = _plain(choice)
    if not is_whole(number) or not 0 <= number < len(sizes) or sizes[number] != BARRED:
        return None
    later = (other for other in range(number, len(sizes)) if sizes[other] != BARRED)
    return next(later, CHECK_OR_CALL)


def refusal(choice: object, sizes: Sequence[int], fractions: Sequence[float]) -> str:
    names = enumerate(action_names(fractions))
    allowed = ", ".join(f"{number} ({name})" for number, name in names if sizes[number] != BARRED)
    return f"action {quoted(choice)} is not allowed: use {allowed}"


def _plain(choice: Any) -> Any:
    """The number in an array or a tensor of one."""
    return choice.item() if getattr(choice, "shape", None) in ((), (1,)) else choice
