"""The table that the forms for pre-flop ranges and for drills describe."""

from math import isclose
from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.rules.house import house_rules
from sidepot.rules.structures import NoLimit
from sidepot.solver import PreflopSizes, PreflopSolution, PreflopSpot, solve_preflop
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.study.forms import TableForm
from sidepot.web.study.refusals import ABOVE_ZERO
from sidepot.words.amounts import read_amount

_PUSH_FOLD_ACCURACY: Final = 0.0005
"""Its tree is small, so it can be solved as finely as `sidepot push-fold` does."""
_LEAST_BLIND_IN_CHIPS: Final = 20
"""With fewer chips, the usual sizes of raises would be rounded too far."""
_TOO_SMALL: Final = Phrase("An open is to at least {least} bb.")


def solved_table(form: TableForm) -> PreflopSolution:
    spot = _spot(form)
    return solve_preflop(spot, _PUSH_FOLD_ACCURACY) if form.push_fold else solve_preflop(spot)


def is_in_chips(form: TableForm) -> bool:
    """Whether its amounts can be played as they are typed, as a tournament's can."""
    amounts = form.blind / 2, *_stacks(form), form.ante, form.big_blind_ante, form.rake_cap
    return form.blind >= _LEAST_BLIND_IN_CHIPS and not any(each % 1 for each in amounts)


def _blind_in_chips(form: TableForm) -> int:
    """The rulebook counts whole chips, so a small big blind is 100 of them, or 1,000 if need be."""
    if form.blind < 0.001:
        raise FormError(ABOVE_ZERO, "blind")
    if is_in_chips(form):
        return int(form.blind)
    amounts = *_stacks(form), form.ante, form.big_blind_ante
    hundredths = [100 * each / form.blind for each in amounts]
    return 100 if all(isclose(each, round(each)) for each in hundredths) else 1000


def _spot(form: TableForm) -> PreflopSpot:
    blind, stacks = _blind_in_chips(form), _stacks(form)

    def chips(amount: float) -> int:
        return round(amount * blind / form.blind)

    with about("rake"):
        rules = house_rules("tda").replace(rake_percent=form.rake)
    with about("rake_cap"):
        rules = rules.replace(rake_cap=chips(form.rake_cap)) if form.rake_cap else rules
    with about("blind"):
        least = _least_open(blind)
    with about("opens"):
        if any(size * blind < least for size in form.opens):
            raise FormError(_TOO_SMALL(least=least // blind), "opens")
        opens = [f"{round(size * blind)} chips" for size in form.opens]
        sizes = PreflopSizes(opens=opens or None, push_fold=form.push_fold)
    with about("stacks"):
        antes = {"ante": chips(form.ante), "big_blind_ante": chips(form.big_blind_ante)}
        stakes = NoLimit(blind // 2, blind, **antes)
        spot = PreflopSpot(stakes, list(map(chips, stacks)), rules=rules, sizes=sizes)
    with about("prizes"):
        return spot.replace(prizes=form.prizes, other_stacks=list(map(chips, form.elsewhere)))


def _least_open(blind: int) -> int:
    """For a player who is not short of chips. The solver would put a smaller size up to this."""
    return PreflopSpot(NoLimit(blind // 2, blind), [10 * blind] * 2).state().min_raise_to


def _stacks(form: TableForm) -> list[float]:
    return [_stack(form, seat) for seat in range(len(form.seats))]


def _stack(form: TableForm, seat: int) -> float:
    text = form.seats[seat].strip()
    with about(field := f"seats.{seat}" if text else "stacks"):
        stack = float(read_amount(text)) if text else form.stacks
    if not stack:
        raise FormError(ABOVE_ZERO, field)
    return stack
