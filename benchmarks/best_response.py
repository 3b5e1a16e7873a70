"""A local best response (Lisý and Bowling, arXiv 1612.07547), heads-up at 100 big blinds.

It follows the bot's range, and takes the action that is best if the hand is then checked down. As
in the paper's strongest setting, it only calls until the turn. What it wins is a lower bound on
what a perfect opponent would.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from benchmarks.matches import rate, rate_of_sets
from benchmarks.whole_ranges import BLIND, STACK, Player, equities, match, play_of, unblocked
from sidepot import Action, Hand, NoLimit, Phase
from sidepot.bots import Bot, make_bot
from sidepot.odds.combos import COMBOS, combo_of
from sidepot.odds.tables import free_of
from sidepot.strategy.runouts import runouts_of

SIZES = (0.33, 0.75, 1.5, 100)
SETS, HANDS = 700, 1_000
TRIED = 120
"""A bot that gives no probabilities is asked what it would do with so many holdings."""


def responder(bot: Player) -> Player:
    def respond(hand: Hand, ranges: np.ndarray) -> dict[Action, np.ndarray]:
        view = hand.view(hand.to_act)
        if len(view.board) < 4:
            return {Action.check_or_call(): np.ones(len(COMBOS))}
        legal, runouts = view.legal, runouts_of(view.boards)
        held = ranges[1 - view.seat] * runouts.free
        calling = equities(runouts, held) * (view.pot + legal.call) - legal.call
        values = {Action.check_or_call(): calling}
        if legal.call:
            values[Action.fold()] = np.zeros(len(COMBOS))
        for size in SIZES if legal.min_raise_to else ():
            total = max(legal.min_raise_to, min(view.pot_sized(size), legal.max_raise_to))
            if (action := Action.raise_to(total)) not in values:
                (after := hand.copy()).act(action)
                staying = held * (1 - play_of(bot, after, ranges).get(Action.fold(), 0) + 1e-9)
                stays = unblocked(staying) / np.maximum(unblocked(held), 1e-30)
                called = equities(runouts, staying) * (after.pot + after.legal.call)
                values[action] = view.pot + stays * (called - after.pot)
        best = np.argmax(list(values.values()), axis=0)
        return {action: (best == place) * 1.0 for place, action in enumerate(values)}

    return respond


def dealt_hand(bot: Bot, seat: int, rng: Random) -> float:
    """Against a bot whose range can only be sampled. Bets count as alike, since it draws sizes."""
    hand = Hand(NoLimit(BLIND // 2, BLIND), [STACK] * 2, rng=rng)
    cards = hand.view(seat).cards
    ranges = np.ones((2, 1)) * free_of((cards,))
    while hand.phase is Phase.BETTING:
        held = ranges[1 - seat] * free_of(hand.boards)
        if hand.board and np.count_nonzero(held) > TRIED:
            held = np.bincount(rng.choices(range(len(held)), held, k=TRIED), minlength=len(held))
        ranges[1 - seat] = held
        if hand.to_act == seat:
            play = responder(bot)(hand, ranges)
            hand.act(next(action for action in play if play[action][combo_of(*cards)]))
            continue
        play = play_of(bot, hand, ranges)
        hand.act(action := bot.act(hand.view(hand.to_act)))
        ranges[1 - seat] *= 0.02 + sum(play[each] for each in play if each.kind == action.kind)
    return (hand.stacks[seat] - STACK) / BLIND


def measure() -> Iterator[str]:
    rng, strong = Random(1), make_bot("strong")
    won = [dealt_hand(make_bot("regular", rng), number % 2, rng) for number in range(HANDS)]
    yield f"A local best response against regular: {rate(won)}"
    sets = match([responder(strong), strong], SETS)
    yield f"A local best response against strong: {rate_of_sets(sets)}  reach 50  aim 20"
