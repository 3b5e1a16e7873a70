"""Saves name their keys, so a class can change without changing what is stored."""

import json
from dataclasses import dataclass, fields
from typing import get_args

import pytest

from sidepot import Hand, Rules, SaveError, Table, View, format_cards
from sidepot.events import Event
from sidepot.game import save, view_json
from sidepot.game.table.state import TableState
from sidepot.rules.structures import STRUCTURES
from tests.dealing import check_down
from tests.test_promises import FORMAT_1, FORMAT_2


def names(kind):
    return {each.name for each in fields(kind)}


def test_a_new_field_does_not_damage_an_old_save(monkeypatch):
    @dataclass
    class Grown(TableState):
        mood: str = "calm"

    monkeypatch.setattr("sidepot.game.table.save.TableState", Grown)
    table = Table.from_json((FORMAT_1 / "table.json").read_bytes())
    assert table.hands_dealt == 2
    assert "mood" not in table.to_json()


def test_no_option_stake_or_event_is_left_out_of_a_save():
    assert set(save.RULES_KEYS) == names(Rules)
    assert {name: set(keys) for name, keys in save.STRUCTURE_KEYS.items()} == {
        name: names(kind) for name, kind in STRUCTURES.items()
    }
    assert {kind: set(keys) for kind, keys in view_json._EVENTS.values()} == {
        kind: names(kind) for kind in get_args(Event)
    }


def test_upgrades_run_in_order_from_the_saves_version():
    steps = [lambda saved, n=n: saved | {"path": saved["path"] + n} for n in "23"]
    kind = save.Format("thing", *steps)
    paths = [kind.unseal(kind.seal({"path": ""}, version))["path"] for version in (1, 2, 3)]
    assert paths == ["23", "3", ""]
    with pytest.raises(SaveError, match="version 4"):
        kind.unseal(kind.seal({}, 4))


def test_an_ordinary_hand_is_written_as_the_first_release_wrote_it():
    text = (FORMAT_1 / "hand.json").read_text("utf-8")
    assert json.loads(Hand.from_json(text).to_json()) == json.loads(text)


def test_a_paced_hand_from_a_spot():
    hand = Hand.from_json((FORMAT_2 / "hand.json").read_bytes())
    assert (hand.pot, hand.to_act, format_cards(hand.board)) == (110, 1, "Ks7h2d3c")
    check_down(hand).deal_street()
    assert check_down(hand).stacks == (190, 50)


def test_a_view():
    view = View.from_json((FORMAT_2 / "view.json").read_bytes())
    assert (format_cards(view.cards), view.hole_cards[0]) == ("QhQd", (None, None))
    assert (view.legal.call, view.legal.max_raise_to, view.pot) == (10, 60, 110)
