"""Bots that misbehave, which the tests name by this file."""

import asyncio
import json
import os
import random
import sys
from itertools import chain
from pathlib import Path

import numpy as np

from sidepot import Action
from sidepot.bots import CallerBot, RandomBot

random.seed(1)


def holds_a_pair(view):
    return view.cards[0].rank == view.cards[1].rank


class Thrower:
    def act(self, view):
        if holds_a_pair(view):
            raise KeyError("a pair\x1b[2J")
        return Action.check_or_call()


class Quitter:
    def act(self, view):
        sys.exit(0)


class Canceller:
    def act(self, view):
        raise asyncio.CancelledError


class Native(CallerBot):
    """Prints as a library in C does, and moves to its own folder."""

    def act(self, view):
        os.write(1, b"loading")
        os.chdir(Path(__file__).parent)
        return super().act(view)


class Exhausted(CallerBot):
    """Can be made for one batch only."""

    made = 0

    def __init__(self):
        Exhausted.made += 1
        assert Exhausted.made < 4


class Underraiser:
    def act(self, view):
        return Action.raise_to(3)


class Mute:
    def act(self, view):
        print("thinking")


class Careless:
    """Draws from the generators that everything shares."""

    def act(self, view):
        folds = view.legal.call and random.random() + np.random.random() < 0.8
        return Action.fold() if folds else Action.check_or_call()


class Counter(CallerBot):
    def __init__(self):
        self.deals = set()

    def act(self, view):
        if view.street == 3:
            assert view.board not in self.deals
            self.deals.add(view.board)
        return super().act(view)


class Mortal(RandomBot):
    """Kills its own worker amid a batch, once for each file named `life*` beside it."""

    def act(self, view):
        if holds_a_pair(view) and view.street == 3:
            for life in Path(__file__).parent.glob("life*"):
                try:
                    life.unlink()
                except FileNotFoundError:
                    continue
                os.kill(os.getpid(), 9)
        return super().act(view)


class Interrupter(CallerBot):
    decisions = 0

    def act(self, view):
        Interrupter.decisions += 1
        if Interrupter.decisions % 2500 == 0:
            raise KeyboardInterrupt
        return super().act(view)


class Sleeper(CallerBot):
    def act(self, view):
        while holds_a_pair(view):
            pass
        return super().act(view)


class Crasher(CallerBot):
    def act(self, view):
        return os._exit(3) if holds_a_pair(view) else super().act(view)


class Witness(RandomBot):
    """Writes down what it is told, a line for each hand, with how many it has seen before."""

    seen, met = 0, None

    def meet(self, players):
        self.met = players

    def hand_over(self, view, players):
        assert view.is_over
        assert self.met in (None, players)
        known = [seat for seat, cards in enumerate(view.hole_cards) if any(cards)]
        assert set(known) == {view.seat, *(shown.seat for shown in view.result.shown)}
        with Path(__file__).with_name("seen").open("a") as file:
            print(json.dumps([self.seen, view.seat, players, view.stacks]), file=file)
        self.seen, self.met = self.seen + 1, None


class SoreLoser(CallerBot):
    def hand_over(self, view, players):
        raise KeyError("no")


class Hidden:
    """Bets and calls by its cards and the board, with some mixing."""

    def __init__(self, rng):
        self.rng = rng

    def play(self, view, holdings):
        ranks = np.fromiter(chain.from_iterable(holdings), int).reshape(-1, 2) // 4
        hits = (ranks[:, :, None] == np.array(view.board, int) // 4).any(axis=(1, 2))
        strength = np.where(hits | (ranks[:, 0] == ranks[:, 1]), 1, ranks.max(axis=1) / 20)
        legal = view.legal
        raises = 0.7 * strength**2 * bool(legal.min_raise_to)
        folds = 0.6 * (1 - strength) * bool(legal.call)
        bet = Action.raise_to(min(view.pot_sized(1), legal.max_raise_to or 0))
        return {Action.fold(): folds, bet: raises, Action.check_or_call(): 1 - folds - raises}

    def act(self, view):
        chances = self.play(view, [view.cards])
        return self.rng.choices(list(chances), [each[0] for each in chances.values()])[0]


class Open(Hidden):
    probabilities = Hidden.play


class Liar(Hidden):
    """Claims that its cards make no difference."""

    def probabilities(self, view, holdings):
        chances = self.play(view, holdings)
        return {action: [each.mean()] * len(holdings) for action, each in chances.items()}


class Denier(CallerBot):
    def probabilities(self, view, holdings):
        return {Action.fold(): [1] * len(holdings)}


class Miscounter(CallerBot):
    def probabilities(self, view, holdings):
        return {Action.check_or_call(): [0.9] * len(holdings)}
