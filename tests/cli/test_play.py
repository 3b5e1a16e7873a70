import io
import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sidepot.cli.play.saved_games import GameFiles
from sidepot.history import check
from sidepot.system.home import data_folder

CALLS = "c\n" * 400


@pytest.fixture
def play(sidepot, monkeypatch):
    def run(typed, *flags, level="regular"):
        """Seeds give the same hands only while the bots stay as they are, as `regular` does."""
        if level and not {"--opponent", "--resume"} & set(flags):
            flags = "--level", level, *flags
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return sidepot("play", *flags)

    return run


def story(out):
    """The lines that tell the game, without the closing ones that name files."""
    return out.partition("\nAfter ")[0]


def hands_kept():
    return list(check(data_folder() / "hands"))


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.parametrize("bots", [1, 9])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_game_fits_the_screen_and_its_hands_pass_the_referee(play, structure, bots, lang):
    flags = "--structure", structure, "--bots", bots, "--lang", lang, "--stacks", 30
    run = play(CALLS, *flags, "--hands", 4, "--seed", 1, "--learn")
    *told, _where = run.out.splitlines()
    assert run.status == 0
    assert re.fullmatch("((Getting ready|Идёт подготовка).*\n)*", run.err)
    assert max(map(len, told)) < 80
    assert "\x1b" not in run.out
    assert all(table.count("\n") < 18 for table in re.findall("╭.*?╯", run.out, re.DOTALL))
    assert [audit.ok for audit in hands_kept()] == [True] * 4
    if lang == "ru":
        assert set(re.findall("[a-z]{3,}", "\n".join(told))) <= {"sidepot", "play", "resume"}


def test_a_seed_repeats_a_game(play):
    first, again, other = (
        story(play(CALLS, "--seed", seed, "--hands", 3).out) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_game_broken_at_every_turn_ends_as_an_unbroken_one(play, monkeypatch, tmp_path):
    moves = ["c", "c", "r min", "c", "c", "c", "c", "r min", "c", "c", "c", "c"]
    play("\n".join(moves) + "\n", "--seed", 4)
    assert all("time" in audit.record.details for audit in hands_kept())
    whole = [replace(audit.record, details={}) for audit in hands_kept()]

    monkeypatch.setenv("SIDEPOT_HOME", str(tmp_path / "broken"))
    assert "sidepot play --resume" in play("", "--seed", 4).out
    for move in moves:
        assert play(f"{move}\n", "--resume").status == 0
    assert len(whole) > 1
    assert [replace(audit.record, details={}) for audit in hands_kept()] == whole


def test_a_new_game_leaves_the_old_one_and_resume_takes_the_latest(play):
    play("", "--bots", 1)
    play("", "--bots", 2, "--structure", "pot-limit")
    play("", "--watch", "--hands", 1)
    assert "pot-limit" in play("", "--resume").out
    assert len(list((data_folder() / "games").iterdir())) == 3


def test_a_slip_gets_a_hint_and_the_amount_is_not_changed(play):
    out = play("r 3\nr 9999\nr 99999999999999\nwhat\ncheck\nr 7\n", "--seed", 3, "--bots", 3).out
    assert "3 is too little: the smallest bet or raise is to 4." in out
    assert "9,999 is too much: all-in is 200." in out
    assert '"what" is not a move' in out
    assert "You cannot check: there is 2 to call." in out
    assert re.findall(r"You raise to \d+", out) == ["You raise to 7"]


def test_a_fold_with_a_free_check_is_asked_for_twice(play):
    out = play("c\nf\nf\n", "--seed", 3, "--bots", 3, "--opponent", "caller", "--hands", 1).out
    assert out.index("A check is free") < out.index("You fold.")


def test_learning_tells_who_speaks_first_and_why_a_side_pot_opens(play):
    flags = "--seed", 3, "--stacks", "200,30,90,200", "--opponent", "caller", "--hands", 1
    out = " ".join(play("all in\n", *flags, "--learn").out.replace("│", "").split())
    for lesson in (
        "Left of the button, Anna posts the small blind, and next Boris posts the big blind.",
        "Vera speaks first: the big blind counts as a bet",
        "a call costs 2.",
        "because Anna is all-in and cannot match the rest. It holds 180",
        "Chances: ",
        "Anna and Boris were all-in for 30 and 90 and have no part in it.",
    ):
        assert lesson in out
    assert "speaks first" not in play("all in\n", *flags).out


def test_a_bust_player_buys_in_again_and_a_short_one_may_top_up(play):
    out = play("t\nf\n", "--seed", 3, "--bots", 3, "--ante", 1).out
    assert "You buy 1 more chip." in out
    out = play("a\n" * 9, "--seed", 3, "--bots", 1, "--opponent", "caller").out
    assert re.search("buys? 200 more chips", out)


def test_the_bots_play_a_tournament_to_its_end(play):
    out = play("", "--watch", "--tournament", "--seed", 1, "--level-hands", 2, "--bots", 4).out
    assert "The blinds go up." in out
    assert "finishes 1st, for a prize of 260." in out
    assert all(audit.ok and audit.record.tournament for audit in hands_kept())
    assert [audit.record.details["level"] for audit in hands_kept()[:5]] == [1, 1, 2, 2, 3]
    assert play("", "--watch", "--resume").status == 2


def test_a_kept_hand_holds_only_what_the_player_saw(play):
    play("f\n", "--seed", 3, "--bots", 3, "--hands", 1)
    [audit] = hands_kept()
    hand, names = audit.hand, audit.record.names
    known = {seat for seat, cards in enumerate(hand.hole_cards) if all(cards)}
    assert known == {names.index("Hero"), *(shown.seat for shown in hand.result.shown)}


def test_the_locale_chooses_the_language(play, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "Вы повышаете до 60." in play("рейз 60\n", "--seed", 3, "--bots", 3).out
    assert "принимает число от 1 до 9" in play("", "--bots", 10).err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--resume"], "no game to resume"),
        (["--resume", "--bots", 2], "--bots cannot go with --resume"),
        (["--bots", 0], "from 1 to 9"),
        (["--watch", "--bots", 1], "from 2 to 10"),
        (["--opponent", "shark"], "regular"),
        (["--tournament", "--stacks", "10,20"], "equal stacks"),
        (["--opponent", "nit", "--level", "strong"], "either --level or --opponent"),
        (["--resume", "--level", "strong"], "--level cannot go with --resume"),
        (["--lang", "fr"], "en or ru"),
    ],
)
def test_bad_flags_are_refused(play, flags, cause):
    run = play("", *flags)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_damaged_save_is_named_and_left_alone(play):
    play("")
    [file] = (data_folder() / "games").iterdir()
    file.write_text(damaged := file.read_text()[:-30])
    run = play("", "--resume")
    assert (run.status, file.read_text()) == (2, damaged)
    assert file.name in run.err
    assert "сохранение повреждено" in play("", "--resume", "--lang", "ru").err


def test_the_game_goes_on_where_nothing_can_be_saved(play):
    data_folder().write_text("not a folder")
    run = play(CALLS, "--hands", 2)
    assert (run.status, run.err.count("not being saved")) == (0, 1)
    assert "After 2 hands" in run.out


@pytest.mark.parametrize(("variables", "is_plain"), [({}, False), ({"NO_COLOR": "1"}, True)])
def test_on_a_terminal_ctrl_c_exits_cleanly(variables, is_plain):
    pty = pytest.importorskip("pty")

    ours, theirs = pty.openpty()
    environment = (
        {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | variables
    )
    command = [sys.executable, "-m", "sidepot", "play", "--pace", "0", "--seed", "3"]
    ignored = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as game:
        signal.signal(signal.SIGINT, ignored)
        os.close(theirs)
        seen = b""
        # Line editing misses a signal that comes in the instant after its prompt, so this waits
        # for the game to fall silent.
        for _ in range(200):
            if b"--resume" in seen:
                break
            if select.select([ours], [], [], 0.5)[0]:
                seen += os.read(ours, 4096)
            elif seen.endswith(b"> "):
                game.send_signal(signal.SIGINT)
                seen += b"^C"
        else:
            game.kill()
    os.close(ours)
    assert game.returncode == 0
    assert (re.search(rb"\x1b\[[0-9;]*m", seen) is None) == is_plain


def test_a_console_that_is_not_utf_8():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [
        sys.executable,
        "-m",
        "sidepot",
        "play",
        "--seed",
        "3",
        "--level",
        "regular",
        "--bots",
        "3",
    ]
    done = subprocess.run(
        command, input=b"\xff\nq\n", capture_output=True, env=environment, check=True
    )
    assert b"You have Qs Js" in done.stdout


def test_the_fold_key_on_the_wrong_layout_does_not_go_all_in(play):
    flags = "--seed", 3, "--bots", 3, "--lang", "ru"
    assert "идёте олл-ин" not in play("a\nф\n", *flags).out
    assert "идёте олл-ин" in play("a\na\n", *flags).out


def test_a_resumed_game_keeps_its_language_its_lessons_and_a_promised_top_up(play):
    play("t\n", "--seed", 3, "--bots", 3, "--ante", 1, "--lang", "ru", "--learn")
    out = play("f\n", "--resume").out
    assert "Вы докупаете 1 фишку." in out
    assert "  │ " in out
    assert "каждый вносит анте" not in out  # it was told before the pause
    assert "  │ " not in play("", "--resume", "--no-learn").out


@pytest.mark.parametrize(
    ("move", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("None", "not None"), ("exit(0)", "SystemExit")],
)
def test_a_bot_that_fails_is_named(play, tmp_path, move, cause):
    (tmp_path / "mine.py").write_text(
        f"class Mine:\n    def act(self, view):\n        return {move}\n"
    )
    run = play(CALLS, "--opponent", f"{tmp_path / 'mine.py'}:Mine")
    assert run.status == 2
    assert re.search(f"mine.py:Mine failed .*{cause}", run.err)
    assert ('mine.py", line 3, in act' in run.err) == (move != "None")


def test_a_hand_that_was_written_before_a_crash_is_not_written_again(play):
    play("", "--watch", "--hands", 2)
    files, game = GameFiles.latest(is_watched=True)
    game.hands_kept = 1
    files.keep(game)
    assert [audit.id for audit in hands_kept()] == ["1", "2"]


def test_a_seed_repeats_a_bot_that_draws_as_it_is_made(play, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from random import Random\nfrom sidepot.bots import make_bot\n"
        "def mine(rng): return make_bot('random', Random(rng.random()))"
    )
    flags = "--watch", "--opponent", f"{tmp_path / 'mine.py'}:mine", "--seed", 1, "--hands", 3
    first, again = (play("", *flags).out.partition("After 3 hands")[0] for _ in range(2))
    assert first == again != ""


def test_a_game_against_a_file_resumes_from_another_folder(play, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("from sidepot.bots import CallerBot as Mine")
    monkeypatch.chdir(tmp_path)
    play("", "--opponent", "mine.py:Mine")
    monkeypatch.chdir(data_folder())
    assert "After 1 hand" in play(CALLS, "--resume", "--hands", 1).out


def test_a_game_that_is_being_played_cannot_be_resumed(play):
    command = [
        sys.executable,
        "-u",
        "-m",
        "sidepot",
        "play",
        "--seed",
        "3",
        "--level",
        "regular",
        "--bots",
        "3",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert any(b"You have" in line for line in first.stdout)
        run = play("f\n", "--resume")
        assert (run.status, run.out, "another terminal" in run.err) == (2, "", True)
        first.kill()
    assert play("f\n", "--resume").status == 0


@pytest.mark.parametrize("limit", [1000, 4000, 6000])
def test_a_disk_that_fills_keeps_each_hand_whole_and_once(play, limit):
    """Past the limit the save fails first, or the history does and then the growing save."""
    pytest.importorskip("resource")
    play("", "--watch", "--bots", 2, "--hands", 1, "--seed", 1)
    code = (
        f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({limit}, {limit}));"
        "from sidepot.cli import main; main()"
    )
    command = [sys.executable, "-Bc", code, "play", "--watch", "--resume", "--hands", "40"]
    assert b"not being saved" in subprocess.run(command, capture_output=True, check=True).stderr
    assert all(audit.ok for audit in hands_kept())
    out = play("", "--watch", "--resume", "--hands", 2).out
    played = int(re.search(r"After (\d+) hands", out)[1])
    kept = [(audit.id, audit.ok) for audit in hands_kept()]
    assert kept == [(str(number), True) for number in range(1, played + 1)]


def test_an_illegal_move_of_a_bot_is_told_in_russian(play, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from sidepot import Action\nclass Mine:\n    act = lambda *_: Action.raise_to(3)"
    )
    said = play(CALLS, "--opponent", f"{tmp_path / 'mine.py'}:Mine", "--lang", "ru").err
    assert "дал сбой в раздаче 1 (3 — слишком мало" in said


def test_a_bot_sees_each_finished_hand(play, tmp_path):
    bots = shutil.copy(Path(__file__).parents[1] / "arena" / "bots.py", tmp_path)
    flags = "--bots", 2, "--opponent", f"{bots}:Witness", "--opponent", "caller", "--hands", 3
    assert play(CALLS, *flags).status == 0
    seen = list(map(json.loads, (tmp_path / "seen").read_text().splitlines()))
    assert [(count, players[seat]) for count, seat, players, _ in seen] == list(
        enumerate(["Anna"] * 3)
    )
    assert [tuple(each[2]) for each in seen] == [audit.record.names for audit in hands_kept()]


def test_a_saved_game_of_version_2_brings_the_hands_that_the_history_lacks(play):
    (data_folder() / "games").mkdir(parents=True)
    saved = Path(__file__).parents[1] / "data" / "format-2" / "game.json"
    shutil.copy(saved, data_folder() / "games" / "play-1.json")
    assert "After 3 hands" in play(CALLS, "--resume", "--hands", 1).out
    assert [(audit.id, audit.ok) for audit in hands_kept()] == [(n, True) for n in "123"]


@pytest.mark.parametrize(
    ("level", "bots"),
    [(None, ["strong"] * 2), ("regular", ["regular"] * 2), ("mixed", ["strong", "regular"])],
)
def test_a_game_keeps_the_level_that_it_began_with(play, level, bots):
    out = play("", "--bots", 2, level=level).out
    assert ("At the table: Anna (strong) and Boris (regular)." in out) == (level == "mixed")
    assert play(CALLS, "--resume", "--hands", 1).status == 0
    [saved] = (data_folder() / "games").iterdir()
    assert json.loads(saved.read_text())["opponents"] == [None, *bots]


def test_a_learner_gets_a_hint_and_a_line_on_a_costly_hand(play):
    flags = "--opponent", "caller", "--bots", 9, "--learn", "--seed", 2, "--hands", 2
    run = play("hint\n" + "all in\n" * 2, *flags)
    said = " ".join(run.out.replace("│", "").split())
    assert re.search(r"> hint [^>]*Best is (fold|call|raise)", said)
    assert re.search(r"Your costliest decision \(pre-?flop: .*?\) lost about", said, re.I)


def test_a_game_against_experts(play):
    run = play(CALLS, "--bots", 1, "--stacks", 20, "--hands", 3, "--seed", 1, level="expert")
    assert "Flop" in run.out
    assert [audit.ok for audit in hands_kept()] == [True] * 3


@pytest.mark.parametrize(("lang", "check", "call"), [("en", "x", "c"), ("ru", "ч", "к")])
def test_the_help_tells_a_check_from_a_call(play, lang, check, call):
    out = play("?\nq\n", "--lang", lang, "--bots", 1, "--seed", 1).out
    keys = dict(re.findall(r"^  (\w), (\w+) {3,}", out, re.MULTILINE))
    assert (keys[check], keys[call]) in (("check", "call"), ("чек", "колл"))


def test_stacks_that_may_be_one_number_or_two_are_refused(play):
    run = play("", "--blinds", "500/1000", "--stacks", "75,500")
    assert (run.status, "one number or several" in run.err) == (2, True)
    for blinds, stacks, first in ("500/1000", "75,000", "75,000"), ("1/2", "175,500", "175"):
        run = play("", "--blinds", blinds, "--stacks", stacks)
        assert run.status == 0
        assert re.search(f"You +{first} ", run.out.partition("\nAfter ")[2] or run.out)


def test_any_line_at_the_prompt_is_a_move_or_gets_an_answer(play):
    typed = "r|c|f|a|x|t|?|%|/|.|,|-|0|1|7|60|1,000|1.500|1e9|pot|bb|3x|min|by|to|why|terms|р|банк"
    pieces = [*typed.split("|"), "что такое", "²", "٣", "\x00", "\x1b[2J", "[/b]", "{0}", "9" * 30]
    rng = Random(1)
    lines = [
        rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 3))) for _ in range(150)
    ]
    run = play("\n".join(lines) + "\n", "--seed", 1, "--bots", 2)
    assert (run.status, run.err) == (0, "")
    assert run.out.count("\n> ") == len(lines)
    assert not {"\x00", "\x1b"} & set(run.out)
    assert hands_kept()
    assert all(audit.ok for audit in hands_kept())


def test_the_game_says_which_bot_is_yours_and_how_to_review_it(play, sidepot, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from sidepot import Action\n"
        "class Mine:\n    def act(self, view):\n        return Action.check_or_call()\n"
    )
    flags = "--bot", f"{tmp_path / 'mine.py'}:Mine", "--opponent", "regular", "--bots", 2
    out = play(CALLS, *flags, "--hands", 1).out
    assert "At the table: Anna (mine.py:Mine) and Boris (regular)." in out
    assert sidepot("check", out.rpartition("sidepot review ")[2].strip()).status == 0


def test_a_misspelt_term_is_explained(play):
    out = play("? pot od\n? zebra\n", "--seed", 1, "--bots", 1).out
    assert "│ pot odds: " in out
    assert '"zebra" is not among the terms' in out
