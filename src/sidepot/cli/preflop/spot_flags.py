"""A spot before the flop from flags or a recorded hand: its table, sizes, line and locks."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final

from sidepot.cli.options import bad_flag
from sidepot.cli.preflop.table_flags import TypedTable, one_or_several
from sidepot.cli.solve.spot_flags import lock_from
from sidepot.errors import SidepotError
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.language.phrase import Phrase
from sidepot.solver.from_hand import actions_before_flop
from sidepot.solver.locks import Lock, one_move
from sidepot.solver.preflop.lines import in_blinds, read_line
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.sizes import plain_chips, plain_numbers, read_size

_ONLY_AMOUNTS: Final = re.compile(r"[0-9kк\s.,;]+")
_BLINDS: Final = r" ?(?:bb|бб)"
_HALF_BLINDS: Final = re.compile(rf"(?<![0-9.])([0-9]+),([0-9]{{1,2}})(?={_BLINDS})")
_AMOUNT: Final = re.compile(rf"(?P<number>[0-9.]+[kк]?)(?P<blinds>{_BLINDS})?")
_BETWEEN_SIZES: Final = re.compile(r"\s*[,;]\s*|\s+(?=[0-9]|a|олл)")
_NONE: Final = ("none", "нет")


def preflop_spot(table: TypedTable, **options: Any) -> PreflopSpot:
    """`options` are those of `PreflopSpot`."""
    return PreflopSpot(
        table.setup,
        prizes=table.prizes,
        other_stacks=table.other_stacks,
        bounties=table.bounties,
        **options,
    )


def recorded_spot(table: TypedTable, hand: Hand) -> PreflopSpot:
    return preflop_spot(table, played=actions_before_flop(hand.events))


def sizes_from(typed: Mapping[str, str | None], table: TypedTable, **options: Any) -> PreflopSizes:
    """`typed` is by the name of a field of `PreflopSizes`."""
    sizes: dict[str, Any] = {
        name: _sizes(text, f"--{name.replace('_', '-')}", table)
        for name, text in typed.items()
        if text is not None
    }
    return PreflopSizes(**sizes, **{key: each for key, each in options.items() if each is not None})


def _sizes(text: str, name: str, table: TypedTable) -> list[str]:
    """A bare number is a total, as players say it. After the flop it would be a part of the pot."""
    if _ONLY_AMOUNTS.fullmatch(text):
        totals = one_or_several(text, name, "2,2.5,3", max(table.setup.stacks) / table.unit)
        items = [f"{each:.15g}" for each in totals]
    else:
        items = _BETWEEN_SIZES.split(_HALF_BLINDS.sub(r"\1.\2", plain_numbers(text)).strip())
    try:
        return [_size(item, table) for item in items if item not in _NONE]
    except SidepotError:
        wanted = Phrase("sizes such as 2.5bb,3x,75%,all-in or none")
        raise bad_flag(name, wanted, text) from None


def _size(text: str, table: TypedTable) -> str:
    if found := _AMOUNT.fullmatch(text):
        unit = table.setup.structure.big_blind if found["blinds"] else table.unit
        text = f"{round(float(plain_chips(found['number'])) * unit)} chips"
    read_size(text)
    return text


def check_opens(spot: PreflopSpot, typed: str | None) -> None:
    """Later raises depend on what they answer, but an open that is too small is a mistake."""
    state = spot.state()
    least = state.min_raise_to if state.min_raise_to < state.max_raise_to else 0
    if any(size.amount(state) < least for size in spot.sizes.opens or ()):
        wanted = Phrase("sizes of at least {least}")(least=in_blinds(least, state))
        raise bad_flag("--opens", wanted, typed or "")


def with_lines(
    spot: PreflopSpot, at: str | None, locks: Sequence[str], unit: int
) -> tuple[PreflopSpot, tuple[Action, ...] | None]:
    """With room for the line and the locks. A size that one of them names holds for the other."""
    if locks:
        sized = spot.replace(added=[spot.choices.read(at or "", unit)])
        spot = spot.replace(locks=[_lock(lock_from(text), sized, unit) for text in locks])
    if at is None:
        return spot, None
    line = spot.choices.read(at, unit)
    return spot.replace(added=[line]), line


def _lock(typed: Mapping[str, Any], spot: PreflopSpot, unit: int) -> Lock:
    line = spot.choices.read(typed["at"], unit)
    play: dict[Any, float] = {}
    for text, part in typed["play"].items():
        move = one_move(read_line(text, spot, line, unit=unit))
        play[move] = play.get(move, 0) + part
    return Lock(line, play, typed["hands"])
