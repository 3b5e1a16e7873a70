"""Leaks: who is told of them, in which order, and that each sentence agrees with its figures."""

import json
import os
import re
from pathlib import Path
from random import Random

import pytest

from benchmarks.leaks import PLAYERS, habits_of, kinds_of
from sidepot.game.tallies import CHANCE, TAKEN, Tally
from sidepot.history.seats import POSITIONS
from sidepot.study import bands
from sidepot.study.costs import Mistake, costly_habits
from sidepot.study.leaks import Habits, SeatMistake
from tests.study.hands import with_anna, write
from tools import sound_play

BUTTON = POSITIONS.index("BTN")


def counted(**counts):
    """On the button at a table of six: each statistic's times and chances."""
    tally = Tally()
    for stat, (times, chances) in counts.items():
        tally.add(CHANCE[stat] | TAKEN[stat], 0, 0, times)
        tally.add(CHANCE[stat], 0, 0, chances - times)
    return {(6, BUTTON): tally}


@pytest.mark.parametrize("name", ["caller", "nit", "random"])
def test_a_plainly_leaky_player_is_told_the_right_leaks(name):
    found = kinds_of(habits_of(name, 600, rivals="nit" if name != "nit" else "regular"))
    due = {each for each in PLAYERS[name][2] if each[:-1] in ("vpip", "limp", "steal", "pfr")}
    assert due <= found
    assert not {each[:-1] + "+-"[each[-1] == "+"] for each in PLAYERS[name][2]} & found


def test_the_bands_are_made_by_the_command_and_find_nothing_in_pluribus():
    if "SIDEPOT_HISTORIES" not in os.environ:
        pytest.skip("SIDEPOT_HISTORIES names no folder")
    fitted, held_out = sound_play.halves(Path(os.environ["SIDEPOT_HISTORIES"], "phh", "pluribus"))
    stored = json.loads(bands.FILE.read_text("utf-8"))["bands"]
    assert json.loads(json.dumps(sound_play.bands_of(fitted))) == stored
    habits = Habits()
    for seat in (seat for seats in held_out for seat in seats if seat.player == "Pluribus"):
        habits.add(seat)
    assert (habits.hands, habits.leaks()) == (5000, [])


def test_a_rate_just_outside_its_band_is_no_leak_however_many_hands_there_are():
    high = bands.band_in((6, BUTTON), "vpip").high
    assert not Habits(counted(vpip=(round((high + 0.015) * 10**7), 10**7))).leaks()
    assert Habits(counted(vpip=(round((high + 0.025) * 10**7), 10**7))).leaks()
    assert not Habits(counted(vpip=(round((high + 0.15) * 30), 30))).leaks()


def test_a_player_at_the_edge_of_every_band_is_seldom_told_of_a_leak():
    rng, alarms = Random(1), 0
    edges = {stat: bands.band_in((6, BUTTON), stat).high + 0.02 for stat in bands.JUDGED}
    for _ in range(300):
        times = {stat: sum(rng.random() < edge for _ in range(100)) for stat, edge in edges.items()}
        alarms += bool(Habits(counted(**{s: (n, 100) for s, n in times.items()})).leaks())
    assert alarms <= 0.05 * 300


def test_no_sentence_disagrees_with_its_figures():
    rng, told = Random(2), 0
    for _ in range(2000):
        chances = rng.choice([20, 300, 10**6])
        counts = {rng.choice(bands.JUDGED): (round(rng.random() ** 2 * chances), chances)}
        for leak in Habits(counted(**counts)).leaks():
            rate, *band = map(int, re.findall(r"(\d+)%", text := str(leak.sentence)))
            assert rate > band[-1] if "too often" in text else rate < band[0], text
            told += 1
    assert told > 500


def test_never_to_limp_is_no_leak():
    [tally] = counted(limp=(0, 5000)).values()
    assert not Habits({(6, POSITIONS.index("SB")): tally}).leaks()


def test_the_leak_that_costs_more_is_first_and_counts_only_its_own_decisions():
    tallies = counted(limp=(500, 1000), fold_to_three_bet=(100, 100))
    assert [leak.stat for leak in Habits(tallies).leaks()] == ["limp", "fold_to_three_bet"]
    folded, limped = (CHANCE[stat] | TAKEN[stat] for stat in ("fold_to_three_bet", "limp"))
    slips = [
        SeatMistake(BUTTON, folded, Mistake(1, "preflop", "facing_3bet", "fold", 4)),
        SeatMistake(BUTTON, limped, Mistake(2, "preflop", "unopened", "call", 1)),
        SeatMistake(BUTTON, limped, Mistake(2, "river", "facing_bet", "call", 50)),
    ]
    found = [(leak.stat, leak.loss_bb) for leak in Habits(tallies, slips).leaks()]
    assert found == [("fold_to_three_bet", 4), ("limp", 1)]


def test_one_slip_is_no_habit():
    calls = [Mistake(hand, "river", "facing_bet", "call", 3) for hand in (1, 2)]
    [habit] = costly_habits([*calls, Mistake(3, "river", "facing_bet", "fold", 90)])
    assert str(habit.sentence) == "River, facing a bet: 2 calls cost 6.0 bb."


def test_the_command_counts_what_review_has_found(sidepot, tmp_path):
    folds = [with_anna(2, "AsAh", "f f f f f", id=id, day="2025-01-10") for id in (71, 72)]
    path = write(tmp_path / "hands.phhs", folds)
    command = "stats", path, "--player=Anna", "--leaks"
    assert "2 hands are not reviewed yet" in sidepot(*command).out
    reviews = sidepot("review", path, "--player=Anna", "--json").out.splitlines()
    lost = sum(json.loads(review)["loss_bb"] for review in reviews)
    told = sidepot(*command).out
    assert f"nobody has entered: 2 folds cost {lost:.1f} bb. Worst: 71, 72" in told
    assert "not reviewed" not in told


@pytest.mark.parametrize(
    ("table", "is_known"),
    [({}, True), ({"seats": 2}, False), ({"stack": 20}, False), ({"ante": 1}, False)],
)
def test_where_no_band_is_known_it_says_so(sidepot, tmp_path, table, is_known):
    table = {"seats": 3, "day": "2025-01-10"} | table
    limps = [with_anna(table["seats"] - 1, "8s2h", "c c", id=id, **table) for id in range(1, 41)]
    told = sidepot("stats", write(tmp_path / "hands.phhs", limps), "--player=Anna", "--leaks").out
    assert ("Not compared: 40 hands." in told, "too often" in told) == (not is_known, is_known)
