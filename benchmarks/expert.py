"""`expert` against `strong`, heads-up at 100 big blinds, and how long it thinks.

Dealt hands would take days to tell the two apart. Here only the board and the betting are drawn,
and each player holds a whole range. Both play as `strong` before the flop, and it breaks even
against itself. So `expert` wins the sum, over its own decisions, of what its choice is worth more
than `strong`'s, with `strong` playing on for both (Kakade and Langford's difference lemma).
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
from sidepot.odds.tables import CARDS
from sidepot.spread import spread
from sidepot.strategy.runouts import free_of

BLIND, STACK = 100, 10_000
BOARDS = 400
RUNOUTS = {3: 4, 4: 4, 5: 1}
"""On which a decision is valued, by the size of the board."""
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

    def first(self) -> Hand:
        hand = Hand(NoLimit(BLIND // 2, BLIND), [STACK] * 2, manual_deal=True)
        for seat in range(2):
            hand.deal_hole(seat, "????")
        return hand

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
        for action, shares in play_of(StrongBot(), hand).items():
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


def advantage(hand: Hand, play: Play, held: list[np.ndarray], rng: Random) -> float:
    """The chips by which `play` beats `strong`'s at this decision."""
    seat, out, usual = hand.to_act, hand.board, play_of(StrongBot(), hand)
    own, theirs = (held[each] * free_of((out,)) for each in (seat, 1 - seat))
    total, to_come = 0.0, 5 - len(out)
    for _ in range(RUNOUTS[len(out)]):
        board = Board(seat, rng, out)
        for action in dict.fromkeys([*play, *usual]):
            more = own * board.free * (play.get(action, 0) - usual.get(action, 0))
            differs = abs(more).sum() / own.sum()
            total += more @ board.value(board.after(hand, action), theirs * board.free, differs)
    fitting = comb(48 - len(out), to_come) / comb(52 - len(out), to_come)
    return float(total / RUNOUTS[len(out)] / fitting / (own @ APART @ theirs))


def gain_on(number: int) -> tuple[float, list[float]]:
    """In big blinds, and the CPU seconds of each of the expert's decisions."""
    seat, rng = number % 2, Random(number)
    board, gain, weight, seconds = Board(seat, rng), 0.0, 1.0, []
    hand, held = board.first(), [np.ones_like(board.free), np.ones_like(board.free)]
    while hand.phase is Phase.BETTING:
        actor, start = hand.to_act, time.process_time()
        play = play_of(ExpertBot() if actor == seat and hand.board else StrongBot(), hand)
        if actor == seat and hand.board:
            seconds.append(time.process_time() - start)
            gain += weight * advantage(hand, play, held, rng) / BLIND
        chances = APART @ (held[1 - actor] * board.free) * held[actor] * board.free
        # No decision follows a fold, so one is never drawn.
        going_on = {a: float(each @ chances) for a, each in play.items() if a.kind != "fold"}
        if not sum(going_on.values()):
            break
        [action] = rng.choices(list(going_on), list(going_on.values()))
        weight *= sum(going_on.values()) / chances.sum()
        held[actor], hand = held[actor] * play[action], board.after(hand, action)
    return float(gain), seconds


def measure(boards: int = BOARDS) -> Iterator[str]:
    gain_on(-1)  # compiles
    gains, times = zip(*spread(gain_on, range(boards)), strict=True)
    yield f"expert against strong: {rate(gains, 1).replace('hands', 'boards')}"
    seconds = [each for board in times for each in board]
    yield (
        f"expert after the flop: {fmean(seconds):.2f} CPU s a decision, and at most "
        f"{max(seconds):.2f}, in {len(seconds):,}  reach 3 s"
    )
