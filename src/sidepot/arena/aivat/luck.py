"""The luck of one hand, as a sum of terms that each average zero."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, cast

import numpy as np

from sidepot.arena.aivat.chances import Chances, ask_for_chances, check_taken
from sidepot.arena.aivat.deals import HOLDINGS, Floats, Integers, draw, equities
from sidepot.arena.aivat.worth import Spot, worth
from sidepot.bots import Bot
from sidepot.bots.asking import play_turn
from sidepot.cards.ranking import card_set
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.odds.combos import combo_of

_ALTERNATIVES: Final = 32
"""Other cards that could have come, against which those that came are measured."""
_FEW_DEALS: Final = 192
_MANY_DEALS: Final = 2048
_DEALS_FOR_A_BLIND: Final = 128
"""At a showdown, for each big blind in the pot."""
_MOST_DEALS: Final = 2**15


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
        spot = Spot.of(hand, self._known)
        chances = ask_for_chances(bot, hand.view(seat), players, np.flatnonzero(self._ranges[seat]))
        taken = play_turn(bot, hand, players)
        check_taken(hand, taken, chances, self._real[seat])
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
                deals = min(_DEALS_FOR_A_BLIND * (1 + pot.amount // blind), _MOST_DEALS)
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
            self._ranges[:, HOLDINGS & board != 0] = 0

    def _weigh_cards(self, came: tuple[Floats, int], others: list[tuple[Floats, int]]) -> None:
        spot = Spot.of(self._hand, self._known)
        self._add(1, spot, [came], _MANY_DEALS)
        self._add(-1, spot, others, _FEW_DEALS)

    def _weigh_choice(self, spot: Spot, seat: int, taken: Action, chances: Chances) -> None:
        if np.count_nonzero(self._known) > 1:  # the other ranges block some of its cards
            held, _ = self._draw(self._ranges, 0, _MANY_DEALS)
            weights = np.bincount(held[:, seat], minlength=len(HOLDINGS)) * 1.0
        else:
            weights = self._ranges[seat]
        for action, by_combo in chances.items():
            surprise = (action == taken) - (weights * by_combo).sum() / weights.sum()
            if surprise:
                ranges = self._ranges.copy()
                ranges[seat] *= by_combo
                self._add(surprise, spot.after(seat, action), [(ranges, self._board)], _MANY_DEALS)

    def _add(self, weight: float, spot: Spot, cards: list[tuple[Floats, int]], deals: int) -> None:
        """Add the spot's mean worth over these ranges and boards."""
        shares = np.array([spot.live * 1.0])
        if np.count_nonzero(spot.live) > 1:
            shares = np.array([equities(*each, spot.live, deals, self._seed()) for each in cards])
        self._total += weight * worth(spot, shares).mean(axis=0)

    def _ranges_for(self, combos: Integers) -> Floats:
        """Before anyone has acted."""
        ranges = _certain(combos)
        ranges[self._known] = HOLDINGS & HOLDINGS[combos[~self._known]].sum() == 0
        return ranges

    def _draw(self, ranges: Floats, size: int, count: int) -> tuple[Integers, Integers]:
        return draw(ranges, self._board, size, count, self._seed())

    def _seed(self) -> int:
        return self._rng.getrandbits(62)


def _certain(combos: Integers) -> Floats:
    """Ranges of one holding each."""
    ranges = np.zeros((len(combos), len(HOLDINGS)))
    ranges[np.arange(len(combos)), combos] = 1
    return ranges
