"""A sound hand that is changed so as to break a rule is flagged."""

import random

import pytest

from benchmarks.sites import MORE_ROOMS, ROOMS
from sidepot.history import Record
from sidepot.history.files.parts import parts_in
from sidepot.history.referee.audit import audit_entry
from tests.history import more_rooms
from tests.history.mutations import mutate, mutate_room
from tests.history.rooms import write_all

KINDS = ["amount", "card", "winner", "turn"]


def flagged(parts, kind, mutate=mutate):
    """How many changed hands were flagged. One that is not fails the test."""
    rng, count = random.Random(kind), 0
    for part in parts:
        if changed := mutate(part, kind, rng):
            audit, change = changed
            assert audit.problem, change
            assert audit.problem.kind != "unfinished", change
            count += 1
    return count


def sound(parts):
    read = ((part, part.read()) for part in parts)
    return [p for p, it in read if isinstance(it, Record) and audit_entry(it).ok]


@pytest.fixture(scope="module")
def real_hands(histories):
    folders = [histories / name for name in ROOMS]
    return sound(random.Random(0).sample(list(parts_in(folders)), 700))


@pytest.mark.parametrize("kind", KINDS)
def test_our_own_hands(kind, tmp_path):
    assert flagged(sound(parts_in([write_all(tmp_path)])) * 20, kind) > 200


@pytest.mark.parametrize("kind", KINDS)
def test_real_hands(kind, real_hands):
    assert flagged(real_hands, kind) > 300


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", more_rooms.FILES)
def test_our_own_hands_of_the_other_rooms(name, kind, tmp_path):
    parts = sound(parts_in([more_rooms.write_all(tmp_path) / name]))
    assert flagged(parts * 15, kind, mutate_room) >= 15


@pytest.mark.parametrize("room", MORE_ROOMS)
def test_real_hands_of_the_other_rooms(histories, room):
    parts = sound(list(parts_in([histories / room]))[-150:])
    for kind in KINDS:
        assert flagged(parts, kind, mutate_room) > 10
