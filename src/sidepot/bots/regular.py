"""The default opponent: ranges before the flop, then hand strength, draws and pot odds."""

from dataclasses import dataclass
from random import Random
from typing import Final

from sidepot.bots.bot import check_turn
from sidepot.bots.strength import is_unbeatable, made_strength, outs, percentile
from sidepot.cards import Card
from sidepot.game import events
from sidepot.game.action import Action, check_or_fold
from sidepot.game.view import View
from sidepot.rules.structures import FixedLimit


@dataclass(slots=True)
class Situation:
    """What the bot reads from a view before it decides."""

    view: View
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    blind: int
    is_limit: bool
    rivals: int
    behind: int
    """Rivals with chips who act after this seat on this street."""
    depth: int
    """The most that this seat can have at stake on this street."""
    price: int
    pot_odds: float
    """The share of the pot that a call must win to break even."""
    raises: list[events.Raised]
    """On this street."""
    callers: int
    """Since the last raise."""
    led_before: bool
    """Whether this seat made the last bet of an earlier street."""
    bets_faced: int
    """Rivals' bets and raises since the flop came."""
    has_callers: bool
    """Whether some rival has called twice since the flop came."""

    @classmethod
    def of(cls, view: View) -> "Situation":
        seat = view.to_act or 0
        raises: list[events.Raised] = []
        calls_after_flop = []
        callers = bets_faced = 0
        leader, after_flop = None, False
        for event in view.events:
            if type(event) is events.BoardDealt:
                leader = raises[-1].seat if raises else None
                raises, callers, after_flop = [], 0, True
            elif type(event) is events.Raised:
                raises.append(event)
                callers = 0
                bets_faced += after_flop and event.seat != seat
            elif type(event) is events.Called:
                callers += 1
                calls_after_flop += [event.seat] * (after_flop and event.seat != seat)
        rivals = [other for other in view.live if other != seat]
        behind = view.turn_order[view.turn_order.index(seat) + 1 :]
        totals = [stack + bet for stack, bet in zip(view.stacks, view.bets, strict=True)]
        call = view.legal.call
        return cls(
            view,
            view.cards,
            view.board,
            view.setup.structure.big_blind,
            isinstance(view.setup.structure, FixedLimit),
            len(rivals),
            len(behind),
            min(totals[seat], max(totals[other] for other in rivals)),
            view.price_to_stay,
            call / view.pot_after_call if call else 0,
            raises,
            callers,
            leader == seat,
            bets_faced,
            len(set(calls_after_flop)) < len(calls_after_flop),
        )

    @property
    def is_heads_up(self) -> bool:
        return len(self.view.stacks) == 2

    def raise_to(self, amount: float) -> Action:
        """The nearest raise that is allowed, or a call. Most of a stack becomes all of it."""
        least, most = self.view.legal.min_raise_to, self.view.legal.max_raise_to
        if not least or not most:
            return Action.check_or_call()
        if amount > 0.6 * self.depth:
            amount = self.depth
        elif amount > 4 * self.blind:
            step = self.view.setup.structure.small_blind or 1
            amount = round(amount / step) * step
        return Action.raise_to(max(least, min(round(amount), most)))


# Ranges are shares of all hands, the best first. These go by the number of players still to act.
_OPENING: Final = (0.25, 0.48, 0.44, 0.28, 0.21, 0.18, 0.15, 0.13, 0.12, 0.11)
_HEADS_UP_OPENING: Final = 0.8
_SHORT_STACK: Final = 12  # in big blinds


class RegularBot:
    """Tight and aggressive: ranges by position, then hand strength, draws and pot odds.

    It remembers nothing from hand to hand.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()

    def act(self, view: View) -> Action:
        check_turn(view)
        now = Situation.of(view)
        return (_postflop_action if now.board else _preflop_action)(now, self._rng)


def _preflop_action(now: Situation, rng: Random) -> Action:
    hand = percentile(*now.hole)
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


def _postflop_action(now: Situation, rng: Random) -> Action:
    strength = made_strength(now.hole, now.board)
    draw = outs(now.hole, now.board) / (50 - len(now.board))
    if len(now.board) == 5 and is_unbeatable(now.hole, now.board):
        strength = max(strength, 0.999)
    if now.view.legal.call:
        return _facing_a_bet(now, strength, draw, rng)
    return _first_to_bet(now, strength, draw, rng)


def _first_to_bet(now: Situation, strength: float, draw: float, rng: Random) -> Action:
    ahead = strength**now.rivals
    cards_to_come = 5 - len(now.board)
    if ahead >= 0.72 + 0.05 * (now.bets_faced + now.has_callers) - 0.02 * cards_to_come:
        is_trap = ahead > 0.96 and cards_to_come == 2 and now.behind and rng.random() < 0.2
        size = rng.choice((0.66, 0.75, 1) if ahead > 0.9 else (0.5, 0.66))
        return Action.check_or_call() if is_trap else _bet(now, size)

    # Bluffs come from draws and from hands that cannot win a showdown, and not against a crowd.
    bluffing = 0.0
    if draw > 0.15:
        bluffing = 0.6
    elif now.led_before and cards_to_come == 2:
        bluffing = 0.55
    elif now.is_heads_up and strength < 0.45:
        bluffing = 0.5 if now.led_before or not now.behind else 0.25
    elif strength < 0.4 or draw:
        bluffing = 0.15 if now.behind else 0.3
    bluffing *= (0.3 if now.has_callers else 1) / now.rivals**2
    if not now.view.all_in_seats and rng.random() < bluffing:
        return _bet(now, rng.choice((0.4, 0.5, 0.66)))
    return Action.check_or_call()


def _facing_a_bet(now: Situation, strength: float, draw: float, rng: Random) -> Action:
    # Each bet, and a large one above all, narrows the bettor to the top of all holdings.
    size = now.pot_odds / max(0.01, 1 - 2 * now.pot_odds)  # in pots
    theirs = 0.42 * 0.62 ** (now.bets_faced - 1) * min(1.3, max(0.45, (0.6 / size) ** 0.4))
    bluffs = 0.22 / len(now.raises or [0])
    against_value = max(0, 1 - (1 - strength) / theirs)
    ahead = (1 - bluffs) * against_value + bluffs * min(1, strength / 0.5)
    ahead **= 1 + 0.4 * (now.rivals - 1)

    is_all_in = now.price >= now.depth
    cards_seen = 5 - len(now.board) if is_all_in else min(1.3, 5 - len(now.board))
    equity = ahead + (1 - ahead) * (draw + 0.04) * cards_seen
    is_semi_bluff = draw > 0.16 and now.bets_faced == 1 and size < 1 and rng.random() < 0.2
    if ahead > (0.72 if now.is_limit else 0.8) or is_semi_bluff:
        return _bet(now, 0.75)
    # Two players hold wide ranges, and folding all but good hands would lose too many pots.
    is_defence = now.is_heads_up and len(now.raises) == 1 and strength > 0.5 + 0.17 * size
    # In fixed-limit a pot outgrows the bets, and folding a fair hand costs more than calling.
    is_priced_in = now.is_limit and now.pot_odds < 0.12 and strength > 0.65 + now.pot_odds
    calls = equity >= now.pot_odds or is_defence or is_priced_in
    return Action.check_or_call() if calls else check_or_fold(now.view)


def _bet(now: Situation, pots: float) -> Action:
    return now.raise_to(now.view.part_of_pot(pots))
