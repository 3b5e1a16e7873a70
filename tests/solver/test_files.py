import json
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import numpy as np
import pytest

from sidepot import SaveError
from sidepot.solver import Lock, Solution, Spot, SpotError, solve

STORED = Path(__file__).parents[1] / "data" / "format-2"
FLOP = Spot("Qh8h3h", ["TT+,AKs,76s", "99-77,AQs,JTs,KQo"], 100, 150, bets=0.6, raises=[])
TURN = Spot(
    "Qh8h3h2c",
    ["TT+,AKs,76s", "99-77,AQs,JTs"],
    100,
    150,
    bets=0.6,
    rules="online",
    prizes=[70, 30],
    other_stacks=[200],
    locks=[Lock("check, check", "check", "AA")],
)


@pytest.fixture(scope="module")
def solved():
    return {"flop": solve(FLOP), "turn": solve(TURN)}


def saved(solution, **options):
    solution.save(file := BytesIO(), **options)
    return file.getvalue()


def test_a_solution_reads_the_same_after_saving(solved, tmp_path):
    solved["flop"].save(tmp_path / "flop.solution")
    before, after = solved["flop"], Solution.load(tmp_path / "flop.solution")
    assert (after.ev, after.accuracy, after.spot) == (before.ev, before.accuracy, before.spot)
    for line in ("", "bet, call, 2s, check, check, Ad"):
        assert np.array_equal(after.at(line).frequencies, before.at(line).frequencies)
        assert np.array_equal(after.at(line).values, before.at(line).values)
    with pytest.raises(SpotError, match="cannot be improved"):
        after.improve()


@pytest.mark.parametrize(
    ("name", "lines"),
    [("flop", ["", "check, bet", "bet, call, Ks", "bet, call, 4h, bet"]), ("turn", ["", "bet"])],
)
def test_the_small_form_keeps_the_streets_before_the_river(solved, name, lines):
    whole, small = solved[name], saved(solved[name], small=True)
    assert len(small) < len(saved(whole)) / 5
    opened = Solution.load(BytesIO(saved(Solution.load(BytesIO(small)))))
    for line in lines:
        one, other = opened.at(line), whole.at(line)
        assert np.array_equal(one.frequencies, other.frequencies)
        assert one.values == pytest.approx(other.values, abs=0.02)
        assert one.ev(1 - one.player) == pytest.approx(other.ev(1 - one.player), abs=0.02)
        assert one.equity() == pytest.approx(other.equity())


def test_the_small_form_solves_a_river_again(solved):
    flop, turn = (Solution.load(BytesIO(saved(each, small=True))) for each in solved.values())
    for line in ("check, check, 2s, check, check, Ad", "bet, call, 2d, bet, call, 9s"):
        again, first = flop.at(line), solved["flop"].at(line)
        worth = [each.chances(0) @ each.ev(0) for each in (again, first)]
        assert worth[0] == pytest.approx(worth[1], abs=0.03 * again.pot)
    assert turn.at("check, check, 9s").frequencies[turn.at("x x 9s").row("AsAd"), 0] == 1


def test_a_stored_solution_still_opens():
    # Nuts or air: with two pot-sized bets, a quarter of the hands win 9/16 of the pot.
    for name in ("turn.solution", "turn-small.solution"):
        solution = Solution.load(STORED / name)
        first, river = solution.at(), solution.at("bet, call, 9d")
        assert first.chances() @ first.ev() == pytest.approx(56.25, abs=0.1)
        assert river.frequencies[river.row("AhAd")] == pytest.approx([0, 1], abs=0.01)


def test_a_damaged_file_is_refused(solved):
    whole, rng = saved(solved["turn"], small=True), Random(1)
    wanted = solved["turn"].at().frequencies
    damaged = [b"", b"{}", whole[: len(whole) // 2], whole[100:]]
    for _ in range(150):
        at = rng.randrange(len(whole))
        damaged.append(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
    refused = 0
    for each in damaged:
        try:
            assert np.array_equal(Solution.load(BytesIO(each)).at().frequencies, wanted)
        except SaveError:
            refused += 1
    assert refused > 100  # the rest is in the zip's dates and the like


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 3}, "newer Sidepot"),
        ({"symmetry": False}, "damaged"),
        ({"small": True}, "damaged"),
        ({"ev": [1]}, "damaged"),
        ({"accuracy": float("nan")}, "damaged"),
        ({"spot": {"board": "2c3c4c"}}, "damaged"),
    ],
)
def test_a_header_that_does_not_match_is_refused(solved, changes, words):
    edited = BytesIO()
    with ZipFile(BytesIO(saved(solved["flop"]))) as source, ZipFile(edited, "w") as target:
        header = json.loads(source.read("solution.json"))
        target.writestr("solution.json", json.dumps(header | changes))
        target.writestr("strategy.u16", source.read("strategy.u16"))
    with pytest.raises(SaveError, match=words):
        Solution.load(edited)
