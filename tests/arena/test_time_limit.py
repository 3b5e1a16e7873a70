"""With a time limit each bot has a process of its own."""

from multiprocessing import active_children

import pytest

from sidepot import FixedLimit, Hand, SetupError
from sidepot.arena import BotError
from tests.arena.bots import holds_a_pair
from tests.arena.test_match import match


def test_a_limit_changes_no_result():
    terms = {"hands": 40, "structure": FixedLimit(1, 2)}
    assert match("random", "regular", time_limit=60, **terms) == match("random", "regular", **terms)
    assert active_children() == []


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("Sleeper", "timeout", "no answer came in 2 s"),
        ("Crasher", "died", "status 3"),
        ("Thrower", "exception", "KeyError"),
    ],
)
def test_a_bot_that_hangs_or_dies_is_named_with_its_hand(bots, name, kind, words):
    with pytest.raises(BotError, match=f"bots.py:{name} failed in hand .*{words}") as caught:
        match("caller", f"{bots}:{name}", time_limit=2)
    fault = caught.value.fault
    assert fault.kind == kind
    assert holds_a_pair(Hand.from_json(fault.save).view(fault.seat))
    assert active_children() == []


def test_a_dead_bot_is_started_again_when_faults_are_folded(bots):
    terms = {"hands": 30, "stacks": 4, "on_fault": "fold"}
    crashing = match(f"{bots}:Crasher", "raiser", time_limit=60, **terms).standings[0]
    throwing = match(f"{bots}:Thrower", "raiser", **terms).standings[0]
    assert (crashing.bb_per_100, crashing.faults) == (throwing.bb_per_100, throwing.faults)
    assert crashing.faults > 0


def test_a_bot_that_cannot_start_is_named(bots):
    with pytest.raises(SetupError, match="has nothing called Absent"):
        match(f"{bots}:Absent", "caller", time_limit=60)
