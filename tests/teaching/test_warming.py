import multiprocessing
import os
import subprocess
import sys

import pytest

from sidepot.teaching.warming import warm_up, warming_up

LATER_QUESTIONS = """
import sys
from random import Random
from numba.core.dispatcher import Dispatcher
from sidepot import FixedLimit, Hand, NoLimit
from sidepot.study.reviews.reviewing import judge, review
from sidepot.teaching.warming import decisions_to_warm

def loaded():
    ours = [each for name, each in sys.modules.items() if name.startswith("sidepot.")]
    kernels = [x for each in ours for x in vars(each).values() if isinstance(x, Dispatcher)]
    return {(each.py_func, signature) for each in kernels for signature in each.signatures}

for view in decisions_to_warm():
    judge(view)
warm = loaded()
hand = Hand(NoLimit(1, 2), [12, 16, 20, 24], rng=Random(2))
hand.all_in()
while not hand.is_over:
    hand.call()
review(hand, 3, prizes=[5, 3, 2])
hand = Hand(FixedLimit(1, 2), [40] * 4, board="Ks7h2d2c9s", pot=8, rng=Random(3))
hand.raise_to(4)
judge(hand.view(hand.to_act))
assert len(warm) > 5 and loaded() == warm, loaded() - warm
"""


@pytest.fixture(autouse=True)
def _wanted(monkeypatch, tmp_path):
    monkeypatch.delenv("SIDEPOT_NO_WARM_UP")
    monkeypatch.setattr("sidepot.teaching.warming.cache_folder", lambda: tmp_path / "lists")


def new_processes():
    """Those that a block starts, which must end with it."""
    before = set(multiprocessing.active_children())
    with warming_up():
        started = set(multiprocessing.active_children()) - before
    assert not any(process.is_alive() for process in started)
    return len(started)


def test_other_questions_need_no_other_kernel():
    subprocess.run([sys.executable, "-c", LATER_QUESTIONS], check=True)


def test_no_process_is_started_again_until_a_file_changes(tmp_path, capfd):
    assert new_processes() == 1
    warm_up()
    assert new_processes() == 0
    assert capfd.readouterr() == ("", "")

    [listing] = (tmp_path / "lists").iterdir()
    whole = listing.read_text()
    for changed in whole.replace(".nbc", ".gone", 1), whole.replace(": 1", ": 2", 1), whole[:99]:
        listing.write_text(changed)
        assert new_processes() == 1


def test_it_can_be_turned_off(monkeypatch):
    monkeypatch.setitem(os.environ, "SIDEPOT_NO_WARM_UP", "1")
    assert new_processes() == 0
