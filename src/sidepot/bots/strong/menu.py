"""The moves that the pre-flop strategy chooses among."""

from typing import Final

from sidepot.bots.strong.story import CALL, FOLD, Story, raises_in
from sidepot.rules.sizes import nearest_legal
from sidepot.rules.state import FIXED_LIMIT, State

FOLDS, CALLS, RAISES, SHOVES = range(4)
KINDS: Final = 4
_COMMITS: Final = 0.42
"""A raise of more of the stack than this is as good as all-in."""
_LARGEST_SHOVE: Final = 8
"""In pots."""


def at_stake(state: State) -> int:
    """The most that the seat to act can win from or lose to one opponent."""
    seat = state.to_act
    rivals = state.live ^ 1 << seat
    most = max([state.chips[other] for other in range(state.seats) if rivals >> other & 1])
    return min(state.chips[seat], most)


def kind_of(state: State, move: int) -> int:
    if move in (FOLD, CALL):
        return FOLDS if move == FOLD else CALLS
    return SHOVES if state.floor + move >= at_stake(state) else RAISES


def usual_raise(state: State, story: Story) -> float:
    """A total, which may not be legal. Raises are larger out of position, and when deep."""
    seat, raises = state.to_act, raises_in(story)
    price, pot = state.price - state.floor, state.pot + state.call
    depth = at_stake(state) / (state.price or 1)
    if not story:
        is_between_blinds = state.live.bit_count() == 2 and state.live >> seat > 1
        return price * ((2.5 if depth > 45 else 2.0) + 0.5 * is_between_blinds)
    is_last = all(entry.seat <= seat for entry in story if state.live >> entry.seat & 1)
    part = ((1.25, 1.4), (0.85, 1.45), (0.55, 0.7))[min(raises, 2)][not is_last]
    return price + pot * part * (0.7 if raises < 2 and depth < 20 else 1)


def rounded(state: State, total: float) -> int:
    """As people bet: in whole small blinds, once the total is large."""
    step = state.small_blind if total > 4 * state.big_blind and state.small_blind else 1
    return round(total / step) * step


def moves_at(state: State, wish: float, may_overbet: bool = False) -> list[int]:
    """A fold, a call, the legal raise nearest to `wish`, and all-in, where each makes sense."""
    moves = [FOLD, CALL] if state.call else [CALL]
    least, most, stake = state.min_raise_to, state.max_raise_to, at_stake(state) - state.floor
    if not least or stake + state.floor <= state.price:
        return moves
    total = nearest_legal(state, round(wish))
    if state.limit == FIXED_LIMIT or most < stake:
        return [*moves, total]
    shove = max(least, stake)
    is_small = shove + state.floor - state.price <= _LARGEST_SHOVE * (state.pot + state.call)
    if total < shove and (may_overbet or total <= _COMMITS * stake):
        return [*moves, total, shove] if is_small or may_overbet else [*moves, total]
    return [*moves, shove]
