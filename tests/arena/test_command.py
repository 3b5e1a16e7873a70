import errno
import json
import os

import pytest

from sidepot.arena import play_match
from sidepot.cli import main
from sidepot.cli.display.match_report import Curve


@pytest.fixture
def arena(sidepot):
    return lambda *arguments: sidepot("arena", *arguments, "--seed", 1, "--workers", 1)


def test_the_table_in_both_languages(arena):
    status, out, _ = arena("folder", "raiser", "--hands", 1000)
    assert status == 0
    assert out.splitlines() == [
        "1,000 hands in 500 duplicate sets (no-limit 1/2, 2 seats, seed 1)",
        "",
        "Bot     bb/100    95% interval  Variance saved  VPIP   PFR  Aggression",
        "folder   -75.0  -75.0 to -75.0            100%    0%    0%           -",
        "raiser   +75.0  +75.0 to +75.0            100%  100%  100%           -",
    ]
    russian = arena("folder", "raiser", "--hands", 42, "--lang", "ru").out
    assert "42 раздачи, 21 комплект" in russian
    assert "-75,0" in russian


def test_json_a_plot_and_hands_that_check(arena, sidepot, tmp_path):
    plot, hands = tmp_path / "rates.svg", tmp_path / "hands.phhs"
    game = "--structure", "pl", "--ante", 1, "--stacks", "40,200,90,15", "--hands", 500
    run = arena("regular", "random", *game, "--json", "--plot", plot, "--phh", hands)
    report = json.loads(run.out)
    assert (report["hands"], report["complete"], report["faults"]) == (500, True, [])
    assert [(bot["name"], bot["seats"]) for bot in report["bots"]] == [
        ("regular", 1),
        ("random", 3),
    ]
    assert "random x3" in plot.read_text("utf-8")
    assert json.loads(sidepot("check", hands, "--json").out)["ok"] == 500


def test_a_fault_is_reported_with_its_hand(arena, bots, tmp_path):
    older = tmp_path / "hands.phhs"
    older.write_text("kept")
    status, _, error = arena(f"{bots}:Thrower", "caller", "--phh", older, "--force")
    assert (status, older.read_text()) == (1, "kept")
    for part in ("bots.py:Thrower, as player", "raise KeyError", "--seed 1", 'variant = "NT"'):
        assert part in error
    assert "\x1b" not in error


def test_what_a_bot_prints_stays_out_of_the_report(arena, bots):
    run = arena(f"{bots}:Mute", "raiser", "--hands", 10, "--on-fault", "fold", "--json")
    report = json.loads(run.out)
    assert (run.status, report["bots"][0]["faults"], report["faults"][0]["hand_number"]) == (
        0,
        10,
        1,
    )
    assert "thinking" in run.err


def test_a_bot_cannot_spoil_the_report_or_move_the_plot(bots, tmp_path, capfd, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr("sidepot.cli.commands.arena.save_plot", lambda path, _: path.touch())
    with pytest.raises(SystemExit):
        main(["arena", f"{bots}:Native", "caller", "--hands", "2", "--json", "--plot", "rates.png"])
    os.write(1, b"\n[]")
    out, error = capfd.readouterr()
    assert (json.loads(out.splitlines()[0])["hands"], out[-2:]) == (2, "[]")
    assert "loading" in error
    assert (tmp_path / "here" / "rates.png").exists()


def test_a_bot_that_cannot_be_made_again_loses_no_results(arena, sidepot, bots, tmp_path):
    hands = tmp_path / "hands.phhs"
    status, out, error = arena(f"{bots}:Exhausted", "raiser", "--stacks", 4, "--phh", hands)
    assert (status, hands.exists()) == (2, True)
    assert out.startswith("Stopped early. So far:\n240 hands")
    assert "cannot start" in error


def test_a_full_disk_loses_no_results(arena, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr("os.fsync", full)
    status, out, error = arena("folder", "raiser", "--hands", 4, "--phh", tmp_path / "hands.phhs")
    assert (status, "-75.0" in out, "No space left" in error) == (2, True, True)


@pytest.mark.parametrize("flag", ["--hands", "--seats", "--workers", "--on-fault", "--phh"])
def test_a_bad_flag_is_refused_in_russian(sidepot, flag):
    status, _, error = sidepot("arena", "caller", "caller", flag, 0, "--lang", "ru")
    assert (status, f"{flag} принимает" in error) == (2, True)


def test_an_interrupted_run_prints_what_it_has(arena, sidepot, bots, tmp_path):
    hands = tmp_path / "hands.phhs"
    run = arena(f"{bots}:Interrupter", "caller", "--phh", hands)
    assert run.status == 130
    assert run.out.startswith("Stopped early. So far:\n480 hands")
    assert json.loads(sidepot("check", hands, "--json").out)["ok"] == 480


@pytest.mark.parametrize(
    "arguments",
    [
        ["regular"],
        ["regular", "shark"],
        ["regular", "missing.py:Bot"],
        ["regular", "caller", "--plot", "rates.txt"],
        ["regular", "caller", "--phh", "hands.phh"],
        ["regular", "caller", "--phh", "missing/hands.phhs"],
        ["regular", "caller", "--on-fault", "shrug"],
    ],
    ids=" ".join,
)
def test_bad_input_is_one_line(arena, arguments):
    status, out, error = arena(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)


def test_a_long_curve_is_thinned():
    curve, match = Curve(), play_match(["folder", "raiser"], hands=4)
    for _ in range(20_000):
        curve.add(match)
    assert 200 < len(curve.chart("en").lines[0].x) <= 501


def test_an_illegal_move_is_told_in_russian(arena, bots):
    error = arena(f"{bots}:Underraiser", "raiser", "--lang", "ru").err
    assert "делает недопустимый ход" in error
    assert "3 — слишком мало" in error
    assert "а не None" in arena(f"{bots}:Mute", "raiser", "--lang", "ru").err


def test_a_comparison_in_long_games(arena):
    flags = "raiser", "folder", "--against", "folder", "--game-hands", 10, "--hands", 25
    lines = arena(*flags).out.splitlines()
    assert lines[0].startswith("30 hands each in 3 games (")
    # Against a folder, a raiser wins either blind, and another folder breaks even.
    assert lines[-1] == "raiser less folder #2: +75.0 bb/100 (95% interval +75.0 to +75.0)"
    report = json.loads(arena(*flags, "--json").out)
    assert report["difference"] == {"bb_per_100": 75, "margin": 0, "interval": [75, 75]}
    assert (report["dealing"], report["game_hands"], report["sets"]) == ("plain", 10, 3)
