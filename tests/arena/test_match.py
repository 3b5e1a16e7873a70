import random
from statistics import fmean, stdev, variance

import pytest

from sidepot import FixedLimit, Hand, NoLimit, SidepotError, history
from sidepot.arena import BotError, play_match
from sidepot.arena.batch import _luck
from sidepot.arena.scores import student_t
from sidepot.bots import make_bot
from tests.dealing import act, rigged


def match(*bots, **options):
    return play_match(list(bots), **{"seed": 1, "workers": 1} | options)


def recorded(tmp_path, *bots, **options):
    texts = []
    done = match(*bots, phh=texts.append, **options)
    file = tmp_path / "hands.phhs"
    file.write_text("".join(texts))
    return done, list(history.read(file))


def test_always_fold_loses_exactly_the_blinds():
    folder, raiser = match("folder", "raiser", hands=1001).standings
    assert (folder.bb_per_100, folder.interval) == (-75, (-75, -75))
    assert (raiser.bb_per_100, raiser.vpip, raiser.pfr, folder.vpip) == (75, 1, 1, 0)


def test_the_interval_covers_the_truth_95_times_in_100():
    # Short stacks end in few moves. 400 fair intervals cover 380 times, give or take 4.4.
    runs = [match("random", "random", stacks=8, hands=60, seed=seed) for seed in range(400)]
    intervals = [run.standings[0].interval for run in runs]
    assert 367 <= sum(low < 0 < high for low, high in intervals) <= 393


@pytest.mark.parametrize(("degrees", "t"), [(1, 12.706), (5, 2.571), (10, 2.228), (1000, 1.962)])
def test_students_t_as_tabled(degrees, t):
    assert student_t(degrees) == pytest.approx(t, abs=0.001)


def test_the_figures_follow_from_the_hands(tmp_path):
    # Fixed-limit with deep stacks has no all-in, so the histories tell all.
    done, records = recorded(
        tmp_path,
        "regular",
        "random",
        structure=FixedLimit(1, 2),
        seats=3,
        hands=303,
        rules="acpc",
        dealing="duplicate",
    )
    seats = [record.names.index("regular") for record in records]
    won = [(r.finishing_stacks[seat] - 200) * 50 for r, seat in zip(records, seats, strict=True)]
    sets = [fmean(won[start : start + 3]) for start in range(0, 303, 3)]
    mine, theirs = done.standings
    assert (done.hands, done.sets, theirs.seats) == (303, 101, 2)
    assert mine.bb_per_100 == pytest.approx(fmean(won))
    assert theirs.bb_per_100 == pytest.approx(-fmean(won) / 2)
    assert mine.margin == pytest.approx(1.984 * stdev(sets) / 101**0.5, rel=1e-4)
    assert mine.variance_saved == pytest.approx(1 - 3 * variance(sets) / variance(won))
    holes = [tuple(step.cards for step in record.steps[:3]) for record in records]
    for start in range(0, 303, 3):
        assert len(set(holes[start : start + 3])) == 1
        assert sorted(seats[start : start + 3]) == [0, 1, 2]
    assert len(set(holes)) == 101
    assert len({record.names for record in records}) == 6  # every order of neighbours


def test_an_all_in_is_paid_by_equity_with_folded_cards_seen():
    hand = act(rigged(["KsKh", "AsAh", "Kd2c"], "3c8d9h 4s 5d"), "c c c c c c a c f")
    assert _luck(hand) == pytest.approx([-402 / 42, 402 / 42, 0])


def test_equity_saves_most_of_the_variance_of_all_ins():
    nit = match("nit", "shover", hands=3000).standings[0]
    assert nit.variance_saved > 0.75
    assert nit.bb_per_100 != nit.raw_bb_per_100


def test_no_bot_meets_a_deal_twice(bots):
    assert match(f"{bots}:Counter", "caller", hands=200).hands == 200


def test_shared_generators_are_seeded_and_put_back(bots):
    state = random.getstate()
    first = match(f"{bots}:Careless", "raiser", hands=300, stacks=10)
    assert random.getstate() == state
    random.random()
    assert match(f"{bots}:Careless", "raiser", hands=300, stacks=10) == first


def test_a_fault_comes_with_the_hand_that_repeats_it(bots):
    with pytest.raises(BotError, match=r"bots.py:Thrower failed in hand \d+: KeyError") as caught:
        match("caller", f"{bots}:Thrower")
    fault = caught.value.fault
    assert "raise KeyError" in fault.traceback
    view = Hand.from_json(fault.save).view(fault.seat)
    assert f"p{fault.seat + 1} {view.cards[0]}{view.cards[1]}" in fault.phh
    with pytest.raises(KeyError):
        make_bot(f"{bots}:Thrower").act(view)


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("Quitter", "exception", "SystemExit"),
        ("Canceller", "exception", "CancelledError"),
        ("Underraiser", "illegal", "200"),
        ("Mute", "illegal", "None"),
    ],
)
def test_faults_can_be_folded_and_counted(bots, name, kind, words):
    done = match(f"{bots}:{name}", "raiser", hands=500, on_fault="fold")
    assert [(each.bb_per_100, each.faults) for each in done.standings] == [(-75, 500), (75, 0)]
    (fault,) = done.first_faults
    assert (fault.hand_number, fault.kind) == (1, kind)
    assert words in fault.message


def test_one_set_has_no_interval():
    assert match("random", "caller", hands=1).standings[0].interval is None


@pytest.mark.parametrize(
    "options",
    [
        {"bots": ["random"]},
        {"bots": "random"},
        {"bots": ["random", "shark"]},
        {"bots": ["random", object()]},
        {"bots": ["random"] * 3, "seats": 2},
        {"bots": ["random"] * 3, "stacks": [9, 9]},
        {"seats": 3, "stacks": [9, 9]},
        {"hands": 0},
        {"seed": -1},
        {"workers": 0},
        {"on_fault": "ignore"},
        {"structure": NoLimit},
        {"dealing": "twice"},
        {"game_hands": 0},
        {"time_limit": 0},
        {"time_limit": "1"},
        {"time_limit": float("nan")},
        {"against": "nit"},
        {"against": ["nit"], "bots": ["nit"]},
        {"against": ["nit"] * 10},
        {"aivat": True, "on_fault": "fold"},
    ],
)
def test_bad_terms(options):
    with pytest.raises(SidepotError):
        play_match(**{"bots": ["random", "caller"]} | options)
