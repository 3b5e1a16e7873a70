import csv
import io
import json
import signal
from collections import Counter

import pytest

from sidepot import Hand, NoLimit
from sidepot.history import to_phh
from sidepot.solver import choose_flops
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.multiway.game import MultiwayGame
from tests.solver.spots import REFERENCE

TOY = ["AA,QQ", "KK", "--board", "Ts3h2h5c9s", "--pot", 100, "--stacks", 100, "--bets", "pot"]
TURN = ["TT+,76s", "99-77,AQs", "--board", "Ks7h2d9c", "--pot", 100, "--stacks", 150]
FLOPS = ["AA,76s", "KK,JTs", "--pot", 10, "--stacks", 10, "--bets", "none", "--bets", "flop:pot"]


def answer(sidepot, *arguments):
    run = sidepot("solve", *arguments, "--json")
    assert run.status == 0, run.err
    return json.loads(run.out)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("is_wrapped", [False, True])
def test_a_spot_from_a_file(sidepot, tmp_path, encoding, is_wrapped):
    line = REFERENCE["river-wide"]
    file = tmp_path / "spot.json"
    file.write_text(json.dumps(line if is_wrapped else line["spot"]), encoding)
    found = answer(sidepot, "--spot", file, "--accuracy", "0.1%", "--threads", 1)
    assert list(found) == ["ev", "accuracy", "iterations", "seconds"]
    assert found["accuracy"] <= 0.001
    assert found["ev"] == pytest.approx(line["expect"]["ev"], abs=1.3)


def test_flags_change_a_file(sidepot, tmp_path):
    (file := tmp_path / "spot.json").write_text(json.dumps(REFERENCE["clairvoyant"]["spot"]))
    flags = "--stacks", 500, "--bets", "river first: 200%", "--accuracy", 0.0005
    assert answer(sidepot, "--spot", file, *flags)["ev"][0] == pytest.approx(83.33, abs=0.1)
    raked = answer(sidepot, "--spot", file, "--rake", "10%", "--rake-cap", 4)
    assert sum(raked["ev"]) == pytest.approx(96, abs=0.01)
    locked = answer(sidepot, "--spot", file, "--lock", "bet | | call=80%, fold=20%")
    assert locked["ev"][0] == pytest.approx(90, abs=1)


def test_a_decision_on_the_screen(sidepot):
    out = sidepot("solve", *TOY, "--accuracy", 0.0001, "--show", "AsAh", "--ranges").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert "The first player expects 75.0 chips, and the second 25.0." in lines
    assert "C check: 25% B bet 100 (all-in): 75%" in lines
    assert "overpair 100.0% 50% 75.0 25% 75%" in lines
    assert "A♠A♥ 1.00 100% 0% (100.0) 100% (150.0)" in lines
    russian = sidepot("solve", *TOY, "--at", "ставка", "--lang", "ru").out
    assert "После: ставка 100.\nХодит второй игрок." in russian
    assert "оверпара" in russian


def test_a_decision_for_programs(sidepot, tmp_path):
    file = tmp_path / "hands.csv"
    at = answer(sidepot, *TOY, "--accuracy", 0.0001, "--at", "bet", "--csv", file)["at"]
    assert (at["player"], at["actions"], at["pot"]) == (1, ["fold", "call"], 200)
    assert Counter(round(hand["weight"], 1) for hand in at["ranges"][0]) == {1: 6, 0.5: 6}
    rows = list(csv.DictReader(file.read_text().splitlines()))
    assert len(rows) == 18
    assert float(rows[-1]["equity"]) == pytest.approx(1 / 3, abs=0.002)
    assert float(rows[-1]["call value"]) == pytest.approx(0, abs=0.5)
    assert "--force" in sidepot("solve", *TOY, "--csv", file).err


def test_walking_a_saved_solution(sidepot, tmp_path, monkeypatch):
    file = tmp_path / "turn.solution"
    solved = answer(sidepot, *TURN, "--save", file, "--small")
    assert answer(sidepot, "--load", file)["ev"] == solved["ev"]
    typed = "bet 5\ncheck, check\nshow AA\nKs\n3s\nshow AA\nback\nranges\nnext\ntop\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    run = sidepot("solve", "--load", file, "--walk")
    assert run.status == 0
    at = 0
    for words in (
        "Bet 5 is not on offer here", "A card comes next.", "The betting round is over",
        "Ks is already on the board", "After check, check, 3s.", "A♠A♥", "A card comes next.",
        "Second player", "Nothing was played", "The first player is to act.",
    ):  # fmt: skip
        at = run.out.index(words, at)


def test_a_spot_from_a_recorded_hand(sidepot, tmp_path):
    hand = Hand(NoLimit(1, 2), [200, 200, 80], deck="2c3c4c5c6c7c 8c Ks7h2d 9c 9d Tc 3s")
    for move in (6, None, 0, 0, 0, 0, 0, 11, 0):
        hand.fold() if move is None else hand.raise_to(move) if move else hand.check_or_call()
    (file := tmp_path / "hand.phh").write_text(to_phh(hand))
    flags = "TT+,76s", "99-77,AQs", "--history", file, "--street", "river", "--bets", "pot"
    at = answer(sidepot, *flags, "--at", "")["at"]
    assert (at["board"], at["pot"], at["stacks"]) == ("Ks7h2d9d3s", 13, [194, 74])
    assert at["actions"] == ["check", "bet 11", "bet 13"]
    assert "Played: bet 11, call." in sidepot("solve", *flags).out


def test_ctrl_c_keeps_what_was_found(sidepot, tmp_path, monkeypatch):
    iterate = TwoPlayerGame.iterate

    def interrupted(game, threads):
        if game.iterations == 20:
            signal.raise_signal(signal.SIGINT)
        iterate(game, threads)

    monkeypatch.setattr(TwoPlayerGame, "iterate", interrupted)
    usual = signal.signal(signal.SIGINT, lambda *_: signal.default_int_handler(2, None))
    try:
        run = sidepot("solve", *TURN, "--json", "--save", tmp_path / "kept")
    finally:
        signal.signal(signal.SIGINT, usual)
    assert (run.status, json.loads(run.out)["iterations"]) == (130, 20)
    assert (
        answer(sidepot, "--load", tmp_path / "kept")["accuracy"] == json.loads(run.out)["accuracy"]
    )


def test_a_long_wait_is_told_early(sidepot, monkeypatch):
    clock, iterate = [0], MultiwayGame.iterate

    def slowly(game, threads):
        clock[0] += 3 if game.iterations < 50 else 10
        iterate(game, threads)

    monkeypatch.setattr(MultiwayGame, "iterate", slowly)
    monkeypatch.setattr("sidepot.cli.solve.one_spot.perf_counter", lambda: clock[0])
    spot = "TT+", "99-77", "AQ", "--board", "Ks7h2d9c3s", "--pot", 100, "--stacks", 150
    run = sidepot("solve", *spot, "--accuracy", 0, "--iterations", 95)
    assert run.err.count("It will take roughly 10 minutes. Ctrl-C stops it") == 1
    assert "600 s" in run.out


@pytest.mark.parametrize(
    ("arguments", "english", "russian"),
    [
        (TOY[:4], "needs --pot", "не хватает: --pot"),
        ([*TOY, "--bets", "big"], "'big' is not a size", "'big' — не размер"),
        ([*TOY, "--bets", "preflop: 1"], "--bets takes", "--bets принимает"),
        (["Ts9s", *TOY[1:]], "leaves no hand", "не оставляет ни одной руки"),
        ([*TOY, "--accuracy", "5"], "--accuracy takes", "--accuracy принимает"),
        ([*TOY, "--at", "bet 7"], "not on offer", "такого хода здесь нет"),
        ([*TOY, "--lock", "check"], "--lock takes", "--lock принимает"),
        ([*TOY, "--small"], "goes with --save", "вместе с --save"),
        ([*TOY, "--load", "x"], "cannot be used with", "нельзя указать вместе"),
        ([*TOY, "--save", "nowhere/x"], "cannot be written", "не удаётся записать"),
        (["random", *TURN[1:], "--memory", 1], "Cap the raises", "Ограничьте число рейзов"),
        (["--spot", "missing.json"], "missing.json: No such file", "нет такого файла"),
        (["--spot", __file__], "see line 1", "ошибка в строке 1"),
        (["--load", __file__], "damaged", "повреждён"),
        ([*FLOPS, "--flops", "Ks7h2d,Ah"], "three cards", "три карты"),
    ],
)
def test_bad_input_is_explained_in_both_languages(sidepot, arguments, english, russian):
    for lang, words in (("en", english), ("ru", russian)):
        run = sidepot("solve", *arguments, "--lang", lang)
        assert (run.status, run.out) == (2, "")
        assert words in run.err


def test_many_flops_are_resumed_and_never_mixed(sidepot, tmp_path):
    kept = "--results", tmp_path, "--small"
    first = answer(sidepot, *FLOPS, "--flops", "2d 7h Ks", *kept)["flops"]
    (tmp_path / "Th9h4c.json").write_text('{"spot": ')
    flags = *FLOPS, "--flops", "Ks7h2d,Th9h4c,5c5d5h", *kept
    table = answer(sidepot, *flags, "--workers", 2, "--csv", tmp_path / "table.csv")
    assert table["flops"][0]["seconds"] == first[0]["seconds"]
    alone = answer(sidepot, *FLOPS, "--board", "Th9h4c")
    assert table["flops"][1]["ev"] == alone["ev"]
    assert answer(sidepot, "--load", tmp_path / "Th9h4c.solution")["ev"] == alone["ev"]
    assert table["mean"]["ev"][0] == pytest.approx(sum(row["ev"][0] for row in table["flops"]) / 3)
    assert len((tmp_path / "table.csv").read_text().splitlines()) == 4
    assert sidepot("solve", *flags).out.splitlines()[-1].startswith("Mean")
    assert "another spot" in sidepot("solve", *flags, "--max-raises", 0).err


def test_the_flops_that_stand_for_all():
    flops = choose_flops(["random", "random"])
    assert len(flops) == 1755
    monotone = sum(chance for flop, chance in flops.items() if len(set(flop[1::2])) == 1)
    assert monotone == pytest.approx(4 * 286 / 22_100)
    assert not any("A" in flop for flop in choose_flops(["AA", "AA"]))
    assert len(choose_flops(["AsKs", "random"])) > 1755
    rainbow = [flop for flop in choose_flops(["random"] * 2, 50) if len(set(flop[1::2])) == 3]
    assert len(rainbow) == round(50 * 4 * 13**3 / 22_100)
