"""A local best response (Lisý and Bowling, arXiv 1612.07547), heads-up at 100 big blinds.

It follows the bot's range, and takes the action that is best if the hand is then checked down. As
in the paper's strongest setting, it only calls until the turn. What it wins is a lower bound on
what a perfect opponent would.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from benchmarks.matches import rate
from sidepot import Action, Hand, NoLimit, Phase, View
from sidepot.bots import Bot, GivesProbabilities, make_bot
from sidepot.cards import DECK
from sidepot.compiled import rank_hands
from sidepot.odds.combos import COMBOS
from sidepot.odds.tables import CARDS
from sidepot.strategy.runouts import free_of

BLIND, STACK = 100, 10_000
SIZES = (0.33, 0.75, 1.5, 100)
HANDS = 2_000
TRIED = 120
"""A bot that gives no probabilities is asked what it would do with so many holdings."""


def chance_of(bot: Bot, view: View, action: Action, held: np.ndarray) -> np.ndarray:
    """By combo. Bets count as alike for a bot that draws its sizes."""
    combos, found = np.flatnonzero(held), np.zeros(len(COMBOS))
    if isinstance(bot, GivesProbabilities):
        found[combos] = bot.probabilities(view, [COMBOS[each] for each in combos]).get(action, 0)
        return found
    for combo in combos:
        holes = tuple(COMBOS[combo] if seat == view.seat else (None, None) for seat in range(2))
        found[combo] = 0.02 + 0.98 * (bot.act(replace(view, hole_cards=holes)).kind == action.kind)
    return found


def wins_against(view: View, held: np.ndarray) -> np.ndarray:
    """By combo: the viewer's share of a showdown. It is the turn or later."""
    known, combos = [*view.board, *view.cards], np.flatnonzero(held)
    rivers = [[card] for card in DECK if card not in known] if len(view.board) == 4 else [[]]
    sums, counts = np.zeros((2, len(COMBOS)))
    for river in rivers:
        board, fits = [*view.board, *river], combos[free_of((tuple(river),))[combos]]
        theirs = rank_hands(np.hstack([CARDS[fits], np.tile(board, (len(fits), 1))]))
        sums[fits] += (1 + np.sign(rank_hands([[*board, *view.cards]]) - theirs)) / 2
        counts[fits] += 1
    return sums / np.maximum(counts, 1)


def respond(hand: Hand, bot: Bot, held: np.ndarray) -> Action:
    view = hand.view(hand.to_act)
    if len(view.board) < 4 or not held.any():
        return Action.check_or_call()
    wins, held, legal = wins_against(view, held), held / held.sum(), view.legal
    values = {Action.check_or_call(): wins @ held * (view.pot + legal.call) - legal.call}
    if legal.call:
        values[Action.fold()] = 0
    for size in SIZES if legal.min_raise_to else ():
        total = max(legal.min_raise_to, min(view.pot_sized(size), legal.max_raise_to))
        if (action := Action.raise_to(total)) not in values:
            (after := hand.copy()).act(action)
            folds = held * chance_of(bot, after.view(after.to_act), Action.fold(), held)
            called = wins * (after.pot + after.legal.call) - (after.pot - view.pot)
            values[action] = folds.sum() * view.pot + (held - folds) @ called
    return max(values, key=values.get)


def play(name: str, seat: int, rng: Random) -> float:
    hand, bot = Hand(NoLimit(50, BLIND), [STACK] * 2, rng=rng), make_bot(name, rng)
    held, is_exact = free_of((hand.view(seat).cards,)) * 1.0, isinstance(bot, GivesProbabilities)
    while hand.phase is Phase.BETTING:
        held *= free_of(hand.boards)
        if hand.to_act == seat:
            hand.act(respond(hand, bot, held))
            continue
        view = hand.view(hand.to_act)
        if not is_exact and view.board and np.count_nonzero(held) > TRIED:
            drawn = rng.choices(range(len(COMBOS)), held, k=TRIED)
            held = np.bincount(drawn, minlength=len(COMBOS)) * 1.0
        hand.act(action := bot.act(view))
        held *= chance_of(bot, view, action, held)
    stack = hand.stacks[seat]
    if is_exact and len(hand.live) == 2:  # the showdown is paid against the whole range
        held *= free_of(hand.boards)
        share = wins_against(hand.view(seat), held) @ held / held.sum()
        stack += share * sum(hand.payouts) - hand.payouts[seat]
    return (stack - STACK) / BLIND


def measure() -> Iterator[str]:
    for name in ("regular", "strong"):
        rng = Random(1)
        won = [play(name, number % 2, rng) for number in range(HANDS)]
        yield f"A local best response against {name}: {rate(won)}"
