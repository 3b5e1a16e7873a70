"""How far the advice's losses are from those of a finer solve of the same ranges.

The hands are dealt to bots, which are made to call down until the wanted number of players is left.
A loss is the best action's value less another's. What is measured is how much of a loss the finer
solve does not confirm, for actions that it finds sound or nearly so, as a part of what is at stake.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import numpy as np

from sidepot import Action, Hand, NoLimit, Phase, Rules, Street
from sidepot.bots import make_bot
from sidepot.odds.tables import CELLS
from sidepot.strategy import Assumptions, Ground
from sidepot.strategy.advice import ERRORS, at_stake
from sidepot.strategy.postflop import solved_at
from sidepot.strategy.preflop import play_at
from sidepot.strategy.public_state import PublicState
from sidepot.strategy.reading import read

SPOTS = 40
HOLDINGS = 24
"""Drawn from the player's range at each spot. Each has a bucket of its own."""
EFFORT = 2
NEARLY_SOUND = 0.05
PLAYERS = {Ground.HEADS_UP: (2,), Ground.THREE_WAY: (3,), Ground.CROWD: (4, 5)}
LARGE = 1.5
"""A bet of so many pots."""


def spot(ground: Ground, street: Street, rng: Random, faces: float | None = None) -> PublicState:
    """A decision on that street. With `faces`, against a bet of so many pots."""
    bot = make_bot("regular", rng)
    while True:
        stacks = [100 * rng.randint(30, 200) for _ in range(6)]
        hand = Hand(NoLimit(50, 100), stacks, rules=Rules(rake_percent=5, rake_cap=400), rng=rng)
        players, wait = rng.choice(PLAYERS.get(ground, (6,))), rng.randrange(5 - 2 * bool(street))
        while hand.phase is Phase.BETTING and hand.street <= street:
            view = hand.view(hand.to_act)
            action = bot.act(view)
            if hand.street == street:
                if faces and not view.legal.call:
                    action = Action.raise_to(view.pot_sized(faces))
                elif faces or not wait:
                    if street and len(hand.live) != players:
                        break
                    return read(view, Assumptions())
                wait -= 1
            elif action.kind == "fold" and len(hand.live) <= players:
                action = Action.check_or_call()
            elif not hand.street and len(hand.live) > players and rng.random() < 0.5:
                action = Action.fold() if action.kind != "raise_to" and view.legal.call else action
            hand.act(action)


def solution(
    public: PublicState, combos: list[int]
) -> tuple[PublicState, dict[Action, np.ndarray]]:
    """With its ranges, and its values."""
    if not public.hand.street:
        play = play_at(public)
        return public, dict(zip(play.actions, play.values[CELLS[combos]].T, strict=True))
    solved = solved_at(public, None, *combos)
    values = solved.values(solved.public.ranges)[combos].T
    return solved.public, dict(zip(solved.root.actions, values, strict=True))


def unconfirmed(public: PublicState, rng: Random) -> np.ndarray:
    """Three rows, by holding and in big blinds.

    They are the most that a nearly sound action's loss is overstated by, what is at stake for the
    holding, and the pot at stake.
    """
    held = public.ranges[public.seat]
    count = HOLDINGS if public.hand.street else 10 * HOLDINGS
    combos = rng.choices(range(len(held)), held.tolist(), k=count)
    public, usual = solution(public, combos)
    _, fine = solution(replace(public, settings=public.settings._replace(effort=EFFORT)), combos)
    # The finer tree may have other sizes, and then the nearest one stands for each.
    alike = [min(fine, key=lambda b: (b.kind != a.kind, abs(b.amount - a.amount))) for a in usual]
    tables = np.array(list(usual.values())), np.array([fine[action] for action in alike])
    claimed, true = (each.max(axis=0) - each for each in tables)
    stake = at_stake(public, tables[0].max(axis=0))
    overstated = np.where(true <= NEARLY_SOUND * stake, claimed - true, 0).max(axis=0)
    return np.array([overstated, stake, np.full(count, at_stake(public))])


def measured(ground: Ground, street: Street, faces: float | None = None) -> Iterator[np.ndarray]:
    rng = Random(1)
    while True:
        if not (public := spot(ground, street, rng, faces)).is_fold_or_call:
            yield unconfirmed(public, rng)


def figures(ground: Ground, street: Street, found: list[np.ndarray], note: str = "") -> str:
    (overstated, stake, _), stated = np.hstack(found), ERRORS[ground, street]
    name = f"{ground.value}, {street.name.lower()}{note}"
    most, nearly_all = np.quantile(overstated / stake, [0.95, 0.99])
    return (
        f"{name:40} 95 in 100 within {most:.1%}, 99 within {nearly_all:.1%}; the stated "
        f"{stated:.1%} covers {np.mean(overstated <= stated * stake):.1%}, in {len(found)} spots"
    )


def by_value(found: list[np.ndarray]) -> Iterator[str]:
    """Whether the error grows with a hand's value."""
    overstated, stake, pot = np.hstack(found)
    for least, most in pairwise((0, 1.001, 1.5, 2, np.inf)):
        if (among := (least * pot <= stake) & (stake < most * pot)).any():
            of_pot, of_stake = (np.quantile((overstated / by)[among], 0.95) for by in (pot, stake))
            yield (
                f"Worth {least:.1f} to {most:.1f} pots: 95 in 100 within {of_pot:.1%} of the pot, "
                f"and {of_stake:.1%} of what is at stake, of {among.sum():,}"
            )


def rounding(spots: int) -> str:
    """What it costs to solve at a rounded table."""
    rng, found = Random(2), []
    while len(found) < spots:
        if play_at(public := spot(Ground.PREFLOP, Street.PREFLOP, rng)).depth:
            found.append(unconfirmed(public, rng)[0])
    most = np.quantile(np.concatenate(found), 0.99)
    return f"At a rounded table, 99 losses in 100 are within {most:.3f} bb, in {spots} spots"


def measure(spots: int = SPOTS) -> Iterator[str]:
    before_river = []
    for ground, street in ERRORS:
        found = list(islice(measured(ground, street), spots))
        before_river += found * (street in (Street.FLOP, Street.TURN))
        yield figures(ground, street, found)
    yield from by_value(before_river)
    yield rounding(spots)
    for street in (Street.FLOP, Street.TURN, Street.RIVER):
        found = list(islice(measured(Ground.HEADS_UP, street, LARGE), spots))
        yield figures(Ground.HEADS_UP, street, found, ", facing a large bet")
