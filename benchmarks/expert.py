"""`expert` against `strong`, heads-up at 100 big blinds, and how long it thinks.

Dealt hands would take days to tell the two apart. Here only the board and the betting are drawn,
and each player holds a whole range, so no luck of the hole cards is left. `strong` breaks even
against itself. So `expert` wins the sum, over its own decisions, of what its choice is worth more
than `strong`'s, with `strong` playing on for both (Kakade and Langford's difference lemma).
Large pots hold most of the variance, so they are drawn more often and count for less.
"""

import time
from collections.abc import Iterator
from math import comb
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.matches import rate
from sidepot import Action, Hand, NoLimit, Phase
from sidepot.bots import Bot, ExpertBot, StrongBot
from sidepot.cards import DECK, Card
from sidepot.compiled import rank_hands
from sidepot.odds.combos import COMBOS
from sidepot.odds.tables import CARDS, free_of
from sidepot.spread import spread

BLIND, STACK = 100, 10_000
BOARDS = 400
RUNOUTS = {0: 4, 3: 8, 4: 4, 5: 1}
"""On which a decision is valued, by the size of the board."""
DEALS = {0: 1, 3: 1, 4: 2}
"""How many times the next street is dealt and played, likewise."""
POT_POWER = 0.7
"""A move is drawn by its chance, times the pot that it builds to this power."""
APART = (CARDS[:, None, :, None] != CARDS[None, :, None, :]).all(axis=(2, 3)).astype(np.float32)
"""By two combos: whether they share no card."""
RARE = 0.02
"""A line that is less likely is followed only now and then, and counts for more when it is."""

Play = dict[Action, np.ndarray]


class Board:
    """The five cards that will come, and what lines of betting are worth on them."""

    def __init__(self, seat: int, rng: Random, out: tuple[Card, ...] = ()) -> None:
        self.seat, self.rng = seat, rng
        self.cards = [*out, *rng.sample([card for card in DECK if card not in out], 5 - len(out))]
        self.free = free_of((tuple(self.cards),)).astype(np.float32)
        ranks, live = np.zeros(len(COMBOS)), np.flatnonzero(self.free)
        ranks[live] = rank_hands(np.hstack([CARDS[live], np.tile(self.cards, (len(live), 1))]))
        self.signs = np.sign(ranks[:, None] - ranks).astype(np.float32) * APART

    def after(self, hand: Hand, action: Action) -> Hand:
        (hand := hand.copy()).act(action)
        if hand.phase is Phase.BOARD and not hand.all_in_seats:
            hand.deal_board(self.cards[len(hand.board) : max(3, len(hand.board) + 1)])
        return hand

    def value(self, hand: Hand, theirs: np.ndarray, chance: float) -> np.ndarray:
        """By the seat's combo, summed over the rival's, with `strong` playing for both."""
        if hand.phase is not Phase.BETTING:
            at_stake = STACK - max(hand.stacks) if len(hand.live) == 2 else 0
            won = hand.stacks[self.seat] - STACK
            return at_stake * (self.signs @ theirs) if at_stake else won * (APART @ theirs)
        scale = 1.0
        if chance < RARE:
            if self.rng.random() * RARE > chance:
                return np.zeros_like(theirs)
            scale, chance = RARE / chance, RARE
        total = np.zeros_like(theirs)
        for action, shares in strongs_play(hand).items():
            onward = self.after(hand, action)
            if hand.to_act == self.seat:
                total += shares * self.value(onward, theirs, chance * shares.mean())
            else:
                often = shares @ theirs / max(theirs.sum(), 1e-30)
                total += self.value(onward, theirs * shares, chance * often)
        return scale * total


def play_of(bot: Bot, hand: Hand) -> Play:
    chances = bot.probabilities(hand.view(None), COMBOS)
    return {action: np.array(each, np.float32) for action, each in chances.items()}


_strongs_plays: dict[tuple, Play] = {}


def strongs_play(hand: Hand) -> Play:
    if (key := tuple(hand.events)) not in _strongs_plays:
        _strongs_plays[key] = play_of(StrongBot(), hand)
    return _strongs_plays[key]


def fitting(out: int, to_come: int) -> float:
    """The chance that the next cards leave two given hands alone."""
    return comb(48 - out, to_come) / comb(52 - out, to_come)


def advantage(hand: Hand, play: Play, held: list[np.ndarray], rng: Random) -> float:
    """The chips by which `play` beats `strong`'s here, summed over the pairs of hands."""
    seat, out, usual = hand.to_act, hand.board, strongs_play(hand)
    own, theirs = (held[each] * free_of((out,)) for each in (seat, 1 - seat))
    total, to_come = 0.0, 5 - len(out)
    for _ in range(RUNOUTS[len(out)]):
        board = Board(seat, rng, out)
        for action in dict.fromkeys([*play, *usual]):
            more = own * board.free * (play.get(action, 0) - usual.get(action, 0))
            differs = abs(more).sum() / own.sum()
            total += more @ board.value(board.after(hand, action), theirs * board.free, differs)
    return float(total / RUNOUTS[len(out)] / fitting(len(out), to_come))


class Deal:
    """One random way through a hand, with `expert` in a seat."""

    def __init__(self, number: int) -> None:
        self.seat, self.rng = number % 2, Random(number)
        self.gains = [0.0] * 4
        """By street, in big blinds."""
        self.seconds: list[float] = []
        """Of each of the expert's decisions after the flop."""
        hand = Hand(NoLimit(BLIND // 2, BLIND), [STACK] * 2, manual_deal=True)
        hand.deal_holes(["????"] * 2)
        self._play(hand, [np.ones(len(COMBOS), np.float32)] * 2, 1 / float(APART.sum()))
        _strongs_plays.clear()

    def _play(self, hand: Hand, held: list[np.ndarray], weight: float) -> None:
        """Each pair of hands that comes here counts for `weight`."""
        actor, start = hand.to_act, time.process_time()
        if actor == self.seat:
            play = play_of(ExpertBot(), hand)
            self.seconds += [time.process_time() - start] * bool(hand.board)
            self.gains[hand.street] += weight * advantage(hand, play, held, self.rng) / BLIND
        else:
            play = strongs_play(hand)
        chances, onward, odds = APART @ held[1 - actor] * held[actor], [], []
        for action, often in play.items():
            (after := hand.copy()).act(action)
            # A move after which the expert has no decision adds nothing, and is never drawn.
            is_dealing = after.phase is Phase.BOARD and not after.all_in_seats
            if is_dealing or (after.phase is Phase.BETTING and self.seat not in after.all_in_seats):
                onward.append((after, often))
                pot = 2 * (STACK - min(after.stacks))
                odds.append(float(often @ chances) * pot**POT_POWER)
        if sum(odds) > 0:
            [at] = self.rng.choices(range(len(odds)), odds)
            (after, often), held = onward[at], held.copy()
            held[actor] = held[actor] * often
            go_on = self._play if after.phase is Phase.BETTING else self._deal
            go_on(after, held, weight * sum(odds) / odds[at])

    def _deal(self, hand: Hand, held: list[np.ndarray], weight: float) -> None:
        out, left = len(hand.board), [card for card in DECK if card not in hand.board]
        count = 1 if out else 3
        for _ in range(DEALS[out]):
            (after := hand.copy()).deal_board(self.rng.sample(left, count))
            free = free_of(after.boards)
            self._play(after, [w * free for w in held], weight / fitting(out, count) / DEALS[out])


def measure(boards: int = BOARDS) -> Iterator[str]:
    Deal(-1)  # compiles
    deals = list(spread(Deal, range(boards)))
    won = rate([sum(deal.gains) for deal in deals], 1).replace("hands", "boards")
    yield f"expert against strong: {won}  reach above zero  aim +20"
    by_street = 100 * np.mean([deal.gains for deal in deals], axis=0)
    yield "from before the flop to the river: " + ", ".join(f"{each:+.1f}" for each in by_street)
    seconds = [each for deal in deals for each in deal.seconds]
    yield (
        f"expert after the flop: {fmean(seconds):.2f} CPU s a decision, and at most "
        f"{max(seconds):.2f}, in {len(seconds):,}  reach 3 s"
    )
