"""AIVAT (Burch and others, arXiv 1612.06915): taking luck out of results without biasing them.

Wherever the chances of what happens next are known, which is at each deal and at each choice of a
bot that gives its probabilities, luck is the worth of what happened less the mean worth of what
could have. That averages zero however worth is guessed. A better guess only removes more variance.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from sidepot.bots import Bot
from sidepot.bots.asking import BotFailedError, guarded, introduce, play_turn
from sidepot.cards.ranking import CARD_BITS, card_set
from sidepot.compiled.chance import CERTAIN, roll, stream_for
from sidepot.compiled.jit import jitable, kernel
from sidepot.compiled.ranking import value_of_seven
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import COMBO_BITS, COMBOS, combo_of

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

_HOLDINGS: Final = np.array(COMBO_BITS, np.int64)
_CARDS: Final = np.array(CARD_BITS, np.int64)


@kernel
def draw(ranges: Floats, board: int, size: int, count: int, seed: int) -> tuple[Integers, Integers]:
    """`count` deals: each seat's combo, and the board filled up to `size` cards.

    `ranges` has each seat's weights for the 1,326 combos, and `board` is a set of cards. Some
    deal must be possible.
    """
    seats = len(ranges)
    combos, totals = np.empty((seats, len(_HOLDINGS)), np.int64), np.empty((seats, len(_HOLDINGS)))
    lengths = np.zeros(seats, np.int64)
    for seat in range(seats):
        total = 0.0
        for combo in range(len(_HOLDINGS)):
            if ranges[seat, combo] > 0 and not _HOLDINGS[combo] & board:
                total += ranges[seat, combo]
                combos[seat, lengths[seat]], totals[seat, lengths[seat]] = combo, total
                lengths[seat] += 1
    held, boards = np.empty((count, seats), np.int64), np.empty(count, np.int64)
    stream = stream_for(seed, 0)
    for deal in range(count):
        seat, used = 0, board
        while seat < seats:
            stream, number = roll(stream)
            combo = combos[seat, _search_sorted(totals[seat], lengths[seat], number / CERTAIN)]
            held[deal, seat] = combo
            # After a clash all seats draw again. Drawing only the last would favour the first.
            seat, used = (
                (0, board) if _HOLDINGS[combo] & used else (seat + 1, used | _HOLDINGS[combo])
            )
        full = board
        while full.bit_count() < size:
            stream, number = roll(stream)
            full |= _CARDS[number * len(_CARDS) >> 32] & ~used
        boards[deal] = full
    return held, boards


@kernel
def _mean_shares(held: Integers, boards: Integers, contenders: NDArray[np.bool_]) -> Floats:
    """By seat: its share of a pot among the `contenders`, over deals with full boards."""
    count, seats = held.shape
    values = np.zeros((seats, count), np.int32)
    for seat in range(seats):
        if contenders[seat]:
            hands = _HOLDINGS[held[:, seat]] | boards
            for deal in range(count):
                values[seat, deal] = value_of_seven(hands[deal])
    shares = np.zeros(seats)
    for deal in range(count):
        best = winners = 0
        for seat in range(seats):
            best = max(best, values[seat, deal])
        for seat in range(seats):
            winners += values[seat, deal] == best
        for seat in range(seats):
            shares[seat] += (values[seat, deal] == best) / winners
    shares /= count
    return shares


def equities(
    ranges: Floats, board: int, contenders: NDArray[np.bool_], count: int, seed: int
) -> Floats:
    return _mean_shares(*draw(ranges, board, BOARD, count, seed), contenders)


@jitable
def _search_sorted(totals: Floats, length: int, part: float) -> int:
    """The index of the first running total that exceeds `part` of the last one."""
    wanted, low = part * totals[length - 1], 0
    while length > 1:
        half = length >> 1
        low += half * (totals[low + half - 1] <= wanted)
        length -= half
    return low


_Probabilities: TypeAlias = dict[Action, Floats]
"""For each action, its probability with each of the 1,326 combos."""

_TOLERANCE: Final = 1e-3
_MALFORMED: Final = Phrase(
    "its probabilities must give each action {n} numbers, which sum to 1 for each holding"
)
_IMPOSSIBLE: Final = Phrase("it chose {action}, which its probabilities rule out")


def _ask_for_probabilities(
    bot: Any, view: View, players: Sequence[str], combos: Integers
) -> _Probabilities:
    """Only `combos` are asked about."""
    introduce(bot, players)
    answer = guarded(bot.probabilities, view, [COMBOS[combo] for combo in combos.tolist()])
    try:
        given = np.array(list(answer.values()), float).reshape(len(answer), len(combos))
        is_sound = all(map(_is_action, answer)) and given.min() >= 0
    except (AttributeError, TypeError, ValueError):
        is_sound = False
    if not is_sound or not np.all(abs(given.sum(axis=0) - 1) <= _TOLERANCE):
        raise BotFailedError("unreadable", _MALFORMED(n=len(combos)))
    chances = np.zeros((len(given), len(COMBOS)))
    chances[:, combos] = given / given.sum(axis=0)
    return dict(zip(answer, chances, strict=True))


def _check_taken(hand: Hand, action: Action, chances: _Probabilities, combo: int) -> None:
    if action not in chances or not chances[action][combo]:
        hand.undo()  # a fault shows the hand as the bot saw it
        raise BotFailedError("illegal", _IMPOSSIBLE(action=repr(action)))


def _is_action(key: object) -> bool:
    return isinstance(key, Action) and isinstance(key.amount, int | np.integer)


# Fitted by least squares to 6,000 hands of `strong` against `regular`, and rounded.
_BAD_CALLS_FOLDED: Final = 0.75
_POTS_BET_EACH_STREET: Final = 0.5
_LATER_BETS_WON: Final = 0.65
_AVERAGE_HAND: Final = 0.18


class _Spot(NamedTuple):
    """Each array is by seat. `streets` counts those that are still to be bet."""

    paid: Floats
    bets: Floats
    stacks: Floats
    live: NDArray[np.bool_]
    known: NDArray[np.bool_]
    streets: int

    @classmethod
    def of(cls, hand: Hand, known: NDArray[np.bool_]) -> "_Spot":
        stacks, bets = np.array(hand.stacks, float), np.array(hand.bets, float)
        live = np.array([seat in hand.live for seat in range(len(known))])
        paid = np.array(hand.setup.stacks) - stacks
        return cls(paid, bets, stacks, live, known, len(Street) - hand.street)

    @property
    def calls(self) -> Floats:
        calls: Floats = np.minimum(self.bets.max() - self.bets, self.stacks) * self.live
        return calls

    def after(self, seat: int, action: Action) -> "_Spot":
        """The hand itself cannot try the action, since it would deal on and settle."""
        live, added = self.live.copy(), np.zeros(len(self.live))
        if action.kind == "fold":
            live[seat] = False
        elif action.kind == "raise_to":
            added[seat] = action.amount - self.bets[seat]
        else:
            added[seat] = self.calls[seat]
        return self._replace(
            paid=self.paid + added, bets=self.bets + added, stacks=self.stacks - added, live=live
        )


def _guess_winnings(spot: _Spot, shares: Floats) -> Floats:
    """For each row of seats' equities: their net chips if everyone called and checked down.

    This is a guess at what each will win. A wrong guess costs precision, and no more.
    Between two players, one whose cards are certain also folds bad calls, and wins more with a
    very good hand. A range has its good and bad hands averaged already.
    """
    calls = spot.calls
    pot = (spot.paid + calls).sum()
    net: Floats = shares * pot - spot.paid - calls
    if len(pair := np.flatnonzero(spot.live)) == 2:
        later = min((spot.stacks - calls)[pair].min(), _POTS_BET_EACH_STREET * pot * spot.streets)
        for seat, rival in pair, pair[::-1]:
            if not spot.known[seat]:
                share = shares[:, seat]
                gain = _BAD_CALLS_FOLDED * np.maximum(0, calls[seat] - share * pot)
                gain += _LATER_BETS_WON * later * (share**4 - _AVERAGE_HAND)
                net[:, seat] += gain
                net[:, rival] -= gain
    return net


_ALTERNATIVES: Final = 32
"""Other cards that could have come, against which those that came are measured."""
_FEW_DEALS: Final = 192
_MANY_DEALS: Final = 2048
_DEALS_FOR_A_BLIND: Final = 128
"""At a showdown, for each big blind in the pot."""
_MAX_DEALS: Final = 2**15


class Luck:
    """Follows a hand from its deal.

    The seat of a bot that gives its probabilities is `known`, and holds a range: every holding,
    weighted by how likely it was to have played this way. Any other seat holds its real cards.
    Means are sampled with `rng`, which adds a little noise and no bias.
    """

    def __init__(self, hand: Hand, known: Sequence[bool], rng: Random) -> None:
        self._hand, self._known, self._rng = hand, np.array(known), rng
        self._real = np.array([combo_of(*cards) for cards in cast(Any, hand.hole_cards)])
        self._ranges = self._ranges_for(self._real)
        self._board = 0
        self._total = np.zeros(len(known))
        if not all(known) and not hand.is_over:
            others, _ = self._draw(np.ones_like(self._ranges), 0, _ALTERNATIVES)
            self._weigh_cards((self._ranges, 0), [(self._ranges_for(each), 0) for each in others])

    def play_turn(self, bot: Bot, players: Sequence[str]) -> None:
        hand, seat = self._hand, self._hand.to_act or 0
        self._see_board()
        if not self._known[seat]:
            play_turn(bot, hand, players)
            return
        spot = _Spot.of(hand, self._known)
        chances = _ask_for_probabilities(
            bot, hand.view(seat), players, np.flatnonzero(self._ranges[seat])
        )
        taken = play_turn(bot, hand, players)
        _check_taken(hand, taken, chances, self._real[seat])
        self._weigh_choice(spot, seat, taken, chances)
        self._ranges[seat] *= chances[taken]
        self._ranges[seat] /= self._ranges[seat].max()

    def total(self) -> list[float]:
        """By seat, in chips, once the hand is over.

        The last term is the luck of the known seats' real cards, and of the board after an all-in.
        """
        hand, total = self._hand, self._total.copy()
        real, blind = _certain(self._real), hand.setup.structure.big_blind
        for pot in hand.pots:
            if len(pot.eligible) > 1:
                contenders = np.isin(np.arange(len(real)), pot.eligible)
                deals = min(_DEALS_FOR_A_BLIND * (1 + pot.amount // blind), _MAX_DEALS)
                won = equities(real, card_set(hand.board), contenders, 1, 0)
                due = equities(self._ranges, self._board, contenders, deals, self._seed())
                total += (pot.amount - pot.rake) * (won - due)
        return list(map(float, total))

    def _see_board(self) -> None:
        cards = self._hand.board
        if (board := card_set(cards)) != self._board:
            _, others = self._draw(self._ranges, len(cards), _ALTERNATIVES)
            self._weigh_cards((self._ranges, board), [(self._ranges, each) for each in others])
            self._board = board
            self._ranges[:, _HOLDINGS & board != 0] = 0

    def _weigh_cards(self, came: tuple[Floats, int], others: list[tuple[Floats, int]]) -> None:
        spot = _Spot.of(self._hand, self._known)
        self._add(1, spot, [came], _MANY_DEALS)
        self._add(-1, spot, others, _FEW_DEALS)

    def _weigh_choice(self, spot: _Spot, seat: int, taken: Action, chances: _Probabilities) -> None:
        if np.count_nonzero(self._known) > 1:  # the other ranges block some of its cards
            held, _ = self._draw(self._ranges, 0, _MANY_DEALS)
            weights = np.bincount(held[:, seat], minlength=len(_HOLDINGS)) * 1.0
        else:
            weights = self._ranges[seat]
        for action, by_combo in chances.items():
            surprise = (action == taken) - (weights * by_combo).sum() / weights.sum()
            if surprise:
                ranges = self._ranges.copy()
                ranges[seat] *= by_combo
                self._add(surprise, spot.after(seat, action), [(ranges, self._board)], _MANY_DEALS)

    def _add(self, weight: float, spot: _Spot, cards: list[tuple[Floats, int]], deals: int) -> None:
        """Add the spot's mean worth over these ranges and boards."""
        shares = np.array([spot.live * 1.0])
        if np.count_nonzero(spot.live) > 1:
            shares = np.array([equities(*each, spot.live, deals, self._seed()) for each in cards])
        self._total += weight * _guess_winnings(spot, shares).mean(axis=0)

    def _ranges_for(self, combos: Integers) -> Floats:
        """Before anyone has acted."""
        ranges = _certain(combos)
        ranges[self._known] = _HOLDINGS & _HOLDINGS[combos[~self._known]].sum() == 0
        return ranges

    def _draw(self, ranges: Floats, size: int, count: int) -> tuple[Integers, Integers]:
        return draw(ranges, self._board, size, count, self._seed())

    def _seed(self) -> int:
        return self._rng.getrandbits(62)


def _certain(combos: Integers) -> Floats:
    """Ranges of one holding each."""
    ranges = np.zeros((len(combos), len(_HOLDINGS)))
    ranges[np.arange(len(combos)), combos] = 1
    return ranges
