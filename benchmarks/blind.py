"""The search for the best bot that never looks at its cards, against `strong`.

The attacker knows the street, its seat, the pot, the price, the raises, the number of rivals and
who led. For each such situation it learns whether to fold, call, or raise by one of six sizes.
While it learns, `strong` plays its whole range at once, which takes most of the luck out. What it
has learnt then plays fresh boards.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, log2
from random import Random

import numpy as np

from benchmarks.matches import ignoring_cards, rate_of_sets
from benchmarks.whole_ranges import BLIND, STACK, match
from sidepot import Action, Hand, NoLimit, Phase, View, events
from sidepot.bots import StrongBot
from sidepot.odds.combos import COMBOS
from sidepot.odds.tables import free_of
from sidepot.strategy.runouts import runouts_of

SIZES = (0, 0.33, 0.7, 1.3, 3, 100)
"""Parts of the pot. The first is the least allowed, and the last is all-in."""
FOLD, CALL = -2, -1
SEARCH_HANDS, FRESH_SETS = 10_000, 600


def situation(view: View) -> tuple:
    raises, leader = [], None
    for event in view.events:
        if type(event) is events.BoardDealt:
            raises, leader = [], raises[-1] == view.seat if raises else None
        elif type(event) is events.Raised:
            raises.append(event.seat)
    place = view.seat == max(view.live) if view.board else view.seat
    price, pot = ceil(6 * view.legal.call / view.pot), int(log2(view.pot / BLIND) / 1.5)
    return len(view.board), place, pot, price, min(len(raises), 3), len(view.live) > 2, leader


def choices(view: View) -> dict[int, Action]:
    legal, found = view.legal, {CALL: Action.check_or_call()}
    if legal.call:
        found[FOLD] = Action.fold()
    for number, size in enumerate(SIZES if legal.min_raise_to else ()):
        total = max(legal.min_raise_to, min(view.pot_sized(size), legal.max_raise_to))
        if Action.raise_to(total) not in found.values():
            found[number] = Action.raise_to(total)
    return found


@dataclass
class Step:
    """From one of the attacker's choices to its next, in big blinds."""

    stack: float
    gain: float = 0
    goes_on: float = 1
    after: tuple | None = None

    def count(self, chance: float, stack: float) -> None:
        self.gain += self.goes_on * chance * (stack - self.stack) / BLIND


class Attacker:
    """It learns by value iteration over all the steps that it has tried."""

    def __init__(self) -> None:
        self.steps = defaultdict(lambda: defaultdict(list))
        self.values = {}

    def act(self, view: View) -> Action:
        known, offered = self.values.get(situation(view), {}), choices(view)
        untried = FOLD if view.legal.call else CALL
        return offered[max(known.keys() & offered.keys(), key=known.get, default=untried)]

    def explore(self, view: View, rng: Random) -> int:
        """Each choice gets a bonus that shrinks as it is tried."""
        key = situation(view)
        known, tried = self.values.get(key, {}), self.steps[key]

        def hope(choice: int) -> float:
            bonus = 1.5 * rng.random() * view.pot / BLIND / (len(tried[choice]) + 0.2) ** 0.5
            return known.get(choice, 0) + bonus * (choice != FOLD)

        return max(choices(view), key=hope)

    def learn(self) -> None:
        """A value is lowered by its standard error, so that luck is not taken for a weakness."""
        best = {}
        for key in sorted(self.steps, key=lambda key: (key[0], key[4], key[2]), reverse=True):
            values = self.values[key] = {FOLD: 0.0} if key[3] else {}
            for choice, steps in self.steps[key].items():
                gains = [step.gain + step.goes_on * best.get(step.after, 0) for step in steps]
                if len(gains) > 2:
                    values[choice] = np.mean(gains) - np.std(gains) / len(gains) ** 0.5
            best[key] = max(values.values(), default=0)


def practise(attacker: Attacker, seats: int, rng: Random) -> None:
    """One hand, in which each rival's action is drawn for its whole range."""
    hand, seat = Hand(NoLimit(50, BLIND), [STACK] * seats, rng=rng), rng.randrange(seats)
    ranges, step = np.ones((seats, len(COMBOS))), Step(STACK)
    while hand.phase is Phase.BETTING and seat in hand.live:
        view = hand.view(hand.to_act)
        if view.seat == seat:
            step.count(1, view.stacks[seat])
            step.after, choice = situation(view), attacker.explore(view, rng)
            attacker.steps[step.after][choice].append(step := Step(view.stacks[seat]))
            hand.act(choices(view)[choice])
            continue
        held, play = (
            ranges[view.seat] * free_of(view.boards),
            StrongBot().probabilities(view, COMBOS),
        )
        chances = {action: each @ held / held.sum() for action, each in play.items()}
        # A fold that would end the hand is not drawn, but counted by its chance.
        if len(view.live) == 2 and 0 < chances.get(Action.fold(), 0) < 0.999:
            folds = chances.pop(Action.fold())
            step.count(folds, view.stacks[seat] + view.pot)
            step.goes_on *= 1 - folds
        [action] = rng.choices(list(chances), list(chances.values()))
        ranges[view.seat] *= np.array(play[action]) + 1e-9
        hand.act(action)
    step.count(1, final_stack(hand, seat, ranges))


def final_stack(hand: Hand, seat: int, ranges: np.ndarray) -> float:
    """A showdown is paid for all the cards that the attacker might have held."""
    if seat not in hand.live or len(hand.live) == 1:
        return hand.stacks[seat]
    runouts, rivals = runouts_of((hand.board,)), [each for each in hand.live if each != seat]
    wins = np.prod([runouts.beaten(ranges[rival])[0] for rival in rivals], axis=0)
    return hand.stacks[seat] - hand.payouts[seat] + sum(hand.payouts) * wins[runouts.free].mean()


def search(seats: int, hands: int, rng: Random) -> Attacker:
    attacker = Attacker()
    for number in range(1, hands + 1):
        practise(attacker, seats, rng)
        if number % 250 == 0:
            attacker.learn()
    return attacker


def measure() -> Iterator[str]:
    for seats in (2, 6):
        attacker = search(seats, SEARCH_HANDS, Random(1))
        won = match([ignoring_cards(attacker), *[StrongBot()] * (seats - 1)], FRESH_SETS)
        yield f"The best blind attacker found, {seats} seats: {rate_of_sets(won)}"
