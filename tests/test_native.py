"""The compiled dealer behaves as the plain one does, and is never older than its source."""

import os
import pickle
import pydoc
import shutil
import subprocess
import sys
import traceback
import weakref
from pathlib import Path
from unittest.mock import patch

import pytest

from sidepot import Hand, IllegalActionError, NoLimit, Table, native
from tests import transcript

ROOT = Path(__file__).parents[1]
PLAIN = """
import pickle, sys
from sidepot.native import is_compiled
from tests.transcript import PARTS, finished, under_way
assert not is_compiled()
made = {name: list(part()) for name, part in PARTS.items()}
made |= {"finished": finished(sys.stdin.buffer.read()), "pickle": pickle.dumps(under_way())}
sys.stdout.buffer.write(pickle.dumps(made))
"""


def python(*arguments, given=b"", **variables):
    command, env = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, input=given, capture_output=True, env=env, cwd=ROOT)


@pytest.fixture(scope="module")
def built():
    if not os.environ.get("SIDEPOT_NEEDS_BUILD") and not native.is_compiled():
        pytest.skip("the dealer is not compiled")
    assert all(map(native.is_compiled, native.MODULES))


def test_both_builds_behave_alike(built):
    done = python("-c", PLAIN, given=pickle.dumps(transcript.under_way()), SIDEPOT_PLAIN="1")
    assert not done.stderr
    plain = pickle.loads(done.stdout)
    for name, part in transcript.PARTS.items():
        for ours, theirs in zip(part(), plain[name], strict=True):
            assert ours == theirs, name
    assert transcript.finished(plain["pickle"]) == plain["finished"]


def test_a_method_can_be_patched():
    with patch.object(Hand, "call") as call:
        transcript.fresh().check_or_call()
    call.assert_called_once()


def test_a_wrong_argument_names_the_method():
    with pytest.raises(TypeError, match=r"\bfold\(\) got an unexpected keyword argument 'set'"):
        transcript.fresh().fold(set=2)


def test_a_traceback_shows_the_python_source():
    with pytest.raises(IllegalActionError) as caught:
        transcript.fresh().raise_to(3)
    _, first, *_, last = traceback.extract_tb(caught.tb)
    assert (Path(first.filename).name, first.name) == ("hand.py", "raise_to")
    assert "self._check_raise(" in first.line
    assert last.line.startswith("raise IllegalActionError(")


@pytest.mark.parametrize("make", [transcript.fresh, lambda: Table(NoLimit(1, 2))])
def test_a_hand_and_a_table_can_be_referred_to_weakly(make):
    made = make()
    notes = weakref.WeakKeyDictionary({made: "a note"})
    assert (notes[made], pickle.loads(pickle.dumps(made)) in notes) == ("a note", False)
    del made
    assert not notes


def test_the_version_says_which_runs(built):
    assert python("-m", "sidepot", "--version").stdout.split()[-1] == b"(compiled)"
    assert b"(plain Python)" in python("-m", "sidepot", "--version", SIDEPOT_PLAIN="1").stdout


def test_the_version_says_when_one_extension_is_missing(built, monkeypatch):
    monkeypatch.setitem(native.MODULES, "errors", ())
    assert native.build_status() == "partly compiled"


def test_help_does_not_name_the_extension(built):
    assert "_game_hand_" not in pydoc.render_doc(Hand)


def test_an_edited_rule_takes_effect_at_once(built, tmp_path):
    package = tmp_path / "sidepot"
    shutil.copytree(ROOT / "src" / "sidepot", package, ignore=shutil.ignore_patterns("__pycache__"))
    ask = (
        "from sidepot import Hand, NoLimit, native\n"
        "print(native.is_compiled(), Hand(NoLimit(1, 2), [9, 9]).legal.max_raise_to)"
    )
    assert python("-c", ask, PYTHONPATH=str(tmp_path)).stdout.split() == [b"True", b"9"]
    rule = package / "rules" / "betting.py"
    rule.write_text(rule.read_text().replace("chips[seat] - state.floor", "chips[seat] - 1"))
    assert python("-c", ask, PYTHONPATH=str(tmp_path)).stdout.split() == [b"False", b"8"]


def test_without_a_compiler_the_build_says_so():
    done = python("-m", "tools.native", CC="absent", SIDEPOT_PLAIN="")
    assert done.returncode == 1
    assert b"will run as plain Python: there is no C compiler" in done.stderr
