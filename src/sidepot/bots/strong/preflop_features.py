"""A decision before the flop as the numbers that the network reads. No cards are among them."""

from collections.abc import Sequence
from math import log
from typing import Final

from sidepot.bots.strong.menu import CALLS, RAISES, SHOVES, at_stake, kind_of
from sidepot.bots.strong.story import Entry, Story, part_of_pot, raises_in
from sidepot.rules.state import FIXED_LIMIT, POT_LIMIT, State

_RIVALS: Final = 3
"""Of those who have put in chips by choice, so many are described one by one."""
_PER_PLAYER: Final = 17
_DEPTHS: Final = (3, 6, 12, 25, 50, 100)


def features(state: State, story: Story, blind: int, moves: Sequence[int]) -> list[float]:
    """`blind` is the last blind or straddle. `moves` has at most one of each kind."""
    offered = {kind_of(state, move): move for move in moves}
    total = offered.get(RAISES, 0)
    seat, stake, raises = state.to_act, at_stake(state), raises_in(story)
    price = max(1, min(state.price, stake))
    pot = winnable(state)
    others = [other for other in range(state.seats) if other != seat and state.live >> other & 1]
    acts = {player: [each for each in story if each.seat == player] for player in (seat, *others)}
    entered = [other for other in others if acts[other]]
    entered.sort(key=lambda other: (-acts[other][-1].is_raise, -story.index(acts[other][-1])))
    fresh = [other for other in others if not acts[other]]
    depths = [_scale(min(state.chips[other], stake) / blind) for other in fresh] or [0.0]
    raised = [entry for entry in story if entry.is_raise]
    dead = state.pot - sum(state.paid[player] - state.floor for player in acts)
    found = [
        state.limit == POT_LIMIT,
        state.limit == FIXED_LIMIT,
        *[min(raises, 4) == count for count in range(5)],
        *[min(len(entered), 4) == count for count in range(5)],
        *[min(len(fresh), 4) == count for count in range(5)],
        len(entered) / 3,
        len(fresh) / 4,
        sum(other > seat for other in fresh) / 3,
        sum(other > seat for other in entered) / 2,
        sum(state.waiting >> other & 1 for other in entered) / 2,
        sum(not state.active >> other & 1 for other in others),
        min(4, sum(state.paid[other] - state.floor for other in fresh) / blind),
        max(depths),
        min(depths),
        sum(depths) / len(depths),
        _scale(pot / blind),
        _scale(price / blind),
        5 * state.call / pot,
        not state.call,
        state.price >= stake,
        2 * price / stake,
        _scale(stake / blind),
        *[max(-1, min(1, log(stake / blind / depth))) for depth in _DEPTHS],
        _scale(1 + (stake - price) / pot),
        _scale(1 + dead / blind),
        min(2, 3 * dead / pot),
        *[kind in offered for kind in (CALLS, RAISES, SHOVES)],
        _size(part_of_pot(state, total)) if total else 0,
        2 * total / stake,
        *((_size(raised[0].size), *_position(raised[0])) if raised else (0, 0, 0)),
        _size(raised[-1].size) if raised else 0,
    ]
    for player in (seat, *entered[:_RIVALS]):
        found += _player(state, player, acts[player], blind, price, stake)
    return found + [0.0] * (_PER_PLAYER * max(0, _RIVALS - len(entered)))


def winnable(state: State) -> int:
    """The pot after a call, without the chips that the seat to act cannot cover."""
    chips = state.chips[state.to_act]
    return state.pot + state.call - sum([paid - chips for paid in state.paid if paid > chips])


def _player(
    state: State, player: int, acts: list[Entry], blind: int, price: int, stake: int
) -> list[float]:
    chips = max(1, min(state.chips[player], stake))
    paid = min(state.paid[player], chips)
    found = [
        player > state.to_act,
        min(1, paid / price),
        paid / chips,
        _scale(chips / blind),
        not state.active >> player & 1,
        state.waiting >> player & 1,
    ]
    if acts:
        first, last = acts[0], acts[-1]
        found += [1, first.is_raise, first.raises == 1, first.raises > 1, *_position(first)]
        found += [last.is_raise, min(last.raises, 4) / 2, len(acts) > 1]
        found += [_size(first.size), _size(last.size)]
    return found + [0.0] * (_PER_PLAYER - len(found))


def _position(entry: Entry) -> tuple[float, float]:
    return entry.behind / 4, 2 / (1 + entry.behind)


def _scale(ratio: float) -> float:
    return log(min(max(ratio, 0.5), 500)) / 2


def _size(pots: float) -> float:
    return log(1 + 2 * min(max(pots, 0), 30))
