"""`replay` tells the first hands before it has read the last."""

import json

import pytest

from sidepot.cli.commands import replay
from sidepot.history.files import batches
from sidepot.history.files.parts import Part
from sidepot.history.repeats import distinct
from tests.study.test_copies import export


@pytest.fixture(autouse=True)
def short_look_ahead(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    monkeypatch.setattr(distinct, "LOOK_AHEAD", 2)


@pytest.mark.parametrize("flags", [[], ["--position=BTN"]])
def test_the_first_hand_is_told_before_the_rest_are_read(sidepot, tmp_path, monkeypatch, flags):
    (file := tmp_path / "hands.txt").write_text(export("Anna", 40), "utf-8")
    lines, read, when_told = set(), Part.read, []
    monkeypatch.setattr(Part, "read", lambda part: lines.add(part.line) or read(part))
    monkeypatch.setattr(replay, "print_json", lambda _: when_told.append(len(lines)))
    sidepot("replay", file, "--json", "--workers=1", *flags)
    assert (when_told[0], len(when_told)) == (6, 40)


@pytest.mark.parametrize("flags", [[], ["--player=Anna"]])
def test_a_far_copy_is_told_only_if_it_tells_more(sidepot, tmp_path, flags):
    def told(later):
        (file := tmp_path / "hands.txt").write_text(export("Anna", 12) + later, "utf-8")
        out = sidepot("replay", file, "--json", "--workers=1", *flags).out
        return [(each["hand"], bool(each["notes"])) for each in map(json.loads, out.splitlines())]

    once = [(str(500 + n), False) for n in range(12)]
    assert told(export("Anna", 12)) == once
    assert told(export("Boris", 1)) == [*once, ("500", True)]
