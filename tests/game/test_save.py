import json
from random import Random

import pytest

from sidepot import Hand, NoLimit, Rules, SaveError
from sidepot.game.save import seal
from tests.dealing import act, check_down


@pytest.fixture
def hand():
    return act(Hand(NoLimit(1, 2), [200, 50, 90], rng=Random(1), rules="wsop"), "6 c c c")


def test_a_save_holds_the_deck_and_the_values_of_the_rules(hand):
    saved = hand.to_json()
    assert "wsop" not in saved
    resumed = Hand.from_json(saved)
    assert resumed.setup.rules == Rules.preset("wsop")
    assert check_down(resumed).events == check_down(hand).events


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(hand, encoding):
    text = json.dumps(json.loads(hand.to_json()), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert Hand.from_json(text.encode(encoding)).events == hand.events


def test_any_changed_or_lost_character_is_noticed(hand):
    saved = hand.to_json()
    for at in (at for at, sign in enumerate(saved) if sign != " "):
        for damaged in (
            saved[:at],
            saved[:at] + ("7" if saved[at] != "7" else "8") + saved[at + 1 :],
        ):
            with pytest.raises(SaveError):
                Hand.from_json(damaged)


@pytest.mark.parametrize(
    "junk", [None, 5, [], {}, "x", [["raise_to", 1]], [["to_json"]], [[]], [7]]
)
def test_a_wrong_field_under_a_right_checksum_is_refused(hand, junk):
    saved = json.loads(hand.to_json())
    body = {name: saved[name] for name in saved.keys() - {"format", "version", "checksum"}}
    for name in "structure", "stacks", "showdown", "moves":
        if (name, junk) not in [("moves", []), ("moves", {})]:
            with pytest.raises(SaveError, match="damaged"):
                Hand.from_json(seal("hand", body | {name: junk}))


def test_a_newer_save_says_so(hand):
    with pytest.raises(SaveError, match="needs a newer Sidepot"):
        Hand.from_json(json.dumps(json.loads(hand.to_json()) | {"version": 99}))


def test_a_save_too_large_to_resume_is_not_written(hand, monkeypatch):
    saved = hand.to_json()
    monkeypatch.setattr("sidepot.game.hand_save.HAND.max_size", len(saved))
    assert Hand.from_json(saved).to_json() == saved
    hand.check()
    with pytest.raises(SaveError, match="at most"):
        hand.to_json()
