"""The PettingZoo and Gymnasium environments, by those libraries' own tests."""

from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from sidepot import Action, FixedLimit, IllegalActionError, NoLimit, PotLimit, SetupError
from sidepot.bots import CallerBot
from sidepot.rl import FIELDS, ActionError, AecEnv, GymEnv, observe

# PettingZoo lets only its own environments have a dictionary with a mask without a warning.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a|space for each)")

GAMES = [
    {},
    {"structure": PotLimit(1, 2, ante=1), "seats": 10, "stack_range": (1, 60)},
    {"structure": FixedLimit(5, 10), "stacks": [300, 45], "rules": "acpc"},
    {"structure": NoLimit(1, 2, big_blind_ante=2), "seats": 3, "fractions": ()},
]


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_it(game):
    api_test(AecEnv(**game), num_cycles=200)
    seed_test(lambda: AecEnv(**game), num_cycles=100)


@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_it(game):
    check_env(gymnasium.make("sidepot.rl.gym:sidepot/Holdem-v1", **game).unwrapped)


@pytest.mark.parametrize("game", GAMES)
def test_agents_see_and_earn_what_their_seats_do(game):
    env, rng = AecEnv(**game), Random(1)
    env.reset(seed=1)
    for _ in range(30):
        seats, earned = {}, {}
        for agent in env.agent_iter():
            seen, reward, is_over, _, _ = env.last()
            assert env.observation_space(agent).contains(seen)
            if is_over:
                earned[agent] = reward
                env.step(None)
                continue
            seats[agent] = seat = env.hand.to_act
            observation, mask = observe(env.hand.view(seat), game.get("fractions", (0.5, 1)))
            assert np.array_equal(seen["observation"], observation)
            assert np.array_equal(seen["action_mask"], mask)
            env.step(rng.choice([1, *np.flatnonzero(mask)]))
        hand = env.hand
        assert sorted(earned) == sorted(env.possible_agents)
        for agent, seat in seats.items():
            assert earned[agent] == hand.result.net[seat] / hand.setup.structure.big_blind
        env.reset()


def test_turns_exact_raises_and_refusals():
    env = AecEnv(seats=2, fractions=[0.1], render_mode="ansi")
    env.reset(seed=1)
    first = env.agent_selection
    env.reset()
    assert env.agent_selection != first
    assert not env.observe(first)["action_mask"].any()
    with pytest.raises(ActionError, match="action 2"):
        env.step(2)
    with pytest.raises(IllegalActionError):
        env.step(Action.raise_to(3))
    env.step(Action.raise_to(9))
    assert env.agent_selection == first
    assert env.render().endswith("raises to 9.")
    render_test(AecEnv)


def test_one_seat_against_bots():
    env = GymEnv(opponents=["raiser"])
    rewards = []
    for _ in range(4):
        env.reset()
        _, reward, is_over, _, _ = env.step(0)
        assert is_over
        rewards.append(reward)
    assert sorted(rewards) == [-1, -1, -0.5, -0.5]
    with pytest.raises(ActionError, match="reset"):
        env.step(1)


def test_walks_are_skipped_and_reported():
    env = GymEnv(opponents="folder", seats=2)
    env.reset(seed=1)
    seen, info = env.reset()
    assert (seen["observation"][FIELDS["position"]], info["skipped_reward"]) == (0, 0.5)


def test_the_agent_cannot_move_for_an_opponent_that_threw():
    class Fragile(CallerBot):
        def act(self, view):
            return {}["weights"] if view.legal.call > 1 else super().act(view)

    env = GymEnv(opponents=[Fragile()])
    env.reset(seed=1)
    with pytest.raises(KeyError):
        env.step(4)
    with pytest.raises(ActionError, match="reset"):
        env.step(0)
    env.reset()
    env.step(1)


def test_a_barred_action_is_replaced_or_refused():
    env = GymEnv(FixedLimit(1, 2), opponents=CallerBot(), seats=2)
    env.reset(seed=1)
    assert env.action_masks().tolist() == [True, True, False, False, True]
    seen, *_, info = env.step(2)
    assert info["replaced"]
    assert seen["observation"][FIELDS["pot"]] == 4
    strict = GymEnv(FixedLimit(1, 2), on_illegal="refuse")
    strict.reset(seed=1)
    with pytest.raises(ActionError):
        strict.step(2)
    with pytest.raises(SetupError, match="2 opponents"):
        GymEnv(opponents=["caller"], seats=3)


def test_it_is_made_from_its_id_as_stable_baselines_does():
    env = gymnasium.make("sidepot.rl.gym:sidepot/Holdem-v1", render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    env.step(1)
    assert (first.shape, first.dtype) == ((480, 640, 3), np.uint8)
    assert not np.array_equal(first, env.render())
