"""Real hands, against the results that their sources recorded."""

import json
from collections import Counter

import pytest

from sidepot.history import check, parse, read, to_phhs


@pytest.mark.parametrize(
    ("folder", "hands", "split_chips"),
    [("pluribus", 10_000, 8), ("acpc-dealer", 4_000, 4), ("wsop-2023", 18, 0)],
)
def test_every_hand_reaches_its_recorded_stacks(histories, folder, hands, split_chips):
    audits = list(check(histories / "phh" / folder))
    assert (len(audits), sum(audit.ok for audit in audits)) == (hands, hands)
    inexact = [each for each in audits if each.hand.stacks != each.record.finishing_stacks]
    assert len(inexact) == split_chips
    for each in inexact:
        gaps = [a - b for a, b in zip(each.hand.stacks, each.record.finishing_stacks, strict=True)]
        assert [gap for gap in gaps if gap] == [0.5, -0.5]
        assert "splits a chip" in each.notes[0].message


def test_the_online_hands_replay_but_for_those_that_stop_early(histories, sidepot):
    run = sidepot("check", histories / "phh" / "handhq", "--json")
    told = json.loads(run.out)
    assert (run.status, told["hands"], told["ok"]) == (0, 2989, 2989 - 32)
    assert Counter(problem["kind"] for problem in told["problems"]) == {"unfinished": 32}
    assert [note["message"][:33] for note in told["notes"]] == [
        "The winnings exceed the pot by $7",
        "The winnings exceed the pot by $1",
    ]


@pytest.mark.parametrize("path", ["handhq", "famous", "wsop-2023", "pluribus/102.phhs"])
def test_a_round_trip_keeps_everything(histories, path):
    records = list(read(histories / "phh" / path))
    assert parse("".join(to_phhs(records))) == records
