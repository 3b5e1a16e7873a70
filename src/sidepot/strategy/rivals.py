"""The ranges of rivals who play a little otherwise than they are read to."""

from dataclasses import replace
from typing import Final

import numpy as np

from sidepot.odds.tables import Array
from sidepot.strategy.assumptions import Rival
from sidepot.strategy.public_state import PublicState
from sidepot.strategy.strength import are_bluffs, part_above, strength

_WIDTHS: Final = {Rival.TIGHTER: 2 / 3, Rival.WIDER: 1.5}
_TILT: Final = 3
"""How many times the weight of a range's weakest hands changes, against that of its best."""
_FEWEST_BLUFFS: Final = 0.005


def bluffs_in(public: PublicState, combo_free: Array) -> float | None:
    """The part of the last bettor's range that is behind the range of the seat to act."""
    if public.bettor is None:
        return None
    held = public.ranges[public.bettor] * combo_free
    return float(held @ _is_bluff(public) / held.sum())


def against(public: PublicState, rival: Rival) -> PublicState | None:
    """None if that kind of rival changes nothing. A range that was given stays as it is."""
    ranges, read = public.ranges.copy(), set(public.rivals) - public.given
    if rival in (Rival.BLUFFS_LESS, Rival.BLUFFS_MORE) and public.bettor in read:
        is_bluff, held = _is_bluff(public), ranges[public.bettor]
        if not _FEWEST_BLUFFS < held @ is_bluff / held.sum() < 1 - _FEWEST_BLUFFS:
            return None
        held[is_bluff] *= 2 if rival is Rival.BLUFFS_MORE else _bluffs_left(public)
    elif rival in _WIDTHS and read:
        equity = _equity(public)
        for seat in read:
            change = _tilted if public.hand.street else _stretched
            ranges[seat] = change(ranges[seat], equity, _WIDTHS[rival])
    else:
        return None
    return replace(public, ranges=ranges / ranges.max(axis=1, keepdims=True))


def _bluffs_left(public: PublicState) -> float:
    """A half, and a half again for each further doubling of the flop's pot.

    A bluff gets into a large pot only by several bets or a large one. A rival who is half as
    ready to make each of them has far fewer than half of the bluffs at the end.
    """
    if not public.flop_pot:
        return 0.5
    return min(0.5, public.flop_pot / public.hand.view(public.seat).pot_after_call)


def _equity(public: PublicState) -> Array:
    return strength(public.boards, public.ranges[public.seat]).equity


def _is_bluff(public: PublicState) -> Array:
    return are_bluffs(public.boards, public.ranges[public.seat])


def _tilted(held: Array, equity: Array, width: float) -> Array:
    return np.asarray(held * _TILT ** (np.sign(width - 1) * part_above(equity, held)))


def _stretched(held: Array, equity: Array, width: float) -> Array:
    """Before the flop a range grows by the hands that are next best, and loses its weakest."""
    if width < 1:
        return np.asarray(held * np.interp(part_above(equity, held), (0.4, 0.9), (1, 0.05)))
    room = 1 - held
    wanted = min((width - 1) * held.sum() / max(room.sum(), 1e-9), 1)
    # Hands that are better than the range's middle were left out on purpose, as by a raise.
    is_next = part_above(equity, held) > 0.5
    above = part_above(equity, room * is_next + 1e-12)
    return np.asarray(held + room * is_next / (1 + (above / (wanted + 1e-9)) ** 4))
