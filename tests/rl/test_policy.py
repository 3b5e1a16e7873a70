"""The observation field by field, the adapter, and the example that learns."""

import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from sidepot import Action, Card, Hand, Phase, SetupError
from sidepot.rl import (
    FIELDS,
    OBSERVATION_SIZE,
    OBSERVATION_VERSION,
    ActionError,
    PolicyBot,
    observe,
)
from tests.dealing import act, random_terms, rigged

EXAMPLE = Path(__file__).parents[2] / "examples" / "push_or_fold.py"


def numbers(cards):
    return [int(Card(card)) for card in cards.split()]


def test_version_one_field_by_field():
    hand = rigged(["7c7d", "2hAs", "KsKh", "3c4c"], "5dQc9h Ts", stacks=[30, 200, 100, 80])
    act(hand, "6 f c c 24")
    observation, mask = observe(hand.view(1))
    fields = {name: np.trim_zeros(observation[at], "b").tolist() for name, at in FIELDS.items()}
    assert np.flatnonzero(fields.pop("hole")).tolist() == numbers("2h As")
    assert np.flatnonzero(fields.pop("board")).tolist() == numbers("5d 9h Qc")
    # From the big blind: itself, the first raiser, the button who folded, and the small blind.
    assert fields == {
        "cards": [card + 1 for card in numbers("As 2h Qc 9h 5d")],
        "street": [0, 1],
        "pot": [21],
        "call": [12],
        "min_raise_to": [24],
        "max_raise_to": [97],
        "position": [2],
        "seated": [1, 1, 1, 1],
        "button": [0, 0, 1],
        "live": [1, 1, 0, 1],
        "all_in": [0, 0, 0, 1],
        "stacks": [97, 47, 40],
        "bets": [0, 0, 0, 12],
        "wagered": [2, 3, 0, 2.5, *[0] * 6, 0, 0, 0, 12],
        "moves": [*(3, 1, 4, 12), *(0, 0, 3, 2), *(3, 0, 3, 2.5), *(2, 0, 1, 0), *(1, 0, 4, 3)],
    }
    assert mask.all()
    assert (OBSERVATION_VERSION, OBSERVATION_SIZE) == (1, 316)


def test_a_long_hand_keeps_its_latest_moves():
    hand = act(rigged(["7c7d", "2hAs"]), " ".join(str(to) for to in range(4, 100, 2)))
    observation, _ = observe(hand.view(hand.to_act))
    assert observation[FIELDS["moves"]].tolist() == [1, 0, 4, 2, 0, 0, 4, 2] * 12
    assert observation[FIELDS["wagered"]][:2].tolist() == [47.5, 48]


def test_a_policy_acts_legally_at_any_table_and_sees_no_hidden_card():
    rng = Random(1)
    bot = PolicyBot(lambda _, mask: rng.choice([1, *np.flatnonzero(mask)]), (0.3, 0.5, 1, 2))
    for _ in range(150):
        hand = Hand(**random_terms(rng), rng=rng)
        while hand.phase is Phase.BETTING:
            seat = hand.to_act
            other = hand.redeal(seat, rng=rng)
            assert np.array_equal(observe(hand.view(seat))[0], observe(other.view(seat))[0])
            hand.act(bot.act(hand.view(seat)))


def test_what_a_policy_may_return():
    view = rigged(["7c7d", "2hAs"]).view(1)
    assert PolicyBot(lambda *_: np.array([3])).act(view) == Action.raise_to(6)
    assert PolicyBot(lambda *_: Action.raise_to(9)).act(view) == Action.raise_to(9)
    for wrong in (2, 4, -1, 1.0, None, True):
        with pytest.raises(ActionError, match="is not allowed: use 0"):
            PolicyBot(lambda *_, wrong=wrong: wrong, [0.1]).act(view)
    with pytest.raises(SetupError, match="version 1, not 2"):
        PolicyBot(max, version=2)
    with pytest.raises(SetupError, match="seat that is to bet"):
        observe(rigged(["7c7d", "2hAs"]).view(0))


def test_the_adapter_needs_neither_numba_nor_the_extra():
    code = (
        "import sys; sys.modules.update(numba=None, pettingzoo=None, gymnasium=None)\n"
        "from sidepot.rl import PolicyBot\nfrom sidepot.rl import AecEnv"
    )
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert '-m pip install "gymnasium>=' in error.splitlines()[-1]


def test_push_or_fold_nears_the_equilibrium_and_takes_a_seat(sidepot, tmp_path, monkeypatch):
    example = runpy.run_path(str(EXAMPLE))
    learned = example["learn"](steps=3000)
    push, call = learned.reshape(2, 169) @ example["SHARE_OF_HANDS"]
    assert (push, call) == pytest.approx((0.583, 0.374), abs=0.035)

    monkeypatch.chdir(tmp_path)
    np.save(example["SAVED"], learned)
    run = sidepot("arena", f"{EXAMPLE}:bot", "folder", "--stacks", 20, "--hands", 200, "--seed", 1)
    assert run.status == 0
    assert run.out.splitlines()[3].split()[1].startswith("+")
