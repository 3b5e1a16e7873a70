"""Bots that misbehave, which the tests name by this file."""

import asyncio
import json
import os
import random
import sys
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
