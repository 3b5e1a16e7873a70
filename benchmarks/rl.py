"""Six seats, no-limit, an even choice among the legal actions, observations and masks included."""

import random
import sys
import warnings
from collections.abc import Iterator

import numpy as np
import rlcard
from pettingzoo.classic import texas_holdem_no_limit_v6

from benchmarks.timing import Figure, Work, peak_megabytes, rates
from sidepot.rl import AecEnv, VectorEnv

rng = random.Random(1)


def vector(tables: int, threads: int) -> Work:
    env = VectorEnv(tables, seats=6, seed=1, threads=threads)
    env.reset()
    return lambda: len(env.step(env.random_actions()).done)


def vector_with_numpy(tables: int) -> Work:
    """The caller draws the actions from the masks."""
    env, chance = VectorEnv(tables, seats=6, seed=1, threads=1), np.random.default_rng(1)
    step = env.reset()

    def work() -> int:
        nonlocal step
        scores = (chance.random(step.masks.shape, np.float32) + 1) * step.masks
        step = env.step(scores.argmax(1))
        return tables

    return work


def rlcard_hands() -> Work:
    env = rlcard.make("no-limit-holdem", {"game_num_players": 6, "seed": 1})

    def work() -> int:
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        env.get_payoffs()
        return steps

    return work


def aec_hands(env) -> Work:
    """PettingZoo's own loop. Only decisions count as steps."""

    def work() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += not is_over
        return steps

    return work


def memory(tables: int, steps: int) -> float:
    script = (
        f"from sidepot.rl import VectorEnv; env = VectorEnv({tables}); env.reset()\n"
        f"for _ in range({steps}): env.step(env.random_actions())"
    )
    return peak_megabytes(sys.executable, "-c", script)


def measure() -> Iterator[Figure | str]:
    warnings.simplefilter("ignore")
    few, many, both, drawn, peer, aec, zoo = rates(
        vector(1024, 1),
        vector(8192, 1),
        vector(8192, 2),
        vector_with_numpy(1024),
        rlcard_hands(),
        aec_hands(AecEnv(seats=6)),
        aec_hands(texas_holdem_no_limit_v6.env(num_players=6)),
        seconds=0.3,
        rounds=8,
    )
    yield Figure("VectorEnv, 1,024 tables", few, "RLCard", peer, 100, 300)
    yield Figure("VectorEnv, actions drawn in NumPy", drawn, "RLCard", peer, 100, 300)
    yield Figure("VectorEnv, 8,192 tables", many, "RLCard", peer, 100, 300)
    yield Figure("VectorEnv, 8,192 tables, two threads", both, "one thread", many)
    yield Figure("AecEnv", aec, "PettingZoo", zoo, 3)
    for tables, steps in ((1000, 10), (1000, 20_000), (100_000, 10), (200_000, 10)):
        peak = memory(tables, steps)
        yield f"Peak memory, {tables:,} tables, {steps:,} steps: {peak:.0f} MB"
