"""The regular's play before the flop. Ranges are shares of all hands, the best first."""

from random import Random
from typing import Final

from sidepot.bots.situation import Situation
from sidepot.bots.starting_hands import standing
from sidepot.game.action import Action, check_or_fold

# By the number of players still to act.
_OPENING: Final = (0.25, 0.48, 0.44, 0.28, 0.21, 0.18, 0.15, 0.13, 0.12, 0.11)
_HEADS_UP_OPENING: Final = 0.8
_SHORT_STACK: Final = 12  # in big blinds


def preflop_action(now: Situation, rng: Random) -> Action:
    hand = standing(*now.hole)
    action = _facing_a_raise(now, hand, rng) if now.raises else _unraised(now, hand)
    # For a last chip or two, any cards win often enough.
    is_priced_in = now.price >= now.depth and now.pot_odds < 0.35 / (now.rivals + 1)
    return Action.check_or_call() if action.kind == "fold" and is_priced_in else action


def _unraised(now: Situation, hand: float) -> Action:
    opening = _HEADS_UP_OPENING if now.is_heads_up and now.behind else _OPENING[now.behind]
    depth = now.depth / now.blind
    if depth <= _SHORT_STACK and not now.is_limit:
        shoving = min(opening, 0.6) * (1 if depth > 7 else 1.5) * (0.7 if now.callers else 1)
        return now.raise_to(now.depth) if hand <= shoving else check_or_fold(now.view)
    if not now.callers:
        return (
            now.raise_to(2.5 * max(now.blind, now.price))
            if hand <= opening
            else check_or_fold(now.view)
        )
    if hand <= max(0.1, 0.6 * min(opening, 0.35)):
        return now.raise_to((3 + now.callers) * max(now.blind, now.price))
    is_cheap = now.pot_odds < 0.2 and hand <= 0.65
    return Action.check_or_call() if hand <= opening or is_cheap else check_or_fold(now.view)


def _facing_a_raise(now: Situation, hand: float, rng: Random) -> Action:
    theirs = _raisers_range(now)
    last = now.raises[-1]
    ends_betting = now.price >= 0.4 * now.depth
    is_value = hand <= max(0.01, theirs * (0.3 if now.is_limit or ends_betting else 0.2))
    is_bluff = len(now.raises) == 1 and hand <= 0.5 * theirs and rng.random() < 0.15
    if is_value or (is_bluff and not ends_betting):
        return now.raise_to(last.to * ((3.3 if len(now.raises) == 1 else 2.3) + now.callers))
    # A hand in the middle of their range has about half the pot. Better odds let weaker ones in.
    needed = now.pot_odds + 0.015 * now.behind + 0.03 * now.callers + (0 if ends_betting else 0.04)
    ratio = hand / theirs
    equity = 0.62 - 0.28 * ratio if ratio < 0.8 else max(0.24, 0.396 - 0.075 * (ratio - 0.8))
    return Action.check_or_call() if equity >= needed else check_or_fold(now.view)


def _raisers_range(now: Situation) -> float:
    """From where the first raise came, how many followed, and how large the last one is."""
    seats, first, last = len(now.view.stacks), now.raises[0], now.raises[-1]
    behind = (now.view.setup.big_blind_seat - first.seat) % seats
    width = _HEADS_UP_OPENING if seats == 2 and behind else _OPENING[behind]
    width *= (0.5 if now.is_limit else 0.3) ** (len(now.raises) - 1)
    size = min(last.to, now.depth) / now.blind
    if size > _SHORT_STACK and len(now.raises) == 1:
        width *= max(0.25, _SHORT_STACK / size)
    return max(width, 0.07 if len(now.raises) < 3 else 0.04)
