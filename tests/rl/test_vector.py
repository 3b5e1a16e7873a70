"""The compiled environment, against `Hand` and the adapter at every step."""

import copy
import pickle
import tracemalloc
from random import Random

import numpy as np
import pytest

from sidepot import Action, FixedLimit, Hand, NoLimit, PotLimit, SetupError, SidepotError
from sidepot.cards import DECK, format_cards
from sidepot.rl import FIELDS, ActionError, VectorEnv, observe
from tests.dealing import deck_for, random_terms

FRACTIONS = (0.25, 1 / 3, 0.5, 1, 2.5)


def twin_of(env, table, terms):
    """The hand that a table has just dealt."""
    record, seats = env._tables[table], env.seats
    cards = [DECK[card] for card in record["deck"]]
    holes = [format_cards(cards[5 + 2 * seat : 7 + 2 * seat]) for seat in range(seats)]
    board = " ".join(map(format_cards, (cards[:3], cards[3:4], cards[4:5])))
    rules, stacks = terms["rules"].replace(runouts=1), record["stacks"][:seats].tolist()
    return Hand(terms["structure"], stacks, rules=rules, deck=deck_for(holes, board))


def expected_sizes(view):
    """From `Legal` and `part_of_pot` alone."""
    least, most = view.legal.min_raise_to or 0, view.legal.max_raise_to or 0
    sizes = []
    for fraction in FRACTIONS:
        size = view.part_of_pot(fraction)
        sizes.append(size if least <= size < most and size not in sizes else 0)
    return [0, 0, *sizes, most]


@pytest.mark.parametrize("seed", range(40))
def test_every_step_agrees_with_a_hand(seed):
    rng = Random(seed)
    terms = random_terms(rng, extras=False)
    terms["stacks"][0] += 30
    terms["stacks"][1] += 30
    if seed % 3 == 0:
        terms |= {"seats": len(terms["stacks"]), "stacks": None, "stack_range": (1, 300)}
    env = VectorEnv(3, **terms, fractions=FRACTIONS, seed=seed)
    step, ended = env.reset(), 0
    hands = [twin_of(env, table, terms) for table in range(3)]
    for _ in range(100):
        actions, amounts, buttons = env.random_actions(), np.zeros(3, int), env.buttons
        for table, hand in enumerate(hands):
            view = hand.view(hand.to_act)
            legal, sizes = view.legal, expected_sizes(view)
            observation, mask = observe(view, FRACTIONS)
            assert step.to_act[table] == (buttons[table] + 1 + view.seat) % env.seats
            assert np.array_equal(step.observations[table], observation)
            assert env.raise_sizes[table].tolist() == sizes
            allowed = [bool(legal.can_fold), True, *map(bool, sizes[2:])]
            assert step.masks[table].tolist() == mask.tolist() == allowed
            if rng.random() < 0.5:
                actions[table] = 1  # or few hands would see a flop
            if legal.min_raise_to and rng.random() < 0.1:
                amounts[table] = rng.randint(legal.min_raise_to, legal.max_raise_to)
            size = int(amounts[table] or sizes[actions[table]])
            passive = Action.check_or_call() if actions[table] else Action.fold()
            hand.act(Action.raise_to(size) if size else passive)
        step = env.step(actions, amounts)
        for table, hand in enumerate(hands):
            assert step.done[table] == hand.is_over
            net = hand.result.net if hand.is_over else [0] * env.seats
            assert step.rewards[table] == pytest.approx(np.roll(net, buttons[table] + 1) / 10)
            if hand.is_over:
                hands[table] = twin_of(env, table, terms)
                ended += 1
    assert ended > 3


def test_hidden_cards_do_not_show():
    env = VectorEnv(200, seats=4, seed=1)
    env.reset()
    calls, rng = np.ones(200, int), np.random.default_rng(1)
    for _ in range(15):  # all but the last check on the river
        other = copy.deepcopy(env)
        step = env.step(calls)
        for table, deck in enumerate(other._tables["deck"]):
            seat, street = env._states["to_act"][table], env._states["street"][table]
            seen = [*range((0, 3, 4, 5)[street]), 5 + 2 * seat, 6 + 2 * seat]
            hidden = np.setdiff1d(range(52), seen)
            deck[hidden] = rng.permutation(deck[hidden])
        assert not np.array_equal(other._tables["deck"], env._tables["deck"])
        assert np.array_equal(other.step(calls).observations, step.observations)
    assert step.observations[:, FIELDS["board"]].sum() == 5 * 200


def played(env, steps=30):
    first = env.reset()
    return [first, *(env.step(env.random_actions()) for _ in range(steps))]


def same(these, those):
    pairs = (zip(a, b, strict=True) for a, b in zip(these, those, strict=True))
    return all(np.array_equal(a, b) for pair in pairs for a, b in pair)


def test_the_seed_decides_and_threads_do_not():
    one = played(VectorEnv(3100, seed=5, threads=1), 12)
    assert same(one, played(VectorEnv(3100, seed=5, threads=3), 12))
    assert not same(one, played(VectorEnv(3100, seed=6), 12))
    env = VectorEnv(3100)
    played(env, 3)
    assert same(one[:1], [env.reset(seed=5)])
    assert same(played(pickle.loads(pickle.dumps(env)), 3), played(env, 3))


def test_the_button_moves_and_stacks_stay_with_their_seats():
    env = VectorEnv(30, stacks=[20, 40, 60], seed=1)
    step = env.reset()
    assert set(env.buttons) == {0, 1, 2}
    for _ in range(4):
        before = env.buttons
        assert np.array_equal(step.to_act, before)  # three-handed, the button opens
        assert np.array_equal(step.observations[:, FIELDS["stacks"].start], 10 * (before + 1))
        env.step([0] * 30)
        step = env.step([0] * 30)
        assert step.done.all()
        assert np.array_equal(env.buttons, (before + 1) % 3)
        assert (step.rewards[range(30), (before + 2) % 3] == 0.5).all()


def test_draws_are_even():
    env = VectorEnv(26_000, seats=3, stack_range=(10, 14), fractions=(0.01, 1), seed=1)
    seen = env.reset().observations
    assert seen[:, FIELDS["hole"]].sum(0) == pytest.approx([1000] * 52, abs=130)
    stacks = (2 * seen[:, FIELDS["stacks"].start]).astype(int)
    assert np.bincount(stacks) == pytest.approx([0] * 10 + [5200] * 5, abs=260)
    assert np.bincount(env.random_actions()) == pytest.approx([6500, 6500, 0, 6500, 6500], abs=280)


@pytest.mark.parametrize(
    ("actions", "amounts", "message"),
    [
        ([1, 1, 2], None, r"table 2: action 2 is not allowed: use 0 \(fold\), 1 .*, 3 \(all_in\)"),
        ([1, 4, 1], None, "table 1: action 4"),
        ([1, 1, -1], None, "table 2: action -1"),
        ([1, 1, 1], [4, 3, 0], "table 1: a raise to 3 is not allowed: use 4 to 200"),
        ([1, 1, 1], [0, 0, 201], "table 2: a raise to 201"),
        ([1, 1, 1], [-4, 0, 0], "table 0: a raise to -4"),
        ([1, 1], None, "3 integers"),
        ([1.0, 1, 1], None, "float64"),
        ([1, [1], 1], None, "differ in length"),
        ([1, 1, 1], [4.5, 0, 0], "amounts must be"),
    ],
)
def test_an_illegal_action_moves_no_table(actions, amounts, message):
    env, untouched = (VectorEnv(3, fractions=[0.1], seed=1) for _ in range(2))
    with pytest.raises(ActionError, match="reset"):
        env.step([1, 1, 1])
    env.reset(), untouched.reset()
    with pytest.raises(ActionError, match=message):
        env.step(actions, amounts)
    assert same([env.step([1, 3, 0])], [untouched.step([1, 3, 0])])


@pytest.mark.parametrize(
    ("structure", "sizes"),
    [(NoLimit(1, 2), [5, 7, 200]), (PotLimit(1, 2), [5, 0, 7]), (FixedLimit(1, 2), [0, 0, 4])],
)
def test_the_opening_raises(structure, sizes):
    env = VectorEnv(1, structure)
    env.reset()
    assert env.action_names == ("fold", "check_or_call", "0.5_pot", "1_pot", "all_in")
    assert env.raise_sizes.tolist() == [[0, 0, *sizes]]
    assert (env.min_raise_to[0], env.max_raise_to[0]) == (4, sizes[-1])


def test_the_largest_stacks():
    env = VectorEnv(50, seats=10, stack_range=(10**11, 10**12), fractions=[1000], seed=1)
    steps = played(env, 60)
    assert all((step.observations >= 0).all() for step in steps)
    assert max(step.rewards.max() for step in steps) > 10**11


@pytest.mark.parametrize(
    "options",
    [
        {"tables": 0},
        {"tables": 10**9},
        {"seats": 11},
        {"seats": 3, "stacks": [9, 9]},
        {"stacks": 1},
        {"stacks": 2.5},
        {"stacks": 9, "stack_range": (9, 10)},
        {"stack_range": (10, 9)},
        {"stack_range": 5},
        {"fractions": (1, 0.5)},
        {"fractions": (0,)},
        {"fractions": (float("nan"),)},
        {"fractions": "1"},
        {"fractions": 1},
        {"structure": "no-limit"},
        {"rules": "house"},
        {"seed": -1},
        {"threads": 0},
    ],
    ids=str,
)
def test_bad_terms(options):
    with pytest.raises(SidepotError):
        VectorEnv(**{"tables": 2, "seats": 2} | options)


def test_stacks_that_leave_no_decision():
    with pytest.raises(SetupError, match="nobody would decide"):
        VectorEnv(1, NoLimit(1, 2, ante=5), stacks=5)


def test_memory_is_flat_in_steps():
    env = VectorEnv(64, seed=1)
    played(env)
    tracemalloc.start()
    for _ in range(2000):
        env.step(env.random_actions())
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 20_000
