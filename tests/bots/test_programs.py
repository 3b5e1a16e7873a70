"""Bots that are programs, in the arena and in `play`."""

import io
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sidepot import Action, SetupError, parse_cards
from sidepot.arena import BotError, play_match
from sidepot.bots import make_bot
from sidepot.bots.asking import BotFailedError
from tests.dealing import rigged

EXAMPLE = Path(__file__).parents[2] / "examples" / "pairs.mjs"
SOURCE = """
import json, sys, time
for line in sys.stdin:
    asked = json.loads(line)
    print(line, end="", file=open(__file__ + ".log", "a"), flush=True)
    if asked["type"] == "act":
        {act}
    else:
        print(json.dumps({other}), flush=True)
"""
CALLS = """print('{"action": "check_or_call"}', flush=True)"""


@pytest.fixture
def program(tmp_path):
    def make(act=CALLS, other="{}"):
        (file := tmp_path / "my bot.py").write_text(SOURCE.format(act=act, other=other))
        return "run:" + shlex.join([sys.executable, "-S", str(file)])

    return make


def asked(tmp_path):
    return list(map(json.loads, (tmp_path / "my bot.py.log").read_text().splitlines()))


def test_a_program_plays_as_the_same_bot_in_python_does(program, tmp_path):
    terms = {"hands": 20, "seed": 1, "workers": 1}
    ours = play_match([program(other="{'hand_over': True}"), "raiser"], **terms)
    assert ours.standings[1] == play_match(["caller", "raiser"], **terms).standings[1]
    kinds = [each["type"] for each in asked(tmp_path)]
    assert (kinds[0], kinds.count("start"), kinds.count("hand_over")) == ("start", 2, 20)
    question = asked(tmp_path)[1]
    seat = question["view"]["seat"]
    assert question["view"]["hole_cards"][1 - seat] == "????"
    assert question["players"][1 - seat] == "raiser"


@pytest.mark.parametrize(
    ("act", "words"),
    [
        ("print('thinking', flush=True)", "'thinking', which is not a JSON object"),
        ("print('[' * 100_000, flush=True)", "not a JSON object"),
        ("print('x' * 10_000_000, end='', flush=True)", "not a JSON object"),
        ("sys.stdout.buffer.write(b'\\xff\\n'); sys.stdout.flush()", "not a JSON object"),
        ("""print('{"action": "call"}', flush=True)""", "an answer looks like"),
        ("""print('{"action": "raise_to", "amount": 4.5}', flush=True)""", "an answer looks like"),
        ("sys.exit(5)", "ended with status 5"),
    ],
)
def test_rubbish_and_death_are_named(program, act, words):
    with pytest.raises(BotFailedError, match=words):
        make_bot(program(act)).act(rigged(["AsAh", "KsKh"]).view(1))


def test_an_answer_may_come_as_windows_writes_it(program):
    line = b'\xef\xbb\xbf{"action": "raise_to", "amount": 6.0}\r\n'
    bot = make_bot(program(f"sys.stdout.buffer.write({line}); sys.stdout.flush()"))
    assert bot.act(rigged(["AsAh", "KsKh"]).view(1)) == Action.raise_to(6)


def test_a_program_gives_its_probabilities(program, tmp_path):
    answer = {"probabilities": True, "actions": [{"action": "fold", "probabilities": [1]}]}
    bot = make_bot(program(other=repr(answer)))
    view = rigged(["AsAh", "KsKh"]).view(1)
    assert bot.probabilities(view, [parse_cards("7c2d")]) == {Action.fold(): [1]}
    assert asked(tmp_path)[1]["holdings"] == ["7c2d"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_program_that_hangs_is_named_and_ended(program):
    arena = [sys.executable, "-m", "sidepot", "arena", program("time.sleep(600)"), "caller"]
    # The pipe closes only when the program, which shares it, has gone.
    done = subprocess.run([*arena, "--time-limit", "1"], capture_output=True, text=True, timeout=90)
    assert (done.returncode, "runs out of time in hand 1" in done.stderr) == (1, True)


def test_rubbish_in_the_arena_comes_with_its_hand(program):
    with pytest.raises(BotError, match="failed in hand 1: it printed 'oops'") as caught:
        play_match([program("print('oops', flush=True)"), "caller"], workers=1)
    assert caught.value.fault.kind == "unreadable"


@pytest.mark.parametrize(
    ("name", "words"),
    [("run:", "give a command"), ("run:'a", "give a command"), ("run:./absent", "cannot start")],
)
def test_a_bad_command(name, words):
    with pytest.raises(SetupError, match=words):
        make_bot(name)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_example_beats_a_folder_and_resumes_from_any_folder(sidepot, monkeypatch, tmp_path):
    monkeypatch.chdir(EXAMPLE.parent)
    name = f"run:node {EXAMPLE.name}"
    [ours, _] = play_match([name, "folder"], hands=200, seed=1, workers=1).standings
    assert (ours.name, ours.interval[0] > 0) == ("node pairs.mjs", True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("c\n" * 99))
    assert sidepot("play", "--opponent", name, "--bots", 1, "--hands", 1).status == 0
    monkeypatch.chdir(tmp_path)
    assert "After 2 hands" in sidepot("play", "--resume", "--hands", 1).out


def test_an_error_carries_no_control_character_of_a_bot(tmp_path):
    file = tmp_path / "loud.py"
    file.write_text("class Bot:\n    def act(self, view):\n        raise OSError('\\x1b[2J')\n")
    with pytest.raises(BotError, match="OSError: \ufffd") as caught:
        play_match([f"{file}:Bot", "caller"], workers=1)
    assert "\x1b" not in str(caught.value) + caught.value.fault.message
